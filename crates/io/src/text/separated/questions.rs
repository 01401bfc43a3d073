//! What is asked where the evidence leaves the layout of separated values open.

use partscore_core::Error;

use super::evidence::Evidence;
use super::likeness::odd_member;
use crate::ask::{answer, as_cover, undecided};
use crate::faults::unknown_format;
use crate::layout::Layout;

pub fn about_heading(evidence: &Evidence) -> Error {
    let message = "The first line may be a title or a header. If each column below it is a cluster, write each cluster on a line instead.";
    let choice =
        |header, meaning| answer(&[("layout", Layout::Clusters.name()), ("header", header)], meaning);
    let choices = vec![
        choice("yes", "It is a heading, and each line below is a cluster"),
        choice("no", "It is a cluster like the rest"),
    ];
    undecided(message).at_line(evidence.lines[0].start.line).asking(
        "header",
        "What is the first line?",
        choices,
    )
}

pub fn nothing_fits(evidence: &Evidence) -> Error {
    let members: Vec<&str> = evidence.members(Layout::Clusters).collect();
    let odd = odd_member(&members);
    let row = evidence.lines.iter().find(|row| row.cells.iter().any(|cell| Some(&**cell) == odd));
    let line = row.unwrap_or(&&evidence.sample.rows[0]).start.line;
    let mut choices: Vec<_> = [Layout::Clusters, Layout::Named, Layout::Table].map(Layout::choice).into();
    if line == evidence.sample.rows[0].start.line && evidence.may_have_heading {
        choices.insert(0, answer(&[("header", "yes")], "The first line is a title or a header"));
    }
    unknown_format(odd, choices).at_line(line)
}

pub fn about_first_values() -> Error {
    let choices = vec![
        Layout::Named.choice(),
        as_cover(Layout::Clusters, "Each line lists a cluster's members, and the clusters overlap"),
    ];
    undecided("The first number of each line could be the cluster's name or its first member.").asking(
        "layout",
        "Which is it?",
        choices,
    )
}
