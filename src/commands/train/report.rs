//! The report of a training.

use serde::Serialize;

use super::data::{self, TrainingData};
use super::{pictures, wording};
use crate::commands::contest::wording::{subtitle, with_advice_on_stalls};
use crate::i18n::{Message, Noun, count, msg};
use crate::jobs::Run;
use crate::report::{Block, Cell, Document, Report, Table, Unit, percent};
use crate::text::grouped;
use crate::training::{Measure, Training};

pub struct TrainingReport<'a> {
    pub job: &'a Training,
    pub run: Run,
}

impl Report for TrainingReport<'_> {
    fn document(&self) -> Document {
        let job = self.job;
        let mut findings = wording::findings(job);
        let mut blocks = vec![Block::Verdict(findings.remove(0))];
        blocks.extend((!findings.is_empty()).then_some(Block::Notes(findings)));
        if let Some(forfeit) = job.failure().map(|it| &it.forfeit) {
            blocks.push(Block::Board(forfeit.position));
            let advice = || {
                Block::Text(with_advice_on_stalls(Message::default()).map(|it| it.trim().into()))
            };
            blocks.extend(forfeit.reason().is_stall().then(advice));
        }
        if self.run.is_interrupted() {
            blocks.push(Block::Text(msg!(
                "The training was stopped early, after {games}.",
                "学習は、とちゅうの {games}で止められました。",
                games = count(job.games(), Noun::Game)
            )));
        }
        if job.games() > 0 {
            blocks.extend(self.measurements());
            blocks.extend(pictures::knowledge(job.sights(), pictures::over_time(job)));
        }
        let subtitle = subtitle(job.games(), &job.course().conditions, self.run);
        Document { title: wording::title(job), subtitle, blocks }
    }

    fn data(&self) -> impl Serialize {
        TrainingData::new(self.job, self.run)
    }

    fn table(&self) -> Option<Table> {
        Some(data::table(self.job))
    }

    fn passed(&self) -> bool {
        self.job.failure().is_none()
    }
}

impl TrainingReport<'_> {
    fn measurements(&self) -> Vec<Block> {
        let job = self.job;
        let Some(ends) = job.ends() else { return Vec::new() };
        let names = job.course().opponents.each_ref().map(|it| it.name());
        let header = vec![
            msg!("against", "相手"),
            msg!("learnt from", "学習した試合"),
            msg!("won", "勝ち"),
            msg!("drawn", "引き分け"),
            msg!("lost", "負け"),
            msg!("score", "得点率"),
            msg!("95% interval", "95% のはんい"),
        ];
        let row = |name: &str, Measure { trained, results, .. }: &Measure| {
            let counts = [*trained, results.wins(), results.draws(), results.losses()].map(grouped);
            let plain = [name.into()].into_iter().chain(counts).chain([percent(results.score())]);
            let interval = Unit::Score.show_interval(results.interval());
            plain.map(Cell::verbatim).chain([interval.into()]).collect()
        };
        let rows = names.iter().zip(ends).flat_map(|(name, ends)| ends.map(|it| row(name, it)));
        let mut notes = vec![msg!(
            "It was measured on games of their own, from which it learnt nothing.",
            "強さは、学習には使わない、別の試合で測りました。"
        )];
        notes.extend(wording::doubts(job));
        vec![
            Block::Heading(msg!("The learning curve", "学習曲線")),
            Block::LearningCurve(pictures::curve(job, job.games(), job.games())),
            Block::Table(Table { header, rows: rows.collect() }),
            Block::Notes(notes),
        ]
    }
}
