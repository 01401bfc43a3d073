//! A contingency table that a user typed, or pasted from a spreadsheet or a console.

use partscore_core::words::{counted, quoted};
use partscore_core::{Choice, Error, ErrorKind, MAX_TOTAL, Result, bad_count, parse_choice};
use serde::Serialize;

/// Rows are the partition's clusters. A row or column with no name goes by its number.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Crosstab {
    pub clusters: Vec<String>,
    pub classes: Vec<String>,
    pub counts: Vec<Vec<u64>>,
}

fn is_name(cell: &str) -> bool {
    !cell.is_empty() && !cell.parse::<f64>().is_ok_and(f64::is_finite)
}

fn split(text: &str) -> Vec<(u64, Vec<&str>)> {
    let separator = ['\t', ';', ','].into_iter().find(|&mark| text.contains(mark));
    let cells = |line| match separator {
        Some(mark) => str::split(line, mark).map(|cell| cell.trim().trim_matches('"')).collect(),
        None => str::split_whitespace(line).collect::<Vec<_>>(),
    };
    let lines = (1..).zip(text.lines().map(cells));
    lines.filter(|(_, cells)| cells.iter().any(|cell| !cell.is_empty())).collect()
}

fn count(cell: &str) -> Result<u64> {
    match cell.parse() {
        Ok(count) if count > MAX_TOTAL => Err(Error::past_limit("items in all", MAX_TOTAL)),
        Ok(count) => Ok(count),
        Err(_) => Err(bad_count(&quoted(cell))),
    }
}

/// The names given, or else numbers. Totals or a repeat would be counted as if they were a group.
fn names(given: Option<Vec<&str>>, count: usize) -> Result<Vec<String>> {
    let Some(given) = given else { return Ok((1..=count).map(|number| number.to_string()).collect()) };
    if let Some(last) =
        given.last().filter(|last| ["all", "sum", "total", "grand total"].contains(&&*last.to_lowercase()))
    {
        return Err(Error::invalid(format!(
            "{} looks like totals. Remove them, or rename it.",
            quoted(last)
        )));
    }
    let mut seen = std::collections::HashSet::new();
    match given.iter().find(|name| !seen.insert(**name)) {
        Some(name) => Err(Error::invalid(format!("The name {} is used twice.", quoted(name)))),
        None => Ok(given.into_iter().map(str::to_owned).collect()),
    }
}

impl Crosstab {
    /// `row_names` is `yes` or `no`, for a first column of numbers that could be either names or counts.
    pub fn parse(text: &str, row_names: Option<&str>) -> Result<Self> {
        let lines = split(text);
        let Some(((_, top), below)) = lines.split_first() else {
            return Err(Error::invalid("The table is empty."));
        };
        let width = below.first().map_or(top.len(), |(_, cells)| cells.len());
        // Only names above all the columns but the first, as R prints them, make a short first line.
        let is_short =
            top.len() + 1 == width && (top.iter().any(|cell| is_name(cell)) || text.starts_with(' '));
        let all_named = |lines: &[(u64, Vec<&str>)]| lines.iter().all(|(_, cells)| is_name(cells[0]));
        let has_corner = is_short || top[0].is_empty();
        let has_header = !below.is_empty()
            && (has_corner
                || top[1..].iter().any(|cell| is_name(cell))
                || (is_name(top[0]) && !all_named(below)));
        let body = if has_header { below } else { &lines };
        if let Some((line, cells)) =
            lines.iter().skip(is_short.into()).find(|(_, cells)| cells.len() != width)
        {
            let message = format!("It has {}, and others have {width}.", counted(cells.len() as u64, "cell"));
            return Err(Error::invalid(message).at_line(*line));
        }
        let has_names = match row_names {
            Some(given) => {
                parse_choice("row_names", given, &[true, false], |yes| if yes { "yes" } else { "no" })?
            }
            None if (has_header && has_corner) || all_named(body) => true,
            None if has_header => return Err(ask_about_first_column(top[0])),
            None => false,
        };
        let skipped = usize::from(has_names || is_short);
        let row = |(line, cells): &(u64, Vec<&str>)| {
            cells[skipped..].iter().map(|cell| count(cell).map_err(|error| error.at_line(*line))).collect()
        };
        Ok(Self {
            counts: body.iter().map(row).collect::<Result<_>>()?,
            clusters: names(has_names.then(|| body.iter().map(|(_, cells)| cells[0]).collect()), body.len())?,
            classes: names(has_header.then(|| top[top.len() + skipped - width..].to_vec()), width - skipped)?,
        })
    }
}

fn ask_about_first_column(title: &str) -> Error {
    let message = format!("The first line names the columns, and {} holds numbers.", quoted(title));
    let choices =
        vec![Choice::new("yes", "The clusters' names"), Choice::new("no", "Counts, like the others")];
    Error::new(ErrorKind::Choice, message).asking("row_names", "What is in the first column?", choices)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_to_write_a_table_gives_its_counts() {
        for (text, clusters, classes) in [
            ("4 1\n0 7", ["1", "2"], ["1", "2"]),
            ("\n4, 1\r\n0, 7\r\n,\n", ["1", "2"], ["1", "2"]),
            ("a;4;1\nb;0;7", ["a", "b"], ["1", "2"]),
            ("\tT cell\tB cell\n0\t4\t1\n1\t0\t7", ["0", "1"], ["T cell", "B cell"]),
            ("  0 1\n5 4 1\n6 0 7", ["5", "6"], ["0", "1"]),
            ("x y\na 4 1\nb 0 7", ["a", "b"], ["x", "y"]),
            ("\"id\",\"x\",\"y\"\na,4,1\nb,0,7", ["a", "b"], ["x", "y"]),
        ] {
            let table = Crosstab::parse(text, None).unwrap();
            assert_eq!(table.counts, [[4, 1], [0, 7]], "{text}");
            assert_eq!(
                (table.clusters, table.classes),
                (clusters.map(String::from).into(), classes.map(String::from).into())
            );
        }
    }

    #[test]
    fn numbers_under_a_named_first_column_are_asked_about() {
        let text = "a,b,c\n0,4,1\n1,0,7";
        assert_eq!(Crosstab::parse(text, None).unwrap_err().question.as_ref().unwrap().option, "row_names");
        assert_eq!(Crosstab::parse(text, Some("yes")).unwrap().counts, [[4, 1], [0, 7]]);
        assert_eq!(Crosstab::parse(text, Some("no")).unwrap().counts, [[0, 4, 1], [1, 0, 7]]);
    }

    #[test]
    fn what_is_not_a_table_of_counts_is_refused() {
        for (text, expected) in [
            (" \n", "empty"),
            ("1 2\n3 4 5", "Line 1: It has 2 cells"),
            ("1 2\n3 4.5", "Line 2: Weights and counts"),
            ("1 2\n-3 4", "\"-3\""),
            ("1,2\n3,", "\"\""),
            ("1 2\n3o 4", "\"3o\""),
            ("1 2000000000000", "limit"),
            ("a 1 2\na 3 4", "used twice"),
            ("a 1 2\nb 3 4\nTotal 4 6", "totals"),
        ] {
            let message = Crosstab::parse(text, None).unwrap_err().statement();
            assert!(message.contains(expected), "{text}: {message}");
        }
    }
}
