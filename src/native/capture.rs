//! Pictures as PNG and GIF files.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use super::picture::{Canvas, Rgb, Size};
use crate::host::FileError;
use crate::machine::Time;

/// Viewers slow down a GIF whose pictures are shown for less than two hundredths of a second.
const SHORTEST_DELAY: u64 = 2;

pub fn png(canvas: &Canvas) -> Vec<u8> {
    let (Size { width, height }, mut file) = (canvas.size, Vec::new());
    let pixels: Vec<u8> = canvas.pixels.iter().flat_map(|&pixel| Rgb(pixel).bytes()).collect();
    let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgb);
    let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(&pixels));
    written.expect("the picture has its stated size, and goes to memory");
    file
}

/// Saves `canvas` in the current folder, and says as what.
pub fn save_png(canvas: &Canvas) -> Result<PathBuf, FileError> {
    let (path, mut file) = new_file("png")?;
    file.write_all(&png(canvas)).map_err(|cause| FileError::Write(path.clone(), cause))?;
    Ok(path)
}

/// A new file in the current folder: `sanmoku-1.png`, or the first number that is free.
fn new_file(ending: &str) -> Result<(PathBuf, File), FileError> {
    let mut number = 0;
    loop {
        number += 1;
        let path = PathBuf::from(format!("sanmoku-{number}.{ending}"));
        match File::create_new(&path) {
            Ok(file) => return Ok((path, file)),
            Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => {}
            Err(cause) => return Err(FileError::Write(path, cause)),
        }
    }
}

/// A GIF that is written as it is recorded, so that its length costs no memory.
pub struct Recording {
    path: PathBuf,
    encoder: gif::Encoder<BufWriter<File>>,
    size: Size,
    /// The picture whose duration is not yet known.
    showing: Canvas,
    frames: u64,
    hundredths_written: u64,
}

impl Recording {
    pub fn start(showing: Canvas) -> Result<Self, FileError> {
        let ((path, file), size) = (new_file("gif")?, showing.size);
        let (width, height) = (size.width as u16, size.height as u16);
        let encoder = gif::Encoder::new(BufWriter::new(file), width, height, &[])
            .and_then(|mut encoder| encoder.set_repeat(gif::Repeat::Infinite).map(|()| encoder))
            .map_err(|error| unwritable(&path, error))?;
        Ok(Self { path, encoder, size, showing, frames: 0, hundredths_written: 0 })
    }

    pub fn add_frame(&mut self, canvas: Canvas) -> Result<(), FileError> {
        self.frames += 1;
        if canvas != self.showing && self.delay() >= SHORTEST_DELAY {
            self.write_showing()?;
            self.showing = canvas;
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<PathBuf, FileError> {
        self.write_showing()?;
        let file = self.encoder.into_inner();
        let flushed = file.and_then(|mut file| Ok(file.flush()?));
        flushed.map_err(|error| unwritable(&self.path, error))?;
        Ok(self.path)
    }

    fn delay(&self) -> u64 {
        self.frames * 100 / u64::from(Time::FRAMES_A_SECOND) - self.hundredths_written
    }

    fn write_showing(&mut self) -> Result<(), FileError> {
        let (pixels, palette) = indexed(&self.showing.cropped(self.size));
        let (width, height) = (self.size.width as u16, self.size.height as u16);
        let mut frame = gif::Frame::from_palette_pixels(width, height, pixels, palette, None);
        frame.delay = self.delay().clamp(SHORTEST_DELAY, u16::MAX.into()) as u16;
        self.hundredths_written += self.delay();
        self.encoder.write_frame(&frame).map_err(|error| unwritable(&self.path, error))
    }
}

fn unwritable(path: &std::path::Path, error: gif::EncodingError) -> FileError {
    let cause = match error {
        gif::EncodingError::Io(cause) => cause,
        other => io::Error::other(other),
    };
    FileError::Write(path.into(), cause)
}

/// Each pixel's place in a palette, and that palette. Past 256 colours, the nearest is used.
fn indexed(canvas: &Canvas) -> (Vec<u8>, Vec<u8>) {
    let (mut pixels, mut palette) = (Vec::new(), Vec::<[u8; 3]>::new());
    let mut known = HashMap::new();
    for run in canvas.pixels.chunk_by(|a, b| a == b) {
        let index = *known.entry(run[0]).or_insert_with(|| {
            let color = Rgb(run[0]).bytes();
            palette.extend((palette.len() < 256).then_some(color));
            let distance = |&index: &usize| -> u32 {
                palette[index].iter().zip(color).map(|(a, b)| u32::from(a.abs_diff(b))).sum()
            };
            (0..palette.len()).min_by_key(distance).unwrap_or(0) as u8
        });
        pixels.resize(pixels.len() + run.len(), index);
    }
    (pixels, palette.into_flattened())
}
