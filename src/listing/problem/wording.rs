//! What each problem with a listing is called, and what to do about it.

use super::{FileFormat, Halt, NumberUse, Obstacle, ProblemKind, did_you_mean};
use crate::i18n::{HAS_FLAGS, Message, msg};
use crate::listing::load::STATEMENTS_A_COMMAND;
use crate::listing::{LAST_LINE_NUMBER, MOST_ROWS};
use crate::machine::{Capacity, PROMPT_LINE_LENGTH};
use crate::text::printable;

impl ProblemKind {
    /// What is wrong.
    pub fn message(&self) -> Message {
        match self {
            Self::FileTooLarge => msg!(
                "the file is over 1 MB, which is too large for a listing",
                "このファイルは 1 MB より大きいので、プログラムとして読めません。"
            ),
            Self::TooManyRows => msg!(
                "the file has over {MOST_ROWS} lines, which is too many for a listing",
                "このファイルは {MOST_ROWS} 行より多いので、プログラムとして読めません。"
            ),
            Self::RowTooLong => msg!(
                "this line is far too long for a listing",
                "この行は、プログラムにしては長すぎます。"
            ),
            Self::Empty => msg!("the file is empty", "このファイルには何も書かれていません。"),
            Self::NoBasic => msg!(
                "there is no BASIC in this file, such as `10 PRINT 1`",
                "このファイルには、`10 PRINT 1` のような BASIC の行がありません。"
            ),
            Self::OtherFormat(format) => msg!(
                "this is {format}, not a text file",
                "これは{format}で、テキストファイルではありません。",
                format = format.name()
            ),
            Self::ZeroBytes => msg!(
                "this is not a text file: it holds zero bytes",
                "これはテキストファイルではありません。文字ではないデータ (コード 0) が入っています。"
            ),
            Self::NewerFormat(format) => msg!(
                "a newer sanmoku saved this file, in format {format}",
                "このファイルは、もっと新しい sanmoku が形式 {format} で保存したものです。"
            ),
            Self::DumpCutInLine(line) => msg!(
                "this dump of a slot ends in the middle of line {line}, so the rest is missing",
                "このスロットのデータは、行番号 {line} のとちゅうで切れていて、その先がありません。"
            ),
            Self::MoreWarnings(more) => {
                msg!("and {more} more warnings", "注意は、ほかにも {more} 個あります。")
            }

            Self::ReadAsKana => msg!(
                "read as the machine's own kana bytes, since as UTF-8 it has letters that the machine lacks",
                "UTF-8 として読むとマシンにない文字になるので、マシンのカナとして読みました。"
            ),
            Self::MayBeShiftJis(text) => msg!(
                "read as the machine's graphics, though in Shift_JIS it would say `{text}`",
                "ここはマシンの絵文字として読みました。Shift_JIS として読むと `{text}` になります。"
            ),
            Self::BlockReadAsCode13 => msg!(
                "`■` is read as code 13, since the file has OneFiveCrowd's other characters",
                "OneFiveCrowd の文字がほかにもあるので、`■` をコード 13 として読みました。"
            ),
            Self::MissingCharacter(c) => msg!(
                "the machine has no character {c}",
                "{c} という文字は、マシンにはありません。",
                c = shown(*c)
            ),
            Self::MissingCharacterInComment(c) => msg!(
                "the machine has no character {c}, so the comment has `?` instead",
                "{c} という文字はマシンにないので、コメントの中では `?` にしました。",
                c = shown(*c)
            ),
            Self::Accent(c) => msg!(
                "the machine has no accents: `{c}` is read as code #{code}",
                "マシンにはアクセントつきの文字がないので、`{c}` をコード #{code} として読みました。",
                code = format!("{:X}", u32::from(*c))
            ),

            Self::SkippedProse(text) => msg!(
                "skipped `{text}`, which is not BASIC",
                "`{text}` は BASIC ではないので、とばしました。"
            ),
            Self::SkippedNote(text) => msg!(
                "skipped `{text}`, which reads as a note on the listing and is not BASIC",
                "`{text}` は BASIC ではなく説明の文のようなので、とばしました。"
            ),
            Self::SkippedAside => {
                msg!("left out a `//` note", "`//` から後ろのメモは、とばしました。")
            }
            Self::BadLineNumber => msg!(
                "a line number is from 1 to {LAST_LINE_NUMBER}",
                "行番号に使えるのは、1 から {LAST_LINE_NUMBER} までです。"
            ),
            Self::SkippedBadLineNumber => msg!(
                "skipped: a line number is from 1 to {LAST_LINE_NUMBER}",
                "行番号は 1 から {LAST_LINE_NUMBER} までなので、この行はとばしました。"
            ),
            Self::LineTooLong { length, longest } => msg!(
                "this line has {length} characters, and the most is {longest}",
                "この行は {length} 文字ありますが、書けるのは {longest} 文字までです。"
            ),
            Self::RepeatedLabel { label, first_row } => msg!(
                "the label {label} is already on line {first_row}",
                "ラベル {label} は、上から {first_row} 行目でもう使っています。"
            ),
            Self::UnknownLabel { label, .. } => {
                msg!("there is no label {label}", "{label} というラベルはありません。")
            }

            Self::LaterCommand(word) => msg!(
                "this listing seems to be for IchigoCake or later firmware, since BASIC 1.4, which this machine runs, has no `{word}`",
                "このマシンの BASIC 1.4 に `{word}` はありません。IchigoCake か、もっと新しい BASIC のプログラムのようです。"
            ),
            Self::AcceptedLaterCommand(word) => msg!(
                "this listing is for later firmware, since `{word}` came with version 1.5; this machine accepts it, but a board with 1.4 does not",
                "`{word}` は BASIC 1.5 からの命令です。ここでは使えますが、1.4 の本物のマシンでは使えません。"
            ),
            Self::CakeCell(cell) => msg!(
                "this listing may be for IchigoCake, since it uses [{cell}] and the array of BASIC 1.4, which this machine runs, ends at [101]",
                "[{cell}] を使っていますが、このマシンの BASIC 1.4 の配列は [101] までです。IchigoCake のプログラムかもしれません。"
            ),
            Self::CakeImage => msg!(
                "this listing seems to be for IchigoCake, since it pokes its lines to #E00 and this machine looks for them at #C00",
                "プログラムを #E00 に書きこんでいますが、このマシンは #C00 から読みます。IchigoCake のプログラムのようです。"
            ),
            Self::ClaimsCake => msg!(
                "this listing says that it is for IchigoCake, and this machine runs BASIC 1.4, so it may not work here",
                "IchigoCake 用だと書いてあります。このマシンは BASIC 1.4 なので、動かないかもしれません。"
            ),
            Self::ClaimsLaterFirmware => msg!(
                "this listing says that it is for later firmware, and this machine runs BASIC 1.4, so it may not work here",
                "もっと新しい BASIC 用だと書いてあります。このマシンは BASIC 1.4 なので、動かないかもしれません。"
            ),

            Self::TooBig { size, capacity } => msg!(
                "the program needs {size} bytes, {excess} more than the machine's {room}",
                "このプログラムは {size} バイトあり、マシンに入る {room} バイトより {excess} バイト大きいです。",
                room = capacity.bytes(),
                excess = size - capacity.bytes()
            ),
            Self::SpacesTrimmed => msg!(
                "left out spaces at the ends of lines, to make it fit",
                "メモリーに入るように、行の終わりの空白を取りました。"
            ),
            Self::NoRoomAfterCommands => msg!(
                "the commands above left no room for this line",
                "上にある命令がメモリーを使ったので、この行が入りません。"
            ),
            Self::TooMuchWork => msg!(
                "the unnumbered commands up to here are too much work for loading",
                "ここまでの行番号のない命令は、読みこむときに実行するには時間がかかりすぎます。"
            ),
            Self::NewErasesLines => msg!(
                "this `NEW` erases the lines above it",
                "この `NEW` で、上にある行は消えます。"
            ),
            Self::SkippedSave(text) => msg!(
                "skipped `{text}`: opening a file never overwrites a slot",
                "ファイルを開いただけでスロットを上書きしないように、`{text}` はとばしました。"
            ),
            Self::SkippedLoad(text) => msg!(
                "skipped `{text}`: it would replace the listing",
                "読みこんだプログラムが消えてしまうので、`{text}` はとばしました。"
            ),
            Self::SkippedJump(text) => msg!(
                "skipped `{text}`: `run` starts at the first line",
                "`run` はいちばん上の行から始めるので、`{text}` はとばしました。"
            ),
            Self::Unfinished { command, cause, is_undone: true } => msg!(
                "skipped `{command}`: {cause}",
                "`{command}` はとばしました。{cause}",
                cause = cause.message()
            ),
            Self::Unfinished { command, cause, is_undone: false } => msg!(
                "stopped `{command}`: {cause}",
                "`{command}` はとちゅうで止めました。{cause}",
                cause = cause.message()
            ),

            Self::NotMinified(obstacle) => msg!(
                "left as it is: {why}",
                "プログラムは短くせず、そのままにしました。{why}",
                why = obstacle.message()
            ),
            Self::NotRenumbered(usage) => msg!(
                "every line keeps its number: {why}",
                "行番号は変えませんでした。{why}",
                why = usage.message()
            ),
            Self::TooLongForRealBoard => msg!(
                "a real board takes lines of up to {PROMPT_LINE_LENGTH} characters",
                "本物のマシンに打ちこめるのは、1 行に {PROMPT_LINE_LENGTH} 文字までです。"
            ),
            Self::EditingKey(code) => msg!(
                "a real board takes code {code} as an editing key",
                "本物のマシンは、コード {code} を文字ではなく、編集のキーとして受け取ります。"
            ),
            Self::BytesLoadDifferently => msg!(
                "these bytes will not load here as the same program",
                "書き出したものを sanmoku で読みこんでも、同じプログラムにはなりません。"
            ),
        }
    }

    /// What to do about it. Only this ever names an option of the command line.
    pub fn advice(&self) -> Option<Message> {
        Some(match self {
            Self::RowTooLong => msg!("are its line ends lost?", "改行が消えていませんか?"),
            Self::OtherFormat(_) => msg!(
                "save the listing as plain text",
                "プログラムを、文字だけのテキストファイルとして保存してください。"
            ),
            Self::BlockReadAsCode13 => msg!(
                "write `█` for the full block",
                "ぬりつぶした四角にしたいときは、`█` と書いてください。"
            ),
            Self::MissingCharacter(c) | Self::MissingCharacterInComment(c) => {
                return instead_of(*c);
            }
            Self::SkippedAside => {
                msg!("a BASIC comment starts with `:'`", "BASIC のコメントは `:'` で始めます。")
            }
            Self::LineTooLong { .. } | Self::TooLongForRealBoard => {
                msg!("split the line in two", "2 つの行に分けてください。")
            }
            Self::UnknownLabel { nearest, .. } => did_you_mean(nearest.as_ref()?),
            Self::TooBig { .. } | Self::NoRoomAfterCommands if !HAS_FLAGS => {
                msg!("make the program shorter", "プログラムを短くしてください。")
            }
            Self::TooBig { size, .. } if *size > Capacity::LARGEST.bytes() => msg!(
                "even --memory 16K, the most there is, holds only {most}",
                "いちばん大きい --memory 16K でも、{most} バイトまでしか入りません。",
                most = Capacity::LARGEST.bytes()
            ),
            Self::TooBig { size, .. } => msg!(
                "--memory {kilobytes}K makes room",
                "--memory {kilobytes}K を付けると入ります。",
                kilobytes = size.div_ceil(1024)
            ),
            Self::NoRoomAfterCommands => {
                msg!("--memory gives more", "--memory でメモリーを増やせます。")
            }
            Self::TooMuchWork => msg!("give them line numbers", "行番号を付けてください。"),
            Self::BytesLoadDifferently => {
                msg!("--unicode keeps it exact", "--unicode を付けると、同じになります。")
            }
            _ => return None,
        })
    }
}

fn shown(c: char) -> String {
    format!("`{}` (U+{:04X})", printable(&c.to_string()), u32::from(c))
}

/// What to write for a character that the machine lacks.
fn instead_of(c: char) -> Option<Message> {
    let write = |sign| msg!("write `{sign}`", "代わりに `{sign}` と書いてください。");
    Some(match c {
        '×' => write("*"),
        '÷' => write("/"),
        '≠' => write("<>"),
        '≤' | '≦' => write("<="),
        '≥' | '≧' => write(">="),
        '\u{FFFD}' => msg!(
            "an editor put it in place of bytes that it could not read",
            "エディターが、読めなかった文字の代わりに入れたものです。"
        ),
        '\u{4E00}'..='\u{9FFF}' => msg!(
            "write the word in kana",
            "漢字は使えないので、ひらがなかカタカナで書いてください。"
        ),
        _ => return None,
    })
}

impl FileFormat {
    fn name(self) -> Message {
        match self {
            Self::RichText => msg!("rich text (RTF)", "リッチテキスト (RTF) のファイル"),
            Self::WebPage => msg!("a web page", "ウェブページ"),
            Self::Pdf => msg!("a PDF document", " PDF の文書"),
            Self::Zip => {
                msg!("a ZIP archive or an office document", " ZIP ファイルかワープロなどの文書")
            }
            Self::Picture => msg!("a picture", "画像"),
        }
    }
}

impl Halt {
    fn message(self) -> Message {
        match self {
            Self::Fault(fault) => msg!(
                "{fault}. {meaning}",
                "{fault} というエラーになりました。{meaning}",
                meaning = fault.error.meaning()
            ),
            Self::WantsKey => {
                msg!("it waits for a key", "キーがおされるのを待ってしまうからです。")
            }
            Self::OutOfStatements => msg!(
                "it had not ended after {STATEMENTS_A_COMMAND} statements",
                "{STATEMENTS_A_COMMAND} 命令を実行しても終わらなかったからです。"
            ),
        }
    }
}

impl Obstacle {
    fn message(self) -> Message {
        match self {
            Self::PokedLines => {
                msg!("its lines are poked into place", "行を POKE で書きこんでいるからです。")
            }
            Self::CommandAmongLines => msg!(
                "a command acts on part of the program",
                "行番号のない命令が、プログラムの一部に働くからです。"
            ),
            Self::FitsNoMachine => msg!(
                "it fits no machine, so it cannot be checked",
                "どのマシンにも入らない大きさで、確かめられないからです。"
            ),
            Self::UnreadableLine => msg!(
                "it has a line that is data or a syntax error",
                "データの行か、書き方のまちがった行があるからです。"
            ),
            Self::CommandUsesNumbers => msg!(
                "it has a command that depends on its labels or numbers",
                "行番号のない命令が、ラベルや行番号を使っているからです。"
            ),
            Self::OddSkip => msg!(
                "it has an `IF` that skips to the middle of a statement",
                "命令のとちゅうへ飛ぶ `IF` があるからです。"
            ),
            Self::WritesText => msg!(
                "it may write to its own text",
                "プログラムが自分を書きかえるかもしれないからです。"
            ),
            Self::ReadsText => msg!(
                "it may read its own text",
                "プログラムが自分の文字を読むかもしれないからです。"
            ),
            Self::WritesVariables => msg!(
                "it may write to its variables by address, and so send another access into its text",
                "アドレスを使って変数を書きかえるので、ほかの命令がプログラムの文字を読み書きするかもしれないからです。"
            ),
            Self::StringAddress => {
                msg!("it uses the address of a string", "文字列のアドレスを使っているからです。")
            }
            Self::MachineCode => {
                msg!("it calls machine code", "マシン語を呼び出しているからです。")
            }
            Self::Device => msg!(
                "it hands memory to a device",
                "メモリーの中身を、外の機器とやりとりするからです。"
            ),
            Self::Free => msg!(
                "it measures itself with FREE()",
                "FREE() で自分の大きさを測っているからです。"
            ),
            Self::ListsItself => msg!(
                "it lists, saves or renumbers itself",
                "プログラムの中で LIST、SAVE、RENUM のどれかを使っているからです。"
            ),
        }
    }
}

impl NumberUse {
    fn message(self) -> Message {
        match self {
            Self::ComputedJump => {
                msg!("it has a computed jump", "飛び先の行番号を計算で決めているからです。")
            }
            Self::JumpFromCommand => msg!(
                "it is entered by a command",
                "行番号のない命令から、プログラムの中へ飛んでいるからです。"
            ),
            Self::JumpToMissingLine => {
                msg!("it jumps to a missing line", "ない行へ飛ぼうとしているからです。")
            }
            Self::LoadAndRun => msg!(
                "it works with other programs through LRUN",
                "LRUN でほかのプログラムとつながっているからです。"
            ),
            Self::Value => {
                msg!("it uses a line's number as a value", "行番号を、数として使っているからです。")
            }
        }
    }
}
