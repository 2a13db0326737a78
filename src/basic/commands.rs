//! The commands that need a device or change what is running.

use super::computer::{Activity, Turn};
use super::files::Job;
use super::keywords::Command;
use super::listing::Listing;
use super::renumber::{Text, renumber};
use super::{Computer, Error, PARSING_WORK};
use crate::machine::{Cell, LineNumber, Pen, Pin, Pins};

const MEMORY_MAP: &[u8] = b"#000 CHAR\n#700 PCG\n#800 VAR\n#900 VRAM\n#C00 LIST\n";
/// The [work](crate::machine::Machine::work) of reading one byte of a tune.
const TUNE_WORK: usize = 256;
/// 20 ms, which servos expect.
const USUAL_PWM_PERIOD: i16 = 2000;

impl Computer {
    /// The parser has seen to it that the number of arguments suits the command.
    pub(super) fn command(&mut self, command: Command, arguments: &[i16]) -> Turn {
        let given = |index: usize| arguments.get(index).copied();
        let [first, second, third] = [0, 1, 2].map(|index| given(index).unwrap_or(0));
        let in_program = self.site.is_some_and(|site| self.machine.is_in_program(site));
        let machine = &mut self.machine;
        match command {
            Command::Goto | Command::Gosub | Command::Return => unreachable!("an instruction"),
            Command::End => return self.end(),
            Command::Stop => return Err(Error::Break),
            Command::Continue => return self.resume(),
            Command::Run => self.start(),
            Command::New => {
                machine.program.clear();
                return self.end();
            }
            Command::Ok => self.quiet = first == 2,
            Command::Wait => self.wait(first),
            Command::Sleep => self.activity = Activity::Sleeping,
            Command::Reset => {
                self.restart();
                self.machine.program.clear();
                self.site = None;
                return self.open_file(Some(0), Job::LookForAutorun);
            }

            Command::List => self.activity = Activity::Listing(Listing::new(arguments)),
            Command::Renumber => {
                let [start, step] = [0, 1].map(|index| given(index).unwrap_or(10));
                machine.count_work(
                    PARSING_WORK * machine.program.used() + machine.program.capacity().bytes(),
                );
                let text = renumber(&mut machine.program, start, step)?;
                self.continue_at = None;
                if in_program && text == Text::Moved {
                    return self.finish();
                }
            }
            Command::Save => return self.open_file(given(0), Job::Save),
            Command::Load => return self.open_file(given(0), Job::Load),
            Command::LoadAndRun => {
                let from = given(1).filter(|&line| line != 0).map(LineNumber);
                return self.open_file(given(0), Job::LoadAndRun { from });
            }
            Command::Files => return self.open_catalog(arguments),
            Command::Help => machine.print(MEMORY_MAP),

            Command::ClearVariables => machine.variables.clear(),
            Command::ClearScreen => machine.clear_screen(),
            Command::ClearKeys => machine.keyboard.clear(),
            Command::ClearPatterns => machine.restore_patterns(),
            Command::ClearTicks => machine.clock.clear(),
            Command::ClearOutputs => machine.pins = Pins::default(),
            Command::Copy => _ = machine.copy(first, second, third),
            Command::SeedRandom => machine.random = crate::machine::Random::srnd(first),

            Command::Locate => {
                let width = machine.screen.width() as i16;
                match given(1) {
                    Some(row) => machine.locate(first, row),
                    None => machine.locate(first % width, first / width),
                }
                machine.screen.cursor_requested = third != 0;
            }
            Command::Scroll => machine.scroll(first),
            Command::Video => machine.screen.set_mode(first),
            Command::Draw => {
                // An odd argument at the end is the mode.
                let (points, mode) = arguments.as_chunks::<2>();
                let pen = mode.first().map_or(Pen::Set, |&mode| mode.into());
                machine.screen.draw_line(points[0], points[points.len() - 1], pen);
            }

            Command::Beep => machine.sound.beep(given(0).unwrap_or(10), given(1).unwrap_or(3)),
            Command::Play => {
                let tune = machine.string_at(first.into());
                machine.count_work(TUNE_WORK * tune.len());
                machine.sound.play(&tune);
            }
            Command::Tempo => machine.sound.set_tempo(first),

            Command::Led => machine.pins.set_led(first != 0),
            Command::Out => match given(1) {
                Some(value) => machine.pins.set(first, Pin::from_out(value)),
                None => machine.pins.set_all(first),
            },
            Command::Pwm => {
                let period = given(2).unwrap_or(USUAL_PWM_PERIOD);
                machine.pins.set(first, Pin::Pulses { width: second, period });
            }
            Command::Dac => machine.pins.set(first, Pin::Voltage(second.clamp(0, 1023))),
            Command::LedStrip => {
                let (colours, _) = machine.variables.array().as_chunks::<3>();
                let count = usize::try_from(first).unwrap_or(0).min(Cell::ARRAY_LENGTH / 3);
                machine.pins.strip =
                    colours[..count].iter().map(|led| led.map(|level| level.get() as u8)).collect();
            }
            Command::Uart => machine.serial.mode = first,
            Command::Bps => machine.serial.baud = first,
            Command::KeyLayout => machine.keyboard.layout = (first != 0).into(),
            // Neither a second display nor a radio is attached.
            Command::Switch | Command::RadioOut => {}
        }
        Ok(None)
    }

    fn end(&mut self) -> Turn {
        self.continue_at = None;
        self.finish()
    }

    /// `CONT`.
    fn resume(&mut self) -> Turn {
        let program = &self.machine.program;
        let running = self.site.and_then(|site| program.line_at(site));
        match running.or_else(|| program.line(self.continue_at?)) {
            Some(line) => self.vm.go_to(line.address, &mut self.machine),
            None => return self.finish(),
        }
        Ok(None)
    }

    /// The board's button ends a `SLEEP`, and runs slot 0.
    pub(super) fn wake(&mut self) -> Turn {
        self.open_file(Some(0), Job::LoadAndRun { from: None })
    }
}
