//! Results as a notebook or a prompt shows them.

use partscore_core::explain::escape_xml;
use partscore_core::words::{aligned_columns, counted, excerpt, rounded, rounded_or_none};
use partscore_core::{Comparison, Measure};
use pyo3::prelude::*;
use pyo3::types::PyFloat;

use crate::error::OrRaise;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(grid, module)?)?;
    module.add_function(wrap_pyfunction!(paragraphs, module)?)
}

/// These classes stop a notebook from typesetting a label such as `$x$`.
const PLAIN_TEXT: &str = "class=\"tex2jax_ignore mathjax_ignore\"";

/// The first row is the header.
fn html_table(rows: &[Vec<String>]) -> String {
    let row = |(at, cells): (usize, &Vec<String>)| {
        let tag = if at == 0 { "th" } else { "td" };
        format!(
            "<tr>{}</tr>",
            cells.iter().map(|cell| format!("<{tag}>{}</{tag}>", escape_xml(cell))).collect::<String>()
        )
    };
    format!("<table {PLAIN_TEXT}>{}</table>", rows.iter().enumerate().map(row).collect::<String>())
}

#[pyfunction]
fn paragraphs(texts: Vec<String>) -> String {
    texts.iter().map(|text| format!("<p {PLAIN_TEXT}>{}</p>", escape_xml(text))).collect()
}

/// The first rows of `total`.
#[pyfunction]
fn grid(header: Vec<String>, rows: Vec<Vec<Bound<'_, PyAny>>>, total: usize, html: bool) -> String {
    let cell = |value: &Bound<PyAny>| {
        value.cast::<PyFloat>().map_or_else(|_| excerpt(&value.to_string()), |number| rounded(number.value()))
    };
    let more = Vec::from_iter(
        (total > rows.len()).then(|| format!("and {}", counted((total - rows.len()) as u64, "more row"))),
    );
    let rows: Vec<Vec<String>> =
        std::iter::once(header).chain(rows.iter().map(|row| row.iter().map(cell).collect())).collect();
    if html {
        html_table(&rows) + &paragraphs(more)
    } else {
        [vec![aligned_columns(&rows)], more].concat().join("\n")
    }
}

/// The leading scores, what was scored, and the notes.
pub fn summary(comparison: &Comparison, html: bool) -> PyResult<String> {
    let [clusters, classes] = comparison.shape();
    let scope = format!(
        "{} in {} against {}",
        counted(comparison.n(), "item"),
        counted(clusters, "cluster"),
        counted(classes, "class")
    );
    let row = |measure: &Measure| {
        let cells = [measure.name.to_owned(), rounded_or_none(comparison.score(measure).ok())];
        cells.into_iter().chain(html.then(|| measure.meaning.to_owned())).collect()
    };
    let mut rows: Vec<Vec<String>> =
        Measure::select(&Measure::LEADING).or_raise()?.into_iter().map(row).collect();
    let remarks = [vec![comparison.reading().to_string()], comparison.notes()].concat();
    if html {
        rows.insert(0, ["Measure", "Score", "Meaning"].map(String::from).to_vec());
        return Ok(paragraphs(vec![scope]) + &html_table(&rows) + &paragraphs(remarks));
    }
    Ok([vec![scope, aligned_columns(&rows)], remarks].concat().join("\n"))
}
