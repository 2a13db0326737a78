//! A player's losses by stage and by kind of square, and its worst moves.

use std::ops::RangeInclusive;

use serde::Serialize;

use crate::analysis::losses::{Cost, LossesJob, WorstMove};
use crate::analysis::squares::SquareKind;
use crate::analysis::values::{AssessmentData, Basis};
use crate::arena::{OneGame, Seat};
use crate::commands::contest::game_of_match;
use crate::games::{Game, Position, Record, Square};
use crate::i18n::{Localize, Message, Noun, count, msg};
use crate::jobs::Run;
use crate::players::ForfeitData;
use crate::report::{Bar, Block, Document, Heat, Invocation, Report};

pub struct Losses<'a> {
    pub job: &'a LossesJob,
    pub run: Run,
}

#[derive(Serialize)]
struct Data<'a> {
    player: &'a str,
    against: &'a str,
    game: Game,
    board: Position,
    opening: u32,
    seed: u64,
    games: u64,
    wins: u64,
    draws: u64,
    losses: u64,
    forfeits: u64,
    first_forfeit: Option<ForfeitData>,
    interrupted: bool,
    basis: Basis,
    #[serde(flatten)]
    total: Cost,
    stages: Vec<StageData>,
    square_kinds: Vec<KindData>,
    worst_moves: Vec<WorstData>,
}

#[derive(Serialize)]
struct StageData {
    first: usize,
    last: usize,
    #[serde(flatten)]
    cost: Cost,
}

#[derive(Serialize)]
struct KindData {
    kind: SquareKind,
    #[serde(flatten)]
    cost: Cost,
}

#[derive(Serialize)]
struct WorstData {
    game_number: u64,
    record: String,
    number: usize,
    board: Position,
    r#move: Square,
    #[serde(flatten)]
    assessment: AssessmentData,
}

impl Report for Losses<'_> {
    fn document(&self) -> Document {
        let LossesJob { total, basis, .. } = self.job;
        let mut blocks = Vec::from_iter(
            self.run
                .is_interrupted()
                .then(|| Block::Text(msg!("It was stopped early.", "とちゅうで止めました。"))),
        );
        if total.moves_judged > 0 {
            blocks.extend([Block::Verdict(self.verdict()), Block::Notes(self.findings())]);
        }
        blocks.extend(self.forfeit());
        if total.discs() > 0 {
            let stages = self.job.stages.iter().map(|(moves, cost)| (stage_name(moves), *cost));
            let squares = self.job.squares.iter().map(|&(kind, cost)| (kind.name(), cost));
            blocks.extend([
                Block::Heading(msg!(
                    "Discs thrown away, by stage of the game",
                    "試合のどこで損をしたか"
                )),
                Block::Bars(self.bars(stages.collect())),
                Block::Heading(msg!(
                    "By the kind of square that it played",
                    "どんなマスに打って損をしたか"
                )),
                Block::Bars(self.bars(squares.collect())),
            ]);
            let key = basis.key().into_iter().chain([msg!(
                "Each move is set against the best on its board. The opponent gives discs back, so the sum can be more than the board holds.",
                "1 手ごとに、その局面でいちばんよい手と比べています。相手も損をするので、合計がマスの数より多くなることもあります。"
            )]);
            blocks.push(Block::Text(Message::sentences(key)));
        }
        for (worst, place) in self.job.worst.iter().zip(1..) {
            blocks.extend(worst_blocks(worst, place));
        }
        let (OneGame { entrants: [player, against], conditions, .. }, games) =
            (self.game(), self.job.games());
        let subtitle = msg!(
            "{games} against {against}, random opening {opening}, seed {seed}",
            "{against} と {games}、はじめのランダムな手は {opening} 手、シード {seed}",
            games = count(games, Noun::Game),
            against = against.name(),
            opening = conditions.opening,
            seed = conditions.seed.0
        );
        let title =
            msg!("Where {name} loses its discs", "{name} が損をするところ", name = player.name());
        Document { title, subtitle, blocks }
    }

    fn data(&self) -> impl Serialize {
        let (job, OneGame { entrants: [player, against], conditions, .. }) =
            (self.job, self.game());
        let [losses, draws, wins] = job.outcomes;
        let stage = |(moves, cost): &(RangeInclusive<usize>, Cost)| StageData {
            first: *moves.start(),
            last: *moves.end(),
            cost: *cost,
        };
        let worst = |WorstMove { game, record, key }: &WorstMove| WorstData {
            game_number: *game,
            record: record.to_string(),
            number: key.index + 1,
            board: key.ply.before,
            r#move: key.ply.square,
            assessment: Some(key.assessment).into(),
        };
        Data {
            player: player.name(),
            against: against.name(),
            game: Game::Reversi,
            board: conditions.start.start(),
            opening: conditions.opening,
            seed: conditions.seed.0,
            games: job.games(),
            wins,
            draws,
            losses,
            forfeits: job.forfeits,
            first_forfeit: job.first_forfeit.as_ref().map(|it| it.2.data()),
            interrupted: self.run.is_interrupted(),
            basis: job.basis,
            total: job.total,
            stages: job.stages.iter().map(stage).collect(),
            square_kinds: job.squares.map(|(kind, cost)| KindData { kind, cost }).into(),
            worst_moves: job.worst.iter().map(worst).collect(),
        }
    }

    fn passed(&self) -> bool {
        self.job.forfeits == 0
    }
}

impl Losses<'_> {
    fn game(&self) -> &OneGame {
        &self.job.work.0
    }

    /// The discs of `cost` for each of `among`, marked if any of them is an estimate.
    fn average(&self, cost: Cost, among: u64) -> String {
        let sign = if cost.moves_proven < cost.moves_judged { self.job.basis.sign() } else { "" };
        format!("{sign}{:.1}", cost.discs() as f64 / among.max(1) as f64)
    }

    fn verdict(&self) -> Message {
        let (total, name) = (self.job.total, self.game().entrants[0].name());
        let (each_move, each_game) =
            (self.average(total, total.moves_judged), self.average(total, self.job.games()));
        msg!(
            "{name} throws away {each_move} discs a move, and {each_game} a game.",
            "{name} は、1 手で {each_move} 石、1 試合で {each_game} 石の損をしています。"
        )
    }

    /// Where to look first.
    fn findings(&self) -> Vec<Message> {
        let stage = self.job.stages.iter().max_by_key(|it| it.1.discs());
        let stage = stage.filter(|it| it.1.discs() > 0).map(|(moves, _)| {
            msg!(
                "It loses most in {stage}.",
                "いちばん損が多いのは、{stage}です。",
                stage = stage_name(moves)
            )
        });
        let kind =
            self.job.squares.iter().max_by_key(|it| 1000 * it.1.discs() / it.1.moves_judged.max(1));
        let kind = kind.filter(|it| it.1.discs() > 0).map(|(kind, _)| {
            msg!(
                "Its costliest kind of move: {kind}.",
                "1 手の損がいちばん大きいのは、「{kind}」に打つときです。",
                kind = kind.name()
            )
        });
        stage.into_iter().chain(kind).collect()
    }

    fn bars(&self, mut costs: Vec<(Message, Cost)>) -> Vec<Bar> {
        costs.retain(|it| it.1.moves_judged > 0);
        let most = costs.iter().map(|it| it.1.discs()).max().unwrap_or(0).max(1);
        let bar = |(name, cost): (Message, Cost)| {
            let (game, each) =
                (self.average(cost, self.job.games()), self.average(cost, cost.moves_judged));
            let value = msg!("{game} a game, {each:>5} a move", "1 試合 {game:>5}、1 手 {each:>5}");
            Bar { name, value, heat: Heat(cost.discs() as f64 / most as f64) }
        };
        costs.into_iter().map(bar).collect()
    }

    fn forfeit(&self) -> Vec<Block> {
        let Some((number, seat, forfeit)) = &self.job.first_forfeit else { return Vec::new() };
        let OneGame { entrants, conditions, .. } = self.game();
        let text = msg!(
            "Forfeits ended {games}. In the first, {name} forfeited: {why}",
            "{games}が反則負けで終わりました。はじめの反則負けは {name} です。{why}",
            games = count(self.job.forfeits, Noun::Game),
            name = entrants[usize::from(*seat == Seat::B)].name(),
            why = forfeit.localize()
        );
        [Block::Text(text)]
            .into_iter()
            .chain(game_of_match(entrants.each_ref(), conditions, *number))
            .collect()
    }
}

fn stage_name(moves: &RangeInclusive<usize>) -> Message {
    msg!(
        "moves {first}-{last}",
        "{first} から {last} 手目",
        first = moves.start(),
        last = moves.end()
    )
}

fn worst_blocks(WorstMove { game, key, .. }: &WorstMove, place: usize) -> [Block; 4] {
    // A record of this move alone opens at it.
    let mut record = Record::new(key.ply.before);
    record.play(key.ply.square).expect("it was played before");
    [
        Block::Heading(msg!(
            "Worst move {place}, from game {game}",
            "大きなミス {place} ({game} 試合目)"
        )),
        Block::Text(key.told()),
        Block::Diagram(key.diagram()),
        Block::Command(Invocation::replay(&record).into()),
    ]
}
