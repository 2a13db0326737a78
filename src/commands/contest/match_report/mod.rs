//! The report of a match: its text, its data, and the verdict that both give.

mod data;
mod sentence;
mod text;

use serde::Serialize;

use crate::arena::statistics::Finding;
use crate::arena::{MatchJob, Verdict};
use crate::games::Game;
use crate::jobs::Run;
use crate::report::{Document, Report};

pub struct MatchReport<'a> {
    pub job: &'a MatchJob,
    pub run: Run,
}

impl Report for MatchReport<'_> {
    fn document(&self) -> Document {
        self.text()
    }

    fn data(&self) -> impl Serialize {
        self.match_data()
    }
}

impl MatchReport<'_> {
    fn names(&self) -> [String; 2] {
        match self.job.entrants().map(|entrant| entrant.name()) {
            [a, b] if a == b => [format!("{a} (A)"), format!("{b} (B)")],
            names => names.map(String::from),
        }
    }

    fn game(&self) -> Game {
        self.job.conditions().start.start().game()
    }

    fn is_reversi(&self) -> bool {
        self.game() == Game::Reversi
    }

    fn neither_moved(&self) -> bool {
        self.job.tally().sides.iter().all(|side| side.forfeited() > 0 && !side.has_moved())
    }

    /// Where a test chose when to stop, its finding counts and the interval, which assumes a fixed
    /// number of games, does not.
    fn verdict(&self) -> Verdict {
        match (self.job.results().verdict(), self.job.finding()) {
            (verdict, _) if verdict == Verdict::Repeated || self.job.sprt().is_none() => verdict,
            (_, Some(Finding::Better)) => Verdict::Better,
            (_, Some(Finding::Worse)) => Verdict::Worse,
            _ => Verdict::Unclear,
        }
    }
}
