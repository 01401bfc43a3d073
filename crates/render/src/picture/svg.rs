//! What the pictures draw with. There is no style, script or id, so a picture can be inlined any
//! number of times under any content security policy.

use partscore_core::words::{clipped, printable};

use crate::escape::xml;

pub(super) const MARGIN: f64 = 16.0;
/// The height of a line of text.
pub(super) const LINE: f64 = 18.0;
/// From the middle of a line down to its baseline.
pub(super) const BASELINE: f64 = 4.0;
/// Bounds a label whose characters take no room.
const LABEL_CHARS: usize = 40;

/// A generous guess at the pixels that text takes, since the viewer picks the font.
pub(super) fn text_width(text: &str) -> f64 {
    let width = |c| match c {
        'i' | 'j' | 'l' | 'I' | ' ' | '.' | ',' | ':' | ';' | '\'' | '|' | '!' => 3.8,
        'f' | 'r' | 't' | '-' | '(' | ')' | '/' | '\\' => 4.8,
        'm' | 'w' | 'M' | 'W' | '@' | '%' => 11.6,
        'A'..='Z' | '&' | '<' | '>' | '=' | '+' | '#' => 9.2,
        ..'\u{1100}' => 7.5,
        '\u{1f000}'.. => 15.0,
        _ => 12.0,
    };
    text.chars().map(width).sum()
}

/// Printable text, cut to `room` pixels. The middle goes, because long labels often share a start.
pub(super) fn fitted(text: &str, room: f64) -> String {
    let whole = clipped(text, LABEL_CHARS);
    if text.chars().nth(LABEL_CHARS).is_none() && text_width(&whole) <= room {
        return whole;
    }
    let shortened = |kept: usize| {
        let start: String = text.chars().take(kept - kept / 3).collect();
        let end = text.char_indices().rev().take(kept / 3).last().map_or("", |(at, _)| &text[at..]);
        printable(&format!("{start}…{end}"))
    };
    (1..LABEL_CHARS).rev().map(shortened).find(|text| text_width(text) <= room).unwrap_or_default()
}

/// The lines of a sentence, each within `room` pixels.
pub(super) fn wrapped(sentence: &str, room: f64) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in sentence.split_inclusive(' ') {
        match lines.last_mut() {
            Some(line) if text_width(line) + text_width(word) <= room => *line += word,
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}

/// A colour, which a page may set through the custom property `--ps-NAME`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tone {
    Paper,
    Ink,
    Muted,
    Matched,
    Stray,
    Grouped,
}

impl Tone {
    /// The blue and the orange are from Okabe and Ito's palette for colour-blind readers.
    fn name_and_default(self) -> (&'static str, &'static str) {
        match self {
            Self::Paper => ("paper", "#ffffff"),
            Self::Ink => ("ink", "#1b1f24"),
            Self::Muted => ("muted", "#59636e"),
            Self::Matched => ("matched", "#56b4e9"),
            Self::Stray => ("stray", "#e69f00"),
            Self::Grouped => ("grouped", "#a3abb5"),
        }
    }

    /// `content` filled with this colour. Viewers that know no `var()` inherit the outer group's.
    pub fn fill(self, content: &str) -> String {
        let (name, default) = self.name_and_default();
        format!(r#"<g fill="{default}"><g fill="var(--ps-{name}, {default})">{content}</g></g>"#) + "\n"
    }
}

/// The tones of blocks, with their meanings.
pub(super) const BLOCK_TONES: [(Tone, &str); 3] =
    [(Tone::Matched, "matched"), (Tone::Stray, "mismatched"), (Tone::Grouped, "grouped")];

pub(super) fn rect([x, y]: [f64; 2], [width, height]: [f64; 2], attributes: &str) -> String {
    format!(r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" {attributes}/>"#)
}

/// Text whose line is centred on `y`.
pub(super) fn text([x, y]: [f64; 2], attributes: &str, content: &str) -> String {
    format!(r#"<text x="{x:.1}" y="{:.1}" {attributes}>{}</text>"#, y + BASELINE, xml(content))
}

/// `content` with a title that shows on hover. The title is escaped already.
pub(super) fn titled(attributes: &str, title: &str, content: &str) -> String {
    format!("<g {attributes}><title>{title}</title>{content}</g>\n")
}

/// A finished picture, on paper.
pub(super) fn document(title: &str, [width, height]: [f64; 2], content: &str) -> String {
    let (title, paper) = (xml(title), Tone::Paper.fill(&rect([0.0, 0.0], [width, height], r#"rx="6""#)));
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"partscore\" viewBox=\"0 0 {width} {height}\" \
         width=\"{width}\" height=\"{height}\" role=\"img\" aria-label=\"{title}\" direction=\"ltr\" \
         font-family=\"Helvetica, Arial, sans-serif\" font-size=\"12\">\n\
         <title>{title}</title>\n{paper}{content}</svg>\n"
    )
}

/// A count in at most four characters: `987`, `1.2k`, `35k`, `4.0M`.
pub(super) fn brief(count: u64) -> String {
    if count < 1000 {
        return count.to_string();
    }
    let (mut scaled, mut unit) = (count as f64 / 1e3, 0);
    while scaled >= 999.5 && unit < 3 {
        (scaled, unit) = (scaled / 1e3, unit + 1);
    }
    format!("{scaled:.*}{}", usize::from(scaled < 9.95), ["k", "M", "G", "T"][unit])
}
