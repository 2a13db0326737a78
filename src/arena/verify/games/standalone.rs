//! Holding a game that was made of a player to the rules, and to that player's own moves.

use serde::{Deserialize, Serialize};

use super::expected::Expected;
use super::layout::Layout;
use super::sitting::{Sitting, Subject};
use crate::arena::real_board::RealBoardTime;
use crate::arena::verify::{Agreement, Mismatch};
use crate::basic::Computer;
use crate::games::{Color, Game, Record};
use crate::i18n::{Localize, Message, msg};
use crate::jobs::Context;
use crate::machine::{Capacity, code};
use crate::players::{Entrant, Seed};
use crate::standalone::{self, Standalone};

/// The games of the quick check, which are played one after another on one machine.
const QUICK_REVERSI: u64 = 8;
const QUICK_TICTACTOE: u64 = 40;
/// After a game with each colour, a slow player is let off the rest once it has run this much.
const QUICK_STATEMENTS: u64 = 200_000_000;
const GLANCE: u64 = 2000;

/// Slots, and the player whose moves they should make.
#[derive(Clone, Serialize, Deserialize)]
pub struct StandaloneCheck {
    /// What to call the slots.
    pub name: String,
    pub game: Game,
    pub slots: Vec<Vec<u8>>,
    pub player: Entrant,
}

/// How long things would take on a real board.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Timing {
    /// The player's moves, with the statements of all and of the longest.
    pub moves: u64,
    statements: u64,
    longest: u64,
    /// The times that the person waited for their turn, and the seconds that the game itself took.
    waits: u64,
    seconds_of_game: f64,
}

impl Timing {
    pub(super) fn add_move(&mut self, statements: u64) {
        self.moves += 1;
        self.statements += statements;
        self.longest = self.longest.max(statements);
    }

    /// `thought` is the statements of that time which were the player's.
    pub(super) fn add_wait(&mut self, seconds: f64, thought: u64) {
        self.waits += 1;
        self.seconds_of_game += seconds - RealBoardTime::of_statements(thought as f64, 0).mean;
    }

    pub fn of_player(&self) -> RealBoardTime {
        RealBoardTime::of_statements(
            self.statements as f64 / self.moves.max(1) as f64,
            self.longest,
        )
    }

    /// What the game adds between two turns of the person, in seconds.
    pub fn of_game(&self) -> f64 {
        self.seconds_of_game / self.waits.max(1) as f64
    }
}

/// A game that has passed the quick check.
#[derive(Clone, Serialize, Deserialize)]
pub struct Joined {
    pub standalone: Standalone,
    pub games: u64,
    pub timing: Timing,
}

impl Joined {
    /// The best game that can be made of the listing `player`, or why there is none.
    pub fn of(
        player: &Entrant,
        title: &str,
        game: Game,
        context: &Context,
    ) -> Result<Self, Message> {
        let (mut reasons, mut difference) = (Vec::<Message>::new(), None);
        let mut note = |reason: Message| {
            if !reasons.iter().any(|it| it.english() == reason.english()) {
                reasons.push(reason);
            }
        };
        for candidate in standalone::candidates(player, title, game, context) {
            let Ok(standalone) = candidate.map_err(|obstacle| note(obstacle.localize())) else {
                continue;
            };
            let (name, slots) = (player.name().into(), standalone.slots.clone());
            match (StandaloneCheck { name, game, slots, player: player.clone() }).quick(context) {
                Ok((games, timing)) => return Ok(Self { standalone, games, timing }),
                Err(mismatch) => {
                    standalone.caveats.iter().for_each(|it| note(it.localize()));
                    difference.get_or_insert(mismatch);
                }
            }
        }
        let name = player.name();
        let verdict = msg!("{name} cannot be made into a game.", "{name} は、ゲームにできません。");
        let difference = difference.map(|Mismatch { record, found, expected, .. }| {
            msg!(
                "When it was tried, after \"{record}\": {found}, but {expected}.",
                "ためしてみると、「{record}」のあとで、{found}ところが、{expected}",
                found,
                expected
            )
        });
        Err(Message::lines([verdict].into_iter().chain(reasons).chain(difference)))
    }
}

impl StandaloneCheck {
    /// Part `index` of the long check: every game of tic-tac-toe with one colour, or a random game
    /// of reversi. Some follow another game, of which the player must remember nothing.
    pub fn play(&self, index: u64, seed: Seed, context: &Context) -> Agreement {
        let (seed, person) = (seed.child(index), Color::BOTH[index as usize % 2]);
        let (mut sitting, mut agreement) = (self.sit_down(context), Agreement::default());
        let mut play = || {
            if self.game == Game::TicTacToe || index % 8 >= 6 {
                self.play_game(&mut sitting, !person, seed.child(0))?;
            }
            if self.game == Game::Reversi {
                let moves = self.play_game(&mut sitting, person, seed.child(1))?;
                agreement.add(Agreement::of_game(Ok(moves)));
                return Ok(());
            }
            self.start_game(&mut sitting, person, seed.child(1))?;
            sitting.clone().play_every_game(&mut agreement)
        };
        let mismatch = play().err();
        Agreement { mismatch, ..agreement }
    }

    /// Gives the number of games, which are always the same ones.
    fn quick(&self, context: &Context) -> Result<(u64, Timing), Mismatch> {
        let most = if self.game == Game::Reversi { QUICK_REVERSI } else { QUICK_TICTACTOE };
        let (mut sitting, mut games) = (self.sit_down(context), 0);
        while games < 2 || games < most && sitting.timing.statements < QUICK_STATEMENTS {
            self.play_game(&mut sitting, Color::BOTH[games as usize % 2], Seed(0).child(games))?;
            games += 1;
        }
        Ok((games, sitting.timing))
    }

    fn sit_down<'a>(&'a self, context: &'a Context) -> Sitting<'a> {
        let Self { name, game, slots, player } = self;
        let layout = Layout::Joined(*game);
        let mut computer = Computer::new(Capacity::STANDARD);
        computer.enter(b"LRUN0").expect("the line is short");
        Sitting::new(
            Subject { name, game: *game, layout, glance: GLANCE, slots, context },
            computer,
            player,
        )
    }

    /// Plays at random from the title to the end, and asks for another game.
    fn play_game(&self, sitting: &mut Sitting, person: Color, seed: Seed) -> Result<u64, Mismatch> {
        self.start_game(sitting, person, seed)?;
        let moves = sitting.play_random_game(seed.child(1).random())?;
        // A key that comes before the result has been up for a moment is dropped.
        let until = sitting.computer.machine.clock.after_frames(1);
        sitting.wait_for(Expected::End, |it| it.computer.machine.clock.now() >= until)?;
        sitting.computer.type_key(b' ');
        Ok(moves)
    }

    /// Chooses who starts. The game and the player are given the same random numbers.
    fn start_game(&self, sitting: &mut Sitting, person: Color, seed: Seed) -> Result<(), Mismatch> {
        (sitting.person, sitting.record) = (person, Record::new(self.game.start()));
        sitting.wait_for(Expected::Title, |it| it.says(">\0YOU START"))?;
        if person == Color::White {
            sitting.computer.type_key(code::DOWN);
            sitting.wait_for(Expected::EitherSideStarts, |it| it.says(">\0CPU STARTS"))?;
        }
        sitting.computer.type_key(b' ');
        sitting.computer.machine.random = seed.child(0).random();
        sitting.opponent.0.start_game(seed.child(0).random());
        sitting.wait_for(Expected::FirstPosition, |it| !it.says("START") && it.shows_position())
    }
}
