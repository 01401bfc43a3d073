//! Clusters as rows and classes as columns, each cell shaded by its share of the class.

use partscore_core::Side;

use super::scene::{Lane, Scene};
use super::svg::{BASELINE, BLOCK_TONES, LINE, MARGIN, Tone, brief, rect, text, text_width, titled};

/// The least and the most pixels a side of a cell.
const CELL_SIDES: (f64, f64) = (26.0, 64.0);
/// Between the grid and its labels.
const GAP: f64 = 8.0;
/// Keeps a cell of one item visible.
const FAINTEST: f64 = 0.14;
/// From this opacity on, dark text reads best on any paper.
const BRIGHT: f64 = 0.65;
const BOLD: &str = r#"font-weight="bold""#;

struct Lattice {
    left: f64,
    top: f64,
    cell: f64,
    /// Whether the labels of the classes are too wide to lie level.
    slanted: bool,
}

pub(super) fn draw(scene: &Scene) -> String {
    let [rows, columns] = &scene.lanes;
    let widest = |lanes: &[Lane]| lanes.iter().map(|lane| text_width(&lane.label)).fold(0.0, f64::max);
    let cell = (scene.width.grid_side() / rows.len().max(columns.len()).max(1) as f64)
        .floor()
        .clamp(CELL_SIDES.0, CELL_SIDES.1);
    let slanted = widest(columns) > cell - 2.0;
    let slant = std::f64::consts::FRAC_1_SQRT_2;
    let heading = if slanted { slant * widest(columns) + BASELINE } else { LINE - BASELINE };
    let left = (MARGIN + LINE + GAP + widest(rows) + GAP).round();
    let grid = Lattice { left, top: (MARGIN + LINE + heading + GAP).round(), cell, slanted };

    let bottom = grid.top + cell * rows.len() as f64;
    let mut right = (left + cell * columns.len() as f64).max(left + text_width("Ground truth classes"));
    if slanted {
        let ends = columns
            .iter()
            .enumerate()
            .map(|(at, lane)| grid.middle([0, at])[0] + slant * text_width(&lane.label));
        right = ends.fold(right, f64::max);
    }
    let key = if columns.last().is_some_and(Lane::is_rest) {
        "A stronger colour is a larger share of the class (in the last column, of the cluster)."
    } else {
        "A stronger colour is a larger share of the class."
    };
    let body = grid.backdrop(rows.len(), columns.len()) + &grid.labels(scene, bottom) + &grid.cells(scene);
    scene.document("Heat map", [right, bottom], &body, &[key])
}

impl Lattice {
    fn corner(&self, [row, column]: [usize; 2]) -> [f64; 2] {
        [self.left + self.cell * column as f64, self.top + self.cell * row as f64]
    }

    fn middle(&self, at: [usize; 2]) -> [f64; 2] {
        self.corner(at).map(|start| start + (self.cell - 1.0) / 2.0)
    }

    /// Faint crossing stripes, which lead the eye from a cell to its labels.
    fn backdrop(&self, rows: usize, columns: usize) -> String {
        let span = |cells: usize| self.cell * cells as f64 - 1.0;
        let faint = r#"fill-opacity="0.03""#;
        let across = (0..rows).map(|row| rect(self.corner([row, 0]), [span(columns), span(1)], faint));
        let down = (0..columns).map(|column| rect(self.corner([0, column]), [span(1), span(rows)], faint));
        Tone::Muted.fill(&across.chain(down).collect::<String>())
    }

    fn labels(&self, scene: &Scene, bottom: f64) -> String {
        let mut labels = text([self.left, MARGIN + BASELINE], BOLD, "Ground truth classes");
        let [x, y] = [MARGIN + BASELINE, (self.top + bottom) / 2.0];
        let upright = format!(r#"{BOLD} text-anchor="middle" transform="rotate(-90 {x:.1} {y:.1})""#);
        labels += &text([x, y], &upright, "Clusters");
        for (row, lane) in scene.lanes[Side::Partition].iter().enumerate() {
            let at = [self.left - GAP, self.middle([row, 0])[1]];
            labels += &titled(r#"text-anchor="end""#, &lane.title(), &text(at, "", &lane.label));
        }
        for (column, lane) in scene.lanes[Side::Gt].iter().enumerate() {
            let [x, y] = [self.middle([0, column])[0], self.top - GAP];
            let (y, placing) = match self.slanted {
                true => (y, format!(r#"transform="rotate(-45 {x:.1} {y:.1})""#)),
                false => (y - BASELINE, r#"text-anchor="middle""#.to_owned()),
            };
            labels += &titled(&placing, &lane.title(), &text([x, y], "", &lane.label));
        }
        Tone::Ink.fill(&labels)
    }

    fn cells(&self, scene: &Scene) -> String {
        let (mut drawn, mut on_faint, mut on_bright) = (String::new(), String::new(), String::new());
        for (tone, _) in BLOCK_TONES {
            let mut cells = String::new();
            for block in scene.blocks.iter().filter(|block| block.tone == tone) {
                let [cluster, class] = scene.lanes_of(block);
                let share =
                    block.count as f64 / if class.is_rest() { cluster.size } else { class.size } as f64;
                let opacity = FAINTEST + (1.0 - FAINTEST) * share;
                let shade = format!(r#"fill-opacity="{opacity:.2}""#);
                let shape = rect(self.corner(block.at), [self.cell - 1.0; 2], &shade);
                cells += &titled(&scene.data(block), &scene.title(block), &shape);
                let counts = if opacity < BRIGHT { &mut on_faint } else { &mut on_bright };
                *counts += &text(self.middle(block.at), "", &brief(block.count));
            }
            drawn += &tone.fill(&cells);
        }
        let font_size = if self.cell < 34.0 { 10 } else { 12 };
        format!(
            r##"{drawn}<g font-size="{font_size}" text-anchor="middle" pointer-events="none">{}<g fill="#000000">{on_bright}</g></g>"##,
            Tone::Ink.fill(&on_faint),
        )
    }
}
