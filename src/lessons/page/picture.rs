//! The pictures on a page, as data.

use serde::{Deserialize, Serialize};

use crate::apps::view::{Board, Label, Mark};
use crate::games::{Color, Game, Position, parse_boards, shapes};
use crate::players::{Seed, Turn};

/// A board with a few words under it. The course calls a square by its number, so a host draws no
/// letters or numbers along the sides.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Figure {
    pub board: Board,
    pub caption: String,
}

impl Figure {
    /// Reads a position or a shape's name, and then lines such as `chosen: 3 7`.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let mut lines = text.lines();
        let name = lines.next()?;
        let position = shapes::named(name).or_else(|| parse_boards(name).ok()?.pop())?;
        let (game, mut board, mut caption) = (position.game(), Board::new(position), String::new());
        let label = |(square, text)| Label { square, text, note: String::new(), heat: None };
        for line in lines {
            match line.split_once(": ")? {
                ("caption", words) => caption = words.into(),
                ("labels", "numbers") => {
                    let numbered = game.squares().map(|it| (it, game.number_of(it).to_string()));
                    board.labels = numbered.map(label).collect();
                }
                ("labels", words) => {
                    let given = game.squares().zip(words.split_whitespace().map(String::from));
                    board.labels = given.filter(|(_, text)| text != ".").map(label).collect();
                }
                ("chosen", numbers) => {
                    for number in numbers.split(' ') {
                        board.marks.push((game.squares().nth(number.parse().ok()?)?, Mark::Chosen));
                    }
                }
                _ => return None,
            }
        }
        board.labels.retain(|label| position.empty().contains(label.square));
        Some(Self { board, caption })
    }
}

/// The top left of the machine's screen, with numbered columns and rows and one character on it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Screen {
    pub columns: usize,
    pub rows: usize,
    pub x: usize,
    pub y: usize,
    pub character: char,
}

/// A place in a search tree.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Node {
    pub text: String,
    pub children: Vec<Node>,
}

impl Node {
    /// Reads an outline in which each level is indented by two more spaces.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let leaf = |line: &str| Self { text: line.trim().into(), children: Vec::new() };
        let mut lines = text.lines();
        let mut root = leaf(lines.next()?);
        for line in lines {
            let depth = (line.len() - line.trim_start().len()) / 2;
            let parent = (1..depth).try_fold(&mut root, |node, _| node.children.last_mut())?;
            parent.children.push(leaf(line));
        }
        Some(root)
    }
}

/// How matches came out between two players that both move at random, and so are equally strong.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Luck {
    /// The games in each match.
    pub games: u32,
    /// How many matches the first player ended with a score nearest to 0%, 10% and so on to 100%.
    pub matches: [u32; 11],
}

impl Luck {
    pub const MATCHES: u32 = 100;

    /// Plays the matches, with colours alternating and always from the same seed.
    pub(super) fn of_matches(games: u32) -> Self {
        let mut matches = [0; 11];
        for index in 0..Self::MATCHES {
            let seed = Seed(1).child(index.into());
            let half_points = |(color, game)| match random_game(seed.child(game)).winner() {
                Some(winner) => 2 * u32::from(winner == color),
                None => 1,
            };
            let colors = Color::BOTH.into_iter().cycle().zip(0..games.into());
            let total: u32 = colors.map(half_points).sum();
            // A score such as 45% goes up and down by turns, so that no bar is favoured.
            matches[((10 * total + games - index % 2) / (2 * games)) as usize] += 1;
        }
        Self { games, matches }
    }
}

fn random_game(seed: Seed) -> Position {
    let (mut position, mut random) = (Game::Reversi.start(), seed.random());
    while let Some(Turn { moves, .. }) = Turn::at(position) {
        let square = moves.into_iter().nth(random.rnd(moves.len() as i16) as usize);
        position = position.play(square.expect("it is one of them")).skip_pass();
    }
    position
}
