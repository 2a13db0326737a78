//! Where a game shows its board and its cursor.

use crate::games::{Color, Game, Square};
use crate::machine::{Screen, charset};

/// In 3moku: the column and row of the corner of a1, and how far apart the squares are.
const DRAWN_ORIGIN: (i16, i16) = (6, 3);
const DRAWN_PITCH: i16 = 7;
/// The marks, a row after another. Each stands one cell in from the corner of its square.
const MARK_SIZE: i16 = 4;
const RING: &str = "◢██◣█◤◥██◣◢█◥██◤";
const CROSS: &str = "█◣◢█◥██◤◢██◣█◤◥█";
const CURSOR_CORNER: char = '┏';

#[derive(Clone, Copy)]
pub enum Layout {
    /// A disc or a dot in each cell from `origin`, under the machine's own cursor.
    Cells { origin: (i16, i16) },
    /// The large marks of 3moku, and a frame for a cursor.
    Drawn,
    /// What `sanmoku game` makes.
    Joined(Game),
}

/// In such a game: its picture, the corner of its reversi board, and its tic-tac-toe marks.
const JOINED_SIZE: (i16, i16) = (16, 12);
const JOINED_ORIGIN: (i16, i16) = (4, 2);
const JOINED_PITCH: i16 = 4;
const JOINED_MARKS: [(&str, char); 3] =
    [("         ", '-'), ("▚ ▞ █ ▞ ▚", 'x'), ("▞▀▚▌ ▐▚▄▞", 'o')];

impl Layout {
    pub fn is_joined(self) -> bool {
        matches!(self, Self::Joined(_))
    }

    /// Whether a row of a joined game's picture has these words.
    pub fn says(self, screen: &Screen, words: &str) -> bool {
        let (width, height) = JOINED_SIZE;
        let rows = screen.visible().chunks(screen.width()).take(height as usize);
        let mut places =
            rows.flat_map(|row| row[..row.len().min(width as usize)].windows(words.len()));
        places.any(|place| place == words.as_bytes())
    }

    pub fn shows_cursor(self, screen: &Screen) -> bool {
        match self {
            Self::Cells { .. } | Self::Joined(_) => screen.cursor_requested,
            Self::Drawn => self.cursor(screen).is_some(),
        }
    }

    /// The column and row of the board that the cursor is on.
    pub fn cursor(self, screen: &Screen) -> Option<(i16, i16)> {
        match self {
            Self::Cells { origin } => {
                let (x, y) = screen.cursor();
                Some((x - origin.0, y - origin.1))
            }
            Self::Joined(Game::Reversi) => Self::Cells { origin: JOINED_ORIGIN }.cursor(screen),
            Self::Joined(Game::TicTacToe) => {
                let (x, y) = screen.cursor();
                Some((x / JOINED_PITCH, y / JOINED_PITCH))
            }
            Self::Drawn => {
                let squares = (0..9).map(|number| (number % 3, number / 3));
                let mut framed = squares.filter(|&it| drawn(screen, it, 0, 0) == CURSOR_CORNER);
                framed.next().filter(|_| framed.next().is_none())
            }
        }
    }

    /// What the screen has on `square`, as the notation writes it; `?` for anything else.
    pub fn symbol(self, screen: &Screen, square: Square, person: Color) -> char {
        let (column, row) = (square.column() as i16, square.row() as i16);
        if let Self::Joined(game) = self {
            return joined_symbol(screen, game, (column, row));
        }
        if let Self::Cells { origin } = self {
            return match screen.cell(origin.0 + column, origin.1 + row) {
                b'.' => '-',
                0xE8 => 'b',
                0xE9 => 'w',
                _ => '?',
            };
        }
        let mark = (0..MARK_SIZE * MARK_SIZE)
            .map(|at| drawn(screen, (column, row), 1 + at % MARK_SIZE, 1 + at / MARK_SIZE));
        // In 3moku the person is always O, whoever starts; in the notation X starts.
        let (ring, cross) = if person == Color::Black { ('x', 'o') } else { ('o', 'x') };
        match () {
            _ if mark.clone().all(|character| character == ' ') => '-',
            _ if mark.clone().eq(RING.chars()) => ring,
            _ if mark.eq(CROSS.chars()) => cross,
            _ => '?',
        }
    }
}

fn joined_symbol(screen: &Screen, game: Game, (column, row): (i16, i16)) -> char {
    if game == Game::Reversi {
        return match screen.cell(JOINED_ORIGIN.0 + column, JOINED_ORIGIN.1 + row) {
            0x90 | b'+' => '-',
            0xE8 | b'O' => 'b',
            0xE9 | b'X' => 'w',
            _ => '?',
        };
    }
    let cell = |at: i16| screen.cell(column * JOINED_PITCH + at % 3, row * JOINED_PITCH + at / 3);
    let mark = (0..9).map(|at| charset::to_char(cell(at)));
    JOINED_MARKS.iter().find(|it| mark.clone().eq(it.0.chars())).map_or('?', |it| it.1)
}

/// The character at `x` and `y` within a square of 3moku.
fn drawn(screen: &Screen, (column, row): (i16, i16), x: i16, y: i16) -> char {
    let (left, top) = DRAWN_ORIGIN;
    charset::to_char(screen.cell(left + column * DRAWN_PITCH + x, top + row * DRAWN_PITCH + y))
}
