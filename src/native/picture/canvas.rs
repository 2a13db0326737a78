//! Pixels, and the few ways in which they are painted.

use crate::apps::view::Color;

/// A colour as `0x00RRGGBB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rgb(pub u32);

impl Rgb {
    pub fn bytes(self) -> [u8; 3] {
        let [_, red, green, blue] = self.0.to_be_bytes();
        [red, green, blue]
    }

    fn of_bytes([red, green, blue]: [u8; 3]) -> Self {
        Self(u32::from_be_bytes([0, red, green, blue]))
    }

    /// This with a `share`, from 0 to 1, of `other`.
    pub fn mixed(self, other: Self, share: f32) -> Self {
        let (from, to) = (self.bytes().map(f32::from), other.bytes().map(f32::from));
        Self::of_bytes([0, 1, 2].map(|i| (from[i] + (to[i] - from[i]) * share + 0.5) as u8))
    }
}

impl From<Color> for Rgb {
    fn from(color: Color) -> Self {
        Self::of_bytes(color.rgb())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub width: usize,
    pub height: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    pub x: usize,
    pub y: usize,
    pub width: usize,
    pub height: usize,
}

impl Rect {
    pub fn square(x: usize, y: usize, side: usize) -> Self {
        Self { x, y, width: side, height: side }
    }

    /// The point as measured from the top left corner, if it is inside.
    pub fn offset_of(self, x: usize, y: usize) -> Option<(usize, usize)> {
        let (x, y) = (x.checked_sub(self.x)?, y.checked_sub(self.y)?);
        (x < self.width && y < self.height).then_some((x, y))
    }

    pub fn shrunk(self, by: usize) -> Self {
        let [width, height] = [self.width, self.height].map(|side| side.saturating_sub(2 * by));
        Self { x: self.x + by, y: self.y + by, width, height }
    }
}

/// Whatever is painted past its edges is left out.
#[derive(Clone, PartialEq)]
pub struct Canvas {
    pub size: Size,
    /// Row by row, each as in [`Rgb`].
    pub pixels: Vec<u32>,
}

impl Canvas {
    pub fn new(size: Size, color: Rgb) -> Self {
        Self { size, pixels: vec![color.0; size.width * size.height] }
    }

    /// Its top left corner, or all of it with black to the right and below, in `size`.
    pub fn cropped(&self, size: Size) -> Self {
        let mut cropped = Self::new(size, Rgb(0));
        let Size { width, height } = self.size;
        let rows = cropped.rows(Rect { x: 0, y: 0, width, height });
        rows.zip(self.pixels.chunks(width))
            .for_each(|(to, from)| to.copy_from_slice(&from[..to.len()]));
        cropped
    }

    fn rows(&mut self, area: Rect) -> impl Iterator<Item = &mut [u32]> {
        let Size { width, height } = self.size;
        let (left, right) = (area.x.min(width), (area.x + area.width).min(width));
        let rows = self.pixels[area.y.min(height) * width..].chunks_mut(width.max(1));
        rows.take(area.height).map(move |row| &mut row[left..right])
    }

    pub fn fill(&mut self, area: Rect, color: Rgb) {
        self.rows(area).for_each(|row| row.fill(color.0));
    }

    /// Paints a smooth shape. `distance` says how far outside it a point is, measured from the
    /// middle of the square `area`, whose side counts as 1.
    pub fn shape(&mut self, area: Rect, color: Rgb, distance: impl Fn(f32, f32) -> f32) {
        /// Few enough shades at an edge that a GIF's palette can hold them.
        const SHADES: f32 = 6.0;
        let side = area.width as f32;
        let place = |pixel: usize| (pixel as f32 + 0.5) / side - 0.5;
        for (y, row) in self.rows(area).enumerate() {
            for (x, pixel) in row.iter_mut().enumerate() {
                match 0.5 - distance(place(x), place(y)) * side {
                    ..=0.0 => {}
                    1.0.. => *pixel = color.0,
                    share => *pixel = Rgb(*pixel).mixed(color, (share * SHADES).round() / SHADES).0,
                }
            }
        }
    }

    /// Paints the set bits of `rows`, whose highest bit is on the left, as dots of `dot`'s size.
    pub fn bitmap(&mut self, dot: Rect, rows: impl IntoIterator<Item = u16>, color: Rgb) {
        for (row, bits) in rows.into_iter().enumerate().filter(|(_, bits)| *bits != 0) {
            for column in (0..16).filter(|column| bits & (0x8000 >> column) != 0) {
                let (x, y) = (dot.x + column * dot.width, dot.y + row * dot.height);
                self.fill(Rect { x, y, ..dot }, color);
            }
        }
    }
}
