//! One of our players as an engine that speaks the Go Text Protocol, version 2.
//!
//! Controllers differ on passes: some send them and some leave them out. Both are taken.

use crate::games::{Color, Game, Position, Record, Square};
use crate::jobs::Context;
use crate::players::{Entrant, Forfeit, Player, Seed, Turn};

const COMMANDS: [&str; 19] = [
    "protocol_version",
    "name",
    "version",
    "known_command",
    "list_commands",
    "quit",
    "list_games",
    "set_game",
    "boardsize",
    "clear_board",
    "komi",
    "play",
    "genmove",
    "reg_genmove",
    "undo",
    "showboard",
    "final_score",
    "time_settings",
    "time_left",
];

type Answer = Result<String, &'static str>;
const SYNTAX_ERROR: &str = "syntax error";

pub struct GtpServer {
    name: String,
    /// One for each colour, since a controller may ask for both and each has its own memory.
    players: [Box<dyn Player>; 2],
    record: Record,
    /// For each move that `undo` can take back, whether it was a pass.
    passes: Vec<bool>,
    seed: Seed,
    games: u64,
    forfeit: Option<Forfeit>,
}

/// What the server says to one command.
pub struct Reply {
    /// With the empty line that ends it.
    pub text: String,
    /// Why the player resigned, if it did.
    pub forfeit: Option<Forfeit>,
    /// Whether the command was `quit`.
    pub is_last: bool,
}

impl GtpServer {
    /// No command needs a longer line, in bytes. A reader need not keep more of one than this.
    pub const LONGEST_LINE: usize = 4096;

    pub fn new(entrant: &Entrant, start: Position, seed: Seed) -> Self {
        let mut server = Self {
            name: format!("sanmoku {}", crate::text::printable(entrant.name())),
            players: [entrant.player(), entrant.player()],
            record: Record::new(start),
            passes: Vec::new(),
            seed,
            games: 0,
            forfeit: None,
        };
        server.clear_board();
        server
    }

    /// Carries out `line`. `None` if it holds no command. A forfeit is answered with `resign`.
    pub fn reply(&mut self, line: &[u8], context: &Context) -> Option<Reply> {
        let line = &line[..line.len().min(Self::LONGEST_LINE)];
        let is_whole = line.ends_with(b"\n") || line.len() < Self::LONGEST_LINE;
        let line = String::from_utf8_lossy(line).to_lowercase();
        let (line, has_comment) =
            line.split_once('#').map_or((&*line, false), |(line, _)| (line, true));
        let line = line.replace('\t', " ").replace(|c: char| c.is_control() || c == '\u{FEFF}', "");
        let words: Vec<_> = line.split_whitespace().collect();
        let (id, words) = match words.split_first()? {
            (id, rest) if id.bytes().all(|byte| byte.is_ascii_digit()) => (*id, rest),
            _ => ("", &words[..]),
        };
        let answer = match is_whole || has_comment {
            true => self.answer(words, context),
            false => Err("line too long"),
        };
        let text = match answer {
            Ok(answer) => format!("={id} {answer}\n\n"),
            Err(complaint) => format!("?{id} {complaint}\n\n"),
        };
        Some(Reply { text, forfeit: self.forfeit.take(), is_last: words == ["quit"] })
    }

    fn answer(&mut self, words: &[&str], context: &Context) -> Answer {
        let size = self.record.start().game().size();
        match *words {
            ["protocol_version"] => return Ok("2".into()),
            ["name"] => return Ok(self.name.clone()),
            ["version"] => return Ok(env!("CARGO_PKG_VERSION").into()),
            ["known_command", command] => return Ok(COMMANDS.contains(&command).to_string()),
            ["list_commands"] => return Ok(COMMANDS.join("\n")),
            ["list_games"] => return Ok(self.game_names().join("\n")),
            ["set_game", ref name @ ..] if !name.is_empty() => {
                let name = name.concat().replace('-', "");
                if !self.game_names().iter().any(|known| known.eq_ignore_ascii_case(&name)) {
                    return Err("unsupported game");
                }
                self.clear_board();
            }
            ["genmove", side] => return Ok(self.generate(color(side)?, true, context)),
            ["reg_genmove", side] => return Ok(self.generate(color(side)?, false, context)),
            ["showboard"] => {
                return Ok(format!("\n{}", self.record.position().diagram().trim_end()));
            }
            ["final_score"] => return self.final_score(),
            ["quit"] | ["komi", _] | ["time_settings", _, _, _] | ["time_left", _, _, _] => {}
            ["boardsize", asked]
                if asked.parse::<u32>().map_err(|_| SYNTAX_ERROR)? != size as u32 =>
            {
                return Err("unacceptable size");
            }
            ["boardsize", _] | ["clear_board"] => self.clear_board(),
            ["play", side, vertex] => self.play(color(side)?, vertex)?,
            ["undo"] => {
                if !self.passes.pop().ok_or("cannot undo")? {
                    self.record.undo();
                }
            }
            [command, ..] if COMMANDS.contains(&command) => return Err(SYNTAX_ERROR),
            _ => return Err("unknown command"),
        }
        Ok(String::new())
    }

    /// What controllers call the game that is served. Most know reversi only by its trade name.
    fn game_names(&self) -> &'static [&'static str] {
        match self.record.start().game() {
            Game::Reversi => &["Othello", "Reversi"],
            Game::TicTacToe => &["TicTacToe"],
        }
    }

    fn clear_board(&mut self) {
        self.games += 1;
        for (index, player) in self.players.iter_mut().enumerate() {
            player.start_game(self.seed.child(self.games).child(index as u64).random());
        }
        self.record = Record::new(self.record.start());
        self.passes.clear();
    }

    fn is_to_move(&self, side: Color) -> bool {
        Turn::after(&self.record).is_some_and(|turn| turn.position.to_move() == side)
    }

    fn play(&mut self, side: Color, vertex: &str) -> Result<(), &'static str> {
        const ILLEGAL: &str = "illegal move";
        let is_pass = vertex == "pass";
        if is_pass {
            let had_no_move = self.record.just_passed() || self.record.position().is_over();
            (had_no_move && !self.is_to_move(side)).then_some(()).ok_or(ILLEGAL)?;
        } else {
            let square = Square::parse(vertex).ok_or(SYNTAX_ERROR)?;
            self.is_to_move(side).then_some(()).ok_or(ILLEGAL)?;
            self.record.play(square).map_err(|_| ILLEGAL)?;
        }
        self.passes.push(is_pass);
        Ok(())
    }

    fn generate(&mut self, side: Color, and_play: bool, context: &Context) -> String {
        let player = &mut self.players[side as usize];
        let vertex = match Turn::after(&self.record).filter(|turn| turn.position.to_move() == side)
        {
            None => Ok("pass".into()),
            Some(turn) if and_play => {
                player.choose(&turn, context).map(|square| square.to_string())
            }
            Some(turn) => player.fork().choose(&turn, context).map(|square| square.to_string()),
        };
        match vertex {
            Ok(vertex) if !and_play => vertex,
            // The controller counts even a pass out of turn as a move, and may take it back.
            Ok(vertex) if vertex == "pass" => {
                self.passes.push(true);
                vertex
            }
            Ok(vertex) => {
                self.play(side, &vertex).expect("players answer with legal squares");
                vertex
            }
            Err(forfeit) => {
                self.forfeit = Some(forfeit);
                "resign".into()
            }
        }
    }

    fn final_score(&self) -> Answer {
        let position = self.record.position();
        let lead = position.score(crate::games::Scoring::Tournament).abs();
        match position.winner() {
            _ if !position.is_over() => Err("cannot score"),
            Some(Color::Black) => Ok(format!("B+{lead}")),
            Some(Color::White) => Ok(format!("W+{lead}")),
            None => Ok("0".into()),
        }
    }
}

fn color(word: &str) -> Result<Color, &'static str> {
    match word {
        "b" | "black" => Ok(Color::Black),
        "w" | "white" => Ok(Color::White),
        _ => Err(SYNTAX_ERROR),
    }
}
