//! Python code that gives the page's result.

use partscore_core::words::printable;
use partscore_core::{Measure, Options, Side, Value};
use partscore_io::crosstab::Crosstab;
use partscore_io::{Layout, ReadOptions, Reading};
use wasm_bindgen::prelude::*;

use crate::files::read_options;
use crate::output::Outcome;
use crate::study::Study;

const IMPORT: &str = "import partscore as ps\n\n";
const LINE_WIDTH: usize = 110;

fn literal(text: &str) -> String {
    let escaped = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        _ if printable(&c.to_string()).chars().eq([c]) => c.to_string(),
        _ => format!("\\u{:04x}", u32::from(c)),
    };
    format!("\"{}\"", text.chars().map(escaped).collect::<String>())
}

fn list(texts: &[impl AsRef<str>]) -> String {
    format!("[{}]", texts.iter().map(|text| literal(text.as_ref())).collect::<Vec<_>>().join(", "))
}

/// `start(arguments)`, on as few lines as fit.
fn call(start: &str, arguments: &[String]) -> String {
    let joined = arguments.join(", ");
    match joined.len() {
        width if start.len() + width < LINE_WIDTH => format!("{start}({joined})\n"),
        width if width < LINE_WIDTH => format!("{start}(\n    {joined}\n)\n"),
        _ => format!("{start}(\n    {},\n)\n", arguments.join(",\n    ")),
    }
}

/// Python reads each file alone, so everything that the files settled together is spelled out.
fn read_arguments(path: &str, column: String, reading: &Reading, how: &ReadOptions) -> Vec<String> {
    let is_gt = reading.side == Side::Gt;
    let has_columns = reading.columns.len() > 1;
    let words = [
        ("id_column", has_columns.then(|| reading.id_column.as_deref().unwrap_or("none"))),
        ("layout", Some(reading.layout.name())),
        ("separator", reading.separator.filter(|_| reading.layout == Layout::Table).map(|mark| mark.name())),
        ("encoding", how.gt_encoding.as_deref().filter(|_| is_gt).or(how.encoding.as_deref())),
        ("case", how.case.as_deref()),
    ];
    let mut arguments = vec![literal(path)];
    arguments.extend(has_columns.then_some(column));
    arguments.extend(words.iter().filter_map(|(name, word)| Some(format!("{name}={}", literal((*word)?)))));
    arguments
        .extend(reading.header.map(|header| format!("header={}", if header { "True" } else { "False" })));
    arguments.extend(how.gt_level.filter(|_| is_gt).or(how.level).map(|level| format!("level={level}")));
    arguments
}

fn choices(options: &Options) -> Vec<String> {
    let treatments =
        [("unmatched", options.unmatched), ("missing", options.missing), ("noise", options.noise)];
    let mut arguments: Vec<String> = treatments
        .iter()
        .filter_map(|(name, chosen)| Some(format!("{name}=\"{}\"", (*chosen)?.name())))
        .collect();
    if let Some(Value::Text(label)) = &options.noise_label {
        arguments.push(format!("noise_label={}", literal(label)));
    }
    arguments
}

#[wasm_bindgen]
impl Study {
    /// `paths` has one for each file read. `measure` is for runs with no ground truth.
    pub fn snippet(&self, paths: Vec<String>, how: JsValue, measure: &str) -> Outcome<String> {
        let how = read_options(how)?;
        let is_many = self.inputs.runs.len() > 1;
        let mut code = format!("{IMPORT}{}", if is_many { "runs = {}\n" } else { "" });
        let mut arguments = vec![if is_many { "runs" } else { "partition" }.to_owned()];
        let mut names = self.inputs.runs.iter().map(|run| literal(&run.name));
        for (reading, path) in self.inputs.readings.iter().zip(&paths) {
            let read = |target: &str, column: &str| {
                let column = format!("column={}", literal(column));
                call(&format!("{target} = ps.read"), &read_arguments(path, column, reading, &how))
            };
            let columns = &reading.label_columns;
            if reading.side == Side::Gt {
                code += &read("truth", &columns[0]);
                arguments.push("gt=truth".to_owned());
                if let Some(column) = &reading.weight_column {
                    code += &read("counts", column);
                    code += "weights = [int(float(count)) for count in counts.labels]\n";
                    if reading.id_column.is_some() {
                        code += "weights = dict(zip(counts.ids, weights))\n";
                    }
                    arguments.push("weights=weights".to_owned());
                }
            } else if !is_many {
                code += &read("partition", &columns[0]);
            } else if columns.len() == self.inputs.runs.len() {
                code += &call("runs |= ps.read_columns", &read_arguments(path, list(columns), reading, &how));
            } else {
                code.extend(
                    columns
                        .iter()
                        .zip(&mut names)
                        .map(|(column, name)| read(&format!("runs[{name}]"), column)),
                );
            }
        }
        let function = match (is_many, &self.inputs.gt) {
            (false, _) => "compare",
            (true, Some(_)) => {
                arguments.push(format!("measures={}", list(&Measure::LEADING)));
                "compare_many"
            }
            (true, None) => {
                arguments.push(literal(measure));
                "pairwise"
            }
        };
        arguments.extend(choices(&self.options));
        Ok(code + &call(&format!("result = ps.{function}"), &arguments) + "print(result)\n")
    }
}

#[wasm_bindgen(js_name = tableSnippet)]
pub fn table_snippet(text: &str, row_names: Option<String>) -> Outcome<String> {
    let counts = Crosstab::parse(text, row_names.as_deref())?.counts;
    let rows: String = counts.iter().map(|row| format!("    {row:?},\n")).collect();
    Ok(format!(
        "{IMPORT}counts = [\n{rows}]\nresult = ps.compare(ps.Table.from_matrix(counts))\nprint(result)\n"
    ))
}
