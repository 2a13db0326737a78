//! The scene that steps through a record while the solver reviews it.

use std::sync::Arc;
use std::time::Duration;

use super::job::{Frame, Job};
use super::page::{Button, Label, Page};
use super::played::result;
use super::scores::{Scores, outcome};
use super::{Input, Request, Scene};
use crate::apps::Activity;
use crate::apps::view::Color;
use crate::games::{self, Game, Ply, Position, Record, Scoring};
use crate::machine::code;
use crate::solver::{Judgement, Review};

const KEYS: &[(&str, &str)] = &[
    ("Right Space", "the next move"),
    ("Left", "the move before"),
    ("Up Home", "the start"),
    ("Down End", "the end"),
    ("M Tab", "the next mistake"),
    ("H", "hint: each move's true value"),
    ("P", "play on from here"),
    ("C", "copy the record"),
    ("Esc", "go back"),
];

pub struct Replay {
    record: Record,
    scoring: Scoring,
    /// How many of its moves are on the board.
    shown: usize,
    review: Arc<Review>,
    reviewing: Job<()>,
    shows_hint: bool,
    hint: Option<Scores>,
    /// Whether there is a scene to go back to.
    can_leave: bool,
    remark: Option<&'static str>,
}

impl Replay {
    /// How long a review may take, unless the user says.
    pub const USUAL_SECONDS: u64 = 10;

    pub fn new(record: Record, scoring: Scoring, time_limit: Duration, can_leave: bool) -> Self {
        let review = Arc::new(Review::new(record.clone(), scoring));
        let shared = review.clone();
        Self {
            record,
            scoring,
            shown: 0,
            review,
            reviewing: Job::start(move |stop| {
                shared.run(&crate::jobs::Context::stopped_by(crate::host::Host::usual(), stop))
            })
            .with_time_limit(time_limit),
            shows_hint: false,
            hint: None,
            can_leave,
            remark: None,
        }
    }

    fn position(&self) -> Position {
        self.record.plies().get(self.shown).map_or(self.record.position(), |ply| ply.before)
    }

    fn go_to(&mut self, moves: usize) {
        (self.shown, self.hint) = (moves.min(self.record.plies().len()), None);
    }

    fn go_to_next_mistake(&mut self) {
        let judgements = self.review.judgements();
        let is_mistake = |&index: &usize| judgements[index].is_some_and(|it| it.loss > 0);
        let later = (self.shown + 1..judgements.len()).chain(0..judgements.len());
        match later.into_iter().find(is_mistake) {
            Some(index) => self.go_to(index),
            None => self.remark = Some("No mistake has been found"),
        }
    }

    /// What is known of the move that comes next.
    fn comment(&self, ply: Ply, judgement: Option<Judgement>) -> String {
        let game = ply.before.game();
        match (judgement, game) {
            (None, _) if self.reviewing.result().is_none() => format!("Next {ply}: reviewing..."),
            (None, _) => format!("Next {ply}: too early to judge"),
            (Some(Judgement { loss: 0, value, .. }), _) => {
                format!("Next {ply}: perfect ({})", outcome(game, value))
            }
            (Some(Judgement { loss, best, .. }), Game::Reversi) => {
                format!("Next {ply} throws {loss} away; {best} best")
            }
            (Some(Judgement { value, best, .. }), Game::TicTacToe) => {
                format!("Next {ply} throws a {} away; {best}!", outcome(game, value))
            }
        }
    }

    fn heading(&self, side: games::Color, judgements: &[Option<Judgement>]) -> String {
        let own = self.record.plies().iter().zip(judgements);
        let own = own.filter(|(ply, _)| ply.before.to_move() == side).map(|(_, judged)| judged);
        let losses = own.clone().flatten().map(|judgement| judgement.loss);
        let more = if own.clone().any(Option::is_none) { " or more" } else { "" };
        match self.record.start().game() {
            Game::Reversi => format!("threw away {}{more}", losses.sum::<i32>()),
            Game::TicTacToe => format!("mistakes: {}", losses.filter(|&loss| loss > 0).count()),
        }
    }
}

fn entry(ply: &Ply, judgement: &Option<Judgement>) -> (String, Color) {
    match (judgement.map(|judgement| judgement.loss), ply.before.game()) {
        (None, _) => (ply.to_string(), Color::GREY),
        (Some(0), _) => (format!("{ply} ok"), Color::GREEN),
        (Some(loss @ ..100), Game::Reversi) => (format!("{ply} -{loss}"), Color::RED),
        (Some(loss), Game::Reversi) => (format!("{ply}-{loss}"), Color::RED),
        (Some(_), Game::TicTacToe) => (format!("{ply} bad"), Color::RED),
    }
}

impl Scene for Replay {
    fn input(&mut self, input: Input) -> Option<Request> {
        self.remark = None;
        match input {
            Input::Key(code::RIGHT | code::SPACE | code::ENTER) | Input::Click(_) => {
                self.go_to(self.shown + 1);
            }
            Input::Key(code::LEFT | code::BACKSPACE) => self.go_to(self.shown.saturating_sub(1)),
            Input::Key(code::UP | code::HOME) => self.go_to(0),
            Input::Key(code::DOWN | code::END) => self.go_to(usize::MAX),
            Input::Entry(index) => self.go_to(index),
            Input::Key(b'M' | code::TAB) => self.go_to_next_mistake(),
            Input::Key(b'H') => (self.shows_hint, self.hint) = (!self.shows_hint, None),
            Input::Key(b'P') if self.position().is_over() => {
                self.remark = Some("The game is over: step back");
            }
            Input::Key(b'P') => {
                let mut opening = self.record.clone();
                opening.truncate(self.shown);
                return Some(Request::Retry(opening));
            }
            Input::Key(code::ESCAPE) if self.can_leave => return Some(Request::Back),
            _ => {}
        }
        None
    }

    fn advance(&mut self, frame: Frame) -> Activity {
        if self.shows_hint && self.hint.is_none() && !self.position().is_over() {
            self.hint = Some(Scores::exact(self.position(), self.scoring));
        }
        let is_reviewed = self.reviewing.poll(frame);
        let has_hint = self.hint.as_mut().is_none_or(|hint| hint.poll(frame));
        if is_reviewed && has_hint { Activity::Idle } else { Activity::Busy }
    }

    fn page(&self) -> Page {
        let (position, plies) = (self.position(), self.record.plies());
        let judgements = self.review.judgements();
        let mut page = Page::new(position);
        for side in games::Color::BOTH {
            page.headings[side as usize].0 = self.heading(side, &judgements);
        }
        page.dots = position.moves();
        page.last_move = plies[..self.shown].last().map(|ply| ply.square);
        page.list = plies.iter().zip(&judgements).map(|(ply, judged)| entry(ply, judged)).collect();
        page.list.push(("end".into(), Color::GREY));
        page.selected = Some(self.shown);
        page.status = format!("{} of {} moves", self.shown, plies.len());
        page.message = match plies.get(self.shown) {
            Some(&ply) => {
                let judgement = judgements[self.shown];
                page.cursor = Some(ply.square);
                page.labels.extend(judgement.filter(|it| it.loss > 0).map(|it| Label {
                    square: it.best,
                    text: "!".into(),
                    note: "",
                    paper: Color::YELLOW,
                }));
                self.comment(ply, judgement)
            }
            None if position.is_over() => result(&position),
            None => "The record ends here".into(),
        };
        if let Some(hint) = &self.hint {
            let about = hint.show(&mut page);
            if !hint.are_shown() {
                page.message = about;
            }
        }
        page.message = self.remark.map_or(page.message, str::to_owned);

        let keyed = |(label, key)| Button::new(label).with_key(key);
        let steps = [
            ("←Back", code::LEFT),
            ("→Next", code::RIGHT),
            ("↑Start", code::UP),
            ("↓End", code::DOWN),
        ];
        let mut others: Vec<_> =
            ["Mistake", "Hint", "Play", "Copy", "Quit"].map(Button::new).into();
        others[1].is_on = self.shows_hint;
        others.extend(self.can_leave.then(|| keyed(("Esc", code::ESCAPE))));
        page.buttons = [steps.map(keyed).into(), others];
        page
    }

    fn keys(&self) -> &'static [(&'static str, &'static str)] {
        &KEYS[..KEYS.len() - usize::from(!self.can_leave)]
    }

    fn text_to_copy(&self) -> String {
        self.record.to_string()
    }
}
