//! A least score that every run must reach.

use super::Ranking;
use crate::words::quoted;
use crate::{Error, Measure, Result};

pub struct Gate {
    pub measure: &'static Measure,
    least: f64,
}

impl Gate {
    /// From text such as `f1=0.95`.
    pub fn parse(text: &str) -> Result<Self> {
        let parts =
            text.split_once('=').and_then(|(id, least)| Some((id.trim(), least.trim().parse::<f64>().ok()?)));
        let Some((id, least)) = parts.filter(|(_, least)| least.is_finite()) else {
            return Err(Error::invalid(format!(
                "A least score is written MEASURE=NUMBER, as in f1=0.95, unlike {}.",
                quoted(text)
            )));
        };
        let measure = Measure::find(id)?;
        if !measure.higher_is_better {
            return Err(Error::invalid(format!("{id} is a distance, so a low value is no failure.")));
        }
        if measure.upper.is_some_and(|upper| least > upper) {
            return Err(Error::invalid(format!(
                "No run can reach {least}: the range of {id} is {}.",
                measure.range()
            )));
        }
        Ok(Self { measure, least })
    }

    /// A sentence for each row that is below, or has no value. The scores are given in full, since one that
    /// fails may round to the least.
    pub fn failures(&self, ranking: &Ranking) -> Result<Vec<String>> {
        let (id, least) = (self.measure.id, self.least);
        let rows = (0..ranking.reports.len()).map(ranking.row_names()).zip(ranking.column(self.measure)?);
        let failure = |(row, value): (String, Option<f64>)| match value {
            Some(value) if value >= least => None,
            Some(value) => Some(format!("{id} is {value} for {row}, which is under {least}.")),
            None => Some(format!("{id} has no value for {row}, so it does not reach {least}.")),
        };
        Ok(rows.filter_map(failure).collect())
    }
}
