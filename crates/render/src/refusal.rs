//! An error as each interface's users read it, with its answers as they would type them.

use partscore_core::words::printable;
use partscore_core::{Choice, Error, ErrorDetails, Question, Setting, SettingValue};
use serde::{Serialize, Serializer};
use ts_rs::TS;

use crate::escape::{shell_word, string_literal};
use crate::format::OutputFormat;
use crate::grid::{Field, Grid};

/// How an interface spells an option.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Python,
    CommandLine,
    JavaScript,
}

impl Dialect {
    /// What this interface calls a snake-case option.
    pub fn name(self, option: &str) -> String {
        let capitalised = |word: &str| word[..1].to_uppercase() + &word[1..];
        match self {
            Self::Python => option.to_owned(),
            Self::CommandLine => format!("--{}", option.replace('_', "-")),
            Self::JavaScript => {
                let mut words = option.split('_');
                words.next().map(str::to_owned).into_iter().chain(words.map(capitalised)).collect()
            }
        }
    }

    /// The settings as a user would type them.
    pub fn spell(self, settings: &[Setting]) -> String {
        let flag = |Setting { option, value }: &Setting| {
            // A value that starts with a dash would be taken for another flag.
            let is_dashed = matches!(value, SettingValue::Text(text) if text.starts_with('-') && text.parse::<i64>().is_err());
            format!(
                "{}{}{}",
                self.name(option),
                if is_dashed { "=" } else { " " },
                shell_word(&value.to_string())
            )
        };
        let literal = |value: &SettingValue| match value {
            SettingValue::Text(text) => string_literal(text),
            SettingValue::Number(_) | SettingValue::Decimal(_) => value.to_string(),
        };
        let argument = |(name, values): (String, Values)| {
            let value = match values {
                Values::One(value) => literal(&value),
                Values::Several(values) => {
                    format!("[{}]", Vec::from_iter(values.iter().map(literal)).join(", "))
                }
            };
            format!("{name}{}{value}", if self == Self::Python { "=" } else { ": " })
        };
        match self {
            Self::CommandLine => Vec::from_iter(settings.iter().map(flag)).join(" "),
            _ => Vec::from_iter(self.by_name(settings).into_iter().map(argument)).join(", "),
        }
    }

    fn by_name(self, settings: &[Setting]) -> Vec<(String, Values)> {
        let named = |same: &[Setting]| match same {
            [only] => (self.name(&only.option), Values::One(only.value.clone())),
            _ => (
                self.name(&same[0].option),
                Values::Several(same.iter().map(|one| one.value.clone()).collect()),
            ),
        };
        settings.chunk_by(|a, b| a.option == b.option).map(named).collect()
    }

    /// An error's whole text, with a line for each answer.
    pub fn message(self, error: &Error) -> String {
        let Some(Question { ask, choices, .. }) = &error.question else { return error.statement() };
        let row =
            |choice: &Choice| ["", &self.spell(&choice.settings), &choice.meaning].map(Field::text).into();
        let answers = Grid::headless(choices.iter().map(row)).render(OutputFormat::Text);
        format!("{}\n{}\n{answers}", error.statement(), printable(ask)).trim_end().to_owned()
    }
}

#[derive(Serialize)]
#[serde(untagged)]
enum Values {
    One(SettingValue),
    Several(Vec<SettingValue>),
}

/// One way to settle an error.
#[derive(Serialize, TS)]
pub struct Answer {
    /// The options to add to the call.
    #[serde(serialize_with = "as_map")]
    #[ts(type = "Record<string, string | number | (string | number)[]>")]
    options: Vec<(String, Values)>,
    meaning: String,
}

fn as_map<S: Serializer>(entries: &[(String, Values)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(entries.iter().map(|(name, values)| (name, values)))
}

/// A value of an option, and what choosing it does.
#[derive(Serialize, TS)]
pub struct OptionValue {
    pub value: String,
    pub meaning: String,
}

/// What an error asks.
#[derive(Serialize, TS)]
#[ts(rename = "Question")]
pub struct SpelledQuestion {
    /// The option that it is about, such as `unmatched`.
    option: String,
    ask: String,
    /// The values of that option that would settle it.
    choices: Vec<OptionValue>,
    /// Every way to settle it, the likeliest first. Some set other options, or several.
    answers: Vec<Answer>,
}

impl SpelledQuestion {
    pub fn new(Question { option, ask, choices }: &Question, dialect: Dialect) -> Self {
        let own_value = |Choice { settings, meaning }: &Choice| match &settings[..] {
            [only] if only.option == *option => {
                Some(OptionValue { value: only.value.to_string(), meaning: meaning.clone() })
            }
            _ => None,
        };
        let answer = |choice: &Choice| Answer {
            options: dialect.by_name(&choice.settings),
            meaning: choice.meaning.clone(),
        };
        Self {
            option: dialect.name(option),
            ask: ask.clone(),
            choices: choices.iter().filter_map(own_value).collect(),
            answers: choices.iter().map(answer).collect(),
        }
    }
}

/// All that a host's exception carries.
#[derive(Serialize, TS)]
pub struct Refusal {
    details: ErrorDetails,
    question: Option<SpelledQuestion>,
    /// The place and what is wrong, without the question.
    statement: String,
    text: String,
}

impl Refusal {
    pub fn new(error: &Error, dialect: Dialect) -> Self {
        Self {
            details: ErrorDetails::clone(error),
            question: error.question.as_ref().map(|question| SpelledQuestion::new(question, dialect)),
            statement: error.statement(),
            text: dialect.message(error),
        }
    }
}
