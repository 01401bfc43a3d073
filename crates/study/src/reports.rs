//! Reports to send: one HTML file with the scores, the pictures and the findings.

use partscore_core::{Comparison, Measure, Ranking, Result, Sweep, Wanted};
use partscore_io::Reading;
use partscore_render::{self as render, InFull, OutputFormat};

use crate::{Study, defaults};

/// The default measures and any `others`, with context for the leading ones.
pub(crate) fn detail<'a>(
    name: &str,
    comparison: &'a Comparison,
    others: &[&'static Measure],
    top: usize,
) -> InFull<'a> {
    let mut measures = Measure::defaults(comparison.scoring());
    let with_context = defaults::leading(comparison.scoring());
    for &measure in with_context.iter().chain(others) {
        measures.extend(measures.iter().all(|known| known.id != measure.id).then_some(measure));
    }
    InFull { comparison, report: Wanted { measures, with_context }.report(comparison, name), top }
}

/// The report of one result, with any `measures` besides the default ones.
pub fn result_report(
    name: &str,
    comparison: &Comparison,
    measures: &[&'static Measure],
    readings: &[Reading],
) -> String {
    render::result_page(&detail(name, comparison, measures, defaults::TOP), readings)
}

impl Study {
    /// `comparison` is that of the row, which in a hierarchy is a cut.
    pub fn report_of_row(&self, row: usize, comparison: &Comparison) -> String {
        let name = if self.hierarchy().is_some() { self.name_of_cut(row) } else { self.row_name(row) };
        result_report(&name, comparison, &[], &self.readings)
    }

    /// The rows in `order`, and one in full: that which is `shown`, or else the best.
    pub(crate) fn report_of_ranking(
        &self,
        ranking: &Ranking,
        order: &[usize],
        shown: Option<usize>,
    ) -> Result<String> {
        let shown = shown.or(ranking.best.as_ref().map(|best| best.run));
        let comparison = shown.map(|row| self.compare(row)).transpose()?;
        let measures = Measure::select(&Vec::from_iter(ranking.averages.iter().map(|average| average.id)))?;
        let shown = shown.zip(comparison.as_ref());
        let shown = shown.map(|(row, comparison)| {
            (row, detail(&self.row_name(row), comparison, &measures, defaults::TOP))
        });
        Ok(match shown {
            Some((_, only)) if ranking.reports.len() == 1 && !ranking.are_groups => {
                render::result_page(&only, &self.readings)
            }
            shown => render::ranking_page(&self.with_lead(ranking)?, order, shown, &self.readings),
        })
    }

    /// The curve, and one cut in full: the best, unless another is named.
    pub fn report_of_sweep(&self, sweep: &Sweep, cut: Option<usize>) -> Result<String> {
        let cut = cut.unwrap_or(sweep.best(None)?.1);
        let comparison = self.cut(cut)?.compare(0)?;
        let measures = Vec::from_iter(sweep.columns.iter().map(|&(measure, _)| measure));
        Ok(render::sweep_page(sweep, cut, &detail("", &comparison, &measures, defaults::TOP), &self.readings))
    }

    pub fn write_ranking(&self, ranking: &Ranking, format: &str) -> Result<String> {
        match OutputFormat::parse(format)? {
            OutputFormat::Html => {
                self.report_of_ranking(ranking, &render::numeric_order(&ranking.names()), None)
            }
            format => Ok(render::ranking(ranking, &self.readings, format)),
        }
    }
}
