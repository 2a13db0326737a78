//! Why a game might play differently from its player, and why none can be made.

use serde::{Deserialize, Serialize};

use super::placement::MOST_KEPT;
use crate::i18n::{Localize, Message, msg};
use crate::players::Forfeit;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Caveat {
    Budget { line: i16 },
    Surroundings { line: i16 },
    Unbounded,
    TextMoved,
    ProgramForgotten,
    ScreenForgotten,
    ShortRows,
    PrintDropped,
}

impl Localize for Caveat {
    fn localize(&self) -> Message {
        match self {
            Self::Budget { line } => msg!(
                "Line {line} asks VER(100), but a real board has no budget. In the game it is always 100, so the player never stops early.",
                "{line} 行目で VER(100) を使っていますが、本物のマシンには命令数の上限がありません。ゲームではいつも 100 になるので、とちゅうで考えるのをやめません。"
            ),
            Self::Surroundings { line } => msg!(
                "Line {line} looks at the clock, the keys or something else around the player. Those are not as they are in a match.",
                "{line} 行目で、時計やキーなど、まわりの様子を調べています。それは、対戦のときと同じにはなりません。"
            ),
            Self::Unbounded => msg!(
                "There is no proof of which addresses the player uses. It must not depend on where its lines are stored, or touch anything from #1002 on.",
                "プレイヤーがどのアドレスを使うか、確かめきれませんでした。自分の行が置かれた場所をあてにしたり、#1002 から先を使ったりすると、手が変わります。"
            ),
            Self::TextMoved => msg!(
                "The player may read its own text, and some of that had to move to make a way back to the game.",
                "プレイヤーは自分のプログラムの文字を読むかもしれませんが、ゲームにもどる命令を入れるために、その一部を動かしました。"
            ),
            Self::ProgramForgotten => msg!(
                "The player may write in its program area, which is loaded afresh for each move.",
                "プレイヤーはプログラムの場所に書きこむかもしれませんが、そこは 1 手ごとに読みこみ直されます。"
            ),
            Self::ScreenForgotten => msg!(
                "The way back to the game has to be typed on the screen, so the player finds nothing there that it left before.",
                "ゲームにもどる命令を画面に打ちこむ必要があるので、プレイヤーが画面に残したものは、次の手までに消えます。"
            ),
            Self::ShortRows => msg!(
                "The player finds a screen of 16 by 12 letters, not 32 by 24.",
                "プレイヤーが使う画面は、32×24 文字ではなく 16×12 文字になります。"
            ),
            Self::PrintDropped => msg!(
                "The player may read the screen, and in the game what it prints does not go there. Start it with LC 0,-1 to have the same in a match.",
                "プレイヤーは画面を読むかもしれませんが、ゲームでは PRINT したものが画面に入りません。はじめに LC 0,-1 と書くと、対戦でも同じになります。"
            ),
        }
    }
}

#[derive(Clone, Debug)]
pub enum Obstacle {
    NoListing,
    UntidyLines,
    UsesFiles {
        line: i16,
    },
    Forfeits(Box<Forfeit>),
    /// The player and its way back need this many bytes.
    NoRoom {
        size: usize,
    },
    NoRoomInLine {
        line: i16,
    },
    RewritesTooMuch {
        size: usize,
    },
    TooMuchMemory {
        excess: usize,
    },
}

impl Localize for Obstacle {
    fn localize(&self) -> Message {
        match self {
            Self::NoListing => msg!(
                "Only a player in BASIC can run on a real board.",
                "本物のマシンで動かせるのは、BASIC で書いたプレイヤーだけです。"
            ),
            Self::UntidyLines => msg!(
                "Its program area does not hold ordinary lines.",
                "プログラムの場所に、ふつうの行ではないものが入っています。"
            ),
            Self::UsesFiles { line } => msg!(
                "Line {line} uses a slot, which a player may not do.",
                "{line} 行目でスロットを使っています。プレイヤーはスロットを使えません。"
            ),
            Self::Forfeits(forfeit) => msg!(
                "It forfeits a game against random: {why}",
                "ランダムとの試合で、反則負けになります。{why}",
                why = forfeit.localize()
            ),
            Self::NoRoom { size } => msg!(
                "It needs {size} bytes in its slot, which has 1024.",
                "スロットには 1024 バイトしか入りませんが、{size} バイト必要です。"
            ),
            Self::NoRoomInLine { line } => msg!(
                "There is no room in or after line {line} for a way back to the game.",
                "{line} 行目の中やあとに、ゲームにもどる命令を入れる場所がありません。"
            ),
            Self::RewritesTooMuch { size } => msg!(
                "It changes a stretch of {size} bytes of its program area, and a game has room to keep {MOST_KEPT}.",
                "プログラムの場所を {size} バイトにわたって書きかえますが、ゲームが覚えておけるのは {MOST_KEPT} バイトまでです。"
            ),
            Self::TooMuchMemory { excess } => msg!(
                "The memory that it starts with takes {excess} bytes more than the four slots have left.",
                "はじめに入れておくメモリーが大きくて、4 つのスロットに {excess} バイト入りきりません。"
            ),
        }
    }
}
