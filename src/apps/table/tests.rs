//! What a script of keys cannot reach: the mouse, the inspector's panel, and frames with a deadline.

use std::path::Path;
use std::time::Duration;

use proptest::prelude::*;

use super::scores::ScoresWork;
use super::seat::MoveWork;
use super::*;
use crate::apps::view::{columns_of, wrap};
use crate::apps::{App, Event, Target, Viewport};
use crate::commands::play::Request;
use crate::games::testing::scattered_board;
use crate::games::{Game, Square, shapes};
use crate::i18n::Language;
use crate::jobs::Single;
use crate::jobs::testing::run_remotely;
use crate::machine::{Random, code};
use crate::players::{Entrant, Limits, Player, PlayerName, Seed, Turn};
use crate::testing::{context, seeded};

fn table_at(start: Position, seats: [Seat; 2]) -> Table {
    Table::new(Play::new(seats, Record::new(start), Settings::new(Seed(1))))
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
            while self.advance(Frame::headless(&context())).unwrap() == Activity::Busy {}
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

    fn click_square(&mut self, name: &str) {
        self.feed([Event::Click(Target::Square(Square::parse(name).unwrap()))]);
    }

    fn click_text(&mut self, wanted: &str, language: Language) {
        let place =
            |(row, line): (usize, &str)| Some((columns_of(&line[..line.find(wanted)?]), row));
        let panel = self.view(Viewport::plain(language)).panel.unwrap().text();
        let (column, row) = panel.lines().enumerate().find_map(place).unwrap();
        self.feed([Event::Click(Target::Panel { column, row })]);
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
    table.click_text("もどす", Language::Japanese);
    assert_eq!(table.text_to_copy(), "F5f4");
    table.click_text("Copy", Language::English);
    assert!(table.take_copy_request() && !table.take_copy_request());
}

#[test]
fn a_click_in_the_list_goes_to_that_move() {
    let mut table = table_at(shapes::named("4x4").unwrap(), [Seat::person(), Seat::person()]);
    ["c4", "c3", "d3"].into_iter().for_each(|name| table.click_square(name));
    table.press(b"R");
    table.click_text("D3", Language::English);
    assert_eq!(table.view(Viewport::plain(Language::English)).status.english(), "2 of 3 moves");
}

#[test]
fn a_drag_paints_or_clears_as_its_click_did() {
    let mut table = table_at(Game::Reversi.start(), [Seat::person(), Seat::person()]);
    table.press(b"E");
    for (stroke, top_row) in [(["a1", "b1", "c1"], "###-----"), (["b1", "c1", "d1"], "#-------")] {
        table.click_square(stroke[0]);
        for name in &stroke[1..] {
            table.feed([Event::Drag(Target::Square(Square::parse(name).unwrap()))]);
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
    for (text, complaint) in [(" ---- -wb- -bw- ---- b", "squeezed"), ("x---o----", "tic-tac-toe")]
    {
        table.feed([Event::Paste(text.into())]);
        assert!(table.take_notice().unwrap().english().contains(complaint));
    }
    assert_eq!(table.edited_board(), Some(ring));
}

/// Thinks until it is stopped.
#[derive(Clone)]
struct Ponderer;

impl Player for Ponderer {
    fn start_game(&mut self, _random: Random) {}

    fn choose(
        &mut self,
        turn: &Turn,
        context: &crate::jobs::Context,
    ) -> Result<Square, crate::players::Forfeit> {
        while !context.is_stopped() {
            std::thread::sleep(Duration::from_millis(1));
        }
        Ok(turn.moves.first().unwrap())
    }

    fn fork(&self) -> Box<dyn Player> {
        Box::new(self.clone())
    }
}

#[test]
fn keys_work_while_the_computer_thinks() {
    for opponent in [Entrant::custom("slow", || Ponderer.fork()), listing("1 GOTO 1", u64::MAX)] {
        let mut table = against(&opponent);
        let pass_frames = |table: &mut Table| {
            (0..60).for_each(|_| {
                _ = table.advance(Frame::watched(&context(), Duration::ZERO)).unwrap()
            });
        };
        table.handle(Event::Type(code::SPACE));
        pass_frames(&mut table);
        assert!(table.text().contains("White is thinking"));
        table.handle(Event::Type(b'U'));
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
        let forfeit = opponent.player().choose(&Turn::after(&record).unwrap(), &context()).err();
        assert_eq!(table.games()[0].forfeit, forfeit, "with a budget of {budget}");
        outcomes.push(forfeit.is_some());
    }
    assert!(outcomes.contains(&true) && outcomes.contains(&false));
}

#[test]
fn a_host_needs_only_actions_and_the_model() {
    let mut table = against(&Entrant::bundled("first", Game::Reversi));
    table.perform(serde_json::from_str(r#"{"square": "f5"}"#).unwrap());
    assert!(table.model(Language::English).sides[1].is_thinking);
    table.advance(Frame::headless(&context())).unwrap();
    let model = serde_json::to_value(table.model(Language::Japanese)).unwrap();
    assert_eq!((&model["mode"], &model["moves"][1]["text"]), (&"play".into(), &"f4".into()));
    assert_eq!(model["status"]["japanese"], "あなたの番です。");
    assert_eq!(model["board"]["legal"][0], "c3");
    assert_eq!(model["buttons"][0]["key"], "U");
    table.perform(serde_json::from_value(model["buttons"][0]["action"].clone()).unwrap());
    assert_eq!(table.text_to_copy(), "");
}

#[test]
fn each_game_says_who_played_and_with_what_help() {
    let seats = [Seat::person(), Seat::of(&Entrant::bundled("perfect", Game::Reversi))];
    let mut table = table_at(shapes::named("4x4").unwrap(), seats);
    table.press(b"S\t N\t U\t NHH\t N\t S");
    let games = table.games();
    assert_eq!(games[0].players, [Participant::Computer("perfect".into()), Participant::Person]);
    let none = Aids::default();
    let aids = [none, Aids { undo: true, ..none }, Aids { hint: true, ..none }];
    assert_eq!(Vec::from_iter(games.iter().map(|game| game.aids))[..3], aids);
    assert!(games[3].aids.swap);
}

#[test]
fn a_move_and_its_scores_can_be_found_by_a_worker() {
    let (record, random) = (Record::new(Game::Reversi.start()), Seed(3).random());
    let turn = Turn::after(&record).unwrap();
    for name in ["random", "weighted"] {
        let entrant = Entrant::bundled(name, Game::Reversi);
        let mut player = entrant.player();
        player.start_game(random.clone());
        let explanation = player.explain(&turn, 0, &context()).unwrap();
        let after = player.random().unwrap_or(&random).clone();

        let work = ScoresWork { entrant, record: record.clone(), random: random.clone() };
        assert_eq!(run_remotely(Single::new(work.clone())).output, Some(explanation.scores));
        let ScoresWork { entrant, record, random } = work;
        let work = MoveWork { entrant, record, random, engine: None };
        assert_eq!(run_remotely(Single::new(work)).output, Some((Ok(explanation.square), after)));
    }
}

#[test]
fn a_new_game_takes_up_a_changed_file_unless_it_is_broken() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.bas");
    std::fs::write(&path, "10 M=[64]").unwrap();
    let request = Request { players: vec![path.clone()], ..Request::default() };
    let mut table = request.open(&context(), &mut Vec::new()).unwrap();
    table.press(b" ");
    assert_eq!(table.text_to_copy(), "D3c3");
    for (text, news) in [("10 M=[65]", "loaded again"), ("", "plays as before")] {
        std::fs::write(&path, text).unwrap();
        table.press(b"N ");
        assert_eq!(table.text_to_copy(), "D3e3");
        assert!(table.take_notice().unwrap().english().contains(news));
    }
}

/// A table at which an engine written in `sh` is black. `$1` is a file for it to write to.
#[cfg(target_os = "linux")]
fn engine_table(folder: &Path, on_line: &str) -> Table {
    let script = folder.join("engine.sh");
    std::fs::write(&script, format!("while read line; do {on_line}; done")).unwrap();
    let name = format!("gtp:sh '{}' '{}'", script.display(), folder.join("log").display());
    let request = Request { players: vec![name.into(), "human".into()], ..Request::default() };
    request.open(&context(), &mut Vec::new()).unwrap()
}

#[test]
#[cfg(target_os = "linux")]
fn an_engine_is_told_only_the_new_moves() {
    let folder = tempfile::tempdir().unwrap();
    let reply = "case $line in genmove*) echo = ${next:-f5}; next=e3;; *) echo =;; esac";
    let mut table = engine_table(folder.path(), &format!("echo $line >> \"$1\"; {reply}"));
    table.press(b"\t");
    table.click_square("f4");
    assert_eq!(table.text_to_copy(), "F5f4E3");
    let log = std::fs::read_to_string(folder.path().join("log")).unwrap();
    assert!(log.ends_with("genmove black\nplay white f4\ngenmove black\n"), "{log}");
}

#[test]
#[cfg(target_os = "linux")]
fn a_new_game_ends_the_engine_that_was_thinking() {
    let folder = tempfile::tempdir().unwrap();
    let on_line = "case $line in genmove*) echo $$ >> \"$1\"; sleep 600;; esac; echo =";
    let mut table = engine_table(folder.path(), on_line);
    let thinkers = || std::fs::read_to_string(folder.path().join("log")).unwrap_or_default();
    let is_alive = |id: &str| Path::new("/proc").join(id).exists();
    for game in 1..=3 {
        while thinkers().lines().count() < game {
            table.advance(Frame::watched(&context(), Duration::ZERO)).unwrap();
            std::thread::sleep(Duration::from_millis(5));
        }
        table.perform(Action::NewGame);
        // This is far less than the time limit, at which the engine would be ended anyway.
        let deadline = std::time::Instant::now() + Duration::from_secs(5);
        while thinkers().lines().any(is_alive) {
            assert!(std::time::Instant::now() < deadline, "an engine outlived its game");
            std::thread::sleep(Duration::from_millis(5));
        }
    }
}

fn any_event() -> impl proptest::strategy::Strategy<Value = Event> {
    use proptest::strategy::Strategy;
    let keys = b"    \t\t\n\x1b\x1c\x1d\x1e\x1fUNSHMPIREBWTXO";
    prop_oneof![
        8 => prop::sample::select(&keys[..]).prop_map(Event::Type),
        1 => prop::sample::select(&b"EWZ"[..]).prop_map(Event::Control),
        1 => (0..45usize, 0..16usize).prop_map(|(column, row)| Event::Click(Target::Panel { column, row })),
        2 => (0..64usize).prop_map(|index| Event::Click(Target::Square(Square::from_index(index)))),
        1 => (0..64usize).prop_map(|index| Event::Drag(Target::Square(Square::from_index(index)))),
    ]
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn no_keys_upset_the_table(
        board in scattered_board(8),
        is_tictactoe: bool,
        names in prop::array::uniform2(prop::sample::select(&["", "random", "basic:random"][..])),
        events in prop::collection::vec(any_event(), 0..60),
    ) {
        let start = if is_tictactoe { Game::TicTacToe.start() } else { board };
        let seat = |name: &str| if name.is_empty() { Seat::person() } else { Seat::of(&Entrant::bundled(name, start.game())) };
        let mut table = table_at(start, names.map(seat));
        for event in events {
            let board = table.edited_board();
            table.handle(event);
            // A ready-made shape may take minutes to solve.
            if table.edited_board() != board && shapes::of(Game::Reversi).iter().any(|it| Some(it.1) == table.edited_board()) {
                table.perform(Action::Undo);
            }
            table.press(b"?");
            for language in [Language::English, Language::Japanese] {
                table.view(Viewport::plain(language));
                let model = table.model(language);
                let rows = if model.review.is_some() { 5 } else { 3 };
                prop_assert!(wrap(model.status_with_keys().get(language), 37).len() <= rows, "{:?}", model.status);
            }
        }
        for game in table.games() {
            let text = game.record.to_string();
            prop_assert_eq!(Record::parse(game.record.start(), &text).unwrap(), game.record);
        }
    }
}

#[test]
fn a_renamed_player_is_shown_by_that_name_and_keys_stay_out_of_the_status() {
    let mut table = against(&listing("10 M=[64]", 100));
    table.rename(crate::games::Color::White, "Team 2".into());
    table.press(b"P ");
    let model = table.model(Language::English);
    assert_eq!(model.sides[1].name.english(), "Team 2");
    assert_eq!(model.status.english(), "Paused.");
    assert!(table.text().contains("Space steps, P goes on."));
}
