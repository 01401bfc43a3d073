//! The options of one call, checked against the list of them.

use partscore_core::words::quoted;
use partscore_core::{
    Error, ErrorKind, HostValue, NoiseSide, Options, Result, SampleDesign, Treatment, Value, parse_choice,
};
use partscore_io::ReadOptions;
use partscore_io::pairs::Sweeping;
use partscore_render::Dialect;

use crate::options::{Call, OPTIONS, OptionSpec, Shape};

/// An option's value, as a binding found it.
pub enum Given {
    /// The host's null, which leaves the choice open.
    Null,
    One(HostValue),
    Several(Vec<HostValue>),
}

#[derive(Clone, Default)]
pub struct Settings {
    pub(crate) choices: Options,
    /// Whether the user passed `unmatched`, if only to leave it open.
    pub(crate) mentions_unmatched: bool,
    /// Boxed, since a call on a few labels would notice their size.
    files: Option<Box<ReadOptions>>,
}

impl Settings {
    /// `given` has names as the dialect spells them.
    pub fn new(call: Call, dialect: Dialect, given: Vec<(String, Given)>) -> Result<Self> {
        let mut settings = Self::default();
        if call == Call::Read {
            settings.files.get_or_insert_default().is_read_alone = true;
        }
        for (spelled, value) in given {
            let (spec, name) = find(call, dialect, &spelled)?;
            settings.mentions_unmatched |= name == "unmatched";
            let takes_several = spec.takes_several(name != spec.name);
            let values = match value {
                Given::Null => continue,
                Given::One(value) => vec![value],
                Given::Several(values) if takes_several => values,
                Given::Several(_) => {
                    return Err(Error::new(
                        ErrorKind::Type,
                        format!("{spelled} takes one value, not several."),
                    ));
                }
            };
            if Call::Compare.takes(spec.topic) {
                settings.choose(spec, &spelled, values)?;
            } else {
                values.iter().try_for_each(|one| {
                    settings.files.get_or_insert_default().set(&name, &file_word(spec, &one.value))
                })?;
            }
        }
        Ok(settings)
    }

    fn choose(&mut self, spec: &OptionSpec, spelled: &str, values: Vec<HostValue>) -> Result<()> {
        let word = || values[0].value.to_string();
        let treatment = |allowed| {
            parse_choice(spelled, &word(), &Treatment::or_unassigned(allowed), Treatment::name).map(Some)
        };
        let choices = &mut self.choices;
        match spec.name {
            "unmatched" => choices.unmatched = treatment(Treatment::FOR_UNMATCHED)?,
            "id_offset" => choices.id_offset = Some(integer(spelled, &values[0].value)?),
            "missing" => choices.missing = [treatment(Treatment::ALL)?; 2],
            "noise" => choices.noise = treatment(Treatment::ALL)?,
            "noise_label" => choices.noise_labels = Some(values),
            "noise_side" => {
                choices.noise_side = Some(parse_choice(spelled, &word(), NoiseSide::ALL, NoiseSide::name)?)
            }
            "sample" => {
                choices.sample = Some(parse_choice(spelled, &word(), SampleDesign::ALL, SampleDesign::name)?)
            }
            "overlap" => choices.keeps_overlap = parse_choice(spelled, &word(), &[true], |_| Options::KEEP)?,
            other => unreachable!("{other} is listed as a choice, and not read"),
        }
        Ok(())
    }

    /// Lets a file of scored pairs be read as a hierarchy.
    pub fn sweeping(mut self, sweeping: Sweeping) -> Self {
        self.files.get_or_insert_default().sweeping = sweeping;
        self
    }

    pub fn read_options(&self) -> ReadOptions {
        let mut options = self.files.as_deref().cloned().unwrap_or_default();
        options.keep_overlap(self.choices.keeps_overlap);
        options.shifts_ids = self.choices.id_offset.is_some_and(|offset| offset != 0);
        options
    }
}

/// An option and its snake-case name, which may be a twin's. A misspelt one would otherwise be ignored.
fn find(call: Call, dialect: Dialect, spelled: &str) -> Result<(&'static OptionSpec, String)> {
    let known = || {
        let specs = OPTIONS.iter().filter(|spec| call.takes(spec.topic));
        specs.flat_map(|spec| spec.names(call).into_iter().map(move |name| (spec, name)))
    };
    known().find(|(_, name)| dialect.name(name) == spelled).ok_or_else(|| {
        let names = Vec::from_iter(known().map(|(_, name)| dialect.name(&name))).join(", ");
        Error::new(
            ErrorKind::Type,
            format!("There is no option {}. The choices here are {names}.", quoted(spelled)),
        )
    })
}

fn integer(spelled: &str, value: &Value) -> Result<i64> {
    let refuse =
        |_| Error::invalid(format!("{spelled} must be a small whole number, not {}.", value.quoted()));
    value.to_string().parse().map_err(refuse)
}

/// A value as the reader takes it. The reader checks the words.
fn file_word(spec: &OptionSpec, value: &Value) -> String {
    match (spec.shape, &*value.to_string()) {
        (Shape::YesOrNo, "1" | "true") => "yes".to_owned(),
        (Shape::YesOrNo, "0" | "false") => "no".to_owned(),
        (_, text) => text.to_owned(),
    }
}
