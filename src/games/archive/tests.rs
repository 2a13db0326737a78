use proptest::prelude::*;

use super::*;
use crate::games::{Color, Game, parse_boards, shapes};
use crate::i18n::Localize;

const START: &str = "---------------------------O*------*O---------------------------";

fn read(file: impl AsRef<[u8]>) -> Archive {
    Archive::read(file.as_ref(), Reading::default()).unwrap()
}

/// Each game's record, or its error.
fn games(file: impl AsRef<[u8]>) -> Vec<String> {
    let shown = |game: &ArchivedGame| match game.record() {
        Ok(record) => record.to_string(),
        Err(error) => error.localize().english().into(),
    };
    read(file).games.iter().map(shown).collect()
}

/// Checks every file before it fails. A game that is expected to end in `…` need only start so.
fn expect(cases: &[(&str, &[&str])]) {
    let fits = |found: &String, wanted: &str| match wanted.strip_suffix('…') {
        Some(start) => found.starts_with(start),
        None => found == wanted,
    };
    let wrong = |&(file, wanted): &(&str, &[&str])| {
        let found = games(file);
        let is_right =
            found.len() == wanted.len() && found.iter().zip(wanted).all(|(a, b)| fits(a, b));
        (!is_right).then(|| format!("{file:?} gives {found:?}\n"))
    };
    let wrong: String = cases.iter().filter_map(wrong).collect();
    assert!(wrong.is_empty(), "{wrong}");
}

fn details(file: &str) -> String {
    let Details { black, white, date, event, result } = read(file).games.remove(0).details;
    [black, white, date, event, result].map(Option::unwrap_or_default).join("|")
}

fn start_of(file: &str) -> Position {
    read(file).games[0].record().unwrap().start()
}

#[test]
fn a_transcript_may_have_numbers_remarks_and_a_score() {
    let files = [
        "1. f5 d6 2. c3 d3 33-31",
        "1.f5 1...d6 2.c3!? d3 1/2-1/2",
        "1 f5\n2 d6\n3 c3\n4 d3\n",
        "1) F5-D6\n2) C3-D3\n*\n",
        "1. f5  3. c3\n2. d6  4. d3\n",
        "1: Black f5\n2: White d6\n3: Black c3\n4: White d3\nBlack resigned",
        "Black: f5\nWhite: d6\nBlack: c3\nWhite: d3\n",
        "1手目 黒 ｆ５\r\n2手目 白 ｄ６\r\n3手目 黒 ｃ３\r\n4手目 白 ｄ３\r\n白の勝ち",
        "f5 {the usual\nmove, not e6} d6 (f6 (f4) e6) c3 $1 d3 ; so far c4",
        "f5 +0.00 0:03 d6 -1.25 0:31 c3 [%clk 0:10:00] d3",
        "# Table A1\n% second round\n// c4\nf5d6c3d3 +12",
        "Club night, table A1 :-(\n2024-03-01\n--------\nf5d6\nc3d3\n--------\nBlack 33 - White 31\n",
        "Aki vs Ren: f5d6c3d3 (40-24)",
        "+f5-d6+c3-d3: +04 10",
        "player1,player2,f5d6c3d3,Tiger",
        "Moves: f5 d6 c3 d3 resigns",
        "1. f5 d6\n2. c3 d3\nGood game!",
        "f5d6c3d3\n黒33石 白31石",
        "```json\n{\"moves\":\"f5d6c3d3\"}\n```",
        "// saved\n{\"moves\":\"f5d6c3d3\"}",
        "Black: Aki\nWhite: Ren\n\n1. f5 d6\n\n2. c3 d3\nResult: 0-1\n",
        "[Event \"A ] b\"][Black \"c4\"]\n\n1. f5 d6\n2. c3 d3 0-1\n",
        "Aki 33-31 Ren\n1. f5 d6\n2. c3 d3\n",
        "No.\tBlack\tWhite\n1\tf5\td6\n2\tc3\td3\n",
    ];
    expect(&files.map(|file| (file, &["F5d6C3d3"][..])));
}

#[test]
fn a_diagram_may_have_each_move_number_on_its_square() {
    let sheet = ". . . . . . . .\n. . . . . . . .\n. . 3 4 . . . .\n. . . O X . . .\n\
                 . . . X O 1 . .\n. . . 2 . . . .\n. . . . . . . .\n. . . . . . . .\n";
    let framed = |(row, number): (&str, usize)| {
        format!("{number} |{}| {number}\n  +--+--+\n", row.replace(' ', "|").replace('.', "  "))
    };
    let framed: String = sheet.lines().zip(1..).map(framed).collect();
    expect(&[
        (sheet, &["F5d6C3d3"]),
        (&format!("Black: Aki\n   A B C D E F G H\n{framed}"), &["F5d6C3d3"]),
        (&sheet.replace(' ', ",").replace('.', ""), &["F5d6C3d3"]),
        (&sheet.replace('3', "."), &["move 3 of the record, `missing`…"]),
    ]);
}

#[test]
fn games_need_no_mark_between_them() {
    let two = &["F5d6C3d3", "F5f6E6f4"][..];
    expect(&[
        ("f5d6c3d3\nf5f6e6f4", two),
        ("1. f5d6c3d3 33-31\n2. f5f6e6f4 20-44", two),
        ("f5d6\nc3d3\n\nf5f6\ne6f4\n", two),
        ("1. f5 d6\n2. c3 d3\n1. f5 f6\n2. e6 f4", two),
        ("Game 1\nf5d6c3d3\nGame 2\nf5f6e6f4", two),
        ("black,white,moves\na,b,f5d6c3d3\nc,d,f5f6e6f4", two),
        ("[Black \"a\"]\nf5d6c3d3\n[Black \"b\"]\nf5f6e6f4", two),
        ("[Result \"*\"]\nf5d6c3d3\n[Result \"1-0\"]\nf5f6e6f4", two),
        ("Record: F5d6C3d3\nRecord: F5f6E6f4", two),
        ("[Black \"a\"]\n\n[Black \"b\"]\nf5", &["", "F5"]),
        ("f5d6\nc4d3", &["F5d6C4d3"]),
    ]);
    let several = Reading { expects_several: true, ..Reading::default() };
    let count = |file: &str| Archive::read(file.as_bytes(), several).unwrap().games.len();
    assert_eq!([count("f5d6\nc4c3"), count("f5d6\nc3d3"), count("f5\nc4")], [2, 1, 2]);
}

#[test]
fn a_bad_game_is_named_and_spoils_no_other() {
    expect(&[
        (
            "f5d6\nf5a1\nc4e3",
            &["F5d6", "game 2, line 2: move 2 of the record, a1, is illegal…", "C4e3"],
        ),
        (
            "f5d6\nz9z9\nc4e3",
            &["F5d6", "game 2, line 2: move 1 of the record, `z9`, is not…", "C4e3"],
        ),
        ("f5d6\nnot a game\nc4e3", &["F5d6", "game 2, line 2: move 1…", "C4e3"]),
        ("a1a2\nf5d6", &["game 1, line 1: move 1…", "F5d6"]),
        ("1. f5 d6\n2. c3 a1\n3. c4 f4", &["line 2: move 4 of the record, a1…"]),
        ("f5 d6\noops c3", &["line 2: move 3 of the record, `oops c3`…"]),
        ("f5 d6 c33", &["move 3 of the record, `c33`…"]),
        ("f5d6\nc4e3\nzzzz", &["F5d6", "C4e3", "game 3, line 3: move 1…"]),
        ("Title\n1. f5 d6\n2. cc", &["line 3: move 3 of the record, `cc`…"]),
        ("f5 d6 cc 33-31", &["move 3 of the record, `cc`…"]),
        ("f5 d6 c", &["move 3 of the record, `c`…"]),
        ("ff5d6c3d3", &["move 1…"]),
        ("f5 pass d6", &["move 2 of the record, pass, is illegal…"]),
        ("[Black \"a\"]\nf5 {d6\n[Black \"b\"]\nc4", &["game 1, line 2: a comment…", "C4"]),
        (
            "(;GM[Othello]B[f5]W[d\n(;GM[Othello]B[c4];)",
            &["game 1, line 1: the game is cut…", "C4"],
        ),
        ("(;GM[2];B[f5]\n(;GM[2];B[c4])", &["game 1, line 1: the game is cut…", "C4"]),
        (
            "(;GM[2]\n;B[f5]\n;B[d6])",
            &["line 3: move 2 of the record, d6, is illegal: it is white's…"],
        ),
        ("(;SZ[19]GM[1];B[pd])", &["this is not reversi…"]),
        ("(;GM[2]SZ[10];B[dd])", &["the board's size is `10`…"]),
        ("(;GM[2];B[f5];AB[a1])", &["discs are added…"]),
        ("(;GM[2]AB[zz])", &["the first position has a disc on `zz`…"]),
        ("(;GM[Othello]TY[8a]B[f5];)", &["in this game the side with fewer…"]),
        ("(;GM[Othello]BO[8 --- *];)", &["the board has 4 characters…"]),
        (
            "{\"moves\":[\"f5\"\n{\"moves\":[\"c4\"]}",
            &["game 1, line 2: the JSON is broken…", "C4"],
        ),
        ("[{\"id\":1},{\"moves\":[{\"m\":7}]},{\"moves\":\"c4\"}]", &["game 1…", "game 2…", "C4"]),
    ]);
}

#[test]
fn ggf_and_sgf_give_their_main_line() {
    let ggf = format!("(;GM[Othello]PB[a\\]TY[s8r4]BO[8 {START} *]B[F5/-1.5/2.1]W[d6//0.1];)");
    let deep = format!("(;GM[2];B[f5]{}{}", "(;C[]".repeat(100_000), ")".repeat(100_001));
    expect(&[
        (&format!("2 {ggf}{ggf}\n1 {ggf}"), &["F5d6"; 3]),
        (
            "(;FF[4]GM[2]C[a \\] (;B[c4\\]) \\\\];B[fe](;W[df](;B[cc])(;B[ce]))(;W[ff]))",
            &["F5d6C3"],
        ),
        ("From a letter:\n( ;GaMe[2] ;Black [f5] ;W[D6]C[表］])", &["F5d6"]),
        ("（；ＧＭ［２］；Ｂ［ｆ５］）", &["F5"]),
        (&deep, &["F5"]),
    ]);
    assert_eq!(details(&ggf), "a\\||||");
    assert_eq!(
        details("(;GM[2]PB[a\\]\\\nb]PW[\x1B[2J]DT[2024]PC[c]RE[W+R])"),
        "a]b|[2J|2024|c|W+R"
    );
}

#[test]
fn a_game_may_start_from_another_position() {
    let standard = Game::Reversi.start();
    let mirrored = parse_boards(&START.replace("O*------*O", "*O------O*")).unwrap()[0];
    let small = shapes::named("6x6").unwrap();
    assert_eq!(start_of("(;GM[2]AB[ed][de]AW[dd][ee]PL[B];B[fe])"), standard);
    assert_eq!(start_of("(;GM[2]AB[d4][e5]AW[e4][d5];B[e3])"), mirrored);
    assert_eq!(start_of("(;GM[2];B[e3])"), mirrored);
    assert_eq!(start_of("e3f3g3g2"), mirrored);
    assert_eq!(start_of("(;GM[2]PL[W];W[e3])"), standard.pass());
    assert_eq!(start_of("(;GM[2]AB[aa:ba];B[f5])").discs(Color::Black).len(), 4);
    assert_eq!(start_of("(;GM[2]SZ[6];B[ed])"), small);
    assert_eq!(start_of("{\"position\":{\"size\":6,\"moves\":[{\"m\":\"e4\"}]}}"), small);
    assert_eq!(start_of(&format!("{START} e3")), standard.pass());
    expect(&[
        ("(;GM[Othello]TY[4]BO[4 ---- -O*- -*O- ---- *]B[b1];)", &["D3"]),
        ("e3", &["move 1 of the record, e3, is illegal…"]),
        (&format!("{START} X e3"), &["move 1 of the record, e3, is illegal…"]),
        (
            &format!("{START}\nwhite to move\nf5"),
            &["line 3: move 1 of the record, f5, is illegal…"],
        ),
        (&format!("{standard}F5d6"), &["F5d6"]),
        (&format!("{START} O\n1. e3 f3"), &["e3F3"]),
        (&format!("{START} X f5\n{START} O e3"), &["F5", "e3"]),
        (&format!("{START} X; F5:+0; D3:+0;"), &[""]),
        (&format!("[8 {START} *] f5"), &["F5"]),
        (&format!("{}white to move\ne3 f3", standard.diagram()), &["e3F3"]),
        (&format!("f5\n{}", standard.play(Square::parse("f5").unwrap()).diagram()), &["F5"]),
        ("[FEN \"8/8/8/3wb3/3bw3/8/8/8 w\"]\n1. e3", &["e3"]),
        ("[FEN \"8/8/8/3pP3/3Pp3/8/8/8 b - - 0 1\"]\n1. f5", &["F5"]),
        ("x---o---- a2 a3", &["A2a3"]),
    ]);
}

#[test]
fn what_is_known_of_a_game_is_kept() {
    let pgn =
        "[Event \"Club\"]\n[Date \"????.??.??\"]\n[Black \"A \\\"a\\\"\"]\n[White \"B\"]\nf5 1-0";
    assert_eq!(details(pgn), "A \"a\"|B||Club|1-0");
    assert_eq!(details("黒：あき\n白：れん\n日付：3/1\nf5\n結果：33-31"), "あき|れん|3/1||33-31");
    assert_eq!(details("Aki 33-31 Ren\nf5"), "Aki|Ren|||33-31");
    assert_eq!(
        details("Players:  a (black) v b (white)\nRecord: F5\nResult: unfinished"),
        "a|b|||unfinished"
    );
    let quest = r#"{"players":[{"name":"\u3042"},{"name":"b"}],"created":"2024",
        "position":{"moves":[{"m":"f5"},{"t":9,"s":"LOSE:RESIGN"}]}}"#;
    assert_eq!(details(quest), "あ|b|2024||LOSE:RESIGN");
    let outcome =
        |result: &str| Details { result: Some(result.into()), ..Details::default() }.outcome();
    let outcomes =
        ["-64.000:r", "B+T", "40:24"].map(|it| outcome(it).unwrap().english().to_owned());
    assert_eq!(outcomes, ["black resigned", "white lost on time", "40:24"]);
}

#[test]
fn a_file_past_a_limit_or_of_another_kind_is_refused() {
    let error = |file: &[u8]| Archive::read(file, Reading::default()).unwrap_err();
    let header = [20, 26, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 8, 0, 0, 0];
    assert_eq!(error(&vec![0; LARGEST_ARCHIVE + 1]), ArchiveError::TooLarge);
    assert_eq!(
        error(&[&header[..], &vec![0; 68 * (MOST_GAMES + 1)]].concat()),
        ArchiveError::TooManyGames
    );
    assert_eq!(error("f5".repeat(LONGEST_PART).as_bytes()), ArchiveError::LongLine(1));
    assert_eq!(error(&header), ArchiveError::NoGames);
    assert_eq!(error(b"PK\x03\x04"), ArchiveError::Compressed);
    assert_eq!(
        error(&[20, 26, 1, 1, 0, 0, 0, 0, 9, 0, 0, 0, 0, 0, 0, 0]),
        ArchiveError::WthorNames
    );
}

/// A whole game, or its start, in which each choice picks a legal move.
fn any_game() -> impl Strategy<Value = Record> {
    let choices =
        prop_oneof![Just(60), 8..60usize].prop_flat_map(|it| prop::collection::vec(0..60usize, it));
    choices.prop_map(|choices| {
        let mut record = Record::new(Game::Reversi.start());
        for choice in choices {
            let moves: Vec<_> = record.position().moves().into_iter().collect();
            if let Some(&square) = moves.iter().cycle().nth(choice) {
                record.play(square).unwrap();
            }
        }
        record
    })
}

/// Each move's side and square. If passes are written, they have no square.
fn turns(record: &Record, with_passes: bool) -> Vec<(char, Option<Square>)> {
    let mut turns = Vec::new();
    for ply in record.plies() {
        let [side, other] =
            if ply.before.to_move() == Color::Black { ['B', 'W'] } else { ['W', 'B'] };
        if with_passes && turns.last().is_some_and(|&(last, _)| last == side) {
            turns.push((other, None));
        }
        turns.push((side, Some(ply.square)));
    }
    turns
}

/// The game in each format that is text.
fn written(record: &Record, with_passes: bool) -> [String; 7] {
    let each = |pass: &str, text: &dyn Fn(usize, char, &str) -> String| -> String {
        let name = |square: Option<Square>| square.map_or(pass.into(), |it| it.to_string());
        let turns = turns(record, with_passes).into_iter().enumerate();
        turns.map(|(index, (side, square))| text(index, side, &name(square))).collect()
    };
    let numbered = each("--", &|index, _, name| match index % 2 {
        0 => format!("\n{}. {name}", index / 2 + 1),
        _ => format!(" {name}"),
    });
    let folded =
        each("pa", &|index, _, name| format!("{name}{}", if index % 20 == 19 { "\n" } else { "" }));
    [
        each("pass", &|_, _, name| name.into()) + "\n",
        folded + "\n\n",
        format!("{numbered}\n"),
        format!("[Event \"a\"]{numbered} *\n\n"),
        format!("(;GM[Othello]{};)\n", each("PA", &|_, side, name| format!("{side}[{name}//1]"))),
        format!("(;GM[2]{})", each("", &|_, side, name| format!(";{side}[{name}]\n"))),
        format!(
            "{{\"position\":{{\"moves\":[{}{{}}]}}}}\n",
            each("-", &|_, _, name| format!("{{\"m\":\"{name}\"}},"))
        ),
    ]
}

#[test]
fn an_error_quotes_no_control_character() {
    for file in ["Record:\u{8F}", "Record: \x1B[31m", "f5\x1B"] {
        assert!(games(file)[0].contains("`\u{FFFD}`"), "{file:?}");
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(100))]

    #[test]
    fn games_read_the_same_in_every_format(records in prop::collection::vec(any_game(), 1..4), with_passes: bool) {
        let wanted: Vec<_> = records.iter().map(Record::to_string).collect();
        for format in 0..7 {
            let file: String = records.iter().map(|it| written(it, with_passes)[format].clone()).collect();
            prop_assert_eq!(&games(&file), &wanted, "{}", file);
            let wide = "\u{FEFF}".to_owned() + &file.replace('\n', "\r\n");
            prop_assert_eq!(&games(Vec::from_iter(wide.encode_utf16().flat_map(u16::to_le_bytes))), &wanted);
        }
        let mut file = vec![20, 26, 1, 1, records.len() as u8, 0, 0, 0, 0, 0, 234, 7, 0, 0, 22, 0];
        for record in &records {
            let mut game = vec![0; 8];
            game.extend(record.plies().iter().map(|it| (10 * it.square.row() + it.square.column() + 11) as u8));
            game.resize(68, 0);
            file.extend(game);
        }
        prop_assert_eq!(&games(&file), &wanted);
        file.pop();
        prop_assert!(games(&file)[records.len() - 1].contains("cut short"));
    }
}
