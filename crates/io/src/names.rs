//! What a column's name says about its job.

/// Names are compared in lower case, without punctuation or a plural `s`.
const IDS: &str = "id uid uuid key index idx name row rowname rowid unnamed0 node nodeid nodename vertex \
    vertexid vertexname item itemid element member object objectid point pointid barcode cell cellid \
    cellname cellbarcode obsname spot spotid sample sampleid record recordid recid uniqueid mentionid \
    sequence sequenceid seqid contig contigid gene geneid protein proteinid doc docid document \
    documentid user userid";
const LABELS: &str = "label cluster clusterid clusterlabel clustering community communityid comm \
    module moduleid modularityclass class classid classlabel group groupid category partition part \
    block membership assignment bin binid entity entityid orthogroup celltype annotation type topic";
/// Labels that a method made.
const FOUND: &str = "pred predicted prediction predlabel predictedlabel predictedcluster ypred leiden \
    louvain infomap kmean seuratcluster";
/// Labels that serve as a reference.
const TRUTHS: &str = "gt truth true groundtruth truelabel trueclass truecluster trueid ytrue gold \
    goldstandard reference actual";
/// Numbers that tools write beside the labels.
const ASIDES: &str = "flow weight length size degree count score confidence confidencescore linkscore \
    probability prob distance sourcefile timeset";
/// Parts of a name that make its column a rival to a conventionally named one.
const LABEL_STEMS: &str = "label clust communit modul class group categor partition member assign \
    type annot truth true gold pred leiden louvain infomap kmean dbscan snnres lineage";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Id,
    Label,
    Found,
    Truth,
    /// The name resembles those of label columns.
    LabelLike,
    Aside,
    Unknown,
}

impl Role {
    pub fn of(name: &str) -> Self {
        let letters = name.chars().filter(|c| c.is_alphanumeric());
        let name: String = letters.map(|c| c.to_ascii_lowercase()).collect();
        let singular = name.strip_suffix('s').unwrap_or(&name);
        let lists = [
            (IDS, Self::Id),
            (LABELS, Self::Label),
            (FOUND, Self::Found),
            (TRUTHS, Self::Truth),
            (ASIDES, Self::Aside),
        ];
        match lists.iter().find(|(list, _)| list.split(' ').any(|word| word == name || word == singular)) {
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
        matches!(self, Self::Label | Self::Found | Self::Truth)
    }

    pub fn suggests_labels(self) -> bool {
        self.names_labels() || self == Self::LabelLike
    }
}
