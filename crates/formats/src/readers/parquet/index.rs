//! The index that pandas describes in a Parquet file's metadata.

use parquet::file::metadata::FileMetaData;
use serde_json::Value;

/// One level. Its name is empty if it has none.
pub enum Index {
    Stored { field: String, name: String },
    Range { name: String, start: i64, step: i64 },
}

/// There are none for the index that pandas gives unasked, which only counts the rows.
pub fn levels(metadata: &FileMetaData, rows: usize) -> Vec<Index> {
    let entry = metadata.key_value_metadata().into_iter().flatten().find(|entry| entry.key == "pandas");
    let pandas = entry.and_then(|entry| serde_json::from_str::<Value>(entry.value.as_ref()?).ok());
    let levels = pandas.as_ref().and_then(|pandas| pandas["index_columns"].as_array());
    levels.into_iter().flatten().filter_map(|level| self::level(level, rows)).collect()
}

fn level(level: &Value, rows: usize) -> Option<Index> {
    if let Some(field) = level.as_str() {
        let name = if field.starts_with("__index_level_") { "" } else { field };
        return Some(Index::Stored { field: field.to_owned(), name: name.to_owned() });
    }
    let (start, stop, step) = (level["start"].as_i64()?, level["stop"].as_i64()?, level["step"].as_i64()?);
    let name = level["name"].as_str().unwrap_or_default().to_owned();
    // Other tools keep the metadata when they filter the rows.
    let fits = step != 0 && stop.abs_diff(start).div_ceil(step.unsigned_abs()) == rows as u64;
    (fits && (!name.is_empty() || (start, step) != (0, 1))).then_some(Index::Range { name, start, step })
}
