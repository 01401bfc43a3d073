//! What the page's exports hold: what it shows, in the order that it shows it.

use partscore_core::{Comparison, Measure, Progress, Ranking, Result, Sweep, Wanted};
use partscore_render::{self as render, OutputFormat};

use crate::{Study, defaults};

impl Study {
    /// The formats for people hold the leading measures, and those for programs all.
    pub fn export_row(&self, row: usize, comparison: &Comparison, format: OutputFormat) -> Result<String> {
        let ids: &[&str] = match format {
            OutputFormat::Html => return Ok(self.report_of_row(row, comparison)),
            OutputFormat::Json | OutputFormat::Csv => &["all"],
            _ => &[],
        };
        let scoring = comparison.scoring();
        let wanted =
            Wanted { measures: Measure::select_for(ids, scoring)?, with_context: defaults::leading(scoring) };
        Ok(render::report(&wanted.report(comparison, self.row_name(row)), &self.readings, format))
    }

    /// A report shows the cut `shown` in detail.
    pub fn export_sweep(&self, sweep: &Sweep, shown: usize, format: &str) -> Result<String> {
        match OutputFormat::parse(format)? {
            OutputFormat::Html => self.report_of_sweep(sweep, Some(shown)),
            _ => self.write_sweep(sweep, format),
        }
    }

    /// `comparison` is that of the row on show. If that is a group, the whole run is annotated.
    pub fn export_annotation(&self, comparison: &Comparison) -> Result<String> {
        match self.by() {
            Some(_) => render::annotation_csv(&self.compare_undivided(0)?),
            None => render::annotation_csv(comparison),
        }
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
