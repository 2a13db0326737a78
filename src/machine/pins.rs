//! The board's output pins and what could be wired to them. Nothing is wired but the LED.

use std::fmt;

const PINS: usize = 11;
const LED: i16 = 7;

/// What one pin is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pin {
    #[default]
    Low,
    High,
    Input,
    /// Both times are in hundredths of a millisecond.
    Pulses {
        width: i16,
        period: i16,
    },
    /// From 0 to 1023.
    Voltage(i16),
}

impl Pin {
    /// What `OUT pin,value` makes of a pin.
    pub fn from_out(value: i16) -> Self {
        match value {
            0 => Self::Low,
            -2 | -1 => Self::Input,
            _ => Self::High,
        }
    }
}

impl fmt::Display for Pin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Low => write!(f, "0"),
            Self::High => write!(f, "1"),
            Self::Input => write!(f, "in"),
            Self::Pulses { width, period } => write!(f, "{width}/{period}"),
            Self::Voltage(level) => write!(f, "v{level}"),
        }
    }
}

#[derive(Clone, Default)]
pub struct Pins {
    outputs: [Pin; PINS],
    /// The colours last sent to the LED strip, as green, red and blue.
    pub strip: Vec<[u8; 3]>,
}

impl Pins {
    /// Sets output 1-11. There are no others to set.
    pub fn set(&mut self, number: i16, state: Pin) {
        if let Some(pin) = self.outputs.get_mut((number as usize).wrapping_sub(1)) {
            *pin = state;
        }
    }

    /// `OUT bits`: output 1 is the lowest bit. Pins that are inputs stay so.
    pub fn set_all(&mut self, bits: i16) {
        for (bit, pin) in self.outputs.iter_mut().enumerate() {
            if *pin != Pin::Input {
                *pin = Pin::from_out(bits >> bit & 1);
            }
        }
    }

    pub fn set_led(&mut self, lit: bool) {
        self.set(LED, Pin::from_out(lit.into()));
    }

    pub fn led(&self) -> bool {
        self.outputs[LED as usize - 1] == Pin::High
    }

    pub fn outputs(&self) -> &[Pin] {
        &self.outputs
    }
}
