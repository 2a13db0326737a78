//! One side of the table: a person, or a player that thinks while the screen carries on.

use std::sync::{Arc, Mutex, PoisonError};

use serde::{Deserialize, Serialize};

use super::Participant;
use super::scores::Scores;
use super::stepper::Stepper;
use super::task::Task;
use crate::apps::Frame;
use crate::games::{Game, Record, Square};
use crate::host::Host;
use crate::i18n::{Localize, Message, msg};
use crate::jobs::{Context, Post, Single, Work};
use crate::machine::Random;
use crate::players::{BasicPlayer, Entrant, Forfeit, Limits, Player, PlayerName, Seed, Turn};

pub struct Seat {
    /// `None` for a person.
    pub(super) computer: Option<ComputerPlayer>,
    /// The games that it has won before the present one.
    pub(super) wins: u32,
    file: Option<PlayerFile>,
}

/// Where a listing came from, and what the file held when it was last read.
struct PlayerFile {
    name: PlayerName,
    limits: Limits,
    text: Vec<u8>,
}

/// The file of `name`, if it is an ordinary one. A pipe cannot be read twice.
fn contents(name: &PlayerName, host: Host) -> Option<Vec<u8>> {
    host.read_file(name.path().filter(|path| host.is_file(path))?).ok()
}

impl Seat {
    pub fn person() -> Self {
        Self { computer: None, wins: 0, file: None }
    }

    pub fn of(entrant: &Entrant) -> Self {
        Self { computer: Some(ComputerPlayer::new(entrant.clone(), Seed(0))), ..Self::person() }
    }

    /// If `name` is a file, each new game takes up any change to it.
    #[must_use]
    pub fn following(self, name: &PlayerName, limits: Limits, host: Host) -> Self {
        let name = name.resolved(host);
        Self { file: contents(&name, host).map(|text| PlayerFile { name, limits, text }), ..self }
    }

    #[cfg(any(test, feature = "internals"))]
    pub(super) fn rename(&mut self, name: String) {
        if let Some(computer) = &mut self.computer {
            computer.entrant = computer.entrant.clone().renamed(name);
        }
    }

    pub(super) fn participant(&self) -> Participant {
        let named = |it: &ComputerPlayer| Participant::Computer(it.entrant.name().into());
        self.computer.as_ref().map_or(Participant::Person, named)
    }

    /// Loads the file again if it has changed, and says how that went. Call it as a game begins.
    pub(super) fn reload(&mut self, game: Game, host: Host) -> Option<Message> {
        let name = self.participant().name();
        let (file, computer) = (self.file.as_mut()?, self.computer.as_mut()?);
        let text = contents(&file.name, host).filter(|text| *text != file.text)?;
        Some(match Entrant::from_text(&file.name, &text, game, &file.limits) {
            Ok(entrant) => {
                let entrant = entrant.renamed(computer.entrant.name().into());
                (*computer, file.text) = (ComputerPlayer::new(entrant, computer.seed), text);
                msg!(
                    "{name} has changed, and was loaded again.",
                    "{name} が変わったので、読みこみ直しました。",
                    name
                )
            }
            Err(error) => msg!(
                "{name} has changed but cannot be loaded, so it plays as before: {why}",
                "{name} は変わりましたが、読みこめないので、前のままで打ちます: {why}",
                name,
                why = error.localize()
            ),
        })
    }
}

pub(super) struct ComputerPlayer {
    entrant: Entrant,
    /// That of the present game.
    seed: Seed,
    /// As it is before the move that it may be thinking about.
    state: State,
    /// Its state before each of its moves, and how many moves had been made by then. With these,
    /// undo takes back its memory and its random numbers too.
    earlier: Vec<(usize, State)>,
    thinking: Thinking,
    /// Only a listing has one.
    pub stepper: Option<Box<Stepper>>,
}

/// What a player carries from one move to the next.
#[derive(Clone)]
enum State {
    Listing(Box<BasicPlayer>),
    Native(Random),
    /// An engine is kept for the whole game, so that it need only be told the new moves.
    Engine(SharedPlayer),
}

type SharedPlayer = Arc<Mutex<Box<dyn Player>>>;
type Answer = Result<Square, Forfeit>;

enum Thinking {
    NotBegun,
    InJob(Box<Task<Single<MoveWork>>>),
    InStepper,
    /// With the state in which the move leaves the player.
    Done(Answer, State),
}

/// The next move of a record, by a player that is not a listing.
#[derive(Clone, Serialize, Deserialize)]
pub struct MoveWork {
    pub entrant: Entrant,
    pub record: Record,
    pub random: Random,
    /// Engines exist only where there are threads, so this is never sent anywhere.
    #[serde(skip)]
    pub engine: Option<SharedPlayer>,
}

impl Work for MoveWork {
    type Slice = ();
    /// The answer, and the generator after it.
    type Output = (Answer, Random);
    type Cache = ();

    fn run(&self, (): (), (): &mut (), context: &Context, post: Post<Self>) {
        let Some(turn) = Turn::after(&self.record) else { return };
        let player = self.engine.clone().unwrap_or_else(|| started(&self.entrant, &self.random));
        let mut player = player.lock().unwrap_or_else(PoisonError::into_inner);
        let answer = player.choose(&turn, context);
        if !context.is_stopped() {
            post((answer, player.random().unwrap_or(&self.random).clone()));
        }
    }
}

fn started(entrant: &Entrant, random: &Random) -> SharedPlayer {
    let mut player = entrant.player();
    player.start_game(random.clone());
    Arc::new(Mutex::new(player))
}

impl State {
    fn first(entrant: &Entrant, random: Random) -> Self {
        match entrant.basic_player() {
            Some(mut listing) => {
                listing.start_game(random);
                Self::Listing(listing.into())
            }
            None if entrant.may_vary_unseen() => Self::Engine(started(entrant, &random)),
            None => Self::Native(random),
        }
    }
}

impl ComputerPlayer {
    fn new(entrant: Entrant, seed: Seed) -> Self {
        let stepper = entrant.basic_player().map(|listing| Box::new(Stepper::new(listing)));
        let state = State::first(&entrant, seed.random());
        Self { entrant, seed, state, earlier: Vec::new(), thinking: Thinking::NotBegun, stepper }
    }

    pub fn start_game(&mut self, seed: Seed) {
        (self.seed, self.earlier, self.thinking) = (seed, Vec::new(), Thinking::NotBegun);
        self.state = State::first(&self.entrant, seed.random());
        self.stepper.iter_mut().for_each(|stepper| stepper.inspector.forget());
    }

    pub fn resume(&mut self, listing: BasicPlayer) {
        (self.state, self.thinking) = (State::Listing(listing.into()), Thinking::NotBegun);
    }

    /// Forgets what it is thinking, and all that came after the first `plies` moves of the game.
    pub fn go_back_to(&mut self, plies: usize) {
        self.thinking = Thinking::NotBegun;
        while let Some((_, state)) = self.earlier.pop_if(|(made, _)| *made >= plies) {
            self.state = state;
        }
    }

    /// What it would make of the next turn of `record`. Asking does not change the game.
    pub fn scores(&self, record: &Record) -> Scores {
        match &self.state {
            State::Listing(listing) => Scores::of_listing(listing.clone(), record),
            State::Native(random) => Scores::of_native(&self.entrant, record, random),
            State::Engine(_) => Scores::none(),
        }
    }

    /// A frame in which it has nothing to think about.
    pub fn idle(&mut self) {
        self.stepper.iter_mut().for_each(|stepper| stepper.idle());
    }

    /// Thinks about the next move of `record`, and says whether it has decided.
    pub fn think(&mut self, record: &Record, frame: Frame) -> bool {
        let Some(turn) = Turn::after(record) else { return false };
        match self.thinking {
            Thinking::NotBegun => self.thinking = self.begin(record, &turn),
            Thinking::Done(..) => self.idle(),
            _ => {}
        }
        match (&mut self.thinking, &mut self.stepper) {
            (Thinking::InJob(task), _) => {
                if task.poll(frame)
                    && let Some((answer, random)) = task.with(|job| job.output.clone())
                {
                    let state = match self.state {
                        State::Native(_) => State::Native(random),
                        _ => self.state.clone(),
                    };
                    self.thinking = Thinking::Done(answer, state);
                }
            }
            (Thinking::InStepper, Some(stepper)) => {
                // A listing that was interrupted has not really forfeited.
                if let Some(answer) = stepper.think(frame).filter(|_| !frame.context.is_stopped()) {
                    let state = State::Listing(stepper.player.clone().into());
                    self.thinking = Thinking::Done(answer, state);
                }
            }
            _ => {}
        }
        matches!(self.thinking, Thinking::Done(..))
    }

    fn begin(&mut self, record: &Record, turn: &Turn) -> Thinking {
        let (random, engine) = match &self.state {
            State::Listing(listing) => {
                self.stepper.iter_mut().for_each(|it| it.begin((**listing).clone(), turn));
                return Thinking::InStepper;
            }
            State::Native(random) => (random.clone(), None),
            State::Engine(engine) => (Random::default(), Some(engine.clone())),
        };
        let (entrant, record, has_engine) =
            (self.entrant.clone(), record.clone(), engine.is_some());
        let job = Single::new(MoveWork { entrant, record, random, engine });
        Thinking::InJob(Task::new(job).with_engine(has_engine).into())
    }

    /// The move that it has decided on, which becomes part of its past.
    pub fn commit(&mut self, record: &Record) -> Option<Answer> {
        let Thinking::Done(answer, state) =
            std::mem::replace(&mut self.thinking, Thinking::NotBegun)
        else {
            return None;
        };
        self.earlier.push((record.plies().len(), std::mem::replace(&mut self.state, state)));
        Some(answer)
    }
}
