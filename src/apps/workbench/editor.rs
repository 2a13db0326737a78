//! The machine as the editor of one file: listing, saving, undoing, and what is marked on its screen.

use std::path::Path;

use super::remark::{Remark, Spot, Tone};
use super::slips::{self, split};
use crate::apps::view::{Color, Grid, Style};
use crate::apps::{Console, Revision};
use crate::host::{FileError, Host};
use crate::i18n::{Localize, Message, msg};
use crate::lessons::Lesson;
use crate::lessons::editing::ListingFile;
use crate::machine::{Line, LineNumber, Program, Screen, code};

const MOST_UNDOS: usize = 500;
/// A listing leaves the rest of the screen for typing.
const LISTED_ROWS: usize = Screen::ROWS - 3;
const FOCUS: Style = Style::PLAIN.with_paper(Color::DARK_BLUE);
const OUTDATED: Style = Style::PLAIN.with_ink(Color(242));
const NOT_ENTERED: Style = Style::PLAIN.with_ink(Color::YELLOW);
pub const SPOT: Style = Style { ink: Color::BLACK, paper: Color::RED };

pub struct Editor {
    pub console: Console,
    pub file: ListingFile,
    /// The program as it was last seen, and what it was before that, oldest first.
    program: Program,
    earlier: Vec<Program>,
    /// The lines that the lesson asks to be changed.
    focus: Vec<LineNumber>,
    /// The index of the first line that did not fit on the screen, while that is unchanged.
    unlisted: Option<usize>,
    /// About what was last typed.
    pub remark: Option<Remark>,
}

/// A numbered line as the screen shows it.
pub struct ShownLine<'a> {
    pub number: LineNumber,
    pub text: &'a [u8],
    whole: &'a [u8],
    /// The cell after its last.
    end: usize,
}

impl Editor {
    /// `console` has just loaded `path`, if there is such a file.
    pub fn open(
        mut console: Console,
        host: Host,
        path: &Path,
        lesson: Option<Lesson>,
    ) -> Result<Self, FileError> {
        let program = console.computer.machine.program.clone();
        let file = ListingFile::open(host, path, &program, lesson)?;
        console.record_changes();
        let focus = lesson.map(Lesson::focus_lines).unwrap_or_default();
        let (earlier, unlisted, remark) = Default::default();
        let mut editor = Self { console, file, program, earlier, focus, unlisted, remark };
        editor.list_around(None);
        Ok(editor)
    }

    pub fn program(&self) -> &Program {
        &self.program
    }

    pub fn can_undo(&self) -> bool {
        !self.earlier.is_empty()
    }

    pub fn has_more_to_list(&self) -> bool {
        self.unlisted.is_some()
    }

    /// Saves what the last frame changed, and looks at what was entered. Says whether anything was.
    pub fn follow(&mut self) -> bool {
        let (mut trouble, mut deleted) = (None, None);
        for revision in self.console.take_revisions() {
            let (program, saved) = match &revision {
                Revision::Edited(program) => (program, self.file.edited(program)),
                Revision::Loaded(program) => (program, self.file.loaded(program)),
            };
            trouble = saved.err().or(trouble);
            if program.bytes() != self.program.bytes() {
                let before = std::mem::replace(&mut self.program, program.clone());
                deleted = self.deletion(&before);
                self.earlier.push(before);
                self.earlier.drain(..self.earlier.len().saturating_sub(MOST_UNDOS));
            }
        }
        let entered = std::mem::take(&mut self.console.entries().entered);
        let entered: Vec<_> = entered.iter().filter(|line| !line.trim_ascii().is_empty()).collect();
        if let Some(error) = &trouble {
            self.remark = Some(not_saved(error));
        } else if !entered.is_empty() {
            self.remark = deleted.or_else(|| self.judge(&entered));
        }
        if !entered.is_empty() {
            // A line that has been entered since makes an abandoned change to it stale.
            let numbers: Vec<_> = entered.iter().filter_map(|line| split(line).0).collect();
            let is_stale = |line: &[u8]| split(line).0.is_some_and(|it| numbers.contains(&it));
            self.console.entries().touched.retain(|line| !is_stale(line));
            self.unlisted = None;
        }
        trouble.is_some() || !entered.is_empty()
    }

    fn deletion(&self, before: &Program) -> Option<Remark> {
        let gone: Vec<_> =
            before.lines().filter(|it| self.program.line(it.number).is_none()).collect();
        let (heading, spot) = match gone[..] {
            _ if gone.len() + self.program.lines().count() != before.lines().count() => {
                return None;
            }
            [] => return None,
            [Line { number, text, .. }] => (
                msg!("Line {number} is deleted", "{number} 行を消しました"),
                Some(Spot { columns: 0..0, ..Spot::whole(Some(number), text) }),
            ),
            _ => (msg!("The lines are deleted", "行をまとめて消しました"), None),
        };
        let advice = msg!("Ctrl+Z undoes that.", "Ctrl+Z で元にもどせます。");
        Some(Remark::new(Tone::Plain, heading, advice).at(spot))
    }

    fn judge(&self, entered: &[&Vec<u8>]) -> Option<Remark> {
        let numbers: Vec<_> = entered.iter().filter_map(|line| split(line).0).collect();
        let is_entered = |found: &Remark| {
            found.spot.as_ref().and_then(|it| it.number).is_some_and(|it| numbers.contains(&it))
        };
        let found = if numbers.is_empty() { Vec::new() } else { slips::in_program(&self.program) };
        let last = entered.last()?;
        let has_failed = self.console.outcome.is_err_and(|fault| fault.line.is_none());
        let found = found.into_iter().find(is_entered);
        slips::in_number(last, &self.program).or(found).or_else(|| match split(last) {
            (None, _) => slips::in_command(last, has_failed, &self.program),
            (Some(number), _) if has_failed => Some(Remark::new(
                Tone::Bad,
                msg!("Line {number} did not go in", "{number} 行は、入りませんでした"),
                self.console.outcome.err()?.error.meaning(),
            )),
            (Some(number), _) => self.program.line(number).map(|_| {
                let heading = msg!("Line {number} is in", "{number} 行が入りました");
                Remark::new(Tone::Good, heading, Message::default())
            }),
        })
    }

    /// Takes back the last change to the program.
    pub fn undo(&mut self) {
        let Some(program) = self.earlier.pop() else {
            let heading = msg!("There is nothing to undo", "元にもどすものは、ありません");
            self.remark = Some(Remark::new(Tone::Plain, heading, Message::default()));
            return;
        };
        let undone = std::mem::replace(&mut self.program, program.clone());
        let differs = |line: &Line| undone.line(line.number).is_none_or(|it| it.text != line.text);
        let back = program.lines().find(differs).map(|line| line.number);
        self.console.replace_program(&program);
        self.list_around(back);
        let heading = match back {
            Some(number) => msg!("Line {number} is back", "{number} 行を元にもどしました"),
            None => msg!("The change is undone", "元にもどしました"),
        };
        self.remark = Some(match self.file.edited(&program) {
            Ok(()) => Remark::new(Tone::Good, heading, Message::default()),
            Err(error) => not_saved(&error),
        });
    }

    /// Lists the next screenful, or else the one that it opens with.
    pub fn list_on(&mut self) {
        match self.unlisted {
            Some(first) => self.list_from(first),
            None => self.list_around(None),
        }
    }

    pub fn focus_on(&mut self, lesson: Lesson) {
        self.focus = lesson.focus_lines();
        self.list_around(None);
    }

    pub fn run(&mut self, line: &[u8]) {
        self.unlisted = None;
        self.console.carry_out(line);
    }

    /// Lists a screenful with `line` in it, or else as many of the lesson's lines as fit.
    pub fn list_around(&mut self, line: Option<LineNumber>) {
        let wanted = line.as_ref().map_or(&self.focus[..], std::slice::from_ref);
        let lines: Vec<_> = self.program.lines().collect();
        let index = |number: &LineNumber| lines.partition_point(|line| line.number < *number);
        let [top, bottom] = [wanted.first(), wanted.last()].map(|it| it.map_or(0, index));
        let end = (bottom + 2).min(lines.len());
        let fits =
            |&first: &usize| lines[first..end].iter().map(rows_of).sum::<usize>() <= LISTED_ROWS;
        self.list_from((0..top).find(fits).unwrap_or(top));
    }

    /// Unlike `LIST`, this takes no time and scrolls nothing away.
    fn list_from(&mut self, first: usize) {
        let machine = self.console.with_fresh_screen();
        let mut rows = 0;
        self.unlisted = (first > 0).then_some(0);
        for (index, line) in self.program.lines().enumerate().skip(first) {
            rows += rows_of(&line);
            if rows > LISTED_ROWS {
                self.unlisted = Some(index);
                break;
            }
            machine.print(
                &[format!("{} ", line.number).as_bytes(), line.text, &[code::ENTER]].concat(),
            );
        }
    }

    /// Moves the cursor as the arrow keys would, which never leave it beyond the end of a line.
    pub fn click(&mut self, column: usize, row: usize) {
        if !self.console.computer.is_at_prompt() {
            return;
        }
        let screen = &mut self.console.computer.machine.screen;
        let mut column = column as i16;
        while column > 0 && screen.cell(column - 1, row as i16) == 0 {
            column -= 1;
        }
        screen.locate(column, row as i16);
        self.console.inspector.note_outside_change();
    }

    /// Puts the cursor at the start of the part of `spot` that is meant, listing its line if need be.
    pub fn go_to(&mut self, spot: &Spot) {
        if self.cells_of(spot).next().is_none() {
            self.list_around(spot.number);
        }
        if let Some(cells) = self.cells_of(spot).last() {
            let width = self.console.computer.machine.screen.width();
            self.click(cells.start % width, cells.start / width);
        }
    }

    fn shown_lines(&self) -> impl Iterator<Item = ShownLine<'_>> {
        let computer = &self.console.computer;
        let cells = if computer.is_at_prompt() { computer.machine.screen.visible() } else { &[] };
        let mut next = 0;
        cells.split(|&cell| cell == 0).filter_map(move |whole| {
            let (end, (number, text)) = (next + whole.len(), split(whole));
            next = end + 1;
            Some(ShownLine { number: number?, text, whole, end })
        })
    }

    fn cells_of(&self, spot: &Spot) -> impl Iterator<Item = std::ops::Range<usize>> {
        let lines = self.shown_lines();
        lines.filter(|line| (Some(line.number), line.text) == (spot.number, &spot.text)).map(
            |line| {
                let start = line.end - line.text.len();
                start + spot.columns.start..start + spot.columns.end
            },
        )
    }

    /// The lines that were changed on the screen, with no Enter after the change.
    pub fn not_entered(&self) -> impl Iterator<Item = ShownLine<'_>> {
        self.shown_lines().filter(|line| {
            let stored = self.program.line(line.number).map_or(&[][..], |it| it.text);
            stored.trim_ascii() != line.text.trim_ascii() && self.console.is_touched(line.whole)
        })
    }

    /// Colours the machine's screen: the lesson's lines, those that have been replaced or are not
    /// yet entered, and each of `spots`.
    pub fn mark<'a>(&self, screen: &mut Grid, spots: impl Iterator<Item = &'a Spot>) {
        let width = screen.width();
        let mut paint = |cells: std::ops::Range<usize>, style| {
            cells.for_each(|cell| screen.restyle(cell % width, cell / width, style));
        };
        let whole = |line: ShownLine| line.end - line.whole.len()..line.end;
        for line in self.shown_lines() {
            let has = |program: &Program| {
                program.line(line.number).is_some_and(|it| it.text == line.text)
            };
            match has(&self.program) {
                true if self.focus.contains(&line.number) => {
                    paint(line.end - line.text.len()..line.end, FOCUS);
                }
                false if self.earlier.iter().any(has) => paint(whole(line), OUTDATED),
                _ => {}
            }
        }
        let is_present = |spot: &&Spot| {
            spot.number.and_then(|it| self.program.line(it)).is_some_and(|it| it.text == spot.text)
        };
        spots.filter(is_present).flat_map(|it| self.cells_of(it)).for_each(|it| paint(it, SPOT));
        self.not_entered().for_each(|line| paint(whole(line), NOT_ENTERED));
    }
}

fn rows_of(line: &Line) -> usize {
    (line.number.to_string().len() + 1 + line.text.len()) / Screen::COLUMNS + 1
}

fn not_saved(error: &FileError) -> Remark {
    Remark::new(Tone::Bad, msg!("Not saved", "保存できません"), error.localize())
}
