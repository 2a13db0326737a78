//! Putting the slots together.

use std::collections::BTreeMap;
use std::ops::Range;

use super::first_memory::{self, Wanted};
use super::placement::{Exit, Placement, WAY_BACK};
use super::survey::{SCREEN, Survey};
use super::{Caveat, Obstacle, PLAYER_SLOT, Sharing, Standalone, Thinking, disk, template};
use crate::games::Game;
use crate::listing::keystrokes;
use crate::machine::{Address, Capacity, LineNumber, Machine, Screen, charset, code};

const MENU: &str = include_str!("menu.bas");
const REVERSI: &str = include_str!("reversi.bas");
const TICTACTOE: &str = include_str!("tictactoe.bas");
/// The lines of a game's file from here on belong in slot 0.
const FIRST_IN_MENU: LineNumber = LineNumber(100);

/// The game's picture.
const COLUMNS: usize = 16;
const ROWS: usize = 12;

/// Where things of the player's wait while the game runs. menu.bas knows these places too.
const KEPT_SCREEN: usize = 0x1082;
const KEPT_CURSOR: usize = 0x1148;
const KEPT_VARIABLES: usize = 0x114C;
/// In the part of the screen that large letters do not show: a copy of the board, and what the
/// player has changed of its program area.
const KEPT_PICTURE: usize = 0x9C0;
const KEPT_PROGRAM: usize = 0xA80;
const WAITING_KEYS: usize = 0x1003;

const PATTERNS_AND_ARRAY: Range<usize> = 0x700..0x8CC;
const VARIABLES: Range<usize> = 0x8CC..0x900;

/// On a real board, three seconds.
const LONGEST_IN_THE_DARK: u64 = 3000;
const LONGEST_NAME: usize = 12;

/// What menu.bas does about the screen, and how it runs the player.
#[derive(Default)]
struct Bridge {
    prepare: String,
    give_screen: String,
    run_player: String,
    take_screen: String,
}

pub fn assemble(
    survey: &Survey,
    placement: &Placement,
    sharing: Sharing,
    name: &str,
) -> Result<Standalone, Obstacle> {
    let is_quick = survey.trial.statements <= LONGEST_IN_THE_DARK * survey.trial.moves;
    let thinking = match sharing {
        Sharing::Unshared => Thinking::Board,
        Sharing::Swapped if is_quick => Thinking::Dark,
        Sharing::Swapped | Sharing::Windowed => Thinking::Memory,
    };
    let is_windowed = sharing == Sharing::Windowed && placement.exit == Exit::Patched;
    let width = if is_windowed && survey.starts_wide() { Screen::COLUMNS } else { COLUMNS };
    let bridge = match &placement.exit {
        Exit::Patched => patched_bridge(survey, sharing, thinking, width),
        Exit::Typed { kept } => typed_bridge(sharing, placement.first_line, kept.as_ref()),
    };
    let lines = |start: &str| {
        let blanks = blanks(survey, &bridge, width, name, start);
        let own = if survey.game == Game::Reversi { REVERSI } else { TICTACTOE };
        let (rules, mut menu): (Vec<_>, Vec<_>) =
            template::filled(own, &blanks).into_iter().partition(|it| it.0 < FIRST_IN_MENU);
        menu.extend(template::filled(MENU, &blanks));
        (menu, rules)
    };
    let room = (Capacity::STANDARD.bytes() - disk::SEAL_SIZE)
        .saturating_sub(template::size(&lines("GOTO 100").0));
    let loader = first_memory::loader(&first_memory(survey, placement, sharing, width), room)?;
    let (mut menu, rules) = lines(if loader.table.is_some() { "LRUN 3" } else { "GOTO 100" });
    menu.extend(loader.pokes);

    let own = [menu, rules].map(|it| template::slot(&it).expect("the game's own lines fit"));
    let mut slots: Vec<_> = own.into_iter().chain([placement.slot.clone()]).collect();
    slots.extend(loader.table);
    disk::seal(&mut slots);

    let mut caveats = [survey.caveats(), placement.caveats.clone()].concat();
    caveats.extend(match (&placement.exit, sharing) {
        (Exit::Typed { .. }, _) if survey.reads_screen() => Some(Caveat::ScreenForgotten),
        (_, Sharing::Swapped) if survey.needs_rows() => Some(Caveat::ShortRows),
        (_, Sharing::Swapped) if survey.may_read_its_print() => Some(Caveat::PrintDropped),
        _ => None,
    });
    Ok(Standalone {
        game: survey.game,
        slots,
        thinking,
        is_minified: placement.is_minified,
        caveats,
    })
}

fn blanks(
    survey: &Survey,
    bridge: &Bridge,
    width: usize,
    name: &str,
    start: &str,
) -> Vec<(&'static str, String)> {
    let title = if survey.game == Game::Reversi { "REVERSI" } else { "TIC-TAC-TOE" };
    let name = shown_name(name);
    // The discs' patterns are among the bytes that a player may keep things in.
    let [black, white] = if survey.trial.redraws_discs { *b"OX" } else { [0xE8, 0xE9] };
    let numbers = [
        ("TITLE_X", (COLUMNS + 1 - title.len()) / 2),
        ("NAME_X", (COLUMNS + 1 - "VS ".len() - name.chars().count()) / 2),
        ("BOARD_BYTES", 2 * survey.game.squares().count()),
        ("BLACK", black.into()),
        ("OTHER", (black ^ white).into()),
        ("WIDTH", width),
        ("GAP", width - 8),
        ("DIAGONAL", width + 1),
        ("A1", SCREEN.start + 2 * width + 4),
        ("LAST_ROW", SCREEN.start + (ROWS - 1) * width),
    ];
    let texts = [
        ("TITLE", title),
        ("NAME", &name),
        ("START", start),
        ("PREPARE", &bridge.prepare),
        ("GIVE_SCREEN", &bridge.give_screen),
        ("RUN_PLAYER", &bridge.run_player),
        ("TAKE_SCREEN", &bridge.take_screen),
    ];
    let numbers = numbers.into_iter().map(|(word, number)| (word, number.to_string()));
    numbers.chain(texts.map(|(word, text)| (word, text.to_owned()))).collect()
}

/// `name` in the machine's capitals and kana, or `CPU` if it has none of those.
fn shown_name(name: &str) -> String {
    let is_plain =
        |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b' ' | b'-' | 0xA6..=0xDF);
    let typed =
        keystrokes(&format!("\"{}", name.replace('"', "").replace('_', " ").to_uppercase()));
    let plain: Vec<_> = typed.into_iter().filter(is_plain).take(LONGEST_NAME).collect();
    match plain.trim_ascii() {
        [] => "CPU".into(),
        name => charset::to_text(name),
    }
}

fn patched_bridge(survey: &Survey, sharing: Sharing, thinking: Thinking, width: usize) -> Bridge {
    let run = |cursor: &str| format!("LC {cursor}:LRUN {PLAYER_SLOT}");
    let each_row = format!("FOR I=0 TO 11:T=#900+I*{width}:J={KEPT_SCREEN}+I*16");
    match sharing {
        Sharing::Unshared => Bridge {
            run_player: run("0,-1"),
            take_screen: if survey.spoils_screen() { "VIDEO 3:CLS" } else { "" }.into(),
            ..Bridge::default()
        },
        Sharing::Swapped => Bridge {
            prepare: "COPY #900,#2000,768".into(),
            give_screen: match thinking {
                Thinking::Dark => format!("VIDEO 0:COPY #900,{KEPT_SCREEN},192"),
                _ => format!("LC 0,11:?\"WATCH ME THINK!\";:WAIT 45:COPY #900,{KEPT_SCREEN},192"),
            },
            run_player: run("0,-1"),
            take_screen: format!("COPY {KEPT_SCREEN},#900,192:CLS:VIDEO 3"),
        },
        Sharing::Windowed => Bridge {
            prepare: if survey.starts_wide() { "VIDEO 1" } else { "COPY #900,#2000,768" }.into(),
            give_screen: format!("{each_row}:COPY T,J,16:NEXT"),
            run_player: run(&format!("ASC({KEPT_CURSOR}),ASC({})^1-1", KEPT_CURSOR + 1)),
            take_screen: format!(
                "POKE {KEPT_CURSOR},POS(1),(POS(2)+1)^1:{each_row}:COPY J,T,16:COPY T,#2000,16:NEXT"
            ),
        },
    }
}

/// `LRUN` empties the key buffer, so the player is started by `LOAD` and `GOTO`, which do not.
fn typed_bridge(sharing: Sharing, first_line: LineNumber, kept: Option<&Range<usize>>) -> Bridge {
    let (give_screen, show) = match sharing {
        Sharing::Unshared => (
            format!("COPY {KEPT_PICTURE},#900,192:VIDEO 0:CLS"),
            format!("VIDEO3:COPY#900,{KEPT_PICTURE},192:LC0,-1"),
        ),
        _ => ("VIDEO 1:VIDEO 0".into(), "VIDEO1:CLS".into()),
    };
    let copy = |to, from, kept: &Range<usize>| format!("COPY{to},{from},{}:", kept.len());
    let restore = kept.map(|it| copy(it.start, KEPT_PROGRAM, it)).unwrap_or_default();
    let keep = kept.map(|it| copy(KEPT_PROGRAM, it.start, it)).unwrap_or_default();
    let clear = [code::PAGE_UP, code::CLEAR_BELOW].map(char::from);
    let keys = format!(
        "LOAD{PLAYER_SLOT}\n{show}:{restore}GOTO{first_line}\n{}{}{keep}{WAY_BACK}\n",
        clear[0], clear[1]
    );
    // A string cannot hold the control codes, so they are poked over their placeholders.
    let mut pokes = String::new();
    for (at, key) in keys.bytes().enumerate().filter(|(_, key)| key.is_ascii_control()) {
        if at == 0 || !keys.as_bytes()[at - 1].is_ascii_control() {
            pokes += &format!(":POKE {}", WAITING_KEYS + 1 + at);
        }
        pokes += &format!(",{key}");
    }
    let (text, count) = (keys.replace(char::is_control, "_"), keys.len());
    Bridge {
        prepare: String::new(),
        give_screen,
        run_player: format!(
            "POKE {WAITING_KEYS},{count}:COPY {},\"{text}\",{count}{pokes}:END",
            WAITING_KEYS + 1
        ),
        take_screen: "VIDEO 3:CLS".into(),
    }
}

/// Each byte of the player's, at the place where it must be when a game starts.
fn first_memory(
    survey: &Survey,
    placement: &Placement,
    sharing: Sharing,
    width: usize,
) -> BTreeMap<usize, Wanted> {
    let fresh = Machine::new(Capacity::STANDARD);
    let wanted = |address: usize| {
        let [byte, usual] = [&survey.machine, &fresh].map(|it| it.peek(Address(address as u16)));
        Wanted { byte, is_there: byte == usual }
    };
    let mut memory: BTreeMap<_, _> = PATTERNS_AND_ARRAY.map(|at| (at, wanted(at))).collect();
    // The game starts from an empty board.
    let board = usize::from(Address::VARIABLES.0);
    memory.retain(|at, _| !(board..board + 2 * survey.game.squares().count()).contains(at));
    memory.extend((KEPT_VARIABLES..).zip(VARIABLES.map(wanted)));
    match &placement.exit {
        Exit::Typed { kept } => {
            let bytes = kept.clone().into_iter().flatten();
            memory.extend(
                (KEPT_PROGRAM..).zip(bytes.map(|at| Wanted { is_there: false, ..wanted(at) })),
            );
        }
        Exit::Patched if sharing == Sharing::Unshared => {}
        Exit::Patched => {
            for (offset, address) in SCREEN.enumerate() {
                let (column, row) = (offset % width, offset / width);
                let is_covered = column < COLUMNS && row < ROWS;
                let place = if is_covered { KEPT_SCREEN + row * COLUMNS + column } else { address };
                memory.insert(place, wanted(address));
            }
            // The row is kept so that a zero byte stands for row 0, and row -1 fits in a byte.
            let (column, row) = survey.machine.screen.cursor();
            let cursor =
                [column, (row + 1) ^ 1].map(|it| Wanted { byte: it as u8, is_there: it == 0 });
            memory.extend((KEPT_CURSOR..).zip(cursor).filter(|_| sharing == Sharing::Windowed));
        }
    }
    memory
}
