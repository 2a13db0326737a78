//! Playing the bundled games through their keys, and reading the board off the screen.

mod layout;

use super::{Agreement, Mismatch};
use crate::basic::{Computer, Stop};
use crate::games::{Color, Game, Record, Square};
use crate::i18n::{Message, msg};
use crate::jobs::Context;
use crate::machine::{Button, Capacity, Random, code};
use crate::players::{Entrant, Seed, Turn};
use crate::{bundled, listing};
use layout::Layout;

/// How many looks at the screen a program gets to show what it should.
const PATIENCE: usize = 5000;
/// How many frames a key that should do nothing is given to do something.
const FRAMES_TO_IGNORE_A_KEY: u64 = 12;

/// A game that a person plays, and where it shows its board.
#[derive(Clone, Copy)]
pub struct ThroughKeys {
    pub name: &'static str,
    pub game: Game,
    /// The native player whose moves its opponent makes.
    pub opponent: &'static str,
    layout: Layout,
    /// The most statements between two looks at the screen. It is also looked at in every `WAIT`.
    glance: u64,
}

impl ThroughKeys {
    pub const ALL: [Self; 3] = [
        Self {
            name: "3moku",
            game: Game::TicTacToe,
            opponent: "lines",
            layout: Layout::Drawn,
            glance: 10,
        },
        Self {
            name: "reversi7",
            game: Game::Reversi,
            opponent: "first",
            layout: Layout::Cells { origin: (4, 2) },
            glance: 10_000,
        },
        Self {
            name: "reversi",
            game: Game::Reversi,
            opponent: "first",
            layout: Layout::Cells { origin: (4, 0) },
            glance: 10_000,
        },
    ];

    pub fn text(self) -> &'static [u8] {
        bundled::program(self.name).expect("it is in programs/")
    }

    /// Plays `text`: every game of tic-tac-toe with one colour, or random game `index` of reversi.
    pub fn play(self, text: &[u8], index: u64, seed: Seed, context: &Context) -> Agreement {
        let mut computer = Computer::new(Capacity::STANDARD);
        let loaded = listing::parse(text).and_then(|listing| listing.load_into(&mut computer));
        loaded.expect("the bundled games load");
        let sitting = Sitting {
            program: self,
            opponent: &Entrant::bundled(self.opponent, self.game),
            context,
            computer,
            person: Color::BOTH[index as usize % 2],
            record: Record::new(self.game.start()),
            end: None,
        };
        if self.game == Game::Reversi {
            return Agreement::of_game(sitting.play_random_game(seed.child(index).random()));
        }
        let mut agreement = Agreement::default();
        let played = sitting.toss_coin().and_then(|it| it.play_every_game(&mut agreement));
        Agreement { mismatch: played.err(), ..agreement }
    }
}

/// What a correct game does next.
#[derive(Clone, Copy)]
enum Expected {
    AsksForMove,
    EitherSideStarts,
    FirstPosition,
    Count([u32; 2]),
    End,
    BoardAfter(Square),
    Refusal(Square),
    CursorStep,
}

impl Expected {
    fn message(self) -> Message {
        match self {
            Self::AsksForMove => {
                msg!("a correct game asks for a move", "正しいゲームなら、次の手を待ちます。")
            }
            Self::EitherSideStarts => msg!(
                "a correct game lets either side start",
                "正しいゲームなら、どちらも先手になれます。"
            ),
            Self::FirstPosition => msg!(
                "a correct game shows the first position",
                "正しいゲームなら、はじめの局面を表示します。"
            ),
            Self::Count([own, other]) => msg!(
                "a correct game counts {own} to {other}",
                "正しいゲームなら、{own} 対 {other} と数えます。"
            ),
            Self::End => {
                msg!("a correct game ends the game", "正しいゲームなら、ここで終わります。")
            }
            Self::BoardAfter(square) => msg!(
                "a correct game shows this board after {square}",
                "正しいゲームなら、{square} のあとにこのボードを表示します。"
            ),
            Self::Refusal(square) => msg!(
                "a correct game refuses {square}",
                "正しいゲームなら、{square} には打たせません。"
            ),
            Self::CursorStep => msg!(
                "a correct game moves the cursor one square",
                "正しいゲームなら、カーソルを 1 マス動かします。"
            ),
        }
    }
}

/// A person in front of the running program, who keeps the score by the native rules.
#[derive(Clone)]
struct Sitting<'a> {
    program: ThroughKeys,
    opponent: &'a Entrant,
    context: &'a Context,
    computer: Computer,
    person: Color,
    record: Record,
    /// How the program ended, once it has.
    end: Option<Result<(), String>>,
}

impl Sitting<'_> {
    /// Starts 3moku with the first seed whose toss gives the person their colour.
    fn toss_coin(self) -> Result<Self, Mismatch> {
        for seed in 0..64 {
            let mut sitting = self.clone();
            sitting.computer.machine.random = Random::from_seed(seed);
            sitting.computer.start();
            sitting.wait_for(Expected::AsksForMove, Self::asks_for_move)?;
            if sitting.shows_position() == (self.person == Color::Black) {
                return Ok(sitting);
            }
        }
        Err(self.mismatch(Expected::EitherSideStarts))
    }

    /// Adds each game to `agreement`.
    fn play_every_game(mut self, agreement: &mut Agreement) -> Result<(), Mismatch> {
        if !self.watch_opponent()? {
            agreement.add(Agreement::of_game(Ok(self.record.plies().len() as u64)));
            return Ok(());
        }
        if let Some(ply) = self.record.plies().last() {
            self.try_illegal(ply.square)?;
        }
        self.record.position().moves().into_iter().try_for_each(|square| {
            let mut branch = self.clone();
            branch.place(square)?;
            branch.play_every_game(agreement)
        })
    }

    fn play_random_game(mut self, mut random: Random) -> Result<u64, Mismatch> {
        self.computer.start();
        self.look();
        self.computer.type_key(if self.person == Color::Black { b'1' } else { b'2' });
        self.computer.type_key(code::ENTER);
        self.wait_for(Expected::FirstPosition, Self::shows_position)?;
        while self.watch_opponent()? {
            let moves = self.record.position().moves();
            let stray = Square::from_index(random.rnd(64) as usize);
            if !moves.contains(stray) {
                self.try_illegal(stray)?;
            }
            let drawn = random.rnd(moves.len() as i16) as usize;
            self.place(moves.into_iter().nth(drawn).expect("it is one of their number"))?;
        }
        // The count is the first two numbers on the screen: the person's, then the computer's.
        let screen = String::from_utf8_lossy(self.computer.machine.screen.visible());
        let shown = screen
            .split(|c: char| !c.is_ascii_digit())
            .filter_map(|digits| digits.parse::<u32>().ok());
        let counts =
            [self.person, !self.person].map(|color| self.record.position().discs(color).len());
        match shown.take(2).eq(counts) {
            true => Ok(self.record.plies().len() as u64),
            false => Err(self.mismatch(Expected::Count(counts))),
        }
    }

    /// Checks each move of the opponent. True if it is then the person's turn, false at the end.
    fn watch_opponent(&mut self) -> Result<bool, Mismatch> {
        while let Some(turn) = Turn::after(&self.record) {
            if turn.position.to_move() == self.person {
                self.wait_for(Expected::AsksForMove, |sitting| {
                    sitting.asks_for_move() && sitting.shows_position()
                })?;
                return Ok(true);
            }
            let square = self
                .opponent
                .player()
                .choose(&turn, self.context)
                .expect("native players never forfeit");
            self.see_move(square)?;
        }
        self.wait_for(Expected::End, |sitting| sitting.end == Some(Ok(())))?;
        Ok(false)
    }

    fn see_move(&mut self, square: Square) -> Result<(), Mismatch> {
        self.record.play(square).expect("only legal moves are made");
        self.wait_for(Expected::BoardAfter(square), Self::shows_position)
    }

    fn place(&mut self, square: Square) -> Result<(), Mismatch> {
        self.walk_to(square)?;
        self.holding(b' ', |sitting| sitting.see_move(square))
    }

    fn try_illegal(&mut self, square: Square) -> Result<(), Mismatch> {
        self.walk_to(square)?;
        let until = self.computer.machine.clock.after_frames(FRAMES_TO_IGNORE_A_KEY);
        let expected = Expected::Refusal(square);
        self.holding(b' ', |sitting| {
            sitting.wait_for(expected, |sitting| sitting.computer.machine.clock.now() >= until)
        })?;
        if self.shows_position() { Ok(()) } else { Err(self.mismatch(expected)) }
    }

    fn walk_to(&mut self, square: Square) -> Result<(), Mismatch> {
        let (column, row) = (square.column() as i16, square.row() as i16);
        loop {
            let (x, y) = self.cursor().ok_or_else(|| self.mismatch(Expected::AsksForMove))?;
            let (key, next) = match () {
                _ if x < column => (code::RIGHT, (x + 1, y)),
                _ if x > column => (code::LEFT, (x - 1, y)),
                _ if y < row => (code::DOWN, (x, y + 1)),
                _ if y > row => (code::UP, (x, y - 1)),
                _ => return Ok(()),
            };
            let has_moved = |sitting: &Self| sitting.cursor() == Some(next);
            self.holding(key, |sitting| sitting.wait_for(Expected::CursorStep, has_moved))?;
        }
    }

    fn holding<T>(&mut self, key: u8, action: impl FnOnce(&mut Self) -> T) -> T {
        let button = Button::typing(key).expect("arrows and space are buttons");
        self.computer.machine.keyboard.set_held(button, true);
        self.computer.type_key(key);
        let result = action(self);
        self.computer.machine.keyboard.set_held(button, false);
        result
    }

    fn wait_for(
        &mut self,
        expected: Expected,
        is_so: impl Fn(&Self) -> bool,
    ) -> Result<(), Mismatch> {
        for _ in 0..PATIENCE {
            if is_so(self) {
                return Ok(());
            } else if self.end.is_some() {
                break;
            }
            self.look();
        }
        Err(self.mismatch(expected))
    }

    /// Lets the program run until the next look at the screen.
    fn look(&mut self) {
        if let Stop::Ended(end) = self.computer.run(self.program.glance) {
            self.end = Some(end.map_err(|fault| fault.to_string()));
        }
    }

    fn cursor(&self) -> Option<(i16, i16)> {
        self.program.layout.cursor(&self.computer.machine.screen)
    }

    fn asks_for_move(&self) -> bool {
        self.program.layout.shows_cursor(&self.computer.machine.screen)
    }

    fn shown(&self, square: Square) -> char {
        self.program.layout.symbol(&self.computer.machine.screen, square, self.person)
    }

    fn shows_position(&self) -> bool {
        let position = self.record.position();
        self.program.game.squares().all(|square| self.shown(square) == position.symbol(square))
    }

    fn mismatch(&self, expected: Expected) -> Mismatch {
        let shown: String = self.program.game.squares().map(|square| self.shown(square)).collect();
        let name = self.program.name;
        let found = match &self.end {
            Some(Err(fault)) => {
                msg!("{name} stops with {fault}", "{name} は {fault} で止まります。")
            }
            _ => msg!("{name} shows {shown}", "{name} は {shown} を表示します。"),
        };
        let (position, record) = (self.record.position(), self.record.to_string());
        Mismatch { position, record, found, expected: expected.message(), forfeits: Vec::new() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::basic::Pace;

    fn check(program: ThroughKeys, text: &str, games: u64) -> Agreement {
        let (mut agreement, context) =
            (Agreement::default(), Context::new(crate::host::Host::usual()));
        for index in 0..games {
            if agreement.mismatch.is_none() {
                agreement.add(program.play(text.as_bytes(), index, Seed(1), &context));
            }
        }
        agreement
    }

    #[test]
    fn a_game_broken_on_purpose_is_caught() {
        let [three_moku, reversi7, reversi] = ThroughKeys::ALL;
        for (program, right, wrong, expected) in [
            (three_moku, "V>B", "V>=B", "shows this board"),
            (three_moku, "I+T/2", "I+T/4", "shows this board"),
            (three_moku, "K=DOWN", "K=0", "moves the cursor"),
            (reversi7, "FORD=0TO8", "FORD=0TO7", "shows this board"),
            (reversi7, "DEC$(A,3)", "DEC$(A+1,3)", "counts"),
            (reversi, "K=32 AND PEEK(#700+M)", "K=32", "refuses"),
            (reversi, "IF !N AND P END", "IF !N END", "a correct game"),
        ] {
            let text = String::from_utf8_lossy(program.text()).replace(right, wrong);
            let mismatch = check(program, &text, 12).mismatch.expect(wrong);
            assert!(mismatch.expected.english().contains(expected), "{wrong}: {mismatch:?}");
        }
    }

    #[test]
    fn the_opponent_of_reversi_can_be_replaced_by_a_players_lines() {
        let greedy = "910 H=0:FOR I=64 TO 63+N:C=PEEK(#700+[I]):IF C>H H=C:M=[I]\n920 NEXT";
        let program = ThroughKeys { opponent: "greedy", ..ThroughKeys::ALL[2] };
        let text = String::from_utf8_lossy(program.text()).replace("910 M=[64]", greedy);
        let check = check(program, &text, 4);
        assert_eq!(check.games, 4, "{:?}", check.mismatch);
    }

    #[test]
    fn reversi7_is_seven_lines_that_can_be_typed_into_a_real_board() {
        let mut computer = Computer::new(Capacity::STANDARD);
        let listing = listing::parse(bundled::program("reversi7").unwrap()).unwrap();
        listing.load_into(&mut computer).unwrap();
        let program = &computer.machine.program;
        assert_eq!(program.lines().count(), 7);
        assert_eq!(crate::listing::pace_named_in(program), Some(Pace::MAX));
        assert!(
            program.lines().all(|line| line.text.len() + 2 <= crate::machine::PROMPT_LINE_LENGTH)
        );
    }
}
