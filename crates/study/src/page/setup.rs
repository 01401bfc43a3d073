//! What the page offers before anything is scored.

use std::collections::BTreeMap;

use partscore_core::words::on_sides;
use partscore_core::{MEASURES, Measure, Question, Run, Side, Treatment};
use partscore_io::{Layout, Separator};
use partscore_render::{Dialect, OptionValue, SpelledQuestion};
use serde::Serialize;
use ts_rs::TS;

use super::examples::{Example, examples};
use crate::Study;

/// What the worker says once it has started.
#[derive(Serialize, TS)]
pub struct Catalogue {
    measures: &'static [Measure],
    /// Each measure's range and properties as a sentence, by id.
    traits: BTreeMap<&'static str, String>,
    layouts: Vec<OptionValue>,
    separators: Vec<OptionValue>,
    examples: Vec<Example>,
}

impl Catalogue {
    pub fn build() -> Self {
        let value =
            |value: &str, meaning: &str| OptionValue { value: value.to_owned(), meaning: meaning.to_owned() };
        Self {
            measures: MEASURES,
            traits: MEASURES.iter().map(|measure| (measure.id, traits(measure))).collect(),
            layouts: Layout::ALL.iter().map(|layout| value(layout.name(), layout.description())).collect(),
            separators: Separator::ALL.iter().map(|mark| value(mark.name(), mark.name())).collect(),
            examples: examples(),
        }
    }
}

fn traits(measure: &Measure) -> String {
    let unless = |is: bool| if is { "" } else { "not " };
    format!(
        "Range: {}; {} is better; {}symmetric; {}corrected for chance.",
        measure.range(),
        if measure.higher_is_better { "higher" } else { "lower" },
        unless(measure.symmetric),
        unless(measure.chance_corrected),
    )
}

/// The choices for noise, which stay in sight whenever an item has a noise label.
#[derive(Serialize, TS)]
pub struct NoiseOffer {
    statement: String,
    question: SpelledQuestion,
    chosen: &'static str,
}

impl Study {
    pub(super) fn noise_offer(&self) -> Option<NoiseOffer> {
        let options = &self.settings.choices;
        let marked = |side: Side, run: &Run| {
            let labels = &run.partition.labels;
            let keys = options.noise_keys(side, labels);
            let items = if keys.is_empty() { 0 } else { labels.len() };
            (0..items).filter(|&at| keys.contains(&labels.keys.key(at))).count() as u64
        };
        let runs = [&self.runs[..], self.gt.as_slice()];
        let counts = Side::BOTH.map(|side| runs[side].iter().map(|run| marked(side, run)).max().unwrap_or(0));
        let bound = if self.runs.len() > 1 && counts[Side::Partition] > 0 { "up to " } else { "" };
        let mut offered = vec![Treatment::Cluster, Treatment::Drop, Treatment::Singleton];
        offered.extend(options.keeps_overlap.then_some(Treatment::Unassigned));
        let choices = Treatment::choices(&offered);
        let question = Question::new("noise", "What should happen to noise?", choices);
        (counts != [0, 0]).then(|| NoiseOffer {
            statement: format!("{} marks {bound}{}, as read.", options.noise_subject(), on_sides(counts)),
            question: SpelledQuestion::new(&question, Dialect::JavaScript),
            chosen: options.noise.unwrap_or(Treatment::Cluster).name(),
        })
    }
}
