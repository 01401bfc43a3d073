//! Python code that gives the page's result.

use partscore_core::{Measure, Options, Side};
use partscore_io::Reading;
use partscore_io::crosstab::Crosstab;
use partscore_render::{Dialect, string_literal as literal};

use crate::Study;

const IMPORT: &str = "import partscore as ps\n\n";
const LINE_WIDTH: usize = 110;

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
fn read_arguments(path: &str, column: String, reading: &Reading) -> Vec<String> {
    let options = reading.settings.chunk_by(|a, b| a.option == b.option);
    let options = options.map(|settings| Dialect::Python.spell(settings));
    let has_choice = reading.columns.len() > 1 && !reading.layout.is_pairs();
    [literal(path)].into_iter().chain(has_choice.then_some(column)).chain(options).collect()
}

fn choices(options: &Options) -> Vec<String> {
    let words = [
        ("unmatched", options.unmatched.map(|chosen| chosen.name())),
        ("missing", options.missing[Side::Gt].map(|chosen| chosen.name())),
        ("noise", options.noise.map(|chosen| chosen.name())),
        ("noise_side", options.noise_side.map(|chosen| chosen.name())),
        ("overlap", options.keeps_overlap.then_some(Options::KEEP)),
        ("sample", options.sample.map(|chosen| chosen.name())),
    ];
    let mut arguments =
        Vec::from_iter(words.iter().filter_map(|(name, word)| Some(format!("{name}={}", literal((*word)?)))));
    if let Some(labels) = &options.noise_labels {
        let labels = Vec::from_iter(labels.iter().map(|label| label.value.to_string()));
        arguments.push(format!(
            "noise_label={}",
            if let [only] = &labels[..] { literal(only) } else { list(&labels) }
        ));
    }
    arguments.extend(options.id_offset.map(|offset| format!("id_offset={offset}")));
    arguments
}

impl Study {
    /// `paths` has one for each file read. `measure` is for runs with no ground truth.
    pub fn snippet(&self, paths: &[String], measure: Option<&str>) -> String {
        let is_many = self.runs.len() > 1;
        let mut code = format!("{IMPORT}{}", if is_many { "runs = {}\n" } else { "" });
        let is_hierarchy = self.hierarchy().is_some();
        let judged = if is_hierarchy { "hierarchy" } else { "partition" };
        let mut arguments = vec![if is_many { "runs" } else { judged }.to_owned()];
        let mut names = self.runs.iter().map(|run| literal(&run.name));
        for (reading, path) in self.readings.iter().zip(paths) {
            let read = |target: &str, column: &str| {
                let column = format!("column={}", literal(column));
                call(&format!("{target} = ps.read"), &read_arguments(path, column, reading))
            };
            let columns = &reading.label_columns;
            if let Some(column) = &reading.by_column {
                code += &read("groups", column);
                arguments.push("by=groups".to_owned());
            }
            if reading.side == Side::Gt {
                code += &read("truth", &columns[0]);
                arguments.push("gt=truth".to_owned());
                if let Some(column) = &reading.weight_column {
                    code += &read("weights", column);
                    arguments.push("weights=weights".to_owned());
                }
            } else if is_hierarchy {
                code += &call(
                    "hierarchy = ps.Hierarchy.from_file",
                    &read_arguments(path, String::new(), reading),
                );
            } else if !is_many {
                code += &read("partition", &columns[0]);
            } else if columns.len() == self.runs.len() {
                code += &call("runs |= ps.read_columns", &read_arguments(path, list(columns), reading));
            } else {
                code.extend(
                    columns
                        .iter()
                        .zip(&mut names)
                        .map(|(column, name)| read(&format!("runs[{name}]"), column)),
                );
            }
        }
        let function = match (is_many, &self.gt) {
            (false, _) if is_hierarchy => "sweep",
            (false, _) if self.by().is_some() => "compare_by",
            (false, _) => "compare",
            (true, Some(_)) => {
                arguments.push(format!("measures={}", list(&Measure::leading(self.scoring()))));
                "compare_many"
            }
            (true, None) => {
                arguments.extend(measure.map(literal));
                "pairwise"
            }
        };
        arguments.extend(choices(&self.settings.choices));
        code + &call(&format!("result = ps.{function}"), &arguments) + "print(result)\n"
    }
}

pub fn table_snippet(table: &Crosstab) -> String {
    let rows: String = table.counts.iter().map(|row| format!("    {row:?},\n")).collect();
    format!("{IMPORT}counts = [\n{rows}]\nresult = ps.compare(ps.Table.from_matrix(counts))\nprint(result)\n")
}
