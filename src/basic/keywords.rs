//! What each keyword takes and, for the operators, what it gives.

use crate::machine::Word;

/// A statement that is a keyword and a list of numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Goto,
    Gosub,
    Return,
    End,
    Stop,
    Continue,
    Run,
    New,
    ClearVariables,
    ClearScreen,
    ClearKeys,
    ClearPatterns,
    ClearTicks,
    ClearOutputs,
    Locate,
    Scroll,
    Video,
    Draw,
    Copy,
    Wait,
    SeedRandom,
    List,
    Renumber,
    Save,
    Load,
    LoadAndRun,
    Files,
    Ok,
    Help,
    Beep,
    Play,
    Tempo,
    Led,
    Out,
    Pwm,
    Dac,
    Uart,
    Bps,
    Switch,
    KeyLayout,
    Sleep,
    Reset,
    LedStrip,
    RadioOut,
}

impl Command {
    /// How many arguments it may be given, in rising order.
    pub fn argument_counts(self) -> &'static [usize] {
        use Command::*;
        match self {
            Return | End | Stop | Continue | Run | New | ClearVariables | ClearScreen
            | ClearKeys | ClearPatterns | ClearTicks | ClearOutputs | Help | Sleep | Reset => &[0],
            Save | Load | Ok | Play => &[0, 1],
            List | Renumber | LoadAndRun | Files | Beep | Switch => &[0, 1, 2],
            Goto | Gosub | Scroll | SeedRandom | Tempo | Led | KeyLayout => &[1],
            Video | Wait | Out | Uart | Bps | LedStrip => &[1, 2],
            Locate | RadioOut => &[1, 2, 3],
            Dac => &[2],
            Pwm => &[2, 3],
            Draw => &[2, 3, 4, 5],
            Copy => &[3],
        }
    }

    /// Whether junk after the arguments keeps it from acting. The others act and then complain.
    pub fn checks_text_first(self) -> bool {
        use Command::*;
        matches!(
            self,
            Goto | Gosub
                | Return
                | End
                | Continue
                | Run
                | New
                | Locate
                | ClearScreen
                | ClearVariables
                | ClearTicks
                | Scroll
                | SeedRandom
                | Wait
                | Video
                | Beep
                | Tempo
                | Draw
                | List
                | Save
                | Load
                | LoadAndRun
                | Files
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    Abs,
    Sin,
    Cos,
    Random,
    Peek,
    Length,
    ScreenCell,
    Point,
    Position,
    Button,
    Inkey,
    Tick,
    Line,
    Free,
    File,
    Sound,
    Version,
    In,
    Analog,
    I2cRead,
    I2cWrite,
    RadioIn,
    MachineCode,
}

impl Function {
    /// How many arguments it may be given, in rising order.
    pub fn argument_counts(self) -> &'static [usize] {
        use Function::*;
        match self {
            Inkey | Line | Free | File | Sound | RadioIn => &[0],
            Position | Button | Tick | Version | In | Analog => &[0, 1],
            ScreenCell => &[0, 2],
            Abs | Sin | Cos | Random | Peek | Length => &[1],
            MachineCode => &[1, 2],
            Point => &[2],
            I2cWrite => &[2, 3, 4, 5],
            I2cRead => &[3, 4, 5],
        }
    }
}

/// The `$` functions, which exist only in `PRINT`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Character,
    String,
    Decimal,
    Hexadecimal,
    Binary,
}

/// An operator between two values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Multiply,
    Divide,
    Remainder,
    BitAnd,
    BitXor,
    ShiftLeft,
    ShiftRight,
    Add,
    Subtract,
    BitOr,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    And,
    Or,
}

impl Operator {
    /// Higher binds tighter.
    pub fn precedence(self) -> u8 {
        use Operator::*;
        match self {
            Or => 1,
            And => 2,
            Equal | NotEqual | Less | LessOrEqual | Greater | GreaterOrEqual => 3,
            Add | Subtract | BitOr => 4,
            Multiply | Divide | Remainder | BitAnd | BitXor | ShiftLeft | ShiftRight => 5,
        }
    }

    /// `None` is a division by zero.
    #[inline(always)]
    pub fn apply(self, a: i16, b: i16) -> Option<i16> {
        self.on_words(Word::new(a), Word::new(b)).map(Word::get)
    }

    /// The same for the inner loop, which knows the operator as it is compiled.
    #[inline(always)]
    pub fn on_words(self, a: Word, b: Word) -> Option<Word> {
        use Operator::*;
        Some(match self {
            Multiply => a.times(b),
            Divide => return a.quotient(b),
            Remainder => return a.remainder(b),
            BitAnd => a.and(b),
            BitXor => a.xor(b),
            ShiftLeft => a.shifted_left(b.get() as i32),
            ShiftRight => a.shifted_left(-(b.get() as i32)),
            Add => a.plus(b),
            Subtract => a.minus(b),
            BitOr => a.or(b),
            Equal => Word::truth(a.equals(b)),
            NotEqual => Word::truth(!a.equals(b)),
            Less => Word::truth(b.exceeds(a)),
            LessOrEqual => Word::truth(!a.exceeds(b)),
            Greater => Word::truth(a.exceeds(b)),
            GreaterOrEqual => Word::truth(!b.exceeds(a)),
            And => Word::truth(!a.equals(Word::ZERO) & !b.equals(Word::ZERO)),
            Or => Word::truth(!a.or(b).equals(Word::ZERO)),
        })
    }
}

/// An operator before one value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prefix {
    Negate,
    Complement,
    Not,
}
