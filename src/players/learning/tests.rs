use proptest::prelude::*;

use super::*;
use crate::arena::{Conditions, Noise};
use crate::games::{Game, Record};
use crate::machine::Capacity;
use crate::players::{Entrant, Limits, PlayerError, Seed};
use crate::testing::{context, seeded};

const COUNTER: &str = "10 'NAME=Red Fox GAME=TICTACTOE\n20 D=1:'STEP\n30 M=[64+W%N]:END\n\
    ' It counts its games.\n40 @LEARN\n50 G=G+D:W=W+(M=1):[20]=M:[21]=VER(101)\n\
    60 POKE #740,G:POKE #A00,G,W:POKE #FF0,G\n";

fn entrant(name: &str, text: &str, game: Game) -> Entrant {
    let limits = Limits { budget: Some(1_000_000), ..Limits::default() };
    Entrant::from_text(&name.parse().unwrap(), text.as_bytes(), game, &limits).unwrap()
}

fn pupil(text: &str) -> Pupil {
    Pupil::of(&entrant("mine.bas", text, TicTacToe), TicTacToe).unwrap()
}

fn bundled(name: &str, game: Game) -> Pupil {
    Pupil::of(&Entrant::bundled(name, game), game).unwrap()
}

fn conditions(game: Game) -> Conditions {
    Conditions { noise: Noise::LEAGUE, ..Conditions::new(game.start(), 1, Seed(7)) }
}

fn play(pupil: &mut Pupil, game: Game, index: u64) -> Result<(), Forfeit> {
    let mut other = Entrant::random().player();
    let log = conditions(game).play_game(index, pupil, Some(&mut *other), &context()).unwrap();
    pupil.finish_game(&log.position, log.color_of_a, log.winner(), &context())
}

fn trained(mut pupil: Pupil, game: Game, games: u64) -> Pupil {
    pupil.plan(games);
    (0..games).for_each(|index| play(&mut pupil, game, index).unwrap());
    pupil
}

/// The records of two games that it plays against `random`.
fn records(entrant: &Entrant, game: Game) -> [String; 2] {
    let (mut a, mut b) = (entrant.player(), Entrant::random().player());
    [0, 1].map(|index| {
        let log = conditions(game).play_game(index, &mut *a, Some(&mut *b), &context()).unwrap();
        assert_eq!(log.forfeit, None);
        log.record()
    })
}

fn value_of(place: &str, pupil: &Pupil) -> i16 {
    let changes = pupil.knowledge(&TicTacToe.start(), &context()).changes;
    changes.iter().find(|it| it.place == place).map_or(0, |it| it.after)
}

fn assert_clean(text: &str) {
    let checked = crate::listing::check(text.as_bytes(), Capacity::STANDARD).unwrap();
    assert!(checked.findings.is_empty(), "{:?} in\n{text}", checked.findings);
}

#[test]
fn all_kinds_of_memory_last_and_are_written_out() {
    let first = trained(pupil(COUNTER), TicTacToe, 4);
    let text = first.listing();
    assert!(text.starts_with(COUNTER) && is_trained(text.as_bytes()), "{text}");
    assert_clean(&text);
    let again = pupil(&text);
    for place in ["G", "#740", "#A00", "#FF0"] {
        assert_eq!(value_of(place, &again), 4, "{place}");
    }
    assert_eq!(value_of("[21]", &again), 25, "a quarter was left in the last of four games");
    assert_eq!((again.games(), again.listing()), (4, text));
}

#[test]
fn the_end_of_a_game_gives_the_board_and_the_result_as_the_learner_sees_them() {
    use crate::games::Color::{Black, White};
    let text = "10 M=[64]:END\n20 @LEARN:A=M:B=[0]:C=N+1\n";
    let mut record = Record::new(TicTacToe.start());
    for number in [0, 3, 1, 4, 2] {
        record.play(TicTacToe.square_numbered(number).unwrap()).unwrap();
    }
    for (color, winner, expected) in [
        (Black, Some(Black), [1, 1, 1]),
        (White, Some(Black), [-1, -1, 1]),
        (White, None, [0, -1, 1]),
    ] {
        let mut pupil = pupil(text);
        pupil.start_game(Seed(1).random());
        pupil.finish_game(&record.position(), color, winner, &context()).unwrap();
        assert_eq!(["A", "B", "C"].map(|place| value_of(place, &pupil)), expected);
    }
}

#[test]
fn a_frozen_listing_is_not_in_training() {
    let mut pupil = pupil("10 M=[64+(VER(101)>0)]:END\n20 @LEARN\n");
    let turn = crate::players::Turn::at(TicTacToe.start()).unwrap();
    let first_move = |player: &mut dyn Player| {
        player.start_game(Seed(1).random());
        player.choose(&turn, &context()).unwrap().to_string()
    };
    assert_eq!(first_move(&mut *pupil.frozen().player()), "a1");
    assert_eq!(first_move(&mut pupil), "b1");
}

#[test]
fn training_goes_on_however_the_file_was_saved() {
    let text = trained(pupil(COUNTER), TicTacToe, 3).listing();
    let listing = crate::listing::parse(text.as_bytes()).unwrap();
    let notepad = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    assert!(is_untouched(notepad.as_bytes()));
    assert!(!is_untouched(text.replace("G+D", "G-D").as_bytes()));
    assert!(!is_untouched(format!("{text}70 END\n").as_bytes()));
    let edited = format!("{text}55 'A new line\nRUN\n");
    for saved in [notepad, listing.to_unicode(), edited] {
        let further = trained(pupil(&saved), TicTacToe, 2);
        assert_eq!(value_of("#FF0", &pupil(&further.listing())), 5, "{saved}");
        assert_eq!(further.listing().matches("POKE #FF0").count(), 2, "{}", further.listing());
        assert_eq!(further.listing().matches("sanmoku train").count(), 1);
    }
}

#[test]
fn a_minified_learner_still_learns() {
    let text = trained(bundled("td", TicTacToe), TicTacToe, 10).listing();
    let small = crate::listing::parse(text.as_bytes()).unwrap().minified().0.to_unicode();
    let [whole, small] = [text, small].map(|it| trained(pupil(&it), TicTacToe, 10));
    assert_eq!(whole.difference_from(&small), None);
    let small = crate::listing::parse(b"10 M=[64]\n20 END\n30 @LEARN\n40 G=G+1").unwrap();
    assert_eq!(value_of("G", &trained(pupil(&small.minified().0.to_unicode()), TicTacToe, 2)), 2);
}

#[test]
fn parameters_are_written_into_the_listing() {
    let entrant = entrant("mine.bas:step=-100", COUNTER, TicTacToe);
    let text = trained(Pupil::of(&entrant, TicTacToe).unwrap(), TicTacToe, 2).listing();
    assert!(text.contains("\n20 D=-100:'STEP\n"), "{text}");
    assert_eq!(value_of("G", &pupil(&text)), -200);
}

#[test]
fn label_sources_slots_and_programs_that_rewrite_themselves_learn_too() {
    for text in [
        "M=[64]:END\n@LEARN\nG=G+1\n",
        "' sanmoku program, format 1\n10 M=[64]:END\n20 @LEARN:G=G+PEEK(#F00)\nPOKE #F00,1\n",
        "10 A=0\n20 M=[64]:END\n30 @learn\n40 POKE #C05,PEEK(#C05)+1:G=A+1\n",
    ] {
        let half = trained(pupil(text), TicTacToe, 2).listing();
        let whole = trained(pupil(&half), TicTacToe, 2).listing();
        assert_eq!(value_of("G", &pupil(&whole)), 4, "{whole}");
    }
}

#[test]
fn a_failure_at_the_end_of_a_game_names_its_line_and_loses_nothing() {
    for (slip, words) in [("A=1/0", "line 40: Divide by 0"), ("GOTO 40", "line 40: still running")]
    {
        let text = format!("10 M=[64]:END\n20 @LEARN\n30 G=G+1:IF G<3 END\n40 {slip}\n");
        let mut pupil = trained(pupil(&text), TicTacToe, 2);
        let message = failure(&play(&mut pupil, TicTacToe, 2).unwrap_err());
        assert!(message.english().contains(words), "{}", message.english());
        assert_eq!((pupil.games(), value_of("G", &pupil)), (2, 2));
    }
}

#[test]
fn a_player_that_cannot_learn_is_told_how_to() {
    for text in ["10 M=[64]", "10 M=[64]:END\n20 @LEARNT\n30 '@LEARN"] {
        let error = Pupil::of(&entrant("mine.bas", text, TicTacToe), TicTacToe).err().unwrap();
        assert!(matches!(error, PlayerError::DoesNotLearn { is_listing: true, .. }));
        assert!(error.localize().english().contains("200 @LEARN"));
    }
    assert!(Pupil::of(&Entrant::random(), Reversi).is_err());
    assert_eq!(pupil("10 M=[64]\n20 @LEARN").warnings().len(), 1, "it has no END");
    assert_eq!(pupil(COUNTER).warnings().len(), 0);
}

#[test]
fn twins_write_the_same_listing() {
    for (name, game, games) in
        [("menace", TicTacToe, 60), ("td", TicTacToe, 60), ("td", Reversi, 4)]
    {
        let [native, basic] = [name.into(), format!("basic:{name}")]
            .map(|name| trained(bundled(&name, game), game, games));
        assert_eq!(native.listing(), basic.listing());
        assert!(native.listing().contains("\nPOKE #9"), "{name} has learnt nothing");
        assert_clean(&native.listing());
        let [native, basic] = [native, basic].map(|it| it.knowledge(&game.start(), &context()));
        assert_eq!(native, basic);
        assert_eq!(native.unit == Unit::Beads, name == "menace");
        assert_eq!(native.squares.len(), if game == Reversi { 64 } else { 0 });
    }
}

#[test]
fn a_pupil_travels_as_json_and_its_listing_plays_as_it_does_frozen() {
    for (name, game) in
        [("menace", TicTacToe), ("basic:td", TicTacToe), ("td", Reversi), ("pairs", Reversi)]
    {
        let (whole, mut sliced) = (trained(bundled(name, game), game, 8), bundled(name, game));
        sliced.plan(8);
        for index in 0..8 {
            sliced = serde_json::from_str(&serde_json::to_string(&sliced).unwrap()).unwrap();
            play(&mut sliced, game, index).unwrap();
        }
        assert_eq!(serde_json::to_string(&whole).unwrap(), serde_json::to_string(&sliced).unwrap());
        let frozen =
            serde_json::from_str(&serde_json::to_string(&whole.frozen()).unwrap()).unwrap();
        assert_eq!(
            records(&frozen, game),
            records(&entrant("a.bas", &whole.listing(), game), game)
        );
    }
}

#[test]
fn pairs_starts_from_nothing_but_goes_on_from_a_listing() {
    let weights = |pupil: &Pupil| {
        let pairs = pupil.knowledge(&Reversi.start(), &context()).pairs;
        Vec::from_iter(pairs.iter().flat_map(|it| it.weights.concat()))
    };
    assert_eq!(weights(&bundled("pairs", Reversi)), [0; 378]);
    let taught = bundled("basic:pairs", Reversi);
    assert!(weights(&taught).iter().any(|&it| it > 20));
    let text = format!("' NAME=Red Fox\n{}", taught.listing());
    let minified = crate::listing::parse(text.as_bytes()).unwrap().minified().0.to_unicode();
    for saved in [format!("\u{FEFF}{}", text.replace('\n', "\r\n")), minified] {
        let again = Pupil::of(&entrant("a.bas", &saved, Reversi), Reversi).unwrap();
        assert_eq!(weights(&again), weights(&taught));
        assert!(again.listing().contains("NAME=Red Fox"));
    }
    for (old, new) in [("V>H", "V<H"), ("\\", "¥"), ("\"JK", "\"jk")] {
        let changed = entrant("a.bas", &text.replace(old, new), Reversi);
        assert!(matches!(Pupil::of(&changed, Reversi), Err(PlayerError::ChangedSinceTrained)));
    }
}

/// `text` as word processors, web pages, input methods and typists leave it.
fn as_people_save(text: &str) -> Vec<String> {
    let outside_strings = |change: fn(char) -> char| {
        let mut is_inside = false;
        String::from_iter(text.chars().map(|c| {
            is_inside ^= c == '"';
            if is_inside || c == '"' { c } else { change(c) }
        }))
    };
    let wide = |c: char| match c {
        '!'..='~' => char::from_u32(u32::from(c) + 0xFEE0).unwrap(),
        ' ' => '\u{3000}',
        _ => c,
    };
    vec![
        outside_strings(wide),
        outside_strings(|c| c.to_ascii_lowercase()),
        outside_strings(|c| c.to_ascii_uppercase()),
        outside_strings(|c| if c == '\'' { '‘' } else { c }),
        text.replace("=\"", "=“").replace("\":", "”:"),
        text.replace(' ', "\u{A0}"),
        text.replace("' sanmoku", "'\tsanmoku"),
        text.replace("' sanmoku", "REM sanmoku"),
        text.replace("\n7 NEXT\n", "\n7 NEXT:'Eight ways\n"),
        format!("NEW\n{text}SAVE 1\nRUN\n"),
    ]
}

#[test]
fn the_count_of_games_and_all_that_was_learnt_survive_retyping() {
    for (first, game) in [(pupil(COUNTER), TicTacToe), (bundled("basic:pairs", Reversi), Reversi)] {
        let go_on = |text: &str| {
            let load = |text: &str| Pupil::of(&entrant("a.bas", text, game), game).expect(text);
            let listing = trained(load(text), game, 2).listing();
            assert_eq!(listing.to_lowercase().matches("sanmoku").count(), 1, "{listing}");
            let again = load(&listing);
            let known = again.knowledge(&game.start(), &context());
            let pairs = Vec::from_iter(known.pairs.iter().map(|it| it.weights));
            let cells = known.changes.iter().map(|it| (it.place.clone(), it.after));
            (again.games(), pairs, Vec::from_iter(cells))
        };
        let clean = trained(first, game, 3).listing();
        let expected = go_on(&clean);
        for saved in as_people_save(&clean) {
            assert_eq!(go_on(&saved), expected, "{saved}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn any_network_fits_and_gives_its_listing_the_same_scores(
        weights in prop::collection::vec(-45..=45_i8, 378),
        board in crate::games::testing::scattered_board(40),
    ) {
        let text = pairs::Text::default().with(&weights, u64::from(u32::MAX));
        prop_assert!(text.len() <= 1024);
        assert_clean(&text);
        prop_assert_eq!(&pairs::Text::read(text.as_bytes()).unwrap().1, &weights);
        if let Some(turn) = crate::players::Turn::at(board) {
            let native = pairs::Greedy::new(&weights).explain(&turn, 0, &context());
            let basic = entrant("a.bas", &text, Reversi).player().explain(&turn, 0, &context());
            prop_assert_eq!(native, basic);
        }
    }
}
