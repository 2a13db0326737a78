//! The machine's screen as it is to be drawn.

use super::{Grid, Style};
use crate::machine::{Machine, font};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cursor {
    pub column: usize,
    pub row: usize,
    /// Half as wide while typing inserts.
    pub is_narrow: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScreenView {
    /// 32x24, or 16x12, 8x6 or 4x3 with larger characters. It is drawn in the machine's font.
    pub grid: Grid,
    /// The shapes of codes `#E0`-`#FF`.
    pub patterns: [u8; 256],
    // TRANSITIONAL: this and `characters` go when the table draws a `Board`.
    pub likeness: Option<Grid>,
    /// False while `VIDEO 0` blanks the screen.
    pub lit: bool,
    pub cursor: Option<Cursor>,
    pub led: bool,
}

impl ScreenView {
    pub fn new(grid: Grid) -> Self {
        let patterns = *font::glyphs().last_chunk().expect("the font has 256 glyphs");
        Self { grid, patterns, likeness: None, lit: true, cursor: None, led: false }
    }

    pub fn of(machine: &Machine, is_editing: bool) -> Self {
        let (screen, width) = (&machine.screen, machine.screen.width());
        let style = if screen.inverted { Style::PLAIN.inverted() } else { Style::PLAIN };
        let mut grid = Grid::new(width, screen.visible().len() / width, style);
        for (row, codes) in screen.visible().chunks(width).enumerate() {
            grid.put(0, row, codes, style);
        }
        let is_narrow = is_editing && screen.typing_inserts();
        let index = screen.cursor_index().filter(|_| is_editing || screen.cursor_requested);
        Self {
            patterns: machine.patterns,
            lit: screen.lit,
            cursor: index.map(|at| Cursor { column: at % width, row: at / width, is_narrow }),
            led: machine.pins.led(),
            ..Self::new(grid)
        }
    }

    pub fn characters(&self) -> &Grid {
        self.likeness.as_ref().unwrap_or(&self.grid)
    }
}
