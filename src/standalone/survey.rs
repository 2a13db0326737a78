//! What a player needs of the machine: what can be proved of it, and what two games show.

use std::ops::Range;

use super::{Caveat, Obstacle, Sharing};
use crate::basic::keywords::{Command, Function};
use crate::games::{Color, Game, Record};
use crate::jobs::Context;
use crate::listing::analysis::footprint::{Effort, Footprint, Start};
use crate::listing::analysis::usage::Usage;
use crate::machine::{Address, Capacity, Machine, Screen};
use crate::players::{BasicPlayer, Entrant, Player, Seed, Turn};

pub const SCREEN: Range<usize> = 0x900..0xC00;
pub const PROGRAM: Range<usize> = 0xC00..0x1000;
/// The keys that wait, and the place where the game keeps its state.
const BEHIND_PROGRAM: Range<usize> = 0x1002..0x8000;
/// Among the patterns, the two discs.
const DISCS: Range<usize> = 0x40..0x50;
/// The argument of `VER` by which a player asks about its budget.
pub const BUDGET_LEFT: i16 = 100;

pub struct Survey {
    pub game: Game,
    /// As loading left it.
    pub machine: Machine,
    pub usage: Usage,
    pub footprint: Option<Footprint>,
    pub trial: Trial,
}

/// What was seen in a game with each colour.
#[derive(Default)]
pub struct Trial {
    /// The bytes of the program area that changed, from the first to the last.
    pub rewritten: Option<Range<usize>>,
    pub redraws_discs: bool,
    pub moves: u64,
    pub statements: u64,
}

impl Survey {
    pub fn of(entrant: &Entrant, game: Game, context: &Context) -> Result<Self, Obstacle> {
        let mut player = entrant.basic_player().ok_or(Obstacle::NoListing)?;
        let machine = player.computer().machine.clone();
        let usage = Usage::of(&machine.program).ok_or(Obstacle::UntidyLines)?;
        let uses_files = |what| matches!(what, Command::Save | Command::Load | Command::LoadAndRun);
        if let Some(command) = usage.commands.iter().find(|it| uses_files(it.what)) {
            return Err(Obstacle::UsesFiles { line: command.line.0 });
        }
        let mut trial = Trial::default();
        for color in Color::BOTH {
            trial.play(&mut player, &machine, game, color, context)?;
        }
        let footprint = Footprint::of(&machine, Start::Player, Effort::Thorough);
        Ok(Self { game, machine, usage, footprint, trial })
    }

    pub fn calls(&self, function: Function) -> bool {
        self.usage.functions.iter().any(|it| it.what == function)
    }

    pub fn may_read(&self, range: Range<usize>) -> bool {
        self.footprint.as_ref().is_none_or(|it| it.reads.span_in(range).is_some())
    }

    pub fn may_write(&self, range: Range<usize>) -> bool {
        self.footprint.as_ref().is_none_or(|it| it.writes.span_in(range).is_some())
    }

    fn reads_cells(&self) -> bool {
        [Function::ScreenCell, Function::Point, Function::Position]
            .into_iter()
            .any(|it| self.calls(it))
    }

    pub fn reads_screen(&self) -> bool {
        self.may_read(SCREEN) || self.reads_cells()
    }

    /// Whether it has a command that depends on the length of a row, other than `PRINT`.
    fn draws(&self) -> bool {
        use Command::*;
        self.usage.commands.iter().any(|it| match it.what {
            Locate => !matches!(it.arguments[..], [_, Some(..0)]),
            what => matches!(what, ClearScreen | Scroll | Draw | Video | List | Files | Help),
        })
    }

    /// Whether it can change the screen even if the cursor starts out of the way.
    pub fn spoils_screen(&self) -> bool {
        self.draws() || self.may_write(SCREEN)
    }

    /// Whether it may both read the screen and print on it.
    pub fn may_read_its_print(&self) -> bool {
        let is_hidden = self.machine.screen.cursor().1 < 0;
        self.usage.prints && self.footprint.as_ref().map_or(!is_hidden, |it| it.prints_on_screen)
    }

    /// The ways of sharing the screen that are worth trying, with the best first.
    pub fn sharings(&self) -> Vec<Sharing> {
        if !self.reads_screen() {
            vec![Sharing::Unshared]
        } else if self.needs_rows() {
            vec![Sharing::Windowed, Sharing::Swapped]
        } else if self.may_read_its_print() {
            vec![Sharing::Swapped, Sharing::Windowed]
        } else {
            vec![Sharing::Swapped]
        }
    }

    pub fn needs_rows(&self) -> bool {
        self.draws() || self.reads_cells()
    }

    /// What holds however the game is put together.
    pub fn caveats(&self) -> Vec<Caveat> {
        use Function::*;
        let mut caveats = Vec::new();
        for call in &self.usage.functions {
            let line = call.line.0;
            let caveat = match (call.what, &call.arguments[..]) {
                (Version, [Some(BUDGET_LEFT)]) => Caveat::Budget { line },
                (Version, [None])
                | (Tick | Inkey | Button | Sound | File | In | Analog | RadioIn, _) => {
                    Caveat::Surroundings { line }
                }
                _ => continue,
            };
            if !caveats
                .iter()
                .any(|it| std::mem::discriminant(it) == std::mem::discriminant(&caveat))
            {
                caveats.push(caveat);
            }
        }
        caveats.extend((!self.is_bounded()).then_some(Caveat::Unbounded));
        caveats
    }

    /// Whether it is proved to stay within the memory that a player is given.
    pub fn is_bounded(&self) -> bool {
        self.footprint.as_ref().is_some_and(|it| !it.touches(BEHIND_PROGRAM))
    }

    /// Whether the screen has the size that it has at power-on.
    pub fn starts_wide(&self) -> bool {
        self.machine.screen.width() == Screen::COLUMNS
    }
}

impl Trial {
    fn play(
        &mut self,
        player: &mut BasicPlayer,
        loaded: &Machine,
        game: Game,
        color: Color,
        context: &Context,
    ) -> Result<(), Obstacle> {
        let seed = Seed(color as u64);
        let (mut record, mut opponent) = (Record::new(game.start()), Entrant::random().player());
        let discs = Machine::new(Capacity::STANDARD).patterns;
        player.start_game(seed.child(0).random());
        opponent.start_game(seed.child(1).random());
        while let Some(turn) = Turn::after(&record) {
            let is_own = turn.position.to_move() == color;
            let mover: &mut dyn Player = if is_own { player } else { &mut *opponent };
            let square =
                mover.choose(&turn, context).map_err(|it| Obstacle::Forfeits(it.into()))?;
            record.play(square).expect("players answer with legal squares");
            let machine = &player.computer().machine;
            self.moves += u64::from(is_own);
            self.redraws_discs |= machine.patterns[DISCS] != discs[DISCS];
            let differs =
                |&at: &usize| machine.peek(Address(at as u16)) != loaded.peek(Address(at as u16));
            for at in PROGRAM.filter(differs) {
                let so_far = self.rewritten.take().unwrap_or(at..at);
                self.rewritten = Some(so_far.start.min(at)..so_far.end.max(at + 1));
            }
        }
        self.statements += player.statements();
        Ok(())
    }
}
