//! What the screen says about a game in play.

use super::{Motion, Overlay, Play};
use crate::apps::table::page::{Button, Page};
use crate::apps::table::played::{result, title};
use crate::apps::view;
use crate::games::{Color, Ply};
use crate::listing;
use crate::machine::charset;
use crate::text::printable;

pub const KEYS: &[(&str, &str)] = &[
    ("Arrows Tab", "pick a square"),
    ("Space Click", "play there"),
    ("U", "undo"),
    ("N", "new game"),
    ("S", "swap sides"),
    ("H", "hint: each move's true value"),
    ("M", "map of the computer's scores"),
    ("P", "pause; Space then steps"),
    ("I", "step through a listing"),
    ("Ctrl+E F12", "open or close the inspector"),
    ("R", "review this game"),
    ("E", "edit the board"),
];

pub fn page(play: &Play) -> Page {
    let (position, plies) = (play.record.position(), play.record.plies());
    let mut page = Page::new(position);
    for (heading, seat) in page.headings.iter_mut().zip(&play.seats) {
        heading.0 = in_machine_letters(&seat.name);
    }
    if !play.is_over() && (play.is_persons_turn() || play.motion == Motion::Paused) {
        page.dots = position.moves();
    }
    page.cursor = Some(play.cursor).filter(|_| play.is_persons_turn() && !play.is_over());
    page.last_move = plies.last().map(|ply| ply.square);
    let entry = |(number, ply): (usize, &Ply)| {
        let is_last = number == plies.len();
        (format!("{number:2} {ply}"), if is_last { view::Color::WHITE } else { view::Color::GREY })
    };
    page.list = (1..).zip(plies).map(entry).collect();

    let about_scores = play.scores.as_ref().map(|scores| scores.show(&mut page));
    page.message = play.remark.clone().unwrap_or_else(|| message(play, about_scores));
    page.status = page.cursor.map(|square| square.to_string()).unwrap_or_default();

    let button = Button::new;
    let inspect = play.watch().map(|watch| button("Inspect").on_if(watch.inspector.is_open()));
    page.buttons = [
        vec![
            button("Undo"),
            button("New"),
            button("Swap"),
            button("Hint").on_if(play.overlay == Overlay::Hint),
            button("Map").on_if(play.overlay == Overlay::Map),
            button("Pause").on_if(play.motion != Motion::Running),
        ],
        ["Review", "Edit", "Copy", "Quit"].map(button).into_iter().chain(inspect).collect(),
    ];
    page
}

/// The machine has kana, though only narrow katakana.
fn in_machine_letters(name: &str) -> String {
    // Between quotes, a long vowel mark is not taken for a minus sign.
    let quoted = listing::keystrokes(&format!("\"{}", printable(name).replace('"', "'")));
    charset::to_text(&quoted[1..])
}

fn message(play: &Play, about_scores: Option<String>) -> String {
    let position = play.record.position();
    let [mover, other] =
        [position.to_move(), !position.to_move()].map(|side| title(&position, side));
    let is_alone = Color::BOTH.into_iter().any(|side| !play.is_person(side));
    match (&play.forfeit, about_scores) {
        _ if play.is_held_by_inspector() => "Inspecting: → steps, Enter runs".into(),
        (Some(forfeit), _) => format!("{mover} forfeits: {}", forfeit.reason()),
        _ if position.is_over() => result(&position),
        (_, Some(about)) if play.record.just_passed() => format!("{other} passes. {about}"),
        (_, Some(about)) => about,
        _ if !play.is_persons_turn() && play.motion == Motion::Paused => {
            "Paused: Space steps, P goes on".into()
        }
        _ if play.record.just_passed() => format!("{other} has no move, and passes"),
        _ if !play.is_persons_turn() => format!("{mover} is thinking..."),
        _ if is_alone => "Your move".into(),
        _ => format!("{mover} to move"),
    }
}
