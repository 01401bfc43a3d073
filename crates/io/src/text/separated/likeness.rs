//! Whether values are of one kind, as the members of clusters are.

use partscore_core::plain_integer;

use crate::cell::{common_pattern, has_digit, is_fraction, is_number, is_word, open_brackets, same_pattern};

/// The fewest members that show what members look like.
pub const FEWEST_REGULAR: usize = 4;
/// Clusters' numbers seldom exceed their count by more than this factor.
const NUMBERING_SLACK: i64 = 4;

const TRAITS: &[fn(&str) -> bool] = &[
    is_number,
    is_fraction,
    has_digit,
    |value| value.contains(char::is_lowercase),
    |value| value.contains(char::is_uppercase),
    |value| value.contains(' '),
    |value| value.contains('_'),
    |value| value.contains('-'),
    |value| value.contains('.'),
    |value| value.contains(':'),
    |value| value.contains('|'),
];

/// Whether the values in one place on each line stand apart from all the `others`.
pub fn are_unlike(values: &[&str], others: &[&str]) -> bool {
    let all = |values: &[&str], test: fn(&str) -> bool| values.iter().all(|value| test(value));
    let none = |values: &[&str], test: fn(&str) -> bool| !values.iter().any(|value| test(value));
    let divides =
        |&test| (all(values, test) && none(others, test)) || (none(values, test) && all(others, test));
    let lacks_pattern = |of: &[&str], among: &[&str]| {
        common_pattern(of.iter().copied())
            .is_some_and(|first| !among.iter().any(|other| same_pattern(first, other)))
    };
    values.len() > 1
        && !others.is_empty()
        && (TRAITS.iter().any(divides) || lacks_pattern(values, others) || lacks_pattern(others, values))
}

/// Whether the first values could number the lines, and do not just complete the others' range.
pub fn number_the_lines(firsts: &[&str], others: &[&str]) -> bool {
    let sorted = |values: &[&str]| {
        let mut numbers: Vec<i64> =
            values.iter().map(|value| plain_integer(value.as_bytes())).collect::<Option<_>>()?;
        numbers.sort_unstable();
        Some(numbers)
    };
    let (Some(names), Some(members), Some(all)) =
        (sorted(firsts), sorted(others), sorted(&[firsts, others].concat()))
    else {
        return false;
    };
    let is_range = |numbers: &[i64]| numbers.windows(2).all(|pair| pair[1].abs_diff(pair[0]) == 1);
    let ([lowest, .., highest], [lowest_member, ..]) = (&names[..], &members[..]) else { return false };
    let is_small = *highest <= NUMBERING_SLACK * names.len() as i64;
    // Names that are members' numbers too can be no members themselves.
    let stand_apart = (*lowest <= 1 && is_range(&names)) || highest < lowest_member || is_range(&members);
    let count_on = names.len() > 2 && is_range(&names);
    ((is_small && stand_apart) || count_on) && !is_range(&all)
}

/// Whether the columns hold different kinds of value, as ids and labels do.
pub fn columns_differ(columns: &[Vec<&str>], by_pattern: bool) -> bool {
    let filled = || columns.iter().filter(|column| !column.is_empty());
    let some_is_all = |test: fn(&str) -> bool| filled().any(|column| column.iter().all(|cell| test(cell)));
    let has_fractions = || filled().any(|column| column.iter().any(|cell| is_fraction(cell)));
    let patterns: Option<Vec<&str>> = filled().map(|column| common_pattern(column.iter().copied())).collect();
    let differ = |patterns: Vec<&str>| patterns.windows(2).any(|pair| !same_pattern(pair[0], pair[1]));
    (some_is_all(is_number) && some_is_all(is_word))
        || (by_pattern && (has_fractions() || patterns.is_some_and(differ)))
}

/// Whether the value is several ids, as `g1, g2` is.
pub fn lists_ids(value: &str) -> bool {
    let mut parts = value.split([',', ';', ' ']).filter(|part| !part.is_empty());
    parts.clone().nth(1).is_some() && parts.all(has_digit)
}

/// Whether the value has punctuation that belongs to some notation, and not to a name.
pub fn holds_syntax(value: &str) -> bool {
    if value.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return false;
    }
    (value.is_ascii() && !value.contains(char::is_alphanumeric))
        || value.ends_with([',', ';', ':'])
        || value.trim_end_matches('=').contains('=')
        || (value.starts_with('\'') && value.ends_with('\''))
        || (value.starts_with(['[', '{', '<']) && !value.ends_with([']', '}', '>']))
        || open_brackets(value) != 0
        || lists_ids(value)
}

/// The first value that is no member: leftover syntax, a score among names, or a word among numbered ids.
pub fn odd_member<'a>(members: &[&'a str]) -> Option<&'a str> {
    let having = |test: fn(&str) -> bool| members.iter().copied().filter(move |member| test(member));
    let is_majority =
        |test: fn(&str) -> bool| having(test).count() >= FEWEST_REGULAR.max(members.len().div_ceil(2));
    let score = || having(is_fraction).next().filter(|_| is_majority(|member| !is_fraction(member)));
    let are_numbered = || is_majority(has_digit) && common_pattern(having(has_digit)).is_some();
    let word = || having(|member| !has_digit(member)).next().filter(|_| are_numbered());
    having(holds_syntax).next().or_else(score).or_else(word)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(text: &str) -> Vec<&str> {
        text.split(' ').collect()
    }

    #[test]
    fn names_stand_apart_from_members() {
        for (names, members) in [("c1 c2", "g1 g2 g3"), ("red blue", "1 2 3"), ("A_B C_D", "TP53 BAX")] {
            assert!(are_unlike(&words(names), &words(members)), "{names}");
        }
        for (firsts, members) in [("g7 g8", "g1 g2 g3"), ("ann bo", "cy di"), ("TP53 BAX", "MYC CDK4")] {
            assert!(!are_unlike(&words(firsts), &words(members)), "{firsts}");
        }
    }

    #[test]
    fn numbers_of_lines() {
        assert!(number_the_lines(&words("2 1"), &words("103 100 107")));
        assert!(number_the_lines(&words("0 1"), &words("0 1 2 3")));
        assert!(!number_the_lines(&words("0 1"), &words("2 3 4")));
        assert!(!number_the_lines(&words("100 101"), &words("103 107")));
    }

    #[test]
    fn odd_members() {
        for (members, odd) in [
            ("1 2 -> 3", "->"),
            ("(1 2)", "(1"),
            ("'a' 'b'", "'a'"),
            ("Found 1 2 3 4", "Found"),
            ("1 2 3 4 0.4", "0.4"),
        ] {
            assert_eq!(odd_member(&words(members)), Some(odd));
        }
        assert_eq!(odd_member(&words("TP53 BAX CDK4 IL6 CD8A f(x)")), None);
    }
}
