use super::*;

fn roles(row: &str) -> Vec<(Role, String)> {
    let text = |word: &Word| row.chars().take(word.columns.end).skip(word.columns.start).collect();
    words(row).iter().map(|word| (word.role, text(word))).collect()
}

#[test]
fn words_are_read_as_the_parser_reads_them() {
    use Role::*;
    let expected = [
        (LineNumber, "10"),
        (Keyword, "for"),
        (Variable, "I"),
        (Symbol, "="),
        (Variable, "S"),
        (Keyword, "TO"),
        (Variable, "P"),
        (Symbol, ":"),
        (Keyword, "？"),
        (String, "\"がんば\""),
        (Symbol, ":"),
        (Keyword, "GSB"),
        (Label, "@END"),
        (Symbol, ":"),
        (Comment, "'GOTO"),
    ];
    assert_eq!(
        roles("10 forI=S TO P:？\"がんば\":GSB @END:'GOTO"),
        expected.map(|(role, text)| (role, text.to_owned()))
    );
}

#[test]
fn the_words_of_any_row_lie_within_it() {
    let parts = ["1", " ", "\"", "'", "@", "ガ", "🏃‍♀️", "＃", " //", "ＩＦ", "\u{200B}", "漢", "…"];
    for seed in 0..parts.len().pow(4) {
        let row: String =
            (0..4).map(|at| parts[seed / parts.len().pow(at) % parts.len()]).collect();
        for Word { columns, .. } in words(&row) {
            assert!(!columns.is_empty() && columns.end <= row.chars().count(), "{row}");
        }
    }
}

#[test]
fn renumbering_sorts_the_lines_and_keeps_all_else() {
    let text = "# note\n5 ?\"GOTO 7\":gsb(7):'GOTO 7\n\n７ GOTO ５\n6 @A:GOTO @A\nRUN\n";
    let expected = "# note\n10 ?\"GOTO 7\":gsb(30):'GOTO 7\n\n20 @A:GOTO @A\n30 GOTO 10\nRUN\n";
    assert_eq!(renumbered(text), Ok((expected.into(), None)));
}

#[test]
fn renumbering_refuses_to_break_a_jump() {
    for (text, why) in
        [("1 GOTO 1+A", "computed"), ("1 GOTO 10", "missing"), ("CLS\nEND", "no line")]
    {
        assert!(renumbered(text).unwrap_err().english().contains(why), "{text}");
    }
}

#[test]
fn the_next_number_is_free_and_in_order() {
    let text = "10 A=1\n20 A=2\n21 A=3\n100 A=4\n110 \nCLS\n32767 END\n99999 END";
    let offered: Vec<_> = (0..6).map(|index| next_line_number(text, index)).collect();
    assert_eq!(offered, [Some(15), None, Some(31), Some(105), None, None]);
    assert_eq!((next_line_number(text, 6), next_line_number(text, 7)), (None, None));
}

#[test]
fn renumbering_never_changes_which_lines_load() {
    // At the top, `10,` would pass for a heading.
    assert!(renumbered("20OK\n3,\n4H=7").unwrap_err().english().contains("not BASIC"));
    let full = format!("1 GOTO 1:?\"{}\"", "A".repeat(244));
    assert!(crate::listing::parse(full.as_bytes()).is_ok());
    assert!(renumbered(&full).unwrap_err().english().contains("254"));
}
