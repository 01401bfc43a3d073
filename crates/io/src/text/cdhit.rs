//! CD-HIT's `.clstr`: a `>Cluster 0` line, then a line such as `0 521nt, >name... *` a member.

use partscore_core::{Error, Result};

use crate::layout::Layout;
use crate::lines::{is_comment, numbered_lines};
use crate::sheet::{Sheet, SheetBuilder};

const OPENING: &str = ">Cluster";

pub fn starts(line: &str) -> bool {
    line.starts_with(OPENING)
}

pub fn read(text: &str) -> Result<Sheet> {
    let mut builder = SheetBuilder::of_members(Layout::Cdhit);
    let (mut cluster, mut clusters_from_zero) = (None, 0);
    for (number, line) in numbered_lines(text).filter(|(_, line)| !is_comment(line.as_bytes())) {
        let refuse = |message| Err(Error::invalid(message).at_line(number));
        if let Some(name) = line.strip_prefix(OPENING).map(str::trim) {
            clusters_from_zero += u64::from(name == "0");
            if clusters_from_zero > 1 {
                return refuse("Cluster 0 starts again, so this is several files joined together.");
            }
            cluster = Some(name);
            continue;
        }
        let member = line.split_once('>').and_then(|(_, rest)| rest.rsplit_once("..."));
        match (member, cluster) {
            (Some((name, _)), Some(cluster)) => builder.push(&[name, cluster], number)?,
            _ => return refuse("Expected \">Cluster\", or a member such as \"0 521nt, >name... *\"."),
        }
    }
    Ok(builder.finish())
}
