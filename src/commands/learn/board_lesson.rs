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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::Oracle;
    use crate::apps::table::Action;
    use crate::commands::learn::Request;
    use crate::games::{Record, Square, parse_boards};
    use crate::host::Host;
    use crate::jobs;
    use crate::lessons::Lesson;
    use crate::testing::context;

    /// A learner who has painted the solution's board, on which white wins, and chosen Play.
    struct Learner(BoardLesson, Course, #[expect(dead_code)] tempfile::TempDir);

    impl Learner {
        fn new() -> Self {
            let folder = tempfile::tempdir().unwrap();
            let (path, lesson) = (folder.path().into(), Some(Lesson::BOARD));
            let course =
                Request { folder: path, lesson, language: None }.open(Host::usual()).unwrap();
            course.start().unwrap();
            let board = parse_boards(Lesson::BOARD.starter()).unwrap()[0];
            let mut learner = Self(BoardLesson::open(&course, board).unwrap(), course, folder);
            learner.choose([Action::Square(Square::at(3, 1).unwrap()), Action::Play]);
            learner
        }

        fn choose(&mut self, actions: impl IntoIterator<Item = Action>) {
            for action in actions {
                self.0.table.perform(action);
                while self.0.advance(Frame::headless(&context())).unwrap() == Activity::Busy {}
            }
        }

        /// Makes best moves, up to `most` of them.
        fn play(&mut self, most: usize) {
            let mut oracle = Oracle::new(&context());
            for _ in 0..most {
                let position = self.0.table.model(Language::English).board.position;
                if !position.is_over() {
                    let best = oracle.best(&position).ok().and_then(|(_, best)| best.first());
                    self.choose(best.map(Action::Square));
                }
            }
        }

        fn verdict(&self) -> String {
            let verdict = jobs::run(self.1.check().unwrap(), &context()).output.unwrap();
            self.1.record(verdict).unwrap().localize().english().replace('\n', " ")
        }

        #[track_caller]
        fn is_told(&self, at_table: &str, by_check: &str) {
            let (guide, verdict) = (self.0.guide(), self.verdict());
            assert!(guide.english().contains(at_table), "{guide:?}");
            assert!(verdict.contains(by_check), "{verdict}");
        }
    }

    #[test]
    fn a_win_is_recorded_as_it_ends_and_outlasts_later_losses() {
        let mut learner = Learner::new();
        learner.is_told("Take the winning side", "The board is good");
        learner.play(20);
        learner.is_told("Not this time", "Take the winning side, white");
        learner.choose([Action::Swap, Action::NewGame, Action::Hint]);
        learner.play(20);
        learner.is_told("You won", "You used a hint");
        learner.choose([Action::Hint, Action::NewGame]);
        learner.play(20);
        learner.choose([Action::NewGame, Action::Swap, Action::NewGame]);
        learner.play(20);
        learner.is_told(
            "Not this time",
            "by 7. The value of the board for your side is 7. You used no",
        );
    }

    #[test]
    fn moves_that_the_learner_did_not_make_do_not_count() {
        let mut learner = Learner::new();
        learner.play(2);
        learner.choose([Action::Swap]);
        learner.play(20);
        learner.is_told("swapped part-way", "The board is good");

        let mut learner = Learner::new();
        let replay = [Action::Edit, Action::Solve, Action::Review, Action::GoTo(5), Action::Play];
        learner.choose(replay);
        learner.play(20);
        learner.is_told("first moves are not yours", "The board is good");
    }

    #[test]
    fn the_learners_own_game_can_be_taken_up_again_but_only_on_their_board() {
        let mut learner = Learner::new();
        learner.choose([Action::Swap]);
        learner.play(3);
        learner.choose([Action::Review, Action::GoTo(3), Action::Play]);
        learner.play(20);
        learner.is_told("You won", "passed!");
        learner.choose([Action::Edit, Action::Square(Square::at(4, 1).unwrap()), Action::Back]);
        learner.is_told("not on your board", "not yet");
    }

    #[test]
    fn a_game_that_is_written_into_the_file_does_not_count() {
        let (learner, text) = (Learner::new(), Lesson::BOARD.solution());
        let moves = text.rsplit_once("= ").unwrap().1.trim();
        let record = Record::parse(parse_boards(text).unwrap()[0], moves).unwrap();
        let game = OwnGame { side: !record.start().to_move(), record, had_help: false };
        assert!(game.is_won());
        std::fs::write(learner.1.path(), OwnGame::attach(Some(&game), text.as_bytes())).unwrap();
        assert!(learner.verdict().contains("Only a game that you play"));
    }
}
