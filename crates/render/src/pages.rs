//! Whole reports in HTML: what the page shows of a result, a ranking or a sweep.

use partscore_core::words::{excerpt, rounded, rounded_or_none};
use partscore_core::{Comparison, Measure, Ranking, Report, Scored, Sweep};
use partscore_io::Reading;

use crate::escape::xml;
use crate::explanation::sections;
use crate::files::reading_sentences;
use crate::format::{OutputFormat, measure_name};
use crate::grid::{Field, Grid, remarks};
use crate::html::{division, document, figure, section};
use crate::picture::{Curve, Width, flow, heatmap, ranking_curve};
use crate::scores::{context, laid_out, run_notes, what_was_scored};
use crate::sweep::{cut_name, for_people, sweep_summary};

const HTML: OutputFormat = OutputFormat::Html;

/// One result in full.
pub struct InFull<'a> {
    pub comparison: &'a Comparison,
    /// Its measures, with intervals and chance levels for the leading ones.
    pub report: Report,
    /// The most findings in each list.
    pub top: usize,
}

pub fn result_page(detail: &InFull, readings: &[Reading]) -> String {
    let title = match detail.report.name.as_str() {
        "" => "A partition against its ground truth".to_owned(),
        name => format!("{} against the ground truth", excerpt(name)),
    };
    document(&title, &(detail.headline() + &detail.rest() + &files(readings)))
}

/// The chart has the rows in `order`. `shown` is one of them in full.
pub fn ranking_page(
    ranking: &Ranking,
    order: &[usize],
    shown: Option<(usize, InFull)>,
    readings: &[Reading],
) -> String {
    let (_, table, mut notes) = laid_out(&Ranking { notes: Vec::new(), ..ranking.reordered(order) }, HTML);
    notes.extend(
        shown.as_ref().map(|_| "The chart's grey band marks the one that is shown in full below.".to_owned()),
    );
    let curve = ranking_curve(ranking, order, shown.as_ref().map(|&(row, _)| row), Width::NATURAL);
    let in_full = |(row, detail): (usize, InFull)| {
        section(&format!("In full: {}", ranking.row_names()(row)), &detail.headline()) + &detail.rest()
    };
    let parts = [
        division("lead", &remarks(&ranking.notes, HTML)),
        figure(&curve),
        table.render(HTML),
        division("notes", &remarks(&notes, HTML)),
        shown.map(in_full).unwrap_or_default(),
        files(readings),
    ];
    let rows = if ranking.are_groups { "Groups" } else { "Runs" };
    document(&format!("{rows} against the ground truth"), &parts.concat())
}

/// `cut` is the one that `detail` is of.
pub fn sweep_page(sweep: &Sweep, cut: usize, detail: &InFull, readings: &[Reading]) -> String {
    let parts = [
        division("lead", &remarks(&sweep_summary(sweep), HTML)),
        figure(&Curve::of(sweep, Width::NATURAL).picture),
        for_people(sweep, &[], HTML),
        section(&format!("In full: {}", cut_name(sweep, cut)), &detail.headline()),
        detail.rest(),
        files(readings),
    ];
    document("Every cut against the ground truth", &parts.concat())
}

fn files(readings: &[Reading]) -> String {
    section("How the files were read", &division("notes", &remarks(&reading_sentences(readings), HTML)))
}

impl InFull<'_> {
    /// The verdict, the leading scores, and what a reader should know.
    fn headline(&self) -> String {
        let (report, leading) = (&self.report, Measure::leading(self.comparison.scoring()));
        let notes =
            [vec![what_was_scored(report)], run_notes(std::slice::from_ref(report), &leading, usize::MAX)];
        division("lead", &remarks(&[self.comparison.verdict().text], HTML))
            + &division("cards", &leading.map(|id| self.card(id)).concat())
            + &division("notes", &remarks(&notes.concat(), HTML))
    }

    fn card(&self, id: &str) -> String {
        let [low, high, chance] = context(&self.report, id);
        let interval = low
            .zip(high)
            .map(|(low, high)| format!("Interval {}\u{a0}to\u{a0}{}", rounded(low), rounded(high)));
        let lines = Vec::from_iter(
            interval.into_iter().chain(chance.map(|chance| format!("Chance {}", rounded(chance)))),
        );
        let (name, score) = (xml(measure_name(id)), rounded_or_none(self.report.value(id)));
        division("card", &format!("<b>{name}</b> <strong>{score}</strong>\n{}", remarks(&lines, HTML)))
    }

    fn rest(&self) -> String {
        section("Where they differ", &self.differences())
            + &section("The measures", &self.measures().render(HTML))
    }

    fn differences(&self) -> String {
        let explanation = self.comparison.explain(self.top);
        let pictures =
            [heatmap, flow].into_iter().filter_map(|draw| draw(self.comparison, Width::NATURAL, None).ok());
        let lists = sections(&explanation).map(|(heading, findings)| {
            let entries: String =
                findings.iter().map(|finding| format!("<li>{}</li>\n", xml(&finding.text))).collect();
            format!("<h3>{heading}</h3>\n<ol>\n{entries}</ol>\n")
        });
        remarks(&explanation.summary, HTML)
            + &division("figures", &pictures.map(|picture| figure(&picture)).collect::<String>())
            + &lists.collect::<String>()
            + &division("notes", &remarks(explanation.unlisted.text.as_slice(), HTML))
    }

    fn measures(&self) -> Grid {
        let row = |&Scored { id, value, reason }: &Scored| {
            let measure = Measure::find(id).ok()?;
            let meaning =
                reason.map_or_else(|| measure.meaning.to_owned(), |reason| format!("No value: {reason}."));
            Some(vec![Field::text(measure.name), Field::Score(value), Field::Text(meaning)])
        };
        Grid::new(&["Measure", "Score", "Meaning"], self.report.scores.iter().filter_map(row))
    }
}
