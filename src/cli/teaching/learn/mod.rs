//! `sanmoku learn`.

mod autosave;
mod check;
mod edit;
mod lesson_file;
mod pager;

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;

use crate::cli::Status;
use crate::cli::display::DisplayOptions;
use crate::lessons::{Folder, Language, Lesson, Progress, say};
use crate::text::{indented, printable};

/// Take the course: ten lessons from PRINT to alpha-beta, in English or Japanese
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  sanmoku learn\n  sanmoku learn 1 --lang ja\n  sanmoku learn check"
)]
pub struct Arguments {
    /// Read this lesson, from 1 to 10, and get its starter [default: list the lessons]
    lesson: Option<Lesson>,

    #[command(subcommand)]
    action: Option<Action>,

    /// Where your files and progress are kept [default: the folder that you are in]
    #[arg(long, global = true, value_name = "DIR")]
    folder: Option<PathBuf>,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Open your listing on the machine, or your board in the editor; it is saved as you work
    #[command(after_help = "Example:\n  sanmoku learn edit")]
    Edit {
        #[command(flatten)]
        which: Which,
        #[command(flatten)]
        display: DisplayOptions,
    },
    /// Test your answer
    #[command(after_help = "Example:\n  sanmoku learn check 3 --watch")]
    Check {
        #[command(flatten)]
        which: Which,
        /// Test it again whenever it is saved, until it passes
        #[arg(long)]
        watch: bool,
    },
    /// Show one more hint
    #[command(after_help = "Example:\n  sanmoku learn hint")]
    Hint(Which),
    /// Print one right answer
    #[command(after_help = "Example:\n  sanmoku learn solution 3")]
    Solution(Which),
    /// Go back to the starter, keeping a copy of your file
    #[command(after_help = "Example:\n  sanmoku learn reset 3")]
    Reset(Which),
}

#[derive(clap::Args)]
struct Which {
    /// From 1 to 10 [default: the one that you are working on]
    lesson: Option<Lesson>,
}

impl Arguments {
    pub fn run(self) -> Result<Status> {
        let folder = Folder(self.folder.unwrap_or_default());
        let progress =
            folder.update(|it| it.language = crate::cli::language::requested().or(it.language))?;
        let language = progress.language.unwrap_or_else(crate::cli::language::language);
        let desk = Desk { folder, progress, language };
        let lesson = |which: Which| {
            let asked = which.lesson.or(self.lesson).or(desk.progress.current);
            asked.or(Lesson::all().next()).expect("there are lessons")
        };
        match self.action {
            None => self.lesson.map_or_else(|| desk.list(), |lesson| desk.open(lesson))?,
            Some(Action::Check { which, watch }) => return desk.check(lesson(which), watch),
            Some(Action::Edit { which, display }) => desk.edit(lesson(which), display)?,
            Some(Action::Hint(which)) => desk.hint(lesson(which))?,
            Some(Action::Solution(which)) => show(lesson(which).solution())?,
            Some(Action::Reset(which)) => desk.reset(lesson(which))?,
        }
        Ok(Status::Success)
    }
}

fn show(text: &str) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    text.lines().try_for_each(|line| writeln!(stdout, "{}", printable(line)))
}

/// One learner at work.
struct Desk {
    folder: Folder,
    progress: Progress,
    language: Language,
}

impl Desk {
    /// How the commands that are suggested begin.
    fn learn(&self) -> String {
        match &*self.folder.0.to_string_lossy() {
            "" => "sanmoku learn".into(),
            folder => {
                format!("sanmoku learn --folder {}", shlex::try_quote(folder).unwrap_or_default())
            }
        }
    }

    fn path(&self, lesson: Lesson) -> String {
        self.folder.file_of(lesson).display().to_string()
    }

    /// `text`, with the commands in it made to work from outside a `--folder`.
    fn with_paths(&self, text: &str) -> String {
        let with_path = |text: String, lesson: Lesson| {
            let path = self.path(lesson);
            let word = shlex::try_quote(&path).unwrap_or_default();
            text.replace(&format!(" {}", lesson.file_name()), &format!(" {word}"))
        };
        Lesson::all().fold(text.to_owned(), with_path).replace("sanmoku learn", &self.learn())
    }

    fn list(&self) -> Result<()> {
        let row = |lesson| {
            let mark = if self.progress.passed.contains(&lesson) { '*' } else { ' ' };
            format!("  [{mark}] {lesson:2}  {}\n", lesson.page(self.language).title)
        };
        let rows: String = Lesson::all().map(row).collect();
        let (passed, all, learn) =
            (self.progress.passed.len(), Lesson::all().count(), self.learn());
        let next = self.what_next(&self.progress);
        Ok(show(&say!(
            self.language,
            "Teach a small computer to play games. Passed so far: {passed} of {all}.\n\n{rows}\n\
             Your files and progress are kept in the folder, so come back to the same one.\n\
             日本語で読むには: {learn} --lang ja\n\n{next}",
            "小さなコンピューターに、ゲームの考え方を教えよう。(合格 {passed}/{all})\n\n{rows}\n\
             ファイルと記録はフォルダーに入ります。つづきも同じフォルダーでやりましょう。\n\
             In English: {learn} --lang en\n\n{next}",
        ))?)
    }

    fn what_next(&self, progress: &Progress) -> String {
        let learn = self.learn();
        match progress.next() {
            Some(next) => say!(
                self.language,
                "Next, type:  {learn} {next}",
                "つぎは、こう入力します:  {learn} {next}"
            ),
            None => self.with_paths(&say!(
                self.language,
                "You have finished the course. Well done! Now see how far your player can climb:\n    \
                 sanmoku tournament lesson8.bas lesson9.bas corner weighted alphabeta --opening 4",
                "これで全部のレッスンに合格です。おめでとう! 大会で力だめしをしてみましょう。\n    \
                 sanmoku tournament lesson8.bas lesson9.bas corner weighted alphabeta --opening 4",
            )),
        }
    }

    fn open(&self, lesson: Lesson) -> Result<()> {
        let (language, path, learn) = (self.language, self.path(lesson), self.learn());
        let file = match self.folder.add_starter(lesson)? {
            true => say!(language, "Your file is ready: {path}", "ファイルを用意しました: {path}"),
            false => say!(
                language,
                "Your file is as you left it: {path}",
                "ファイルは前のままです: {path}"
            ),
        };
        self.folder.update(|it| it.current = Some(lesson))?;
        let edit = match lesson.is_listing() {
            true => say!(
                language,
                "    {learn} edit       change it on the machine (or use any text editor)\n",
                "    {learn} edit       マシンで書きかえる (テキストエディターでも OK)\n",
            ),
            false => say!(
                language,
                "    {learn} edit       paint your board\n",
                "    {learn} edit       盤をえがく\n",
            ),
        };
        let page = lesson.page(language);
        let (title, body) = (page.title, self.with_paths(&page.body));
        Ok(pager::show_in_parts(
            language,
            &say!(
                language,
                "# Lesson {lesson}: {title}\n\n{body}\n\n{file}\n\n{edit}    \
             {learn} check      test it\n    {learn} hint       get a hint",
                "# レッスン {lesson}: {title}\n\n{body}\n\n{file}\n\n{edit}    \
             {learn} check      答え合わせをする\n    {learn} hint       ヒントを見る",
            ),
        )?)
    }

    fn hint(&self, lesson: Lesson) -> Result<()> {
        let (hints, learn) = (lesson.page(self.language).hints, self.learn());
        let all = hints.len();
        let shown =
            self.progress.hints.get(&lesson).map_or(1, |seen| seen.saturating_add(1).min(all));
        self.folder.update(|it| {
            it.current = Some(lesson);
            it.hints.insert(lesson, shown);
        })?;
        for (number, hint) in (1..=shown).zip(hints) {
            let hint = indented(&self.with_paths(hint), 2);
            show(&say!(
                self.language,
                "Hint {number} of {all}\n{hint}\n",
                "ヒント {number}/{all}\n{hint}\n"
            ))?;
        }
        Ok(show(&match shown < all {
            true => {
                say!(self.language, "For one more:  {learn} hint", "もっとヒント:  {learn} hint")
            }
            false => say!(
                self.language,
                "To see an answer:  {learn} solution\nTo start again:    {learn} reset",
                "答えの例を見る:  {learn} solution\nはじめにもどす:  {learn} reset",
            ),
        })?)
    }

    fn reset(&self, lesson: Lesson) -> Result<()> {
        let (kept, path) = (self.folder.reset(lesson)?, self.path(lesson));
        self.folder.update(|it| it.current = Some(lesson))?;
        show(&say!(
            self.language,
            "{path} is the starter again.",
            "{path} をはじめにもどしました。"
        ))?;
        let Some(kept) = kept.as_ref().map(|path| path.display()) else { return Ok(()) };
        Ok(show(&say!(
            self.language,
            "What it held before is in {kept}.",
            "前の中身は {kept} にのこしてあります。"
        ))?)
    }
}
