//! The line of each row, as stretches with a constant step.

use partscore_core::ensure_room_to_grow;

#[derive(Clone, Default)]
pub struct RowLines(Vec<Stretch>);

#[derive(Clone, Copy)]
struct Stretch {
    row: usize,
    line: u64,
    step: u64,
}

impl Stretch {
    fn line_of(self, row: usize) -> u64 {
        self.line + (row - self.row) as u64 * self.step
    }
}

impl RowLines {
    #[inline(always)]
    pub fn push(&mut self, row: usize, line: u64) {
        match self.0.last_mut() {
            Some(last) if last.line_of(row) == line => {}
            Some(last) if last.row + 1 == row && line > last.line => last.step = line - last.line,
            _ => {
                ensure_room_to_grow(self.0.len(), size_of::<Stretch>());
                self.0.push(Stretch { row, line, step: 0 });
            }
        }
    }

    pub fn of(&self, row: usize) -> u64 {
        let begun = &self.0[..self.0.partition_point(|stretch| stretch.row <= row)];
        begun.last().map_or(1, |stretch| stretch.line_of(row))
    }
}
