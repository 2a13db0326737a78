//! The registers and flags of a Cortex-M0, and the arithmetic that sets the flags.

pub const SP: usize = 13;
pub const LR: usize = 14;
pub const PC: usize = 15;

/// A bad instruction or address, which a real board takes as a hard fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fault;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Width {
    Byte = 1,
    Half = 2,
    Word = 4,
}

/// Little-endian memory. Addresses are always aligned to the width.
pub trait Bus {
    fn read(&mut self, address: u32, width: Width) -> Result<u32, Fault>;
    fn write(&mut self, address: u32, width: Width, value: u32) -> Result<(), Fault>;
}

#[derive(Clone, Copy)]
pub enum Shift {
    Left,
    Right,
    Arithmetic,
    Rotate,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Flags {
    pub negative: bool,
    pub zero: bool,
    pub carry: bool,
    pub overflow: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Cpu {
    /// Between instructions, `PC` is the address of the next one.
    pub registers: [u32; 16],
    pub flags: Flags,
    interrupts_masked: bool,
    /// Whether `SP` is the process stack pointer, not the main one.
    on_process_stack: bool,
    other_stack_pointer: u32,
}

impl Flags {
    /// Sets N and Z from `result`, and passes it on.
    pub fn test(&mut self, result: u32) -> u32 {
        self.negative = result.cast_signed() < 0;
        self.zero = result == 0;
        result
    }

    pub fn add(&mut self, a: u32, b: u32, carry: bool) -> u32 {
        let (sum, carry) = a.carrying_add(b, carry);
        self.carry = carry;
        self.overflow = ((a ^ sum) & (b ^ sum)).cast_signed() < 0;
        self.test(sum)
    }

    pub fn subtract(&mut self, a: u32, b: u32) -> u32 {
        self.add(a, !b, true)
    }

    /// Carry is the last bit shifted out, and stays as it was for a count of 0.
    pub fn shift(&mut self, shift: Shift, value: u32, count: u32) -> u32 {
        if count == 0 {
            return self.test(value);
        }
        // In 64 bits there is room for the bit that falls off.
        let capped = count.min(33);
        let rightward = |wide: u64| ((wide >> 1) as u32, wide & 1 == 1);
        let (result, carry) = match shift {
            Shift::Left => {
                let wide = u64::from(value) << capped;
                (wide as u32, wide >> 32 & 1 == 1)
            }
            Shift::Right => rightward(u64::from(value) << 1 >> capped),
            Shift::Arithmetic => {
                rightward((i64::from(value.cast_signed()) << 1 >> capped).cast_unsigned())
            }
            Shift::Rotate => {
                let result = value.rotate_right(count);
                (result, result >> 31 == 1)
            }
        };
        self.carry = carry;
        self.test(result)
    }

    /// Whether condition `code` (0 to 13) holds. Each odd code is the opposite of the one before.
    pub fn satisfy(self, code: u16) -> bool {
        let holds = match code >> 1 {
            0 => self.zero,
            1 => self.carry,
            2 => self.negative,
            3 => self.overflow,
            4 => self.carry && !self.zero,
            5 => self.negative == self.overflow,
            _ => self.negative == self.overflow && !self.zero,
        };
        holds != (code & 1 == 1)
    }
}

/// The numbers by which `MRS` and `MSR` name the special registers.
mod special {
    /// 0 to 3 are views of the status register that include the flags; 5 to 7 do not.
    pub const LAST_WITH_FLAGS: u16 = 3;
    pub const MAIN_STACK: u16 = 8;
    pub const PROCESS_STACK: u16 = 9;
    pub const PRIMASK: u16 = 16;
    pub const CONTROL: u16 = 20;
}

impl Cpu {
    /// Jumps as `BX` does. An even address asks for the Arm instruction set, which is not there.
    pub fn exchange(&mut self, address: u32) -> Result<(), Fault> {
        self.registers[PC] = address & !1;
        if address & 1 == 1 { Ok(()) } else { Err(Fault) }
    }

    pub fn mask_interrupts(&mut self, masked: bool) {
        self.interrupts_masked = masked;
    }

    fn stack_pointer(&mut self, number: u16) -> &mut u32 {
        if (number == special::PROCESS_STACK) == self.on_process_stack {
            &mut self.registers[SP]
        } else {
            &mut self.other_stack_pointer
        }
    }

    pub fn read_special(&mut self, number: u16) -> Result<u32, Fault> {
        let Flags { negative, zero, carry, overflow } = self.flags;
        Ok(match number {
            0..=special::LAST_WITH_FLAGS => {
                [negative, zero, carry, overflow]
                    .iter()
                    .fold(0, |bits, &flag| bits << 1 | u32::from(flag))
                    << 28
            }
            5..=7 => 0,
            special::MAIN_STACK | special::PROCESS_STACK => *self.stack_pointer(number),
            special::PRIMASK => self.interrupts_masked.into(),
            special::CONTROL => u32::from(self.on_process_stack) << 1,
            _ => return Err(Fault),
        })
    }

    pub fn write_special(&mut self, number: u16, value: u32) -> Result<(), Fault> {
        let bit = |place: u32| value >> place & 1 == 1;
        match number {
            0..=special::LAST_WITH_FLAGS => {
                self.flags =
                    Flags { negative: bit(31), zero: bit(30), carry: bit(29), overflow: bit(28) };
            }
            5..=7 => {}
            special::MAIN_STACK | special::PROCESS_STACK => {
                *self.stack_pointer(number) = value & !3
            }
            special::PRIMASK => self.interrupts_masked = bit(0),
            special::CONTROL => {
                if std::mem::replace(&mut self.on_process_stack, bit(1)) != bit(1) {
                    std::mem::swap(&mut self.registers[SP], &mut self.other_stack_pointer);
                }
            }
            _ => return Err(Fault),
        }
        Ok(())
    }
}
