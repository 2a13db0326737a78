//! One side of the table: a person, or a player that thinks while the screen carries on.

use super::job::{Frame, Job};
use super::watch::Watch;
use crate::games::{Record, Square};
use crate::players::{Entrant, Forfeit, Player, Seed, Turn};

pub struct Seat {
    pub name: String,
    /// `None` for a person.
    pub mind: Option<Mind>,
}

impl Seat {
    /// What a person is called, on the command line too.
    pub const PERSON: &str = "human";

    pub fn person() -> Self {
        Self { name: Self::PERSON.into(), mind: None }
    }

    pub fn of(entrant: &Entrant) -> Self {
        let player = entrant
            .basic_player()
            .map_or_else(|| Seated::Other(entrant.player()), |it| Seated::Listing(it.into()));
        let watch = entrant.basic_player().map(|listing| Box::new(Watch::new(listing)));
        let mind = Mind { player, earlier: Vec::new(), thought: Thought::None, watch };
        Self { name: entrant.name().into(), mind: Some(mind) }
    }
}

pub struct Mind {
    /// The player as it is before the move that it may be thinking about.
    player: Seated,
    /// The player as it was before each of its moves, and how many had been made by then. With
    /// these, undo takes back its memory and its random numbers too.
    earlier: Vec<(usize, Seated)>,
    thought: Thought,
    /// Only a listing has one.
    pub watch: Option<Box<Watch>>,
}

/// A move, and the player as making it left it.
type Answer = (Result<Square, Forfeit>, Seated);

enum Seated {
    Listing(Box<crate::players::BasicPlayer>),
    Other(Box<dyn Player>),
}

enum Thought {
    None,
    OnThread(Job<Answer>),
    Watched,
    Done(Answer),
}

impl Mind {
    pub fn start_game(&mut self, seed: Seed) {
        match &mut self.player {
            Seated::Listing(it) => it.start_game(seed.random()),
            Seated::Other(it) => it.start_game(seed.random()),
        }
        (self.earlier, self.thought) = (Vec::new(), Thought::None);
        if let Some(watch) = &mut self.watch {
            watch.inspector.forget();
        }
    }

    /// Forgets what it is thinking, and all that came after the first `plies` moves of the game.
    pub fn go_back_to(&mut self, plies: usize) {
        self.thought = Thought::None;
        while let Some((_, player)) = self.earlier.pop_if(|(made, _)| *made >= plies) {
            self.player = player;
        }
    }

    /// A copy to ask questions of, without that changing the game.
    pub fn copy(&self) -> Box<dyn Player> {
        match &self.player {
            Seated::Listing(it) => it.fork(),
            Seated::Other(it) => it.fork(),
        }
    }

    /// A frame in which it has nothing to think about.
    pub fn idle(&mut self) {
        self.watch.iter_mut().for_each(|watch| watch.idle());
    }

    /// Thinks about the next move of `record`, and says whether it has made up its mind.
    pub fn think(&mut self, record: &Record, frame: Frame) -> bool {
        let Some(turn) = Turn::after(record) else { return false };
        match self.thought {
            Thought::None => self.thought = self.begin(record, &turn),
            Thought::Done(_) => self.idle(),
            _ => {}
        }
        self.thought = match (std::mem::replace(&mut self.thought, Thought::None), &mut self.watch)
        {
            (Thought::OnThread(mut job), _) => match job.poll(frame) {
                true => job.into_result().map_or(Thought::None, Thought::Done),
                false => Thought::OnThread(job),
            },
            (Thought::Watched, Some(watch)) => match watch.think(frame) {
                Some(answer) => {
                    Thought::Done((answer, Seated::Listing(watch.player.clone().into())))
                }
                None => Thought::Watched,
            },
            (thought, _) => thought,
        };
        matches!(self.thought, Thought::Done(_))
    }

    fn begin(&mut self, record: &Record, turn: &Turn) -> Thought {
        if let (Some(watch), Seated::Listing(listing)) = (&mut self.watch, &self.player) {
            watch.begin((**listing).clone(), turn);
            return Thought::Watched;
        }
        let (mut player, record) = (self.copy(), record.clone());
        Thought::OnThread(Job::start(move |stop| {
            let turn = Turn::after(&record).expect("the caller has the same turn");
            (
                player.choose(
                    &turn,
                    &crate::jobs::Context::stopped_by(crate::host::Host::usual(), stop),
                ),
                Seated::Other(player),
            )
        }))
    }

    /// The move that it has decided on, which becomes part of its past.
    pub fn commit(&mut self, record: &Record) -> Option<Result<Square, Forfeit>> {
        let Thought::Done((answer, player)) = std::mem::replace(&mut self.thought, Thought::None)
        else {
            return None;
        };
        self.earlier.push((record.plies().len(), std::mem::replace(&mut self.player, player)));
        Some(answer)
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::time::{Duration, Instant};

    use super::*;
    use crate::games::Game;

    #[test]
    fn a_new_game_ends_the_engine_that_was_thinking() {
        let folder = tempfile::tempdir().unwrap();
        let (script, log) = (folder.path().join("engine.sh"), folder.path().join("thinkers"));
        let text = "while read line; do case $line in genmove*) echo $$ >> \"$1\"; sleep 600;; esac; echo =; done";
        std::fs::write(&script, text).unwrap();
        let name = format!("gtp:sh '{}' '{}'", script.display(), log.display());
        let mut mind = Seat::of(
            &Entrant::load(
                &name.parse().unwrap(),
                &Game::Reversi.start(),
                &Default::default(),
                &crate::jobs::Context::transitional(),
            )
            .unwrap(),
        )
        .mind
        .unwrap();
        let (record, context) = (Record::new(Game::Reversi.start()), crate::testing::context());
        let thinkers = || std::fs::read_to_string(&log).unwrap_or_default();
        let is_alive = |id: &str| std::path::Path::new("/proc").join(id).exists();
        for game in 1..=3 {
            while thinkers().lines().count() < game {
                let frame = Frame::watched(&context, std::time::Duration::ZERO);
                assert!(!mind.think(&record, frame));
                std::thread::sleep(Duration::from_millis(5));
            }
            mind.start_game(Seed(1));
            // This is far less than the time limit, at which the engine would be ended anyway.
            let deadline = Instant::now() + Duration::from_secs(5);
            while thinkers().lines().any(is_alive) {
                assert!(Instant::now() < deadline, "an engine outlived its game");
                std::thread::sleep(Duration::from_millis(5));
            }
        }
    }
}
