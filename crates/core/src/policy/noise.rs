//! Finds the noise labels among a side's own, and asks where they apply.

use smallvec::SmallVec;

use crate::words::{listed, on_sides};
use crate::{Choice, Error, ErrorKind, HostValue, Labels, NoiseSide, Options, Side, Value, plain_integer};

/// The most noise labels that a sentence names.
const NAMED: usize = 5;

pub type NoiseKeys = SmallVec<[i64; 2]>;

impl Options {
    /// The keys of the noise that is dropped or made into singletons.
    pub(crate) fn moved_noise_keys(&self, side: Side, labels: &Labels) -> NoiseKeys {
        if self.moves_noise() { self.noise_keys(side, labels) } else { NoiseKeys::new() }
    }

    /// The keys that mark noise on one side, ascending.
    pub fn noise_keys(&self, side: Side, labels: &Labels) -> NoiseKeys {
        if !self.has_noise_on(side) {
            return NoiseKeys::new();
        }
        let mut keys: NoiseKeys =
            self.noise_labels().iter().filter_map(|label| labels.key_of(label)).collect();
        keys.sort_unstable();
        keys.dedup();
        keys
    }

    /// `The noise label -1`, or `A noise label (-2 or -1)`.
    pub fn noise_subject(&self) -> String {
        let mut names: Vec<String> = self.noise_labels().iter().map(|label| label.value.quoted()).collect();
        // A host's set has no order of its own.
        names.sort_unstable();
        if names.len() > NAMED {
            names.splice(NAMED.., ["another".to_owned()]);
        }
        match &names[..] {
            [] => "The empty set of noise labels".to_owned(),
            [only] => format!("The noise label {only}"),
            _ => format!("A noise label ({})", listed(&names, "or")),
        }
    }
}

/// What a user may have meant by a label that no item has.
fn lookalikes(label: &HostValue) -> Vec<HostValue> {
    match &label.value {
        Value::Int(number) => vec![Value::Text(number.to_string()).into()],
        Value::Text(text) => {
            Vec::from_iter(plain_integer(text.as_bytes()).map(|number| Value::Int(number.into()).into()))
        }
        Value::Other(_) => label.lookalikes.clone(),
    }
}

/// Refuses to treat no noise on a side when the label is there in another type, such as text.
pub(super) fn mistyped(options: &Options, has: impl Fn(Side, &HostValue) -> bool) -> Option<Error> {
    let labels = options.noise_labels();
    let is_listed = |twin: &HostValue| labels.iter().any(|label| label.value == twin.value);
    let on_side = |side: Side, label: &HostValue| {
        // A tuple's members are ordinary labels once the tuple itself is found.
        let is_tuple_elsewhere = matches!(label.value, Value::Other(_)) && has(side.other(), label);
        let twin = lookalikes(label).into_iter().find(|twin| !is_listed(twin) && has(side, twin))?;
        let (label_shown, twin) = (label.value.quoted(), twin.value.quoted());
        (!has(side, label) && !is_tuple_elsewhere).then(|| {
            Error::invalid(format!(
                "No item of {side} has the noise label {label_shown}, but some have {twin}, which differs. \
                 Make {twin} the noise label, pass every noise label in a set, or say which side has noise."
            ))
        })
    };
    labels.iter().find_map(|label| Side::BOTH.into_iter().find_map(|side| on_side(side, label)))
}

pub(super) fn side_question(options: &Options, counts: [u64; 2]) -> Error {
    let meaning = |side: NoiseSide| match side {
        NoiseSide::Only(Side::Partition) => "In the partition: the items that the method left out",
        NoiseSide::Only(Side::Gt) => "In the ground truth: its background, or the items it leaves open",
        NoiseSide::Both => "On both sides, though dropping them hides whatever the partition missed",
    };
    let choices = NoiseSide::ALL.iter().map(|&side| Choice::new(side.name(), meaning(side))).collect();
    Error::new(ErrorKind::Choice, format!("{} marks {}.", options.noise_subject(), on_sides(counts)))
        .affecting(counts.iter().sum())
        .asking("noise_side", "Where does it mark noise? On the other side it is an ordinary label.", choices)
}
