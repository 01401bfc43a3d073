//! The built-in examples, as the files that a user would bring.

use fastrand::Rng;
use serde::Serialize;
use ts_rs::TS;

/// Invented cells: each type's name, size and centre.
const CELL_TYPES: [(&str, usize, [f64; 2]); 6] = [
    ("T cell", 420, [0.0, 0.0]),
    ("Monocyte", 300, [11.0, 1.0]),
    ("B cell", 220, [1.0, 10.0]),
    ("NK cell", 150, [-4.0, -3.0]),
    ("Dendritic", 70, [13.0, 6.0]),
    ("Platelet", 40, [7.0, -8.0]),
];

#[derive(Serialize, TS)]
pub struct ExampleFile {
    name: &'static str,
    text: String,
}

#[derive(Serialize, TS)]
pub struct Example {
    title: &'static str,
    lesson: &'static str,
    /// Every label column is a run.
    runs: ExampleFile,
    gt: ExampleFile,
    /// Whether it is scored as covers.
    overlaps: bool,
}

fn table(name: &'static str, id: &str, columns: &[(String, Vec<String>)]) -> ExampleFile {
    let mut text = columns.iter().fold(id.to_owned(), |line, (name, _)| line + "," + name);
    for row in 0..columns[0].1.len() {
        text += &columns
            .iter()
            .fold(format!("\n{id}_{}", row + 1), |line, (_, labels)| line + "," + &labels[row]);
    }
    ExampleFile { name, text: text + "\n" }
}

fn column(name: impl Into<String>, labels: impl Iterator<Item = impl ToString>) -> (String, Vec<String>) {
    (name.into(), labels.map(|label| label.to_string()).collect())
}

/// Lloyd's algorithm, started from points that lie far apart.
fn k_means(points: &[[f64; 2]], k: usize) -> impl Iterator<Item = usize> {
    let nearest = |centres: &[[f64; 2]], [x, y]: [f64; 2]| {
        let distances = centres.iter().map(|[a, b]| (x - a) * (x - a) + (y - b) * (y - b));
        distances.enumerate().fold((0, f64::INFINITY), |best, next| if next.1 < best.1 { next } else { best })
    };
    let mut centres = vec![points[0]];
    while centres.len() < k {
        let gap = |point: &[f64; 2]| nearest(&centres, *point).1;
        centres.extend(points.iter().copied().max_by(|a, b| gap(a).total_cmp(&gap(b))));
    }
    for _ in 0..25 {
        let mut sums = vec![[0.0; 3]; k];
        for &[x, y] in points {
            let sum = &mut sums[nearest(&centres, [x, y]).0];
            *sum = [sum[0] + x, sum[1] + y, sum[2] + 1.0];
        }
        centres =
            sums.iter().filter(|sum| sum[2] > 0.0).map(|[x, y, count]| [x / count, y / count]).collect();
    }
    points.iter().map(move |&point| nearest(&centres, point).0)
}

pub(super) fn examples() -> Vec<Example> {
    let mut rng = Rng::with_seed(7);
    let cells: Vec<_> = CELL_TYPES.iter().flat_map(|kind| std::iter::repeat_n(kind, kind.1)).collect();
    let mut bell = || (0..24).map(|_| rng.f64()).sum::<f64>() - 12.0;
    let points: Vec<[f64; 2]> = cells.iter().map(|(_, _, centre)| centre.map(|at| at + bell())).collect();
    let types = || table("cell_types.csv", "cell", &[column("cell_type", cells.iter().map(|kind| kind.0))]);
    let clusters = |name, k| table(name, "cell", &[column("cluster", k_means(&points, k))]);
    let sweep = [2, 3, 4, 5, 6, 7, 8, 10, 12, 16, 20].map(|k| column(format!("k={k}"), k_means(&points, k)));
    let mut random = |name: String, k: u32| column(name, (0..1000).map(|_| rng.u32(..k)));
    let classes = random("class".to_owned(), 20);
    let guesses = [2, 5, 10, 20, 50, 100, 200, 500].map(|k| random(format!("{k} labels"), k));
    let file = |name, text: &str| ExampleFile { name, text: text.to_owned() };
    vec![
        Example {
            title: "Karate club",
            lesson: "Zachary's (1977) karate club split into two factions. These three communities were detected \
                     in its network of friendships.",
            runs: file("detected.csv", include_str!("../../../../examples/karate/detected.csv")),
            gt: file("factions.csv", include_str!("../../../../examples/karate/factions.csv")),
            overlaps: false,
        },
        Example {
            title: "Over-clustering",
            lesson: "Simulated cells of six types, cut into twelve clusters. The clusters stay pure, so \
                     homogeneity is high, but the types are split, so completeness falls.",
            runs: clusters("fine_clusters.csv", 12),
            gt: types(),
            overlaps: false,
        },
        Example {
            title: "Under-clustering",
            lesson: "Simulated cells of six types, cut into three clusters. Most types stay whole, so \
                     completeness is high, but the small ones vanish inside the large.",
            runs: clusters("coarse_clusters.csv", 3),
            gt: types(),
            overlaps: false,
        },
        Example {
            title: "Random labels",
            lesson: "Every run here is a random guess. NMI still rises with the number of clusters, while ARI \
                     and AMI, which are corrected for chance, stay at zero.",
            runs: table("random_labels.csv", "item", &guesses),
            gt: table("classes.csv", "item", &[classes]),
            overlaps: false,
        },
        Example {
            title: "Resolution sweep",
            lesson: "Simulated cells of six types, clustered by k-means from coarse to fine. Agreement peaks \
                     near the true number of types.",
            runs: table("sweep.csv", "cell", &sweep),
            gt: types(),
            overlaps: false,
        },
        circles(&mut rng),
        matches(&mut rng),
    ]
}

/// Invented people, some in two circles, and communities that get each kind of thing wrong once.
fn circles(rng: &mut Rng) -> Example {
    // Each circle's name, its first members, and the communities among which they are shared.
    const CIRCLES: [(&str, usize, &[&str]); 6] = [
        ("work", 90, &["1", "2"]),
        ("school", 70, &["3"]),
        ("family", 50, &["4"]),
        ("choir", 35, &["5"]),
        ("rowing", 30, &["5"]),
        ("chess", 15, &[]),
    ];
    let (mut circles, mut found) = (Vec::new(), Vec::new());
    for first in CIRCLES.iter().flat_map(|circle| std::iter::repeat_n(circle, circle.1)) {
        let second = Some(&CIRCLES[rng.usize(..CIRCLES.len() - 1)])
            .filter(|second| *second != first && rng.f64() < 0.25);
        let own = || [first].into_iter().chain(second);
        circles.push(Vec::from_iter(own().map(|circle| circle.0)).join(";"));
        let mut communities = Vec::from_iter(
            own().filter_map(|circle| rng.choice(circle.2).copied().filter(|_| rng.f64() < 0.95)),
        );
        communities.dedup();
        found.push(communities.join(";"));
    }
    Example {
        title: "Overlapping circles",
        lesson: "Simulated people, some of whom are in two circles. The communities found split one circle, merge two \
                 and miss a fourth. ARI and NMI have no meaning here, so other measures lead.",
        runs: table("communities.csv", "person", &[column("communities", found.into_iter())]),
        gt: table("circles.csv", "person", &[column("circles", circles.into_iter())]),
        overlaps: true,
    }
}

/// Invented records, each compared with the next few. Those of one person tend to score higher.
fn matches(rng: &mut Rng) -> Example {
    const COMPARED: usize = 3;
    let people = Vec::from_iter((1..=200).flat_map(|person| std::iter::repeat_n(person, rng.usize(1..=5))));
    let mut text = "left,right,score\n".to_owned();
    for (a, b) in (0..people.len()).flat_map(|a| (a + 1..people.len()).take(COMPARED).map(move |b| (a, b))) {
        let noise = (0..4).map(|_| rng.f64()).sum::<f64>() / 4.0;
        let score = 0.7 * noise + if people[a] == people[b] { 0.3 } else { 0.0 };
        text += &format!("record_{},record_{},{score:.3}\n", a + 1, b + 1);
    }
    Example {
        title: "Where to cut",
        lesson: "Simulated records of 200 people, in pairs with a score each. At a low threshold chains of false \
                 matches join different people, and at a high one each person falls apart.",
        runs: ExampleFile { name: "scored_pairs.csv", text },
        gt: table("people.csv", "record", &[column("person", people.iter())]),
        overlaps: false,
    }
}
