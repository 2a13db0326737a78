//! `send` and `receive`: from a request to an errand, and from its log to a report.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::Notes;
use super::inputs::{InputError, read_listing};
use crate::basic::Computer;
use crate::host::Host;
use crate::i18n::{Localize, Message, msg, warning};
use crate::listing::{self, Listing};
use crate::machine::{Address, Capacity, FileId, Machine};
use crate::report::{Block, Document, Report};
use crate::storage::{Disk, DiskError};
use crate::transfer::{BOARD_SLOTS, Errand, Image, Log, Parcel, Place, Transfer};

#[derive(Clone, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    /// A file, a bundled program or a named save.
    Send {
        file: PathBuf,
        slot: Option<u8>,
    },
    /// The board's slots, from a folder of slots.
    SendSlots {
        disk: PathBuf,
    },
    Receive {
        slot: Option<u8>,
    },
    ReceiveSlots,
}

#[derive(Debug)]
pub enum Error {
    Input(InputError),
    Disk(DiskError),
    IsFolder(PathBuf),
    Empty(PathBuf),
    NoSlots(PathBuf),
    SlotTooLarge(u8),
    NowhereForCopies,
}

impl Request {
    /// Reads and checks all that is to be sent, before any port is opened.
    pub fn prepare(&self, host: Host, notes: &mut Notes) -> Result<Transfer, Error> {
        let place = |slot: Option<u8>| slot.map_or(Place::Memory, Place::Slot);
        let errand = match self {
            Self::Send { file, slot } => {
                Errand::Send(vec![parcel(file, place(*slot), host, notes)?])
            }
            Self::SendSlots { disk } => Errand::Send(slots_in(disk, host)?),
            Self::Receive { slot } => Errand::Receive(vec![place(*slot)]),
            Self::ReceiveSlots => Errand::Receive((0..BOARD_SLOTS).map(Place::Slot).collect()),
        };
        Ok(Transfer::new(errand, Disk::in_data_folder(host).ok_or(Error::NowhereForCopies)?))
    }
}

fn parcel(file: &Path, place: Place, host: Host, notes: &mut Notes) -> Result<Parcel, Error> {
    if host.is_folder(file) {
        return Err(Error::IsFolder(file.into()));
    }
    let text = read_listing(file, host).map_err(|it| Error::Input(InputError::File(it)))?;
    let unreadable = |problem| Error::Input(InputError::Listing(file.into(), problem));
    let listing = listing::parse(&text).map_err(unreadable)?;
    let mut computer = Computer::new(Capacity::STANDARD);
    let later = listing.load_into(&mut computer).map_err(unreadable)?;
    let mut warn = |message: Message| notes.push(warning(message.about(file.display())));
    listing.warnings().iter().chain(&later).for_each(|it| warn(it.localize()));

    let (loaded, fresh) = (&computer.machine, Machine::new(Capacity::STANDARD));
    let program = image(loaded.program.bytes()).filter(|_| loaded.program.used() > 0);
    let program = program.ok_or_else(|| Error::Empty(file.into()))?;
    let data = Some(Parcel::data_of(loaded)).filter(|data| *data != Parcel::data_of(&fresh));
    let screen =
        |it: &Machine| it.dump()[Address::SCREEN.0.into()..Address::PROGRAM.0.into()].to_vec();
    if screen(loaded) != screen(&fresh) {
        warn(msg!(
            "its lines without numbers put something on the screen, which typing wipes, so that is not sent. To put a trained player on a board, make a game of it.",
            "行番号のない行が画面に書きこむものは、文字を打つと消えるので、送れません。学習したプレイヤーは、ゲームにしてから送ってください。"
        ));
    }
    if data.is_some() && place != Place::Memory {
        warn(msg!(
            "its lines without numbers set variables or patterns. They are sent, but a slot does not keep them.",
            "行番号のない行が、変数や文字の形を決めています。それも送りますが、スロットには残りません。"
        ));
    }
    Ok(Parcel { place, program, data })
}

/// Slot 0 goes last, so that it is left in the board's memory, ready to run.
fn slots_in(folder: &Path, host: Host) -> Result<Vec<Parcel>, Error> {
    let (disk, mut parcels) = (Disk::new(folder, host), Vec::new());
    for slot in (0..BOARD_SLOTS).rev() {
        let Some(bytes) = disk.load(&FileId::Slot(slot)).map_err(Error::Disk)? else { continue };
        let program = image(&bytes).ok_or(Error::SlotTooLarge(slot))?;
        if program[..2] != [0, 0] {
            parcels.push(Parcel { place: Place::Slot(slot), program, data: None });
        }
    }
    if parcels.is_empty() { Err(Error::NoSlots(folder.into())) } else { Ok(parcels) }
}

fn image(bytes: &[u8]) -> Option<Image> {
    Box::<[u8]>::from(bytes).try_into().ok()
}

/// A received program as a listing. It has a slot's header only if it needs that to load exactly.
pub fn as_listing(image: &Image) -> String {
    let plain = listing::to_text(&image[..]);
    let bytes = |it: Listing| it.program_bytes(Capacity::STANDARD);
    match listing::parse(plain.as_bytes()).and_then(bytes) {
        Ok(bytes) if bytes == image[..] => plain,
        _ => listing::to_slot_text(&image[..]),
    }
}

impl Localize for Error {
    fn localize(&self) -> Message {
        match self {
            Self::Input(error) => error.localize(),
            Self::Disk(error) => error.localize(),
            Self::IsFolder(path) => msg!(
                "{path} is a folder. To write its slots over the board's, give it as --disk.",
                "{path} はフォルダーです。中のスロットでマシンのスロットを上書きするには、--disk に指定してください。",
                path = path.display()
            ),
            Self::Empty(path) => msg!(
                "{path} has no numbered line, so there is no program to send.",
                "{path} には行番号のある行がないので、送るプログラムがありません。",
                path = path.display()
            ),
            Self::NoSlots(path) => msg!(
                "{path} has no program in slots 0 to 3.",
                "{path} のスロット 0 から 3 には、プログラムがありません。",
                path = path.display()
            ),
            Self::SlotTooLarge(slot) => msg!(
                "Slot {slot} holds more than a real board's 1,024 bytes.",
                "スロット {slot} のプログラムは、本物のマシンに入る 1,024 バイトより大きいです。"
            ),
            Self::NowhereForCopies => msg!(
                "There is no data folder to keep a copy of the board's program in. Set SANMOKU_HOME to a folder.",
                "本物のマシンのプログラムをコピーしておくフォルダーがありません。SANMOKU_HOME にフォルダーを指定してください。"
            ),
        }
    }
}

/// What has been done, whether or not the transfer reached its end.
#[derive(Serialize)]
pub struct TransferReport {
    complete: bool,
    #[serde(flatten)]
    log: Log,
    received: Vec<Place>,
    #[serde(skip)]
    is_receiving: bool,
}

impl TransferReport {
    pub fn of(request: &Request, transfer: &Transfer) -> Self {
        let log = transfer.log();
        Self {
            complete: matches!(transfer.ending(), Some(Ok(()))),
            received: log.received.iter().map(|(place, _)| *place).collect(),
            is_receiving: matches!(request, Request::Receive { .. } | Request::ReceiveSlots),
            log,
        }
    }

    pub fn verdict(&self) -> Option<Message> {
        let listed = |places: &[Place]| match places {
            [place] => place.localize(),
            _ => {
                let is_among = |slot: &u8| places.contains(&Place::Slot(*slot));
                let slots = Message::list((0..BOARD_SLOTS).filter(is_among).map(Message::verbatim));
                msg!("slots {slots}", "スロット {slots} ", slots)
            }
        };
        Some(match (self.is_receiving, &self.log.sent[..], &self.received[..]) {
            (true, _, []) if self.complete => msg!(
                "There is no program there, so nothing was received.",
                "プログラムが入っていなかったので、何も受け取っていません。"
            ),
            (true, ..) if self.complete => msg!(
                "Received from {places}.",
                "{places}から受け取りました。",
                places = listed(&self.received)
            ),
            (true, ..) | (_, [], _) => return None,
            (_, sent, _) => msg!(
                "Sent to {places}. Every byte was read back, and is right.",
                "{places}に送りました。読み返して、全部正しく届いたことを確かめました。",
                places = listed(sent)
            ),
        })
    }

    pub fn remarks(&self) -> Vec<Message> {
        let Log { stopped_a_program, retries, copies, sent, is_memory_replaced, .. } = &self.log;
        let mut notes = Vec::new();
        if *stopped_a_program {
            notes.push(msg!(
                "A program was running on the board, and has been stopped.",
                "本物のマシンで動いていたプログラムを止めました。"
            ));
        }
        if *retries > 0 && self.complete {
            notes.push(msg!(
                "The line lost or damaged some bytes, and they were sent again.",
                "とちゅうで消えたりこわれたりした文字は、送り直しました。"
            ));
        }
        notes.extend(copies.iter().map(|copy| {
            msg!(
                "What was in {place} is kept on this computer as {name}.",
                "{place}に入っていたものは、{name} という名前でこのコンピューターに残してあります。",
                place = copy.place.localize(),
                name = copy.name
            )
        }));
        match sent.last() {
            _ if !self.complete && *is_memory_replaced => notes.push(msg!(
                "The board's memory may now hold only part of a program.",
                "本物のマシンのメモリーには、プログラムがとちゅうまでしか入っていないかもしれません。"
            )),
            Some(Place::Memory) => notes.push(msg!(
                "Type RUN on the board. It forgets the program when it is switched off, unless you SAVE it.",
                "本物のマシンで RUN と打ってください。SAVE しないで電源を切ると、プログラムは消えます。"
            )),
            Some(Place::Slot(slot)) if self.complete => notes.push(msg!(
                "Type LRUN {slot} on the board.",
                "本物のマシンで LRUN {slot} と打ってください。"
            )),
            _ => {}
        }
        notes
    }
}

impl Report for TransferReport {
    fn document(&self) -> Document {
        let remarks = self.remarks().into_iter().map(Block::Text);
        let blocks = self.verdict().map(Block::Verdict).into_iter().chain(remarks).collect();
        Document { blocks, ..Document::default() }
    }

    fn data(&self) -> impl Serialize {
        self
    }

    fn passed(&self) -> bool {
        self.complete && (!self.is_receiving || !self.received.is_empty())
    }
}
