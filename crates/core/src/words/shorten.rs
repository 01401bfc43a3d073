//! Shortens names so that those which differ still do.

use foldhash::HashMap;

use super::spelled_out;
use crate::checkpoint;

/// The most places of difference that one short name shows. Names that are still alike are numbered.
const MOST_FORKS: usize = 2;
/// A place of difference is shown from the start of its word, if that is within this share of its room.
const LEAD_IN: f64 = 0.5;

/// Printable names of at most `chars` characters.
pub fn shortened(names: &[impl AsRef<str>], chars: usize) -> Vec<String> {
    shortened_to_fit(names, chars as f64, |_| 1.0)
}

/// Printable names whose characters take at most `room`. No `width` is zero.
pub fn shortened_to_fit(names: &[impl AsRef<str>], room: f64, width: fn(char) -> f64) -> Vec<String> {
    let (ruler, mut places, mut distinct) = (Ruler(width), HashMap::default(), Vec::new());
    let mut place = |name| {
        *places.entry(name).or_insert_with(|| {
            distinct.push(Name::new(name, ruler, room));
            distinct.len() - 1
        })
    };
    let places = Vec::from_iter(names.iter().map(|name| place(name.as_ref())));
    for _ in 0..MOST_FORKS {
        for alike in lookalikes(&distinct) {
            let fork = fork(&Vec::from_iter(alike.iter().map(|&at| distinct[at].whole.as_str())));
            alike.into_iter().for_each(|at| distinct[at].show(fork, ruler, room));
        }
    }
    for alike in lookalikes(&distinct) {
        for at in alike {
            let number = format!("…#{}", at + 1);
            let name = &mut distinct[at];
            name.short = ruler.start(&name.whole, room - ruler.of(&number)).to_owned() + &number;
        }
    }
    places.into_iter().map(|at| distinct[at].short.clone()).collect()
}

/// The sets of names that are short alike.
fn lookalikes(names: &[Name]) -> Vec<Vec<usize>> {
    let mut sets: HashMap<&str, Vec<usize>> = HashMap::default();
    for (at, name) in names.iter().enumerate() {
        checkpoint(64);
        sets.entry(&name.short).or_default().push(at);
    }
    sets.into_values().filter(|set| set.len() > 1).collect()
}

/// The byte at which texts first fail to agree.
fn fork(texts: &[&str]) -> usize {
    let shared = |text: &&str| {
        checkpoint(64);
        let same = text.chars().zip(texts[0].chars()).take_while(|(a, b)| a == b);
        same.map(|(c, _)| c.len_utf8()).sum::<usize>()
    };
    texts.iter().map(shared).min().unwrap_or(0)
}

#[derive(Clone, Copy)]
struct Ruler(fn(char) -> f64);

impl Ruler {
    fn of(self, text: &str) -> f64 {
        text.chars().map(self.0).sum()
    }

    /// The bytes of as many of `chars` as fit.
    fn fitting(self, chars: impl Iterator<Item = char>, mut room: f64) -> usize {
        let fits = |&c: &char| {
            room -= self.0(c);
            room >= 0.0
        };
        chars.take_while(fits).map(char::len_utf8).sum()
    }

    fn start(self, text: &str, room: f64) -> &str {
        &text[..self.fitting(text.chars(), room)]
    }

    fn end(self, text: &str, room: f64) -> &str {
        &text[text.len() - self.fitting(text.chars().rev(), room)..]
    }
}

struct Name {
    whole: String,
    short: String,
    /// The bytes at which it differs from names that it looked like.
    forks: Vec<usize>,
}

impl Name {
    /// The middle goes, because long names often share a start.
    fn new(name: &str, ruler: Ruler, room: f64) -> Self {
        checkpoint(64);
        let (whole, left) = (spelled_out(name), room - ruler.of("…"));
        let short = if ruler.start(&whole, room) == whole {
            whole.clone()
        } else {
            // Part of a number would read as another.
            let stem = whole.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
            let number = ruler.of(whole[stem.len()..].trim_start_matches('.'));
            let end = ruler.end(&whole, if number <= left { number.max(left / 2.0) } else { left / 2.0 });
            format!("{}…{end}", ruler.start(&whole, left - ruler.of(end)))
        };
        Self { whole, short, forks: Vec::new() }
    }

    /// Keeps a little of the start, and the text at each fork.
    fn show(&mut self, fork: usize, ruler: Ruler, room: f64) {
        if self.short == self.whole {
            return;
        }
        self.forks.push(fork);
        self.forks.sort_unstable();
        let (whole, count) = (self.whole.as_str(), self.forks.len() as f64);
        let left = room - (count + 1.0) * ruler.of("…");
        let mut short = ruler.start(whole, left / (1.0 + 2.0 * count)).to_owned();
        let (mut shown, share) = (short.len(), (left - ruler.of(&short)) / count);
        for &fork in &self.forks {
            let lead_in = ruler.end(&whole[..fork], LEAD_IN * share);
            let word = lead_in.rsplit(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
            let from = (fork - word.len()).min(whole.len() - ruler.end(whole, share).len()).max(shown);
            let piece = ruler.start(&whole[from..], share);
            short.extend((from > shown).then_some('…'));
            short += piece;
            shown = from + piece.len();
        }
        short.extend((shown < whole.len()).then_some('…'));
        self.short = short;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_words_that_differ_are_kept() {
        let names = ["memory", "cytotoxic", "regulatory"].map(|kind| format!("CD4-positive, {kind} T cell"));
        assert_eq!(shortened(&names, 14), ["CD4-…memory T…", "CD4-…cytotoxi…", "CD4-…regulato…"]);
        assert_eq!(shortened(&["short", "short", "a long name"], 7), ["short", "short", "a l…ame"]);
        assert_eq!(shortened(&["RNA_snn_res.0.05", "RNA_snn_res.0.15"], 7), ["RN…0.05", "RN…0.15"]);
    }

    #[test]
    fn different_names_stay_different_and_within_their_room() {
        let name = |bits: u32| {
            (0..7).map(|bit| format!("ééééé{}xxxxx", bits >> bit & 1)).collect::<String>()
                + &"y".repeat(bits as usize >> 7)
        };
        let names = Vec::from_iter((0..512).map(name));
        for chars in [6, 9, 20, 60, 78] {
            let mut short = shortened(&names, chars);
            assert!(short.iter().all(|name| name.chars().count() <= chars));
            short.sort();
            short.dedup();
            assert_eq!(short.len(), names.len());
        }
    }
}
