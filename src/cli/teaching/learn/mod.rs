//! `sanmoku learn`.

mod board;
mod check;
mod edit;
mod pager;
mod progress;
mod suggestions;

use std::io::{self, Write};
use std::path::PathBuf;

use crate::cli::display::DisplayOptions;
use crate::cli::help::examples;
use crate::cli::language::{self, language, text, tr};
use crate::cli::{Result, Status, note};
use crate::commands::learn::{Course, Request};
use crate::host::Host;
use crate::i18n::{Localize, Message, msg};
use crate::lessons::{Folder, Lesson};
use crate::text::printable;
use suggestions::Suggestions;

#[derive(clap::Args)]
#[command(
    about = tr(
        "Take the course: fifteen lessons from PRINT to players that learn, in English or Japanese",
        "PRINT から、学習するプレイヤーまで、15 のレッスンで学びます",
    ),
    after_help = examples("sanmoku learn\nsanmoku learn 1 --lang ja\nsanmoku learn check")
)]
pub struct Arguments {
    #[arg(value_parser = lesson, help = tr(
        "Read this lesson, from 1 to 15, and get its starter [default: list the lessons]",
        "読むレッスンの番号 (1 から 15)。はじめのプログラムも用意します [指定しないとき: レッスンの表を見ます]",
    ))]
    lesson: Option<Lesson>,

    #[command(subcommand)]
    action: Option<Action>,

    #[arg(long, global = true, value_name = "DIR", help = tr(
        "Where your files and progress are kept [default: the folder that you are in]",
        "ファイルと合格の記録を入れるフォルダー [指定しないとき: いまいるフォルダー]",
    ))]
    folder: Option<PathBuf>,
}

#[derive(clap::Subcommand)]
enum Action {
    #[command(after_help = examples("sanmoku learn edit"), about = tr(
        "Open your listing on the machine, or your board in the editor; it is saved as you work",
        "プログラムをマシンで (ボードはエディターで) 開きます。書きかえると、すぐに保存されます",
    ))]
    Edit {
        #[command(flatten)]
        which: Which,
        #[command(flatten)]
        display: DisplayOptions,
    },
    #[command(
        after_help = examples("sanmoku learn check 3 --watch"),
        about = tr("Test your answer", "答え合わせをします")
    )]
    Check {
        #[command(flatten)]
        which: Which,
        #[arg(long, help = tr(
            "Test it again whenever it is saved, until it passes",
            "合格するまで、保存するたびに答え合わせをします",
        ))]
        watch: bool,
    },
    #[command(
        after_help = examples("sanmoku learn hint"),
        about = tr("Show one more hint", "ヒントをもう 1 つ見ます")
    )]
    Hint(Which),
    #[command(
        after_help = examples("sanmoku learn solution 3"),
        about = tr("Print one right answer", "答えの例を見ます")
    )]
    Solution(Which),
    #[command(after_help = examples("sanmoku learn reset 3"), about = tr(
        "Go back to the starter, keeping a copy of your file",
        "はじめのプログラムにもどします。いまのファイルは、別の名前で残します",
    ))]
    Reset(Which),
    Progress(progress::Arguments),
}

#[derive(clap::Args)]
struct Which {
    #[arg(value_parser = lesson, help = tr(
        "From 1 to 15 [default: the one that you are working on]",
        "レッスンの番号 (1 から 15) [指定しないとき: いま取り組んでいるレッスン]",
    ))]
    lesson: Option<Lesson>,
}

fn lesson(word: &str) -> Result<Lesson, String> {
    word.parse::<Lesson>().map_err(|error| text(error.localize()))
}

impl Action {
    fn lesson(&self) -> Option<Lesson> {
        match self {
            Self::Edit { which, .. }
            | Self::Check { which, .. }
            | Self::Hint(which)
            | Self::Solution(which)
            | Self::Reset(which) => which.lesson,
            Self::Progress(_) => None,
        }
    }
}

impl Arguments {
    pub fn run(self) -> Result<Status> {
        let lesson = self.action.as_ref().and_then(Action::lesson).or(self.lesson);
        let open = || -> Result<Course> {
            let folder = self.folder.clone().unwrap_or_default();
            let here = Folder { host: Host::usual(), path: folder.clone() };
            if let Some(inside) = self.folder.is_none().then(|| here.course_inside()).flatten() {
                note(msg!(
                    "There are lessons in the folder {inside}. If they are yours, go into it with cd first.",
                    "{inside} というフォルダーに、レッスンの記録があります。自分のものなら、先に cd でそこへ入りましょう。",
                    inside = inside.display()
                ));
            }
            let request = Request { folder, lesson, language: language::requested() };
            let course = request.open(Host::usual())?;
            course.language.into_iter().for_each(language::remember);
            Ok(course)
        };
        match self.action {
            None if lesson.is_none() => {
                let course = open()?;
                let suggest = Suggestions(&course);
                let overview = course.overview()?;
                show(paragraphs([overview.localize(), suggest.after_list(overview.next)]))?;
            }
            None => {
                let course = open()?;
                let suggest = Suggestions(&course);
                let page = suggest.with_paths(&course.start()?.text(pager::columns()));
                pager::show_in_parts(&paragraphs([page].into_iter().chain(suggest.after_page())))?;
            }
            Some(Action::Check { watch, .. }) => return check::run(&open()?, watch),
            Some(Action::Edit { display, .. }) => match open()? {
                course if course.lesson.is_listing() => edit::run(&course, display)?,
                course => board::run(&course, display)?,
            },
            Some(Action::Hint(_)) => {
                let course = open()?;
                let (hints, suggest) = (course.hint()?, Suggestions(&course));
                let shown = suggest.with_paths(&hints.text(pager::columns()));
                show(paragraphs([shown, suggest.after_hints(&hints)]))?;
            }
            Some(Action::Solution(_)) => print(open()?.lesson.solution())?,
            Some(Action::Reset(_)) => show(open()?.reset()?)?,
            Some(Action::Progress(arguments)) => return arguments.run(self.folder),
        }
        Ok(Status::Success)
    }
}

/// `parts` with an empty line between each and the next.
fn paragraphs(parts: impl IntoIterator<Item = Message>) -> Message {
    let ended = parts.into_iter().map(|part| part.map(|text| format!("{}\n", text.trim_end())));
    Message::lines(ended)
}

fn show(message: impl Localize) -> io::Result<()> {
    print(message.localize().get(language()))
}

fn print(text: &str) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    text.lines().try_for_each(|line| writeln!(stdout, "{}", printable(line)))
}
