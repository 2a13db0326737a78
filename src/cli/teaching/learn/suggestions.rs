//! What to type next. The course's own reports name no command.

use std::path::Path;

use crate::commands::learn::{Course, Hints};
use crate::games::Color;
use crate::i18n::{Message, msg};
use crate::lessons::verdict::NextStep;
use crate::lessons::{Lesson, Verdict};
use crate::text::printable;

pub struct Suggestions<'a>(pub &'a Course);

/// `path` as a word of a command.
fn quoted(path: &Path) -> String {
    let path = printable(&path.to_string_lossy());
    shlex::try_quote(&path).map_or(path.clone(), Into::into)
}

impl Suggestions<'_> {
    /// How the commands of the course begin.
    fn learn(&self) -> String {
        match &self.0.folder.path {
            folder if folder == "" => "sanmoku learn".into(),
            folder => format!("sanmoku learn --folder {}", quoted(folder)),
        }
    }

    /// `message`, with the commands in it made to work from outside a `--folder`.
    pub fn with_paths(&self, message: &Message) -> Message {
        let with_path = |text: String, lesson: Lesson| {
            let word = quoted(&self.0.folder.file_of(lesson));
            text.replace(&format!(" {}", lesson.file_name()), &format!(" {word}"))
        };
        message.map(|text| {
            Lesson::all().fold(text.to_owned(), with_path).replace("sanmoku learn", &self.learn())
        })
    }

    pub fn start(&self) -> Message {
        let (learn, lesson) = (self.learn(), self.0.lesson);
        msg!("Start with:  {learn} {lesson}", "まず、こう入力しましょう:  {learn} {lesson}")
    }

    pub fn after_list(&self, next: Option<Lesson>) -> Message {
        let learn = self.learn();
        msg!(
            "Your files and progress are kept in the folder, so come back to the same one.\n\
             日本語で読むには: {learn} --lang ja\n\n{next}",
            "ファイルと合格の記録はフォルダーに入ります。続きも同じフォルダーでやりましょう。\n\
             In English: {learn} --lang en\n\n{next}",
            next = self.go_on_to(next)
        )
    }

    pub fn go_on_to(&self, next: Option<Lesson>) -> Message {
        const TOURNAMENT: &str =
            "sanmoku tournament lesson8.bas lesson9.bas corner weighted alphabeta --opening 4";
        let learn = self.learn();
        match next {
            Some(next) => msg!("Next, type:  {learn} {next}", "次は、こう入力します:  {learn} {next}"),
            None => self.with_paths(&msg!(
                "You have finished the course. Well done! Now see how far your player can climb:\n    {TOURNAMENT}",
                "これで全部のレッスンに合格です。おめでとう! 大会で力だめしをしてみましょう。\n    {TOURNAMENT}",
            )),
        }
    }

    pub fn after_page(&self) -> Message {
        let editing = match self.0.lesson.is_listing() {
            true => msg!(
                "change it on the machine (or use any text editor)",
                "マシンで書きかえる (テキストエディターも使えます)"
            ),
            false => msg!("paint your board", "ボードを作る"),
        };
        let rows = [
            ("edit", editing),
            ("check", msg!("test it", "答え合わせをする")),
            ("hint", msg!("get a hint", "ヒントを見る")),
        ];
        let learn = self.learn();
        Message::lines(
            rows.map(|(word, about)| about.map(|it| format!("    {learn} {word:11}{it}"))),
        )
    }

    pub fn after_hints(&self, hints: &Hints) -> Message {
        let learn = self.learn();
        match hints.shown.len() < hints.total {
            true => msg!("For one more:  {learn} hint", "次のヒントを見る:  {learn} hint"),
            false => msg!(
                "To see an answer:  {learn} solution\nTo start again:    {learn} reset",
                "答えの例を見る:  {learn} solution\nはじめにもどす:  {learn} reset",
            ),
        }
    }

    pub fn after_editing(&self) -> Message {
        let learn = self.learn();
        msg!("To test it:  {learn} check", "答え合わせをする:  {learn} check")
    }

    pub fn after_failing(&self, verdict: &Verdict) -> impl Iterator<Item = Message> {
        let (learn, path) = (self.learn(), quoted(&self.0.path()));
        let wrong = verdict.failing_move.as_ref().filter(|it| it.taken().is_some());
        let explain = wrong.filter(|_| self.0.lesson.is_listing()).map(|wrong| {
            let command = format!("sanmoku explain {path} \"{}\"", wrong.situation.position());
            msg!(
                "To try this board again:\n    {command}",
                "この局面をもう一度ためすには:\n    {command}"
            )
        });
        let step = verdict.next_step.map(|step| match step {
            NextStep::Reset => msg!(
                "To bring the starter back:\n    {learn} reset",
                "はじめのプログラムにもどすには:\n    {learn} reset"
            ),
            NextStep::Solve => msg!(
                "To solve it:\n    sanmoku solve {path}",
                "読み切るには:\n    sanmoku solve {path}"
            ),
            NextStep::Play(color) => msg!(
                "To play:\n    sanmoku play {players} --board {path}",
                "試合をするには:\n    sanmoku play {players} --board {path}",
                players = if color == Color::Black { "human perfect" } else { "perfect human" }
            ),
        });
        let hint = msg!("Stuck?  {learn} hint", "こまったら:  {learn} hint");
        explain.into_iter().chain(step).chain([hint])
    }
}
