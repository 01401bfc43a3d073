//! The values of one column in one row group.

use std::sync::Arc;

use parquet::basic::{Encoding, Type as PhysicalType};
use parquet::column::page::Page;
use parquet::column::reader::ColumnReaderImpl;
use parquet::data_type::{
    BoolType, ByteArrayType, DataType, DoubleType, FixedLenByteArrayType, FloatType, Int32Type, Int64Type,
    Int96Type,
};
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::schema::types::{ColumnDescPtr, ColumnDescriptor, Type};
use partscore_core::checkpoint;

use super::pages::{self, Unpacked};
use super::types::Meaning;
use crate::Values;
use crate::readers::{Budget, Job, Result, damaged};

/// How many rows are decoded at a time.
const BATCH: usize = 4096;

/// The first `rows`: those that have codes in a dictionary, then those written out once it was full.
pub fn read(job: &Job, chunk: &ColumnChunkMetaData, rows: usize) -> Result<Vec<Values>> {
    let column = chunk.column_descr_ptr();
    let mut pages = pages::first(job, chunk, rows)?;
    let has_codes =
        |page: &Page| matches!(page.encoding(), Encoding::PLAIN_DICTIONARY | Encoding::RLE_DICTIONARY);
    let coded = pages.iter().take_while(|page| page.is_dictionary_page() || has_codes(page)).count();
    if !pages.first().is_some_and(Page::is_dictionary_page) || pages[coded..].iter().any(has_codes) {
        return Ok(vec![spelled(&column, pages, rows, &job.budget)?]);
    }
    let written = pages.split_off(coded);
    let with_codes =
        pages[1..].iter().map(|page| page.num_values() as usize).fold(0, usize::saturating_add).min(rows);
    Ok(vec![
        by_dictionary(&column, pages, with_codes, &job.budget)?,
        spelled(&column, written, rows - with_codes, &job.budget)?,
    ])
}

/// The library gives no codes, so it gets a dictionary in which each entry is its own position.
fn by_dictionary(
    column: &ColumnDescPtr,
    mut pages: Vec<Page>,
    rows: usize,
    budget: &Budget,
) -> Result<Values> {
    let (entries, num_values) = (pages[0].buffer().clone(), pages[0].num_values());
    budget.spend(num_values as usize, size_of::<u64>())?;
    let as_data = Page::DataPage {
        buf: entries,
        num_values,
        encoding: Encoding::PLAIN,
        def_level_encoding: Encoding::RLE,
        rep_level_encoding: Encoding::RLE,
        statistics: None,
    };
    let without_nulls = ColumnDescriptor::new(column.self_type_ptr(), 0, 0, column.path().clone());
    let dictionary = spelled(&Arc::new(without_nulls), vec![as_data], num_values as usize, budget)?;

    let positions = Vec::from_iter((0..num_values).flat_map(u32::to_le_bytes));
    pages[0] = Page::DictionaryPage {
        buf: positions.into(),
        num_values,
        encoding: Encoding::PLAIN,
        is_sorted: false,
    };
    let integers = Type::primitive_type_builder("", PhysicalType::INT32).build()?;
    let integers =
        ColumnDescriptor::new(Arc::new(integers), column.max_def_level(), 0, column.path().clone());
    let mut codes = Vec::with_capacity(rows);
    visit::<Int32Type>(&Arc::new(integers), pages, rows, |code| {
        codes.push(code.copied().unwrap_or(-1));
        Ok(())
    })?;
    dictionary.coded(codes.into_iter().map(i64::from))
}

fn spelled(column: &ColumnDescPtr, pages: Vec<Page>, rows: usize, budget: &Budget) -> Result<Values> {
    let (stretch, meaning) = (Stretch { column, pages, rows, budget }, Meaning::of(column));
    match column.physical_type() {
        PhysicalType::BOOLEAN => stretch.spell::<BoolType>(|&value, values| values.push_bool(value)),
        PhysicalType::INT32 => {
            stretch.spell::<Int32Type>(|&value, values| meaning.spell_int32(value, values))
        }
        PhysicalType::INT64 => {
            stretch.spell::<Int64Type>(|&value, values| meaning.spell_int64(value, values))
        }
        PhysicalType::INT96 => {
            stretch.spell::<Int96Type>(|value, values| values.push_integer(value.to_nanos()))
        }
        PhysicalType::FLOAT => stretch.spell::<FloatType>(|&value, values| values.push_float(value)),
        PhysicalType::DOUBLE => stretch.spell::<DoubleType>(|&value, values| values.push_float(value)),
        PhysicalType::BYTE_ARRAY => {
            stretch.spell::<ByteArrayType>(|value, values| meaning.spell_bytes(value.data(), values))
        }
        PhysicalType::FIXED_LEN_BYTE_ARRAY => {
            stretch.spell::<FixedLenByteArrayType>(|value, values| meaning.spell_bytes(value.data(), values))
        }
    }
}

struct Stretch<'a> {
    column: &'a ColumnDescPtr,
    pages: Vec<Page>,
    rows: usize,
    budget: &'a Budget,
}

impl Stretch<'_> {
    fn spell<T: DataType>(self, spell: impl Fn(&T::T, &mut Values)) -> Result<Values> {
        // Some encodings repeat text that the pages hold only once.
        let mut paid_for: usize = self.pages.iter().map(|page| page.buffer().len()).sum();
        let mut values = Values::with_capacity(self.rows, paid_for);
        visit::<T>(self.column, self.pages, self.rows, |value| {
            match value {
                Some(value) => spell(value, &mut values),
                None => values.push_missing(),
            }
            if values.texts.len() > paid_for {
                self.budget.spend(values.texts.len(), 1)?;
                paid_for += values.texts.len();
            }
            Ok(())
        })?;
        Ok(values)
    }
}

fn visit<T: DataType>(
    column: &ColumnDescPtr,
    pages: Vec<Page>,
    mut rows: usize,
    mut take: impl FnMut(Option<&T::T>) -> Result<()>,
) -> Result<()> {
    let mut reader = ColumnReaderImpl::<T>::new(column.clone(), Box::new(Unpacked(pages.into())));
    let (mut levels, mut present) = (Vec::new(), Vec::new());
    while rows > 0 {
        checkpoint(BATCH * 8);
        levels.clear();
        present.clear();
        let (read, ..) = reader.read_records(rows.min(BATCH), Some(&mut levels), None, &mut present)?;
        if read == 0 {
            return Err(damaged("a column has too few values"));
        }
        rows -= read;
        let mut values = present.iter();
        match present.len() == read {
            true => values.try_for_each(|value| take(Some(value)))?,
            false => {
                levels.iter().try_for_each(|&level| take(if level > 0 { values.next() } else { None }))?
            }
        }
    }
    Ok(())
}
