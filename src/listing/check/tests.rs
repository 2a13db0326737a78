use proptest::prelude::*;

use super::*;
use crate::bundled;
use crate::commands::check::CheckReport;
use crate::i18n::Language;

/// Each finding as `severity row:column message / help`.
fn findings(listing: &str) -> Vec<String> {
    let show = |finding: &Finding| {
        let place = finding.place.map_or(String::new(), |it| format!("{}:{}", it.row, it.column));
        let (message, advice) = finding.wording();
        let advice = advice.unwrap_or_default();
        for text in [&message, &advice].into_iter().filter(|it| !it.is_empty()) {
            let japanese = text.get(Language::Japanese);
            assert!(japanese.ends_with("。") || japanese.ends_with("か?"), "{japanese}");
        }
        format!("{:?} {place} {} / {}", finding.severity, message.english(), advice.english())
    };
    check(listing.as_bytes(), Capacity::STANDARD).unwrap().findings.iter().map(show).collect()
}

#[track_caller]
fn assert_first_findings(cases: &[(&str, &str, &str)]) {
    let wrong: Vec<_> = (cases.iter())
        .map(|&(listing, start, words)| (listing, start, words, findings(listing)))
        .filter(|(_, start, words, found)| {
            !found.first().is_some_and(|it| it.starts_with(start) && it.contains(words))
        })
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn the_traps_of_the_dialect_are_named() {
    assert_first_findings(&[
        ("10 IF F OR G END", "Error 1:7", "`(F)`"),
        ("10 LET A=1", "Error 1:9", "`A=...`"),
        ("10 FOR I=1 TO 3:NEXT I", "Error 1:22", "no variable"),
        ("10 GOTO @AB\n20 @A\n30 @AB", "Error 1:9", "@A of line 20, which is a prefix"),
        ("10 IF A THEN 10", "Error 1:14", "`GOTO 10`"),
        ("10 A=1 'ONE", "Error 1:8", "`:'`"),
        ("10 A$=\"HI\"", "Error 1:5", "string variables"),
        ("10 A=CHR$(1)", "Error 1:6", "PRINT"),
        ("10 INPUT \"N\";N", "Error 1:13", "comma"),
        ("10 DIM A(9)", "Error 1:4", "one array"),
        ("10 SCORE=0", "Error 1:4", "one letter"),
        ("10 IF A&lt;3 END", "Error 1:", "web page"),
    ]);
}

#[test]
fn slips_of_the_fingers_get_a_suggestion() {
    assert_first_findings(&[
        ("10 GOTO 1O", "Error 1:10", "`10 GOTO 10`"),
        ("10 WAIT 1OO", "Error 1:10", "`10 WAIT 100`"),
        ("10 IF A=1O END", "Error 1:10", "`10 IF A=10 END`"),
        ("10 CLS\n2O PRINT 1", "Error 2:2", "`20 PRINT 1`"),
        ("10 G0TO 10", "Error 1:5", "`10 GOTO 10`"),
        ("10 CLS;A=1", "Error 1:7", "`:`"),
        ("10 LC 1.2", "Error 1:8", "`,`"),
        ("10 PRNT \"HI\"", "Error 1:4 `PRNT`", "`PRINT`"),
        ("10 pritn 1", "Error 1:4 `pritn`", "`PRINT`"),
        ("10 CLS:A=RDN(3)", "Error 1:10", "`RND(`"),
        ("10 IF A GOTP 10", "Error 1:9 `GOTP`", "`GOTO`"),
        ("10 K=INKEY:END", "Error 1:6 `INKEY`", "`INKEY()`"),
        ("10 BEEEP", "Error 1:4 `BEEEP`", "`BEEP`"),
        ("10 A=(1+2", "Error 1:10", "`)`"),
        ("10 ?\"A\"B", "Error 1:8", "`;`"),
        ("１０　ＬＣ　１，", "Error 1:9", "expected a value"),
    ]);
}

#[test]
fn the_usual_slips_come_with_the_line_as_it_should_be() {
    assert_first_findings(&[
        ("10 A=I0+1O0O:B=l2", "Error 1:6", "`10 A=10+1000:B=12`"),
        ("10 FORI=1TO1O:NEXT", "Error 1:13", "`10 FORI=1TO10:NEXT`"),
        ("10 ?\"がんばれ\":WAIT 6O", "Error 1:18", "`10 ?\"がんばれ\":WAIT 60`"),
        ("@A\nIF B=1O GOTO @A", "Error 2:7", "`IF B=10 GOTO @A`"),
        ("10 A=A+l", "Warning 1:8", "`10 A=A+1`"),
        ("5 CLS\nl0 A=2\n20 END", "Warning 2:1", "`10 A=2`"),
        ("IO CLS\n20 A=2\n30 END", "Warning 1:1", "`10 CLS`"),
        ("1OPRINT 1\n20 END", "Error 1:2", "`10PRINT 1`"),
        ("1O0 A=1\n1l0 A=2", "Warning 1:2", "`100 A=1`"),
        ("10 IF A=>1 AND A= <9 END", "Error 1:8", "`10 IF A>=1 AND A<=9 END`"),
        ("10 POKE 7A0,1", "Error 1:9", "`10 POKE #7A0,1`"),
        ("10 POKEC00,FF,3C", "Error 1:8", "`10 POKE#C00,#FF,#3C`"),
        ("10 I=1:A=PEEK(8cc+I)", "Error 1:15", "`10 I=1:A=PEEK(#8cc+I)`"),
        ("10 I=1:A=PEEK(780+I)", "Warning 1:15", "`10 I=1:A=PEEK(#780+I)`"),
        ("10 A=PEEK(M+700)", "Warning 1:13", "`10 A=PEEK(M+#700)`"),
        ("10 COPY 800,900,2", "Warning 1:9", "`10 COPY #800,#900,2`"),
        ("10 B=-99999", "Warning 1:7", "99999 is past 32767"),
        ("10 FOR I=1 TO 50000:NEXT", "Error 1:15", "as -15536"),
        ("10 CLS\nA=1\nB=2\n40 END", "Warning 2:1", "`20 A=1`"),
        ("10 CLS\nA=1\n11 END", "Warning 2:1", "give it a number"),
        ("10 CLS20 PRINT 1", "Error 1:7", "`10 CLS`, `20 PRINT 1`"),
        ("90 A=1100 B=2\n110 END", "Error 1:7", "`90 A=1`, `100 B=2`"),
        ("10 ?\"A\"20 A=1 30 GOTO 10", "Error 1:8", "`10 ?\"A\"`, `20 A=1`, `30 GOTO 10`"),
        ("10 'START 20 A=1\n30 END", "Warning 1:11", "`10 'START`, `20 A=1`"),
        // These only look like them.
        ("10 A=125 B=2\n30 END", "Error 1:10", "`:` between"),
        ("10 PRINT 30 END\n20 END", "Error 1:13", "`:` between"),
        ("10 A=>3", "Error 1:6", "expected a value"),
        ("10 A=BAD", "Error 1:6", "one letter"),
    ]);
    assert_eq!(findings("10 GOTO 40000").len(), 1);
}

#[test]
fn what_is_missing_or_impossible_is_an_error() {
    assert_first_findings(&[
        ("10 GOTO 25\n20 END\n30 END", "Error 1:9", "20 and 30"),
        ("10 @LOOP\n20 GOTO @LOPO", "Error 2:9", "@LOOP?"),
        ("@LOOP\nGOTO @LOPO", "Error 2:6", "@LOOP?"),
        ("10 [102]=1", "Error 1:4", "[101]"),
        ("10 LET [100],1,2,3", "Error 1:18", "[102]"),
        ("10 ?A/0", "Error 1:7", "by 0"),
        ("10 FOR I=9 TO 0:NEXT", "Error 1:4", "STEP -1"),
        ("10 GSB 100+A\n20 END\n100 PRNT", "Error 3:5", "PRINT"),
        (
            &(1..=65).map(|n| format!("{n} A=12345+6789\n")).collect::<String>(),
            "Error  ",
            "16 more",
        ),
    ]);
    assert_eq!(findings("10 IF A PRNT ELSE LC\n20 ?\"漢\n30 GOTO 5").len(), 4);
    assert_eq!(findings("10 LET A=1:NEXT I:'A:B").len(), 2);
}

#[test]
fn what_may_be_meant_is_only_a_warning() {
    assert_first_findings(&[
        ("10 END\n20 JUNK", "Warning 2:4", ""),
        ("10 IF 0 JUNK", "Warning 1:9", ""),
        ("10 POKE #C15,48\n20 GOTO 11", "Warning 2:9", "no line 11"),
        ("10 A=O", "Warning 1:6", "`10 A=0`"),
        ("10 @A\n20 @AB", "Warning 2:4", "prefix"),
        ("10 CLS\n10 END", "Warning 2:1", "replaces"),
        ("10 CLS\nA=1\n30 END", "Warning 2:1", "no number"),
        ("10 NEXT", "Warning 1:4", "no `FOR`"),
    ]);
}

#[test]
fn working_programs_have_no_findings() {
    let listings = [
        "10 FORI=STOP:N E X T:?\"OPEN",
        "10 ?PEEK(#C03)\n20 'NEXT I:LET A=1:GOTO 5\u{1}\"",
        "10 ?PEEK(#C14):END\n20 ..##..",
        "10 GOTO LINE()+10\n20 O=1:?O",
        "10 GOTO @AB\n20 @AB\n30 @A",
        "10 A=-32768:B=#FFFF:V=#900:POKE V+736,1:POKE #900+700,PEEK(65*8)",
        "10 'from 20 to 30, as in 100 GOTO 10\n200 ?\"20 END\"",
        "@A:?1\n@AB:GOTO @AB",
    ];
    for listing in listings {
        assert_eq!(findings(listing), [""; 0], "{listing}");
    }
    for (name, text) in bundled::listings("") {
        let report = check(text, Capacity::LARGEST).unwrap();
        assert!(report.findings.is_empty(), "{name}: {:?}", report.findings);
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(600))]

    #[test]
    fn any_listing_gives_a_report_that_is_safe_to_show(
        parts in prop::collection::vec(prop::sample::select(vec![
            "\n2", "\n30 ", "\n", " ", "@A", "@", "\"", "'", ":", ";", ".", "GOTO", "GOT", "PRNT", "NEXT", "LET", "?", "O",
            "F OR", "A=", "IF", "ELSE", "(", "[", "$", "が", "漢", "\u{1B}", "\t", "1", "0", "COPY1,2,", "POKE#C02,",
            "l", "=>", "7A0", "20", "PEEK(780", "99999", "CLS",
        ]), 0..14),
    ) {
        if let Ok(report) = CheckReport::of("a\x1B", format!("10 {}", parts.concat()).as_bytes(), Capacity::STANDARD) {
            for language in [Language::English, Language::Japanese] {
                prop_assert!(!report.render(language, false).contains(|c: char| c.is_control() && c != '\n'));
            }
        }
    }
}
