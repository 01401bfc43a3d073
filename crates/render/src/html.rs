//! The frame of an HTML file, which has no script and fetches nothing.

use crate::escape::xml;
use crate::picture::Picture;

pub fn document(title: &str, body: &str) -> String {
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
{style}</style>
</head>
<body>
<main>
<h1>{title}</h1>
{body}</main>
<footer>Made with partscore {version}.</footer>
</body>
</html>
"#,
        title = xml(title),
        style = include_str!("report.css"),
        version = env!("CARGO_PKG_VERSION"),
    )
}

/// `body` is HTML. If it is empty, so is the section.
pub fn section(heading: &str, body: &str) -> String {
    if body.is_empty() {
        String::new()
    } else {
        format!("<section>\n<h2>{}</h2>\n{body}</section>\n", xml(heading))
    }
}

/// `body` is HTML.
pub fn division(class: &str, body: &str) -> String {
    if body.is_empty() { String::new() } else { format!("<div class=\"{class}\">\n{body}</div>\n") }
}

pub fn figure(picture: &Picture) -> String {
    format!("<figure tabindex=\"0\">{}</figure>\n", picture.svg())
}
