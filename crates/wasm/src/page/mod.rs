//! What only the page needs.

use partscore_core::words::counted;
use partscore_core::{Choice, Question, Run, Treatment};
use partscore_io::crosstab::Crosstab;
use partscore_io::{Layout, Separator};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::output::{Outcome, plain};
use crate::study::Study;

/// The layouts that a user may pick.
#[wasm_bindgen]
pub fn layouts() -> Outcome {
    let choice = |layout: &Layout| Choice::new(layout.name(), layout.description());
    plain(&Layout::ALL.iter().map(choice).collect::<Vec<_>>())
}

#[wasm_bindgen]
pub fn separators() -> Outcome {
    let choice = |separator: &Separator| Choice::new(separator.name(), separator.name());
    plain(&Separator::ALL.iter().map(choice).collect::<Vec<_>>())
}

#[wasm_bindgen]
pub fn crosstab(text: &str, row_names: Option<String>) -> Outcome {
    plain(&Crosstab::parse(text, row_names.as_deref())?)
}

#[wasm_bindgen]
impl Study {
    /// The choices for noise, if any item has the noise label.
    #[wasm_bindgen(js_name = noiseQuestion)]
    pub fn noise_question(&self) -> Outcome {
        #[derive(Serialize)]
        struct Offer {
            statement: String,
            question: Question,
            chosen: &'static str,
        }
        let label = self.options.noise_label();
        let marked = |run: &Run| {
            let labels = &run.partition.labels;
            labels
                .key_of(&label)
                .map_or(0, |key| (0..labels.len()).filter(|&at| labels.keys.key(at) == key).count())
        };
        let most = self.inputs.runs.iter().map(marked).max().unwrap_or(0);
        let in_gt = self.inputs.gt.as_ref().map_or(0, marked);
        let run = if self.inputs.runs.len() == 1 { "the partition" } else { "the run that has most" };
        let parts: Vec<String> = [(most, run), (in_gt, "the ground truth")]
            .into_iter()
            .filter(|&(count, _)| count > 0)
            .map(|(count, place)| format!("{} in {place}", counted(count as u64, "item")))
            .collect();
        let choices = [
            (Treatment::Cluster, "Keep as one cluster"),
            (Treatment::Drop, "Leave out"),
            (Treatment::Singleton, "Make singletons"),
        ];
        plain(&(!parts.is_empty()).then(|| Offer {
            statement: format!("The noise label {} marks {}, as read.", label.quoted(), parts.join(" and ")),
            question: Question {
                option: "noise".to_owned(),
                ask: "What should happen to noise?".to_owned(),
                choices: choices.map(|(treatment, meaning)| Choice::new(treatment.name(), meaning)).into(),
            },
            chosen: self.options.noise.unwrap_or(Treatment::Cluster).name(),
        }))
    }
}
