//! The orders in which rows are listed: by names that hold numbers, and by score.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use partscore_core::Measure;

/// The text before a number, and the number. The last piece of a name may have none.
type Piece = (String, f64);

/// The length of the number at the start of `text`, as in `12`, `0.05` and `1e-3`.
fn number_length(text: &str) -> usize {
    let digits = |from: usize| text[from..].bytes().take_while(u8::is_ascii_digit).count();
    [&["."][..], &["e-", "e+"]].iter().fold(digits(0), |end, marks| {
        let after = marks.iter().find(|&mark| text[end..].starts_with(mark)).map(|mark| end + mark.len());
        after.filter(|&after| digits(after) > 0).map_or(end, |after| after + digits(after))
    })
}

fn pieces(name: &str) -> Vec<Piece> {
    let name = name.to_lowercase();
    let (mut pieces, mut rest) = (Vec::new(), &name[..]);
    while let Some(start) = rest.find(|c: char| c.is_ascii_digit()) {
        let (text, end) = (&rest[..start], start + number_length(&rest[start..]));
        let number: f64 = rest[start..end].parse().unwrap_or_default();
        // In `run-2` the dash is no sign.
        let signed = text.strip_suffix('-').filter(|text| text.ends_with('=') || (start, rest) == (1, &name));
        pieces.push(signed.map_or((text.to_owned(), number), |text| (text.to_owned(), -number)));
        rest = &rest[end..];
    }
    pieces.push((rest.to_owned(), f64::NEG_INFINITY));
    pieces
}

/// Each name's place, with numbers taken by their value: 0.05, 0.1, 0.15, and k9 before k10.
pub fn places_by_name(names: &[&str]) -> Vec<usize> {
    let keys = Vec::from_iter(names.iter().map(|name| pieces(name)));
    let mut order = Vec::from_iter(0..names.len());
    order.sort_by(|&a, &b| keys[a].partial_cmp(&keys[b]).unwrap_or(Ordering::Equal));
    let mut places = vec![0; names.len()];
    order.into_iter().enumerate().for_each(|(place, name)| places[name] = place);
    places
}

/// Names that differ only in one number, as resolutions do, ascend among themselves. The others stay in place.
pub fn numeric_order(names: &[impl AsRef<str>]) -> Vec<usize> {
    let keys = Vec::from_iter(names.iter().map(|name| pieces(name.as_ref())));
    let mut series: BTreeMap<Vec<&str>, Vec<usize>> = BTreeMap::new();
    for (at, key) in keys.iter().enumerate() {
        series.entry(key.iter().map(|(text, _)| text.as_str()).collect()).or_default().push(at);
    }
    let mut order = Vec::from_iter(0..names.len());
    // Among other names, two that look alike may be a coincidence.
    for places in series.values().filter(|places| places.len() > 2 || series.len() == 1) {
        let first = &keys[places[0]];
        let varies = |&piece: &usize| places.iter().any(|&at| keys[at][piece] != first[piece]);
        if let [piece] = Vec::from_iter((0..first.len()).filter(varies))[..] {
            let mut sorted = places.clone();
            sorted.sort_by(|&a, &b| keys[a][piece].1.total_cmp(&keys[b][piece].1));
            places.iter().zip(sorted).for_each(|(&place, name)| order[place] = name);
        }
    }
    order
}

/// Rows that have no score come last.
pub(crate) fn sort_best_first<T>(rows: &mut [T], measure: &str, score: impl Fn(&T) -> Option<f64>) {
    let sign = if Measure::find(measure).is_ok_and(|measure| measure.higher_is_better) { -1.0 } else { 1.0 };
    let rank = |row: &T| score(row).map_or(f64::INFINITY, |score| sign * score);
    rows.sort_by(|a, b| rank(a).total_cmp(&rank(b)));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_series_ascends_beside_other_names() {
        assert_eq!(numeric_order(&["res.0.1", "donor", "res.1", "res.0.05", "w"]), [3, 1, 0, 2, 4]);
        assert_eq!(numeric_order(&["k2_seed5", "k1_seed7"]), [0, 1]);
    }

    #[test]
    fn numbers_go_by_value() {
        for sorted in [
            ["res.0.05", "res.0.1", "res.0.15", "res.1"],
            ["a", "K9.csv", "k10.csv", "z"],
            ["eps=-2", "eps=1e-3", "eps=0.01", "eps=1e+2"],
            ["-2", "-1", "run-1", "run-2"],
        ] {
            let shuffled = [2, 0, 3, 1];
            assert_eq!(places_by_name(&shuffled.map(|at| sorted[at])), shuffled);
        }
    }
}
