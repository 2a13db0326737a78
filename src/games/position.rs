//! A position of either game, and the rules that lead to the next.

use std::cmp::Ordering;
use std::fmt;

use super::kernel::{Kernel, Portable};
use super::{Bitboard, Color, Game, Scoring, Square, tictactoe};

/// The board and whose turn it is. `Display` gives the one-line notation.
///
/// Methods ending in `_with` take a [`Kernel`] and are always inlined, for hot loops.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    mine: Bitboard,
    theirs: Bitboard,
    holes: Bitboard,
    to_move: Color,
    game: Game,
}

impl Game {
    /// The usual first position.
    pub const fn start(self) -> Position {
        let (mine, theirs, holes) = match self {
            Self::Reversi => (0x0000_0008_1000_0000, 0x0000_0010_0800_0000, 0),
            Self::TicTacToe => (0, 0, !tictactoe::SQUARES.0),
        };
        let (mine, theirs, holes) = (Bitboard(mine), Bitboard(theirs), Bitboard(holes));
        Position { mine, theirs, holes, to_move: Color::Black, game: self }
    }
}

impl Position {
    /// Where the sets overlap, a hole wins over a disc and black over white.
    pub fn new(
        game: Game,
        black: Bitboard,
        white: Bitboard,
        holes: Bitboard,
        to_move: Color,
    ) -> Self {
        let holes = holes | game.start().holes;
        let (mine, theirs) = (black & !holes, white & !black & !holes);
        let position = Self { mine, theirs, holes, to_move: Color::Black, game };
        if to_move == Color::Black { position } else { position.pass() }
    }

    #[inline(always)]
    pub fn game(&self) -> Game {
        self.game
    }

    #[inline(always)]
    pub fn to_move(self) -> Color {
        self.to_move
    }

    /// The discs of the side to move.
    #[inline(always)]
    pub fn mine(&self) -> Bitboard {
        self.mine
    }

    #[inline(always)]
    pub fn theirs(&self) -> Bitboard {
        self.theirs
    }

    #[inline(always)]
    pub fn holes(&self) -> Bitboard {
        self.holes
    }

    #[inline(always)]
    pub fn empty(&self) -> Bitboard {
        !(self.mine | self.theirs | self.holes)
    }

    #[inline(always)]
    pub fn discs(&self, color: Color) -> Bitboard {
        if color == self.to_move { self.mine } else { self.theirs }
    }

    pub fn disc_at(&self, square: Square) -> Option<Color> {
        Color::BOTH.into_iter().find(|&color| self.discs(color).contains(square))
    }

    /// The legal squares: none if the side to move must pass or the game is over.
    pub fn moves(&self) -> Bitboard {
        self.moves_with(Portable)
    }

    #[inline(always)]
    pub fn moves_with(&self, kernel: impl Kernel) -> Bitboard {
        match self.game {
            Game::Reversi => kernel.moves(self.mine, self.theirs, self.empty()),
            Game::TicTacToe if self.winner().is_some() => Bitboard::EMPTY,
            Game::TicTacToe => self.empty(),
        }
    }

    /// The discs that a move on the empty `square` would flip: none in tic-tac-toe.
    pub fn flips(&self, square: Square) -> Bitboard {
        self.flips_with(Portable, square)
    }

    #[inline(always)]
    pub fn flips_with(&self, kernel: impl Kernel, square: Square) -> Bitboard {
        match self.game {
            Game::Reversi => kernel.flips(self.mine, self.theirs, square),
            Game::TicTacToe => Bitboard::EMPTY,
        }
    }

    /// The position after a move known to be legal. It is the other side's turn, if only to pass.
    #[must_use]
    pub fn play(&self, square: Square) -> Self {
        debug_assert!(self.moves().contains(square), "{square} is illegal on {self}");
        self.play_with(Portable, square)
    }

    #[must_use]
    #[inline(always)]
    pub fn play_with(&self, kernel: impl Kernel, square: Square) -> Self {
        let flipped = self.flips_with(kernel, square);
        let (mine, theirs) = (self.mine | flipped | Bitboard::of(square), self.theirs ^ flipped);
        Self { mine, theirs, ..*self }.pass()
    }

    /// The same board with the other side to move.
    #[must_use]
    #[inline(always)]
    pub fn pass(&self) -> Self {
        Self { mine: self.theirs, theirs: self.mine, to_move: !self.to_move, ..*self }
    }

    pub fn must_pass(&self) -> bool {
        self.moves().is_empty() && !self.pass().moves().is_empty()
    }

    /// This position, or the next if a pass is forced. The result has moves unless the game is over.
    #[must_use]
    pub fn skip_pass(&self) -> Self {
        if self.must_pass() { self.pass() } else { *self }
    }

    pub fn is_over(&self) -> bool {
        self.moves().is_empty() && self.pass().moves().is_empty()
    }

    /// The result for the side to move if the game ended here: its lead in discs, or in tic-tac-toe
    /// 1, 0 or -1.
    #[inline]
    pub fn score(&self, scoring: Scoring) -> i32 {
        match self.game {
            Game::Reversi => {
                scoring.score(self.mine.len() as i32 - self.theirs.len() as i32, self.empty().len())
            }
            Game::TicTacToe => {
                tictactoe::has_line(self.mine) as i32 - tictactoe::has_line(self.theirs) as i32
            }
        }
    }

    /// Who would have won if the game ended here.
    #[inline]
    pub fn winner(&self) -> Option<Color> {
        match self.score(Scoring::Plain).cmp(&0) {
            Ordering::Greater => Some(self.to_move),
            Ordering::Equal => None,
            Ordering::Less => Some(!self.to_move),
        }
    }

    /// The character that the notation has for what is on `square`.
    pub fn symbol(&self, square: Square) -> char {
        match self.disc_at(square) {
            Some(color) => self.letter(color),
            None if self.holes.contains(square) => '#',
            None => '-',
        }
    }

    fn letter(&self, color: Color) -> char {
        match (self.game, color) {
            (Game::Reversi, Color::Black) => 'b',
            (Game::Reversi, Color::White) => 'w',
            (Game::TicTacToe, Color::Black) => 'x',
            (Game::TicTacToe, Color::White) => 'o',
        }
    }

    /// The board as labelled rows, each ending in a newline. It can be read back as a board file.
    pub fn diagram(&self) -> String {
        self.diagram_of(1, |square| self.symbol(square).to_string())
    }

    /// Labelled rows that show `cell` of each square, right-aligned in `width` characters.
    pub fn diagram_of(&self, width: usize, cell: impl Fn(Square) -> String) -> String {
        let mut text = String::from(" ");
        text.extend(('a'..).take(self.game.size()).map(|letter| format!(" {letter:>width$}")));
        for square in self.game.squares() {
            if square.column() == 0 {
                text += &format!("\n{}", square.row() + 1);
            }
            text += &format!(" {:>width$}", cell(square));
        }
        text + "\n"
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let cells: String = self.game.squares().map(|square| self.symbol(square)).collect();
        write!(f, "{cells}{}", self.letter(self.to_move))
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
