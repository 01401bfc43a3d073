//! What stands between the cells of a line.

use serde::Serialize;
use ts_rs::TS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Separator {
    Tab,
    Semicolon,
    Comma,
    /// Any run of spaces and tabs.
    Space,
    Pipe,
    /// Exactly one space, so that two enclose an empty cell.
    SingleSpace,
}

impl Separator {
    pub const ALL: &[Self] =
        &[Self::Tab, Self::Semicolon, Self::Comma, Self::Space, Self::Pipe, Self::SingleSpace];

    pub fn name(self) -> &'static str {
        match self {
            Self::Tab => "tab",
            Self::Semicolon => "semicolon",
            Self::Comma => "comma",
            Self::Space => "space",
            Self::Pipe => "pipe",
            Self::SingleSpace => "single_space",
        }
    }

    pub(crate) fn byte(self) -> u8 {
        match self {
            Self::Tab => b'\t',
            Self::Semicolon => b';',
            Self::Comma => b',',
            Self::Pipe => b'|',
            Self::Space | Self::SingleSpace => b' ',
        }
    }
}
