//! Pictures of the screen as PNG and GIF files.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use crate::apps::canvas::{Canvas, Size};
use crate::apps::view::Color;
use crate::machine::Time;

const SCALE: usize = 2;
/// Viewers slow down a GIF whose pictures are shown for less than two hundredths of a second.
const SHORTEST_DELAY: u64 = 2;

fn palette() -> Vec<u8> {
    (0..=u8::MAX).flat_map(|index| Color(index).rgb()).collect()
}

pub fn write_png(canvas: &Canvas, output: impl Write) -> anyhow::Result<()> {
    let size = canvas.size.times(SCALE);
    let mut encoder = png::Encoder::new(output, size.width as u32, size.height as u32);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(canvas.fitted(size, Color::rgb).as_flattened())?;
    Ok(writer.finish()?)
}

/// A new file in the current folder: `sanmoku-1.png`, or the first number that is free.
pub fn new_file(ending: &str) -> io::Result<(PathBuf, File)> {
    let mut number = 0;
    loop {
        number += 1;
        let path = PathBuf::from(format!("sanmoku-{number}.{ending}"));
        match File::create_new(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            file => return Ok((path, file?)),
        }
    }
}

/// A GIF that is written as it is recorded, so that its length costs no memory.
pub struct Recording {
    pub path: PathBuf,
    encoder: gif::Encoder<BufWriter<File>>,
    size: Size,
    /// The picture whose duration is not yet known.
    showing: Canvas,
    frames: u64,
    hundredths_written: u64,
}

impl Recording {
    pub fn start(first: Canvas) -> anyhow::Result<Self> {
        let (path, file) = new_file("gif")?;
        let size = first.size.times(SCALE);
        let (width, height) = (size.width as u16, size.height as u16);
        let mut encoder = gif::Encoder::new(BufWriter::new(file), width, height, &palette())?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        Ok(Self { path, encoder, size, showing: first, frames: 0, hundredths_written: 0 })
    }

    pub fn add_frame(&mut self, canvas: Canvas) -> anyhow::Result<()> {
        self.frames += 1;
        if canvas != self.showing && self.delay() >= SHORTEST_DELAY {
            self.write_showing()?;
            self.showing = canvas;
        }
        Ok(())
    }

    pub fn finish(mut self) -> anyhow::Result<PathBuf> {
        self.write_showing()?;
        self.encoder.into_inner()?.flush()?;
        Ok(self.path)
    }

    fn delay(&self) -> u64 {
        self.frames * 100 / u64::from(Time::FRAMES_A_SECOND) - self.hundredths_written
    }

    fn write_showing(&mut self) -> anyhow::Result<()> {
        let pixels = self.showing.fitted(self.size, |color| color.0);
        let (width, height) = (self.size.width as u16, self.size.height as u16);
        let mut frame = gif::Frame::from_indexed_pixels(width, height, pixels, None);
        frame.delay = self.delay().clamp(SHORTEST_DELAY, u16::MAX.into()) as u16;
        self.hundredths_written += self.delay();
        Ok(self.encoder.write_frame(&frame)?)
    }
}
