//! A listing on a visible board, for any host: playing a game, or going over a move that failed.
//!
//! The game itself is a [`Table`], whose actions and buttons these are.

use serde::Serialize;

use super::comparison::{Comparison, number_squares};
use crate::apps::table::{self, Action, Button, Overlay, Play, Seat, Settings, Stepper, Table};
use crate::apps::view::{Board, Grid};
use crate::apps::{Activity, App, Event, Frame, Viewport};
use crate::games::transcript::final_count;
use crate::games::{Color, Position, Record};
use crate::i18n::{Localize, Message, msg};
use crate::lessons::verdict::{FailingMove, Response};
use crate::machine::code;
use crate::players::{Entrant, Forfeit, Seed, Turn};

pub struct Trial {
    entrant: Entrant,
    subject: Subject,
    stage: Stage,
    /// The listing's side.
    side: Color,
    /// What it printed in its latest move.
    printed: Vec<String>,
}

enum Subject {
    Games { start: Position, seed: Seed, played: u64, against_person: bool },
    Failure(Box<FailingMove>),
}

enum Stage {
    Table(Box<Table>),
    /// The failing board, standing still.
    Comparison,
    /// The listing is making the moves that came before the failing one, and has begun this many.
    CatchingUp(Box<Stepper>, usize),
}

/// All that there is to show, with nothing about where.
#[derive(Debug, Serialize)]
pub struct TrialModel {
    /// With the listing's scores, and the number by which it knows each legal square.
    pub board: Board,
    /// Who plays which side.
    pub heading: Message,
    /// What is happening, or what went wrong.
    pub sentence: Message,
    /// Whether the game has ended.
    pub is_over: bool,
    /// The line at which the listing stopped, if it forfeited.
    pub line: Option<u16>,
    pub comparison: Option<Comparison>,
    /// The last lines that it printed in its latest move.
    pub printed: Vec<String>,
    pub inspector: Option<Grid>,
    /// [`Action::Back`] is for the host to perform.
    pub buttons: Vec<Button>,
}

impl Trial {
    /// The listing `entrant` plays the random player from `start`.
    pub fn play(entrant: Entrant, start: Position, seed: Seed) -> Self {
        let subject = Subject::Games { start, seed, played: 0, against_person: false };
        let mut trial = Self::new(entrant, subject, start.to_move());
        trial.next_game();
        trial
    }

    /// The board on which the listing `entrant` failed a check. [`Action::Inspect`] steps through
    /// that move.
    pub fn of_failure(entrant: Entrant, failing: FailingMove) -> Self {
        let side = failing.situation.position().to_move();
        Self::new(entrant, Subject::Failure(failing.into()), side)
    }

    fn new(entrant: Entrant, subject: Subject, side: Color) -> Self {
        Self { entrant, subject, stage: Stage::Comparison, side, printed: Vec::new() }
    }

    /// [`Action::Play`] seats a person opposite, or the random player again.
    pub fn perform(&mut self, action: Action) {
        match (&mut self.subject, &mut self.stage, action) {
            (Subject::Failure(failing), _, Action::Inspect) => {
                let has_moved = !failing.situation.questions.is_empty();
                if let Some(player) = self.entrant.basic_player().filter(|_| has_moved) {
                    self.stage = Stage::CatchingUp(Stepper::new(player).into(), 0);
                }
            }
            (Subject::Failure(_), ..) => {}
            (Subject::Games { against_person, .. }, _, Action::Play) => {
                *against_person = !*against_person;
                self.next_game();
            }
            (_, _, Action::NewGame) => self.next_game(),
            (_, Stage::Table(table), action) => {
                use Action::{Confirm, Cursor, Inspect, NextSquare, Pause, Square, Undo};
                if let Square(_) | Cursor(_) | NextSquare | Confirm | Undo | Pause | Inspect =
                    action
                {
                    table.perform(action);
                }
            }
            _ => {}
        }
    }

    /// Says whether the inspector took the event.
    pub fn offer_to_inspector(&mut self, event: &Event) -> bool {
        match &mut self.stage {
            Stage::Table(table) => table.offer_to_inspector(event),
            _ => false,
        }
    }

    pub fn advance(&mut self, frame: Frame) -> Activity {
        self.catch_up(frame);
        match &mut self.stage {
            Stage::Comparison => Activity::Idle,
            Stage::CatchingUp(..) => Activity::Busy,
            Stage::Table(table) => {
                let activity = table.advance(frame).unwrap_or(Activity::Idle);
                if let Some(printed) = table.take_printed() {
                    self.printed = printed;
                }
                activity
            }
        }
    }

    /// The listing takes each side in turn.
    fn next_game(&mut self) {
        let Subject::Games { start, seed, played, against_person } = &mut self.subject else {
            return;
        };
        self.side = if played.is_multiple_of(2) { start.to_move() } else { !start.to_move() };
        let opponent = if *against_person { Seat::person() } else { Seat::of(&Entrant::random()) };
        let (record, seed) = (Record::new(*start), seed.child(*played));
        *played += 1;
        self.stage = Stage::Table(Table::new(self.seated(opponent, record, seed)).into());
        self.printed.clear();
    }

    fn seated(&self, opponent: Seat, record: Record, seed: Seed) -> Play {
        let mut seats = [Seat::of(&self.entrant), opponent];
        seats.rotate_left(self.side as usize);
        Play::new(seats, record, Settings { overlay: Overlay::Listing, ..Settings::new(seed) })
    }

    /// Asks the listing all that the check asked before the failing move, a frame's worth at a time,
    /// so that it has the same variables and random numbers.
    fn catch_up(&mut self, frame: Frame) {
        let Subject::Failure(failing) = &self.subject else { return };
        let Stage::CatchingUp(stepper, begun) = &mut self.stage else { return };
        let questions = &failing.situation.questions;
        let player = loop {
            if *begun > 0 && stepper.think(frame).is_none() {
                return;
            }
            let (question, mut player) = (questions[*begun], stepper.player.clone());
            if let Some(seed) = question.seed {
                player.computer_mut().machine.random = seed.random();
            }
            *begun += 1;
            match Turn::at(question.position).filter(|_| *begun < questions.len()) {
                Some(turn) => stepper.begin(player, &turn),
                None => break player,
            }
            if frame.is_over() {
                return;
            }
        };
        let mut play = self.seated(Seat::person(), failing.situation.record.clone(), Seed(0));
        play.resume_listing(player);
        play.step_next_move();
        self.stage = Stage::Table(Table::new(play).into());
    }

    pub fn model(&self, viewport: Viewport) -> TrialModel {
        let table = match &self.stage {
            Stage::Table(table) => Some(table),
            _ => None,
        };
        let seen = table.map(|table| table.model(viewport.language));
        let forfeit = table.and_then(|table| table.forfeit());
        let mut model = match &self.subject {
            Subject::Failure(failing) => self.describe_failure(failing, seen),
            Subject::Games { against_person, .. } => {
                self.describe_game(seen.expect("a game has a table"), forfeit, *against_person)
            }
        };
        model.inspector = table.and_then(|table| table.inspector_panel(viewport));
        model.buttons.push(Button::new(code::ESCAPE, Action::Back, msg!("Edit", "書きかえる")));
        model
    }

    fn bare_model(&self, board: Board, heading: Message, sentence: Message) -> TrialModel {
        let (is_over, line, comparison, inspector, buttons) = Default::default();
        let printed = self.printed.clone();
        TrialModel {
            board,
            heading,
            sentence,
            is_over,
            line,
            comparison,
            printed,
            inspector,
            buttons,
        }
    }

    fn describe_failure(&self, failing: &FailingMove, seen: Option<table::Model>) -> TrialModel {
        let (comparison, position) = (Comparison::of(failing), failing.situation.position());
        let side = position.game().side(self.side);
        let heading = msg!("Your program is {side}.", "あなたのプログラムは {side} です。", side);
        let sentence = match (&self.stage, &seen) {
            (Stage::CatchingUp(..), _) => msg!("Getting ready...", "じゅんびしています..."),
            (_, Some(seen)) if seen.board.position == position => seen.status.clone(),
            (_, Some(seen)) => took(&seen.board).unwrap_or_default(),
            _ => Message::lines(failing.reasons.iter().cloned()),
        };
        let mut model = self.bare_model(comparison.board(failing), heading, sentence);
        if let Response::Forfeited(forfeit) = &failing.response {
            model.line = forfeit.line;
        }
        model.comparison = Some(comparison).filter(Comparison::has_scores);
        let label = match seen {
            Some(_) => msg!("Step again", "もう一度はじめから"),
            None => msg!("Step through this move", "この手を 1 命令ずつ見る"),
        };
        model.buttons.push(Button::new(b'I', Action::Inspect, label));
        model
    }

    fn describe_game(
        &self,
        mut seen: table::Model,
        forfeit: Option<&Forfeit>,
        against_person: bool,
    ) -> TrialModel {
        let position = seen.board.position;
        let [side, other] = [self.side, !self.side].map(|side| position.game().side(side));
        let heading = match against_person {
            true => msg!(
                "Your program is {side}. You are {other}.",
                "プログラムが {side}、あなたが {other} です。",
                side,
                other
            ),
            false => msg!(
                "Your program is {side}, against random.",
                "プログラムが {side}、相手はランダムです。",
                side
            ),
        };
        let is_to_move = position.to_move() == self.side && !position.is_over();
        let is_on = |action| seen.buttons.iter().any(|it| it.action == action && it.is_on);
        let (is_paused, is_inspected) = (is_on(Action::Pause), is_on(Action::Inspect));
        let has_just_moved = seen.moves.last().is_some_and(|last| last.side == self.side);
        let sentence = match forfeit {
            Some(forfeit) => Message::lines([
                msg!("Your program could not move.", "プログラムは、手を打てませんでした。"),
                forfeit.localize(),
            ]),
            None if position.is_over() => self.result(&position),
            None if is_paused => {
                msg!("Paused: Space makes one move.", "止めています。Space で 1 手進みます。")
            }
            None if is_inspected || against_person && !is_to_move => seen.status.clone(),
            None if !seen.board.labels.is_empty() => {
                msg!("These are its scores.", "プログラムがつけた点数です。")
            }
            None if is_to_move => {
                msg!("Your program is thinking...", "プログラムが考えています...")
            }
            None => took(&seen.board).filter(|_| has_just_moved).unwrap_or_default(),
        };
        if is_to_move {
            number_squares(&mut seen.board);
        }
        let mut model = self.bare_model(seen.board, heading, sentence);
        model.is_over = seen.result.is_some();
        model.line = forfeit.and_then(|forfeit| forfeit.line);
        let is_kept = |button: &Button| {
            matches!(button.action, Action::NewGame | Action::Undo | Action::Inspect)
                || button.action == Action::Pause && !against_person
        };
        model.buttons = seen.buttons.into_iter().filter(is_kept).collect();
        let yourself = Button::new(b'Y', Action::Play, msg!("You play", "自分で打つ"));
        model.buttons.push(yourself.on_if(against_person));
        model
    }

    fn result(&self, end: &Position) -> Message {
        let outcome = match end.winner().map(|winner| winner == self.side) {
            Some(true) => msg!("Your program won!", "プログラムの勝ちです!"),
            Some(false) => msg!("Your program lost.", "プログラムの負けです。"),
            None => msg!("It is a draw.", "引き分けです。"),
        };
        Message::lines([outcome].into_iter().chain(final_count(end)))
    }
}

fn took(board: &Board) -> Option<Message> {
    let number = board.position.game().number_of(board.last_move?);
    Some(msg!("Your program took square {number}.", "プログラムは {number} のマスに打ちました。"))
}
