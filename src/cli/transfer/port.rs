//! Finding and opening a serial port.

use std::io::{self, ErrorKind};
use std::time::Duration;

use serialport::{ClearBuffer, SerialPort, SerialPortInfo, SerialPortType};

use crate::i18n::{Localize, Message, msg};
use crate::sorting::Arrange;
use crate::transfer::{BAUD, PortError};

/// The vendors and products of the adapters that usually come with a board.
const USUAL_ADAPTERS: [(u16, u16); 5] =
    [(0x10C4, 0xEA60), (0x1A86, 0x7523), (0x1A86, 0x55D4), (0x0403, 0x6001), (0x067B, 0x2303)];
/// How long a read waits, and so how often a transfer is stepped while nothing comes.
const TICK: Duration = Duration::from_millis(20);
/// Windows gives up on a write after the same time, however much of it has gone.
const PATIENCE_TO_WRITE: Duration = Duration::from_secs(2);

/// How likely a port is to have a board on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Promise {
    BuiltIn,
    Usb,
    UsualAdapter,
}

fn promise(port: &SerialPortInfo) -> Promise {
    match &port.port_type {
        SerialPortType::UsbPort(it) if USUAL_ADAPTERS.contains(&(it.vid, it.pid)) => {
            Promise::UsualAdapter
        }
        SerialPortType::UsbPort(_) => Promise::Usb,
        _ => Promise::BuiltIn,
    }
}

/// This computer's ports, the likeliest first.
pub fn available() -> Vec<SerialPortInfo> {
    // serialport panics on a Linux that lacks this folder, as some containers do.
    if cfg!(target_os = "linux") && std::fs::read_dir("/sys/class/tty").is_err() {
        return Vec::new();
    }
    let mut ports = serialport::available_ports().unwrap_or_default();
    // macOS has each port twice, and opening this one of the two waits for a modem's signal.
    ports.retain(|port| !port.port_name.starts_with("/dev/tty."));
    ports.arrange_by_key(|port| (std::cmp::Reverse(promise(port)), port.port_name.clone()));
    ports
}

/// The one port that is likelier than all the others. A built-in one is never guessed at.
pub fn choose(ports: &[SerialPortInfo]) -> Result<String, Message> {
    let best = ports.iter().map(promise).max().filter(|&best| best > Promise::BuiltIn);
    let likeliest: Vec<_> = ports.iter().filter(|port| Some(promise(port)) == best).collect();
    let advice = match likeliest[..] {
        [port] => return Ok(port.port_name.clone()),
        [] => msg!(
            "No USB serial adapter was found. Plug in the board's adapter, or name a port with --port.",
            "USB シリアルアダプターが見つかりません。アダプターをつなぐか、--port でポートを指定してください。"
        ),
        _ => msg!(
            "More than one port may be the board's. Name it with --port.",
            "マシンがつながっていそうなポートが、いくつもあります。--port で指定してください。"
        ),
    };
    Err(Message::lines([advice, listed(ports)]))
}

pub fn listed(ports: &[SerialPortInfo]) -> Message {
    if ports.is_empty() {
        return msg!(
            "This computer has no serial port.",
            "このコンピューターには、シリアルポートがありません。"
        );
    }
    let rows = ports.iter().map(|port| {
        let about = match &port.port_type {
            SerialPortType::UsbPort(usb) => {
                format!(
                    "  {:04x}:{:04x} {}",
                    usb.vid,
                    usb.pid,
                    usb.product.as_deref().unwrap_or("")
                )
            }
            _ => String::new(),
        };
        Message::verbatim(crate::text::printable(&format!("  {}{about}", port.port_name)))
    });
    Message::lines([msg!("Serial ports:", "シリアルポート:")].into_iter().chain(rows))
}

pub struct Port(Box<dyn SerialPort>);

impl Port {
    pub fn open(name: &str) -> Result<Self, Message> {
        use serialport::ErrorKind::{Io, NoDevice};
        let is_listed = || available().iter().any(|it| it.port_name.eq_ignore_ascii_case(name));
        let port = serialport::new(name, BAUD).timeout(TICK).open().map_err(|error| {
            let error = match error.kind {
                // Windows says the same of a port that is busy and of one that is not there.
                NoDevice if cfg!(windows) && !is_listed() => PortError::Missing,
                NoDevice => PortError::Busy,
                Io(ErrorKind::NotFound) => PortError::Missing,
                Io(ErrorKind::PermissionDenied) => PortError::Forbidden,
                _ => PortError::Other(error.description),
            };
            error.localize().about(name)
        })?;
        _ = port.clear(ClearBuffer::Input);
        Ok(Self(port))
    }

    /// What comes within a moment, which may be nothing.
    pub fn read<'a>(&mut self, buffer: &'a mut [u8]) -> io::Result<&'a [u8]> {
        match self.0.read(buffer) {
            // On Unix this is the end of the file: the device has gone.
            Ok(0) if cfg!(unix) => Err(ErrorKind::UnexpectedEof.into()),
            Ok(length) => Ok(&buffer[..length]),
            Err(error) if matches!(error.kind(), ErrorKind::TimedOut | ErrorKind::Interrupted) => {
                Ok(&[])
            }
            Err(error) => Err(error),
        }
    }

    pub fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        if bytes.is_empty() {
            return Ok(());
        }
        self.0.set_timeout(PATIENCE_TO_WRITE)?;
        self.0.write_all(bytes)?;
        Ok(self.0.set_timeout(TICK)?)
    }
}

#[cfg(test)]
mod tests {
    use serialport::UsbPortInfo;

    use super::*;

    fn port(name: &str, usb: Option<(u16, u16)>) -> SerialPortInfo {
        let usb = usb.map(|(vid, pid)| UsbPortInfo {
            vid,
            pid,
            serial_number: None,
            manufacturer: None,
            product: None,
        });
        let port_type = usb.map_or(SerialPortType::Unknown, SerialPortType::UsbPort);
        SerialPortInfo { port_name: name.into(), port_type }
    }

    #[test]
    fn a_port_is_guessed_only_if_one_stands_out() {
        let built_in = port("COM1", None);
        let (other, usual) = (port("COM3", Some((1, 2))), port("COM4", Some(USUAL_ADAPTERS[0])));
        let chosen = |ports: &[&SerialPortInfo]| {
            choose(&ports.iter().copied().cloned().collect::<Vec<_>>())
                .unwrap_or_else(|advice| advice.english().into())
        };
        assert_eq!(chosen(&[&built_in, &other, &usual]), "COM4");
        assert_eq!(chosen(&[&built_in, &other]), "COM3");
        assert!(chosen(&[&built_in]).starts_with("No USB"));
        assert!(chosen(&[&usual, &usual]).ends_with("COM4  10c4:ea60 "));
    }
}
