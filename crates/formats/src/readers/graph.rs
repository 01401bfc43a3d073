//! GraphML and GEXF: each attribute of the nodes is a column.

use std::collections::HashMap;

use partscore_core::checkpoint;
use partscore_core::words::quoted;
use quick_xml::Reader;
use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesStart, Event};

use super::xml::attribute;
use super::{Job, Result, count, damaged, refused};
use crate::{Container, Fault, Table, Values};

const ID: usize = 0;
/// The most elements that may be open at once.
const NESTING: usize = 100;

#[derive(Default)]
struct Attribute {
    name: String,
    is_float: bool,
    /// Whether some node has different values at different times.
    changes: bool,
    default: String,
    /// What the open node has for it. GEXF allows one for each period of time.
    given: Vec<String>,
    values: Values,
}

/// An open element.
#[derive(Clone, Copy, PartialEq)]
enum Element {
    /// GEXF's list of the attributes that nodes have.
    NodeAttributes,
    Declaration(usize),
    Default(usize),
    Graph,
    Node,
    /// GraphML's value of a node.
    Data(usize),
    Other,
}

struct Nodes<'a> {
    job: &'a Job<'a>,
    attributes: Vec<Attribute>,
    /// The position of each declared attribute. One with no name, such as yEd's drawing, has none.
    declared: HashMap<String, Option<usize>>,
    /// The position of GEXF's label, once a node has had one.
    label: Option<usize>,
    open: Vec<Element>,
    /// The text in the innermost element.
    text: String,
    graphs: usize,
    lines: Vec<u64>,
}

pub fn read(job: &Job) -> Result<Table> {
    let bytes = job.cursor().bytes_at(0, count(job.file.size())?)?;
    let mut reader = Reader::from_str(str::from_utf8(&bytes)?);
    reader.config_mut().expand_empty_elements = true;
    let mut nodes = Nodes {
        job,
        attributes: vec![Attribute { name: "id".to_owned(), ..Attribute::default() }],
        declared: HashMap::new(),
        label: None,
        open: Vec::new(),
        text: String::new(),
        graphs: 0,
        lines: Vec::new(),
    };
    let (mut line, mut passed) = (1, 0);
    loop {
        checkpoint(64);
        let start = count(reader.buffer_position())?;
        line += memchr::memchr_iter(b'\n', &bytes[passed..start]).count() as u64;
        passed = start;
        let taken = match reader.read_event() {
            Ok(Event::Eof) if nodes.open.is_empty() => return Ok(nodes.into_table()),
            Ok(event) => nodes.take(event, line),
            Err(cause) => Err(cause.into()),
        };
        taken.map_err(|fault| match fault {
            Fault::Damaged(cause) => Fault::Refused(format!("This is not valid XML: {cause}."), Some(line)),
            Fault::Refused(message, _) => Fault::Refused(message, Some(line)),
            other => other,
        })?;
    }
}

impl Nodes<'_> {
    fn take(&mut self, event: Event, line: u64) -> Result<()> {
        let wants_text = matches!(self.open.last(), Some(Element::Data(_) | Element::Default(_)));
        match event {
            Event::Start(_) if self.open.len() == NESTING => {
                return Err(refused(format!("Elements are nested more than {NESTING} deep.")));
            }
            Event::Start(element) => {
                let opened = self.start(&element, line)?;
                self.open.push(opened);
            }
            Event::End(_) => self.end()?,
            Event::Text(text) if wants_text => self.text.push_str(&text.xml10_content()),
            Event::CData(text) if wants_text => self.text.push_str(&text.xml10_content()),
            Event::GeneralRef(reference) if wants_text => match reference.resolve_char_ref()? {
                Some(character) => self.text.push(character),
                None => self.text.push_str(
                    resolve_xml_entity(&reference.xml10_content())
                        .ok_or_else(|| damaged("an entity is unknown"))?,
                ),
            },
            Event::Eof => return Err(damaged("the file ends before its elements do")),
            _ => {}
        }
        Ok(())
    }

    fn start(&mut self, element: &BytesStart, line: u64) -> Result<Element> {
        let (parent, in_node) = (self.open.last().copied(), self.open.contains(&Element::Node));
        let get = |name| attribute(element, name);
        Ok(match (element.local_name().as_ref(), parent) {
            ("key", _) if matches!(get("for")?.as_deref(), None | Some("node" | "all")) => {
                self.declare(element, get("attr.name")?.as_deref(), get("attr.type")?.as_deref())?
            }
            ("attributes", _) if get("class")?.is_none_or(|class| class == "node") => Element::NodeAttributes,
            ("attribute", Some(Element::NodeAttributes)) => {
                self.declare(element, get("title")?.or(get("id")?).as_deref(), get("type")?.as_deref())?
            }
            ("default", Some(Element::Declaration(at))) => Element::Default(at),
            ("graph" | "node", _) if in_node => {
                return Err(refused(
                    "This node has others inside it. Give each node its group as an attribute.",
                ));
            }
            ("graph", _) if self.graphs > 0 => {
                return Err(refused("A second graph starts here. Save each in a file of its own."));
            }
            ("graph", _) => {
                self.graphs += 1;
                Element::Graph
            }
            ("node", _) if self.open.contains(&Element::Graph) => {
                self.start_node(element)?;
                self.lines.push(line);
                Element::Node
            }
            ("data", Some(Element::Node)) => {
                self.find(get("key")?.as_deref())?.map_or(Element::Other, Element::Data)
            }
            ("attvalue", _) if in_node => {
                // GEXF 1.0 called it the id.
                if let Some(at) = self.find(get("for")?.or(get("id")?).as_deref())? {
                    let (value, attribute) = (get("value")?, &mut self.attributes[at]);
                    let is_timed = get("start")?.or(get("end")?).or(get("timestamp")?).is_some();
                    if is_timed && attribute.given.iter().any(|earlier| Some(&**earlier) != value.as_deref())
                    {
                        attribute.changes = true;
                    }
                    attribute.given.extend(value.map(String::from));
                }
                Element::Other
            }
            _ => Element::Other,
        })
    }

    fn start_node(&mut self, element: &BytesStart) -> Result<()> {
        let id = attribute(element, "id")?.ok_or_else(|| refused("This node has no id."))?;
        self.attributes[ID].given.push(id.into());
        if self.job.request.container == Container::Gexf
            && let Some(label) = attribute(element, "label")?
        {
            let at = self.label.map_or_else(|| self.add("label"), Ok)?;
            self.label = Some(at);
            self.attributes[at].given.push(label.into());
        }
        Ok(())
    }

    fn declare(&mut self, element: &BytesStart, name: Option<&str>, kind: Option<&str>) -> Result<Element> {
        // NetworkX declares an attribute once for each type that its values have.
        let namesake = |name| (ID + 1..self.attributes.len()).find(|&at| self.attributes[at].name == name);
        let at = match name {
            Some(name) => Some(namesake(name).map_or_else(|| self.add(name), Ok)?),
            None => None,
        };
        if let Some(at) = at {
            self.attributes[at].is_float |= matches!(kind, Some("float" | "double"));
        }
        self.declared.insert(attribute(element, "id")?.unwrap_or_default().into(), at);
        Ok(at.map_or(Element::Other, Element::Declaration))
    }

    fn add(&mut self, name: &str) -> Result<usize> {
        checkpoint(self.attributes.len());
        self.job.check_width(self.attributes.len() + 1)?;
        self.job.budget.spend(self.lines.len(), size_of::<u64>())?;
        let mut added = Attribute { name: name.to_owned(), ..Attribute::default() };
        self.lines.iter().for_each(|_| added.values.push_missing());
        self.attributes.push(added);
        Ok(self.attributes.len() - 1)
    }

    fn find(&self, key: Option<&str>) -> Result<Option<usize>> {
        let key = key.unwrap_or_default();
        let undeclared = || refused(format!("The attribute {} is not declared for nodes.", quoted(key)));
        self.declared.get(key).copied().ok_or_else(undeclared)
    }

    fn end(&mut self) -> Result<()> {
        match self.open.pop() {
            Some(Element::Default(at)) => self.attributes[at].default = std::mem::take(&mut self.text),
            Some(Element::Data(at)) => self.attributes[at].given.push(std::mem::take(&mut self.text)),
            Some(Element::Node) => {
                let bytes = self.attributes.iter().map(|one| size_of::<u64>() + one.default.len());
                self.job.budget.spend(bytes.sum(), 1)?;
                self.attributes.iter_mut().for_each(Attribute::end_node);
            }
            _ => {}
        }
        Ok(())
    }

    fn into_table(mut self) -> Table {
        // Writers declare attributes that only the graph or its edges have.
        self.attributes.retain(|one| one.name == "id" || !one.values.texts.is_empty());
        // Values at several times are no memberships.
        let unreadable = self.attributes.extract_if(.., |one| one.changes).map(|one| one.name).collect();
        let mut has_index = true;
        // igraph numbers its nodes n0, n1 and so on, and keeps their names in an attribute.
        let is_numbered =
            |(id, row): (&str, usize)| id.strip_prefix('n').is_some_and(|rest| rest.parse() == Ok(row));
        if self.attributes[ID].values.iter().zip(0..).all(is_numbered)
            && let Some(name) = self.attributes.iter().position(|one| one.name == "name")
        {
            self.attributes[..=name].rotate_right(1);
        } else if self.label.is_some() {
            has_index = false;
        }
        let (names, columns) = self.attributes.into_iter().map(|one| (one.name, vec![one.values])).unzip();
        Table { names, has_index, rows: self.lines.len(), columns, lines: self.lines, unreadable }
    }
}

impl Attribute {
    /// Several values are listed, so that none passes for the only one.
    fn end_node(&mut self) {
        self.given.dedup();
        let text = match &self.given[..] {
            [] => &self.default,
            [only] => only,
            several => &format!("[{}]", several.join(", ")),
        };
        match self.is_float.then(|| text.trim().parse::<f64>()) {
            Some(Ok(number)) if text.contains(['.', 'e', 'E', 'N']) => self.values.push_float(number),
            _ => self.values.push(text),
        }
        self.given.clear();
    }
}
