//! What each finding is called, and what to do about it.

use super::finding::{Excuse, Finding, Foreign, Found, Lookalike, Mistake, Wanted};
use crate::i18n::{Localize, Message, msg};
use crate::listing::problem::did_you_mean;
use crate::machine::Cell;

impl Finding {
    /// What is wrong, and what to do about it.
    pub fn wording(&self) -> (Message, Option<Message>) {
        let (message, advice) = self.mistake.wording();
        let advice = match &self.meant[..] {
            [] => advice,
            [line] => Some(did_you_mean(&format!("`{line}`"))),
            lines => Some(msg!(
                "give each a row of its own: {lines}",
                "{lines} のように、行を分けてください。",
                lines = Message::list(lines.iter().map(|it| Message::verbatim(format!("`{it}`"))))
            )),
        };
        let (None, Some(line)) = (self.place, self.line) else { return (message, advice) };
        (
            msg!(
                "in line {line} of the poked program, {message}",
                "POKE で書きこまれるプログラムの行番号 {line}: {message}",
                message
            ),
            advice,
        )
    }
}

impl Localize for Excuse {
    fn localize(&self) -> Message {
        match self {
            Self::Unreachable => msg!(
                "the program never comes here, so this does not stop it yet",
                "今のプログラムはここを通らないので、まだエラーにはなりません。"
            ),
            Self::MayBeRewritten => msg!(
                "the program may rewrite this before it runs",
                "ここは、実行する前にプログラムが書きかえるのかもしれません。"
            ),
        }
    }
}

impl Mistake {
    fn wording(&self) -> (Message, Option<Message>) {
        let (message, advice) = match self {
            Self::Loading(problem) => return (problem.message(), problem.advice()),

            Self::MissingLine { number, nearest, also_near } => (
                msg!("there is no line {number}", "行番号が {number} の行はありません。"),
                match also_near {
                    Some(next) => msg!(
                        "the nearest lines are {nearest} and {next}",
                        "近い行番号は {nearest} と {next} です。"
                    ),
                    None => msg!(
                        "the nearest line is {nearest}",
                        "いちばん近い行番号は {nearest} です。"
                    ),
                },
            ),
            Self::BackwardLoop { start, limit, step } => (
                msg!(
                    "a step of {step} never gets from {start} to {limit}",
                    "{start} に {step} をたしていっても、{limit} にはなりません。"
                ),
                match step {
                    1.. => msg!(
                        "to count down, end it with a negative step such as `STEP -1`",
                        "数を減らしていくときは、後ろに `STEP -1` のように書きます。"
                    ),
                    _ => msg!(
                        "to count up, the step must be positive",
                        "数を増やしていくときは、`STEP` の数を 0 より大きくします。"
                    ),
                },
            ),
            Self::OutsideArray(index) => (
                msg!("there is no array cell [{index}]", "配列に [{index}] はありません。"),
                msg!(
                    "the cells are [0] to [{last}]",
                    "使えるのは [0] から [{last}] までです。",
                    last = Cell::ARRAY_LENGTH - 1
                ),
            ),
            Self::DivisionByZero => (
                msg!("this divides by 0", "0 で割っています。"),
                msg!(
                    "nothing can be divided by 0, so change this number",
                    "0 で割ることはできません。割る数を確かめてください。"
                ),
            ),

            Self::UnknownLabel { label, nearest } => (
                msg!("there is no label {label}", "{label} というラベルはありません。"),
                match nearest {
                    Some(nearest) => did_you_mean(nearest),
                    None => msg!(
                        "a label is the first thing on its line, as in `100 @LOOP`",
                        "ラベルは、`100 @LOOP` のように行のはじめに書きます。"
                    ),
                },
            ),
            Self::LabelReadAsPrefix { label, prefix, line } => (
                msg!(
                    "{label} is read as the label {prefix} of line {line}, which is a prefix of it",
                    "{label} は、はじめの文字が同じなので、行番号 {line} のラベル {prefix} として読まれます。"
                ),
                msg!(
                    "rename one, so that no label starts with another",
                    "ほかのラベルの名前で始まらないように、どちらかの名前を変えてください。"
                ),
            ),
            Self::StrayNumber(line) => (
                msg!(
                    "a statement cannot start with a number",
                    "命令を数で始めることはできません。"
                ),
                match line {
                    Some(line) => msg!(
                        "to jump there, write `GOTO {line}`",
                        "その行へ飛ぶには、`GOTO {line}` と書きます。"
                    ),
                    None => msg!(
                        "a jump needs `GOTO`, and each numbered line needs a row of its own",
                        "ほかの行へ飛ぶには `GOTO` を書きます。新しい行番号なら、その前で改行してください。"
                    ),
                },
            ),
            Self::KeywordInValue { typed, keyword, letter } => (
                msg!(
                    "`{typed}` is read as the keyword {keyword}, since spaces do not count",
                    "マシンは空白をとばして読むので、`{typed}` は命令の {keyword} になってしまいます。"
                ),
                match &**keyword {
                    "FOR" => msg!(
                        "put the variable in brackets, as `({letter})`, or write `||` for `OR`",
                        "変数を `({letter})` のようにかっこで囲むか、`OR` の代わりに `||` と書いてください。"
                    ),
                    _ => msg!(
                        "put the variable in brackets, as `({letter})`",
                        "変数を `({letter})` のようにかっこで囲んでください。"
                    ),
                },
            ),
            Self::JoinedAcrossSpaces { typed, read, value } => (
                msg!(
                    "`{typed}` is read as `{read}`, since spaces do not count",
                    "マシンは空白をとばして読むので、`{typed}` は `{read}` になってしまいます。"
                ),
                put_in_brackets(value),
            ),
            Self::JoinedIntoKeyword { value, keyword } => (
                msg!(
                    "the variable `{value}` and what follows it are read as the keyword `{keyword}`",
                    "変数 `{value}` と後ろの文字がつながって、BASIC のことばの `{keyword}` になってしまいます。"
                ),
                put_in_brackets(value),
            ),
            Self::LetWithEquals { target } => (
                msg!("`LET` takes a comma, not `=`", "`LET` では、`=` ではなく `,` を使います。"),
                msg!(
                    "write `{target}=...` with no `LET`, or `LET {target},...`",
                    "`LET` を消して `{target}=...` と書くか、`LET {target},...` と書いてください。"
                ),
            ),
            Self::NextWithVariable => (
                msg!("`NEXT` takes no variable", "`NEXT` の後ろに変数は書きません。"),
                msg!(
                    "write `NEXT` alone; it closes the innermost `FOR`",
                    "`NEXT` だけにしてください。いちばん内側の `FOR` と組になります。"
                ),
            ),
            Self::CommentWithoutColon { mark } => (
                msg!(
                    "a comment after a statement needs a colon",
                    "命令の後ろにコメントを書くときは、間に `:` がいります。"
                ),
                msg!("write `:{mark}`", "`:{mark}` と書いてください。"),
            ),
            Self::InputWithSemicolon => (
                msg!(
                    "`INPUT` takes a comma after its text",
                    "`INPUT` では、文字列の後ろに `,` を書きます。"
                ),
                msg!("write `,` for `;`", "`;` を `,` に変えてください。"),
            ),
            Self::RunWithLine => (
                msg!("`RUN` takes no line number", "`RUN` の後ろに行番号は書けません。"),
                msg!(
                    "write `GOTO` to start at a line",
                    "とちゅうの行から始めるには、`GOTO` を使います。"
                ),
            ),
            Self::StringVariable => (
                msg!(
                    "there are no string variables",
                    "この BASIC には、`$` の付いた文字列の変数はありません。"
                ),
                msg!(
                    "`A=\"HI\"` keeps a string's address, and `PRINT STR$(A)` shows it",
                    "`A=\"HI\"` で文字列の場所を覚えておくと、`PRINT STR$(A)` で表示できます。"
                ),
            ),
            Self::HtmlEntity => (
                msg!(
                    "this line has a web page's `&lt;` or `&gt;` in it",
                    "この行には、ウェブページで使う `&lt;` や `&gt;` が残っています。"
                ),
                msg!("write `<` and `>`", "`&lt;` は `<` に、`&gt;` は `>` に直してください。"),
            ),
            Self::FormatOutsidePrint(name) => (
                msg!(
                    "`{name}` works only as an item of `PRINT`",
                    "`{name}` は、`PRINT` で表示するものとしてだけ使えます。"
                ),
                msg!(
                    "items are joined with `;`, as in `PRINT \"A\";CHR$(66)`",
                    "`PRINT \"A\";CHR$(66)` のように、`;` でつないで書きます。"
                ),
            ),
            Self::ForeignWord(word, purpose) => (
                msg!("this BASIC has no `{word}`", "この BASIC に `{word}` はありません。"),
                purpose.advice(),
            ),
            Self::LongName(word) => (
                msg!(
                    "`{word}` is neither a keyword nor a variable",
                    "`{word}` は、BASIC のことばでも変数でもありません。"
                ),
                msg!(
                    "a variable is one letter, from A to Z",
                    "変数の名前は、A から Z までの 1 文字です。"
                ),
            ),

            Self::Lookalike { slip, meant } => {
                (slip.message(), did_you_mean(&format!("`{meant}`")))
            }
            Self::LetterInLineNumber { is_letter_o, meant } => (
                match is_letter_o {
                    true => msg!(
                        "the line number has the letter O for zero",
                        "行番号の 0 (ゼロ) が、英字の O (オー) になっています。"
                    ),
                    false => msg!(
                        "the line number has a letter for the digit 1",
                        "行番号の 1 (いち) が、英字になっています。"
                    ),
                },
                msg!("did you mean line {meant}?", "行番号 {meant} のまちがいではありませんか?"),
            ),
            Self::Misspelt { typed, keyword } => (
                msg!(
                    "`{typed}` is not a keyword",
                    "`{typed}` ということばは、BASIC にありません。"
                ),
                did_you_mean(&format!("`{keyword}`")),
            ),
            Self::SwappedComparison(sign) => (
                msg!(
                    "`={sign}` is the wrong way round: the `=` comes second",
                    "`={sign}` は、順番が逆です。`=` を後ろに書きます。"
                ),
                did_you_mean(&format!("`{sign}=`")),
            ),
            Self::BareHex(digits) => (
                msg!(
                    "`{digits}` is a hexadecimal number, which needs a `#` before it",
                    "`{digits}` は 16 進数なので、前に `#` がいります。"
                ),
                did_you_mean(&format!("`#{digits}`")),
            ),
            Self::RunTogether(number) => (
                msg!(
                    "line {number} seems to have run into the line before it",
                    "行番号 {number} の行が、前の行につながっているようです。"
                ),
                msg!("start a new row at {number}", "{number} の前で改行してください。"),
            ),

            Self::Unexpected { wanted, found } => {
                let (wanted, advice) = wanted.name_and_advice();
                let message = match found {
                    Found::EndOfLine => msg!(
                        "expected {wanted}, found the end of the line",
                        "{wanted}がないまま、行が終わっています。",
                        wanted
                    ),
                    Found::String => msg!(
                        "expected {wanted}, found a string",
                        "{wanted}が来るはずのところに、文字列があります。",
                        wanted
                    ),
                    Found::Text(text) => msg!(
                        "expected {wanted}, found `{text}`",
                        "{wanted}が来るはずのところに、`{text}` があります。",
                        wanted
                    ),
                };
                (message, advice)
            }
            Self::NestedTooDeeply => (
                msg!(
                    "this expression is nested too deeply",
                    "この式は、かっこなどが重なりすぎています。"
                ),
                msg!(
                    "work out part of it in a variable",
                    "式の一部を先に計算して、変数に入れてください。"
                ),
            ),

            Self::LineReplaced { number, earlier_row } => (
                msg!(
                    "this replaces the line {number} that is on row {earlier_row} of the file",
                    "行番号 {number} は上から {earlier_row} 行目にもあり、そちらはこの行で上書きされます。"
                ),
                msg!(
                    "to keep both, give them different numbers",
                    "両方とも残すには、ちがう行番号にしてください。"
                ),
            ),
            Self::LineDeleted { number, earlier_row } => (
                msg!(
                    "this deletes the line {number} that is on row {earlier_row} of the file",
                    "ここには行番号しかないので、上から {earlier_row} 行目にある行番号 {number} の行が消えます。"
                ),
                msg!(
                    "to keep that line, take this number out",
                    "その行を残すには、この行番号を消してください。"
                ),
            ),
            Self::NoLineNumber => (
                msg!(
                    "this line has no number, so it runs once while loading",
                    "この行には行番号がないので、読みこむときに 1 回だけ実行されます。"
                ),
                msg!(
                    "give it a number to make it part of the program",
                    "プログラムに入れるには、行番号を付けてください。"
                ),
            ),
            Self::RepeatedLabel { label, line } => (
                msg!(
                    "the label {label} is already on line {line}",
                    "ラベル {label} は、行番号 {line} でもう使っています。"
                ),
                rename_one(),
            ),
            Self::HiddenLabel { label, prefix, line } => (
                msg!(
                    "{label} can never be reached: {prefix} on line {line} is a prefix of it",
                    "{label} へは飛べません。はじめの文字が同じ {prefix} (行番号 {line}) が、先に見つかるからです。"
                ),
                rename_one(),
            ),
            Self::UnsetLetterO => (
                msg!(
                    "the letter O is a variable that nothing sets",
                    "英字の O (オー) は変数ですが、どこでも数を入れていません。"
                ),
                msg!(
                    "did you mean the digit zero, `0`?",
                    "数字の `0` (ゼロ) のまちがいではありませんか?"
                ),
            ),
            Self::UnsetLetterForOne(letter) => (
                msg!(
                    "the letter {letter} is a variable that nothing sets",
                    "英字の {letter} は変数ですが、どこでも数を入れていません。"
                ),
                did_you_mean("`1`"),
            ),
            Self::DecimalAddress(digits) => (
                msg!(
                    "with no `#`, the address {digits} is in the font, far from #{digits}",
                    "`#` のない {digits} は、#{digits} とはちがう場所 (文字の形のデータの中) です。"
                ),
                did_you_mean(&format!("`#{digits}`")),
            ),
            Self::TooLarge { typed, read } => (
                msg!(
                    "{typed} is past 32767, so the machine reads it as {read}",
                    "{typed} は 32767 より大きいので、マシンは {read} として読みます。"
                ),
                msg!(
                    "use a number from -32768 to 32767",
                    "-32768 から 32767 までの数にしてください。"
                ),
            ),
            Self::NextWithoutFor => {
                return (
                    msg!(
                        "there is no `FOR` for this `NEXT`",
                        "この `NEXT` と組になる `FOR` がありません。"
                    ),
                    None,
                );
            }
            Self::ForWithoutNext => {
                return (
                    msg!(
                        "there is no `NEXT` for this `FOR`",
                        "この `FOR` と組になる `NEXT` がありません。"
                    ),
                    None,
                );
            }
            Self::ReturnWithoutCall => {
                return (
                    msg!(
                        "there is no `GSB` for this to return to",
                        "`GSB` がどこにもないので、もどる先がありません。"
                    ),
                    None,
                );
            }
        };
        (message, Some(advice))
    }
}

fn put_in_brackets(value: &str) -> Message {
    msg!(
        "put the value in brackets, as `({value})`",
        "`({value})` のように、かっこで囲んでください。"
    )
}

fn rename_one() -> Message {
    msg!("rename one of them", "どちらかの名前を変えてください。")
}

impl Foreign {
    fn advice(self) -> Message {
        match self {
            Self::Dim => msg!(
                "there is one array, [0] to [101], and it needs no declaring",
                "配列は [0] から [101] までの 1 つだけで、準備をしなくても使えます。"
            ),
            Self::Data => msg!(
                "fill the array instead, as in `LET [0],3,1,4`",
                "代わりに、`LET [0],3,1,4` のようにして配列に数を入れます。"
            ),
            Self::Loop => msg!(
                "loop with `IF ... GOTO` or `FOR ... NEXT`",
                "くり返すには、`IF ... GOTO` か `FOR ... NEXT` を使います。"
            ),
            Self::EndIf => {
                msg!("an `IF` ends with its line", "`IF` は、その行の終わりで終わります。")
            }
            Self::On => msg!(
                "work the line out instead, as in `GOTO 100+N*10`",
                "代わりに、`GOTO 100+N*10` のように行番号を計算します。"
            ),
            Self::Randomize => msg!(
                "`SRND n` seeds the random numbers",
                "ランダムな数のシードは、`SRND 5` のようにして決めます。"
            ),
            Self::Int => msg!(
                "every number is a whole number already",
                "この BASIC の数は、はじめから全部整数です。"
            ),
        }
    }
}

impl Lookalike {
    fn message(self) -> Message {
        match self {
            Self::LetterForZero => msg!(
                "the letter O stands where the digit zero belongs",
                "数字の 0 (ゼロ) のところが、英字の O (オー) になっています。"
            ),
            Self::LetterForOne => msg!(
                "a letter stands where the digit 1 belongs",
                "数字の 1 (いち) のところが、英字になっています。"
            ),
            Self::ZeroForLetter => msg!(
                "the digit zero stands where the letter O belongs",
                "英字の O (オー) のところが、数字の 0 (ゼロ) になっています。"
            ),
            Self::OneForLetter => msg!(
                "the digit 1 stands where the letter I belongs",
                "英字の I (アイ) のところが、数字の 1 (いち) になっています。"
            ),
            Self::SemicolonForColon => msg!(
                "`;` stands where `:` belongs",
                "`:` (コロン) のところが、`;` (セミコロン) になっています。"
            ),
            Self::PointForComma => msg!(
                "`.` stands where `,` belongs",
                "`,` (コンマ) のところが、`.` (ピリオド) になっています。"
            ),
            Self::DecimalPoint => msg!(
                "`.` stands where `,` belongs; numbers have no decimal point",
                "`,` (コンマ) のところが、`.` (ピリオド) になっています。小数は使えません。"
            ),
        }
    }
}

impl Wanted {
    /// A Japanese name that ends in BASIC has the space that must follow it.
    fn name_and_advice(self) -> (Message, Message) {
        let sign = |sign| msg!("`{sign}`", "`{sign}` ");
        match self {
            Self::Statement => (
                msg!("a statement", "命令"),
                msg!(
                    "a statement starts with a keyword or a variable, and a comment with `'`",
                    "命令は `PRINT` などのことばか変数で始めます。コメントは `'` で始めます。"
                ),
            ),
            Self::Value => (
                msg!("a value", "数や式"),
                msg!(
                    "a value is a number, a variable, a function or a sum of them",
                    "ここには、数や変数か、`A+1` のような式を書きます。"
                ),
            ),
            Self::Variable => (
                msg!("a variable", "変数"),
                msg!(
                    "a variable is a letter, or an array cell such as `[0]`",
                    "ここには、A から Z の 1 文字か、`[0]` のような配列を書きます。"
                ),
            ),
            Self::Equals => (
                sign("="),
                msg!(
                    "a statement that starts with a variable sets it, as in `A=1`",
                    "変数で始まる命令は、`A=1` のように書きます。"
                ),
            ),
            Self::Comma => (
                sign(","),
                msg!(
                    "another value must follow, after a comma",
                    "`,` の後ろに、数をもう 1 つ書いてください。"
                ),
            ),
            Self::To => (
                sign("TO"),
                msg!(
                    "a loop starts as in `FOR I=1 TO 9`",
                    "くり返しは、`FOR I=1 TO 9` のように書きます。"
                ),
            ),
            Self::CloseBracket => {
                (sign("]"), msg!("every `[` needs its `]`", "`[` を書いたら、`]` で閉じます。"))
            }
            Self::CloseParenthesis => (
                sign(")"),
                msg!(
                    "every `(` needs its `)`; also count the values between them",
                    "`(` を書いたら、`)` で閉じます。かっこの中に書く数が多すぎないかも、確かめてください。"
                ),
            ),
            Self::EndOfPrintItem => (
                msg!("`;` or the end of the statement", "`;` か命令の終わり"),
                msg!(
                    "put `;` between items of `PRINT`, and `:` between statements",
                    "`PRINT` で表示するものの間には `;` を、命令と命令の間には `:` を書きます。"
                ),
            ),
            Self::EndOfStatement => (
                msg!("the end of the statement", "命令の終わり"),
                msg!("put `:` between statements", "命令と命令の間には `:` を書きます。"),
            ),
        }
    }
}
