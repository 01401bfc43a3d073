//! A picture as SVG. There is no style, script or id, so it can be inlined any number of times under
//! any content security policy.

use super::lettering::FONT_SIZE;
use super::shapes::{Anchor, Element, Layer, Mark, Picture, Point, Step, Text, Tone};
use crate::escape::xml;

/// Some viewers draw no text unless they have a font that is named.
const FONTS: &str = "Helvetica, Arial, Liberation Sans, DejaVu Sans, sans-serif";
/// Opens an attribute that holds a custom property. Users' text cannot, since its quotes are escaped.
const CUSTOM: &str = "=\"var(--ps-";

impl Picture {
    /// For a page, which may set the colours. Many other viewers need [`plain_svg`].
    pub fn svg(&self) -> String {
        let (title, [width, height], paper) = (xml(&self.title), self.size, paint(Tone::Paper));
        let layers: String = self.layers.iter().map(layer).collect();
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"partscore\" viewBox=\"0 0 {width} {height}\" \
             width=\"{width}\" height=\"{height}\" role=\"img\" aria-label=\"{title}\" direction=\"ltr\" \
             font-family=\"{FONTS}\" font-size=\"{FONT_SIZE}\">\n<title>{title}</title>\n\
             <rect width=\"{width}\" height=\"{height}\" rx=\"6\" fill=\"{paper}\"/>\n{layers}</svg>\n"
        )
    }
}

/// A picture's SVG with each custom property replaced by its default, as a file should have it.
pub fn plain_svg(svg: &str) -> String {
    let plain = |piece: &str| {
        let default = piece.split_once(", ").and_then(|(_, rest)| rest.split_once(')'));
        default.map_or_else(|| format!("{CUSTOM}{piece}"), |(colour, rest)| format!("=\"{colour}{rest}"))
    };
    let mut pieces = svg.split(CUSTOM);
    pieces.next().map(str::to_owned).into_iter().chain(pieces.map(plain)).collect()
}

fn paint(tone: Tone) -> String {
    let colour = tone.colour();
    tone.name().map_or_else(|| colour.to_owned(), |name| format!("var(--ps-{name}, {colour})"))
}

fn layer(layer: &Layer) -> String {
    let paint = paint(layer.tone);
    let marks: String = layer.marks.iter().map(|one| mark(one, &paint)).collect();
    let pointer = if layer.is_inert() { r#" pointer-events="none""# } else { "" };
    format!("<g fill=\"{paint}\"{pointer}>{marks}</g>\n")
}

fn mark(Mark { data, tip, shapes }: &Mark, paint: &str) -> String {
    let shapes: String = shapes.iter().map(|one| shape(one, paint)).collect();
    let Some(tip) = tip else { return shapes };
    let data: String = data.iter().map(|(name, value)| format!(r#" data-{name}="{}""#, xml(value))).collect();
    format!("<g{data}><title>{}</title>{shapes}</g>\n", xml(tip))
}

fn shape(shape: &Element, paint: &str) -> String {
    match shape {
        Element::Rect { corner: [x, y], size: [width, height], opacity } => format!(
            r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" fill-opacity="{opacity:.2}"/>"#
        ),
        Element::Area { path, opacity } => {
            format!(r#"<path d="{}" fill-opacity="{opacity:.2}"/>"#, steps(path))
        }
        Element::Line { path, width, dashes } => {
            let dashes = Vec::from_iter(dashes.iter().map(f64::to_string)).join(" ");
            let dashes = if dashes.is_empty() { dashes } else { format!(r#" stroke-dasharray="{dashes}""#) };
            format!(
                r#"<path d="{}" fill="none" stroke="{paint}" stroke-width="{width}" stroke-linejoin="round"{dashes}/>"#,
                steps(path)
            )
        }
        Element::Text(words) => text(words),
    }
}

fn steps(path: &[Step]) -> String {
    let mut last = [f64::NAN; 2];
    let step = |step: &Step| {
        let (letter, points): (char, &[Point]) = match step {
            Step::Move(points) => ('M', points),
            Step::Line(points) => ('L', points),
            Step::Curve(points) => ('C', points),
            Step::Close(points) => ('Z', points),
        };
        let from = std::mem::replace(&mut last, points.last().copied().unwrap_or([f64::NAN; 2]));
        // A sweep's lines are thousands of stairs, which these halve.
        match *step {
            Step::Line([[x, y]]) if y == from[1] => format!("H{x:.1}"),
            Step::Line([[x, y]]) if x == from[0] => format!("V{y:.1}"),
            _ => format!(
                "{letter}{}",
                Vec::from_iter(points.iter().map(|[x, y]| format!("{x:.1} {y:.1}"))).join(" ")
            ),
        }
    };
    path.iter().map(step).collect()
}

fn text(Text { text, at: [x, y], anchor, size, is_bold, angle }: &Text) -> String {
    let attributes = [
        (*anchor == Anchor::Middle).then(|| r#" text-anchor="middle""#.to_owned()),
        (*anchor == Anchor::End).then(|| r#" text-anchor="end""#.to_owned()),
        (*size != FONT_SIZE).then(|| format!(r#" font-size="{size}""#)),
        is_bold.then(|| r#" font-weight="bold""#.to_owned()),
        (*angle != 0.0).then(|| format!(r#" transform="rotate({} {x:.1} {y:.1})""#, -angle)),
    ];
    let attributes: String = attributes.into_iter().flatten().collect();
    format!(r#"<text x="{x:.1}" y="{y:.1}"{attributes}>{}</text>"#, xml(text))
}
