//! One error type for every interface. It carries data, so that the command line can name a flag
//! and the page can offer a button.

use std::fmt;
use std::ops::Deref;

use serde::Serialize;

use crate::words::{grouped, printable, quoted};

pub type Result<T> = std::result::Result<T, Error>;

/// One of the inputs of a comparison.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    Partition,
    Gt,
    Weights,
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Side::Partition => "the partition",
            Side::Gt => "the ground truth",
            Side::Weights => "the weights",
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ErrorKind {
    /// The input is of a type that cannot be a partition.
    Type,
    /// The input or an option is malformed.
    Invalid,
    /// The items of two inputs cannot be lined up.
    Alignment,
    /// The answer depends on a choice that the user has not made.
    Choice,
    /// The input is past a stated limit.
    Limit,
    /// The user stopped the work.
    Cancelled,
}

/// How an interface spells an option.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Python,
    CommandLine,
    JavaScript,
}

impl Dialect {
    /// The snake-case `option` set to `value`, as a user would type it.
    pub fn setting(self, option: &str, value: &str) -> String {
        let plain = |c: char| c.is_alphanumeric() || "_.-".contains(c);
        match self {
            Dialect::Python => format!("{option}={}", quoted(value)),
            Dialect::CommandLine => {
                let bare = !value.is_empty() && value.chars().all(plain);
                let value = if bare { value.to_owned() } else { quoted(value) };
                format!("--{} {value}", option.replace('_', "-"))
            }
            Dialect::JavaScript => {
                let mut words = option.split('_');
                let mut name = words.next().unwrap_or_default().to_owned();
                for word in words {
                    let mut letters = word.chars();
                    name.extend(letters.next().map(|c| c.to_ascii_uppercase()));
                    name.extend(letters);
                }
                format!("{name}: {}", quoted(value))
            }
        }
    }
}

/// One value that settles a [`Question`].
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Choice {
    pub value: String,
    /// What choosing it does, short enough for a button.
    pub meaning: String,
}

impl Choice {
    pub fn new(value: impl Into<String>, meaning: impl Into<String>) -> Self {
        Self { value: value.into(), meaning: meaning.into() }
    }
}

/// The option that would settle an error.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Question {
    /// The option's snake-case name, such as `unmatched` or `gt_column`.
    pub option: String,
    /// The question in plain words.
    pub ask: String,
    pub choices: Vec<Choice>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Details {
    pub kind: ErrorKind,
    /// Whole sentences that name no option, since each interface spells those its own way.
    pub message: String,
    /// The file or run at fault.
    pub input: Option<String>,
    pub line: Option<u64>,
    pub side: Option<Side>,
    /// How many items are affected.
    pub count: Option<u64>,
    pub question: Option<Question>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Error(Box<Details>);

impl Error {
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            kind,
            message: message.into(),
            input: None,
            line: None,
            side: None,
            count: None,
            question: None,
        }))
    }

    pub fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, message)
    }

    /// `what` is a plural noun, such as `items`.
    pub fn past_limit(what: &str, limit: u64) -> Self {
        Self::new(
            ErrorKind::Limit,
            format!("There are more than {} {what}, which is the limit.", grouped(limit)),
        )
    }

    pub fn cancelled() -> Self {
        Self::new(ErrorKind::Cancelled, "Stopped.")
    }

    /// Names the file or run at fault, unless one is named already.
    pub fn in_input(mut self, name: impl Into<String>) -> Self {
        self.0.input.get_or_insert_with(|| name.into());
        self
    }

    pub fn at_line(mut self, line: u64) -> Self {
        self.0.line = Some(line);
        self
    }

    pub fn on_side(mut self, side: Side) -> Self {
        self.0.side = Some(side);
        self
    }

    pub fn affecting(mut self, count: u64) -> Self {
        self.0.count = Some(count);
        self
    }

    pub fn asking(mut self, option: impl Into<String>, ask: impl Into<String>, choices: Vec<Choice>) -> Self {
        self.0.question = Some(Question { option: option.into(), ask: ask.into(), choices });
        self
    }

    /// The place and the message, without the question.
    pub fn statement(&self) -> String {
        let input = self.input.as_deref().map(printable);
        match (input, self.line) {
            (Some(input), Some(line)) => format!("{input}, line {line}: {}", self.message),
            (Some(input), None) => format!("{input}: {}", self.message),
            (None, Some(line)) => format!("Line {line}: {}", self.message),
            (None, None) => self.message.clone(),
        }
    }

    /// The whole text, with each choice spelled as this interface's users type it.
    pub fn render(&self, dialect: Dialect) -> String {
        let mut text = self.statement();
        if let Some(Question { option, ask, choices }) = &self.question {
            text = format!("{text}\n{ask}");
            let settings: Vec<String> =
                choices.iter().map(|choice| dialect.setting(option, &choice.value)).collect();
            let width = settings.iter().map(|setting| setting.chars().count()).max().unwrap_or(0);
            for (setting, choice) in settings.iter().zip(choices) {
                text += format!("\n  {setting:width$}  {}", choice.meaning).trim_end();
            }
        }
        text
    }
}

impl Deref for Error {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.statement())
    }
}

impl std::error::Error for Error {}
