//! Teaching a learner by hand: a person plays it game after game, and sees what it learns.
//!
//! The game is at a [`Table`] with two people's seats, one of which this fills with the pupil's
//! moves. Whatever the pupil does is a job, so an endless listing holds nothing up.

mod app;
mod panel;

use super::table::{Action, Button, Model, Play, Seat, Settings, Table, Task};
use super::{Activity, Frame};
use crate::games::{Color, Record, Square};
use crate::i18n::{Language, Localize, Message, Noun, count, msg};
use crate::jobs::Single;
use crate::machine::code;
use crate::players::Seed;
use crate::players::learning::Pupil;
use crate::text::printable;
use crate::training::{Answer, Failure, Keeper, Question, Sight, Topic, Tray};

/// A reply sooner than this is hard to tell from one's own move.
const FRAMES_BEFORE_A_REPLY: u32 = 30;

pub struct Teaching {
    pupil: Pupil,
    keeper: Option<Keeper>,
    start: Record,
    seed: Seed,
    /// The pupil's side, which is kept from game to game so that it meets the same positions again.
    color: Color,
    /// How many games have been begun, so that one which is given up is not simply played again.
    games_begun: u64,
    /// The games that the pupil has lost, drawn and won here.
    outcomes: [u64; 3],
    round: Round,
    /// Why what it has learnt is not in its file, if it is not.
    unsaved: Option<Message>,
    notice: Option<Message>,
    wants_to_quit: bool,
    /// That of the last view, which decides where its buttons are.
    language: std::cell::Cell<Language>,
}

/// One game, and what is learnt from it.
struct Round {
    table: Table,
    task: Option<Task<Single<Question>>>,
    frames_waited: u32,
    /// Whether the person's last move was not legal.
    was_refused: bool,
    /// What it knows of the first position, which is shown until it has moved.
    first_sight: Option<Sight>,
    steps: Vec<Step>,
    /// Which of the steps is shown.
    shown: usize,
    /// `None` until the game has been learnt from, or the pupil has failed.
    ending: Option<Result<(), Failure>>,
}

/// One of the pupil's moves, and what it knew of that position before the game and after it.
struct Step {
    square: Square,
    before: Sight,
    after: Option<Sight>,
}

impl Round {
    fn new(start: &Record, seed: Seed) -> Self {
        let play = Play::new([Seat::person(), Seat::person()], start.clone(), Settings::new(seed));
        Self {
            table: Table::new(play),
            task: None,
            frames_waited: 0,
            was_refused: false,
            first_sight: None,
            steps: Vec::new(),
            shown: 0,
            ending: None,
        }
    }
}

impl Teaching {
    /// The pupil has the first move.
    pub fn new(pupil: Pupil, start: Record, seed: Seed) -> Self {
        Self {
            pupil,
            keeper: None,
            color: start.position().to_move(),
            round: Round::new(&start, seed),
            start,
            seed,
            games_begun: 0,
            outcomes: [0; 3],
            unsaved: None,
            notice: None,
            wants_to_quit: false,
            language: Language::English.into(),
        }
    }

    /// Has what it learns saved after each game.
    pub fn keep_with(&mut self, keeper: Keeper) {
        self.keeper = Some(keeper);
    }

    pub fn keeper(&self) -> Option<&Keeper> {
        self.keeper.as_ref()
    }

    pub fn pupil(&self) -> &Pupil {
        &self.pupil
    }

    /// The games that it has learnt from here.
    pub fn games(&self) -> u64 {
        self.outcomes.iter().sum()
    }

    /// Why the last game could not be saved, if it could not.
    pub fn unsaved(&self) -> Option<&Message> {
        self.unsaved.as_ref()
    }

    /// How the pupil failed in the present game, if it did.
    pub fn failure(&self) -> Option<Message> {
        let failure = self.round.ending.as_ref()?.as_ref().err()?;
        Some(failure.message(&printable(self.pupil.name())))
    }

    /// How its games here have gone.
    pub fn summary(&self) -> Message {
        let [lost, drawn, won] = self.outcomes;
        msg!(
            "It has won {won}, drawn {drawn} and lost {lost} here, and has learnt from {games} in all.",
            "ここでは {won} 勝 {lost} 敗 {drawn} 引き分けです。これまでに全部で {games}で学習しました。",
            games = count(self.pupil.games(), Noun::Game)
        )
    }

    fn record(&self) -> Record {
        self.round.table.games().pop().map_or_else(|| self.start.clone(), |game| game.record)
    }

    fn is_persons_turn(&self) -> bool {
        let position = self.record().position();
        self.round.ending.is_none() && !position.is_over() && position.to_move() != self.color
    }

    /// Whether a game is over and its lesson not yet learnt, which nothing may cut short.
    fn is_learning(&self) -> bool {
        self.round.ending.is_none() && self.record().position().is_over()
    }

    /// How many moves taking back the person's last leaves.
    fn moves_after_undo(&self) -> Option<usize> {
        let record = self.record();
        let last = record.plies().iter().rposition(|ply| ply.before.to_move() != self.color)?;
        let is_open = self.round.ending.is_none() && !record.position().is_over();
        (is_open && last >= self.start.plies().len()).then_some(last)
    }

    /// An action that means nothing just now is ignored.
    pub fn perform(&mut self, action: Action) {
        let last_step = self.round.steps.len().saturating_sub(1);
        match action {
            Action::Quit => self.wants_to_quit = true,
            _ if self.is_learning() => {}
            Action::NewGame | Action::Swap => {
                self.color = if action == Action::Swap { !self.color } else { self.color };
                self.games_begun += 1;
                self.round = Round::new(&self.start, self.seed);
            }
            Action::Confirm if self.round.ending.is_some() => self.perform(Action::NewGame),
            Action::Undo => self.undo(),
            Action::Previous => self.round.shown = self.round.shown.saturating_sub(1),
            Action::Next => self.round.shown = (self.round.shown + 1).min(last_step),
            Action::Square(_) | Action::Confirm | Action::Cursor(_) | Action::NextSquare
                if self.is_persons_turn() =>
            {
                let moves = self.record().plies().len();
                let is_move = matches!(action, Action::Square(_) | Action::Confirm);
                self.round.table.perform(action);
                self.round.was_refused = is_move && self.record().plies().len() == moves;
                if is_move && !self.round.was_refused {
                    (self.round.task, self.round.frames_waited) = (None, 0);
                }
            }
            _ => {}
        }
    }

    fn undo(&mut self) {
        let Some(moves) = self.moves_after_undo() else { return };
        for ply in self.record().plies()[moves..].iter().rev() {
            self.round.table.perform(Action::Undo);
            self.round.steps.pop_if(|step| step.before.position == ply.before);
        }
        self.round.was_refused = false;
        (self.round.task, self.round.shown) = (None, self.round.steps.len().saturating_sub(1));
    }

    /// What the pupil is to be asked, if it is its turn to do anything.
    fn topic(&self) -> Option<Topic> {
        let (record, round) = (self.record(), &self.round);
        if round.ending.is_some() {
            None
        } else if !self.is_persons_turn() {
            let seed = self.seed.child(self.pupil.games()).child(self.games_begun);
            Some(Topic::Game {
                record,
                given_moves: self.start.plies().len(),
                color: self.color,
                seed,
            })
        } else {
            let is_unseen = round.steps.is_empty() && round.first_sight.is_none();
            is_unseen.then(|| Topic::Position(record.position()))
        }
    }

    fn pass_frame(&mut self, frame: Frame) -> Activity {
        if self.wants_to_quit && !self.is_learning() {
            return Activity::Quit;
        }
        let Some(topic) = self.topic() else { return Activity::Idle };
        let (pupil, round) = (&self.pupil, &mut self.round);
        let question = || Task::new(Single::new(Question::new(pupil.clone(), topic)));
        let task = round.task.get_or_insert_with(question);
        round.frames_waited = round.frames_waited.saturating_add(1);
        let is_early = frame.is_watched && round.frames_waited < FRAMES_BEFORE_A_REPLY;
        if task.poll(frame)
            && let Some(answer) = task.with(|job| job.output.clone())
            && !(is_early && matches!(answer, Answer::Move(..)))
        {
            (round.task, round.frames_waited) = (None, 0);
            self.take(answer, frame);
        }
        Activity::Busy
    }

    fn take(&mut self, answer: Answer, frame: Frame) {
        let winner = self.record().position().winner();
        let round = &mut self.round;
        match answer {
            Answer::Sights(sights) => round.first_sight = sights.into_iter().next(),
            Answer::Move(square, before) => {
                round.table.perform(Action::Square(square));
                round.shown = round.steps.len();
                round.steps.push(Step { square, before, after: None });
            }
            Answer::Learnt(pupil, sights) => {
                round.steps.iter_mut().zip(sights).for_each(|(step, it)| step.after = Some(it));
                round.ending = Some(Ok(()));
                self.outcomes[winner.map_or(1, |it| 2 * usize::from(it == self.color))] += 1;
                self.pupil = *pupil;
                if let Some(keeper) = &mut self.keeper {
                    let saved = keeper.save(&self.pupil, frame.context.host);
                    self.unsaved = saved.as_ref().err().map(Localize::localize);
                    self.notice = saved.ok().flatten().or(self.unsaved.clone());
                }
            }
            Answer::Failed(failure) => {
                round.ending = Some(Err(failure));
                self.notice = self.failure();
            }
        }
    }

    /// The table's own, with the pupil in its seat and the buttons of a lesson.
    pub fn model(&self, language: Language) -> Model {
        let (mut model, ending) = (self.round.table.model(language), &self.round.ending);
        let own = &mut model.sides[self.color as usize];
        own.name = Message::verbatim(printable(self.pupil.name()));
        own.is_thinking = own.is_to_move && ending.is_none();
        if !self.is_persons_turn() {
            (model.board.cursor, model.board.legal) = Default::default();
        }
        let result = model.result.clone().unwrap_or_default();
        model.status = match ending {
            Some(Err(failure)) => failure.forfeit.reason().localize(),
            Some(Ok(())) if self.keeper.is_none() || self.unsaved.is_some() => Message::lines([
                result,
                msg!("It has learnt from this game.", "この試合から学びました。"),
            ]),
            Some(Ok(())) => Message::lines([
                result,
                msg!("It has learnt, and is saved.", "この試合から学んで、保存しました。"),
            ]),
            None if self.is_learning() => {
                Message::lines([result, msg!("It is learning...", "学んでいます...")])
            }
            None if !self.is_persons_turn() => msg!("It is thinking...", "考えています..."),
            // The table takes both sides for people, and says only whose move it is unless it has a remark.
            None if !self.round.was_refused => msg!("Your move.", "あなたの番です。"),
            None => model.status,
        };
        let [lost, drawn, won] = self.outcomes;
        model.detail =
            msg!("won {won}, drawn {drawn}, lost {lost}", "{won} 勝 {lost} 敗 {drawn} 分");
        model.buttons = self.buttons();
        model
    }

    fn buttons(&self) -> Vec<Button> {
        let Round { steps, shown, ending, .. } = &self.round;
        let mut buttons = vec![
            Button::new(b'N', Action::NewGame, msg!("New game", "次の試合")),
            Button::new(b'S', Action::Swap, msg!("Swap", "交代")),
            Button::undo().enabled_if(self.moves_after_undo().is_some()),
            Button::quit(),
        ];
        if ending.is_some() && steps.len() > 1 && !steps[0].before.has_weights() {
            buttons.extend([
                Button::new(code::LEFT, Action::Previous, msg!("Earlier move", "前の手"))
                    .enabled_if(*shown > 0),
                Button::new(code::RIGHT, Action::Next, msg!("Later move", "次の手"))
                    .enabled_if(shown + 1 < steps.len()),
            ]);
        }
        buttons
    }

    /// What the pupil knows, and a few words on which of its moves that is about.
    pub fn tray(&self) -> Option<(Tray, Message)> {
        let Round { steps, shown, first_sight, .. } = &self.round;
        let Some(Step { square, before, after }) = steps.get(*shown) else {
            return Some((Tray::new(first_sight.as_ref()?, None, None), Message::default()));
        };
        let (number, moves) = (shown + 1, steps.len());
        let caption = match after {
            _ if before.has_weights() => Message::default(),
            Some(_) => msg!("its move {number} of {moves}", "{moves} 手のうち {number} 手目"),
            None => msg!("its move {number}", "{number} 手目"),
        };
        Some((Tray::new(after.as_ref().unwrap_or(before), Some(before), Some(*square)), caption))
    }
}
