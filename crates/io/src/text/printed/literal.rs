//! Rewrites one Python or R value as JSON, so that one reader decides what lists and mappings mean.
//!
//! Every scalar becomes a string, and line ends are kept, so errors name the right line.

use partscore_core::words::quoted;
use partscore_core::{Error, Result, checkpoint, ensure_room};

use crate::cell::is_ellipsis;
use crate::faults::elided;
use crate::limits;
use crate::lines::{line_at, line_end, split_line};

/// Calls whose arguments are the values.
const COLLECTIONS: &str = "c list dict";
/// Calls whose first argument is the value.
const WRAPPERS: &str = "array Array asarray tensor Tensor LongTensor IntTensor tuple set frozenset factor \
    integer numeric character structure \
    Series Index Categorical dict_values dict_items OrderedDict defaultdict str_ bool_ intp int8 int16 int32 \
    int64 uint8 uint16 uint32 uint64 float16 float32 float64";
/// Keywords of those calls that leave the items and their order alone.
const HARMLESS: &str = "dtype device name requires_grad levels class";
/// With less room than this, the translation is about to grow.
const SPARE_BYTES: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LiteralForm {
    Scalar,
    Sequence,
    /// A set of scalars, which can only be a cluster.
    Set,
    Mapping,
}

pub struct Translator<'a> {
    text: &'a str,
    pub rest: &'a str,
    pub json: String,
    depth: usize,
}

fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|other| other == word)
}

/// The function that `text` starts by calling, without its module, and the text from the bracket on.
fn call(text: &str) -> Option<(&str, &str)> {
    let end = text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_' && c != '.')?;
    let (path, rest) = text.split_at(end);
    let is_call = rest.starts_with('(') && path.starts_with(|c: char| c.is_ascii_alphabetic());
    is_call.then(|| (path.rsplit('.').next().unwrap_or(path), rest))
}

pub fn starts_known_call(text: &str) -> bool {
    call(text).is_some_and(|(name, _)| is_among(COLLECTIONS, name) || is_among(WRAPPERS, name))
}

/// Whether `text` starts with a value that holds others.
pub fn starts_collection(text: &str) -> bool {
    text.starts_with(['[', '(', '{']) || starts_known_call(text)
}

pub fn json_string(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// The text inside the quotes that `text` starts with, and what follows them.
pub fn unquoted(text: &str) -> Option<(String, &str)> {
    let mut chars = text.chars();
    let (quote, mut inside) = (chars.next()?, String::new());
    loop {
        match chars.next()? {
            '\n' | '\r' => return None,
            '\\' => inside.push(escaped(&mut chars)?),
            c if c == quote => return Some((inside, chars.as_str())),
            c => inside.push(c),
        }
    }
}

fn escaped(chars: &mut std::str::Chars) -> Option<char> {
    let digits = match chars.next()? {
        'x' => 2,
        'u' => 4,
        'U' => 8,
        'n' => return Some('\n'),
        'r' => return Some('\r'),
        't' => return Some('\t'),
        other => return matches!(other, '\\' | '\'' | '"' | '`' | '/').then_some(other),
    };
    let code: String = chars.take(digits).collect();
    char::from_u32(u32::from_str_radix(&code, 16).ok()?)
}

/// A bare word without the marks of its type that R and NumPy add.
fn untyped(word: &str) -> &str {
    match word.strip_suffix('L') {
        Some(number) if number.parse::<i64>().is_ok() => number,
        _ if matches!(word, "NA_integer_" | "NA_real_" | "NA_character_" | "--") => "NA",
        _ => word,
    }
}

impl<'a> Translator<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, rest: text, json: String::new(), depth: 0 }
    }

    fn place(&self, error: Error, rest: &str) -> Error {
        error.at_line(line_at(self.text.as_bytes(), self.text.len() - rest.len()))
    }

    pub fn refuse(&self, message: impl Into<String>) -> Error {
        self.place(Error::invalid(message), self.rest)
    }

    pub fn eat(&mut self, mark: char) -> bool {
        self.rest.strip_prefix(mark).map(|rest| self.rest = rest).is_some()
    }

    pub fn skip_to_line_end(&mut self) {
        self.rest = &self.rest[split_line(self.rest).0.len()..];
    }

    /// Moves past spaces, line ends and comments.
    pub fn skip_space(&mut self) {
        loop {
            checkpoint(8);
            self.rest = self.rest.trim_start_matches([' ', '\t', '\u{a0}']);
            match line_end(self.rest.as_bytes()) {
                0 if self.rest.starts_with("# ") => self.skip_to_line_end(),
                0 => return,
                length => {
                    self.rest = &self.rest[length..];
                    self.json.push('\n');
                }
            }
        }
    }

    pub fn value(&mut self) -> Result<LiteralForm> {
        checkpoint(64);
        if self.json.capacity() - self.json.len() < SPARE_BYTES {
            ensure_room(self.json.len(), 3);
        }
        self.depth += 1;
        limits::check_depth(self.depth)?;
        let form = match call(self.rest) {
            Some((name, rest)) => self.called(name, rest),
            None if self.rest.starts_with(['[', '(', '{']) => self.collection(),
            None => self.scalar().map(|()| LiteralForm::Scalar),
        };
        self.depth -= 1;
        form
    }

    fn scalar(&mut self) -> Result<()> {
        let unprefixed = self.rest.strip_prefix(['b', 'u']).unwrap_or(self.rest);
        if unprefixed.starts_with(['\'', '"', '`']) {
            let (inside, rest) = unquoted(unprefixed)
                .ok_or_else(|| self.refuse("A quote opens here and is not closed, or holds a bad escape."))?;
            self.json += &json_string(&inside);
            self.rest = rest;
            return Ok(());
        }
        let end = self.rest.find(|c: char| c.is_whitespace() || ",:=[](){}'\"".contains(c));
        let (word, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        if word.is_empty() {
            return Err(self.unexpected());
        }
        if is_ellipsis(word) {
            return Err(self.place(elided(), self.rest));
        }
        self.json += &json_string(untyped(word));
        self.rest = rest;
        Ok(())
    }

    pub fn unexpected(&self) -> Error {
        match split_line(self.rest).0 {
            "" => self.refuse("The text ends before its brackets close."),
            line => self.refuse(format!("{} is not part of a plain list, set or mapping.", quoted(line))),
        }
    }

    fn called(&mut self, name: &str, arguments: &'a str) -> Result<LiteralForm> {
        // Python's list([...]) converts one value, where R's list(...) gathers several.
        let converts = name != "c" && arguments[1..].trim_start().starts_with(['[', '{']);
        if is_among(COLLECTIONS, name) && !converts {
            self.rest = arguments;
            return self.collection();
        }
        if !is_among(WRAPPERS, name) && !is_among(COLLECTIONS, name) {
            return Err(
                self.refuse(format!("This calls {}, and code is not run. Print its result.", quoted(name)))
            );
        }
        self.rest = &arguments[1..];
        if name == "defaultdict" {
            self.skip_argument();
            self.eat(',');
        }
        self.skip_space();
        if self.eat(')') {
            self.json += "[]";
            return Ok(LiteralForm::Set);
        }
        let form = self.value()?;
        self.skip_keywords()?;
        Ok(if name.ends_with("set") && form == LiteralForm::Sequence { LiteralForm::Set } else { form })
    }

    fn skip_keywords(&mut self) -> Result<()> {
        loop {
            self.skip_space();
            self.eat(',');
            self.skip_space();
            if self.eat(')') {
                return Ok(());
            }
            let keyword = self.rest.split(|c: char| !c.is_ascii_alphabetic() && c != '_').next();
            if !keyword.is_some_and(|keyword| is_among(HARMLESS, keyword)) {
                return Err(self.unexpected());
            }
            self.skip_argument();
        }
    }

    /// Moves to the comma or bracket that ends an argument.
    fn skip_argument(&mut self) {
        let mut depth = 0usize;
        loop {
            self.skip_space();
            let mut chars = self.rest.chars();
            match chars.next() {
                None => return,
                Some(',' | ')' | ']') if depth == 0 => return,
                Some('(' | '[') => depth += 1,
                Some(')' | ']') => depth -= 1,
                Some('\'' | '"') => match unquoted(self.rest) {
                    Some((_, rest)) => chars = rest.chars(),
                    None => return,
                },
                Some(_) => {}
            }
            self.rest = chars.as_str();
        }
    }

    fn collection(&mut self) -> Result<LiteralForm> {
        let (close, key_mark) = match self.rest.as_bytes()[0] {
            b'{' => ('}', Some(':')),
            b'(' => (')', Some('=')),
            _ => (']', None),
        };
        self.rest = &self.rest[1..];
        let opening = self.json.len();
        self.json.push('[');
        // The first entry says whether there are keys, and the first gap whether there are commas.
        let (mut has_keys, mut has_commas, mut is_flat) = (None, None, true);
        self.skip_space();
        while !self.eat(close) {
            let (form, has_key) = self.entry(key_mark)?;
            is_flat &= form == LiteralForm::Scalar;
            if *has_keys.get_or_insert(has_key) != has_key {
                return Err(self.refuse("Some values here have names and others have none."));
            }
            let has_comma = self.eat(',');
            self.skip_space();
            if self.rest.starts_with(close) {
                continue;
            }
            // Only NumPy's square brackets go without commas.
            if *has_commas.get_or_insert(has_comma || close != ']') != has_comma {
                return Err(self.unexpected());
            }
            self.json.push(',');
        }
        if has_keys == Some(true) {
            self.json.replace_range(opening..=opening, "{");
            self.json.push('}');
            return Ok(LiteralForm::Mapping);
        }
        self.json.push(']');
        Ok(if close == '}' && is_flat { LiteralForm::Set } else { LiteralForm::Sequence })
    }

    /// A value, and whether a key came before it.
    fn entry(&mut self, key_mark: Option<char>) -> Result<(LiteralForm, bool)> {
        let (source, start) = (self.rest, self.json.len());
        let mut form = self.value()?;
        // A tuple in a set, as a key or in an inner list is one item, such as a node of a grid.
        if source.starts_with('(') && (key_mark == Some(':') || self.depth > 1) {
            let written = &source[..source.len() - self.rest.len()];
            let line_ends = "\n".repeat(self.json[start..].matches('\n').count());
            self.json.truncate(start);
            self.json +=
                &(json_string(&written.split_whitespace().collect::<Vec<_>>().join(" ")) + &line_ends);
            form = LiteralForm::Scalar;
        }
        self.skip_space();
        if form != LiteralForm::Scalar || !key_mark.is_some_and(|mark| self.eat(mark)) {
            return Ok((form, false));
        }
        self.json.push(':');
        self.skip_space();
        let form = self.value()?;
        self.skip_space();
        Ok((form, true))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn translated(text: &str) -> Result<String> {
        let mut translator = Translator::new(text);
        translator.value().map(|_| translator.json.replace('"', ""))
    }

    #[test]
    fn values_become_json() {
        for (text, json) in [
            ("[1 -2\n 3.]", "[1,-2\n,3.]"),
            ("array(['a', 'b'], dtype='<U1')", "[a,b]"),
            ("tensor([1, 2], device='cuda:0', dtype=torch.int32)", "[1,2]"),
            ("[np.int64(1), np.str_('x'), None,]", "[1,x,None]"),
            ("{(0, 1): 2}", "{(0, 1):2}"),
            ("[frozenset({1}), set()]", "[[1],[]]"),
            ("defaultdict(<class 'list'>, {0: [1]})", "{0:[1]}"),
            ("c(a = 1L, `b c` = NA_integer_)", "{a:1,b c:NA}"),
            ("structure(c(1L, 2L), levels = c(\"a)\", \"b\"), class = \"factor\")", "[1,2]"),
            ("list(c(1, 2), c(3))", "[[1,2],[3]]"),
            (r"['caf\xe9']", "[café]"),
        ] {
            assert_eq!(translated(text).unwrap(), json, "{text}");
        }
    }

    #[test]
    fn nothing_is_passed_over() {
        for text in [
            "[1, 2 3]",
            "[1, ..., 3]",
            "c(1:3)",
            "c(rep(1, 3))",
            "Series([1], index=[4])",
            "{1: 2, 3}",
            "[1, 2",
            "[1,,2]",
        ] {
            assert!(translated(text).is_err(), "{text}");
        }
    }
}
