//! What a transfer does, from its greeting to the proof that all has arrived.

use serde::Serialize;

use super::copies::{self, Copy};
use super::draft::{draft, program};
use super::prompt::{Prompt, TRIES};
use super::wire::Wire;
use super::{Image, PROGRAM_SIZE, Place, TransferError, is_blank};
use crate::i18n::{Localize, msg};
use crate::machine::{Address, Capacity, Machine, Program};
use crate::storage::Disk;

type Result<T> = std::result::Result<T, TransferError>;

pub enum Errand {
    Send(Vec<Parcel>),
    Receive(Vec<Place>),
}

pub struct Parcel {
    pub place: Place,
    pub program: Image,
    /// The patterns and the variables, if loading the listing sets any.
    pub data: Option<Vec<u8>>,
}

#[derive(Clone, Default, Serialize)]
pub struct Log {
    /// Whether a program was running, which Esc has stopped.
    pub stopped_a_program: bool,
    /// How often something was typed or read again, since the line had damaged it.
    pub retries: u32,
    pub copies: Vec<Copy>,
    /// Where a program has been read back whole.
    pub sent: Vec<Place>,
    /// Empty places are left out.
    #[serde(skip)]
    pub received: Vec<(Place, Image)>,
    /// Whether what was in the board's memory has gone.
    #[serde(skip)]
    pub is_memory_replaced: bool,
}

impl Parcel {
    /// The patterns and the variables of `machine`.
    pub fn data_of(machine: &Machine) -> Vec<u8> {
        machine.dump()[Address::PATTERNS.0.into()..Address::SCREEN.0.into()].to_vec()
    }
}

impl Errand {
    pub(super) async fn carry_out(self, wire: Wire, disk: Disk) -> Result<()> {
        let board = Board { prompt: Prompt(wire.clone()), wire, disk };
        board.wire.begin(msg!("Calling the board", "本物のマシンを呼び出しています"));
        let ending = match (board.prompt.greet().await, self) {
            (Err(error), _) => Err(error),
            (Ok(()), Self::Send(parcels)) => board.send(&parcels).await,
            (Ok(()), Self::Receive(places)) => board.receive(&places).await,
        };
        // The work is done whether or not the board hears the last word.
        if ending.is_err() || board.prompt.take_leave().await.is_err() {
            board.prompt.hang_up();
        }
        ending
    }
}

struct Board {
    prompt: Prompt,
    wire: Wire,
    disk: Disk,
}

impl Board {
    async fn send(&self, parcels: &[Parcel]) -> Result<()> {
        let memory = self.fetch(Place::Memory).await?;
        if parcels.last().is_none_or(|last| last.program != memory) {
            self.keep(Place::Memory, &memory)?;
        }
        for Parcel { place, program, data } in parcels {
            let old =
                if *place == Place::Memory { memory.clone() } else { self.fetch(*place).await? };
            // Even the same bytes in memory may have been poked there, and could not then be saved.
            if old != *program || *place == Place::Memory {
                if old != *program {
                    self.keep(*place, &old)?;
                }
                self.write(*place, program).await?;
            }
            if let Some(data) = data {
                self.prompt.command("CLV:CLP").await?;
                let fresh = Parcel::data_of(&Machine::new(Capacity::STANDARD));
                self.prompt.poke(Address::PATTERNS, &fresh, data).await?;
            }
            self.wire.log().sent.push(*place);
        }
        Ok(())
    }

    async fn receive(&self, places: &[Place]) -> Result<()> {
        // A slot can be read only by loading it.
        if places != [Place::Memory] {
            self.keep(Place::Memory, &self.fetch(Place::Memory).await?)?;
        }
        for &place in places {
            let image = self.fetch(place).await?;
            self.wire.log().received.extend((!is_blank(&image)).then_some((place, image)));
        }
        Ok(())
    }

    fn keep(&self, place: Place, image: &Image) -> Result<()> {
        let copy = copies::keep(&self.disk, place, image).map_err(TransferError::NoCopy)?;
        let copies = &mut self.wire.log().copies;
        copies.extend(copy.filter(|copy| !copies.contains(copy)));
        Ok(())
    }

    /// What `place` holds. It is blank for an empty slot.
    async fn fetch(&self, place: Place) -> Result<Image> {
        self.wire.begin(msg!("Reading {place}", "{place}を読んでいます", place = place.localize()));
        let mut image = Box::new([0; PROGRAM_SIZE]);
        if let Place::Slot(slot) = place {
            self.erase().await?;
            if !self.prompt.file_command(&format!("LOAD{slot}")).await? {
                return Ok(image);
            }
        }
        self.prompt.peek(Address::PROGRAM, &mut image[..], 0..PROGRAM_SIZE).await?;
        Ok(image)
    }

    async fn erase(&self) -> Result<()> {
        self.wire.log().is_memory_replaced = true;
        self.prompt.command("NEW").await
    }

    async fn write(&self, place: Place, wanted: &Image) -> Result<()> {
        let mut found = self.type_in(place, &draft(wanted)).await?;
        for tries in 0.. {
            let differs = |&offset: &usize| found[offset] != wanted[offset];
            let mut wrong = (0..PROGRAM_SIZE).filter(differs);
            let Some(first) = wrong.next() else { break };
            let part = first..wrong.next_back().unwrap_or(first) + 1;
            if tries == TRIES {
                return Err(TransferError::Garbled);
            }
            self.wire.begin(msg!(
                "Sending the bytes that cannot be typed",
                "キーでは打てない文字を送っています"
            ));
            self.prompt.poke(Address::PROGRAM, &found[..], &wanted[..]).await?;
            self.prompt.peek(Address::PROGRAM, &mut found[..], part).await?;
        }
        let Place::Slot(slot) = place else { return Ok(()) };
        let is_saved = self.prompt.file_command(&format!("SAVE{slot}")).await?;
        match is_saved && self.fetch(place).await? == *wanted {
            true => Ok(()),
            false => Err(TransferError::NotSaved(slot)),
        }
    }

    /// Types the lines of `draft` until they all read back right, and gives the whole program area.
    async fn type_in(&self, place: Place, draft: &Program) -> Result<Image> {
        self.erase().await?;
        let mut image = Box::new([0; PROGRAM_SIZE]);
        for tries in 0..TRIES {
            let found = program(&image);
            let text_in = |it: &Program, number| it.line(number).map(|line| line.text.to_vec());
            let is_wrong = |&number: &_| text_in(&found, number) != text_in(draft, number);
            // The wrong lines go first, since one that is too long may leave no room for the rest.
            let doomed: Vec<_> = found.lines().map(|line| line.number).filter(is_wrong).collect();
            let wanted: Vec<_> = draft.lines().filter(|line| is_wrong(&line.number)).collect();
            if tries > 0 && doomed.is_empty() && wanted.is_empty() {
                return Ok(image);
            }
            let place = place.localize();
            self.wire.begin(msg!("Sending to {place}", "{place}に送っています", place));
            for number in doomed {
                self.prompt.store(number, &[]).await?;
            }
            for line in wanted {
                self.prompt.store(line.number, line.text).await?;
                let end = line.address.offset_from(Address::PROGRAM) + line.text.len();
                self.wire.advance(end, draft.used());
            }
            self.wire.begin(msg!("Reading it back", "届いたものを読み返しています"));
            self.prompt.peek(Address::PROGRAM, &mut image[..], 0..PROGRAM_SIZE).await?;
        }
        Err(TransferError::Garbled)
    }
}
