//! Why a name gives no player.

use std::io;
use std::ops::RangeInclusive;

use super::ladder;
use crate::games::Game;
use crate::host::FileError;
use crate::i18n::{Localize, Message, msg};
use crate::listing::Problem;
use crate::machine::LineNumber;

#[derive(Debug)]
pub enum PlayerError {
    /// No bundled player of `game` has the name.
    Unknown {
        game: Game,
        hint: Hint,
    },
    NoTwin {
        name: String,
        game: Game,
    },
    TwinTooDeep,
    NoSuchFile {
        has_colon: bool,
    },
    File(FileError),
    Listing(Problem),
    EmptyListing,
    WrongGame {
        declared: Game,
        game: Game,
    },
    NoSuchParameter {
        player: &'static str,
        name: String,
        known: Vec<&'static str>,
    },
    OutOfRange {
        name: String,
        range: RangeInclusive<i16>,
    },
    /// No line of a listing sets the parameter.
    ParameterNotSet {
        name: String,
        value: i16,
        known: Vec<String>,
    },
    ParameterDoesNotFit {
        name: String,
        value: i16,
        line: LineNumber,
    },
    EngineHasNoParameters,
    EngineNeedsStandardBoard,
    CannotStart {
        program: String,
        cause: io::Error,
    },
    Interrupted,
    /// It was to be trained, but is native or a listing without `@LEARN`.
    DoesNotLearn {
        is_listing: bool,
        game: Game,
    },
    /// `train` wrote the listing, which has no `@LEARN` and is no longer a network of pairs.
    ChangedSinceTrained,
}

/// What an unknown name may have meant.
#[derive(Debug)]
pub enum Hint {
    None,
    OtherGame,
    Person,
    WholeGame,
    Parameter,
    Similar(String),
}

impl Localize for PlayerError {
    fn localize(&self) -> Message {
        match self {
            Self::Unknown { game, hint } => unknown(*game, hint),
            Self::NoTwin { name, game } => msg!(
                "{name} has no BASIC twin for {game}",
                "{game}の {name} には、BASIC のふたごがありません。",
                game = game.name()
            ),
            Self::TwinTooDeep => msg!(
                "in BASIC there is memory for a depth of {most} at most",
                "BASIC ではメモリーが足りないので、深さは {most} までです。",
                most = ladder::DEEPEST_TWIN_SEARCH
            ),
            Self::NoSuchFile { has_colon: false } => {
                msg!("there is no such file", "そのファイルはありません。")
            }
            Self::NoSuchFile { has_colon: true } => msg!(
                "there is no such file; a parameter is written as in mine.bas:depth=4",
                "そのファイルはありません。パラメーターは mine.bas:depth=4 のように書きます。"
            ),
            Self::File(error) => error.localize(),
            Self::Listing(problem) => problem.localize(),
            Self::EmptyListing => msg!(
                "there is no program in it; the smallest player is `10 M=[64]`",
                "プログラムが入っていません。いちばん短いプレイヤーは `10 M=[64]` です。"
            ),
            Self::WrongGame { declared, game } => msg!(
                "it says GAME={declared}, but the game is {game}",
                "GAME={declared} と書いてありますが、いまのゲームは{game}です。",
                declared = declared.key().to_uppercase(),
                game = game.name()
            ),
            Self::NoSuchParameter { player, name, known } if known.is_empty() => msg!(
                "{player} has no parameter `{name}`; it has none",
                "{player} にはパラメーターがないので、`{name}` は使えません。"
            ),
            Self::NoSuchParameter { player, name, known } => msg!(
                "{player} has no parameter `{name}`; it has {known}",
                "{player} に `{name}` というパラメーターはありません。あるのは {known} です。",
                known = known.join(", ")
            ),
            Self::OutOfRange { name, range } => msg!(
                "{name} must be from {low} to {high}",
                "{name} は {low} から {high} までの数にしてください。",
                low = range.start(),
                high = range.end()
            ),
            Self::ParameterNotSet { name, value, known } => not_set(name, *value, known),
            Self::ParameterDoesNotFit { name, value, line } => msg!(
                "with {name}={value} in line {line}, the listing no longer fits in memory",
                "{line} 行を {name}={value} にすると、プログラムがメモリーに入りきりません。"
            ),
            Self::EngineHasNoParameters => msg!(
                "an outside engine has no parameters",
                "外部エンジンにはパラメーターがありません。"
            ),
            Self::EngineNeedsStandardBoard => msg!(
                "GTP has no way to send a board, so an engine can only play on the standard one",
                "GTP ではボードを送れないので、外部エンジンはふつうのボードでしか戦えません。"
            ),
            Self::CannotStart { program, cause } => msg!(
                "cannot start {program}: {cause}",
                "{program} を動かせません: {cause}",
                cause = cause.localize()
            ),
            Self::DoesNotLearn { is_listing, game } => does_not_learn(*is_listing, *game),
            Self::ChangedSinceTrained => msg!(
                "it has been changed since it was trained, and can learn no more. Either its line @LEARN is gone, or it came from pairs, whose code and strings must stay as they were. Copying can turn a \\ in those strings into ¥.",
                "学習のあとで書きかえられていて、続きを学べません。@LEARN の行がなくなったか、pairs から作ったプログラムの命令や文字列が変わっています。コピーしたときに、文字列の中の \\ (バックスラッシュ) が ¥ に変わることがあります。"
            ),
            Self::Interrupted => {
                msg!("it was interrupted while it was starting", "動き出す前に止められました。")
            }
        }
    }
}

fn unknown(game: Game, hint: &Hint) -> Message {
    let names = Vec::from_iter(ladder::players(game).map(|player| player.name)).join(", ");
    let game = game.name();
    let problem = match hint {
        Hint::None => msg!("there is no such player.", "そのプレイヤーはいません。"),
        Hint::OtherGame => {
            msg!("it does not play {game}.", "このプレイヤーは{game}ができません。", game)
        }
        Hint::Person => msg!(
            "a person can play only with `sanmoku play`.",
            "人が打てるのは `sanmoku play` のときだけです。"
        ),
        Hint::WholeGame => msg!(
            "that is a whole game; its rule is the player lines.",
            "それはゲーム全体のプログラムです。同じ打ち方のプレイヤーは lines です。"
        ),
        Hint::Parameter => msg!(
            "a parameter is written as in weighted:switch=40.",
            "パラメーターは weighted:switch=40 のように書きます。"
        ),
        Hint::Similar(name) => msg!(
            "there is no such player. Did you mean {name}?",
            "そのプレイヤーはいません。{name} のことですか?"
        ),
    };
    let choices = msg!(
        "The {game} players are {names}; also basic:NAME, FILE.bas and gtp:COMMAND.",
        "{game}のプレイヤーは {names} です。basic:名前、ファイル.bas、gtp:コマンド も使えます。",
        game
    );
    Message::lines([problem, choices])
}

fn does_not_learn(is_listing: bool, game: Game) -> Message {
    let problem = match is_listing {
        true => msg!(
            "it has no line @LEARN, so it does not learn.",
            "@LEARN の行がないので、このプレイヤーは学習しません。"
        ),
        false => msg!("it does not learn.", "このプレイヤーは学習しません。"),
    };
    let how = msg!(
        "A listing learns if it has a line such as `200 @LEARN`, after an END. It is run from there when each game is over, with M=1 for a win, 0 for a draw and -1 for a loss.",
        "END のあとに `200 @LEARN` のような行があるプログラムは、学習できます。1 試合終わるたびに、その行から実行されます。そのとき M は、勝ちなら 1、引き分けなら 0、負けなら -1 です。"
    );
    let learners = super::learning::PLAYERS.iter().filter(|it| it.games.contains(&game));
    let bundled = msg!(
        "The {game} players that learn are {names}.",
        "{game}で学習するプレイヤーは {names} です。",
        game = game.name(),
        names = Vec::from_iter(learners.map(|it| it.name)).join(", ")
    );
    Message::lines([problem, how, bundled])
}

fn not_set(name: &str, value: i16, known: &[String]) -> Message {
    let name = name.to_ascii_uppercase();
    let example = match name.len() {
        1 => format!("5 {name}={value}"),
        _ => format!("5 K={value}:'{name}"),
    };
    match known.join(", ").as_str() {
        "" => msg!(
            "no line sets {name}; a parameter is a line such as `{example}`",
            "{name} を決めている行がありません。パラメーターは `{example}` のような行で作ります。"
        ),
        known => msg!(
            "no line sets {name} (it has {known}); a parameter is a line such as `{example}`",
            "{name} を決めている行がありません (あるのは {known} です)。パラメーターは `{example}` のような行で作ります。"
        ),
    }
}
