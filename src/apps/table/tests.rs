//! What a script of keys cannot reach: the mouse, the inspector's panel, and frames with a deadline.

use std::path::Path;
use std::sync::Barrier;

use proptest::prelude::*;

use super::layout::Layout;
use super::*;
use crate::games::testing::scattered_board;
use crate::games::{Game, shapes};
use crate::i18n::Language;
use crate::machine::{Random, code};
use crate::players::{Entrant, Limits, Player, PlayerName, Seed, Turn};
use crate::testing::seeded;

fn table_at(start: Position, seats: [Seat; 2]) -> Table {
    Table::new(Play::new(seats, Record::new(start), Seed(1), Overlay::None), Arc::default())
}

fn against(opponent: &Entrant) -> Table {
    table_at(Game::Reversi.start(), [Seat::person(), Seat::of(opponent)])
}

fn listing(text: &str, budget: u64) -> Entrant {
    let limits = Limits { budget: Some(budget), ..Limits::default() };
    let name = PlayerName::file(Path::new("mine.bas"));
    Entrant::from_text(&name, text.as_bytes(), Game::Reversi, &limits).unwrap()
}

impl Table {
    /// Handles the events, and after each runs headless until nothing more happens.
    fn feed(&mut self, events: impl IntoIterator<Item = Event>) {
        for event in events {
            self.handle(event);
            while self.advance(Frame::headless(&crate::testing::context())).unwrap()
                == Activity::Busy
            {}
        }
    }

    fn press(&mut self, keys: &[u8]) {
        self.feed(keys.iter().copied().map(Event::Type));
    }

    fn text(&self) -> String {
        self.view(Viewport::plain(Language::English)).text()
    }

    fn panel(&self) -> String {
        self.view(Viewport { language: Language::English, panel_rows: 32 })
            .panel
            .map(|panel| panel.text())
            .unwrap_or_default()
    }

    /// The middle of a square.
    fn cell_of(&self, name: &str) -> (usize, usize) {
        let (column, row) = self.scene().page().layout.corner_of(Square::parse(name).unwrap());
        (column + 1, row + 1)
    }

    fn click_square(&mut self, name: &str) {
        let (column, row) = self.cell_of(name);
        self.feed([Event::Click(Target::Screen { column, row })]);
    }

    fn click_text(&mut self, wanted: &str) {
        let place =
            |(row, line): (usize, &str)| Some((line[..line.find(wanted)?].chars().count(), row));
        let (column, row) = self.text().lines().enumerate().find_map(place).unwrap();
        self.feed([Event::Click(Target::Screen { column, row })]);
    }
}

#[test]
fn the_mouse_plays_and_presses_buttons() {
    let mut table = against(&Entrant::bundled("first", Game::Reversi));
    table.click_square("a1");
    assert!(table.text().contains("No: black would flip nothing"));
    table.click_square("f5");
    table.click_square("f3");
    assert!(table.text_to_copy().starts_with("F5f4F3"));
    table.click_text("Undo");
    assert_eq!(table.text_to_copy(), "F5f4");
    table.click_text("Copy");
    assert!(table.take_copy_request() && !table.take_copy_request());
}

#[test]
fn a_click_in_the_list_goes_to_that_move() {
    let mut table = table_at(shapes::named("4x4").unwrap(), [Seat::person(), Seat::person()]);
    ["c4", "c3", "d3"].into_iter().for_each(|name| table.click_square(name));
    table.press(b"R");
    table.click_text("D3");
    assert_eq!(table.view(Viewport::plain(Language::English)).status.english(), "2 of 3 moves");
}

#[test]
fn a_drag_paints_or_clears_as_its_click_did() {
    let mut table = table_at(Game::Reversi.start(), [Seat::person(), Seat::person()]);
    table.press(b"E");
    for (stroke, top_row) in [(["a1", "b1", "c1"], "###-----"), (["b1", "c1", "d1"], "#-------")] {
        table.click_square(stroke[0]);
        for name in &stroke[1..] {
            let (column, row) = table.cell_of(name);
            table.feed([Event::Drag(Target::Screen { column, row })]);
        }
        assert_eq!(&table.text_to_copy()[..8], top_row);
    }
}

#[test]
fn the_editor_takes_a_pasted_board_or_says_why_not() {
    let mut table = table_at(Game::Reversi.start(), [Seat::person(), Seat::person()]);
    let ring = shapes::named("ring").unwrap();
    table.press(b"E");
    table.feed([Event::Paste(ring.diagram())]);
    for (text, complaint) in [(" ---- -wb- -bw- ---- b", "squeezed"), ("x---o----", "tictactoe")] {
        table.feed([Event::Paste(text.into())]);
        assert!(table.take_notice().unwrap().english().contains(complaint));
    }
    assert_eq!(table.edited_board(), Some(ring));
}

/// Thinks until the test lets it go.
#[derive(Clone)]
struct Ponderer(Arc<Barrier>);

impl Player for Ponderer {
    fn start_game(&mut self, _random: Random) {}

    fn choose(
        &mut self,
        turn: &Turn,
        _: &crate::jobs::Context,
    ) -> Result<Square, crate::players::Forfeit> {
        self.0.wait();
        Ok(turn.moves.first().unwrap())
    }

    fn fork(&self) -> Box<dyn Player> {
        Box::new(self.clone())
    }
}

#[test]
fn keys_work_while_the_computer_thinks() {
    let gate = Arc::new(Barrier::new(2));
    let slow = Ponderer(gate.clone());
    for opponent in [Entrant::custom("slow", move || slow.fork()), listing("1 GOTO 1", u64::MAX)] {
        let mut table = against(&opponent);
        let pass_frames = |table: &mut Table| {
            (0..60).for_each(|_| {
                _ = table
                    .advance(Frame::watched(&crate::testing::context(), Duration::ZERO))
                    .unwrap()
            });
        };
        table.handle(Event::Type(code::SPACE));
        pass_frames(&mut table);
        assert!(table.text().contains("White is thinking"));
        table.handle(Event::Type(b'U'));
        if opponent.name() == "slow" {
            gate.wait();
        }
        pass_frames(&mut table);
        assert!(table.text().contains("Your move"));
        assert_eq!(table.text_to_copy(), "");
    }
}

#[test]
fn the_inspector_steps_through_a_move_and_back() {
    let mut table = against(&listing("10 A=A+7\n20 B=N\n30 M=[64]", 100));
    table.press(b"I ");
    assert!(table.panel().contains("PAUSED") && table.panel().contains(">10"), "{}", table.panel());
    table.press(&[code::RIGHT, code::RIGHT]);
    assert!(table.panel().contains("A=7") && table.panel().contains("B=3"), "{}", table.panel());
    table.press(&[code::LEFT; 5]);
    assert!(table.panel().contains("A=0") && table.panel().contains(">10"), "{}", table.panel());
    assert_eq!(table.text_to_copy(), "D3");
    table.press(b"C");
    assert!(table.take_copy_request());
    table.press(&[code::ENTER]);
    assert_eq!(table.text_to_copy(), "D3c3");

    // Going back into the finished move leaves the player's own memory as that move left it.
    table.feed([Event::Control(b'W')]);
    table.press(&[code::LEFT; 3]);
    assert!(table.panel().contains("A=0"), "{}", table.panel());
    table.press(b"B");
    table.click_square("c4");
    assert!(table.panel().contains("A=7") && table.panel().contains(">10"), "{}", table.panel());
}

#[test]
fn the_inspector_steps_back_from_the_error_that_lost_the_game() {
    let mut table = against(&listing("10 D=N\n20 D=D-3\n30 M=9/D", 100));
    table.press(b" ");
    assert!(table.take_notice().unwrap().english().contains("error in line 30: Divide by 0"));
    table.feed([Event::Control(b'W')]);
    table.press(&[code::LEFT; 2]);
    assert!(table.panel().contains("D=3") && table.panel().contains(">20"), "{}", table.panel());
}

#[test]
fn a_listing_has_the_budget_that_it_has_in_a_match() {
    let (mut outcomes, text) = (Vec::new(), "10 FOR I=1 TO 3:WAIT 1:NEXT:M=[64]");
    for (budget, is_inspected) in (1..20).flat_map(|budget| [(budget, false), (budget, true)]) {
        let opponent = listing(text, budget);
        let mut table = against(&opponent);
        table.feed(is_inspected.then_some(Event::Control(b'E')));
        table.press(b" ");
        let record = Record::parse(Game::Reversi.start(), "D3").unwrap();
        let forfeit = opponent
            .player()
            .choose(&Turn::after(&record).unwrap(), &crate::testing::context())
            .err();
        assert_eq!(table.games()[0].forfeit, forfeit, "with a budget of {budget}");
        outcomes.push(forfeit.is_some());
    }
    assert!(outcomes.contains(&true) && outcomes.contains(&false));
}

fn any_event() -> impl proptest::strategy::Strategy<Value = Event> {
    use proptest::strategy::Strategy;
    let keys = b"    \t\t\n\x1b\x1c\x1d\x1e\x1fUNSHMPIREBWTXO";
    prop_oneof![
        8 => prop::sample::select(&keys[..]).prop_map(Event::Type),
        1 => prop::sample::select(&b"EWZ"[..]).prop_map(Event::Control),
        2 => (0..32usize, 0..24usize).prop_map(|(column, row)| Event::Click(Target::Screen { column, row })),
        1 => (0..32usize, 0..24usize).prop_map(|(column, row)| Event::Drag(Target::Screen { column, row })),
    ]
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn every_square_is_where_a_click_finds_it(position in scattered_board(30), keep: [u64; 3]) {
        let holes = position.holes() | !crate::games::Bitboard(keep[0] & keep[1] & keep[2]);
        let position =
            Position::new(Game::Reversi, position.mine(), position.theirs(), holes, position.to_move());
        let page = Page::new(position);
        for square in !holes {
            let (column, row) = Layout::cropped(&position).corner_of(square);
            prop_assert!(matches!(page.input_at(column, row), Some(Input::Click(it)) if it == square));
        }
    }

    #[test]
    fn no_keys_upset_the_table(
        board in scattered_board(8),
        is_tictactoe: bool,
        names in prop::array::uniform2(prop::sample::select(&["", "random", "basic:random"][..])),
        events in prop::collection::vec(any_event(), 0..60),
    ) {
        let start = if is_tictactoe { Game::TicTacToe.start() } else { board };
        let seat = |name| if name == "" { Seat::person() } else { Seat::of(&Entrant::bundled(name, start.game())) };
        let mut table = table_at(start, names.map(seat));
        for event in events {
            // In the editor, that would bring boards that take minutes to solve.
            let is_next_shape = matches!(table.input_for(event.clone()), Some(Input::Key(b'N')));
            if !(is_next_shape && table.is_editing) {
                table.feed([event]);
            }
            table.view(Viewport::plain(Language::English));
            prop_assert!(table.scene().page().message.chars().count() <= crate::machine::Screen::COLUMNS);
        }
        for game in table.games() {
            let text = game.record.to_string();
            prop_assert_eq!(Record::parse(game.record.start(), &text).unwrap(), game.record);
        }
    }
}
