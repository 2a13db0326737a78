//! The scene in which a game is played.

mod describe;
mod frame;
mod inspect;

use serde::Deserialize;

use super::scores::Scores;
use super::seat::{ComputerPlayer, Seat};
use super::{Action, Aids, Model, Played, Scene, Transition};
use crate::apps::view::Board;
use crate::apps::{Activity, Frame, KeyHelp};
use crate::arena::Conditions;
use crate::games::{Color, Record, Square};
use crate::i18n::{Language, Localize, Message, msg};
use crate::players::{BasicPlayer, Forfeit, Seed};

pub use describe::playing_keys;

/// The numbers on the legal squares.
#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Overlay {
    #[default]
    None,
    Hint,
    Map,
    /// The map of a listing, on its own turns only.
    Listing,
}

#[derive(Clone, Copy)]
pub struct Settings {
    pub seed: Seed,
    pub overlay: Overlay,
    /// How many random moves each game begins with.
    pub opening: u32,
    /// Whether it is a match for a room to watch: slower, and with the colours alternating.
    pub watch: bool,
}

impl Settings {
    pub fn new(seed: Seed) -> Self {
        Self { seed, overlay: Overlay::None, opening: 0, watch: false }
    }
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
    pub(super) seats: [Seat; 2],
    settings: Settings,
    /// What each new game starts from, before any random moves.
    start: Record,
    /// What the present game started from.
    opening: Record,
    record: Record,
    pub(super) forfeit: Option<Forfeit>,
    aids: Aids,
    games_started: u64,
    earlier_games: Vec<Played>,
    /// Whether the players' files are still to be looked at for this game.
    must_reload: bool,
    cursor: Square,
    scores: Option<Scores>,
    /// What a listing printed while its scores were heard, until it is taken.
    pub(super) printed: Option<Vec<String>>,
    motion: Motion,
    /// The frames for which the board has looked as it does.
    frames_unchanged: u32,
    /// How many of those went by before its scores came.
    frames_without_scores: u32,
    /// The side whose inspector shows and has the keys, if both are listings.
    inspected: Color,
    /// What the last action came to. It stays until the next.
    remark: Option<Message>,
    notice: Option<Message>,
}

impl Play {
    pub fn new(seats: [Seat; 2], start: Record, settings: Settings) -> Self {
        let mut play = Self {
            seats,
            settings,
            record: start.clone(),
            opening: start.clone(),
            start,
            forfeit: None,
            aids: Aids::default(),
            games_started: 0,
            earlier_games: Vec::new(),
            must_reload: false,
            cursor: Square::from_index(0),
            scores: None,
            printed: None,
            motion: Motion::Running,
            frames_unchanged: 0,
            frames_without_scores: 0,
            inspected: Color::Black,
            remark: None,
            notice: None,
        };
        play.new_game();
        play
    }

    /// Has the listing that is to move go on from the state of `player`.
    pub fn resume_listing(&mut self, player: BasicPlayer) {
        if let Some(computer) = &mut self.seats[self.record.position().to_move() as usize].computer
        {
            computer.resume(player);
        }
    }

    pub(super) fn record(&self) -> &Record {
        &self.record
    }

    pub(super) fn games(&self) -> Vec<Played> {
        self.earlier_games.iter().cloned().chain(self.played()).collect()
    }

    fn played(&self) -> Option<Played> {
        let common = self.record.plies().iter().zip(self.opening.plies());
        (self.record != self.opening || self.forfeit.is_some()).then(|| Played {
            players: self.seats.each_ref().map(Seat::participant),
            record: self.record.clone(),
            given_moves: common.take_while(|(made, given)| made == given).count(),
            forfeit: self.forfeit.clone(),
            aids: self.aids,
        })
    }

    /// Begins a new game with exactly the moves of `start`.
    pub(super) fn start_from(&mut self, start: Record) {
        (self.start, self.settings.opening) = (start, 0);
        self.new_game();
    }

    /// If a person plays the computer, gives the person `side`.
    pub(super) fn give_person(&mut self, side: Color) {
        if self.has_person() && !self.is_person(side) {
            self.swap_sides();
        }
    }

    fn computers(&mut self) -> impl Iterator<Item = &mut ComputerPlayer> {
        self.seats.iter_mut().filter_map(|seat| seat.computer.as_mut())
    }

    fn is_person(&self, side: Color) -> bool {
        self.seats[side as usize].computer.is_none()
    }

    fn has_person(&self) -> bool {
        Color::BOTH.into_iter().any(|side| self.is_person(side))
    }

    fn has_computer(&self) -> bool {
        Color::BOTH.into_iter().any(|side| !self.is_person(side))
    }

    fn is_persons_turn(&self) -> bool {
        self.is_person(self.record.position().to_move())
    }

    fn is_over(&self) -> bool {
        self.forfeit.is_some() || self.record.position().is_over()
    }

    fn winner(&self) -> Option<Color> {
        let position = self.record.position();
        match self.forfeit {
            Some(_) => Some(!position.to_move()),
            None => position.winner().filter(|_| position.is_over()),
        }
    }

    /// The seeds are those of the game with the same number in a match.
    fn new_game(&mut self) {
        let (index, Settings { seed, opening, watch, .. }) = (self.games_started, self.settings);
        if index > 0 {
            self.earlier_games.extend(self.played());
            self.winner().into_iter().for_each(|side| self.seats[side as usize].wins += 1);
            self.seats.rotate_left(usize::from(watch));
            self.must_reload = true;
        }
        self.games_started += 1;
        let swapped = u64::from(watch) & index;
        for (computer, seat) in self.computers().zip(0..) {
            computer.start_game(seed.child(index).child(seat ^ swapped));
        }
        let usual = Conditions::new(self.start.start(), index + 1, seed);
        let conditions =
            Conditions { start: self.start.clone(), opening, fixed_colors: !watch, ..usual };
        self.opening = conditions.opening_of(index);
        self.record = self.opening.clone();
        let position = self.record.position();
        let first = position.moves().first().or((!position.holes()).first());
        self.cursor = first.unwrap_or(Square::from_index(0));
        (self.forfeit, self.aids, self.motion) = (None, Aids::default(), Motion::Running);
        self.board_changed();
    }

    fn board_changed(&mut self) {
        (self.scores, self.remark) = (None, None);
        (self.frames_unchanged, self.frames_without_scores) = (0, 0);
    }

    fn take_back_to(&mut self, plies: usize) {
        self.record.truncate(plies);
        self.computers().for_each(|computer| computer.go_back_to(plies));
        self.forfeit = None;
        self.board_changed();
    }

    /// How many moves an undo leaves: those before a person's last turn, or else all but one.
    fn moves_after_undo(&self) -> Option<usize> {
        let is_stop = |side| self.is_person(side) || !self.has_person();
        self.record.plies().iter().rposition(|ply| is_stop(ply.before.to_move()))
    }

    fn undo(&mut self) {
        let Some(plies) = self.moves_after_undo() else {
            self.remark = Some(msg!("There is no move to take back.", "もどせる手がありません。"));
            return;
        };
        self.take_back_to(plies);
        self.aids.undo = true;
        if !self.has_person() {
            self.motion = Motion::Paused;
        }
    }

    fn swap_sides(&mut self) {
        self.seats.swap(0, 1);
        self.inspected = !self.inspected;
        self.aids.swap |= self.record != self.opening;
        self.take_back_to(self.record.plies().len());
    }

    fn toggle(&mut self, overlay: Overlay) {
        if overlay == Overlay::Map && !self.has_computer() {
            self.remark = Some(msg!(
                "A map needs a computer player.",
                "点数を出せるのは、コンピューターのプレイヤーだけです。"
            ));
            return;
        }
        let shown = &mut self.settings.overlay;
        *shown = if *shown == overlay { Overlay::None } else { overlay };
        self.board_changed();
    }

    fn place(&mut self) {
        if self.is_over() {
            // A room should go on seeing the result, whatever is clicked.
            self.remark = (!self.settings.watch).then(|| {
                msg!(
                    "The game is over. N starts a new one.",
                    "試合は終わりました。N で次の試合が始まります。"
                )
            });
        } else if !self.is_persons_turn() {
            if self.motion == Motion::Paused {
                self.motion = Motion::Stepping;
            }
        } else if let Err(reason) = self.record.play(self.cursor) {
            self.remark = Some(msg!("No: {reason}", "{reason}", reason = reason.localize()));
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
    fn perform(&mut self, action: Action) -> Option<Transition> {
        self.remark = None;
        match action {
            Action::Square(square) => {
                self.cursor = square;
                self.place();
            }
            Action::Confirm => self.place(),
            Action::Cursor(direction) => {
                self.cursor = Board::new(self.record.start()).step(self.cursor, direction.key());
            }
            Action::NextSquare => self.cursor = self.next_legal_square(),
            Action::Undo => self.undo(),
            Action::NewGame => self.new_game(),
            Action::Swap if !self.settings.watch => self.swap_sides(),
            Action::Hint => self.toggle(Overlay::Hint),
            Action::Map => self.toggle(Overlay::Map),
            Action::Pause if self.motion == Motion::Running => self.motion = Motion::Paused,
            Action::Pause => self.motion = Motion::Running,
            Action::Inspect => self.inspect(),
            Action::Review => {
                self.aids.hint |= !self.is_over();
                return Some(Transition::Replay(self.record.clone()));
            }
            Action::Edit => return Some(Transition::Edit),
            _ => {}
        }
        None
    }

    fn advance(&mut self, frame: Frame) -> Activity {
        self.pass_frame(frame)
    }

    fn model(&self, language: Language) -> Model {
        self.describe(language)
    }

    fn keys(&self) -> Vec<KeyHelp> {
        describe::keys()
    }

    fn text_to_copy(&self) -> String {
        self.record.to_string()
    }

    fn take_notice(&mut self) -> Option<Message> {
        self.notice.take()
    }
}
