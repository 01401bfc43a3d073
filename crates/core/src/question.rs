//! What an error asks, and the options that would answer it.

use std::fmt;

use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum SettingValue {
    Text(String),
    Number(i32),
    Decimal(f64),
}

impl fmt::Display for SettingValue {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Text(text) => text.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Decimal(number) => number.fmt(f),
        }
    }
}

/// An option, by its snake-case name, with a value.
#[derive(Clone, Debug, PartialEq)]
pub struct Setting {
    pub option: String,
    pub value: SettingValue,
}

impl Setting {
    pub fn text(option: impl Into<String>, value: impl Into<String>) -> Self {
        Self { option: option.into(), value: SettingValue::Text(value.into()) }
    }

    pub fn number(option: impl Into<String>, value: i32) -> Self {
        Self { option: option.into(), value: SettingValue::Number(value) }
    }

    /// `value` must be finite.
    pub fn decimal(option: impl Into<String>, value: f64) -> Self {
        Self { option: option.into(), value: SettingValue::Decimal(value) }
    }
}

/// One answer to a [`Question`].
#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    /// An option that takes several values is set once for each.
    pub settings: Vec<Setting>,
    /// What choosing it does, short enough for a button.
    pub meaning: String,
}

impl Choice {
    /// A value for the option that the question is about.
    pub fn new(value: impl Into<String>, meaning: impl Into<String>) -> Self {
        Self::setting(vec![Setting::text("", value)], meaning)
    }

    /// An answer that sets any options.
    pub fn setting(settings: Vec<Setting>, meaning: impl Into<String>) -> Self {
        Self { settings, meaning: meaning.into() }
    }

    pub fn sets(&self, option: &str) -> bool {
        self.settings.iter().any(|setting| setting.option == option)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    /// The option that it is about, such as `unmatched`. An answer may set others.
    pub option: String,
    /// The question in plain words.
    pub ask: String,
    /// The likeliest first.
    pub choices: Vec<Choice>,
}

impl Question {
    pub fn new(option: impl Into<String>, ask: impl Into<String>, mut choices: Vec<Choice>) -> Self {
        let option = option.into();
        let settings = choices.iter_mut().flat_map(|choice| &mut choice.settings);
        for setting in settings.filter(|setting| setting.option.is_empty()) {
            setting.option.clone_from(&option);
        }
        Self { option, ask: ask.into(), choices }
    }

    pub(crate) fn rename_options(&mut self, rename: impl Fn(&str) -> String) {
        self.option = rename(&self.option);
        for setting in self.choices.iter_mut().flat_map(|choice| &mut choice.settings) {
            setting.option = rename(&setting.option);
        }
    }
}
