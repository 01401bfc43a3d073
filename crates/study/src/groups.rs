//! A study's rows. They are its runs, the cuts of its hierarchy or, once it is divided, the groups of its
//! one run's items.

use partscore_core::{Comparison, Error, Gate, Groups, Margin, Partition, Progress, Ranking, Result, Run};

use crate::Study;

impl Study {
    /// Divides the items of the only run into groups.
    pub fn grouped(mut self, by: Partition) -> Result<Self> {
        let ([run], gt) = (&self.runs[..], self.truth()?) else {
            return Err(Error::invalid(
                "Groups divide one partition, and there are several. Score each in turn.",
            ));
        };
        let groups = Groups::new([&run.partition, gt], self.weights.as_ref(), &by, &self.settings.choices);
        let groups = groups.map_err(|error| self.naming_the_file(error, run))?;
        self.groups = Some((by, groups));
        Ok(self)
    }

    /// Each item's group as it was given.
    pub fn by(&self) -> Option<&Partition> {
        self.groups.as_ref().map(|(by, _)| by)
    }

    pub fn group_names(&self) -> Option<&Margin> {
        self.groups.as_ref().map(|(_, groups)| groups.names())
    }

    pub(crate) fn refuse_groups(&self) -> Result<()> {
        self.by().map_or(Ok(()), |_| Err(Error::invalid("Only a ranking can be divided into groups.")))
    }

    pub fn row_names(&self) -> Vec<String> {
        let count = self.group_names().map_or(self.runs.len(), Margin::len);
        (0..count).map(|row| self.row_name(row)).collect()
    }

    /// Empty if there is no such run or group.
    pub fn row_name(&self, row: usize) -> String {
        match self.group_names() {
            Some(names) => (row < names.len()).then(|| names.value(row).to_string()),
            None if self.hierarchy().is_some() => Some(self.name_of_cut(row)),
            None => self.runs.get(row).map(|run| run.name.clone()),
        }
        .unwrap_or_default()
    }

    /// As [`Study::compare`], which refuses a hierarchy, but a row may also be a cut.
    pub fn compare_row(&self, row: usize) -> Result<Comparison> {
        if self.hierarchy().is_some() { self.cut(row)?.compare(0) } else { self.compare(row) }
    }

    /// The study of one run or group alone.
    pub fn row(&self, row: usize) -> Result<Self> {
        let mut settings = self.settings.clone();
        let ([partition, gt], weights) = match &self.groups {
            Some((_, groups)) => {
                settings.choices = groups.options.clone();
                groups.inputs(row)?
            }
            None => {
                let (run, gt) = self.sides(row)?;
                ([run.partition.clone(), gt.clone()], self.weights.clone())
            }
        };
        let runs = vec![Run { name: self.row_name(row), partition }];
        let gt = self.gt.as_ref().map(|whole| Run { name: whole.name.clone(), partition: gt });
        Ok(Self { readings: self.readings.clone(), ..Self::new(runs, gt, weights, settings) })
    }

    /// A sentence for each row of `ranking` that fails a gate. A measure that it lacks is scored now.
    pub fn failures(&self, ranking: &Ranking, gates: &[String], progress: Progress) -> Result<Vec<String>> {
        let mut failures = Vec::new();
        for gate in gates {
            let gate = Gate::parse(gate)?;
            failures.extend(
                gate.failures(ranking)
                    .or_else(|_| gate.failures(&self.rank(&[gate.measure.id], progress)?))?,
            );
        }
        Ok(failures)
    }
}
