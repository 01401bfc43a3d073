//! A column of clusters for each run, and ribbons for the items that pass from each to the next.

use std::cmp::Reverse;

use partscore_core::words::{QUOTED_CHARS, counted, isolated, percent, run_names, shortened};
use partscore_core::{Link, Stage, Succession};

use super::lettering::{BASELINE, LINE, MARGIN, fitted, text_width, visible, widest};
use super::ribbon::{
    FLOW_HEIGHT, GAP, GROUPED_HEIGHT, NODE_WIDTH, Node, THINNER, opacity, ribbon, stack, stacked_height,
};
use super::shapes::{Anchor, Mark, Picture, Text, Tone};
use super::width::Width;
use crate::pairwise::UNWEIGHTED;

/// From one column to the next: what is wanted, and the least that leaves room for labels.
const STEPS: [f64; 2] = [170.0, 56.0];
const OTHERS: &str = "rest";
const KEYS: [(Tone, &str); 3] = [
    (Tone::Matched, "a cluster's main source"),
    (Tone::Stray, "its other sources"),
    (Tone::Grouped, "small clusters"),
];

/// A run's clusters, each at its place in the [`Stage`].
struct Column {
    sizes: Vec<u64>,
    /// How far down each comes.
    ranks: Vec<usize>,
    /// The place in the run before that gives it the most items.
    sources: Vec<Option<usize>>,
    /// For a sentence.
    names: Vec<String>,
}

pub fn flow_of_runs(succession: &Succession, width: Width) -> Picture {
    let stages = &succession.stages;
    let columns = columns(stages);
    let is_grouped = |at: usize, link: &Link| {
        link.from == stages[at - 1].labels.len() && link.to == stages[at].labels.len()
    };
    let to_scale = |at: usize| {
        stages[at].links.iter().filter(|link| !is_grouped(at, link)).map(|link| link.count).sum::<u64>()
    };
    let scale = FLOW_HEIGHT / (0..stages.len()).map(to_scale).fold(1, u64::max) as f64;
    let is_shrunk = |at, link: &Link| is_grouped(at, link) && scale * link.count as f64 > GROUPED_HEIGHT;
    let thickness =
        |at, link: &Link| if is_shrunk(at, link) { GROUPED_HEIGHT } else { scale * link.count as f64 };

    let frame = Frame::new(stages, width);
    let (nodes, bottom) = nodes(stages, &columns, frame.top, thickness);
    let mut ribbons = Vec::new();
    for at in 1..stages.len() {
        let (before, after, mut links) = (&columns[at - 1], &columns[at], stages[at].links.clone());
        links.sort_by_key(|link| (before.ranks[link.from], after.ranks[link.to]));
        let mut filled = [at - 1, at].map(|at| Vec::from_iter(nodes[at].iter().map(|node| node.top)));
        for link in &links {
            let (start, end) =
                ([frame.x(at - 1) + NODE_WIDTH, filled[0][link.from]], [frame.x(at), filled[1][link.to]]);
            filled[0][link.from] += thickness(at, link);
            filled[1][link.to] += thickness(at, link);
            let is_rest = [link.from == stages[at - 1].labels.len(), link.to == stages[at].labels.len()];
            let key = if is_rest.contains(&true) {
                2
            } else {
                usize::from(after.sources[link.to] != Some(link.from))
            };
            let share = link.count as f64 / before.sizes[link.from].min(after.sizes[link.to]) as f64;
            let shade = opacity(thickness(at, link), share, is_rest[0] != is_rest[1]);
            let shapes = vec![ribbon(start, end, thickness(at, link), shade)];
            let data = vec![("count", link.count.to_string())];
            ribbons.push((key, Mark { data, tip: Some(tip(link, before, after)), shapes }));
        }
    }
    ribbons.sort_by_key(|&(key, _)| key);
    let mut keys = Vec::from_iter(ribbons.iter().map(|&(key, _)| KEYS[key]));
    keys.dedup();
    let mut picture = Picture::default();
    ribbons.into_iter().for_each(|(key, mark)| picture.mark(KEYS[key].0, mark));
    for (at, stage) in stages.iter().enumerate() {
        frame.draw_column(&mut picture, at, stage, &columns[at], &nodes[at]);
    }

    let any_shrunk = (0..stages.len()).any(|at| stages[at].links.iter().any(|link| is_shrunk(at, link)));
    let notes = [any_shrunk.then_some(THINNER), succession.ignores_weights.then_some(UNWEIGHTED)];
    let right = width.around(frame.right);
    let bottom = picture.legend(&keys, [right, bottom]);
    let title = format!("Flow diagram of the items through {}", counted(stages.len() as u64, "run"));
    picture.finish(title, [right, bottom], &Vec::from_iter(notes.into_iter().flatten().map(str::to_owned)))
}

fn tip(link: &Link, before: &Column, after: &Column) -> String {
    let [from, to] = [(before, link.from), (after, link.to)].map(|(column, place)| {
        format!("{} of {}", percent(link.count, column.sizes[place]), column.names[place])
    });
    format!("{}\n{from}\n{to}", counted(link.count, "item"))
}

/// What the links into a stage add up to at each of its places, or else those out of it, if that is more.
fn totals(stages: &[Stage], at: usize, amount: impl Fn(usize, &Link) -> f64) -> Vec<f64> {
    let mut sums = vec![[0.0; 2]; stages[at].labels.len() + usize::from(stages[at].has_others)];
    stages[at].links.iter().for_each(|link| sums[link.to][0] += amount(at, link));
    let onward = stages.get(at + 1).into_iter().flat_map(|next| &next.links);
    onward.for_each(|link| sums[link.from][1] += amount(at + 1, link));
    sums.into_iter().map(|[into, out_of]| into.max(out_of)).collect()
}

/// Each cluster lies with the others of its main source, so that clusters which only split never cross.
fn columns(stages: &[Stage]) -> Vec<Column> {
    let runs = (0..).map(run_names("run", stages.iter().map(|stage| &stage.name)));
    let mut columns: Vec<Column> = Vec::new();
    for (at, (stage, run)) in stages.iter().zip(runs).enumerate() {
        #[expect(clippy::cast_possible_truncation, reason = "counts are exact as floats")]
        let sizes = Vec::from_iter(
            totals(stages, at, |_, link| link.count as f64).into_iter().map(|size| size as u64),
        );
        let source = |place| {
            let links = stage.links.iter().filter(|link| link.to == place);
            links.min_by_key(|link| Reverse(link.count)).map(|link| link.from)
        };
        let sources = Vec::from_iter((0..sizes.len()).map(source));
        let mut order = Vec::from_iter(0..sizes.len());
        order[..stage.labels.len()]
            .sort_by_key(|&place| sources[place].map_or(usize::MAX, |from| columns[at - 1].ranks[from]));
        let mut ranks = vec![0; order.len()];
        order.iter().enumerate().for_each(|(rank, &place)| ranks[place] = rank);
        let labels = shortened(&Vec::from_iter(stage.labels.iter().map(visible)), QUOTED_CHARS);
        let clusters = labels.iter().map(|label| format!("cluster {}", isolated(label)));
        let names = clusters
            .chain(["the other clusters".to_owned()])
            .map(|name| format!("{name} in {run}"))
            .collect();
        columns.push(Column { sizes, ranks, sources, names });
    }
    columns
}

/// The node at each place of each stage, and the bottom of them all.
fn nodes(
    stages: &[Stage],
    columns: &[Column],
    top: f64,
    thickness: impl Fn(usize, &Link) -> f64,
) -> (Vec<Vec<Node>>, f64) {
    let downwards = |(at, column): (usize, &Column)| {
        let mut heights = vec![0.0; column.ranks.len()];
        column
            .ranks
            .iter()
            .zip(totals(stages, at, &thickness))
            .for_each(|(&rank, height)| heights[rank] = height);
        heights
    };
    let heights = Vec::from_iter(columns.iter().enumerate().map(downwards));
    let height = heights.iter().map(|heights| stacked_height(heights)).fold(0.0, f64::max);
    let by_place = |(column, heights): (&Column, &Vec<f64>)| {
        let nodes = stack(heights, top, height);
        column.ranks.iter().map(|&rank| nodes[rank]).collect()
    };
    (columns.iter().zip(&heights).map(by_place).collect(), top + height)
}

/// Where the columns stand, under the names of their runs.
struct Frame {
    step: f64,
    top: f64,
    right: f64,
    headings: Vec<String>,
    are_upright: bool,
    /// For a cluster's label. `None` if the columns are too close for any.
    label_room: Option<f64>,
}

impl Frame {
    fn new(stages: &[Stage], width: Width) -> Self {
        let headings = fitted(&Vec::from_iter(stages.iter().map(|stage| &stage.name)), width.label_room());
        let (gaps, last) = ((stages.len() - 1) as f64, stages.len() - 1);
        let last_labels = widest(stages[last].labels.iter().map(visible)).max(text_width(OTHERS));
        let beyond =
            (NODE_WIDTH + GAP + last_labels).max(text_width(&headings[last])).min(width.label_room());
        let step = ((width.limit() - MARGIN - beyond) / gaps).min(STEPS[0]);
        let are_upright = widest(&headings) + GAP > step;
        let label_room = (step >= STEPS[1]).then(|| (0.75 * step).min(width.label_room()) - NODE_WIDTH - GAP);
        let top = MARGIN + GAP + if are_upright { widest(&headings) } else { LINE };
        Self { step, top, right: MARGIN + gaps * step + beyond, headings, are_upright, label_room }
    }

    fn x(&self, at: usize) -> f64 {
        MARGIN + self.step * at as f64
    }

    fn draw_column(&self, picture: &mut Picture, at: usize, stage: &Stage, column: &Column, nodes: &[Node]) {
        let (x, heading) = (self.x(at), &self.headings[at]);
        let heading = match self.are_upright {
            true => Text::new([x + NODE_WIDTH / 2.0, self.top - GAP], Anchor::Start, heading).turned(90.0),
            false => Text::new([x, MARGIN + BASELINE], Anchor::Start, heading),
        };
        let shapes = vec![heading.bold_if(true).small_if(self.step < 14.0).into()];
        let tip = Some(isolated(&shortened(&[&stage.name], 4 * QUOTED_CHARS)[0]));
        picture.mark(Tone::Ink, Mark { data: vec![("run", stage.run.to_string())], tip, shapes });

        let labels = Vec::from_iter(stage.labels.iter().map(visible).chain([OTHERS.to_owned()]));
        let labels = self.label_room.map(|room| fitted(&labels, room)).unwrap_or_default();
        for (place, node) in nodes.iter().enumerate() {
            let label = labels.get(place).map(|label| {
                Text::new([x + NODE_WIDTH + GAP / 2.0, node.middle()], Anchor::Start, label).into()
            });
            let tip = format!("{}: {}", column.names[place], counted(column.sizes[place], "item"));
            let shapes = [node.bar(x)].into_iter().chain(label).collect();
            picture.mark(Tone::Ink, Mark { data: Vec::new(), tip: Some(tip), shapes });
        }
    }
}
