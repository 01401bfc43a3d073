//! Lines that each hold a Python or R value, bare or assigned to a name.

use partscore_core::{Error, Result, ensure_room, ensure_room_to_grow};

use super::literal::{LiteralForm, Translator, json_string, starts_collection, starts_known_call};
use crate::cell::{all_distinct, open_brackets};
use crate::lines::{is_comment, split_line};

const PROMPTS: [&str; 2] = [">>> ", "> "];
/// What pandas prints below the values of an array.
const FOOTERS: [&str; 2] = ["Categories (", "Length: "];
/// The most bytes in a name.
const LONGEST_NAME: usize = 200;

struct Statement<'a> {
    name: Option<&'a str>,
    form: LiteralForm,
    /// With the line ends since the statement before.
    json: String,
}

/// The name that `line` gives a value, and the text from that value on. `None` if it has no value.
fn split_name(line: &str) -> Option<(Option<&str>, &str)> {
    if starts_collection(line) {
        return Some((None, line));
    }
    if line.starts_with('"') {
        return None;
    }
    let head = || line.char_indices().take(LONGEST_NAME).take_while(|(_, c)| !",;\t\n\r".contains(*c));
    let after = |at: usize, mark: &str| {
        let value = line[at..].strip_prefix(mark)?.trim_start_matches([' ', '\t']);
        starts_collection(value).then(|| (line[..at].trim_end(), value))
    };
    let assigned = head().find_map(|(at, _)| ["=", ":", "<-", "->"].iter().find_map(|mark| after(at, mark)));
    // As print(name, value) writes it. Words before round or short brackets are more likely a label.
    let printed = || {
        let (name, value) = head().find_map(|(at, _)| after(at, " "))?;
        let is_long = || split_line(value).0.split(' ').nth(2).is_some();
        (!value.starts_with('(') && (!name.contains(' ') || is_long())).then_some((name, value))
    };
    assigned.or_else(printed).map(|(name, value)| (Some(name), value))
}

/// Whether a line is a comment, or the code above a notebook's output.
fn is_aside(line: &str) -> bool {
    line.starts_with("In [") || is_comment(line.as_bytes())
}

/// Whether the line is one such as `<IntegerArray>`, which pandas prints above a list.
pub fn names_a_pandas_array(line: &str) -> bool {
    line.starts_with('<') && line.trim_end().ends_with("Array>")
}

/// Whether a line that holds no value is one that a console shows around them.
fn is_chatter(line: &str, has_prompt: bool, is_above_values: bool) -> bool {
    let is_title = is_above_values && (line.trim_end().ends_with(':') || names_a_pandas_array(line));
    has_prompt || is_title || is_aside(line)
}

/// Whether a line that cannot be parsed is still surely a value, and not a row with brackets in it.
fn is_surely_a_value(name: Option<&str>, line: &str) -> bool {
    let is_open = open_brackets(line) > 0;
    let is_assigned = name.is_some_and(|name| !name.contains(' ')) && line.ends_with([']', '}']);
    is_open || is_assigned || starts_known_call(line) || line.contains("...") || line.contains('…')
}

/// Parses the value at hand, which must end its line or be followed by another.
fn whole_value(translator: &mut Translator) -> Result<LiteralForm> {
    let form = translator.value()?;
    let rest = translator.rest.trim_start_matches(' ');
    translator.rest = rest.strip_prefix([',', ';']).unwrap_or(rest).trim_start_matches([' ', '\t']);
    let is_ended = matches!(translator.rest.as_bytes(), [] | [b'\n' | b'\r', ..] | [b'#', b' ', ..]);
    if is_ended || starts_collection(translator.rest) { Ok(form) } else { Err(translator.unexpected()) }
}

/// The text as one JSON document on the same lines. `None` if it does not open with a value.
pub fn to_json(text: &str) -> Result<Option<String>> {
    Ok(with_brackets(text)?.or_else(|| without_brackets(text)))
}

/// A lone line such as `labels = 0, 0, 1` or `'a', 'a', 'b'`.
fn without_brackets(text: &str) -> Option<String> {
    let line = text.trim();
    let name_end = line.find(|c: char| !c.is_alphanumeric() && !"_. ".contains(c))?;
    let values = match ["=", "<-", ":"].iter().find_map(|mark| line[name_end..].strip_prefix(mark)) {
        Some(values) if name_end > 0 => values,
        _ => line.starts_with('\'').then_some(line)?,
    };
    // With no repeat, the values could be the members of a cluster of that name.
    let words = values.split([',', ' ']).filter(|word| !word.is_empty());
    if !split_line(line).1.is_empty() || all_distinct(words) {
        return None;
    }
    ensure_room(values.len(), 1);
    with_brackets(&format!("[{values}]")).ok()?
}

fn with_brackets(text: &str) -> Result<Option<String>> {
    let (mut translator, mut statements) = (Translator::new(text), Vec::<Statement>::new());
    loop {
        translator.skip_space();
        if translator.rest.is_empty() || FOOTERS.iter().any(|footer| translator.rest.starts_with(footer)) {
            break;
        }
        let has_prompt = PROMPTS.iter().any(|prompt| translator.rest.starts_with(prompt));
        let rest = if has_prompt { translator.rest.trim_start_matches(['>', ' ']) } else { translator.rest };
        let Some((name, value)) = split_name(rest).filter(|_| !is_aside(rest)) else {
            if is_chatter(split_line(rest).0, has_prompt, statements.is_empty()) {
                translator.skip_to_line_end();
                continue;
            }
            return if statements.is_empty() { Ok(None) } else { Err(translator.unexpected()) };
        };
        if statements.first().is_some_and(|first| first.name.is_some() != name.is_some()) {
            return Err(translator.refuse("Some lines name their values and others do not."));
        }
        translator.rest = value;
        ensure_room_to_grow(statements.len(), 4 * size_of::<Statement>());
        match whole_value(&mut translator) {
            Ok(form) => statements.push(Statement { name, form, json: std::mem::take(&mut translator.json) }),
            Err(_) if statements.is_empty() && !is_surely_a_value(name, split_line(value).0) => {
                return Ok(None);
            }
            Err(error) => return Err(error),
        }
    }
    Ok(document(statements))
}

pub fn none_found() -> Error {
    Error::invalid("The text holds no vector, list, set or mapping as Python or R prints them.")
}

fn document(mut statements: Vec<Statement>) -> Option<String> {
    let entry = |statement: &Statement| match statement.name {
        Some(name) => format!("{}:{}", json_string(name), statement.json),
        None => statement.json.clone(),
    };
    ensure_room(statements.iter().map(|statement| statement.json.len() + 32).sum(), 3);
    let (open, close) = if statements.first()?.name.is_some() { ('{', '}') } else { ('[', ']') };
    match &statements[..] {
        [only] if matches!(only.form, LiteralForm::Sequence | LiteralForm::Mapping) => {
            statements.pop().map(|only| only.json)
        }
        _ => Some(format!("{open}{}{close}", statements.iter().map(entry).collect::<Vec<_>>().join(","))),
    }
}
