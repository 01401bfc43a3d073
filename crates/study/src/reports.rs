//! Reports to send: one HTML file with the scores, the pictures and the findings.

use partscore_core::{Comparison, Measure, Ranking, Report, Result, Sweep, Wanted};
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

impl Study {
    /// `comparison` is that of the row.
    pub fn report_of_row(&self, row: usize, comparison: &Comparison) -> String {
        self.report_with(row, comparison, &[])
    }

    fn report_with(&self, row: usize, comparison: &Comparison, others: &[&'static Measure]) -> String {
        render::result_page(&detail(&self.row_name(row), comparison, others, defaults::TOP), &self.readings)
    }

    /// The measures named, or else the default ones. HTML has both.
    pub fn write_row(
        &self,
        row: usize,
        comparison: &Comparison,
        ids: &[String],
        format: &str,
    ) -> Result<String> {
        match OutputFormat::parse(format)? {
            OutputFormat::Html => Ok(self.report_with(row, comparison, &Measure::select(ids)?)),
            format => Ok(render::report(&self.scores_of_row(row, comparison, ids)?, &self.readings, format)),
        }
    }

    pub fn scores_of_row(&self, row: usize, comparison: &Comparison, ids: &[String]) -> Result<Report> {
        Ok(comparison.report(self.row_name(row), &Measure::select_for(ids, comparison.scoring())?))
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
    pub(crate) fn report_of_sweep(&self, sweep: &Sweep, cut: Option<usize>) -> Result<String> {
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
