//! `game`: a player joined to a whole game, in the slots of a real board.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::inputs::load_player;
use super::{Command, Notes};
use crate::arena::real_board::{RealBoardTime, roughly};
use crate::arena::verify::games::{Joined, StandaloneCheck};
use crate::games::Game;
use crate::i18n::{Localize, Message, msg};
use crate::jobs::{Context, Post, Run, Single, Work};
use crate::listing;
use crate::players::{Entrant, Limits, PlayerName, game_for};
use crate::report::{Block, Cell, Document, Report, Table};
use crate::standalone::{self, Obstacle, PLAYER_SLOT, Thinking};
use crate::storage::Disk;

#[derive(Deserialize)]
pub struct Request {
    /// A bundled native player stands for its twin in BASIC.
    pub player: PlayerName,
    pub game: Option<Game>,
    #[serde(default)]
    pub limits: Limits,
}

/// Making the game and checking it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Joining {
    player: Entrant,
    /// What the game's title calls the player.
    title: String,
    game: Game,
}

impl Work for Joining {
    type Slice = ();
    type Output = Result<Joined, Message>;
    type Cache = ();

    fn run(&self, (): (), (): &mut (), context: &Context, post: Post<Self>) {
        let joined = self.join(context);
        if !context.is_stopped() {
            post(joined);
        }
    }
}

impl Joining {
    fn join(&self, context: &Context) -> Result<Joined, Message> {
        Joined::of(&self.player, &self.title, self.game, context)
    }
}

impl Request {
    /// The long check of the slots in `disk`, or else of a game that is made now.
    pub fn check(
        self,
        disk: Option<&Path>,
        context: &Context,
        notes: &mut Notes,
    ) -> Result<StandaloneCheck, Message> {
        let joining = self.load(context, notes)?;
        let (name, slots) = match disk {
            Some(folder) => {
                let slots = standalone::disk::read(&Disk::new(folder, context.host));
                (folder.display().to_string(), slots.map_err(|error| error.localize())?)
            }
            None => (joining.player.name().into(), joining.join(context)?.standalone.slots),
        };
        if slots.is_empty() {
            return Err(msg!(
                "{name} has nothing in slot 0",
                "{name} のスロット 0 には、何も入っていません。"
            ));
        }
        Ok(StandaloneCheck { name, game: joining.game, slots, player: joining.player })
    }

    fn load(self, context: &Context, notes: &mut Notes) -> Result<Joining, Message> {
        let host = context.host;
        let name = self.player.resolved(host);
        if name.is_engine() {
            return Err(Obstacle::NoListing.localize());
        }
        let game = self.game.unwrap_or_else(|| game_for([&name], host));
        let mut load = |name: &PlayerName| {
            load_player(name, &game.start(), &self.limits, context, notes)
                .map_err(|it| it.localize())
        };
        let mut player = load(&name)?;
        if player.basic_player().is_none() {
            let twin =
                format!("basic:{name}").parse().map_err(|_| Obstacle::NoListing.localize())?;
            player = load(&twin)?;
        }
        let title = match name.path() {
            Some(path) => {
                // A pipe can be read only once, and that was for loading.
                let text = host.is_file(path).then(|| host.read_file(path).ok()).flatten();
                let own_name = text.and_then(|text| listing::parse(&text).ok()?.name());
                own_name
                    .unwrap_or_else(|| path.file_stem().unwrap_or_default().display().to_string())
            }
            None => player.name().split(':').nth(1).unwrap_or_default().into(),
        };
        Ok(Joining { player, title, game })
    }
}

impl Command for Request {
    type Job = Single<Joining>;
    type Error = Message;

    fn prepare(self, context: &Context, notes: &mut Notes) -> Result<Self::Job, Message> {
        self.load(context, notes).map(Single::new)
    }

    fn report(job: &Self::Job, _run: Run) -> Result<impl Report, Message> {
        GameReport::of(job)
    }
}

pub struct GameReport<'a> {
    name: &'a str,
    pub joined: &'a Joined,
}

#[derive(Serialize)]
struct GameData<'a> {
    player: &'a str,
    game: Game,
    slots: Vec<SlotData<'a>>,
    minified: bool,
    screen_while_thinking: Thinking,
    games_checked: u64,
    moves_compared: u64,
    real_board_seconds: RealBoardTime,
    game_seconds: f64,
    caveats: Vec<String>,
}

#[derive(Serialize)]
struct SlotData<'a> {
    slot: usize,
    size: usize,
    /// The slot's file in a disk's folder.
    text: String,
    bytes: &'a [u8],
}

impl<'a> GameReport<'a> {
    pub fn of(job: &'a Single<Joining>) -> Result<Self, Message> {
        let stopped = || msg!("stopped before the game was made", "ゲームができる前に止めました。");
        let joined = job.output.as_ref().ok_or_else(stopped)?.as_ref().map_err(Message::clone)?;
        Ok(Self { name: job.input().player.name(), joined })
    }

    fn slots(&self) -> Table {
        let standalone = &self.joined.standalone;
        let row = |(slot, bytes): (usize, &Vec<u8>)| {
            let contents = match slot {
                0 => msg!("the title", "はじめの画面"),
                1 => msg!("the rules", "ルール"),
                PLAYER_SLOT if standalone.is_minified => {
                    msg!("the player, minified", "短くしたプレイヤー")
                }
                PLAYER_SLOT => msg!("the player", "プレイヤー"),
                _ => msg!("the player's table", "プレイヤーの表"),
            };
            vec![contents.into(), Cell::verbatim(slot), Cell::verbatim(bytes.len())]
        };
        Table {
            header: vec![Message::default(), msg!("slot", "スロット"), msg!("bytes", "バイト")],
            rows: standalone.slots.iter().enumerate().map(row).collect(),
        }
    }
}

impl Report for GameReport<'_> {
    fn document(&self) -> Document {
        let (name, Joined { standalone, games, timing }) = (self.name, self.joined);
        let mut pace = vec![
            timing.of_player().sentence(name),
            msg!(
                "Between two of your turns, the game itself takes {time} more.",
                "自分の番から次の番までに、ゲームそのものも{time}かかります。",
                time = roughly(timing.of_game())
            ),
        ];
        pace.extend(match standalone.thinking {
            Thinking::Board => None,
            Thinking::Dark => Some(msg!(
                "The player may use the screen as memory, so that goes dark while it thinks.",
                "プレイヤーが画面をメモリーとして使うことがあるので、考えている間は画面が暗くなります。"
            )),
            Thinking::Memory => Some(msg!(
                "The player may use the screen as memory, so while it thinks you see that and not the board.",
                "プレイヤーが画面をメモリーとして使うことがあるので、考えている間は、ボードのかわりにその中身が見えます。"
            )),
        });
        let mut blocks = vec![Block::Table(self.slots()), Block::Text(Message::sentences(pace))];
        if !standalone.caveats.is_empty() {
            blocks.push(Block::Heading(msg!(
                "In other games it might differ",
                "ほかの試合では、手がちがうかもしれません"
            )));
            blocks.extend(standalone.caveats.iter().map(|it| Block::Text(it.localize())));
        }
        Document {
            title: msg!(
                "A game of {game} against {name}",
                "{name} と戦う{game}",
                game = standalone.game.name()
            ),
            subtitle: msg!(
                "Played through its keys for {games} games, it made the player's own move all {moves} times.",
                "キーをおして {games} 試合ためすと、{moves} 手が全部、プレイヤーと同じ手でした。",
                moves = timing.moves
            ),
            blocks,
        }
    }

    fn data(&self) -> impl Serialize {
        let Joined { standalone, games, timing } = self.joined;
        let slots = standalone.slots.iter().enumerate();
        GameData {
            player: self.name,
            game: standalone.game,
            slots: slots
                .map(|(slot, bytes)| SlotData {
                    slot,
                    size: bytes.len(),
                    text: listing::to_slot_text(bytes),
                    bytes,
                })
                .collect(),
            minified: standalone.is_minified,
            screen_while_thinking: standalone.thinking,
            games_checked: *games,
            moves_compared: timing.moves,
            real_board_seconds: timing.of_player(),
            game_seconds: timing.of_game(),
            caveats: standalone.caveats.iter().map(|it| it.localize().english().into()).collect(),
        }
    }
}
