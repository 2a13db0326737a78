//! A person who plays a running program, and notices anything wrong on its screen.

use super::expected::Expected;
use super::layout::Layout;
use super::standalone::Timing;
use crate::arena::real_board::RealBoardTime;
use crate::arena::verify::{Agreement, Mismatch};
use crate::basic::{Computer, FileAnswer, FileRequest, Stop};
use crate::games::{Color, Game, Record, Square};
use crate::i18n::{Localize, msg};
use crate::jobs::Context;
use crate::machine::{Button, FileId, Random, Time, code};
use crate::players::{Entrant, Forfeit, Player, Turn};

/// How many looks at the screen a program gets to show what it should.
const PATIENCE: usize = 5000;
/// How many frames a key that should do nothing is given to do something.
const FRAMES_TO_IGNORE_A_KEY: u64 = 12;

/// The program that is played.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub name: &'a str,
    pub game: Game,
    pub layout: Layout,
    /// The most statements between two looks at the screen. It is also looked at in every `WAIT`.
    pub glance: u64,
    /// What it can load. Nothing can be saved.
    pub slots: &'a [Vec<u8>],
    pub context: &'a Context,
}

pub struct Opponent(pub Box<dyn Player>);

impl Clone for Opponent {
    fn clone(&self) -> Self {
        Self(self.0.fork())
    }
}

/// A person in front of the running program, who keeps the score by the native rules.
#[derive(Clone)]
pub struct Sitting<'a> {
    subject: Subject<'a>,
    /// The player whose moves the program should make.
    pub opponent: Opponent,
    pub computer: Computer,
    pub person: Color,
    pub record: Record,
    pub timing: Timing,
    /// The statements that the opponent's latest move took.
    thought: u64,
    /// How the program ended, once it has.
    end: Option<Result<(), String>>,
}

impl<'a> Sitting<'a> {
    pub fn new(subject: Subject<'a>, computer: Computer, opponent: &Entrant) -> Self {
        Self {
            subject,
            opponent: Opponent(opponent.player()),
            computer,
            person: Color::Black,
            record: Record::new(subject.game.start()),
            timing: Timing::default(),
            thought: 0,
            end: None,
        }
    }

    /// Starts 3moku with the first seed whose toss gives the person their colour.
    pub fn toss_coin(self) -> Result<Self, Mismatch> {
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
    pub fn play_every_game(mut self, agreement: &mut Agreement) -> Result<(), Mismatch> {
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

    /// Gives the number of moves.
    pub fn play_random_game(&mut self, mut random: Random) -> Result<u64, Mismatch> {
        while self.watch_opponent()? {
            let moves = self.record.position().moves();
            let stray = Square::from_index(random.rnd(64) as usize);
            if !moves.contains(stray) && self.subject.game.squares().any(|it| it == stray) {
                self.try_illegal(stray)?;
            }
            let drawn = random.rnd(moves.len() as i16) as usize;
            self.place(moves.into_iter().nth(drawn).expect("it is one of their number"))?;
        }
        if self.subject.game == Game::TicTacToe {
            return Ok(self.record.plies().len() as u64);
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
        let is_joined = self.subject.layout.is_joined();
        let (started, statements) = (self.seconds(), self.opponent.0.statements());
        loop {
            if is_joined && self.record.just_passed() && !self.record.position().is_over() {
                let is_own = self.record.position().to_move() != self.person;
                self.wait_for_words(if is_own { "YOU PASS" } else { "CPU PASSES" })?;
            }
            let Some(turn) = Turn::after(&self.record) else { break };
            if turn.position.to_move() == self.person {
                self.wait_for(Expected::AsksForMove, |sitting| {
                    sitting.asks_for_move() && sitting.shows_position()
                })?;
                let thought = self.opponent.0.statements() - statements;
                self.timing.add_wait(self.seconds() - started, thought);
                return Ok(true);
            }
            let before = self.opponent.0.statements();
            let square = match self.opponent.0.choose(&turn, self.subject.context) {
                Ok(square) => square,
                Err(forfeit) => return Err(self.forfeited(&forfeit)),
            };
            self.thought = self.opponent.0.statements() - before;
            self.timing.add_move(self.thought);
            self.see_move(square)?;
        }
        match self.record.position().winner().map(|winner| winner == self.person) {
            _ if !is_joined => self.wait_for(Expected::End, |it| it.end == Some(Ok(()))),
            Some(true) => self.wait_for_words("YOU WIN!"),
            Some(false) => self.wait_for_words("CPU WINS"),
            None => self.wait_for_words("A DRAW"),
        }?;
        Ok(false)
    }

    /// The time that a real board would have taken so far. Here only waiting moves the clock.
    fn seconds(&self) -> f64 {
        let waited = self.computer.machine.clock.frames() as f64 / Time::FRAMES_A_SECOND as f64;
        waited + RealBoardTime::of_statements(self.computer.statements() as f64, 0).mean
    }

    pub fn says(&self, words: &str) -> bool {
        self.subject.layout.says(&self.computer.machine.screen, words)
    }

    pub fn wait_for_words(&mut self, words: &'static str) -> Result<(), Mismatch> {
        self.wait_for(Expected::Says(words), |sitting| sitting.says(words))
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

    pub fn holding<T>(&mut self, key: u8, action: impl FnOnce(&mut Self) -> T) -> T {
        let button = Button::typing(key).expect("arrows and space are buttons");
        self.computer.machine.keyboard.set_held(button, true);
        self.computer.type_key(key);
        let result = action(self);
        self.computer.machine.keyboard.set_held(button, false);
        result
    }

    pub fn wait_for(
        &mut self,
        expected: Expected,
        is_so: impl Fn(&Self) -> bool,
    ) -> Result<(), Mismatch> {
        for _ in 0..PATIENCE {
            if is_so(self) {
                return Ok(());
            } else if self.end.is_some() || self.subject.context.is_stopped() {
                break;
            }
            self.look();
        }
        Err(self.mismatch(expected))
    }

    /// Lets the program run until the next look at the screen.
    pub fn look(&mut self) {
        // There is patience for several times the thought that the move should take.
        match self.computer.run(self.subject.glance + self.thought / 1000) {
            // A game that has left keys waiting is about to type its way on.
            Stop::Ended(Ok(())) if self.subject.layout.is_joined() => {}
            Stop::Ended(end) => self.end = Some(end.map_err(|fault| fault.to_string())),
            Stop::WantsFile(FileRequest::Load(FileId::Slot(slot))) => {
                let found = self.subject.slots.get(usize::from(slot)).cloned();
                self.computer.answer_file(found.map_or(FileAnswer::Failed, FileAnswer::Found));
            }
            _ => {}
        }
    }

    fn cursor(&self) -> Option<(i16, i16)> {
        self.subject.layout.cursor(&self.computer.machine.screen)
    }

    fn asks_for_move(&self) -> bool {
        self.subject.layout.shows_cursor(&self.computer.machine.screen)
    }

    fn shown(&self, square: Square) -> char {
        self.subject.layout.symbol(&self.computer.machine.screen, square, self.person)
    }

    pub fn shows_position(&self) -> bool {
        let position = self.record.position();
        self.subject.game.squares().all(|square| self.shown(square) == position.symbol(square))
    }

    fn forfeited(&self, forfeit: &Forfeit) -> Mismatch {
        let (name, why) = (self.subject.name, forfeit.localize());
        let found = msg!("{name} forfeits: {why}", "{name} は反則負けになります。{why}", why);
        let expected = msg!("a game needs a move", "ゲームには、打つ手が必要です。");
        Mismatch { found, expected, ..self.mismatch(Expected::End) }
    }

    pub fn mismatch(&self, expected: Expected) -> Mismatch {
        let shown: String = self.subject.game.squares().map(|square| self.shown(square)).collect();
        let name = self.subject.name;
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
