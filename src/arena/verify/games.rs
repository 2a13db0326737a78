//! Playing whole games through their keys, and reading the board off the screen.

mod expected;
mod layout;
mod sitting;
mod standalone;

use super::Agreement;
use crate::basic::Computer;
use crate::games::{Color, Game};
use crate::jobs::Context;
use crate::machine::{Capacity, code};
use crate::players::{Entrant, Seed};
use crate::{bundled, listing};
use expected::Expected;
use layout::Layout;
use sitting::{Sitting, Subject};
pub use standalone::{Joined, StandaloneCheck};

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
        let Self { name, game, layout, glance, .. } = self;
        let subject = Subject { name, game, layout, glance, slots: &[], context };
        let opponent = Entrant::bundled(self.opponent, self.game);
        let mut sitting = Sitting::new(subject, computer, &opponent);
        sitting.person = Color::BOTH[index as usize % 2];
        if self.game == Game::Reversi {
            sitting.computer.start();
            sitting.look();
            sitting.computer.type_key(if sitting.person == Color::Black { b'1' } else { b'2' });
            sitting.computer.type_key(code::ENTER);
            let started = sitting.wait_for(Expected::FirstPosition, Sitting::shows_position);
            let played =
                started.and_then(|()| sitting.play_random_game(seed.child(index).random()));
            return Agreement::of_game(played);
        }
        let mut agreement = Agreement::default();
        let played = sitting.toss_coin().and_then(|it| it.play_every_game(&mut agreement));
        Agreement { mismatch: played.err(), ..agreement }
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
