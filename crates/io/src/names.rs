//! What a column's name says about its job.

use partscore_core::checkpoint;

use crate::cell::same_pattern;

/// Names are compared in lower case, without punctuation or a plural `s`.
const IDS: &str = "id uid uuid key index idx level0 rownr rownum rownumber name row rowname rowid unnamed0 node nodeid nodename vertex \
    vertexid vertexname item itemid element member object objectid point pointid barcode cell cellid \
    cellname cellbarcode obsname spot spotid sample sampleid record recordid recid uniqueid mentionid \
    sequence sequenceid seqid contig contigid gene geneid protein proteinid doc docid document \
    documentid user userid";
const LABELS: &str = "label cluster clusterid clusterlabel clustering community communityid comm \
    module moduleid modularityclass group groupid partition part block membership assignment bin binid \
    entity entityid orthogroup topic";
const CLASSES: &str = "class classid classlabel category celltype annotation type gold reference actual";
const FOUND: &str = "pred predicted prediction predlabel labelspred predictedlabel predictedcluster ypred \
    leiden louvain infomap kmean seuratcluster";
const TRUTHS: &str = "gt truth true groundtruth truelabel labelstrue trueclass truecluster trueid ytrue \
    goldstandard";
const COVARIATES: &str = "batch origident donor replicate ngene ngenesbycount ncount totalcount ncountrna \
    nfeaturerna note comment remark description";
const ASIDES: &str = "flow weight length size degree count score confidence confidencescore linkscore \
    probability prob distance sourcefile timeset";
const LABEL_STEMS: &str = "label clust communit modul class group categor partition member assign \
    type annot truth true gold pred leiden louvain infomap kmean dbscan snnres lineage";
/// What clusters are called before their numbers, besides the names of label columns.
const CLUSTER_NAMES: &str = "circle set og component complex family";
/// Labels for the items that belong nowhere.
const LEFTOVERS: &str = "noise outlier unassigned unclustered unknown unlabelled unlabeled other none";
/// What the rows below a table are called, besides totals.
const SUMMARIES: &str = "sum count n average avg mean median source note footnote summary";
/// What the numbers of the rows are called once they become a column.
const ROW_NUMBERS: &str = "index idx level0 unnamed0 rownr rownum rownumber";
/// Parts of the names of columns that say how well a pair matches, and of those in which less is better.
const SCORE_STEMS: &str = "score prob similar confiden weight ismatch";
const DISTANCE_STEMS: &str = "dist dissimilar evalue pvalue cost";
/// Measures that are distances unless their name also says that they were turned round.
const METRICS: &str = "levenshtein hamming euclid manhattan nonmatch";
/// What people call their own judgement of a pair, besides the names of labels.
const VERDICTS: &str = "match ismatch clericalmatchscore verdict decision";
/// Words that tell the two ends of a pair apart.
const ENDS: &[[&str; 2]] = &[["source", "target"], ["from", "to"], ["left", "right"], ["src", "dst"]];

/// A column of counts or ids has more different values than this.
const FEW_VALUES: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Id,
    /// Labels of any origin.
    Label,
    /// Labels that people gave.
    Class,
    /// Labels that a method made.
    Found,
    /// Labels that serve as a reference.
    Truth,
    /// The name resembles those of label columns.
    LabelLike,
    /// A fact about the items that is seldom what is scored.
    Covariate,
    /// Numbers that tools write beside the labels.
    Aside,
    Unknown,
}

fn simplified(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase()).collect()
}

fn is_among(list: &str, name: &str) -> bool {
    if let Some(stem) = name.strip_suffix("ies") {
        return is_among(list, &format!("{stem}y"));
    }
    let singular = name.strip_suffix('s').unwrap_or(name);
    list.contains(singular) && list.split(' ').any(|word| word == name || word == singular)
}

impl Role {
    pub fn of(name: &str) -> Self {
        if !name.contains(char::is_alphabetic) {
            return Self::Unknown;
        }
        checkpoint(512);
        let name = simplified(name);
        let lists = [
            (IDS, Self::Id),
            (LABELS, Self::Label),
            (CLASSES, Self::Class),
            (FOUND, Self::Found),
            (TRUTHS, Self::Truth),
            (COVARIATES, Self::Covariate),
            (ASIDES, Self::Aside),
        ];
        match lists.iter().find(|(list, _)| is_among(list, &name)) {
            Some(&(_, role)) => role,
            None if LABEL_STEMS.split(' ').any(|stem| name.contains(stem)) => Self::LabelLike,
            None => Self::Unknown,
        }
    }

    /// Whether the name is one that headers hold and data rarely does.
    pub fn is_conventional(self) -> bool {
        self == Self::Id || self.names_labels()
    }

    pub fn names_labels(self) -> bool {
        matches!(self, Self::Label | Self::Class | Self::Found | Self::Truth)
    }

    pub fn suggests_labels(self) -> bool {
        self.names_labels() || self == Self::LabelLike
    }
}

/// Whether a value is plainly a cluster's name, as `circle7` and `Module_2` are.
pub fn names_a_cluster(value: &str) -> bool {
    let stem = simplified(value.trim_end_matches(|c: char| c.is_ascii_digit()));
    is_among(CLUSTER_NAMES, &stem) || Role::of(&stem).names_labels()
}

/// Whether a column with so many `distinct` values holds counts of reads or genes, as `nCount_RNA` does.
pub fn holds_counts(name: &str, distinct: usize) -> bool {
    let starts = ["ncount", "nfeature", "ngene", "totalcount"];
    distinct > FEW_VALUES && starts.iter().any(|start| simplified(name).starts_with(start))
}

/// Whether a column holds ids, or counts or scores that tools write beside the labels.
pub fn holds_no_run(name: &str, distinct: usize) -> bool {
    holds_counts(name, distinct)
        || (distinct > FEW_VALUES && matches!(Role::of(name), Role::Id | Role::Aside))
}

/// Whether a column's name is that of labels which people gave.
pub fn names_the_truth(name: &str) -> bool {
    matches!(Role::of(name), Role::Truth | Role::Class)
}

pub fn names_row_numbers(name: &str) -> bool {
    is_among(ROW_NUMBERS, &simplified(name))
}

/// Whether an id is written as only a total or a remark below a table is, as `B Total` and `Source:` are.
pub fn plainly_names_a_summary(id: &str) -> bool {
    id.ends_with(':') || id.ends_with(" Total")
}

/// Whether an id is a word for such a row that an item could also go by, as `mean` and `total` are.
pub fn names_a_summary(id: &str) -> bool {
    let is_total = |word: &str| is_among("total subtotal", &simplified(word));
    is_among(SUMMARIES, &simplified(id)) || id.split(' ').any(is_total)
}

pub fn names_coordinates(name: &str) -> bool {
    let name = simplified(name);
    ["embed", "vec", "feature", "coord", "pca", "umap", "tsne"].iter().any(|stem| name.contains(stem))
}

pub fn names_leftovers(value: &str) -> bool {
    is_among(LEFTOVERS, &simplified(value))
}

/// Whether a name that says nothing else holds the word `id`, as `idAbt` and `ltable_id` do.
pub fn names_a_sources_ids(name: &str) -> bool {
    let starts = name.strip_prefix("id").is_some_and(|rest| rest.starts_with(|c: char| !c.is_lowercase()));
    Role::of(name) == Role::Unknown && (starts || ["_id", "Id", "ID"].iter().any(|end| name.ends_with(end)))
}

pub fn names_a_distance(name: &str) -> bool {
    let name = simplified(name);
    DISTANCE_STEMS.split(' ').any(|stem| name.starts_with(stem) || name.ends_with(stem))
        || name.contains("distance")
        || is_among("rank l1 l2 isdistinct", &name)
        || (METRICS.split(' ').any(|stem| name.contains(stem))
            && !["sim", "ratio", "score"].iter().any(|stem| name.contains(stem)))
}

pub fn names_a_verdict(name: &str) -> bool {
    is_among(VERDICTS, &simplified(name)) || matches!(Role::of(name), Role::Label | Role::Class | Role::Truth)
}

pub fn names_a_score(name: &str) -> bool {
    let simple = simplified(name);
    let is_of_one_end = name.ends_with("_l") || name.ends_with("_r");
    (simple == "sim" || SCORE_STEMS.split(' ').any(|stem| simple.contains(stem))) && !is_of_one_end
}

/// Whether a word is one that a title above clusters would hold.
pub fn speaks_of_clusters(word: &str) -> bool {
    is_among("cluster clustering community module partition", &simplified(word))
}

/// Whether two columns are named as the ends of pairs: `source` and `target`, `id1` and `id2`, or
/// `left_id` and `right_id`.
pub fn name_two_ends(first: &str, second: &str) -> bool {
    let words = |name: &str| -> Vec<String> {
        let parts = name.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
        parts.map(str::to_lowercase).collect()
    };
    let (a, b) = (words(first), words(second));
    let has = |words: &[String], word: &str| words.iter().any(|other| other == word);
    let is_id = |word: &String| Role::of(word) == Role::Id;
    let are_numbered_ids = same_pattern(first, second) && a.iter().any(is_id);
    let are_sided_ids =
        a.iter().any(is_id) && [["l", "r"], ["a", "b"]].iter().any(|[x, y]| has(&a, x) && has(&b, y));
    let are_opposites = ENDS.iter().any(|[x, y]| has(&a, x) && has(&b, y));
    (are_numbered_ids || are_sided_ids || are_opposites) && !Role::of(second).suggests_labels()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ends_of_pairs() {
        for (a, b) in
            [("Source", "Target"), ("id1", "id2"), ("unique_id_l", "unique_id_r"), ("node_a", "node_b")]
        {
            assert!(name_two_ends(a, b), "{a} {b}");
        }
        for (a, b) in [("V1", "V2"), ("id", "target"), ("cell_a", "cluster_b"), ("node", "cluster")] {
            assert!(!name_two_ends(a, b), "{a} {b}");
        }
    }

    #[test]
    fn names_of_clusters() {
        assert!(["circle0", "Cluster_12", "OG0000001", "SET_3"].into_iter().all(names_a_cluster));
        assert!(!["g103", "user7", "12"].into_iter().any(names_a_cluster));
    }
}
