//! The colours of a heat map.

/// From 0 for the lowest score to 1 for the highest. Its colour is only ever shown behind or
/// beside the score itself.
#[derive(Clone, Copy)]
pub struct Heat(pub f64);

impl Heat {
    /// From cold blue through cream to hot orange. All are light enough to carry black figures.
    fn color(self) -> [u8; 3] {
        const COLD: [f64; 3] = [125.0, 175.0, 235.0];
        const MIDDLE: [f64; 3] = [250.0, 240.0, 200.0];
        const HOT: [f64; 3] = [255.0, 140.0, 70.0];
        let heat = self.0.clamp(0.0, 1.0);
        let (from, to, share) =
            if heat < 0.5 { (COLD, MIDDLE, heat * 2.0) } else { (MIDDLE, HOT, heat * 2.0 - 1.0) };
        std::array::from_fn(|part| (from[part] + (to[part] - from[part]) * share).round() as u8)
    }

    pub fn css(self) -> String {
        let [red, green, blue] = self.color();
        format!("#{red:02x}{green:02x}{blue:02x}")
    }

    /// `text` in black on this colour, for a terminal.
    pub(super) fn behind(self, text: &str) -> String {
        // The 6x6x6 cube of the 256 colours, which every terminal has.
        let [red, green, blue] = self.color().map(|part| part.saturating_sub(35) / 40);
        format!("\x1b[38;5;16;48;5;{}m{text}\x1b[0m", 16 + 36 * red + 6 * green + blue)
    }

    /// The length of its bar, from 1 to `longest`.
    pub(super) fn length(self, longest: usize) -> usize {
        1 + (self.0.clamp(0.0, 1.0) * (longest - 1) as f64).round() as usize
    }
}
