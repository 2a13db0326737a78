use proptest::prelude::*;

use super::*;
use crate::machine::Capacity;
use Progress::{Returned, Running, Wait};

const PLENTY: u64 = 1_000_000;

fn start(code: &[u16], argument: i16) -> (Call, Machine) {
    let mut machine = Machine::new(Capacity::STANDARD);
    for (offset, byte) in code.iter().flat_map(|halfword| halfword.to_le_bytes()).enumerate() {
        machine.poke(Address::PATTERNS + offset, byte);
    }
    (Call::new(Address::PATTERNS, argument), machine)
}

fn usr(code: &[u16], argument: i16) -> Progress {
    let (mut call, mut machine) = start(code, argument);
    call.run(&mut machine, PLENTY).0
}

/// Calls the routine whose pointer is at `pointer` in ROM.
fn call_rom(machine: &mut Machine, pointer: u8, arguments: [u32; 3]) -> Progress {
    // push {r4, lr}; ldrh r4, [r4]; blx r4; pop {r4, pc}
    let code: &[u16] = &[0xB510, 0x8824, 0x47A0, 0xBD10];
    for (offset, byte) in code.iter().flat_map(|halfword| halfword.to_le_bytes()).enumerate() {
        machine.poke(Address::PATTERNS + offset, byte);
    }
    let mut call = Call::new(Address::PATTERNS, 0);
    call.cpu.registers[..3].copy_from_slice(&arguments);
    call.cpu.registers[4] = pointer.into();
    call.run(machine, PLENTY).0
}

fn top_left(machine: &Machine, length: usize) -> Vec<u8> {
    (0..length).map(|offset| machine.peek(Address::SCREEN + offset)).collect()
}

#[test]
fn a_loop_takes_its_cycles_however_it_is_sliced() {
    // movs r1, #0; 1: adds r1, r1, r0; subs r0, #1; bne 1b; movs r0, r1; bx lr
    let sum = &[0x2100, 0x1809, 0x3801, 0xD1FC, 0x0008, 0x4770];
    let cycles = 1 + 99 * 5 + 3 + 1 + 3;
    let (mut call, mut machine) = start(sum, 100);
    assert_eq!(call.clone().run(&mut machine, PLENTY), (Returned(5050), cycles));
    let mut used = 0;
    while let (Running, slice) = call.run(&mut machine, 7) {
        used += slice;
    }
    assert!((cycles - 7..=cycles).contains(&used));
}

#[test]
fn an_endless_loop_stops_at_its_budget() {
    // 1: b 1b
    let (mut call, mut machine) = start(&[0xE7FE], 0);
    assert_eq!(call.run(&mut machine, 300), (Running, 300));
}

#[test]
fn literals_are_found_from_the_aligned_program_counter() {
    // ldr r0, 1f; ldr r1, 1f; adr r2, 1f; ldrh r2, [r2, #2]; adds r0, r1; adds r0, r2; bx lr; nop; 1: .word 0x30010
    let code = &[0x4803, 0x4903, 0xA202, 0x8852, 0x1840, 0x1880, 0x4770, 0xBF00, 0x0010, 0x0003];
    assert_eq!(usr(code, 0), Returned(0x23));
    // lsls r0, #2; add pc, r0; nop; movs r0, #5; bx lr; movs r0, #7; bx lr
    let jump_table = &[0x0080, 0x4487, 0xBF00, 0x2005, 0x4770, 0x2007, 0x4770];
    assert_eq!([0, 1].map(|case| usr(jump_table, case)), [Returned(5), Returned(7)]);
}

#[test]
fn calls_nest_until_the_stack_is_full() {
    // 1: push {r4, lr}; subs r0, #1; beq 2f; bl 1b; 2: adds r0, #2; pop {r4, pc}
    let depth = &[0xB510, 0x3801, 0xD001, 0xF7FF, 0xFFFB, 0x3002, 0xBD10];
    assert_eq!(usr(depth, 144), Returned(288));
    assert_eq!(usr(depth, 145), Progress::Fault);
}

#[test]
fn the_registers_follow_the_calling_convention() {
    // asrs r0, #16; bx lr
    assert_eq!(usr(&[0x1400, 0x4770], -2), Returned(-1));
    // lsrs r0, r1, #4; bx lr
    assert_eq!(usr(&[0x0908, 0x4770], 0), Returned(0xFFD8_u16 as i16));
    // ldrb r0, [r2, r0]; bx lr
    let font_row = &[0x5C10, 0x4770];
    assert_eq!(
        usr(font_row, 65 * 8 + 2),
        Returned(crate::machine::font::glyphs()[65 * 8 + 2].into())
    );
    // push {lr}; movs r1, #7; blx r3; lsls r0, #8; adds r0, r1; pop {pc}
    let divide = &[0xB500, 0x2107, 0x4798, 0x0200, 0x1840, 0xBD00];
    assert_eq!(usr(divide, 100), Returned(14 << 8 | 2));
}

#[test]
fn special_registers_keep_what_is_written() {
    // cpsid i; dmb; mrs r0, primask; cpsie i; bx lr
    assert_eq!(usr(&[0xB672, 0xF3BF, 0x8F5F, 0xF3EF, 0x8010, 0xB662, 0x4770], 0), Returned(1));
    // lsls r0, #28; msr apsr, r0; mrs r0, xpsr; lsrs r0, #28; bx lr
    assert_eq!(usr(&[0x0700, 0xF380, 0x8800, 0xF3EF, 0x8003, 0x0F00, 0x4770], 9), Returned(9));
    // msr psp, r0; movs r1, #2; msr control, r1; mov r0, sp; bx lr
    let other_stack = &[0xF380, 0x8809, 0x2102, 0xF381, 0x8814, 0x4668, 0x4770];
    assert_eq!(usr(other_stack, 64), Returned(64));
}

#[test]
fn bad_instructions_and_addresses_fault() {
    let faults: [&[u16]; _] = [
        // udf #0; bx lr
        &[0xDE00, 0x4770],
        // svc #0; bx lr
        &[0xDF00, 0x4770],
        // bkpt #0; bx lr
        &[0xBE00, 0x4770],
        // CBZ, IT and a 32-bit MOV, which only larger cores have.
        &[0xB100, 0x4770, 0x4770],
        &[0xBF08, 0x4770, 0x4770],
        &[0xF04F, 0x0001, 0x4770],
        // mov r0, sp; subs r0, #2; ldr r0, [r0]; bx lr
        &[0x4668, 0x3802, 0x6800, 0x4770],
        // strb r0, [r2]; bx lr
        &[0x7010, 0x4770],
        // ldrb r0, [r1]; bx lr
        &[0x7808, 0x4770],
        // movs r0, #1; lsls r0, #29; ldr r0, [r0]; bx lr
        &[0x2001, 0x0740, 0x6800, 0x4770],
        // mov r0, lr; subs r0, #1; bx r0
        &[0x4670, 0x3801, 0x4700],
        // movs r0, #1; bx r0
        &[0x2001, 0x4700],
    ];
    for code in faults {
        assert_eq!(usr(code, 0), Progress::Fault, "{code:04X?}");
    }
}

#[test]
fn ram_is_four_kilobytes() {
    // movs r1, #1; lsls r1, #28; ldrb r0, [r1, r0]; bx lr
    let read = &[0x2101, 0x0709, 0x5C08, 0x4770];
    assert_eq!(
        [-1, 0, 4095, 4096].map(|at| usr(read, at)),
        [Progress::Fault, Returned(0), Returned(0), Progress::Fault]
    );
}

#[test]
fn rom_routines_print_and_draw() {
    let machine = &mut Machine::new(Capacity::STANDARD);
    let text = Address::VARIABLES;
    machine.poke(text, b'h');
    machine.poke(text + 1, b'i');
    call_rom(machine, 0xC4, [b'A'.into(), 0, 0]);
    call_rom(machine, 0xC6, [(-12_i32).cast_unsigned(), 0, 0]);
    call_rom(machine, 0xC8, [bus::BASE + u32::from(text.0), 0, 0]);
    call_rom(machine, 0xCE, [7, 0, 0]);
    call_rom(machine, 0xC4, [b'!'.into(), 0, 0]);
    call_rom(machine, 0xD2, [17, 1, 0]);
    assert_eq!(top_left(machine, 9), b"A-12hi\0!\x88");
    call_rom(machine, 0xD4, [3, 0, 0]);
    assert_eq!(call_rom(machine, 0xD0, [1, 0, 0]), Returned(b'1'.into()));
    call_rom(machine, 0xCC, [0; 3]);
    assert_eq!(top_left(machine, 9), [0; 9]);
}

#[test]
fn rom_routines_reach_memory_and_devices() {
    let machine = &mut Machine::new(Capacity::STANDARD);
    let screen = bus::BASE + u32::from(Address::SCREEN.0);
    call_rom(machine, 0xE6, [screen, rom::FONT + 8, 4]);
    call_rom(machine, 0xE4, [screen + 1, 2, 0]);
    assert_eq!(top_left(machine, 5), [0xFF, 0, 0, 0xFF, 0]);
    assert_eq!(call_rom(machine, 0xE4, [screen, i32::MAX as u32, 0]), Progress::Fault);

    let machine = &mut Machine::new(Capacity::STANDARD);
    let drawn = machine.random.clone().rnd(1000);
    assert_eq!(call_rom(machine, 0xC0, [1000, 0, 0]), Returned(drawn));
    assert_eq!(call_rom(machine, 0xC2, [30, 0, 0]), Returned(128));
    machine.keyboard.push(b'K');
    machine.keyboard.push(0);
    assert_eq!([(); 3].map(|()| call_rom(machine, 0xCA, [0; 3])), [75, 0, -1].map(Returned));
    call_rom(machine, 0xD8, [7, 1, 0]);
    assert!(machine.pins.led());
    machine.serial.listen();
    call_rom(machine, 0xE0, [b'U'.into(), 0, 0]);
    assert_eq!(machine.serial.collect(), b"U");
}

#[test]
fn the_end_of_the_rom_table_has_only_the_led_strip() {
    let machine = &mut Machine::new(Capacity::STANDARD);
    (0..6).for_each(|offset| machine.poke(Address::SCREEN + offset, offset as u8 + 1));
    call_rom(machine, 0xEE, [6, bus::BASE + u32::from(Address::SCREEN.0), 0]);
    assert_eq!(machine.pins.strip, [[1, 2, 3], [4, 5, 6]]);
    assert_eq!(call_rom(machine, 0xEE, [3, 0x2000_0000, 0]), Progress::Fault);
    assert_eq!(
        [0xE2, 0xE8, 0xEA, 0xEC].map(|at| call_rom(machine, at, [0; 3])),
        [Progress::Fault; 4]
    );
}

#[test]
fn the_code_goes_on_after_waiting() {
    // push {lr}; movs r1, #0xD6; ldrh r1, [r1]; blx r1; movs r0, #9; pop {pc}
    let code = &[0xB500, 0x21D6, 0x8809, 0x4788, 0x2009, 0xBD00];
    let (mut call, mut machine) = start(code, 30);
    assert_eq!([(); 2].map(|()| call.run(&mut machine, PLENTY).0), [Wait(30), Returned(9)]);
}

#[test]
fn no_first_instruction_panics_or_runs_for_free() {
    let (fresh, mut machine) = start(&[], -1);
    for [low, high] in (0..=u16::MAX).map(u16::to_le_bytes) {
        machine.poke(Address::PATTERNS, low);
        machine.poke(Address::PATTERNS + 1, high);
        assert!(fresh.clone().run(&mut machine, 1).1 >= 1);
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(2000))]

    #[test]
    fn any_arguments_leave_the_rom_in_bounded_time(
        routine in 0..24u8,
        arguments in prop::array::uniform3(prop_oneof![any::<u32>(), 0..70_000u32, 0x1000_0000..0x1000_1000u32]),
    ) {
        let progress = call_rom(&mut Machine::new(Capacity::STANDARD), 0xC0 + 2 * routine, arguments);
        // Only clearing or copying over the running code can keep it from ending.
        prop_assert!(progress != Running || matches!(routine, 18 | 19));
    }
}
