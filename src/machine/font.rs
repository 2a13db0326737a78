//! The font ROM, read from the drawing in `roms/font.txt` while the crate compiles.

static GLYPHS: [u8; 2048] = read_drawing(include_bytes!("../../roms/font.txt"));

/// Eight bytes for each of the 256 codes: top row first, high bit leftmost.
pub fn glyphs() -> &'static [u8; 2048] {
    &GLYPHS
}

/// The drawing is 32 bands of eight text lines, each line one row of eight glyphs.
const fn read_drawing(drawing: &[u8]) -> [u8; 2048] {
    let mut glyphs = [0; 2048];
    let (mut at, mut dots, mut in_note) = (0, 0, false);
    while at < drawing.len() {
        match drawing[at] {
            b'\n' => {
                assert!(dots % 64 == 0, "a line of roms/font.txt does not have 64 dots");
                in_note = false;
            }
            b';' => in_note = true,
            _ if in_note => {}
            b' ' | b'\r' => {}
            dot @ (b'#' | b'.') => {
                let (band, row, glyph) = (dots / 512, dots / 64 % 8, dots / 8 % 8);
                if dot == b'#' {
                    glyphs[(band * 8 + glyph) * 8 + row] |= 0x80 >> (dots % 8);
                }
                dots += 1;
            }
            _ => panic!("roms/font.txt has a dot that is neither `#` nor `.`"),
        }
        at += 1;
    }
    assert!(dots == 256 * 64, "roms/font.txt does not have 256 whole glyphs");
    glyphs
}

#[cfg(test)]
mod tests {
    use super::*;

    fn glyph(code: u8) -> &'static [u8] {
        &glyphs()[usize::from(code) * 8..][..8]
    }

    #[test]
    fn only_the_blanks_and_the_solid_blocks_look_alike() {
        let pairs = (0..=255).flat_map(|a| (0..a).map(move |b| (b, a)));
        let alike: Vec<_> = pairs.filter(|&(a, b)| glyph(a) == glyph(b)).collect();
        assert_eq!(alike, [(0, 0x20), (0, 0x80), (0x20, 0x80), (1, 0x8F)]);
    }

    #[test]
    fn quarter_blocks_follow_the_bits_of_their_code() {
        for bits in 0..16 {
            let row = |pair: u8| (pair & 1) * 0xF0 + (pair >> 1 & 1) * 0x0F;
            assert_eq!(glyph(0x80 + bits), [[row(bits); 4], [row(bits >> 2); 4]].concat());
        }
    }

    #[test]
    fn box_lines_meet_their_neighbours() {
        let column =
            |code, bit: u8| glyph(code).iter().fold(0, |all, row| all << 1 | row >> bit & 1);
        let arms = ["LR", "UD", "UDLR", "UDL", "UDR", "ULR", "DLR", "DR", "DL", "UR", "UL"];
        for (code, arms) in (0x91..).zip(arms) {
            let edges = [glyph(code)[0], glyph(code)[7], column(code, 7), column(code, 0)];
            let wanted = ['U', 'D', 'L', 'R'].map(|arm| if arms.contains(arm) { 0x18 } else { 0 });
            assert_eq!(edges, wanted, "#{code:02X}");
        }
    }
}
