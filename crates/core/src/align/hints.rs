//! Guesses why ids that should match do not.

use std::collections::HashSet;

use crate::words::quoted;
use crate::{Ids, Value};

/// More unmatched ids than this are not examined.
const MOST_EXAMINED: usize = 1 << 20;

pub(super) fn why_unmatched(ids: [&Ids; 2], only: &[Vec<u32>; 2]) -> Option<String> {
    if only.iter().any(Vec::is_empty) {
        return None;
    }
    if let Some(hint) = shifted_by_one(ids) {
        return Some(hint);
    }
    let values =
        [0, 1].map(|side| only[side].iter().take(MOST_EXAMINED).map(move |&at| ids[side].value(at as usize)));
    let first = values.clone().map(|mut values| values.next());
    let texts = values.map(|values| values.map(|value| value.to_string()).collect::<Vec<_>>());
    let match_as = |form: &dyn Fn(usize, &str) -> String| {
        let few = usize::from(texts[1].len() < texts[0].len());
        let sample: HashSet<String> = texts[few].iter().take(200).map(|text| form(few, text)).collect();
        let found = texts[1 - few].iter().filter(|text| sample.contains(&form(1 - few, text)));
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
    let bare = |side: usize, text: &str| {
        let (prefix, suffix) = &affixes[side];
        let rest = text.strip_prefix(prefix).unwrap_or(text);
        rest.strip_suffix(suffix).unwrap_or(rest).to_owned()
    };
    // A few short ids would match anything once enough is cut from them.
    let telling = |side: usize| texts[side].len() > 1 && !bare(side, &texts[side][0]).is_empty();
    (telling(0) && telling(1) && match_as(&bare)).then(|| {
        let mut parts = Vec::new();
        for (side, (prefix, suffix)) in ["the partition's", "the ground truth's"].iter().zip(&affixes) {
            let found =
                [("prefix", prefix), ("suffix", suffix)].into_iter().filter(|(_, affix)| !affix.is_empty());
            parts.extend(found.map(|(kind, affix)| format!("{side} {kind} {}", quoted(affix))));
        }
        format!("They would match without {}.", crate::words::listed(&parts, "and"))
    })
}

fn shifted_by_one(ids: [&Ids; 2]) -> Option<String> {
    let [mine, theirs] =
        [ids[0].integers()?, ids[1].integers()?].map(|numbers| numbers.bounds(0..numbers.len()));
    let (zero, one) = if mine.0 < theirs.0 { (mine, theirs) } else { (theirs, mine) };
    (zero.0 == 0 && one.0 == 1 && one.1 - 1 == zero.1).then(|| {
        format!(
            "The partition's ids count from {} and the ground truth's from {}. If one is 0-based and the other \
             1-based, even the shared ids name different items: renumber one side.",
            mine.0, theirs.0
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
