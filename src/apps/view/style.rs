//! The colours of text.

/// One of the 256 colours that terminals share. Those below 16 vary by terminal and are not used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Color(pub u8);

impl Color {
    pub const BLACK: Self = Self::mixed(0, 0, 0);
    pub const WHITE: Self = Self::mixed(5, 5, 5);
    pub const RED: Self = Self::mixed(5, 1, 1);
    pub const YELLOW: Self = Self::mixed(5, 4, 2);
    pub const GREEN: Self = Self::mixed(1, 4, 1);
    pub const BLUE: Self = Self::mixed(2, 4, 5);
    pub const DARK_BLUE: Self = Self::mixed(0, 1, 2);
    pub const GREY: Self = Self(247);
    pub const DARK_GREY: Self = Self(235);

    /// Red, green and blue, each from 0 to 5.
    pub const fn mixed(red: u8, green: u8, blue: u8) -> Self {
        Self(16 + red * 36 + green * 6 + blue)
    }

    pub fn rgb(self) -> [u8; 3] {
        let level = |step: u8| if step == 0 { 0 } else { 55 + step * 40 };
        match self.0 {
            ..16 => [0; 3],
            232.. => [8 + (self.0 - 232) * 10; 3],
            cube => [36, 6, 1].map(|place| level((cube - 16) / place % 6)),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    pub ink: Color,
    pub paper: Color,
}

impl Style {
    pub const PLAIN: Self = Self { ink: Color::WHITE, paper: Color::BLACK };
    /// For panels and the status line.
    pub const PANEL: Self = Self { ink: Color::WHITE, paper: Color::DARK_GREY };
    pub const DIM: Self = Self::PANEL.with_ink(Color::GREY);
    pub const HEADING: Self = Self::PANEL.with_ink(Color::BLUE);
    /// For the names of keys, and for notices.
    pub const ACCENT: Self = Self::PANEL.with_ink(Color::YELLOW);
    /// For a title bar, or the entry of a list that is picked out.
    pub const BAR: Self = Self::PANEL.with_paper(Color::DARK_BLUE);

    pub const fn with_ink(self, ink: Color) -> Self {
        Self { ink, ..self }
    }

    pub const fn with_paper(self, paper: Color) -> Self {
        Self { paper, ..self }
    }

    pub const fn inverted(self) -> Self {
        Self { ink: self.paper, paper: self.ink }
    }
}
