use super::*;
use crate::i18n::Language;
use crate::machine::Capacity;

/// An inspector that is paused before the first statement of a line.
struct Bench {
    inspector: Inspector,
    computer: Computer,
    viewport: Viewport,
}

impl Bench {
    fn new(line: &str, language: Language, panel_rows: usize) -> Self {
        let mut computer = Computer::new(Capacity::STANDARD);
        computer.enter(line.as_bytes()).unwrap();
        let viewport = Viewport { language, panel_rows };
        let mut bench = Self { inspector: Inspector::default(), computer, viewport };
        bench.send(Event::Control(b'W'));
        bench
    }

    fn send(&mut self, event: Event) {
        assert!(self.inspector.handle(&event, &mut self.computer));
        self.inspector.run(&mut self.computer, 1000).unwrap();
    }

    fn press(&mut self, key: u8, times: usize) {
        (0..times).for_each(|_| self.send(Event::Type(key)));
    }

    fn grid(&self) -> Grid {
        self.inspector.panel(&self.computer, self.viewport).unwrap()
    }

    /// Clicks on the first place where `label` shows.
    fn click(&mut self, label: &str) {
        let text = self.grid().text();
        let found = text.lines().enumerate().find_map(|(row, line)| {
            Some(Target::Panel {
                column: crate::apps::view::columns_of(&line[..line.find(label)?]),
                row,
            })
        });
        self.send(Event::Click(found.unwrap_or_else(|| panic!("no {label} in\n{text}"))));
    }

    #[track_caller]
    fn shows(&self, words: &str) -> bool {
        self.grid().text().split_whitespace().collect::<Vec<_>>().join(" ").contains(words)
    }

    fn marked(&self) -> String {
        let grid = self.grid();
        let marked = grid.rows().flatten().filter(|tile| tile.style == panel::MARKED);
        marked.map(|tile| char::from(tile.glyph.code())).filter(|&c| c != '\0').collect()
    }
}

#[test]
fn memory_is_named_scrolled_and_marked_at_any_height() {
    for rows in [Viewport::FEWEST_ROWS, 24, 40] {
        let mut bench = Bench::new("POKE #701,#AB:Z=#1234:END", Language::English, rows);
        bench.click("Memory");
        bench.press(code::RIGHT, 1);
        assert!(bench.shows("#700 patterns"));
        assert_eq!(bench.marked(), "AB");
        bench.press(code::TAB, 2);
        bench.press(code::RIGHT, 1);
        assert!(bench.shows("#8CC A to Z") && bench.shows("#8FC 00 00 34 12"));
        assert_eq!(bench.marked(), "3412");
        bench.click(" ↑ ");
        assert!(bench.shows("the array"));
        bench.press(code::PAGE_DOWN, 99);
        assert!(bench.shows("#114A scratch") && bench.shows("#117A"));
        bench.press(code::PAGE_UP, 99);
        assert!(bench.shows("#000 the font"));
    }
}

#[test]
fn the_array_is_shown_as_either_board() {
    let mut bench = Bench::new("LET [3],1,-1,7:[63]=-32768:END", Language::Japanese, 18);
    bench.press(code::RIGHT, 2);
    bench.send(Event::Control(b'A'));
    assert!(bench.shows("[3] 1 -1 7 [6] 0 0 0"));
    bench.click("8x8");
    assert!(bench.shows("[0] 0 0 0 1 -1 7 0 0") && bench.shows("[56] 0 0 0 0 0 0 0 -32k"));
    assert_eq!(bench.marked(), "-32k");
}

#[test]
fn printing_is_shown_and_undone_and_changes_nothing() {
    let line = "LC 0,-1:FOR I=1 TO 30:IF I ?\"N\";I,RND(99):NEXT";
    let mut bench = Bench::new(line, Language::English, 24);
    bench.click("PRINT");
    assert!(bench.shows("will show here"));
    bench.press(code::RIGHT, 4);
    assert!(bench.shows("rows 1 to 1 of 1") && bench.shows("N1 "));
    bench.press(code::LEFT, 1);
    assert!(bench.shows("will show here"));
    bench.press(code::ENTER, 1);
    assert!(bench.shows("rows 21 to 30 of 30") && bench.shows("N30 "));
    bench.click(" ↑ ");
    assert!(bench.shows("N11 ") && !bench.shows("N30 "));

    let mut alone = Computer::new(Capacity::STANDARD);
    alone.enter(line.as_bytes()).unwrap();
    alone.run(1000);
    assert_eq!(bench.computer.machine.dump(), alone.machine.dump());
    assert!(bench.computer.machine.random == alone.machine.random);
}
