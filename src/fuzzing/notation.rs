//! The small languages of the command line, and GTP.

use crate::arena::GtpServer;
use crate::front::KeyScript;
use crate::games::{Game, Record, parse_boards};
use crate::listing::decode_text;
use crate::players::{Entrant, Limits, PlayerName, Seed, Variation};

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
            Err(error) => assert!(error.to_string().contains("record")),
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
    if !name.is_engine() && name.path().is_none() {
        for game in [Game::Reversi, Game::TicTacToe] {
            _ = Entrant::load(&name, &game.start(), &Limits::default());
        }
    }
}

/// Sends commands to the GTP server. Every answer must have the protocol's form.
pub fn gtp(commands: &[u8]) {
    for game in [Game::Reversi, Game::TicTacToe] {
        let player = Entrant::named("random", game).unwrap();
        let mut output = Vec::new();
        let mut server = GtpServer::new(&player, game.start(), Seed(1));
        server.serve(commands, &mut output, |forfeit| panic!("{forfeit}")).unwrap();
        let output = String::from_utf8(output).unwrap();
        assert!(output.split_terminator("\n\n").all(|it| it.starts_with(['=', '?'])), "{output}");
    }
    // The same bytes, as if an outside engine had answered with them.
    for line in String::from_utf8_lossy(commands).lines() {
        if let Some(Ok(answer)) = crate::players::engine_reply(line)
            && let Some(square) = crate::games::Square::parse(&answer)
        {
            assert_eq!(crate::games::Square::parse(&square.to_string()), Some(square));
        }
    }
}
