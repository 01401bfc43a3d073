//! What the page's exports hold: what it shows, in the order that it shows it.

use partscore_core::{Comparison, Measure, Progress, Ranking, Result, Wanted};
use partscore_render::{self as render, OutputFormat};

use crate::{Study, defaults};

impl Study {
    /// The formats for people hold the leading measures, and those for programs all.
    pub fn export_row(
        &self,
        row: usize,
        name: &str,
        comparison: &Comparison,
        format: OutputFormat,
    ) -> Result<String> {
        let ids: &[&str] = match format {
            OutputFormat::Html => return Ok(self.report_of_row(row, comparison)),
            OutputFormat::Json | OutputFormat::Csv => &["all"],
            _ => &[],
        };
        let scoring = comparison.scoring();
        let wanted =
            Wanted { measures: Measure::select_for(ids, scoring)?, with_context: defaults::leading(scoring) };
        Ok(render::report(&wanted.report(comparison, name), &self.readings, format))
    }

    /// The best is that by `measure`, and a report shows the row `shown` in detail.
    pub fn export_rows(
        &self,
        order: &[usize],
        measure: Option<&str>,
        shown: usize,
        format: OutputFormat,
        progress: Progress,
    ) -> Result<String> {
        let ranking = self.rank_for(&self.wanted(&[""; 0], true)?, progress)?;
        let best = ranking.best_by(ranking.measure(measure)?).ok();
        let notes = best.as_ref().map(|best| ranking.summary(best)).unwrap_or_default();
        let ranking = Ranking { best, notes, ..ranking };
        match format {
            OutputFormat::Html => self.report_of_ranking(&ranking, order, Some(shown)),
            OutputFormat::Csv => Ok(render::ranking(&ranking.reordered(order), &self.readings, format)),
            _ => Ok(render::ranking(&self.with_lead(&ranking)?.reordered(order), &self.readings, format)),
        }
    }
}
