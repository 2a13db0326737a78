//! `learn progress`: how far each learner of a class has got. It only reads.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::host::{FileError, Host};
use crate::i18n::{Localize, Message, msg};
use crate::lessons::{CourseProgress, Folder, FolderError, Lesson};
use crate::listing;
use crate::report::{Block, Cell, Document, Report, Table, csv};

/// How many folders down a learner's may be. Unpacking an archive often adds one.
const DEEPEST: usize = 3;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Request {
    /// The folder that holds a folder for each learner. An empty path is the working folder.
    pub folder: PathBuf,
}

pub struct ClassProgress {
    learners: Vec<Learner>,
}

struct Learner {
    /// The path from the class's folder to theirs.
    name: String,
    progress: Result<CourseProgress, FolderError>,
}

impl Request {
    pub fn run(self, host: Host) -> Result<ClassProgress, FileError> {
        let class = if self.folder == Path::new("") { ".".into() } else { self.folder };
        let mut paths = Vec::from_iter(has_progress(host, &class).then(|| class.clone()));
        for path in subfolders(host, &class)? {
            let found = with_progress(host, &path, DEEPEST - 1);
            // A folder with no progress anywhere is a learner who has not started.
            paths.extend(if found.is_empty() { vec![path] } else { found });
        }
        let learner = |path: PathBuf| {
            let parts = path.strip_prefix(&class).unwrap_or(&path).iter();
            let parts = parts.map(|part| listing::decode_text(part.as_encoded_bytes()).to_string());
            let name = parts.reduce(|path, part| format!("{path}/{part}")).unwrap_or(".".into());
            Learner { name, progress: read(Folder { host, path }) }
        };
        Ok(ClassProgress { learners: paths.into_iter().map(learner).collect() })
    }
}

fn read(folder: Folder) -> Result<CourseProgress, FolderError> {
    let file = folder.progress_file();
    // Reading a pipe could wait for ever.
    if folder.host.exists(&file) && !folder.host.is_file(&file) {
        return Err(FileError::Read(file, std::io::ErrorKind::InvalidInput.into()).into());
    }
    folder.progress()
}

fn has_progress(host: Host, path: &Path) -> bool {
    host.exists(&Folder { host, path: path.into() }.progress_file())
}

/// Those that a person made, and not the system.
fn subfolders(host: Host, folder: &Path) -> Result<Vec<PathBuf>, FileError> {
    let is_hidden = |path: &Path| {
        let name = path.file_name().unwrap_or_default();
        name.as_encoded_bytes().starts_with(b".") || name == "__MACOSX"
    };
    let paths = host.list(folder).map_err(|cause| FileError::Read(folder.into(), cause))?;
    Ok(paths.into_iter().filter(|path| !is_hidden(path) && host.is_folder(path)).collect())
}

/// `folder` if it has a progress file, or else the folders that do, up to `depth` below it.
fn with_progress(host: Host, folder: &Path, depth: usize) -> Vec<PathBuf> {
    if has_progress(host, folder) {
        return vec![folder.into()];
    }
    let below = if depth > 0 { subfolders(host, folder).unwrap_or_default() } else { Vec::new() };
    below.iter().flat_map(|path| with_progress(host, path, depth - 1)).collect()
}

#[derive(Serialize)]
struct Data<'a> {
    lessons: usize,
    learners: Vec<LearnerData<'a>>,
}

#[derive(Default, Serialize)]
struct LearnerData<'a> {
    name: &'a str,
    passed: Vec<Lesson>,
    current: Option<Lesson>,
    /// The step of the current lesson, if it has steps.
    step: Option<usize>,
    hints: usize,
    best_opponent: Option<&'static str>,
    /// Why the progress could not be read. The other fields are then empty.
    problem: Option<String>,
}

impl Learner {
    fn data(&self) -> LearnerData<'_> {
        let name = &self.name;
        match &self.progress {
            Ok(progress) => LearnerData {
                name,
                passed: progress.passed.iter().copied().collect(),
                current: progress.current,
                step: progress.current.and_then(|lesson| progress.present_step(lesson).step()),
                hints: progress.hints.values().fold(0, |sum, &it| sum.saturating_add(it)),
                best_opponent: progress.best_opponent(),
                problem: None,
            },
            Err(error) => {
                let problem = Some(error.localize().english().into());
                LearnerData { name, problem, ..LearnerData::default() }
            }
        }
    }

    fn row(&self) -> Vec<Cell> {
        let name = Cell::verbatim(&self.name);
        let Ok(progress) = &self.progress else {
            return vec![name, Cell::verbatim('?')];
        };
        let mark = |lesson: Lesson| match progress.steps_passed(lesson) {
            _ if progress.passed.contains(&lesson) => Cell { heat: 1.0, ..Cell::verbatim('*') },
            0 => Cell::verbatim(if progress.current == Some(lesson) { '>' } else { '-' }),
            steps => Cell::verbatim(format!("{steps}/{}", lesson.steps().len())),
        };
        let data = self.data();
        let last = [Cell::verbatim(data.hints), Cell::verbatim(data.best_opponent.unwrap_or("-"))];
        let first = [name, Cell::verbatim(data.passed.len())];
        first.into_iter().chain(Lesson::all().map(mark)).chain(last).collect()
    }

    fn csv_row(&self) -> Vec<Cell> {
        let data = self.data();
        let known = |number: usize| Some(number).filter(|_| data.problem.is_none());
        let passes = Lesson::all().map(|lesson| known(data.passed.contains(&lesson).into()));
        let numbers = [known(data.passed.len()), data.current.map(usize::from), data.step];
        let numbers = numbers.into_iter().chain(passes).chain([known(data.hints)]);
        let numbers = numbers.map(|number| number.map(|it| it.to_string()).unwrap_or_default());
        let texts =
            [data.best_opponent, data.problem.as_deref()].map(|it| csv::inert(it.unwrap_or("")));
        [csv::inert(data.name)]
            .into_iter()
            .chain(numbers)
            .chain(texts)
            .map(Cell::verbatim)
            .collect()
    }
}

impl Report for ClassProgress {
    fn document(&self) -> Document {
        if self.learners.is_empty() {
            let none = msg!(
                "There are no learners here. Name the folder that holds a folder for each of them.",
                "ここには、だれのフォルダーもありません。ひとりひとりのフォルダーが入っているフォルダーを指定してください。",
            );
            return Document { blocks: vec![Block::Text(none)], ..Document::default() };
        }
        let header = [msg!("learner", "名前"), msg!("passed", "合格")].into_iter();
        let header = header.chain(Lesson::all().map(Message::verbatim));
        let header =
            header.chain([msg!("hints", "ヒント"), msg!("has beaten", "最高記録")]).collect();
        let key = msg!(
            "* is passed, > is being worked on, and 1/3 is one step of three done.",
            "* は合格、> は取り組み中、1/3 は 3 つのステップのうち 1 つができたという意味です。",
        );
        let problems = self.learners.iter().filter_map(|it| it.progress.as_ref().err());
        let blocks = [
            Block::Table(Table { header, rows: self.learners.iter().map(Learner::row).collect() }),
            Block::Text(key),
        ];
        let problems = problems.map(|problem| Block::Text(problem.localize()));
        Document { blocks: blocks.into_iter().chain(problems).collect(), ..Document::default() }
    }

    fn data(&self) -> impl Serialize {
        let learners = self.learners.iter().map(Learner::data).collect();
        Data { lessons: Lesson::all().count(), learners }
    }

    fn table(&self) -> Option<Table> {
        let lessons = Lesson::all().map(|lesson| format!("lesson{lesson}"));
        let header = ["name", "passed", "current", "step"].map(String::from).into_iter();
        let header =
            header.chain(lessons).chain(["hints", "best_opponent", "problem"].map(String::from));
        let rows = self.learners.iter().map(Learner::csv_row).collect();
        Some(Table { header: header.map(Message::verbatim).collect(), rows })
    }
}
