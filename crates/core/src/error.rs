//! One error type for every interface. It carries data, so that the command line can name a flag
//! and the page can offer a button.

use std::fmt;
use std::ops::Deref;

use serde::Serialize;
use ts_rs::TS;

use crate::words::{grouped, printable, quoted};
use crate::{Choice, Operand, Question, Side};

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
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

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct ErrorDetails {
    pub kind: ErrorKind,
    /// Whole sentences that name no option, since each interface spells those its own way.
    pub message: String,
    /// The file or run at fault.
    pub input: Option<String>,
    pub line: Option<u64>,
    pub side: Option<Operand>,
    /// How many items are affected.
    pub count: Option<u64>,
    #[serde(skip)]
    pub question: Option<Question>,
    /// Whether `line` is a row of a binary file.
    #[serde(skip)]
    counts_rows: bool,
    /// The workbook's sheet at fault.
    #[serde(skip)]
    sheet: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Error(Box<ErrorDetails>);

impl Error {
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new(ErrorDetails {
            kind,
            message: message.into(),
            input: None,
            line: None,
            side: None,
            count: None,
            question: None,
            counts_rows: false,
            sheet: None,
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

    /// Names the run that was being scored, unless the fault is the ground truth's alone.
    pub fn in_run(self, name: impl Into<String>) -> Self {
        if self.side == Some(Side::Gt.into()) { self } else { self.in_input(name) }
    }

    pub fn renamed_input(mut self, name: impl Into<String>) -> Self {
        self.0.input = Some(name.into());
        self
    }

    pub fn adding(mut self, sentence: &str) -> Self {
        self.0.message = format!("{} {sentence}", self.message);
        self
    }

    pub fn at_line(mut self, line: u64) -> Self {
        self.0.line = Some(line);
        self
    }

    /// Makes the line a row, of this sheet if the file is a workbook.
    pub fn among_rows(mut self, sheet: Option<&str>) -> Self {
        (self.0.counts_rows, self.0.sheet) = (true, sheet.map(str::to_owned));
        self
    }

    pub fn on_side(mut self, side: impl Into<Operand>) -> Self {
        self.0.side = Some(side.into());
        self
    }

    pub fn affecting(mut self, count: u64) -> Self {
        self.0.count = Some(count);
        self
    }

    pub fn asking(mut self, option: impl Into<String>, ask: impl Into<String>, choices: Vec<Choice>) -> Self {
        self.0.question = Some(Question::new(option, ask, choices));
        self
    }

    pub fn without_question(mut self) -> Self {
        self.0.question = None;
        self
    }

    /// Renames each option that the question mentions.
    pub fn renaming_options(mut self, rename: impl Fn(&str) -> String) -> Self {
        self.0.question.iter_mut().for_each(|question| question.rename_options(&rename));
        self
    }

    pub fn without_answers(mut self, is_unfit: impl Fn(&Choice) -> bool) -> Self {
        self.0.question.iter_mut().for_each(|question| question.choices.retain(|choice| !is_unfit(choice)));
        self.0.question.take_if(|question| question.choices.is_empty());
        self
    }

    /// The place and the message, without the question.
    pub fn statement(&self) -> String {
        let input = self.input.as_deref().map(printable);
        let input = match (input, &self.sheet) {
            (Some(input), Some(sheet)) => Some(format!("{input}, sheet {}", quoted(sheet))),
            (input, _) => input,
        };
        match (input, self.line) {
            (Some(input), Some(row)) if self.counts_rows => format!("{input}, row {row}: {}", self.message),
            (Some(input), Some(line)) => format!("{input}, line {line}: {}", self.message),
            (Some(input), None) => format!("{input}: {}", self.message),
            (None, Some(line)) => format!("Line {line}: {}", self.message),
            (None, None) => self.message.clone(),
        }
    }
}

impl Deref for Error {
    type Target = ErrorDetails;

    fn deref(&self) -> &ErrorDetails {
        &self.0
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.statement())
    }
}

impl std::error::Error for Error {}
