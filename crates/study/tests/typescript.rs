//! The TypeScript types in `web/src/generated` are written from the Rust ones.
//!
//! `./dev generate` rewrites them. Otherwise this test fails if they are out of date.

use std::path::Path;

use partscore_core::{self as core, explain};
use partscore_io as io;
use partscore_render::{self as render, Dialect};
use partscore_study::{Call, OPTIONS, OptionSpec, Shape, Topic, page};
use ts_rs::{Config, TS};

const BANNER: &str = "// Written by ./dev generate from the Rust types. Do not edit.\n";

struct Declaration {
    name: String,
    text: String,
    /// The types that it mentions.
    needs: Vec<String>,
}

fn declaration<T: TS + 'static>() -> Declaration {
    // Counts of items are exact as numbers. Counts of pairs say that they are bigints.
    let config = Config::new().with_large_int("number");
    Declaration {
        name: T::ident(&config),
        text: format!("\n{}export {}\n", T::docs().unwrap_or_default(), T::decl(&config)),
        needs: T::dependencies(&config).into_iter().map(|dependency| dependency.ts_name).collect(),
    }
}

/// The declarations, which may mention only each other and the types `in_scope`.
fn declared(declarations: &[Declaration], in_scope: &[&str]) -> String {
    let is_known = |name: &str| in_scope.contains(&name) || declarations.iter().any(|one| one.name == name);
    for Declaration { name, needs, .. } in declarations {
        let lacking = Vec::from_iter(needs.iter().filter(|needed| !is_known(needed)));
        assert!(lacking.is_empty(), "{name} mentions {lacking:?}, which must be listed too");
    }
    declarations.iter().map(|one| one.text.as_str()).collect()
}

macro_rules! declarations {
    ($($item:ty),* $(,)?) => { [$(declaration::<$item>()),*] };
}

fn results() -> String {
    let label = "\nexport type Label = string | number | bigint | boolean | symbol;\n";
    let types = declarations![
        core::Side,
        core::Operand,
        core::ErrorKind,
        core::ErrorDetails,
        core::Measure,
        core::JoinedBy,
        core::SampleDesign,
        core::Coverage,
        core::Scored,
        core::Report,
        core::Entropies,
        core::Baseline,
        core::Chance,
        core::Interval,
        core::Difference,
        core::Best,
        core::Ranking,
        core::Pairwise,
        explain::Group,
        explain::Part,
        explain::FindingKind,
        explain::Finding,
        explain::Agreement,
        explain::Lean,
        explain::Verdict,
        explain::Unlisted,
        explain::Explanation,
        explain::BestMatch,
        explain::Outcome,
        core::ClassChange,
        core::Average,
        explain::MembershipCounts,
        explain::MatchedPair,
        explain::MatchedPairs,
        explain::ScoreColumns,
        explain::ItemScores,
        io::Layout,
        io::Separator,
        io::Reading,
        io::Preview,
        render::OutputFormat,
        render::OptionValue,
        render::Answer,
        render::SpelledQuestion,
        render::Refusal,
    ];
    [BANNER, label, &declared(&types, &["Label"])].concat()
}

fn page() -> String {
    let imported = ["FindingKind", "Measure", "OptionValue", "Question", "Side"];
    let imports = format!("\nimport type {{ {} }} from \"./results.ts\";\n", imported.join(", "));
    let types = declarations![
        page::ExampleFile,
        page::Example,
        page::Catalogue,
        page::NoiseOffer,
        page::ShownScore,
        page::Headline,
        page::ShownBaseline,
        page::Context,
        page::ShownFinding,
        page::Differences,
        page::NamedGroup,
        page::ListedItem,
        page::ItemList,
        page::StudyShape,
        page::Outline,
        page::Gap,
        page::Versus,
        page::Leaders,
        page::RunRow,
        page::RunsView,
        page::MatrixView,
        page::CutPoint,
        page::SweepView,
    ];
    [BANNER, &imports, &declared(&types, &imported), &sided_options()].concat()
}

fn sided_options() -> String {
    let sided = OPTIONS.iter().filter(|spec| spec.topic == Topic::File);
    format!(
        "\n/** The options that each side has for itself, by their names for the partition. */\n\
         export const SIDED_OPTIONS = {:?};\n",
        Vec::from_iter(sided.map(|spec| Dialect::JavaScript.name(spec.name)))
    )
}

fn field(spec: &OptionSpec, name: &str) -> String {
    let is_twin = name != spec.name;
    let one = match spec.shape {
        Shape::Word(_) | Shape::YesOrNo => {
            Vec::from_iter(spec.words().iter().map(|word| format!("{word:?}"))).join(" | ")
        }
        Shape::Integer | Shape::Number => "number".to_owned(),
        Shape::IntegerOr(word) => format!("number | {word:?}"),
        Shape::Labels => "Label | ReadonlySet<Label> | readonly Label[]".to_owned(),
        _ if spec.takes_several(is_twin) => "string | readonly string[]".to_owned(),
        _ => "string".to_owned(),
    };
    let help = if is_twin {
        format!("as {}, for the ground truth", Dialect::JavaScript.name(spec.name))
    } else {
        spec.help.to_owned()
    };
    format!(
        "  /** {}{}. */\n  {}?: {one};\n",
        help[..1].to_uppercase(),
        &help[1..],
        Dialect::JavaScript.name(name)
    )
}

fn options() -> String {
    let interface = |name: &str, call: Call, wanted: &dyn Fn(Topic) -> bool| {
        let specs = OPTIONS.iter().filter(|spec| wanted(spec.topic));
        let fields: String =
            specs.flat_map(|spec| spec.names(call).into_iter().map(|name| field(spec, &name))).collect();
        format!("\nexport interface {name} {{\n{fields}}}\n")
    };
    let mean = Vec::from_iter(core::Mean::ALL.iter().map(|mean| format!("{:?}", mean.name()))).join(" | ");
    [
        format!("{BANNER}\nimport type {{ Label }} from \"./results.ts\";\n\nexport type Mean = {mean};\n"),
        interface("Choices", Call::Compare, &|topic| Call::Compare.takes(topic)),
        interface("FileOptions", Call::Read, &|topic| Call::Read.takes(topic)),
        interface("FilesOptions", Call::ReadTogether, &|topic| !Call::Compare.takes(topic)),
    ]
    .concat()
}

#[test]
fn the_typescript_types_are_up_to_date() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../web/src/generated");
    for (name, text) in [("results.ts", results()), ("options.ts", options()), ("page.ts", page())] {
        let text = Vec::from_iter(text.lines().map(str::trim_end)).join("\n") + "\n";
        if std::env::var_os("PARTSCORE_GENERATE").is_some() {
            std::fs::write(folder.join(name), &text).unwrap();
        }
        assert!(
            std::fs::read_to_string(folder.join(name)).unwrap() == text,
            "{name} is stale: run ./dev generate"
        );
    }
}
