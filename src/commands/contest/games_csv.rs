//! A row for each game of a match, written as the games finish.

use std::io::{self, Write};

use crate::arena::{GameLog, MatchJob};
use crate::games::Color;
use crate::jobs::{Job, Progress, Work};
use crate::report::csv::{Writer, inert};

const HEADER: [&str; 8] =
    ["game", "black", "white", "result", "black_discs", "white_discs", "forfeit", "record"];

/// A match that writes its games to `W`. It ends early if it cannot.
pub struct GamesCsv<W: Write> {
    pub job: MatchJob,
    writer: Writer<W>,
    names: [String; 2],
    failure: Option<io::Error>,
}

impl<W: Write> GamesCsv<W> {
    pub fn new(job: MatchJob, output: W) -> io::Result<Self> {
        let names = job.entrants().map(|entrant| entrant.name());
        let mut writer = Writer::new(output, names.iter().all(|name| name.is_ascii()))?;
        writer.add(&HEADER)?;
        Ok(Self { names: names.map(inert), job: job.with_logs(), writer, failure: None })
    }

    /// Says whether every row was written.
    pub fn finish(&mut self) -> io::Result<()> {
        self.failure.take().map_or_else(|| self.writer.flush(), Err)
    }

    fn add(&mut self, log: &GameLog) -> io::Result<()> {
        let [black, white] = Color::BOTH.map(|color| &*self.names[log.seat_of(color) as usize]);
        let [black_discs, white_discs] =
            Color::BOTH.map(|color| log.position.discs(color).len().to_string());
        let result = log.winner().map_or("draw", Color::key);
        let forfeit = log.forfeit.as_ref().map_or("", |(_, forfeit)| forfeit.reason().key());
        let (number, record) = (log.number.to_string(), log.record());
        self.writer.add(&[
            &*number,
            black,
            white,
            result,
            &black_discs,
            &white_discs,
            forfeit,
            &record,
        ])
    }
}

impl<W: Write + Send + 'static> Job for GamesCsv<W> {
    type Work = <MatchJob as Job>::Work;

    fn work(&self) -> Self::Work {
        self.job.work()
    }

    fn next_slice(&mut self) -> Option<<Self::Work as Work>::Slice> {
        if self.failure.is_some() { None } else { self.job.next_slice() }
    }

    fn merge(&mut self, output: <Self::Work as Work>::Output) {
        self.job.merge(output);
        if self.failure.is_none() {
            let written = self.job.take_logs().iter().try_for_each(|log| self.add(log));
            self.failure = written.and_then(|()| self.writer.flush()).err();
        }
    }

    fn progress(&self) -> Progress {
        self.job.progress()
    }
}
