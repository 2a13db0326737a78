//! An audit for people.

use std::collections::BTreeMap;

use super::Audit;
use crate::analysis::audit::{AuditWork, BadGame, Counts, Cut, MOST_REVERSI_GAMES, Side};
use crate::analysis::{Mistake, name_and_number};
use crate::games::{Game, Ply};
use crate::i18n::{HAS_FLAGS, Localize, Message, Noun, count, msg};
use crate::report::{Action, Block, Cell, Diagram, Invocation, Table};
use crate::text::grouped;

/// How many are shown, unless all are asked for.
const MISTAKES_SHOWN: usize = 6;
const GAMES_SHOWN_FOR_A_MISTAKE: usize = 4;

impl Audit<'_> {
    pub(super) fn blocks(&self) -> Vec<Block> {
        let mut blocks = vec![Block::Verdict(self.verdict())];
        blocks.extend(self.caveats().map(Block::Text));
        blocks.push(Block::Table(self.counts_table()));
        for side in &self.job.sides {
            blocks.extend(soonest_forfeit(side).into_iter().flatten());
            blocks.extend(self.repeat(side).map(|it| Block::Command(it.into())));
        }
        match self.game() {
            Game::TicTacToe => blocks.extend(self.losing_moves()),
            Game::Reversi => blocks.extend(self.job.sides.iter().filter_map(worst_game).flatten()),
        }
        blocks
    }

    /// The one move if that is enough to bring the side's forfeit about, and else the whole audit.
    fn repeat(&self, side: &Side) -> Option<Invocation> {
        let (AuditWork { entrant, start, samples, seed }, (_, forfeit)) =
            (&self.job.work, side.forfeit.as_ref()?);
        if let Some(seed) = self.job.forfeit_seeds[side.color as usize] {
            return Invocation::explain(entrant, forfeit, seed);
        }
        let origin = entrant.origin()?;
        let action = Action::Audit { player: origin.name.clone(), samples: *samples };
        Some(Invocation::new(action, start, Some(*seed), origin.limits))
    }

    fn verdict(&self) -> Message {
        let (player, totals) = (self.job.work.entrant.name(), self.totals());
        let (games, losses) = (count(totals.games, Noun::Game), grouped(totals.losses));
        let given_away = self.discs_given_away().unwrap_or(0);
        let discs = count(given_away as u64, Noun::Disc);
        match (self.game(), self.is_exhaustive()) {
            (Game::TicTacToe, true) if totals.losses == 0 => msg!(
                "{player} never loses. Proven by playing every game that it can get into: {games}.",
                "{player} は決して負けません。ありうる {games}を全部ためして、証明しました。",
                games
            ),
            (Game::TicTacToe, false) if totals.losses == 0 => msg!(
                "{player} lost none of the {games} tried, but that is no proof.",
                "{player} は、ためした {games}では負けませんでした。ただし、証明ではありません。",
                games
            ),
            (Game::TicTacToe, true) => msg!(
                "{player} can be beaten: it loses {losses} of its {games}.",
                "{player} には弱点があります。ありうる {games}のうち、{losses} 試合で負けます。",
                games
            ),
            (Game::TicTacToe, false) => msg!(
                "{player} can be beaten: it lost {losses} of the {games} tried.",
                "{player} には弱点があります。ためした {games}のうち、{losses} 試合で負けました。",
                games
            ),
            _ if totals.forfeits > 0 => msg!(
                "{player} forfeits {forfeits} of {games}.",
                "{player} は、{games}のうち {forfeits} 試合で反則負けになります。",
                forfeits = grouped(totals.forfeits),
                games
            ),
            (_, true) if given_away == 0 => msg!(
                "{player} gives no disc away against perfect play.",
                "{player} は、最善の手を打つ相手に 1 石も損をしません。"
            ),
            _ if given_away == 0 => msg!(
                "{player} gave no disc away in the {games} tried, but that is no proof.",
                "{player} は、ためした {games}では損をしませんでした。ただし、証明ではありません。",
                games
            ),
            (_, true) => msg!(
                "{player} gives away up to {discs} against perfect play.",
                "{player} は、最善の手を打つ相手に、最大で {discs}の損をします。",
                discs
            ),
            (_, false) => msg!(
                "{player} was seen to give away up to {discs} against perfect play.",
                "{player} は、ためした中では、最善の手を打つ相手に最大で {discs}の損をしました。",
                discs
            ),
        }
    }

    fn caveats(&self) -> impl Iterator<Item = Message> {
        let (samples, seed) = (self.job.work.samples, self.job.work.seed.0);
        let random = self.drew_random().then(|| {
            msg!(
                "It draws random numbers, so it may have more games than these. Seeds tried: \
                 {samples}, from seed {seed}. Each game can really happen, but the counts are not odds.",
                "ランダムな数を使うプレイヤーなので、ほかの試合もあるかもしれません。ためしたシードは \
                 {samples} 個です (もとのシードは {seed})。どの試合も本当に起こりますが、試合の数は起こりやすさを表していません。"
            )
        });
        let cut = self.cut_short().map(|cut| match cut {
            Cut::Interrupted if self.run.ending.is_none() => {
                msg!("The audit is still running.", "まだ調べている最中です。")
            }
            Cut::Interrupted => msg!(
                "The audit was interrupted, so some games were not played.",
                "とちゅうで止めたので、ためしていない試合があります。"
            ),
            Cut::Stalled => msg!(
                "A side's audit ends when a move runs out of statements or time.",
                "命令数や時間を使い切る手があると、その側の弱点さがしはそこで終わります。"
            ),
            Cut::TooManyGames => msg!(
                "There are too many perfect opponents to try; a side stops at {games}.",
                "相手の最善の手順が多すぎるので、先手も後手も {games}までにしています。",
                games = count(MOST_REVERSI_GAMES, Noun::Game)
            ),
        });
        random.into_iter().chain(cut)
    }

    fn counts_table(&self) -> Table {
        let row = |name: Message, it: Counts| {
            let numbers = [it.games, it.wins, it.draws, it.losses].map(grouped).map(Cell::verbatim);
            [name.into()].into_iter().chain(numbers).collect()
        };
        let side_row = |side: &Side| {
            let name = self.game().side(side.color);
            let name = match side.color == self.job.work.start.position().to_move() {
                true => msg!("first, as {name}", "先手 ({name})", name),
                false => msg!("second, as {name}", "後手 ({name})", name),
            };
            row(name, side.counts)
        };
        let both = row(msg!("both", "合計"), self.totals());
        Table {
            header: vec![
                Message::default(),
                msg!("games", "試合"),
                msg!("wins", "勝ち"),
                msg!("draws", "引き分け"),
                msg!("losses", "負け"),
            ],
            rows: self.job.sides.iter().map(side_row).chain([both]).collect(),
        }
    }

    /// The lost games, gathered under the move that lost them, the emptiest board first.
    fn losing_moves(&self) -> Vec<Block> {
        let mut groups = BTreeMap::<_, Vec<&BadGame>>::new();
        for game in self.job.sides.iter().flat_map(|side| &side.bad_games) {
            let key =
                game.losing_move().map(|it| (it.number, it.ply.before.to_string(), it.ply.square));
            groups.entry(key).or_default().push(game);
        }
        let limit = |usual| if self.job.shows_all { usize::MAX } else { usual };
        let mut blocks = Vec::new();
        for (games, place) in groups.values().zip(1..).take(limit(MISTAKES_SHOWN)) {
            let mut notes = Vec::new();
            if let Some(mistake) = games[0].losing_move() {
                let Ply { before, square } = mistake.ply;
                blocks.push(Block::Heading(msg!(
                    "Mistake {place}. On move {number}, as {side}, it plays {name}.",
                    "ミス {place}: {number} 手目に、{side} で {name} に打ちます。",
                    number = mistake.number,
                    side = before.game().side(before.to_move()),
                    name = name_and_number(before.game(), square)
                )));
                blocks.push(Block::Diagram(Diagram::marked(before.play(square), Some(square))));
                let best = best_moves(mistake);
                notes.push(match mistake.best_value {
                    1.. => msg!("To win: {best}.", "勝てる手は {best} です。", best),
                    _ => msg!("To draw: {best}.", "引き分けにできる手は {best} です。", best),
                });
            } else {
                let lost = msg!("The board was lost from the start.", "はじめから負けの局面です。");
                blocks.push(Block::Heading(lost));
            }
            let lost = count(games.len() as u64, Noun::Game);
            notes.push(msg!(
                "It loses {lost} from there:",
                "ここから、次の {lost}で負けます。",
                lost
            ));
            let shown = games.iter().take(limit(GAMES_SHOWN_FOR_A_MISTAKE));
            let records = Block::Records(shown.map(|game| game.record.clone()).collect());
            blocks.extend([Block::Notes(notes), records]);
            if games.len() > limit(GAMES_SHOWN_FOR_A_MISTAKE) {
                let rest = match HAS_FLAGS {
                    true => msg!("... (--all shows the rest)", "... (残りは --all で表示できます)"),
                    false => Message::verbatim("..."),
                };
                blocks.push(Block::Notes(vec![rest]));
            }
        }
        blocks.extend(
            match groups.len().saturating_sub(limit(MISTAKES_SHOWN)) {
                0 => None,
                more if !HAS_FLAGS => {
                    Some(msg!("Mistakes not shown: {more}.", "ミスはあと {more} 個あります。"))
                }
                1 => Some(msg!(
                    "--all shows 1 more mistake.",
                    "ミスはあと 1 個あります。--all で表示できます。"
                )),
                more => Some(msg!(
                    "--all shows {more} more mistakes.",
                    "ミスはあと {more} 個あります。--all で表示できます。"
                )),
            }
            .map(Block::Text),
        );
        blocks
    }
}

fn soonest_forfeit(side: &Side) -> Option<Vec<Block>> {
    let (record, forfeit) = side.forfeit.as_ref()?;
    let (name, games) =
        (record.start().game().side(side.color), count(side.counts.forfeits, Noun::Game));
    let mut blocks = match record.plies() {
        [] => vec![Block::Heading(msg!(
            "As {name} it forfeits {games}, soonest on the first move:",
            "{name} では {games}で反則負けになります。いちばん早いのは 1 手目です。",
            name,
            games
        ))],
        _ => vec![
            Block::Heading(msg!(
                "As {name} it forfeits {games}, soonest after these moves:",
                "{name} では {games}で反則負けになります。いちばん早いのは、次の手のあとです。",
                name,
                games
            )),
            Block::Records(vec![record.clone()]),
        ],
    };
    blocks.push(Block::Notes(vec![forfeit.localize()]));
    blocks.push(Block::Diagram(Diagram::marked(forfeit.position, None)));
    Some(blocks)
}

fn best_moves(mistake: &Mistake) -> Message {
    let name = |square| Message::verbatim(name_and_number(mistake.ply.before.game(), square));
    Message::list(mistake.best_moves.into_iter().map(name))
}

fn worst_game(side: &Side) -> Option<Vec<Block>> {
    let (worst, value) = (side.bad_games.first()?, side.value);
    let (most, least) = (value - worst.score, value - side.best_score?);
    let (name, discs) = (Game::Reversi.side(side.color), count(most as u64, Noun::Disc));
    let heading = Message::sentences([
        msg!(
            "As {name}, perfect play ends {value:+}.",
            "{name}は、最善の手なら {value:+} で終わります。",
            name
        ),
        match least == most {
            true => msg!("It gives away {discs}.", "損は {discs}です。", discs),
            false => {
                msg!("It gives away {least} to {discs}.", "損は {least} ～ {discs}です。", discs)
            }
        },
    ]);
    let score = worst.score;
    let ending =
        msg!("Its worst game ends {score:+}:", "いちばん悪い試合は {score:+} で終わります。");
    let mut blocks = vec![
        Block::Heading(heading),
        Block::Notes(vec![ending]),
        Block::Records(vec![worst.record.clone()]),
    ];
    let describe = |mistake: &Mistake| {
        msg!(
            "Move {number}, {square}, gives away {cost}. Best: {best}.",
            "{number} 手目の {square} は {cost} 石の損です。最善の手は {best} です。",
            number = mistake.number,
            square = name_and_number(Game::Reversi, mistake.ply.square),
            cost = mistake.cost(),
            best = best_moves(mistake)
        )
    };
    if let Some(&Mistake { number, ply, .. }) = worst.mistakes.iter().min_by_key(|it| -it.cost()) {
        let caption =
            msg!("This is the board before move {number}.", "{number} 手目を打つ前の局面です。");
        blocks.extend([
            Block::Notes(worst.mistakes.iter().map(describe).collect()),
            Block::Diagram(Diagram::marked(ply.before, Some(ply.square))),
            Block::Notes(vec![caption]),
        ]);
    }
    Some(blocks)
}
