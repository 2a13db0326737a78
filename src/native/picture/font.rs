//! The font for everything but the machine's screen.
//!
//! It is efont's b16 (Shinonome, in the public domain), whose kanji have their Japanese forms. The
//! crate has the common ones only, so any other character comes from GNU Unifont (SIL Open Font
//! License 1.1), which has all of JIS X 0208 and most other scripts.

use std::cell::RefCell;
use std::collections::HashMap;
use std::convert::Infallible;

use embedded_graphics_core::pixelcolor::BinaryColor;
use embedded_graphics_core::prelude::*;
use u8g2_fonts::types::{FontColor, VerticalPosition};
use u8g2_fonts::{FontRenderer, fonts};
use unifont_bitmap::Unifont;

use crate::apps::view::columns_of;

/// The size of a narrow character. A double-width one is square.
pub const WIDTH: usize = 8;
pub const HEIGHT: usize = 16;
const BASELINE: i32 = 13;

/// The rows of a character, with the highest bit on the left.
pub type Bitmap = [u16; HEIGHT];

thread_local! {
    static UNIFONT: RefCell<Box<Unifont>> = RefCell::new(Box::new(Unifont::open()));
    static KNOWN: RefCell<HashMap<char, Bitmap>> = RefCell::default();
}

pub fn bitmap(character: char) -> Bitmap {
    KNOWN.with_borrow_mut(|known| {
        *known.entry(character).or_insert_with(|| {
            let is_wide = columns_of(&character.to_string()) == 2;
            let fits = |rows: &Bitmap| is_wide || rows.iter().all(|row| row & 0xFF == 0);
            let rows =
                from_efont(character).filter(fits).unwrap_or_else(|| from_unifont(character));
            if fits(&rows) { rows } else { rows.map(halved) }
        })
    })
}

fn from_efont(character: char) -> Option<Bitmap> {
    let (font, mut sheet) =
        (FontRenderer::new::<fonts::u8g2_font_b16_t_japanese3>(), Sheet([0; HEIGHT]));
    let (origin, ink) = (Point::new(0, BASELINE), FontColor::Transparent(BinaryColor::On));
    font.render(character, origin, VerticalPosition::Baseline, ink, &mut sheet).ok()?;
    Some(sheet.0)
}

fn from_unifont(character: char) -> Bitmap {
    UNIFONT.with_borrow_mut(|font| {
        let glyph = font.load_bitmap(character.into());
        let bytes = glyph.get_bytes();
        std::array::from_fn(|row| match glyph.is_wide() {
            true => u16::from_be_bytes([bytes[2 * row], bytes[2 * row + 1]]),
            false => u16::from_be_bytes([bytes[row], 0]),
        })
    })
}

/// A row of a wide glyph squeezed into one cell.
fn halved(row: u16) -> u16 {
    (0..8).filter(|dot| row & (0xC000 >> (2 * dot)) != 0).map(|dot| 0x8000 >> dot).sum()
}

struct Sheet(Bitmap);

impl OriginDimensions for Sheet {
    fn size(&self) -> Size {
        Size::new_equal(HEIGHT as u32)
    }
}

impl DrawTarget for Sheet {
    type Color = BinaryColor;
    type Error = Infallible;

    fn draw_iter<I>(&mut self, pixels: I) -> Result<(), Infallible>
    where
        I: IntoIterator<Item = Pixel<BinaryColor>>,
    {
        for Pixel(point, _) in pixels {
            if let Point { x: x @ 0..16, y: y @ 0..16 } = point {
                self.0[y as usize] |= 0x8000 >> x;
            }
        }
        Ok(())
    }
}
