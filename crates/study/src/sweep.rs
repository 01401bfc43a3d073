//! A study whose run is a hierarchy. Each of its cuts is an ordinary study.

use partscore_core::{
    Error, ErrorKind, Hierarchy, Labels, NoiseSide, Partition, Report, Result, Run, Side, Sweep,
};
use partscore_io::pairs::Uncut;
use partscore_render::{self as render, OutputFormat};

use crate::Study;

impl Study {
    /// Takes the items of the only run for those of `hierarchy`.
    pub fn with_hierarchy(mut self, hierarchy: Hierarchy) -> Result<Self> {
        hierarchy.check_id_count(self.runs.first().map_or(0, |run| run.partition.labels.len()))?;
        let question = Error::new(ErrorKind::Type, "A hierarchy holds many partitions. Cut it, or sweep it.");
        self.uncut = Some(Uncut { hierarchy, question });
        Ok(self)
    }

    pub fn hierarchy(&self) -> Option<&Hierarchy> {
        self.uncut.as_ref().map(|uncut| &uncut.hierarchy)
    }

    fn required_hierarchy(&self) -> Result<&Hierarchy> {
        self.hierarchy().ok_or_else(|| {
            Error::invalid("A sweep needs one file of pairs that have scores, and no threshold.")
        })
    }

    fn with_labels(&self, name: String, labels: Labels) -> Result<Self> {
        let mut settings = self.settings.clone();
        if settings.choices.keeps_overlap {
            return Err(Error::invalid("A sweep cannot score covers. Cut the hierarchy, and compare that."));
        }
        // The numbers of a cut's clusters are arbitrary, so none of them marks noise.
        if settings.choices.noise_side.replace(NoiseSide::Only(Side::Gt))
            == Some(NoiseSide::Only(Side::Partition))
        {
            return Err(Error::invalid(
                "A hierarchy has no noise label, so only the ground truth can have noise.",
            ));
        }
        let runs =
            vec![Run { name, partition: Partition { ids: self.runs[0].partition.ids.clone(), labels } }];
        Ok(Self {
            readings: self.readings.clone(),
            ..Self::new(runs, self.gt.clone(), self.weights.clone(), settings)
        })
    }

    /// The study of one cut, which is that row of a sweep.
    pub fn cut(&self, cut: usize) -> Result<Self> {
        self.with_labels(self.name_of_cut(cut), self.required_hierarchy()?.cut(cut)?)
    }

    /// The run's name, with the cut's threshold.
    pub(crate) fn name_of_cut(&self, cut: usize) -> String {
        let name = self.runs.first().map_or("", |run| &run.name);
        match self
            .hierarchy()
            .filter(|hierarchy| cut < hierarchy.cuts())
            .and_then(|hierarchy| hierarchy.threshold(cut))
        {
            None => name.to_owned(),
            threshold => format!("{name} at {}", render::threshold_text(threshold)),
        }
    }

    pub fn sweep(&self, measures: &[impl AsRef<str>]) -> Result<Sweep> {
        self.refuse_groups()?;
        let (hierarchy, measures) = (self.required_hierarchy()?, Sweep::select(measures)?);
        let leaves = self.with_labels(self.name_of_cut(0), hierarchy.leaves())?;
        let first =
            leaves.compare(0).map_err(|error| error.without_answers(|choice| choice.sets("overlap")))?;
        let sweep = Sweep::new(hierarchy, &first, &measures);
        // A sample may leave no measure with a value.
        sweep.best(None).map(|_| sweep)
    }

    /// What was scored in the best cut, and what a reader should know of it.
    pub fn report_on(&self, sweep: &Sweep) -> Result<Report> {
        Ok(self.cut(sweep.best(None)?.1)?.compare(0)?.report("", &[]))
    }

    pub fn write_sweep(&self, sweep: &Sweep, format: &str) -> Result<String> {
        match OutputFormat::parse(format)? {
            OutputFormat::Html => self.report_of_sweep(sweep, None),
            format => Ok(render::sweep(sweep, &self.report_on(sweep)?, &self.readings, format)),
        }
    }
}
