//! Guesses why ids that should match do not.

use std::collections::HashSet;

use crate::words::quoted;
use crate::{IdKind, Ids, Side, Value, checkpoint, ensure_room};

/// More unmatched ids than this are not examined.
const MOST_EXAMINED: usize = 1 << 20;

pub(super) fn why_unmatched(ids: [&Ids; 2], only: &[Vec<u32>; 2]) -> Option<String> {
    if only.iter().any(Vec::is_empty) {
        return None;
    }
    if let Some(hint) = renumbered_rows(ids) {
        return Some(hint);
    }
    let values = Side::BOTH
        .map(|side| only[side].iter().take(MOST_EXAMINED).map(move |&at| ids[side].value(at as usize)));
    ensure_room(only.iter().map(|only| only.len().min(MOST_EXAMINED)).sum(), 96);
    let first = values.clone().map(|mut values| values.next());
    let texts = values
        .map(|values| values.inspect(|_| checkpoint(32)).map(|value| value.to_string()).collect::<Vec<_>>());
    let match_as = |form: &dyn Fn(Side, &str) -> String| {
        let few =
            if texts[Side::Gt].len() < texts[Side::Partition].len() { Side::Gt } else { Side::Partition };
        let sample: HashSet<String> = texts[few].iter().take(200).map(|text| form(few, text)).collect();
        let found = texts[few.other()]
            .iter()
            .inspect(|_| checkpoint(32))
            .filter(|text| sample.contains(&form(few.other(), text)));
        found.take(sample.len()).count() * 2 > sample.len()
    };

    if match_as(&|_, text| text.to_owned()) {
        let kinds = first.map(|value| if matches!(value, Some(Value::Int(_))) { "integers" } else { "text" });
        return (kinds[0] != kinds[1]).then(|| {
            format!("The partition's ids are {} and the ground truth's are {}.", kinds[0], kinds[1])
        });
    }
    type Form = fn(&str) -> String;
    let forms: [(Form, &str); 4] = [
        (|text| text.strip_suffix(".0").unwrap_or(text).to_owned(), "a decimal point, as in 1.0 against 1"),
        (|text| text.trim_start_matches('0').to_owned(), "leading zeros, as in 007 against 7"),
        (|text| text.trim().to_lowercase(), "letter case or surrounding spaces"),
        (|text| text.replace(['.', '_', ' '], "-"), "punctuation, as in A.1 against A-1"),
    ];
    if let Some((_, difference)) = forms.iter().find(|(form, _)| match_as(&|_, text| form(text))) {
        return Some(format!("They seem to differ only in {difference}."));
    }
    let affixes = differing_affixes(&texts);
    let bare = |side: Side, text: &str| {
        let (prefix, suffix) = &affixes[side];
        let rest = text.strip_prefix(prefix).unwrap_or(text);
        rest.strip_suffix(suffix).unwrap_or(rest).to_owned()
    };
    // A few short ids would match anything once enough is cut from them.
    let telling = |side: Side| texts[side].len() > 1 && !bare(side, &texts[side][0]).is_empty();
    (Side::BOTH.into_iter().all(telling) && match_as(&bare)).then(|| {
        let mut parts = Vec::new();
        for (side, (prefix, suffix)) in ["the partition's", "the ground truth's"].iter().zip(&affixes) {
            let found =
                [("prefix", prefix), ("suffix", suffix)].into_iter().filter(|(_, affix)| !affix.is_empty());
            parts.extend(found.map(|(kind, affix)| format!("{side} {kind} {}", quoted(affix))));
        }
        format!("They would match without {}.", crate::words::listed(&parts, "and"))
    })
}

/// A pandas Series made from bare labels gets the index 0 to n-1, which another may have lost.
fn renumbered_rows(ids: [&Ids; 2]) -> Option<String> {
    let counts_rows = |ids: &Ids| {
        ids.kind() == IdKind::RowNames
            && ids.integers().is_some_and(|numbers| (0..ids.len()).all(|at| numbers.key(at) == at as i64))
    };
    let side = Side::BOTH.into_iter().find(|&side| counts_rows(ids[side]))?;
    (ids[side].len() == ids[side.other()].len()).then(|| {
        format!(
            "The index of {side} only counts its rows, and both inputs are equally long. If they go row by row, \
             even the shared ids name different items: pass arrays without an index."
        )
    })
}

/// The prefix and suffix common to each side's texts, less what the two sides have alike.
fn differing_affixes(texts: &[Vec<String>; 2]) -> [(String, String); 2] {
    let [(p0, s0), (p1, s1)] = texts.each_ref().map(|texts| {
        let all = || texts.iter().map(String::as_str);
        (all().reduce(shared_start).unwrap_or(""), all().reduce(shared_end).unwrap_or(""))
    });
    let (inner_prefix, inner_suffix) = (shared_end(p0, p1).len(), shared_start(s0, s1).len());
    [(p0, s0), (p1, s1)].map(|(prefix, suffix)| {
        (prefix[..prefix.len() - inner_prefix].to_owned(), suffix[inner_suffix..].to_owned())
    })
}

fn shared_bytes(a: impl Iterator<Item = char>, b: impl Iterator<Item = char>) -> usize {
    a.zip(b).take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum()
}

fn shared_start<'a>(a: &'a str, b: &'a str) -> &'a str {
    &a[..shared_bytes(a.chars(), b.chars())]
}

fn shared_end<'a>(a: &'a str, b: &'a str) -> &'a str {
    &a[a.len() - shared_bytes(a.chars().rev(), b.chars().rev())..]
}
