//! The scene in which a game is played.

mod frame;
mod show;

use super::job::Frame;
use super::layout::Layout;
use super::page::Page;
use super::played::Played;
use super::scores::Scores;
use super::seat::{Mind, Seat};
use super::watch::Watch;
use super::{Input, Request, Scene};
use crate::apps::{Activity, Event};
use crate::games::{Color, Record, Square};
use crate::machine::code;
use crate::players::{Forfeit, Seed};

/// The numbers on the legal squares.
#[derive(Clone, Copy, PartialEq)]
pub enum Overlay {
    None,
    Hint,
    Map,
}

/// Whether the computer may make its moves.
#[derive(Clone, Copy, PartialEq)]
enum Motion {
    Running,
    Paused,
    /// Paused, but for one move.
    Stepping,
}

pub struct Play {
    /// Black's and white's.
    seats: [Seat; 2],
    /// What each new game starts from.
    opening: Record,
    record: Record,
    forfeit: Option<Forfeit>,
    seed: Seed,
    games_started: u64,
    earlier_games: Vec<Played>,
    cursor: Square,
    overlay: Overlay,
    scores: Option<Scores>,
    motion: Motion,
    /// The frames for which the board has looked as it does.
    frames_unchanged: u32,
    /// How many of those went by before its scores came.
    frames_without_scores: u32,
    /// The side whose inspector shows and has the keys, if both are listings.
    inspected: Color,
    /// What the last key came to. It stays until the next.
    remark: Option<String>,
    notice: Option<String>,
}

impl Play {
    pub fn new(seats: [Seat; 2], opening: Record, seed: Seed, overlay: Overlay) -> Self {
        let mut play = Self {
            seats,
            record: opening.clone(),
            opening,
            forfeit: None,
            seed,
            games_started: 0,
            earlier_games: Vec::new(),
            cursor: Square::from_index(0),
            overlay,
            scores: None,
            motion: Motion::Running,
            frames_unchanged: 0,
            frames_without_scores: 0,
            inspected: Color::Black,
            remark: None,
            notice: None,
        };
        play.restart();
        play
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    /// Every game in which something has happened, the present one last.
    pub fn games(&self) -> Vec<Played> {
        self.earlier_games.iter().cloned().chain(self.played()).collect()
    }

    fn played(&self) -> Option<Played> {
        (self.record != self.opening || self.forfeit.is_some()).then(|| Played {
            names: self.seats.each_ref().map(|seat| seat.name.clone()),
            record: self.record.clone(),
            forfeit: self.forfeit.clone(),
        })
    }

    /// Begins a new game with the moves of `opening`.
    pub fn start_from(&mut self, opening: Record) {
        self.earlier_games.extend(self.played());
        (self.record, self.opening, self.forfeit) = (opening.clone(), opening, None);
        self.restart();
    }

    /// If a person plays the computer, gives the person the side to move.
    pub fn give_person_the_move(&mut self) {
        if self.has_person() && !self.is_persons_turn() {
            self.swap_sides();
        }
    }

    /// Has the inspector pause as a listing's next move begins. False if no listing plays.
    pub fn step_next_move(&mut self) -> bool {
        let mover = self.record.position().to_move();
        self.inspected = mover;
        let Some(side) = self.inspected_side() else { return false };
        // A move that is under way, or that was forfeited, begins again.
        self.take_back_to(self.record.plies().len());
        self.inspected = side;
        self.watch_mut().into_iter().for_each(|watch| watch.step_next_move());
        if self.is_persons_turn() && !self.is_over() {
            self.remark = Some("Move, then step through a reply".into());
        }
        true
    }

    /// Says whether an inspector took the event.
    pub fn offer_to_inspector(&mut self, event: &Event) -> bool {
        // Of the letters, a paused inspector needs only its breakpoint's.
        if matches!(event, Event::Type(key) if matches!(key.to_ascii_uppercase(), b'A' | b'C'..=b'Z'))
        {
            return false;
        }
        match self.watch_mut() {
            Some(watch) => watch.handle(event),
            None if matches!(event, Event::Control(b'E' | b'W' | b'O') | Event::Function(12)) => {
                self.input(Input::Key(b'I'));
                true
            }
            None => false,
        }
    }

    pub fn watch(&self) -> Option<&Watch> {
        self.watch_of(self.inspected_side()?)
    }

    fn watch_of(&self, side: Color) -> Option<&Watch> {
        self.seats[side as usize].mind.as_ref()?.watch.as_deref()
    }

    fn inspected_side(&self) -> Option<Color> {
        [self.inspected, !self.inspected].into_iter().find(|&side| self.watch_of(side).is_some())
    }

    fn watch_mut(&mut self) -> Option<&mut Watch> {
        self.seats[self.inspected_side()? as usize].mind.as_mut()?.watch.as_deref_mut()
    }

    fn is_held_by_inspector(&self) -> bool {
        self.watch().is_some_and(|watch| watch.inspector.is_paused())
    }

    fn minds(&mut self) -> impl Iterator<Item = &mut Mind> {
        self.seats.iter_mut().filter_map(|seat| seat.mind.as_mut())
    }

    fn is_person(&self, side: Color) -> bool {
        self.seats[side as usize].mind.is_none()
    }

    fn has_person(&self) -> bool {
        Color::BOTH.into_iter().any(|side| self.is_person(side))
    }

    fn is_persons_turn(&self) -> bool {
        self.is_person(self.record.position().to_move())
    }

    fn is_over(&self) -> bool {
        self.forfeit.is_some() || self.record.position().is_over()
    }

    fn restart(&mut self) {
        self.earlier_games.extend(self.played());
        let seed = self.seed.child(self.games_started);
        self.games_started += 1;
        self.minds().zip(0..).for_each(|(mind, index)| mind.start_game(seed.child(index)));
        self.record = self.opening.clone();
        let position = self.record.position();
        let first = position.moves().first().or((!position.holes()).first());
        self.cursor = first.unwrap_or(Square::from_index(0));
        (self.forfeit, self.motion) = (None, Motion::Running);
        self.board_changed();
    }

    fn board_changed(&mut self) {
        (self.scores, self.remark) = (None, None);
        (self.frames_unchanged, self.frames_without_scores) = (0, 0);
    }

    fn take_back_to(&mut self, plies: usize) {
        self.record.truncate(plies);
        self.minds().for_each(|mind| mind.go_back_to(plies));
        self.forfeit = None;
        self.board_changed();
    }

    /// Back to a person's last turn. With no person it is one move, and the game waits there.
    fn undo(&mut self) {
        let plies = self.record.plies();
        let is_stop = |side| self.is_person(side) || !self.has_person();
        match plies.iter().rposition(|ply| is_stop(ply.before.to_move())) {
            Some(index) => self.take_back_to(index),
            None => return self.remark = Some("There is no move to take back".into()),
        }
        if !self.has_person() {
            self.motion = Motion::Paused;
        }
    }

    fn swap_sides(&mut self) {
        self.seats.swap(0, 1);
        self.inspected = !self.inspected;
        self.take_back_to(self.record.plies().len());
    }

    fn toggle(&mut self, overlay: Overlay) {
        if overlay == Overlay::Map && self.minds().next().is_none() {
            self.remark = Some("A map needs a computer player".into());
            return;
        }
        self.overlay = if self.overlay == overlay { Overlay::None } else { overlay };
        self.board_changed();
    }

    /// Space, Enter or a click.
    fn place(&mut self) {
        if self.is_over() {
            self.remark = Some("Game over: N starts a new one".into());
        } else if !self.is_persons_turn() {
            if self.motion == Motion::Paused {
                self.motion = Motion::Stepping;
            }
        } else if let Err(reason) = self.record.play(self.cursor) {
            self.remark = Some(format!("No: {reason}").replace(" there", ""));
        } else {
            self.board_changed();
        }
    }

    fn next_legal_square(&self) -> Square {
        let moves = self.record.position().moves();
        let later = moves.into_iter().find(|&square| square > self.cursor);
        later.or(moves.first()).unwrap_or(self.cursor)
    }
}

impl Scene for Play {
    fn input(&mut self, input: Input) -> Option<Request> {
        self.remark = None;
        match input {
            Input::Click(square) => {
                self.cursor = square;
                self.place();
            }
            Input::Key(code::SPACE | code::ENTER) => self.place(),
            Input::Key(code::TAB) => self.cursor = self.next_legal_square(),
            Input::Key(b'U' | code::BACKSPACE) => self.undo(),
            Input::Key(b'N') => self.restart(),
            Input::Key(b'S') => self.swap_sides(),
            Input::Key(b'H') => self.toggle(Overlay::Hint),
            Input::Key(b'M') => self.toggle(Overlay::Map),
            Input::Key(b'P') if self.motion == Motion::Running => self.motion = Motion::Paused,
            Input::Key(b'P') => self.motion = Motion::Running,
            Input::Key(b'I') if !self.step_next_move() => {
                self.remark = Some("Only a listing can be inspected".into());
            }
            Input::Key(b'R') => return Some(Request::Replay(self.record.clone())),
            Input::Key(b'E') => return Some(Request::Edit),
            Input::Key(key) => {
                self.cursor = Layout::cropped(&self.record.start()).step(self.cursor, key);
            }
            Input::Drag(_) | Input::Entry(_) | Input::Paste(_) => {}
        }
        None
    }

    fn advance(&mut self, frame: Frame) -> Activity {
        self.pass_frame(frame)
    }

    fn page(&self) -> Page {
        show::page(self)
    }

    fn keys(&self) -> &'static [(&'static str, &'static str)] {
        show::KEYS
    }

    fn text_to_copy(&self) -> String {
        self.record.to_string()
    }

    fn take_notice(&mut self) -> Option<String> {
        self.notice.take()
    }
}
