//! What each key of the workbench does.

use std::path::Path;

use super::judging::{self, Judging};
use super::remark::{Remark, Tone};
use super::{OpenLesson, Trial, Workbench, slips};
use crate::apps::table::{Action, Task};
use crate::apps::{Activity, App, Frame, OutputError};
use crate::games::Game;
use crate::i18n::{Localize, Message, msg};
use crate::jobs::Single;
use crate::lessons::{Check, Verdict};
use crate::listing;
use crate::players::{Entrant, Limits, PlayerName, Seed};

#[derive(Clone, PartialEq)]
pub enum Command {
    Try,
    Check,
    Hint,
    /// Opens or closes the lesson's page.
    Page,
    Next,
    List,
    Undo,
    Quit,
    Cursor {
        column: usize,
        row: usize,
    },
    Scroll {
        pages: isize,
        rows: isize,
    },
    Board(Action),
}

/// What a program that is no player may do, and a player never does.
const SIGNS_OF_A_GAME: [&str; 3] = ["BTN(", "INKEY(", "INPUT"];
/// How a player reads the list of legal squares.
const SIGNS_OF_A_PLAYER: [&str; 4] = ["[64", "+64]", "=64TO", "63+N"];

impl Workbench {
    pub(super) fn perform(&mut self, command: Command, frame: Frame) {
        let leaves_editor = matches!(
            command,
            Command::Try | Command::Check | Command::List | Command::Next | Command::Quit
        );
        if leaves_editor && self.points_out_missing_enter(frame) {
            return;
        }
        if !matches!(command, Command::Scroll { .. } | Command::Cursor { .. }) {
            self.scroll = 0;
            self.shows_page = command == Command::Page && !self.shows_page;
        }
        if !matches!(command, Command::Scroll { .. } | Command::Board(_) | Command::Page) {
            self.close_trial();
        }
        let done = match command {
            Command::Try => self.try_out(b"CLS:RUN", frame),
            Command::Check => self.check(frame),
            Command::Hint => self.hint(),
            Command::Next => self.go_on(),
            _ => {
                self.adjust(command, frame);
                Ok(())
            }
        };
        done.unwrap_or_else(|why| self.refuse(why, frame));
    }

    /// The commands that cannot fail.
    fn adjust(&mut self, command: Command, frame: Frame) {
        match command {
            Command::List => {
                if self.warned_of.take().is_some() {
                    self.editor.remark = None;
                }
                self.editor.list_on();
            }
            Command::Undo => {
                self.editor.undo();
                (self.game, self.judging) = (self.find_game(), None);
                self.announce(self.editor.remark.clone(), frame);
            }
            Command::Quit => self.has_quit = true,
            Command::Cursor { column, row } => self.editor.click(column, row),
            Command::Scroll { pages, rows } => {
                let panel = self.panel(self.viewport.get());
                let step = pages * (panel.text_rows as isize - 1) + rows;
                let scroll = self.scroll.min(panel.most_scroll).saturating_add_signed(step);
                self.scroll = scroll.min(panel.most_scroll);
            }
            Command::Board(Action::Back) => self.close_trial(),
            Command::Board(action) => {
                self.trial.iter_mut().for_each(|it| it.perform(action.clone()))
            }
            _ => {}
        }
    }

    pub(super) fn advance_editor(&mut self, frame: Frame) -> Result<Activity, OutputError> {
        let activity = self.editor.console.advance(frame)?;
        if self.editor.follow() {
            // A verdict on the program as it was would only confuse.
            (self.game, self.judging) = (self.find_game(), None);
            self.shows_page &= self.editor.remark.as_ref().is_none_or(|it| it.tone == Tone::Good);
            if !self.shows_page
                && self.editor.remark.as_ref().is_some_and(|it| it.tone != Tone::Good)
            {
                self.scroll = 0;
                self.announce(self.editor.remark.clone(), frame);
            }
        }
        let Some(line) = self.editor.console.entries().run.take() else { return Ok(activity) };
        if !self.points_out_missing_enter(frame) {
            (self.scroll, self.shows_page) = (0, false);
            self.try_out(&line, frame).unwrap_or_else(|why| self.refuse(why, frame));
        }
        Ok(Activity::Busy)
    }

    /// Holds a command up, once, for a line that was changed with no Enter after it.
    fn points_out_missing_enter(&mut self, frame: Frame) -> bool {
        let line = self.editor.not_entered().next().filter(|_| self.trial.is_none());
        let Some(remark) = line.map(|line| slips::not_entered(line.number, line.text)) else {
            return false;
        };
        if self.warned_of == remark.spot {
            return false;
        }
        self.warned_of.clone_from(&remark.spot);
        remark.spot.iter().for_each(|spot| self.editor.go_to(spot));
        (self.editor.remark, self.scroll, self.shows_page) = (Some(remark.clone()), 0, false);
        self.announce(Some(remark), frame);
        true
    }

    /// With nobody watching, the panel is never seen, so what it says is a notice too.
    fn announce(&mut self, remarks: impl IntoIterator<Item = Remark>, frame: Frame) {
        let notice = |Remark { heading, text, .. }| Message::lines([heading, text]);
        self.notices.extend(remarks.into_iter().filter(|_| !frame.is_watched).map(notice));
    }

    fn conclude(&mut self, results: Vec<Remark>, frame: Frame) {
        self.announce(results.clone(), frame);
        (self.results, self.editor.remark) = (results, None);
        (self.scroll, self.shows_page) = (0, false);
    }

    fn refuse(&mut self, why: Message, frame: Frame) {
        let heading = msg!("That did not work", "うまくいきませんでした");
        self.conclude(vec![Remark::new(Tone::Bad, heading, why)], frame);
    }

    pub(super) fn find_game(&self) -> Option<Game> {
        let (file, program) = (&self.editor.file, self.editor.program());
        let lesson = self.lesson.as_ref().map(|lesson| lesson.course.lesson);
        if let Some(lesson) = lesson.filter(|_| file.holds(program)) {
            return lesson.game();
        }
        let named = listing::parse(&file.text_of(program)).ok().and_then(|it| it.game());
        named.or_else(|| {
            let code = listing::to_text(program.bytes()).to_ascii_uppercase().replace(' ', "");
            let has = |signs: &[&str]| signs.iter().any(|sign| code.contains(sign));
            let is_player =
                code.contains("M=") && has(&SIGNS_OF_A_PLAYER) && !has(&SIGNS_OF_A_GAME);
            is_player.then(|| lesson.and_then(|lesson| lesson.game()).unwrap_or(Game::Reversi))
        })
    }

    fn entrant(&self, text: &[u8], game: Game) -> Result<Entrant, Message> {
        let limits = Limits { memory: self.editor.program().capacity(), ..Limits::default() };
        let name = PlayerName::file(Path::new(&self.name));
        Entrant::from_text(&name, text, game, &limits).map_err(|error| error.localize())
    }

    fn player(&self, game: Game) -> Result<Entrant, Message> {
        self.entrant(&self.editor.file.text_of(self.editor.program()), game)
    }

    /// Plays a player on the board, and has the machine carry out `run` for any other program.
    fn try_out(&mut self, run: &[u8], frame: Frame) -> Result<(), Message> {
        (self.game, self.judging, self.editor.remark) = (self.find_game(), None, None);
        match self.game {
            Some(game) => {
                self.trial = Some(Trial::play(self.player(game)?, game.start(), seed(frame)))
            }
            None => self.editor.run(run),
        }
        Ok(())
    }

    /// Goes back to the machine, and lists the line that stopped the player, if one did. The
    /// cursor is left on an empty row, where typing a line cannot spoil another.
    fn close_trial(&mut self) {
        let Some(trial) = self.trial.take() else { return };
        let model = trial.model(self.viewport.get());
        if !std::mem::take(&mut self.shows_failure) && model.is_over {
            self.results = vec![self.trial_remark(&model)];
        }
        let spot = self.results.first().and_then(|result| result.spot.as_ref());
        if let Some(spot) = spot.filter(|_| model.line.is_some()) {
            self.editor.list_around(spot.number);
        }
    }

    fn check(&mut self, frame: Frame) -> Result<(), Message> {
        self.editor.remark = None;
        if !self.editor.console.computer.is_at_prompt() {
            self.editor.list_around(None);
        }
        if let Some(lesson) = &self.lesson {
            if !self.editor.file.holds(self.editor.program()) {
                return Err(msg!(
                    "The program on the machine is not your answer to this lesson. Ctrl+Z brings that back.",
                    "いまマシンに入っているのは、このレッスンのプログラムではありません。Ctrl+Z で元にもどせます。"
                ));
            }
            let text = self.editor.file.text_of(self.editor.program());
            let check = Check { lesson: lesson.course.lesson, text };
            self.judging = Some(Judging::Check(Task::new(Single::new(check)).into()));
        } else if let Some(game) = self.game {
            self.judging = Some(Judging::quick_match(self.player(game)?, game, seed(frame)));
        } else {
            let mut found = slips::in_program(self.editor.program());
            found.truncate(listing::MOST_REPORTED);
            if found.is_empty() {
                let heading = msg!("No mistakes found", "まちがいは見つかりませんでした");
                found.push(Remark::new(Tone::Good, heading, Message::default()));
            }
            self.conclude(found, frame);
        }
        Ok(())
    }

    pub(super) fn poll_judging(&mut self, frame: Frame) {
        let has_ended = |judging: &mut Judging| match judging {
            Judging::Check(task) => task.poll(frame),
            Judging::Match(task) => task.poll(frame),
        };
        match self.judging.take_if(has_ended) {
            Some(Judging::Match(task)) => {
                let result = task.with(|job| judging::match_result(job, self.editor.program()));
                self.conclude(vec![result], frame);
            }
            Some(Judging::Check(task)) => {
                let judged = task.with(|job| Some((job.input().clone(), job.output.clone()?)));
                let shown =
                    judged.map(|(check, verdict)| self.show_verdict(&check, verdict, frame));
                shown.and_then(Result::err).into_iter().for_each(|why| self.refuse(why, frame));
            }
            None => {}
        }
    }

    fn show_verdict(
        &mut self,
        check: &Check,
        verdict: Verdict,
        frame: Frame,
    ) -> Result<(), Message> {
        let Some(lesson) = &self.lesson else { return Ok(()) };
        let report = lesson.course.record(verdict).map_err(|error| error.localize())?;
        let result = judging::check_result(&report.verdict, self.editor.program());
        if report.is_new_step {
            let step = OpenLesson::new(&lesson.course.folder, report.lesson);
            self.lesson = Some(step.map_err(|error| error.localize())?);
            self.editor.focus_on(report.lesson);
            let heading = msg!("★ One step further! ★", "★ 1 つ先へ進みました! ★");
            let read_on = Remark::new(
                Tone::Plain,
                msg!("The lesson has a new page", "説明が新しくなりました"),
                msg!("Press F10 to read it.", "F10 をおして、読みましょう。"),
            );
            self.conclude(vec![Remark { tone: Tone::Good, heading, ..result }, read_on], frame);
            return Ok(());
        }
        let mut results = vec![result];
        self.next = report.next.filter(|_| report.verdict.passed);
        if report.verdict.passed {
            results.push(match self.next {
                Some(next) => {
                    let heading = msg!("Next: lesson {next}", "次は、レッスン {next} です");
                    Remark::new(Tone::Plain, heading, next.page().title)
                }
                None => {
                    let heading =
                        msg!("You have finished the course!", "全部のレッスンに合格です!");
                    Remark::new(Tone::Good, heading, Message::default())
                }
            });
        }
        self.conclude(results, frame);
        if let Some(failing) = report.verdict.failing_move {
            let entrant = self.entrant(&check.text, failing.situation.position().game())?;
            (self.trial, self.shows_failure) = (Some(Trial::of_failure(entrant, failing)), true);
        }
        Ok(())
    }

    fn hint(&mut self) -> Result<(), Message> {
        let Some(lesson) = &mut self.lesson else { return Ok(()) };
        lesson.hints_shown = lesson.course.hint().map_err(|error| error.localize())?.shown.len();
        // The newest hint is the last thing in the panel.
        (self.scroll, self.next) = (usize::MAX, None);
        Ok(())
    }

    /// Opens the next lesson in this one's place, or leaves if that is not a listing's.
    fn go_on(&mut self) -> Result<(), Message> {
        let Some((next, lesson)) = self.next.zip(self.lesson.as_ref()) else { return Ok(()) };
        if !next.is_listing() {
            self.has_quit = true;
            return Ok(());
        }
        let mut notes = Vec::new();
        self.editor.file.flush().map_err(|error| error.localize())?;
        let opened = Self::open_lesson(&lesson.course.folder, next, &mut notes)?;
        *self = Self {
            earlier_saves: vec![self.close()?],
            events: std::mem::take(&mut self.events),
            viewport: self.viewport.clone(),
            // Its page has not been read yet.
            shows_page: true,
            ..opened
        };
        self.notices.extend(notes);
        Ok(())
    }
}

/// With nobody watching, every run is the same.
fn seed(frame: Frame) -> Seed {
    Seed::given_or_fresh((!frame.is_watched).then_some(1), frame.context.host)
}
