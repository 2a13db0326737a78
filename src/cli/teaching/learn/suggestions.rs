//! What to type next. The course's own reports name no command.

use std::path::Path;

use crate::commands::learn::{CheckReport, Course, Hints};
use crate::games::Color;
use crate::i18n::{Message, msg};
use crate::lessons::Lesson;
use crate::lessons::verdict::NextStep;
use crate::text::{ShellSyntax, printable};

pub struct Suggestions<'a>(pub &'a Course);

/// `path` as a word of a command.
fn quoted(path: &Path) -> String {
    ShellSyntax::OURS.quoted(printable(&path.to_string_lossy()))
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
        let line = |line: &str| match line.trim_start().starts_with("sanmoku ") {
            true => Lesson::all().fold(line.to_owned(), with_path),
            false => line.to_owned(),
        };
        message.map(|text| text.split_inclusive('\n').map(line).collect())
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
        const TOURNAMENT: &str = "sanmoku tournament lesson8.bas lesson9.bas lesson11.bas weighted alphabeta --opening 4";
        let learn = self.learn();
        match next {
            Some(next) => msg!("Next, type:  {learn} {next}", "次は、こう入力します:  {learn} {next}"),
            None => self.with_paths(&msg!(
                "You have finished the course. Well done! Now see how far your player can climb:\n    {TOURNAMENT}",
                "これで全部のレッスンに合格です。おめでとう! 大会で力だめしをしてみましょう。\n    {TOURNAMENT}",
            )),
        }
    }

    /// The keys that the page leaves out, and the commands.
    pub fn after_page(&self) -> impl Iterator<Item = Message> {
        let editing = match self.0.lesson.is_listing() {
            true => msg!("change it and try it", "プログラムを書きかえて、ためす"),
            false => msg!(
                "paint your board, solve it and play on it",
                "ボードを作り、読み切って、試合をする"
            ),
        };
        let rows = [
            ("edit", editing),
            ("check", msg!("check it", "答え合わせをする")),
            ("hint", msg!("get a hint", "ヒントを見る")),
        ];
        let learn = self.learn();
        let rows = rows.map(|(word, about)| about.map(|it| format!("    {learn} {word:11}{it}")));
        let heading =
            msg!("Type one of these, and press Enter:", "次のどれかを入力して、Enter をおします:");
        self.keys().into_iter().chain([Message::lines([heading].into_iter().chain(rows))])
    }

    fn keys(&self) -> Option<Message> {
        match usize::from(self.0.lesson) {
            1 => Some(msg!(
                "On the machine, press Enter after each line that you type or change.\n\
                 F5 tries the program, Esc stops it, F6 checks it, and F7 gives a hint.\n\
                 Ctrl+Q leaves. Your work is saved.",
                "マシンでは、行を入力したり書きかえたりしたら、必ず Enter をおします。\n\
                 F5 でためし、Esc で止め、F6 で答え合わせをします。F7 はヒントです。\n\
                 Ctrl+Q (Ctrl をおしながら Q) で終わります。\n\
                 プログラムは自動で保存されます。日本語入力はオフにしておきましょう。",
            )),
            2 | 5 | 7 => Some(msg!(
                "To run a line above that starts with sanmoku, type it here and press Enter.\n\
                 In a game, the arrow keys pick a square, Space takes it, and Q quits.",
                "上の sanmoku で始まる行は、ここに入力して Enter をおすと動きます。\n\
                 試合では、矢印キーでマスを選び、スペースキーで打ちます。Q で終わります。",
            )),
            10 => Some(msg!(
                "The arrow keys pick a square, and Space paints it or plays on it.\n\
                 Each button shows its key: S solves, P plays, and Q quits.",
                "矢印キーでマスを選び、スペースキーでぬったり打ったりします。\n\
                 ボタンには、キーが書いてあります。S で読み切り、P で打ち、Q で終わります。",
            )),
            _ => None,
        }
    }

    pub fn reset(&self) -> Message {
        let learn = self.learn();
        msg!(
            "To bring the starter back:\n    {learn} reset",
            "はじめの中身にもどすには:\n    {learn} reset"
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
        msg!("To check it:  {learn} check", "答え合わせをする:  {learn} check")
    }

    pub fn after_failing(&self, report: &CheckReport) -> impl Iterator<Item = Message> {
        let (lesson, verdict) = (report.lesson, &report.verdict);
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
            NextStep::Reset => self.reset(),
            NextStep::Solve => msg!(
                "To paint your board:\n    {learn} edit",
                "ボードを作るには:\n    {learn} edit"
            ),
            NextStep::Play(Color::Black) => msg!(
                "To play as black, type this and then press P:\n    {learn} edit",
                "黒になって試合をするには、こう入力してから P をおします:\n    {learn} edit"
            ),
            NextStep::Play(Color::White) => msg!(
                "To play as white, type this and then press P and S:\n    {learn} edit",
                "白になって試合をするには、こう入力してから P、S の順におします:\n    {learn} edit"
            ),
        });
        let last = match report.is_new_step {
            true => msg!(
                "To read the next step:  {learn} {lesson}",
                "次のステップを読む:  {learn} {lesson}"
            ),
            false => msg!("Stuck?  {learn} hint", "こまったら:  {learn} hint"),
        };
        explain.into_iter().chain(step).chain([last])
    }
}
