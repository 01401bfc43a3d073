//! Results as a prompt or a notebook shows them.

use partscore_core::explain::Verdict;
use partscore_core::words::counted;
use partscore_core::{Measure, Ranking, Report, Scored};

use crate::escape::xml;
use crate::format::OutputFormat;
use crate::grid::{Field, Grid, PLAIN_TEXT, remarks};
use crate::scores::{groups_scored, laid_out};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Medium {
    Prompt,
    Notebook,
}

impl Medium {
    fn grid(self, grid: &Grid) -> String {
        if self == Self::Notebook { grid.html() } else { grid.render(OutputFormat::Text) }
    }

    fn sentences(self, sentences: &[String]) -> String {
        match self {
            Self::Prompt => remarks(sentences, OutputFormat::Text),
            Self::Notebook => {
                sentences.iter().map(|text| format!("<p {PLAIN_TEXT}>{}</p>", xml(text))).collect()
            }
        }
    }

    /// What was scored, the report's scores, and what a reader should know.
    pub fn summary(self, report: &Report, verdict: &Verdict) -> String {
        let row = |score: &Scored| {
            let measure = Measure::find(score.id).ok()?;
            let meaning = (self == Self::Notebook).then(|| Field::text(measure.meaning));
            Some([Field::text(measure.name), Field::Score(score.value)].into_iter().chain(meaning).collect())
        };
        let rows = report.scores.iter().filter_map(row);
        let grid = match self {
            Self::Prompt => Grid::headless(rows),
            Self::Notebook => Grid::new(&["Measure", "Score", "Meaning"], rows),
        };
        let scope = format!("{} in {}", counted(report.n, "item"), groups_scored(report));
        let notes = [std::slice::from_ref(&verdict.text), &report.notes].concat();
        (self.sentences(&[scope]) + &self.grid(&grid) + &self.sentences(&notes)).trim_end().to_owned()
    }

    /// A ranking as its text shows it.
    pub fn ranking(self, ranking: &Ranking) -> String {
        let (lead, grid, notes) = laid_out(ranking, OutputFormat::Text);
        self.sentences(&lead) + &self.grid(&grid) + &self.sentences(&notes)
    }

    /// The first rows of a table of `total`.
    pub fn first_rows(self, header: &[String], rows: Vec<Vec<Field>>, total: usize) -> String {
        let more = total.saturating_sub(rows.len()) as u64;
        let more = Vec::from_iter((more > 0).then(|| format!("and {}", counted(more, "more row"))));
        (self.grid(&Grid::new(header, rows)) + &self.sentences(&more)).trim_end().to_owned()
    }
}
