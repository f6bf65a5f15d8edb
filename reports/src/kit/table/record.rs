//! Rows of a CSV file, declared once and written one at a time.

use std::marker::PhantomData;

use super::Cell;
use crate::{Output, OutputFile, WriteError};

/// A row of a CSV file.
pub trait Record {
    /// The header.
    const COLUMNS: &'static [&'static str];

    /// The values, in the header's order.
    fn cells(&self) -> Vec<Cell>;
}

/// Declares a struct and makes it a [`Record`] whose columns are its fields. `field as "name"` renames a column.
macro_rules! record {
    ($(#[$about:meta])* $reach:vis struct $name:ident {
        $($(#[$note:meta])* pub $field:ident $(as $column:literal)?: $kind:ty,)*
    }) => {
        $(#[$about])*
        $reach struct $name { $($(#[$note])* $reach $field: $kind,)* }

        impl $crate::Record for $name {
            const COLUMNS: &'static [&'static str] = &[$([$($column,)? stringify!($field)][0]),*];

            fn cells(&self) -> Vec<$crate::Cell> {
                vec![$(Clone::clone(&self.$field).into()),*]
            }
        }
    };
}
pub(crate) use record;

/// A CSV file that takes rows one at a time, so that they need not fit in memory.
#[derive(Debug)]
pub struct CsvFile<R> {
    writer: csv::Writer<OutputFile>,
    rows: PhantomData<fn(&R)>,
}

impl<R: Record> CsvFile<R> {
    /// Starts a file. It appears on [`finish`](Self::finish).
    pub fn create(output: &Output, name: &str) -> Result<Self, WriteError> {
        let mut writer = csv::Writer::from_writer(output.create(name)?);
        writer.write_record(R::COLUMNS).map_err(|cause| output.error(name, cause))?;
        Ok(Self { writer, rows: PhantomData })
    }

    /// Adds a row.
    pub fn push(&mut self, row: &R) -> Result<(), WriteError> {
        write_row(&mut self.writer, &row.cells()).map_err(|cause| self.writer.get_ref().error(cause))
    }

    /// Puts the file in its place.
    pub fn finish(mut self) -> Result<(), WriteError> {
        self.writer.flush().map_err(|cause| self.writer.get_ref().error(cause))?;
        self.writer.into_inner().expect("nothing is left to write").commit()
    }
}

pub(super) fn write_row(writer: &mut csv::Writer<impl std::io::Write>, cells: &[Cell]) -> csv::Result<()> {
    cells.iter().try_for_each(|cell| writer.write_field(cell.csv().as_bytes()))?;
    writer.write_record(None::<&[u8]>)
}
