//! Lines that each hold a Python or R value, bare or assigned to a name.

use partscore_core::{Error, Result, ensure_room, ensure_room_to_grow};

use super::literal::{Form, Translator, json_string, starts_collection, starts_known_call};
use crate::lines::{is_comment, split_line};

const PROMPTS: [&str; 2] = [">>> ", "> "];
/// The most bytes in a name.
const LONGEST_NAME: usize = 200;

struct Statement<'a> {
    name: Option<&'a str>,
    form: Form,
    /// With the line ends since the statement before.
    json: String,
}

/// The name that `line` gives a value, and the text from that value on. `None` if it has no value.
fn split_name(line: &str) -> Option<(Option<&str>, &str)> {
    if starts_collection(line) {
        return Some((None, line));
    }
    let head = || line.char_indices().take(LONGEST_NAME).take_while(|(_, c)| !",;\t\"\n\r".contains(*c));
    let after = |at: usize, mark: &str| {
        let value = line[at..].strip_prefix(mark)?.trim_start_matches([' ', '\t']);
        starts_collection(value).then(|| (line[..at].trim_end(), value))
    };
    let assigned = head().find_map(|(at, _)| ["=", ":", "<-", "->"].iter().find_map(|mark| after(at, mark)));
    // As print(number, members) writes it. A word before round brackets is more likely a label.
    let printed = || {
        let (at, _) = head().find(|&(_, c)| c == ' ')?;
        after(at, " ").filter(|(_, value)| !value.starts_with('('))
    };
    assigned.or_else(printed).map(|(name, value)| (Some(name), value))
}

/// Whether a line is a comment, or the code above a notebook's output.
fn is_aside(line: &str) -> bool {
    line.starts_with("In [") || is_comment(line.as_bytes())
}

/// Whether a line that holds no value is one that a console shows around them.
fn is_chatter(line: &str, has_prompt: bool, is_above_values: bool) -> bool {
    let is_title = is_above_values && line.trim_end().ends_with(':');
    has_prompt || is_title || is_aside(line)
}

/// Whether a line that cannot be parsed is still surely a value, and not a row with brackets in it.
fn is_surely_a_value(name: Option<&str>, line: &str) -> bool {
    let count = |brackets: [char; 3]| line.matches(brackets).count();
    let is_open = count(['[', '(', '{']) > count([']', ')', '}']);
    let is_assigned = name.is_some_and(|name| !name.contains(' ')) && line.ends_with([']', '}']);
    is_open || is_assigned || starts_known_call(line) || line.contains("...") || line.contains('…')
}

/// Parses the value at hand, which must end its line or be followed by another.
fn whole_value(translator: &mut Translator) -> Result<Form> {
    let form = translator.value()?;
    let rest = translator.rest.trim_start_matches(' ');
    translator.rest = rest.strip_prefix([',', ';']).unwrap_or(rest).trim_start_matches([' ', '\t']);
    let is_ended = matches!(translator.rest.as_bytes(), [] | [b'\n' | b'\r', ..] | [b'#', b' ', ..]);
    if is_ended || starts_collection(translator.rest) { Ok(form) } else { Err(translator.unexpected()) }
}

/// The text as one JSON document on the same lines. `None` if it does not open with a value.
pub fn to_json(text: &str) -> Result<Option<String>> {
    let (mut translator, mut statements) = (Translator::new(text), Vec::<Statement>::new());
    loop {
        translator.skip_space();
        // pandas lists the categories below a categorical's values.
        if translator.rest.is_empty() || translator.rest.starts_with("Categories (") {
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
        [only] if matches!(only.form, Form::Sequence | Form::Mapping) => {
            statements.pop().map(|only| only.json)
        }
        _ => Some(format!("{open}{}{close}", statements.iter().map(entry).collect::<Vec<_>>().join(","))),
    }
}
