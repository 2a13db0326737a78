//! Lesson 10 at the game table: the board is saved as it is painted, and a game as it ends.

use super::Course;
use crate::apps::table::{Mode, Played, Table};
use crate::apps::{Activity, App, Event, Frame, KeyHelp, OutputError, View, Viewport};
use crate::commands::play::usual_table;
use crate::games::Position;
use crate::i18n::{Language, Localize, Message, msg};
use crate::lessons::editing::{BoardFile, SaveReport};
use crate::lessons::{Folder, FolderError, OwnGame, board_problem};

pub struct BoardLesson {
    pub table: Table,
    file: BoardFile,
    folder: Folder,
    /// The board as it was last painted.
    board: Position,
    /// The last game that was played to its end and counts, and whether it has been stored.
    finished: Option<(OwnGame, bool)>,
    notice: Option<Message>,
}

impl BoardLesson {
    /// Opens the editor. `board` is what has just been read from the lesson's file.
    pub fn open(course: &Course, board: Position) -> Result<Self, FolderError> {
        let host = course.folder.host;
        let (file, mut table) =
            (BoardFile::open(host, &course.path(), board)?, usual_table(board, host));
        table.open_editor();
        let folder = Folder { host, path: course.folder.path.clone() };
        Ok(Self { table, file, folder, board, finished: None, notice: None })
    }

    /// Whether a game that counts has been played to its end since it was opened.
    pub fn has_game(&self) -> bool {
        self.finished.is_some()
    }

    /// Saves whatever could not be saved earlier, and says what has become of the board.
    pub fn close(&mut self) -> Result<SaveReport, FolderError> {
        self.file.flush()?;
        self.store_game()?;
        Ok(self.file.report())
    }

    /// What to do next, in terms of the table's buttons.
    pub fn guide(&self) -> Message {
        let model = self.table.model(Language::English);
        match (model.mode, board_problem(&self.board)) {
            (Mode::Edit, Some(problem)) => return problem,
            (Mode::Edit, None) => {
                return msg!(
                    "Choose Solve to see which side wins, and then Play.",
                    "「読み切る」でどちらが勝つかを調べてから、「打つ」を選びましょう。"
                );
            }
            (Mode::Play, Some(_)) => {
                return msg!(
                    "Your board is not ready yet. Choose Edit.",
                    "ボードがまだできていません。「編集」を選びましょう。"
                );
            }
            (Mode::Play, None) => {}
            _ => return Message::default(),
        }
        let games = self.table.games();
        let is_shown = |game: &Played| game.record.position() == model.board.position;
        let judged = OwnGame::judge(&games, self.board).pop();
        match judged.filter(|_| games.last().is_some_and(is_shown)) {
            None => msg!(
                "Take the winning side. To change sides, choose Swap before the first move.",
                "勝てる側になりましょう。黒と白を入れかえるには、打つ前に「交代」を選びます。"
            ),
            Some(Err(reason)) => reason.localize(),
            Some(Ok(game)) if game.is_won() => msg!(
                "You won, and the game is recorded. Choose Quit to have it checked.",
                "勝ちました! 試合を記録しました。「終わる」を選ぶと、答え合わせをします。"
            ),
            Some(Ok(game)) if game.record.position().is_over() => msg!(
                "Not this time. Are you on the winning side? Choose New game to try again.",
                "今回は勝てませんでした。勝てる側になっていますか?「次の試合」でやり直せます。"
            ),
            Some(Ok(_)) => msg!(
                "You may use Hint and Undo. The square with the highest number is best.",
                "「ヒント」や「もどす」も使えます。数がいちばん大きいマスが、最善の手です。"
            ),
        }
    }

    fn save(&mut self) -> Result<(), FolderError> {
        self.board = self.table.edited_board().unwrap_or(self.board);
        self.file.edited(self.board)?;
        let judged = OwnGame::judge(&self.table.games(), self.board).into_iter().flatten();
        let best = judged
            .filter(|game| game.record.position().is_over())
            .fold(self.finished.as_ref().map(|(game, _)| game.clone()), |kept, game| {
                kept.filter(|kept| !game.replaces(kept)).or(Some(game))
            });
        if best.as_ref() != self.finished.as_ref().map(|(game, _)| game) {
            self.finished = best.map(|game| (game, false));
            self.store_game()?;
        }
        Ok(())
    }

    fn store_game(&mut self) -> Result<(), FolderError> {
        if let Some((game, is_stored @ false)) = &mut self.finished {
            self.folder.update(|progress| {
                if progress.game.as_ref().is_none_or(|kept| game.replaces(kept)) {
                    progress.game = Some(game.clone());
                }
            })?;
            *is_stored = true;
        }
        Ok(())
    }
}

impl App for BoardLesson {
    fn advance(&mut self, frame: Frame) -> Result<Activity, OutputError> {
        let activity = self.table.advance(frame);
        if let Err(error) = self.save() {
            self.notice = Some(error.localize());
        }
        activity
    }

    fn view(&self, viewport: Viewport) -> View {
        View { caption: self.guide(), ..self.table.view(viewport) }
    }

    fn take_notice(&mut self) -> Option<Message> {
        self.notice.take().or_else(|| self.table.take_notice())
    }

    fn title(&self) -> Message {
        self.table.title()
    }

    fn handle(&mut self, event: Event) {
        self.table.handle(event);
    }

    fn keys(&self) -> Vec<KeyHelp> {
        self.table.keys()
    }

    fn text_to_copy(&self) -> String {
        self.table.text_to_copy()
    }

    fn take_copy_request(&mut self) -> bool {
        self.table.take_copy_request()
    }
}
