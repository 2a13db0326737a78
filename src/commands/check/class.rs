//! `check` of several listings, or of all that a class has handed in.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::CheckReport;
use crate::arena::{Conditions, OneGame, Seat};
use crate::commands::contest::game_of_match;
use crate::commands::inputs::InputError;
use crate::commands::inputs::entries::{Entries, Entry, LeftOut, is_class};
use crate::commands::{Command, Notes};
use crate::games::Game;
use crate::i18n::{Language, Localize, Message, msg, note};
use crate::jobs::{Context, Job, Post, Progress, Run, Work};
use crate::machine::Capacity;
use crate::players::{Entrant, Forfeit, Limits, Seed};
use crate::report::{Block, Cell, Document, Report, Table};
use crate::text::printable;

/// Each entry tries one game with each colour against `random`, always with this seed.
const TRIAL_GAMES: u64 = 2;
const TRIAL_SEED: Seed = Seed(1);

#[derive(Deserialize)]
pub struct CheckClass {
    /// Folders, zips and listings.
    pub paths: Vec<PathBuf>,
    pub game: Option<Game>,
    #[serde(default)]
    pub memory: Capacity,
}

pub struct ClassJob {
    class: Entries,
    /// One for each entry.
    rows: Vec<Row>,
    trials: Trials,
    begun: usize,
    done: usize,
}

#[derive(Serialize)]
struct Row {
    name: String,
    path: String,
    /// `None` for a file that is no listing at all.
    findings: Option<CheckReport>,
    /// `None` if it has not been tried.
    fitness: Option<Fitness>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fitness {
    Plays,
    /// It makes moves, but lost the trial game of this number so.
    Forfeits(u64, Forfeit),
    /// It made no move in any, and forfeited the one of this number so.
    NeverMoves(u64, Forfeit),
    DoesNotLoad(Message),
}

/// The entries that load, each with its row.
#[derive(Clone, Serialize, Deserialize)]
pub struct Trials {
    entrants: Vec<(usize, Entrant)>,
    conditions: Conditions,
}

impl Command for CheckClass {
    type Job = ClassJob;
    type Error = InputError;

    fn prepare(self, context: &Context, notes: &mut Notes) -> Result<ClassJob, InputError> {
        let host = context.host;
        let class = Entries::gather(&self.paths, self.game, host).map_err(InputError::Entries)?;
        if class.entries.is_empty() {
            notes.extend(class.left_out.iter().map(|it| note(it.localize())));
            return Err(InputError::NoListings(self.paths.first().cloned().unwrap_or_default()));
        }
        let game = class.game;
        let limits = Limits { memory: self.memory, ..Limits::default() };
        // Listings that are named one by one, and a folder of games, need not be players.
        let must_play = self.game.is_some()
            || self.paths.iter().any(|path| is_class(path, host))
                && class.entries.iter().any(|entry| entry.is_player);
        let (mut rows, mut entrants) = (Vec::new(), Vec::new());
        for (index, entry @ Entry { name, path, bytes, .. }) in class.entries.iter().enumerate() {
            let findings = CheckReport::of(path, bytes, self.memory);
            let fitness = match (&findings, must_play.then(|| entry.load(game, &limits))) {
                (Err(problem), _) => Some(Fitness::DoesNotLoad(problem.localize())),
                (_, Some(Err(error))) => Some(Fitness::DoesNotLoad(error.localize())),
                (_, loaded) => {
                    entrants.extend(loaded.and_then(Result::ok).map(|entrant| (index, entrant)));
                    None
                }
            };
            let (name, path) = (name.clone(), path.clone());
            rows.push(Row { name, path, findings: findings.ok(), fitness });
        }
        let conditions = Conditions::new(game.start(), TRIAL_GAMES, TRIAL_SEED);
        Ok(ClassJob { class, rows, trials: Trials { entrants, conditions }, begun: 0, done: 0 })
    }

    fn report(job: &ClassJob, _run: Run) -> Result<impl Report, InputError> {
        Ok(job)
    }
}

impl Work for Trials {
    type Slice = usize;
    type Output = (usize, Fitness);
    type Cache = ();

    fn run(&self, trial: usize, (): &mut (), context: &Context, post: Post<Self>) {
        let (row, entrant) = &self.entrants[trial];
        let (mut first_forfeit, mut has_moved) = (None, false);
        for number in 1..=TRIAL_GAMES {
            let entrants = [entrant.clone(), Entrant::random()];
            let game = OneGame { entrants, conditions: self.conditions.clone(), number };
            let Some(log) = game.play(context) else { return };
            has_moved |= log.efforts[Seat::A as usize].moves > u64::from(log.forfeit.is_some());
            first_forfeit = first_forfeit.or(log.forfeit.map(|(_, forfeit)| (number, forfeit)));
        }
        let fitness = match first_forfeit {
            None => Fitness::Plays,
            Some((number, forfeit)) if has_moved => Fitness::Forfeits(number, forfeit),
            Some((number, forfeit)) => Fitness::NeverMoves(number, forfeit),
        };
        post((*row, fitness));
    }
}

impl Job for ClassJob {
    type Work = Trials;

    fn work(&self) -> Trials {
        self.trials.clone()
    }

    fn next_slice(&mut self) -> Option<usize> {
        let trial = Some(self.begun).filter(|&trial| trial < self.trials.entrants.len())?;
        self.begun += 1;
        Some(trial)
    }

    fn merge(&mut self, (row, fitness): (usize, Fitness)) {
        self.rows[row].fitness = Some(fitness);
        self.done += 1;
    }

    fn progress(&self) -> Progress {
        let [done, total] =
            [self.done, self.trials.entrants.len()].map(|it| it as u64 * TRIAL_GAMES);
        Progress { done, total: Some(total) }
    }
}

impl Row {
    fn has_error(&self) -> bool {
        !self.findings.as_ref().is_some_and(Report::passed)
    }

    fn cannot_play(&self) -> bool {
        matches!(self.fitness, Some(Fitness::NeverMoves(..) | Fitness::DoesNotLoad(_)))
    }

    fn cells(&self) -> Vec<Cell> {
        let findings = match &self.findings {
            Some(findings) => findings.counts(),
            None => msg!("not a listing", "プログラムではありません"),
        };
        let fitness = match self.fitness {
            None => None,
            Some(Fitness::Plays) => Some(msg!("plays", "打てます")),
            Some(Fitness::Forfeits(..)) => Some(msg!("FORFEITS a game", "反則負けがあります")),
            Some(_) => Some(msg!("CANNOT PLAY", "打てません")),
        };
        let bytes = self.findings.as_ref().map_or("-".into(), |it| it.bytes_used.to_string());
        let result = Message::list([findings].into_iter().chain(fitness));
        vec![Cell::verbatim(&self.name), Cell::verbatim(bytes), result.into()]
    }
}

impl ClassJob {
    /// Each entry's findings with their rows quoted, and then all else that the document has.
    pub fn render(&self, language: Language, coloured: bool) -> String {
        let quoted = self.findings().map(|it| it.render(language, coloured) + "\n");
        let document = Document { blocks: self.overview(), ..Document::default() };
        quoted.chain([document.text(language)]).collect()
    }

    fn findings(&self) -> impl Iterator<Item = &CheckReport> {
        self.rows.iter().flat_map(|row| &row.findings).filter(|it| !it.diagnostics.is_empty())
    }

    fn verdict(&self) -> Message {
        let count = |holds: fn(&Row) -> bool| self.rows.iter().filter(|row| holds(row)).count();
        let (all, faulty, unfit) =
            (self.rows.len(), count(Row::has_error), count(Row::cannot_play));
        let errors = msg!(
            "Listings checked: {all}. With errors: {faulty}.",
            "{all} 個のプログラムを調べました。エラーがあるのは {faulty} 個です。"
        );
        let game = self.trials.conditions.start.start().game().name();
        let trials = match self.trials.entrants.len() {
            0 => None,
            tried if self.done < tried => {
                Some(msg!("Not all have been tried.", "まだ全部はためしていません。"))
            }
            _ => Some(msg!(
                "Unable to play {game}: {unfit}.",
                "{game}を打てないのは {unfit} 個です。",
                game
            )),
        };
        Message::sentences([errors].into_iter().chain(trials))
    }

    fn overview(&self) -> Vec<Block> {
        let header = vec![Message::default(), msg!("bytes", "バイト"), msg!("result", "結果")];
        let rows = self.rows.iter().map(Row::cells).collect();
        let mut blocks =
            vec![Block::Verdict(self.verdict()), Block::Annotated(Table { header, rows })];
        for (index, Row { path, fitness, .. }) in self.rows.iter().enumerate() {
            let path = printable(path);
            let cannot_play = || msg!("Why {path} cannot play", "{path} が打てないわけ");
            let (heading, why, number) = match fitness {
                None | Some(Fitness::Plays) => continue,
                Some(Fitness::DoesNotLoad(why)) => (cannot_play(), why.clone(), None),
                Some(Fitness::NeverMoves(number, why)) => {
                    (cannot_play(), why.localize(), Some(number))
                }
                Some(Fitness::Forfeits(number, why)) => (
                    msg!("Why {path} forfeited a game", "{path} が反則負けになったわけ"),
                    why.localize(),
                    Some(number),
                ),
            };
            blocks.extend([Block::Heading(heading), Block::Text(why)]);
            let tried = self.trials.entrants.iter().find(|&&(row, _)| row == index);
            blocks.extend(tried.zip(number).and_then(|((_, entrant), &number)| {
                let random =
                    Entrant::bundled("random", self.trials.conditions.start.start().game());
                game_of_match([entrant, &random], &self.trials.conditions, number)
            }));
        }
        blocks.extend(self.class.remarks());
        blocks
    }
}

#[derive(Serialize)]
struct ClassData<'a> {
    entries: &'a [Row],
    left_out: &'a [LeftOut],
    identical: &'a [Vec<String>],
}

impl Report for &ClassJob {
    fn document(&self) -> Document {
        let mut blocks = self.overview();
        for findings in self.findings() {
            blocks.push(Block::Heading(Message::verbatim(&findings.name)));
            blocks.extend(findings.document().blocks);
        }
        Document { blocks, ..Document::default() }
    }

    fn data(&self) -> impl Serialize {
        let Entries { left_out, identical, .. } = &self.class;
        ClassData { entries: &self.rows, left_out, identical }
    }

    fn passed(&self) -> bool {
        !self.rows.iter().any(Row::has_error)
    }
}
