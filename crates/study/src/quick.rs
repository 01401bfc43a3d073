//! The five functions: `ari`, `ami`, `nmi`, `f1` and `gt_metrics`. They keep nothing.

use partscore_core::{Comparison, Mean, Measure, Result, Side, Treatment, parse_choice};

use crate::input::{Form, Input};
use crate::settings::Settings;

/// The measures that a function returns, by its name.
pub fn quick_measures(function: &str, average_method: Option<&str>) -> Result<Vec<&'static Measure>> {
    let mean = average_method.map(|name| parse_choice("average_method", name, Mean::ALL, Mean::name));
    let mean = mean.transpose()?.unwrap_or_default();
    let ids: &[&str] = if function == "gt_metrics" { &["nmi", "ami", "ari", "f1"] } else { &[function] };
    ids.iter().map(|id| Ok(Measure::find(id)?.with_mean(mean))).collect()
}

/// As `compare` would score, but for pymocd's rules on mappings: between two of them only the shared
/// ids count, and in one of them null is a label. Two empty inputs are the same partition.
pub fn quick_scores(
    measures: &[&'static Measure],
    [partition, gt]: [Input; 2],
    weights: Option<Input>,
    settings: Settings,
) -> Result<Vec<f64>> {
    let (forms, mut options) = ([partition.form, gt.form], settings.choices);
    options.cannot_sample = !measures.iter().all(|measure| measure.has_estimate());
    if !settings.mentions_unmatched && forms.iter().all(|form| matches!(form, Form::Mapping { .. })) {
        options.unmatched = Some(Treatment::Drop);
    }
    for side in Side::BOTH.into_iter().filter(|&side| forms[side] == Form::Mapping { only_null: true }) {
        options.missing[side].get_or_insert(Treatment::Cluster);
    }
    let (partition, gt) =
        (partition.accept_with(Side::Partition, &options)?, gt.accept_with(Side::Gt, &options)?);
    let weights = weights.map(Input::into_weights).transpose()?;
    let comparison = Comparison::allowing_empty(&partition, &gt, weights.as_ref(), &options)?;
    measures.iter().map(|measure| comparison.required_score(measure)).collect()
}
