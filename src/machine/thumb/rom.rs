//! The ROM as machine code sees it: a table of pointers, the routines behind them, and the font.
//!
//! It holds no instructions. Jumping to a routine's address carries the routine out natively.

use super::Progress;
use super::bus::Memory;
use super::cpu::{Cpu, Fault, LR, PC};
use crate::machine::{Pen, Pin, font, sine};

pub const LENGTH: u32 = 0x8000;
pub const FONT: u32 = 0x7000;

/// Where the 16-bit pointers to [`TABLE`] start.
const POINTERS: u32 = 0xC0;
/// Where they point: two bytes for each routine.
const ROUTINES: u32 = 0x1000;
/// These two are odd, as addresses of Thumb code are.
pub const DIVIDE: u32 = 0x2001;
pub const BACK_TO_BASIC: u32 = 0x3001;

/// Estimates, so that a loop of calls takes time: to get in and out, and for each byte handled.
const CYCLES_A_CALL: u32 = 50;
const CYCLES_A_BYTE: u32 = 8;

/// Unlike BASIC's `INKEY()`, the ROM's gives a zero byte as 0.
const NO_KEY: i16 = -1;

#[derive(Clone, Copy)]
enum Routine {
    Rnd,
    Sin,
    Putc,
    Putnum,
    Putstr,
    Inkey,
    Cls,
    Locate,
    Scr,
    Pset,
    Scroll,
    Wait,
    Out,
    In,
    Pwm,
    Ana,
    Uputc,
    Unassigned,
    Memclear,
    Memcpy,
    Flash,
    WsLed,
}

const TABLE: [Routine; 24] = {
    use Routine::*;
    [
        Rnd, Sin, Putc, Putnum, Putstr, Inkey, Cls, Locate, Scr, Pset, Scroll, Wait, Out, In, Pwm,
        Ana, Uputc, Unassigned, Memclear, Memcpy, Flash, Flash, Unassigned, WsLed,
    ]
};

/// The byte at `address`, if that is in ROM.
pub fn byte(address: u32) -> Option<u8> {
    let in_table = address.wrapping_sub(POINTERS);
    if in_table < 2 * TABLE.len() as u32 {
        let pointer = (ROUTINES + in_table) | 1;
        return Some(pointer.to_le_bytes()[in_table as usize % 2]);
    }
    let in_font = font::glyphs().get(address.wrapping_sub(FONT) as usize);
    (address < LENGTH).then(|| in_font.copied().unwrap_or(0))
}

fn routine_at(address: u32) -> Option<&'static Routine> {
    TABLE.get(address.wrapping_sub(ROUTINES) as usize / 2)
}

pub fn rewrites_flash(address: u32) -> bool {
    matches!(routine_at(address), Some(Routine::Flash))
}

/// Does what lies at the program counter and returns to the caller. Gives the cycles taken.
pub fn enter(cpu: &mut Cpu, memory: &mut Memory) -> Result<(Progress, u32), Fault> {
    let [a, b, c, ..] = cpu.registers;
    let mut progress = Progress::Running;
    let mut bytes = 0;
    match cpu.registers[PC] | 1 {
        BACK_TO_BASIC => return Ok((Progress::Returned(a as i16), 0)),
        DIVIDE => cpu.registers[..2]
            .copy_from_slice(&[a.checked_div(b).unwrap_or(0), a.checked_rem(b).unwrap_or(a)]),
        address => match routine_at(address).ok_or(Fault)? {
            // No wait must be no pause, or a loop of them would never use up a statement's cycles.
            Routine::Wait if a.cast_signed() <= 0 => {}
            Routine::Wait => progress = Progress::Wait(a.min(u16::MAX.into()) as u16),
            &routine => {
                let result;
                (result, bytes) = carry_out(routine, [a, b, c], memory)?;
                cpu.registers[0] = i32::from(result).cast_unsigned();
            }
        },
    }
    cpu.exchange(cpu.registers[LR])?;
    Ok((progress, CYCLES_A_CALL + CYCLES_A_BYTE * bytes))
}

/// Gives the result, and how many bytes were handled. Every loop ends where memory does.
fn carry_out(
    routine: Routine,
    [a, b, c]: [u32; 3],
    memory: &mut Memory,
) -> Result<(i16, u32), Fault> {
    let machine = &mut *memory.machine;
    let (x, y) = (a as i16, b as i16);
    let cells = machine.screen.visible().len() as u32;
    let (mut result, mut bytes) = (0, 0);
    match routine {
        Routine::Rnd => result = machine.random.rnd(x),
        Routine::Sin => result = sine(x),
        Routine::Inkey => result = machine.keyboard.take().map_or(NO_KEY, i16::from),
        Routine::Scr => result = machine.screen.cell(x, y).into(),
        Routine::In => result = machine.input(0),
        // Nothing is wired to the analog inputs.
        Routine::Ana => {}
        Routine::Putc => machine.print(&[a as u8]),
        Routine::Putnum => machine.print(a.cast_signed().to_string().as_bytes()),
        Routine::Putstr => {
            let mut text = Vec::new();
            while let byte @ 1.. = memory.read_byte(a.wrapping_add(bytes))? {
                text.push(byte);
                bytes += 1;
            }
            memory.machine.print(&text);
        }
        Routine::Cls => {
            machine.clear_screen();
            bytes = cells;
        }
        Routine::Scroll => {
            machine.scroll(x);
            bytes = cells;
        }
        Routine::Locate => machine.locate(x, y),
        Routine::Pset => machine.screen.draw_dot(x, y, Pen::from(1)),
        Routine::Out => machine.pins.set(x, Pin::from_out(y)),
        Routine::Pwm => machine.pins.set(x, Pin::Pulses { width: y, period: c as i16 }),
        Routine::Uputc => machine.serial.send(a as u8),
        Routine::Memclear => {
            bytes = b.cast_signed().max(0).cast_unsigned();
            (0..bytes).try_for_each(|offset| memory.write_byte(a.wrapping_add(offset), 0))?;
        }
        Routine::Memcpy => {
            bytes = c.cast_signed().max(0).cast_unsigned();
            for offset in 0..bytes {
                let byte = memory.read_byte(b.wrapping_add(offset))?;
                memory.write_byte(a.wrapping_add(offset), byte)?;
            }
        }
        Routine::WsLed => {
            bytes = (a as u16).into();
            let levels = (0..bytes).map(|offset| memory.read_byte(b.wrapping_add(offset)));
            let levels = levels.collect::<Result<Vec<u8>, Fault>>()?;
            memory.machine.pins.strip = levels.as_chunks().0.to_vec();
        }
        Routine::Wait | Routine::Flash | Routine::Unassigned => return Err(Fault),
    }
    Ok((result, bytes))
}
