//! `DRAW` and `POINT`: dots, four to a cell, held as codes `#80`-`#8F`.

use super::Screen;

const NO_DOTS: u8 = 0x80;

/// What drawing does to a dot.
#[derive(Clone, Copy)]
pub enum Pen {
    Erase,
    Set,
    Flip,
}

impl From<i16> for Pen {
    fn from(mode: i16) -> Self {
        match mode {
            0 => Self::Erase,
            2 => Self::Flip,
            _ => Self::Set,
        }
    }
}

fn holds_dots(cell: u8) -> bool {
    cell & 0xF0 == NO_DOTS
}

impl Screen {
    /// The cell that holds a dot, and the dot's bit in it.
    fn dot(&self, x: i16, y: i16) -> Option<(usize, u8)> {
        Some((self.index(x >> 1, y >> 1)?, 1 << ((x & 1) + (y & 1) * 2)))
    }

    pub fn point(&self, x: i16, y: i16) -> bool {
        self.dot(x, y).is_some_and(|(index, bit)| match self.cells[index] {
            cell if holds_dots(cell) => cell & bit != 0,
            cell => cell != 0,
        })
    }

    pub fn draw_dot(&mut self, x: i16, y: i16, pen: Pen) {
        let Some((index, bit)) = self.dot(x, y) else { return };
        let cell = if holds_dots(self.cells[index]) { self.cells[index] } else { NO_DOTS };
        self.cells[index] = match pen {
            Pen::Erase => cell & !bit,
            Pen::Set => cell | bit,
            Pen::Flip => cell ^ bit,
        };
    }

    pub fn draw_line(&mut self, from: [i16; 2], to: [i16; 2], pen: Pen) {
        let [mut from, mut to] = [from, to].map(|end| end.map(i64::from));
        let long = usize::from((to[1] - from[1]).abs() > (to[0] - from[0]).abs());
        if from[long] > to[long] {
            (from, to) = (to, from);
        }
        let length = (to[long] - from[long]).max(1);
        // Only the steps that can be on the screen are taken.
        for along in from[long].max(0)..=to[long].min(2 * Self::COLUMNS as i64) {
            let step = along - from[long];
            let [x, y] = [0, 1].map(|axis| from[axis] + step * (to[axis] - from[axis]) / length);
            self.draw_dot(x as i16, y as i16, pen);
        }
    }
}
