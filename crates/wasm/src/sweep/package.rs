//! Hierarchies from JavaScript values, and sweeps as data.

use js_sys::{Array, Float64Array, Int32Array, Uint32Array};
use partscore_core::{Hierarchy, Labels, Levels, Links, Result, parse_choice};
use partscore_render::{Curve, Width};
use wasm_bindgen::prelude::*;

use crate::input::{Column, Converter};
use crate::output::Outcome;
use crate::study::HeldStudy;

#[wasm_bindgen]
extern "C" {
    /// A hierarchy as JavaScript keeps it, since wasm memory holds only the latest study.
    pub type Merges;
    #[wasm_bindgen(method, getter)]
    fn size(this: &Merges) -> usize;
    #[wasm_bindgen(method, getter)]
    fn merges(this: &Merges) -> Vec<u32>;
    #[wasm_bindgen(method, getter)]
    fn levels(this: &Merges) -> Vec<f64>;
    #[wasm_bindgen(method, getter)]
    fn kind(this: &Merges) -> String;
}

impl Merges {
    fn restored(&self) -> Result<Hierarchy> {
        let kind = parse_choice("kind", &self.kind(), Levels::ALL, Levels::name)?;
        Hierarchy::of_parts(self.size(), &self.merges(), &self.levels(), kind)
    }
}

/// The fields of [`Merges`], in order.
fn kept(hierarchy: &Hierarchy) -> Array {
    let (merges, levels) =
        (Uint32Array::from(hierarchy.merges().as_flattened()), Float64Array::from(hierarchy.levels()));
    Array::of4(&hierarchy.items().into(), &merges, &levels, &hierarchy.kind().name().into())
}

fn codes(labels: &Labels) -> Int32Array {
    Int32Array::from(&labels.keys.to_codes()[..])
}

/// The keys of the distinct items in `mentions`, which opens with `pairs` pairs, and their clusters.
#[wasm_bindgen]
pub fn components(mentions: &Column, pairs: usize) -> Outcome<Array> {
    let links = Links::new(&Converter::default().labels(mentions)?, 0..2 * pairs)?;
    Ok(Array::of2(&codes(&links.items), &codes(&Labels::integers(links.components(|_| true)))))
}

/// The keys of the distinct items in `mentions`, which ends with `pairs` pairs, and their hierarchy.
#[wasm_bindgen(js_name = hierarchyOfPairs)]
pub fn hierarchy_of_pairs(mentions: &Column, pairs: usize, scores: &[f64]) -> Outcome<Array> {
    let mentions = Converter::default().labels(mentions)?;
    let links = Links::new(&mentions, mentions.len() - 2 * pairs..mentions.len())?;
    Ok(Array::of2(&codes(&links.items), &kept(&Hierarchy::of_pairs(&links, scores)?)))
}

#[wasm_bindgen(js_name = hierarchyOfLinkage)]
pub fn hierarchy_of_linkage(rows: &[f64], ids: Option<usize>) -> Outcome<Array> {
    let hierarchy = Hierarchy::of_linkage(rows, 4, None)?;
    ids.map(|ids| hierarchy.check_id_count(ids)).transpose()?;
    Ok(kept(&hierarchy))
}

/// With neither a threshold nor a number of clusters, nothing is merged.
#[wasm_bindgen]
pub fn cut(merges: &Merges, threshold: Option<f64>, clusters: Option<i64>) -> Outcome<Int32Array> {
    let hierarchy = merges.restored()?;
    Ok(codes(&match (threshold, clusters) {
        (Some(threshold), _) => hierarchy.cut_at(threshold),
        (_, Some(clusters)) => hierarchy.cut_into(clusters),
        _ => hierarchy.cut(0),
    }?))
}

#[wasm_bindgen(js_class = Study)]
impl HeldStudy {
    #[wasm_bindgen(js_name = withHierarchy)]
    pub fn with_hierarchy(self, merges: &Merges) -> Outcome<Self> {
        Ok(self.study.with_hierarchy(merges.restored()?)?.into())
    }

    #[wasm_bindgen(js_name = checkIsCut)]
    pub fn check_is_cut(&self) -> Outcome<()> {
        Ok(self.study.check_is_cut()?)
    }

    /// The items scored, the thresholds with NaN for none, the clusters, and for each measure its id
    /// with its scores or why it has none.
    #[wasm_bindgen(js_name = sweepColumns)]
    pub fn sweep_columns(&mut self, measures: Vec<String>) -> Outcome<Array> {
        let (_, sweep) = self.sweep(measures)?;
        let floats = |number: &dyn Fn(usize) -> f64| {
            Float64Array::from(&Vec::from_iter((0..sweep.clusters.len()).map(number))[..])
        };
        let thresholds = floats(&|cut| sweep.hierarchy.threshold(cut).unwrap_or(f64::NAN));
        let columns = sweep.columns.iter().map(|(measure, scores)| {
            let scores = scores
                .as_deref()
                .map_or_else(|&reason| JsValue::from(reason), |scores| Float64Array::from(scores).into());
            Array::of2(&measure.id.into(), &scores)
        });
        Ok(Array::of4(
            &(sweep.n as f64).into(),
            &thresholds,
            &floats(&|cut| sweep.clusters[cut] as f64),
            &columns.collect::<Array>(),
        ))
    }

    #[wasm_bindgen(js_name = bestCut)]
    pub fn best_cut(&mut self, measures: Vec<String>, measure: Option<String>) -> Outcome<usize> {
        Ok(self.sweep(measures)?.1.best(measure.as_deref())?.1)
    }

    #[wasm_bindgen(js_name = sweepNotes)]
    pub fn sweep_notes(&mut self, measures: Vec<String>) -> Outcome<Vec<String>> {
        let (study, sweep) = self.sweep(measures)?;
        Ok(study.report_on(sweep)?.notes)
    }

    pub fn curve(&mut self, measures: Vec<String>, width: Option<f64>) -> Outcome<String> {
        Ok(Curve::of(self.sweep(measures)?.1, Width::asked(width)?).picture.svg())
    }

    #[wasm_bindgen(js_name = writeSweep)]
    pub fn write_sweep(&mut self, measures: Vec<String>, format: &str) -> Outcome<String> {
        let (study, sweep) = self.sweep(measures)?;
        Ok(study.write_sweep(sweep, format)?)
    }
}
