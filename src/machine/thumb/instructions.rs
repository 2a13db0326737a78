//! Decoding and carrying out the ARMv6-M instruction set.

use super::cpu::{Bus, Cpu, Fault, LR, PC, SP, Shift, Width};

/// The clock cycles that an instruction took.
type Cycles = Result<u32, Fault>;

const SIMPLE: u32 = 1;
const MEMORY: u32 = 2;
const JUMP: u32 = 3;
const WIDE: u32 = 4;
/// `WFI` and `WFE` sleep until the video interrupt, which comes once a scan line.
const SCAN_LINE: u32 = super::CYCLES_A_SECOND / 60 / 261;

#[derive(Clone, Copy)]
struct Halfword(u16);

impl Halfword {
    fn field(self, lowest: u32, count: u32) -> u32 {
        u32::from(self.0) >> lowest & ((1 << count) - 1)
    }

    fn bit(self, place: u32) -> bool {
        self.field(place, 1) == 1
    }

    /// One of R0 to R7.
    fn register(self, lowest: u32) -> usize {
        self.field(lowest, 3) as usize
    }
}

fn sign_extend(value: u32, bits: u32) -> u32 {
    ((value << (32 - bits)).cast_signed() >> (32 - bits)).cast_unsigned()
}

fn aligned(address: u32, width: Width) -> Result<u32, Fault> {
    if address & (width as u32 - 1) == 0 { Ok(address) } else { Err(Fault) }
}

impl Cpu {
    /// Carries out one instruction.
    pub fn step(&mut self, bus: &mut impl Bus) -> Cycles {
        let op = self.fetch(bus)?;
        let (low, middle, high) = (op.register(0), op.register(3), op.register(8));
        let (byte, five_bits) = (op.field(0, 8), op.field(6, 5));
        let (source, literals) = (self.registers[middle], self.operand(PC) & !3);
        let offset = |width: Width| source.wrapping_add(five_bits * width as u32);
        let on_stack = self.registers[SP].wrapping_add(byte * 4);
        let Self { registers, flags, .. } = self;
        match op.field(11, 5) {
            0b00000 => registers[low] = flags.shift(Shift::Left, source, five_bits),
            group @ (0b00001 | 0b00010) => {
                let shift = if group == 1 { Shift::Right } else { Shift::Arithmetic };
                registers[low] =
                    flags.shift(shift, source, if five_bits == 0 { 32 } else { five_bits });
            }
            0b00011 => {
                let other = if op.bit(10) { op.field(6, 3) } else { registers[op.register(6)] };
                registers[low] = if op.bit(9) {
                    flags.subtract(source, other)
                } else {
                    flags.add(source, other, false)
                };
            }
            0b00100 => registers[high] = flags.test(byte),
            0b00101 => _ = flags.subtract(registers[high], byte),
            0b00110 => registers[high] = flags.add(registers[high], byte, false),
            0b00111 => registers[high] = flags.subtract(registers[high], byte),
            0b01000 if op.bit(10) => return self.any_register(op),
            0b01000 => self.calculate(op),
            0b01001 => {
                return self.transfer(
                    bus,
                    true,
                    high,
                    literals.wrapping_add(byte * 4),
                    Width::Word,
                );
            }
            0b01010 | 0b01011 => return self.indexed(bus, op),
            0b01100 | 0b01101 => {
                return self.transfer(bus, op.bit(11), low, offset(Width::Word), Width::Word);
            }
            0b01110 | 0b01111 => {
                return self.transfer(bus, op.bit(11), low, offset(Width::Byte), Width::Byte);
            }
            0b10000 | 0b10001 => {
                return self.transfer(bus, op.bit(11), low, offset(Width::Half), Width::Half);
            }
            0b10010 | 0b10011 => {
                return self.transfer(bus, op.bit(11), high, on_stack, Width::Word);
            }
            0b10100 => registers[high] = literals.wrapping_add(byte * 4),
            0b10101 => registers[high] = on_stack,
            0b10110 | 0b10111 => return self.miscellaneous(bus, op),
            0b11000 | 0b11001 => return self.load_or_store_many(bus, op),
            // The last two conditions are UDF and SVC, which nothing handles.
            0b11010 | 0b11011 if op.field(8, 4) >= 14 => return Err(Fault),
            0b11010 | 0b11011 if !flags.satisfy(op.field(8, 4) as u16) => {}
            0b11010 | 0b11011 => return self.branch(sign_extend(byte << 1, 9)),
            0b11100 => return self.branch(sign_extend(op.field(0, 11) << 1, 12)),
            0b11110 => {
                let second = self.fetch(bus)?;
                return self.wide(op, second);
            }
            _ => return Err(Fault),
        }
        Ok(SIMPLE)
    }

    fn fetch(&mut self, bus: &mut impl Bus) -> Result<Halfword, Fault> {
        let halfword = bus.read(self.registers[PC], Width::Half)?;
        self.registers[PC] = self.registers[PC].wrapping_add(2);
        Ok(Halfword(halfword as u16))
    }

    /// A register's value; `PC` reads as the running instruction's address plus 4.
    fn operand(&self, register: usize) -> u32 {
        self.registers[register].wrapping_add(if register == PC { 2 } else { 0 })
    }

    fn branch(&mut self, distance: u32) -> Cycles {
        self.registers[PC] = self.operand(PC).wrapping_add(distance);
        Ok(JUMP)
    }

    /// The sixteen operations on two low registers.
    fn calculate(&mut self, op: Halfword) {
        let (a, b) = (self.registers[op.register(0)], self.registers[op.register(3)]);
        let flags = &mut self.flags;
        let operation = op.field(6, 4);
        let result = match operation {
            0x0 | 0x8 => flags.test(a & b),
            0x1 => flags.test(a ^ b),
            0x2 => flags.shift(Shift::Left, a, b & 0xFF),
            0x3 => flags.shift(Shift::Right, a, b & 0xFF),
            0x4 => flags.shift(Shift::Arithmetic, a, b & 0xFF),
            0x5 => flags.add(a, b, flags.carry),
            0x6 => flags.add(a, !b, flags.carry),
            0x7 => flags.shift(Shift::Rotate, a, b & 0xFF),
            0x9 => flags.subtract(0, b),
            0xA => flags.subtract(a, b),
            0xB => flags.add(a, b, false),
            0xC => flags.test(a | b),
            0xD => flags.test(a.wrapping_mul(b)),
            0xE => flags.test(a & !b),
            _ => flags.test(!b),
        };
        // TST, CMP and CMN keep only the flags.
        if !matches!(operation, 0x8 | 0xA | 0xB) {
            self.registers[op.register(0)] = result;
        }
    }

    /// ADD, CMP, MOV, BX and BLX, which reach all sixteen registers.
    fn any_register(&mut self, op: Halfword) -> Cycles {
        let target = op.register(0) + 8 * usize::from(op.bit(7));
        let (a, b) = (self.operand(target), self.operand(op.field(3, 4) as usize));
        let result = match op.field(8, 2) {
            0 => a.wrapping_add(b),
            1 => {
                self.flags.subtract(a, b);
                return Ok(SIMPLE);
            }
            2 => b,
            _ => {
                if op.bit(7) {
                    self.registers[LR] = self.registers[PC] | 1;
                }
                return self.exchange(b).map(|()| JUMP);
            }
        };
        let (kept_bits, cycles) = match target {
            PC => (!1, JUMP),
            SP => (!3, SIMPLE),
            _ => (!0, SIMPLE),
        };
        self.registers[target] = result & kept_bits;
        Ok(cycles)
    }

    fn transfer(
        &mut self,
        bus: &mut impl Bus,
        loads: bool,
        register: usize,
        address: u32,
        width: Width,
    ) -> Cycles {
        let address = aligned(address, width)?;
        if loads {
            self.registers[register] = bus.read(address, width)?;
        } else {
            bus.write(address, width, self.registers[register])?;
        }
        Ok(MEMORY)
    }

    /// Loads and stores at the sum of two registers.
    fn indexed(&mut self, bus: &mut impl Bus, op: Halfword) -> Cycles {
        use Width::{Byte, Half, Word};
        let address = self.registers[op.register(3)].wrapping_add(self.registers[op.register(6)]);
        // STR, STRH, STRB, LDRSB, LDR, LDRH, LDRB, LDRSH.
        let (kind, register) = (op.register(9), op.register(0));
        let width = [Word, Half, Byte, Byte, Word, Half, Byte, Half][kind];
        self.transfer(bus, kind >= 3, register, address, width)?;
        if kind % 4 == 3 {
            self.registers[register] = sign_extend(self.registers[register], 8 * width as u32);
        }
        Ok(MEMORY)
    }

    /// Moves the registers whose bits are set in `list`, lowest first, from `start` upward.
    fn transfer_list(&mut self, bus: &mut impl Bus, loads: bool, list: u32, start: u32) -> Cycles {
        if list == 0 {
            return Err(Fault);
        }
        for (place, register) in (0..).zip((0..16).filter(|register| list >> register & 1 == 1)) {
            self.transfer(bus, loads, register, start.wrapping_add(4 * place), Width::Word)?;
        }
        Ok(SIMPLE + list.count_ones())
    }

    fn load_or_store_many(&mut self, bus: &mut impl Bus, op: Halfword) -> Cycles {
        let (loads, base, list) = (op.bit(11), op.register(8), op.field(0, 8));
        let start = self.registers[base];
        let cycles = self.transfer_list(bus, loads, list, start)?;
        if !(loads && op.bit(base as u32)) {
            self.registers[base] = start.wrapping_add(4 * list.count_ones());
        }
        Ok(cycles)
    }

    fn miscellaneous(&mut self, bus: &mut impl Bus, op: Halfword) -> Cycles {
        let (stack, source) = (self.registers[SP], self.registers[op.register(3)]);
        let list_with = |extra: usize| op.field(0, 8) | op.field(8, 1) << extra;
        let result = &mut self.registers[op.register(0)];
        match (op.field(8, 4), op.field(6, 2)) {
            (0x0, 0 | 1) => self.registers[SP] = stack.wrapping_add(4 * op.field(0, 7)),
            (0x0, _) => self.registers[SP] = stack.wrapping_sub(4 * op.field(0, 7)),
            (0x2, 0) => *result = sign_extend(source, 16),
            (0x2, 1) => *result = sign_extend(source, 8),
            (0x2, 2) => *result = source & 0xFFFF,
            (0x2, _) => *result = source & 0xFF,
            (0x4 | 0x5, _) => {
                self.registers[SP] = stack.wrapping_sub(4 * list_with(LR).count_ones());
                return self.transfer_list(bus, false, list_with(LR), self.registers[SP]);
            }
            // CPSIE i and CPSID i.
            (0x6, _) if op.0 & 0xEF == 0x62 => self.mask_interrupts(op.bit(4)),
            (0xA, 0) => *result = source.swap_bytes(),
            (0xA, 1) => *result = source.swap_bytes().rotate_right(16),
            (0xA, 3) => *result = sign_extend(source.swap_bytes() >> 16, 16),
            (0xC | 0xD, _) => {
                let cycles = self.transfer_list(bus, true, list_with(PC), stack)?;
                self.registers[SP] = stack.wrapping_add(4 * list_with(PC).count_ones());
                if op.bit(8) {
                    return self.exchange(self.registers[PC]).map(|()| cycles + JUMP - 1);
                }
                return Ok(cycles);
            }
            // The hints: NOP, YIELD, WFE, WFI, SEV and those not yet named.
            (0xF, _) if op.field(0, 4) == 0 => {
                return Ok(if matches!(op.field(4, 4), 2 | 3) { SCAN_LINE } else { SIMPLE });
            }
            _ => return Err(Fault),
        }
        Ok(SIMPLE)
    }

    /// The 32-bit instructions: BL, MSR, MRS and the barriers.
    fn wide(&mut self, first: Halfword, second: Halfword) -> Cycles {
        let general = |register: u32| match register as usize {
            SP | PC => Err(Fault),
            register => Ok(register),
        };
        let special = second.0 & 0xFF;
        match (first.0, second.0) {
            (_, 0xD000..=0xDFFF | 0xF000..) => {
                let sign = first.bit(10);
                let distance = u32::from(sign) << 24
                    | u32::from(second.bit(13) == sign) << 23
                    | u32::from(second.bit(11) == sign) << 22
                    | first.field(0, 10) << 12
                    | second.field(0, 11) << 1;
                self.registers[LR] = self.registers[PC] | 1;
                self.registers[PC] = self.registers[PC].wrapping_add(sign_extend(distance, 25));
            }
            (0xF380..=0xF38F, 0x8800..=0x88FF) => {
                self.write_special(special, self.registers[general(first.field(0, 4))?])?;
            }
            (0xF3EF, 0x8000..=0x8FFF) => {
                self.registers[general(second.field(8, 4))?] = self.read_special(special)?;
            }
            // DSB, DMB and ISB: memory is never out of step here.
            (0xF3BF, 0x8F40..=0x8F6F) => {}
            _ => return Err(Fault),
        }
        Ok(WIDE)
    }
}
