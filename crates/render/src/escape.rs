//! Users' text, made to stay text in each language.

use partscore_core::words::printable;

pub fn csv(text: &str) -> String {
    let mut text = printable(text);
    let is_number = text.contains(|c: char| c.is_ascii_digit()) && text.parse::<f64>().is_ok();
    // A spreadsheet would run these as formulas.
    if text.trim_start().starts_with(['=', '+', '-', '@']) && !is_number {
        text.insert(0, '\'');
    }
    // Some spreadsheets split at semicolons.
    if !text.contains([',', '"', ';']) {
        return text;
    }
    let mut escaped = vec![0; text.len() * 2];
    let (_, _, length) = csv_core::quote(text.as_bytes(), &mut escaped, b'"', b'"', true);
    format!("\"{}\"", String::from_utf8_lossy(&escaped[..length]))
}

pub fn markdown(text: &str) -> String {
    let mut escaped = String::new();
    for c in printable(text).chars() {
        match c {
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '&' => escaped.push_str("&amp;"),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' | '#' => escaped.extend(['\\', c]),
            _ => escaped.push(c),
        }
    }
    escaped
}

pub fn latex(text: &str) -> String {
    let mut escaped = String::new();
    for c in printable(text).chars() {
        match c {
            '\\' => escaped.push_str(r"\textbackslash{}"),
            '~' => escaped.push_str(r"\textasciitilde{}"),
            '^' => escaped.push_str(r"\textasciicircum{}"),
            '<' => escaped.push_str(r"\textless{}"),
            '>' => escaped.push_str(r"\textgreater{}"),
            '|' => escaped.push_str(r"\textbar{}"),
            '&' | '%' | '$' | '#' | '_' | '{' | '}' => escaped.extend(['\\', c]),
            // At the start of a row, these would be arguments to the line break above.
            '[' | '*' => escaped.extend(['{', c, '}']),
            _ => escaped.push(c),
        }
    }
    escaped
}

/// Text made safe for the content or a quoted attribute of XML or HTML. Line feeds stay. Other
/// control characters, which XML forbids even as references, are spelled out.
pub fn xml(text: &str) -> String {
    let lines: Vec<String> = text.split('\n').map(printable).collect();
    let references = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('\'', "&#39;")];
    references
        .into_iter()
        .fold(lines.join("\n"), |text, (special, reference)| text.replace(special, reference))
}

/// A string in Python or JavaScript.
pub fn string_literal(text: &str) -> String {
    let escaped = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        _ if printable(&c.to_string()).chars().eq([c]) => c.to_string(),
        _ => format!("\\u{:04x}", u32::from(c)),
    };
    format!("\"{}\"", text.chars().map(escaped).collect::<String>())
}

/// One argument of a command.
pub fn shell_word(text: &str) -> String {
    let text = printable(text);
    if !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || "_.-".contains(c)) {
        text
    } else if text.contains(['"', '$', '`', '\\', '!']) {
        format!("'{}'", text.replace('\'', r"'\''"))
    } else {
        format!("\"{text}\"")
    }
}
