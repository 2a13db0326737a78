//! Every starter fails, every right answer passes, and a wrong one is told what is wrong.

mod common;

use std::collections::BTreeMap;

use common::{Finished, Sandbox};

fn file_name(lesson: u32) -> String {
    format!("lesson{lesson}.{}", if lesson == 10 { "txt" } else { "bas" })
}

fn starter(lesson: u32) -> String {
    let sandbox = Sandbox::new();
    sandbox.run(&["learn", &lesson.to_string()]).success();
    String::from_utf8(sandbox.read(&file_name(lesson))).unwrap()
}

fn solution(lesson: u32) -> String {
    Sandbox::new().run(&["learn", "solution", &lesson.to_string()]).success()
}

/// `listing` after `lines` are typed in. A number alone deletes its line.
fn edited(listing: &str, lines: &[&str]) -> String {
    let number = |line: &str| line.split(' ').next().unwrap().parse::<u32>().unwrap();
    let all = listing.lines().chain(lines.iter().copied());
    let by_number: BTreeMap<_, _> = all.map(|line| (number(line), line)).collect();
    by_number.values().filter(|line| line.contains(' ')).map(|line| format!("{line}\n")).collect()
}

fn check(lesson: u32, text: &str, language: &str) -> Finished {
    let sandbox = Sandbox::new();
    sandbox.write(&file_name(lesson), text);
    sandbox.run(&["learn", "check", &lesson.to_string(), "--lang", language])
}

#[track_caller]
fn passes(lesson: u32, text: &str) -> String {
    check(lesson, text, "en").success()
}

/// The English message, once both languages have been seen to hold their words.
#[track_caller]
fn fails(lesson: u32, text: &str, english: &str, japanese: &str) -> String {
    let [message, _] = [("en", english), ("ja", japanese)].map(|(language, words)| {
        let Finished { status, stdout, stderr } = check(lesson, text, language);
        assert_eq!(status, 1, "{stdout}{stderr}");
        // A sentence may be wrapped at a space or, in Japanese, anywhere.
        let unwrapped = stdout.replace('\n', if language == "en" { " " } else { "" });
        assert!(unwrapped.contains(words), "no {words:?} in:\n{stdout}");
        stdout
    });
    message
}

#[test]
fn every_starter_fails_and_every_solution_passes() {
    for lesson in 1..=15 {
        fails(lesson, &starter(lesson), "not yet", "もう少し");
        // Lesson 10 is passed only by playing.
        assert!(lesson == 10 || passes(lesson, &solution(lesson)).contains("passed!"));
    }
}

#[test]
fn lesson_1_watches_the_stone() {
    let with = |lines: &[&str]| edited(&solution(1), lines);
    fails(1, &starter(1), "right key was pressed, the stone went left", "石は左へ");
    fails(1, &with(&["80"]), "down key was pressed, the stone did not move", "動きませんでした");
    fails(1, &with(&["80 IF BTN(DOWN) THEN X=X+1"]), "the stone went right", "石は右へ");
    fails(
        1,
        &with(&["85 Y=12"]),
        "down key was pressed, the stone did not move",
        "動きませんでした",
    );
    fails(1, &with(&["90 GOTO 30"]), "old stone stayed", "前の石");
    fails(1, &with(&["90", "95 END"]), "keep going round", "くり返して");
    fails(1, &with(&["80 IF BTN(DOWN THEN Y=Y+1"]), "80 IF BTN(DOWN THEN", "Syntax error in 80");
    fails(1, &with(&["30"]), "screen stays empty", "何も出ません");

    passes(1, &with(&["25 PRINT \"HELLO X=\";X", "30 LC X,Y:?\"@\""]));
    passes(1, &with(&["40"]));
    passes(1, &with(&["10 X=0:Y=0", "40 WAIT 60"]));
    passes(
        1,
        "10 CLS:X=9:Y=9\n20 LC X,Y:?\"*\":K=INKEY():IF !K GOTO 20\n\
         30 LC X,Y:?\" \":X=X+2*((K=RIGHT)-(K=LEFT)):Y=Y+(K=DOWN)-(K=UP):GOTO 20\n",
    );
}

#[test]
fn lesson_2_wants_legal_moves_and_every_square() {
    let message = fails(2, &starter(2), "is already taken", "もう石があります");
    assert_eq!(message.matches(" x ").count(), 1, "one stone is enough to show it:\n{message}");
    fails(2, "10 M=[64]", "never takes 1, 2, 3, 4, 5, 6, 7 or 8.", "には打ちません");
    fails(2, "10 M=[64+RND(N-1)]", "never takes 8.", "8 には打ちません");
    fails(2, "10 M=RND(9)+1:IF [M] GOTO 10", "from 0 to 8", "0 から 8 まで");
    fails(2, "10 M=[64+RND(N)]:IF N<3 M=[64]", "never takes", "には打ちません");
    fails(2, "10 S=[64+RND(N)]", "no square in M", "M に入れましょう");

    passes(2, "10 M=[64+RND(N)]");
    passes(2, "10 M=RND(9)\n20 IF [M] M=(M+1)%9:GOTO 20");
}

#[test]
fn lesson_3_wants_wins_before_blocks() {
    let with = |lines: &[&str]| edited(&solution(3), lines);
    let message = fails(3, &starter(3), "Block it", "防ぎましょう");
    assert!(message.contains("explain lesson3.bas \"xo-x-----o\""), "{message}");
    fails(3, &with(&["30", "50 C=-1:GSB 100"]), "Winning comes before", "勝つほうが先");
    fails(3, &with(&["150"]), "three in a row at", "3 つならべて");
    fails(3, &with(&["40"]), "wins at once", "すぐに勝ち");
    fails(3, &with(&["60"]), "Is an END missing?", "END を忘れて");

    passes(3, &with(&["20 M=[63+N]:IF [4]=0 THEN M=4"]));
    passes(3, &edited(&solution(4), &["60 V=100*(E=2)+10*(F=2)+1"]));
}

#[test]
fn lesson_4_takes_any_top_score() {
    let with = |lines: &[&str]| edited(&solution(4), lines);
    fails(4, &with(&["80 IF V>H THEN M=S"]), "score     7    3   11    3   15", "打つのは 4");
    fails(4, &with(&["60 V=L+20*E+10*F"]), "The rule gives", "ルールどおり");

    passes(4, &with(&["80 IF V>=H THEN H=V:M=S", "70"]));
    passes(4, &with(&["60 V=(L+20*E*E+10*F*F)*4+RND(4)"]));
    passes(4, &with(&["20 IF N>7 THEN LET [10],7,3,11,3,15,3,11,3,7"]));
}

#[test]
fn lesson_5_takes_any_player_that_never_loses() {
    fails(5, &starter(5), "lost 8 of 633 games", "負けは 8 回");
    fails(5, &edited(&solution(5), &["96", "97"]), "x 6, o 8, x 3", "負けは 4 回");
    fails(5, &edited(&solution(5), &["92"]), "already taken", "もう石があります");

    assert!(passes(5, &solution(6)).contains("That is a proof"));
    let random = edited(&solution(5), &["94 A=0:B=8:C=1+RND(4)*2:GSB 400"]);
    assert!(passes(5, &random).contains("not proof"));
}

#[test]
fn lesson_6_wants_a_best_move_on_every_board() {
    fails(6, &edited(&starter(6), &["150 GSB 400"]), "ends in a loss", "その手では負け");
    fails(6, &edited(&starter(6), &["150 GSB 100:V=-V"]), "If both sides", "最善");
    fails(6, &solution(5), "If both sides", "最善");

    passes(6, include_str!("../programs/players/tictactoe/perfect.bas"));
}

#[test]
fn a_listing_that_was_only_sampled_is_told_so() {
    for (lesson, steady) in
        [(3, edited(&solution(3), &["20 M=[64]"])), (4, solution(4)), (6, solution(6))]
    {
        let said = passes(lesson, &steady);
        assert!(said.contains("On all 4,520 boards") && !said.contains("RND"), "{said}");
        let said = passes(lesson, &edited(&steady, &["11 IF N=1 THEN M=[64+RND(2)*0]:END"]));
        assert!(said.contains("not proof") && !said.contains("On all"), "{said}");
    }
}

#[test]
fn lesson_7_wants_corners_and_skill() {
    fails(7, &starter(7), "Do FOR and NEXT go round", "FOR と NEXT で");
    let with = |lines: &[&str]| edited(&edited(&solution(7), &["60"]), lines);
    fails(
        7,
        &with(&["60 IF PEEK(#780+S)=2 THEN V=V+2"]),
        "could have had a corner",
        "が取れました",
    );
    let nearly_enough = with(&["60 IF PEEK(#780+S)=2 THEN V=V+15"]);
    fails(7, &nearly_enough, "could have had a corner: 63", "かどの 63");
    let rash = with(&["60 V=V+100*(PEEK(#780+S)=2)+50*((S%8<2 OR S%8>5) AND (S<16 OR S>47))"]);
    fails(7, &rash, "not shown that it is stronger", "まだ言えません");
    fails(7, &with(&["95 IF N>9 THEN M=[64+1/0]"]), "Divide by 0 in 95", "0 で割る");
    fails(7, &with(&["95 M=0"]), "would flip nothing", "返せません");

    passes(7, &with(&["60 IF S=0 OR S=7 OR S=56 OR S=63 THEN V=99"]));
    passes(7, include_str!("../programs/players/reversi/corner.bas"));
}

#[test]
fn lesson_8_wants_a_score() {
    let with = |lines: &[&str]| edited(&starter(8), lines);
    fails(8, &with(&["20 C=100"]), "lets the other side take the corner", "相手がかどの");
    fails(8, &with(&["20 C=100", "30 X=50"]), "The goal is 90%", "目標は 90%");

    passes(8, &with(&["20 C=10", "30 X=-10"]));
}

#[test]
fn lesson_8_says_that_a_score_reaches_the_goal_only_if_it_does() {
    let mut near_misses = 0;
    for (corner, beside) in [(100, -1), (0, -10), (2, -1)] {
        let text = edited(&starter(8), &[&format!("20 C={corner}"), &format!("30 X={beside}")]);
        let Finished { status, stdout, .. } = check(8, &text, "en");
        let score: f64 =
            stdout.split("scored ").nth(1).unwrap().split('%').next().unwrap().parse().unwrap();
        assert_eq!(stdout.contains("reaches the goal"), score >= 90.0, "{stdout}");
        if status == 0 && score < 90.0 {
            near_misses += 1;
            assert!(stdout.contains("just under the goal"), "{stdout}");
            assert!(check(8, &text, "ja").success().contains("少し足りません"));
        }
    }
    assert!(near_misses > 0);
}

#[test]
fn a_player_must_get_through_whole_games() {
    let whole_game = |lesson, line| {
        fails(lesson, &edited(&solution(lesson), &[line]), "whole game", "試合のとちゅう")
    };
    assert!(whole_game(9, "230").contains("Too many GSBs"));
    assert!(whole_game(9, "25 G=G+1:IF G>25 THEN END").contains("no square in M"));
    assert!(whole_game(9, "25 G=G+1:IF G>1 THEN D=1").contains("Looking 3 moves ahead"));
    // Each board is first reached by the lowest squares, so no single board shows this.
    whole_game(2, "15 IF N=8 THEN G=[8]\n16 IF G AND [0] AND N=6 THEN END");
}

#[test]
fn lesson_9_names_just_the_bugs_that_are_left_in_a_step() {
    let mends = [
        ("340 Q=Q-J:IF Q!=T THEN POKE Q,C:F=F+1:GOTO 340", "does not flip"),
        ("160 GSB 80:C=4-C:V=-V", "other side's gain"),
        ("240 U=1:GSB 80:C=4-C:V=-V:RTN", "has to pass"),
    ];
    for mended in 0..8 {
        let is_mended = |index: usize| mended >> index & 1 == 1;
        let lines: Vec<_> = (0..3).filter(|&at| is_mended(at)).map(|at| mends[at].0).collect();
        let Finished { status, stdout, .. } = check(9, &edited(&starter(9), &lines), "en");
        assert_eq!(status, 1);
        for (index, (_, symptom)) in mends.iter().enumerate() {
            let is_reached = index < 2 || is_mended(0) && is_mended(1);
            assert_eq!(
                stdout.contains(symptom),
                is_reached && !is_mended(index),
                "{lines:?}\n{stdout}"
            );
        }
        assert_eq!(stdout.contains("Now for alpha-beta"), mended == 7, "{stdout}");
    }
}

#[test]
fn lesson_9_goes_a_step_at_a_time() {
    let (sandbox, answer) = (Sandbox::new(), solution(9));
    let mut text = starter(9);
    for (step, numbers, heading) in [
        (1, &["160 ", "340 "][..], "step 1 of 3 is done!"),
        (2, &["240 "], "step 2 of 3 is done!"),
        (3, &["90 ", "210 "], "passed!"),
    ] {
        let page = sandbox.run(&["learn", "9"]).success();
        assert!(page.contains(&format!("## Step {step}")) && page.matches("## Step").count() == 1);
        let hints = sandbox.run(&["learn", "hint"]).success();
        assert!(hints.contains("Hint 1") && !hints.contains("Hint 2"), "{hints}");
        let is_wanted = |line: &&str| numbers.iter().any(|number| line.starts_with(number));
        text = edited(&text, &Vec::from_iter(answer.lines().filter(is_wanted)));
        sandbox.write("lesson9.bas", &text);
        let Finished { status, stdout, .. } = sandbox.run(&["learn", "check"]);
        assert!(stdout.contains(heading) && (status == 0) == (step == 3), "{stdout}");
    }
}

#[test]
fn lesson_9_wants_the_same_moves_from_less_work() {
    let with = |lines: &[&str]| edited(&solution(9), lines);
    fails(9, &with(&["90 A=-A:Z=-Z"]), "look at your last change", "最後に変えた");
    fails(9, &with(&["20 D=2"]), "looks 2 ahead, not 3", "2 手先");
    fails(9, &with(&["90 A=-Z:Z=-A"]), "Now for alpha-beta", "次はアルファベータ");
    let timid = with(&["210 S=S+1:IF S<71 AND A<=Z THEN GOTO 120"]);
    fails(9, &timid, "Equal is enough", "同じ数でもやめて");

    passes(9, &with(&["90 Z=-A:A=-999", "210 S=S+1:IF S<71 AND A<=Z THEN GOTO 120"]));
    passes(9, &with(&["240 U=1:D=D-1:GSB 80:D=D+1:C=4-C:V=-V:RTN"]));
    passes(9, &include_str!("../programs/players/reversi/alphabeta.bas").replace("K=20", "K=0"));
}

#[test]
fn lesson_10_wants_a_board_of_ones_own_and_no_copied_game() {
    let solved = solution(10);
    fails(10, &starter(10), "comes with sanmoku", "はじめから入っている");
    fails(10, &solved, "Only a game that you play", "自分で最後まで打った");
    fails(10, &solved.replace('\n', "\r\n"), "To play as white", "白になって");
    fails(10, &solved.replace("# #", "# -"), "too large", "大きすぎて");
    fails(10, &solved.replace("w b", "b b").replace("b w", "b b"), "Neither side", "どちらも");
    fails(10, "my board", "sanmoku learn reset", "sanmoku learn reset");
}

#[test]
fn a_listing_that_cannot_play_is_told_why() {
    fails(2, "10 GOTO 10", "near line 10", "10 行のあたり");
    fails(2, "10 INPUT M", "Take the INPUT out", "INPUT を消しましょう");
    fails(5, "10 GSB 10", "Too many GSBs", "重なりすぎ");
    fails(3, "", "no program in the file", "プログラムがありません");
    fails(7, &starter(2), "GAME=TICTACTOE", "使えません");
    let long: String = (1..99).map(|line| format!("{line} M=[64+RND(N)]\n")).collect();
    fails(2, &long, "the machine has 1024", "1024 バイトまで");
}

/// Its budget of statements alone would let this run for many minutes.
#[test]
fn an_endless_loop_of_slow_statements_is_stopped() {
    let Finished { status, stdout, .. } = check(2, "10 COPY #2000,#2001,20000:GOTO 10\n", "en");
    assert_eq!(status, 1);
    assert!(stdout.contains("The program never ended"), "{stdout}");
}

#[test]
fn lesson_12_wants_many_random_games() {
    let with = |lines: &[&str]| edited(&solution(12), lines);
    fails(12, &with(&["270 J=0"]), "played no random game", "ランダムな試合になっていません");
    let one_game = with(&["60 GSB 200:V=W"]);
    fails(12, &one_game, "the result of one game at most", "1 試合分の結果");
    let backwards = with(&["20 P=10", "60 FOR G=1 TO P:GSB 200:V=V-W:NEXT"]);
    fails(12, &backwards, "Does a loss take 1 away?", "負けたら 1 へりますか");
    fails(12, &with(&["270 J=RND(N)"]), "still empty in that game", "まだ空いているマス");
    let same_letter = with(&["60 FOR I=1 TO P:GSB 200:V=V+W:NEXT"]);
    fails(12, &same_letter, "a score to only one square", "1 つだけです");
    let rule_with_dice = edited(&solution(4), &["30 H=RND(2)"]);
    assert_eq!(check(12, &rule_with_dice, "en").status, 1);

    passes(12, &with(&["20 P=30", "60 G=P", "62 GSB 200:V=V+W+1:G=G-1:IF G GOTO 62"]));
}

#[test]
fn lesson_13_looks_into_the_boxes() {
    let with = |lines: &[&str]| edited(&solution(13), lines);
    fails(13, &starter(13), "That move had 4 beads, and now has 4", "今は 4 個");
    fails(13, &with(&["250"]), "should lose a bead", "ビーズをへらしましょう");
    fails(13, &with(&["240 IF M=0 THEN B=B-1"]), "cost no beads", "へらさないように");
    fails(13, &with(&["280 POKE A,B+1:K=0:END"]), "each move of that game", "どれもビーズを");
    let stopped = fails(13, &with(&["240 B=B/0"]), "run from @LEARN", "@LEARN から実行");
    assert!(stopped.contains("240 B=B/0"), "{stopped}");

    // Other numbers are right too, and so is a listing that shows none.
    passes(13, &with(&["50", "230 B=B+M*2", "240", "250"]));
}

#[test]
fn a_player_that_does_not_learn_passes_no_lesson_on_learning() {
    let with_label = |lesson| edited(&solution(lesson), &["900 @LEARN:END"]);
    fails(13, &solution(4), "no line that starts with @LEARN", "@LEARN で始まる行");
    let silent_rule = edited(&with_label(4), &["70"]);
    fails(13, &silent_rule, "knew that already", "はじめから知っていた");
    let late_rule = edited(&silent_rule, &["15 IF G=0 M=[64+RND(N)]:END", "900 @LEARN:G=1"]);
    fails(13, &late_rule, "each win was a loss", "反対に伝えて");
    fails(14, &with_label(8), "knew that already", "はじめから知っていた");
    fails(15, &with_label(11), "no need to look ahead", "先読みはいりません");
}

#[test]
fn lesson_14_wants_small_steps_towards_the_result() {
    let with = |lines: &[&str]| edited(&solution(14), lines);
    fails(14, &starter(14), "stayed as they were", "変わりませんでした");
    fails(14, &with(&["240 E=[K]-R"]), "did not go up", "上がりませんでした");
    fails(14, &with(&["240 E=R"]), "should be no surprise", "おどろかないはず");
    fails(14, &with(&["250 [K]=R"]), "Try a 500th", "500 分の 1");

    passes(14, &with(&["240", "250 [K]=[K]-[K]/300+R/300"]));
}

#[test]
fn lesson_15_wants_a_win_learnt_by_heart() {
    let with = |lines: &[&str]| edited(&solution(15), lines);
    fails(15, &with(&["40 R=RND(100)"]), "a different game each time", "毎回ちがう試合");
    fails(15, &with(&["130"]), "the very same game", "同じ負け方");
    fails(15, &with(&["110"]), "threw it away", "すてています");

    let said = passes(15, &with(&["120 FOR I=0 TO 63", "130 POKE A+I,RND(256)"]));
    assert!(said.contains("beats alphabeta every time") && said.contains("never seen"), "{said}");
}
