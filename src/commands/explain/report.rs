//! A player's move, its heat map and its tree.

use std::cmp::Reverse;

use serde::Serialize;

use super::tree::{Node, bounded};
use super::worth::{self, Worth};
use crate::analysis::explain::{Answer, Question};
use crate::analysis::name_and_number;
use crate::analysis::values::Basis;
use crate::games::{Game, Position, Square};
use crate::i18n::{Message, Noun, count, msg};
use crate::players::{Bound, Explanation, Score};
use crate::report::{Bar, Block, Diagram, Document, Heat, Label, Report, Tree, TreeMove};
use crate::sorting::Arrange;

pub struct Explained<'a> {
    question: &'a Question,
    answer: &'a Answer,
    position: Position,
    tree: Vec<Node>,
}

#[derive(Serialize)]
struct Data<'a> {
    player: &'a str,
    game: Game,
    board: Position,
    r#move: Square,
    moves: Vec<ScoreData>,
    nodes: Option<u64>,
    statements: Option<u64>,
    random: bool,
    seed: Option<u64>,
    tree: &'a [Node],
    worth: Option<Worth>,
}

#[derive(Serialize)]
struct ScoreData {
    r#move: Square,
    square: usize,
    value: i32,
    bound: Bound,
}

impl Report for Explained<'_> {
    fn document(&self) -> Document {
        let headline = msg!(
            "{player}, as {side}, plays {square}.",
            "{player} ({side}) は {square} に打ちます。",
            player = self.question.entrant.name(),
            side = self.sides()[0],
            square = name_and_number(self.position.game(), self.answer.explanation.square)
        );
        let mut blocks = vec![
            Block::Verdict(headline),
            Block::Notes(self.remarks()),
            Block::Diagram(self.map()),
            Block::Notes(self.map_key()),
        ];
        if !self.scores().is_empty() {
            blocks.push(Block::Bars(self.ranking()));
        }
        blocks.extend(worth::blocks(self.position, self.answer));
        if !self.tree.is_empty() {
            let drawn = |node: &Node| {
                let score = node.visits.map(|visits| visits as i32).or(node.value);
                TreeMove { heat: score.map(|it| self.heat(it)), ..node.drawn() }
            };
            let (nodes, moves) = (self.answer.explanation.nodes, self.tree.iter().map(drawn));
            let tree =
                Tree { sides: self.sides(), nodes: nodes.unwrap_or(0), moves: moves.collect() };
            let heading = Block::Heading(msg!("The search tree", "先読みの木"));
            blocks.extend([heading, Block::Notes(self.tree_key()), Block::Tree(tree)]);
        }
        Document { blocks, ..Document::default() }
    }

    fn data(&self) -> impl Serialize {
        let game = self.position.game();
        let score = |&Score { square, value, bound }: &Score| ScoreData {
            r#move: square,
            square: game.number_of(square),
            value,
            bound,
        };
        Data {
            player: self.question.entrant.name(),
            game,
            board: self.position,
            r#move: self.answer.explanation.square,
            moves: self.scores().iter().map(score).collect(),
            nodes: self.answer.explanation.nodes,
            statements: self.answer.statements,
            random: self.answer.drew_random,
            seed: self.seed(),
            tree: &self.tree,
            worth: Worth::of(self.answer),
        }
    }
}

impl<'a> Explained<'a> {
    pub fn new(question: &'a Question, answer: &'a Answer) -> Self {
        let tree = Node::all(&answer.explanation.tree, true);
        Self { question, answer, position: question.record.position(), tree }
    }

    fn scores(&self) -> &[Score] {
        &self.answer.explanation.scores
    }

    fn score_of(&self, square: Square) -> Option<&Score> {
        self.scores().iter().find(|score| score.square == square)
    }

    /// The seed, if the player drew a random number from it.
    fn seed(&self) -> Option<u64> {
        self.answer.drew_random.then_some(self.question.seed.0)
    }

    /// The player's side, and the other.
    fn sides(&self) -> [Message; 2] {
        let mover = self.position.to_move();
        [mover, !mover].map(|side| self.position.game().side(side))
    }

    fn heat(&self, value: i32) -> Heat {
        let values = || self.scores().iter().map(|score| f64::from(score.value));
        let (low, high) = (values().fold(f64::MAX, f64::min), values().fold(f64::MIN, f64::max));
        Heat(if low < high { (f64::from(value) - low) / (high - low) } else { 1.0 })
    }

    /// The reason for the move, as far as the scores tell.
    fn reason(&self) -> Message {
        let chosen = self.score_of(self.answer.explanation.square).map(|score| score.value);
        let top = self.scores().iter().map(|score| score.value).max();
        let is_tied = |score: &&Score| Some(score.value) == top && !score.bound.is_cut_short();
        match (chosen, self.scores().iter().filter(is_tied).count()) {
            _ if self.position.moves().len() == 1 => {
                msg!("That is its only legal move.", "打てるマスは、そこだけです。")
            }
            _ if top.is_none() && self.answer.statements.is_some() => msg!(
                "It reports no scores. A listing gives square S the score V with PRINT S,V.",
                "点数は出していません。PRINT S,V と書くと、マス S に点数 V をつけられます。"
            ),
            _ if top.is_none() => {
                msg!("It reports no scores for this board.", "この局面では、点数を出していません。")
            }
            (Some(value), ..=1) if chosen == top => msg!(
                "That has its highest score, {value}.",
                "そこが、いちばん高い点数 ({value} 点) のマスです。"
            ),
            (Some(value), tied) if chosen == top => msg!(
                "That is one of {tied} squares with its highest score, {value}.",
                "いちばん高い点数 ({value} 点) のマスは {tied} 個あり、そこはその 1 つです。"
            ),
            _ => msg!(
                "That is not the square to which it gave its highest score.",
                "そこは、いちばん高い点数をつけたマスではありません。"
            ),
        }
    }

    fn remarks(&self) -> Vec<Message> {
        let random = self.seed().map(|seed| {
            msg!(
                "It drew a random number (seed {seed}), so it may not always play there.",
                "ランダムな数を使ったので (シード {seed})、いつもそこに打つとはかぎりません。"
            )
        });
        let statements = self.answer.statements.map(|it| {
            msg!("It ran {ran}.", "{ran}を実行しました。", ran = count(it, Noun::Statement))
        });
        let nodes = self.answer.explanation.nodes.map(|it| count(it, Noun::Node));
        let nodes = nodes.map(|nodes| match &self.answer.tree_from {
            Some(twin) => msg!(
                "Its native twin, {twin}, looked at {nodes} (positions).",
                "ふたごの {twin} は、{nodes}を調べました。",
                nodes
            ),
            None => msg!("It looked at {nodes} (positions).", "{nodes}を調べました。", nodes),
        });
        [Some(self.reason()), random, statements, nodes].into_iter().flatten().collect()
    }

    fn map(&self) -> Diagram {
        let label = |square| match self.score_of(square) {
            Some(it) => Label::Score(bounded(it.value, it.bound), Some(self.heat(it.value))),
            None => Label::Score(Message::verbatim("?"), None),
        };
        let labels = self.position.moves().into_iter().map(|it| (it, label(it))).collect();
        Diagram { labels, ..Diagram::marked(self.position, Some(self.answer.explanation.square)) }
    }

    fn map_key(&self) -> Vec<Message> {
        let mut key =
            vec![msg!("Its move is the square in a frame.", "わくで囲んだマスが、選んだ手です。")];
        if self.scores().len() < self.position.moves().len() as usize {
            key.push(msg!(
                "A square with ? is legal, but was given no score.",
                "? は、打てるけれど点数のないマスです。"
            ));
        }
        if self.scores().iter().any(|score| score.bound == Bound::Estimate) {
            key.extend(Basis::Weights.key());
        }
        if self.scores().iter().any(|score| score.bound.is_cut_short()) {
            key.push(msg!(
                "A score with ≤ is at most that, so it looked no further.",
                "<= のマスは、その点数以下とわかったので、先読みをやめています。"
            ));
        }
        key
    }

    fn ranking(&self) -> Vec<Bar> {
        let Explanation { square, scores, .. } = &self.answer.explanation;
        let mut scores = scores.clone();
        scores.arrange_by_key(|score| (Reverse(score.value), score.square != *square));
        let bar = |score: Score| Bar {
            name: Message::verbatim(name_and_number(self.position.game(), score.square)),
            value: bounded(score.value, score.bound),
            heat: self.heat(score.value),
        };
        scores.into_iter().map(bar).collect()
    }

    /// How to read the tree.
    fn tree_key(&self) -> Vec<Message> {
        let [me, them] = self.sides();
        if self.tree.iter().any(|node| node.visits.is_some()) {
            return vec![
                msg!(
                    "60%/200 means that 200 random games went through that move, and {me} took 60% of their points.",
                    "60%/200 は、その手を通るランダムな試合を 200 回ためして、{me} の得点率が 60% だったという意味です。",
                    me
                ),
                msg!(
                    "Each side tries its better moves more often. A * marks the most tried, and a square's score is its games.",
                    "どちらの側も、よさそうな手ほど多くためします。* はいちばん多くためした手の印で、マスの点数は、ためした回数です。"
                ),
            ];
        }
        let mut key = vec![
            msg!(
                "Values are for {me}, who picks the highest; {them} picks the lowest.",
                "点数は {me} から見たものです。{me} は最も高い手を、{them} は最も低い手を選びます。",
                me,
                them
            ),
            match Node::count_pruned(&self.tree) {
                0 => msg!(
                    "Nothing was pruned at the levels shown.",
                    "この深さまでに、枝かりした手はありません。"
                ),
                pruned => msg!(
                    "Pruned at the levels shown: {moves}, never looked at.",
                    "この深さまでに {moves}を枝かりしました。その手は調べていません。",
                    moves = count(pruned, Noun::Move)
                ),
            },
            msg!("A * marks each pick.", "* は、選んだ手の印です。"),
        ];
        if Node::has_bounds(&self.tree) {
            key.push(msg!(
                "≤ is at most and ≥ is at least: knowing that, it looked no further.",
                "<= は「以下」、>= は「以上」です。そうわかったところで、先読みをやめています。"
            ));
        }
        key
    }
}
