//! `--memory`.

use crate::machine::Capacity;

#[derive(clap::Args, Clone, Copy, Default)]
pub struct MemoryOption {
    /// Room for the program, from 1K (a real board) to 16K
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    memory: Option<Capacity>,
}

impl MemoryOption {
    pub fn capacity(self) -> Capacity {
        self.memory.unwrap_or(Capacity::STANDARD)
    }
}

/// `4K`, `4KB`, `4096`, or `4`, which can only mean kilobytes.
fn parse_size(text: &str) -> Result<Capacity, &'static str> {
    let text = text.to_ascii_uppercase();
    let (digits, unit) =
        text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    let bytes = match (digits.parse::<usize>(), unit.trim()) {
        (Ok(count @ ..=16), "" | "K" | "KB" | "KIB") => count * 1024,
        (Ok(count), "" | "B") => count,
        _ => 0,
    };
    Capacity::new(bytes).ok_or("a size is from 1K to 16K, or from 1024 to 16384 bytes")
}
