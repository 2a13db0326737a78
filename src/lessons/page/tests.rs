use super::picture::Luck;
use super::prose::{Block, Span};
use super::*;
use crate::apps::view::columns_of;
use crate::basic::lexer::{Token, tokens};

const LANGUAGES: [Language; 2] = [Language::English, Language::Japanese];

/// Each page that a learner meets, in order.
fn pages() -> impl Iterator<Item = Lesson> {
    Lesson::all().flat_map(|lesson| lesson.steps().chain([lesson]))
}

fn texts(lesson: Lesson) -> impl Iterator<Item = Prose> {
    let page = lesson.page();
    [page.body].into_iter().chain(page.hints).map(|text| Prose::parse(&text))
}

fn spans(block: &Block) -> Vec<Span> {
    match block {
        Block::Heading(spans) | Block::Paragraph(spans) | Block::Task(spans) => spans.clone(),
        Block::List { items, .. } => items.concat(),
        Block::Table(rows) => rows.concat().concat(),
        _ => Vec::new(),
    }
}

/// The keywords and signs of a line of BASIC, less those that are known from school.
fn words(line: &str) -> Vec<String> {
    let code = line.find('\'').map_or(line, |at| &line[..=at]);
    let word = |token, text: &str| match (token, text) {
        (Token::Number(_), text) => text.starts_with('#').then(|| "#".into()),
        (Token::Variable(_) | Token::String, _) | (_, "" | "+" | "-" | "(" | ")" | ",") => None,
        (_, text) => Some(text.trim_end_matches('(').into()),
    };
    let hides_cursor = code.contains("LC 0,-1").then(|| "LC 0,-1".into());
    // The lexer reads across spaces, and would find `TO` in `T OR`.
    let found = code.split(' ').flat_map(|piece| {
        tokens(piece.as_bytes(), 0).filter_map(move |(token, span)| word(token, &piece[span]))
    });
    found.chain(hides_cursor).collect()
}

#[test]
fn every_word_is_explained_by_the_page_that_first_uses_it() {
    assert_eq!(
        words("10 IF A>#F THEN COPY 1,2,3:'GOTO"),
        ["IF", ">", "#", "THEN", "COPY", ":", "'"]
    );
    for language in LANGUAGES {
        let mut known = Vec::new();
        for lesson in pages() {
            let body = Prose::parse(&lesson.page().body);
            for span in body.blocks(language).iter().flat_map(spans) {
                if let Span::Code(code) = span {
                    known.extend(words(&code));
                }
            }
            for line in lesson.starter().lines().chain(lesson.solution().lines()) {
                for word in words(line).into_iter().filter(|_| lesson.is_listing()) {
                    assert!(known.contains(&word), "{word} in lesson {lesson}, {language:?}");
                }
            }
        }
    }
}

#[test]
fn both_languages_have_the_same_hints_pictures_and_experiments() {
    let outline = |block: &Block| match block {
        Block::Code(code) => Some(code.clone()),
        Block::Boards(all) => Some(format!("{:?}", Vec::from_iter(all.iter().map(|it| &it.board)))),
        Block::Experiment { experiment, .. } => Some(experiment.command()),
        Block::Screen(_) | Block::Luck(_) => Some(format!("{block:?}")),
        _ => None,
    };
    for lesson in pages() {
        let [english, japanese] = LANGUAGES.map(|language| parts(lesson, language).len());
        assert_eq!(english, japanese, "lesson {lesson}");
        for prose in texts(lesson) {
            let [english, japanese] =
                LANGUAGES.map(|it| Vec::from_iter(prose.blocks(it).iter().filter_map(outline)));
            assert_eq!(english, japanese, "lesson {lesson}");
        }
    }
}

#[test]
fn the_words_name_no_command_key_or_file_and_a_task_is_short() {
    let banned = "sanmoku terminal Enter Esc Ctrl Space F5 -- .bas editor ターミナル コマンド キー";
    for (lesson, language) in pages().flat_map(|lesson| LANGUAGES.map(|it| (lesson, it))) {
        for prose in texts(lesson) {
            for span in prose.blocks(language).iter().flat_map(spans) {
                assert!(!banned.split(' ').any(|word| span.text().contains(word)), "{span:?}");
            }
        }
        let task = columns_of(lesson.page().task.get(language));
        let has_one = lesson != Lesson::SEARCH;
        assert!(!has_one || (20..=220).contains(&task), "{task} columns in lesson {lesson}");
    }
}

#[test]
fn text_fits_any_width_and_loses_nothing() {
    for prose in pages().flat_map(texts) {
        for (columns, language) in [12, 32, 45, 60, 80].into_iter().zip(LANGUAGES.iter().cycle()) {
            let text = prose.text(columns);
            let text = text.get(*language);
            for line in text.lines().filter(|line| !line.contains("sanmoku ")) {
                assert!(columns_of(line) <= columns, "{columns}: {line}");
            }
            let squeezed = |text: &str| text.split_whitespace().collect::<String>();
            let all = squeezed(text);
            for span in prose.blocks(*language).iter().flat_map(spans) {
                assert!(all.contains(&squeezed(span.text())), "{columns}: {span:?}");
            }
        }
    }
}

#[test]
fn lines_are_joined_as_each_language_is_written() {
    let joined = |markdown: &str| prose::task_of(&Message::verbatim(markdown)).english().to_owned();
    assert_eq!(joined("> one\n> two `X=1`\n> three"), "one two X=1 three");
    assert_eq!(joined("> 石を\n> 置く。\n> `M` に\n> 1 を"), "石を置く。M に 1 を");
}

#[test]
fn longer_matches_leave_less_to_luck() {
    let [short, long] = [10, 100].map(|games| Luck::of_matches(games).matches);
    let near_half = |matches: [u32; 11]| matches[4..=6].iter().sum::<u32>();
    assert_eq!([short.iter().sum::<u32>(), long.iter().sum()], [Luck::MATCHES; 2]);
    assert!(near_half(short) < 85 && near_half(long) > 95, "{short:?} {long:?}");
}
