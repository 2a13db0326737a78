//! The least output that shows a page.

use std::io;

use crossterm::style::{self, Attribute, Colors};
use crossterm::{cursor, queue};

use crate::apps::view::{Glyph, Page, Style, Tile};
use crate::machine::charset;

/// A cell, and whether the cursor is on it. That is drawn in reverse video, which shows even where
/// colours are turned off.
fn look(page: &Page, column: usize, row: usize) -> Option<(Tile, bool)> {
    Some((page.grid.get(column, row)?, page.cursor == Some((column, row))))
}

/// Draws what differs from `before`, a page of the same size.
pub fn draw(page: &Page, before: Option<&Page>, output: &mut Vec<u8>) -> io::Result<()> {
    let mut pen = None;
    for row in 0..page.grid.height() {
        let (mut next_column, mut may_be_covered) = (None, false);
        for column in 0..page.grid.width() {
            let Some(now @ (tile, is_cursor)) = look(page, column, row) else { continue };
            let is_same = before.and_then(|before| look(before, column, row)) == Some(now);
            let was_covered = std::mem::take(&mut may_be_covered);
            let character = match tile.glyph {
                _ if is_same && !was_covered => continue,
                Glyph::Tail => continue,
                Glyph::Char(character) => character,
                Glyph::Code(code) => charset::to_narrow_char(code),
            };
            if next_column != Some(column) {
                queue!(output, cursor::MoveTo(column as u16, row as u16))?;
            }
            if pen.replace((tile.style, is_cursor)) != Some((tile.style, is_cursor)) {
                let Style { ink, paper } = tile.style;
                let [ink, paper] = [ink, paper].map(|color| style::Color::AnsiValue(color.0));
                queue!(output, style::SetAttribute(Attribute::Reset))?;
                queue!(output, style::SetColors(Colors::new(ink, paper)))?;
                if is_cursor {
                    queue!(output, style::SetAttribute(Attribute::Reverse))?;
                }
            }
            queue!(output, style::Print(character))?;
            // Japanese terminals draw some symbols two columns wide, so after one the place is set
            // again and the next cell is drawn afresh.
            next_column = character.is_ascii().then_some(column + 1);
            may_be_covered = next_column.is_none();
        }
    }
    Ok(())
}
