//! The small languages of the command line, and GTP.

use std::io::Cursor;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::apps::KeyScript;
use crate::arena::GtpServer;
use crate::games::{Game, Record, parse_boards};
use crate::host::{Connection, Host, Silence};
use crate::i18n::Localize;
use crate::jobs::Context;
use crate::listing::decode_text;
use crate::players::gtp::client::{Client, read_line};
use crate::players::{Entrant, Limits, PlayerName, Reason, Seed, Turn, Variation};

/// Reads a `--keys` file.
pub fn key_script(file: &[u8]) {
    if let Ok(mut script) = KeyScript::parse(&decode_text(file)) {
        let last = script.last_frame().unwrap_or(0);
        while script.next_due(last).is_some() {}
        assert_eq!(script.last_frame(), None);
    }
}

/// Reads boards. Each must survive being written out, and be playable to the end.
pub fn board(file: &[u8]) {
    for position in parse_boards(&decode_text(file)).unwrap_or_default() {
        assert_eq!(parse_boards(&position.to_string()), Ok(vec![position]));
        let mut record = Record::new(position);
        while let Some(square) = record.position().moves().into_iter().next() {
            record.play(square).unwrap();
        }
        assert!(record.position().is_over());
    }
}

/// Reads the moves of either game, which must survive being written out.
pub fn record(text: &[u8]) {
    for start in [Game::Reversi.start(), Game::TicTacToe.start()] {
        match Record::parse(start, &String::from_utf8_lossy(text)) {
            Ok(record) => assert_eq!(Record::parse(start, &record.to_string()), Ok(record)),
            Err(error) => assert!(error.localize().english().contains("record")),
        }
    }
}

/// Reads a player's name, which must survive being written out, and a sweep's values.
pub fn player_name(text: &[u8]) {
    let text = String::from_utf8_lossy(text);
    if let Ok(variation) = text.parse::<Variation>() {
        assert!(!variation.values.is_empty() && variation.values.is_sorted());
    }
    let Ok(name) = text.parse::<PlayerName>() else { return };
    assert_eq!(name.to_string().parse().as_ref(), Ok(&name));
    // Made-up text must never start a program or open a file.
    if !name.is_engine() && name.resolved(Host::usual()).path().is_none() {
        for game in [Game::Reversi, Game::TicTacToe] {
            _ = Entrant::load(
                &name,
                &game.start(),
                &Limits::default(),
                &Context::new(Host::usual()),
            );
        }
    }
}

/// Sends commands to the GTP server. Every answer must have the protocol's form. The same bytes
/// are then given to the client, as all that an outside engine says.
pub fn gtp(commands: &[u8]) {
    for game in [Game::Reversi, Game::TicTacToe] {
        let player = Entrant::bundled("random", game);
        let mut server = GtpServer::new(&player, game.start(), Seed(1));
        let context = crate::jobs::Context::new(crate::host::Host::usual());
        let lines = commands.split_inclusive(|&byte| byte == b'\n');
        for reply in lines.filter_map(|line| server.reply(line, &context)) {
            let text = &reply.text;
            assert_eq!(reply.forfeit, None);
            assert!(
                text.starts_with(['=', '?']) && text.find("\n\n") == Some(text.len() - 2),
                "{text}"
            );
        }
    }
    for game in [Game::Reversi, Game::TicTacToe] {
        engine_answers(commands, game);
    }
}

/// An engine that says `output` whatever it is asked, and then exits.
#[derive(Default)]
struct ScriptedEngine {
    output: Cursor<Vec<u8>>,
    commands: Vec<String>,
    /// The lines read so far that begin as answers and refusals do.
    replies: Vec<String>,
    has_exited: bool,
}

impl Connection for Arc<Mutex<ScriptedEngine>> {
    fn send(&mut self, command: &str, _time_limit: Duration) {
        let mut engine = self.lock().unwrap();
        assert_eq!(engine.commands.len(), engine.replies.len(), "each command waits for one reply");
        engine.commands.push(command.into());
    }

    fn receive(&mut self, _is_stopped: &dyn Fn() -> bool) -> Result<String, Silence> {
        let mut engine = self.lock().unwrap();
        assert!(!engine.has_exited, "the client went on waiting for an engine that had exited");
        let line = read_line(&mut engine.output);
        engine.has_exited = line.is_none();
        engine.replies.extend(line.clone().filter(|line| line.starts_with(['=', '?'])));
        line.ok_or(Silence::Exited)
    }

    fn complaint(&mut self) -> Option<String> {
        None
    }
}

/// Plays an engine as black against the first legal square, and gives the number of its moves.
/// Each must be a legal move that the engine named, and a forfeit must be one that it earned.
fn engine_answers(output: &[u8], game: Game) -> usize {
    let engine = ScriptedEngine { output: Cursor::new(output.into()), ..Default::default() };
    let (engine, context) = (Arc::new(Mutex::new(engine)), Context::new(Host::usual()));
    let mut client = Client::new(Box::new(engine.clone()), Duration::MAX);
    let (mut record, mut moves) = (Record::new(game.start()), 0);
    let mut outcome = client.greet(game, Duration::MAX, &context);
    while let (Ok(()), Some(turn)) = (&outcome, Turn::after(&record)) {
        if turn.position.to_move() != game.start().to_move() {
            record.play(turn.moves.first().unwrap()).unwrap();
            continue;
        }
        let answer = client.choose(&turn, &context);
        let ScriptedEngine { commands, replies, has_exited, .. } = &*engine.lock().unwrap();
        let was_asked = !has_exited && commands.last().unwrap().starts_with("genmove");
        let named = replies.last().and_then(|reply| reply.strip_prefix('=')).map(str::trim);
        let named = named.filter(|_| was_asked).and_then(crate::games::Square::parse);
        let legal = named.filter(|&square| turn.moves.contains(square));
        assert_eq!(answer.as_ref().ok(), legal.as_ref());
        if was_asked {
            let told = commands.iter().filter(|command| command.starts_with("play")).count();
            assert_eq!(told + moves, record.plies().len(), "it is told of each move once");
        }
        outcome = answer.map(|square| record.play(square).unwrap());
        moves += usize::from(outcome.is_ok());
    }
    if let Err(error) = outcome {
        let (reason, detail) = (error.reason(), error.localize().english().to_owned());
        assert!(matches!(reason, Reason::Engine | Reason::IllegalMove), "{reason:?}");
        assert!(detail.chars().count() < 300 && !detail.contains(char::is_control), "{detail:?}");
    }
    moves
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// The answers to the greeting, and to setting up the first game.
    const READY: &str = "= 2\n\n=\n\n=\n\n=\n\n=\n\n";

    #[test]
    fn only_a_whole_answer_is_taken_for_a_move() {
        let (gap, filler) = (" ".repeat(5000), "x".repeat(4096));
        for (output, moves) in [
            ("thinking\r\n= D3\r\n\r\n=\n\n= b3\n\n".to_owned(), 2),
            ("= a1\n\n".into(), 0),
            ("? d3\n\n".into(), 0),
            (format!("= d3{gap}no\n"), 0),
            (format!("{filler}= d3\n"), 0),
        ] {
            assert_eq!(engine_answers(format!("{READY}{output}").as_bytes(), Game::Reversi), moves);
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn any_answers_give_legal_moves_or_a_forfeit(
            output in "((= ?[a-dA-D][1-4]|= [a-c][1-3]|=|[=?]?.{0,9}|= resign|= pass)\r?\n\n?){0,12}"
        ) {
            gtp(format!("{READY}{output}").as_bytes());
        }
    }
}
