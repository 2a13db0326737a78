//! The web page's charts, as SVG. Names go in the page's legends; a parameter's, which the grammar
//! keeps to letters and digits, is the only text of the user's that is drawn here.

use plotters::coord::Shift;
use plotters::prelude::*;

use super::{Curves, Estimate};
use crate::i18n::{Language, msg};
use crate::text::grouped;

/// Lost, drawn and won. They differ in lightness too, for eyes that mix up red and green.
pub const OUTCOME_COLORS: [u32; 3] = [0xE07B39, 0x9AA5A1, 0x1B8A6B];
pub const LINE_COLORS: [u32; 8] =
    [0x1B8A6B, 0xE07B39, 0x3B6FC4, 0xB04A9B, 0xC2A112, 0x45B1C9, 0xC0392B, 0x55605C];
const INK: u32 = 0x66736F;
const GRID: u32 = 0xE8EBE8;

type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

fn color(rgb: u32) -> RGBColor {
    let [_, red, green, blue] = rgb.to_be_bytes();
    RGBColor(red, green, blue)
}

fn svg(height: u32, draw: impl FnOnce(&DrawingArea<SVGBackend, Shift>) -> Drawn) -> String {
    let mut text = String::new();
    let area = SVGBackend::with_string(&mut text, (784, height)).into_drawing_area();
    draw(&area).and_then(|()| area.present()).expect("drawing into a string cannot fail");
    drop(area);
    text
}

/// Draws the axes and a light horizontal grid. Both axes must be of floats: asked for no light
/// lines on an axis of integers, plotters never returns.
macro_rules! draw_axes {
    ($chart:expr, $x_name:expr, $y_name:expr, $x_label:expr, $y_label:expr) => {
        $chart
            .configure_mesh()
            .disable_x_mesh()
            .max_light_lines(0)
            .y_labels(7)
            .bold_line_style(color(GRID))
            .axis_style(color(GRID))
            .label_style(("sans-serif", 16).into_font().color(&color(INK)))
            .x_desc($x_name)
            .y_desc($y_name)
            .x_label_formatter($x_label)
            .y_label_formatter($y_label)
            .draw()
    };
}

fn frame<'a, 'b, 'c>(
    area: &'a DrawingArea<SVGBackend<'c>, Shift>,
) -> ChartBuilder<'a, 'b, SVGBackend<'c>> {
    let mut builder = ChartBuilder::on(area);
    builder.margin(10).x_label_area_size(44).y_label_area_size(78);
    builder
}

pub fn histogram(counts: &[[u64; 65]; 3], language: Language) -> String {
    let (discs, games) = (msg!("discs", "石の数"), msg!("games", "試合の数"));
    let below =
        |outcome: usize, discs: usize| counts[..outcome].iter().map(|row| row[discs]).sum::<u64>();
    let tallest = (0..65).map(|discs| below(3, discs)).max().unwrap_or(0);
    svg(280, |area| {
        let mut chart =
            frame(area).build_cartesian_2d(-1.0..65.0, 0.0..tallest as f64 * 1.05 + 0.1)?;
        draw_axes!(
            chart,
            discs.get(language),
            games.get(language),
            &|x| format!("{x:.0}"),
            &|&y| if y.fract() == 0.0 { grouped(y as u64) } else { String::new() }
        )?;
        for (outcome, row) in counts.iter().enumerate() {
            chart.draw_series((0..65).filter(|&discs| row[discs] > 0).map(|discs| {
                let (x, base) = (discs as f64, below(outcome, discs));
                let corners = [(x - 0.42, base as f64), (x + 0.42, (base + row[discs]) as f64)];
                Rectangle::new(corners, color(OUTCOME_COLORS[outcome]).filled())
            }))?;
        }
        Ok(())
    })
}

pub fn curves(curves: &Curves, language: Language) -> String {
    let score = msg!("score", "得点率");
    let points = || curves.lines.iter().flat_map(|line| &line.points);
    let scores = Estimate::extent(points().map(|point| point.1));
    let values = || points().map(|point| f64::from(point.0));
    let (first, last) =
        (values().reduce(f64::min).unwrap_or(0.0), values().reduce(f64::max).unwrap_or(0.0));
    let margin = ((last - first) * 0.03).max(0.2);
    let decimals = if scores.high - scores.low < 0.01 { 2 } else { 1 };
    svg(380, |area| {
        let mut chart = frame(area)
            .build_cartesian_2d(first - margin..last + margin, scores.low..scores.high)?;
        let whole = |x: &f64| {
            if (x - x.round()).abs() < 1e-6 {
                (x.round() as i32).to_string()
            } else {
                String::new()
            }
        };
        draw_axes!(chart, &curves.parameter, score.get(language), &whole, &|y| format!(
            "{:.decimals$}%",
            y * 100.0
        ))?;
        for (line, rgb) in curves.lines.iter().zip(LINE_COLORS.into_iter().cycle()) {
            let points = || line.points.iter().map(|&(value, score)| (f64::from(value), score));
            let (ink, dot) = (color(rgb), if line.points.len() > 30 { 2 } else { 4 });
            chart.draw_series(LineSeries::new(
                points().map(|(x, score)| (x, score.value)),
                ink.stroke_width(2),
            ))?;
            chart.draw_series(points().map(|(x, score)| {
                let span = score.span();
                ErrorBar::new_vertical(x, span.low, score.value, span.high, ink.filled(), 2 * dot)
            }))?;
        }
        Ok(())
    })
}
