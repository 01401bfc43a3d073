//! Infomap's `.tree` and `.ftree`: `path flow "name" node_id`. The path's last part is a rank.

use partscore_core::{Error, Result};

use crate::cell::is_number;
use crate::layout::Layout;
use crate::limits;
use crate::lines::{is_comment, numbered_lines};
use crate::options::EVERY_LEVEL;
use crate::sheet::{Sheet, SheetBuilder};

/// Significance trees write a semicolon after each uncertain step of a path.
const STEPS: [char; 2] = [':', ';'];
/// Each level repeats the path to it, so a deeper tree would take quadratic memory.
const MOST_LEVELS: usize = 100;

struct Node<'a> {
    path: &'a str,
    name: &'a str,
    numbers: &'a str,
}

impl<'a> Node<'a> {
    fn parse(line: &'a str) -> Option<Self> {
        let (before, rest) = line.split_once('"')?;
        // Names may hold quotes of their own, which Infomap does not escape.
        let (name, numbers) = rest.rsplit_once('"')?;
        let (path, flow) = before.split_once([' ', '\t'])?;
        let path = path.trim_end_matches(STEPS);
        let is_path = path.split(STEPS).all(|part| part.parse::<u64>().is_ok());
        (is_path && is_number(flow.trim())).then_some(Self { path, name, numbers })
    }

    fn depth(&self) -> usize {
        self.path.matches(STEPS).count()
    }

    /// The module at `level`, or the finest one that the node has.
    fn module(&self, level: i32) -> String {
        let cuts = self.path.match_indices(STEPS).take(usize::try_from(level).unwrap_or(usize::MAX));
        cuts.last().map_or(self.path, |(at, _)| &self.path[..at]).replace(';', ":")
    }
}

pub fn starts(line: &str) -> bool {
    Node::parse(line).is_some_and(|node| node.path.contains(STEPS))
}

/// At [`EVERY_LEVEL`], each level has a column.
pub fn read(text: &str, level: i32) -> Result<Sheet> {
    let is_node = |line: &str| !line.starts_with('#') && !is_comment(line.as_bytes());
    // The links of an .ftree follow the nodes.
    let nodes = || {
        numbered_lines(text)
            .take_while(|(_, line)| !line.starts_with("*Links"))
            .filter(|(_, line)| is_node(line))
    };
    let first = nodes().next().and_then(|(_, line)| Node::parse(line));
    let numbers: &[&str] = match first.map(|node| node.numbers.split_whitespace().count()) {
        Some(0) => &[],
        Some(2) => &["state_id", "node_id"],
        Some(3) => &["state_id", "node_id", "layer_id"],
        _ => &["node_id"],
    };
    let (levels, mut names) = if level == EVERY_LEVEL {
        let deepest =
            nodes().filter_map(|(_, line)| Node::parse(line)).map(|node| node.depth()).fold(1, usize::max);
        limits::check(deepest, MOST_LEVELS, "levels in the tree")?;
        (1..).take(deepest).map(|level| (level, format!("level_{level}"))).unzip()
    } else {
        (vec![level], vec!["module".to_owned()])
    };
    names.extend(["name"].iter().chain(numbers).map(|&name| name.to_owned()));
    let mut builder = SheetBuilder::new(Layout::Tree, &names);
    let mut depth = 1;
    for (number, line) in nodes() {
        let node = Node::parse(line).filter(|node| node.numbers.split_whitespace().count() == numbers.len());
        let Some(node) = node else {
            let message = format!("Expected a line of the form: path flow \"name\" {}", numbers.join(" "));
            return Err(Error::invalid(message).at_line(number));
        };
        depth = depth.max(node.depth());
        let modules = Vec::from_iter(levels.iter().map(|&level| node.module(level)));
        let cells: Vec<&str> = modules
            .iter()
            .map(String::as_str)
            .chain([node.name])
            .chain(node.numbers.split_whitespace())
            .collect();
        builder.push(&cells, number)?;
    }
    if level != EVERY_LEVEL && (depth > 1 || level > 1) {
        let used = usize::try_from(level).map_or(depth, |level| level.min(depth));
        builder.sheet.notes.push(format!("Modules are from level {used} of {depth}, where 1 is the top."));
    }
    Ok(builder.finish())
}
