//! What the machine holds: the stack, the registers and the listing.

use eggog_session::{Reading, Session, Word, duration_text};
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::canvas::{Canvas, take_left, take_top};
use crate::play::theme;

/// The least width that shows both the numbers and the listing.
pub const NARROWEST: u16 = 28;
/// The width that lets the listing show its codes and labels.
pub const ROOMY: u16 = 46;

pub fn draw(canvas: &mut Canvas, session: &Session, mut area: Rect) {
    let calculator = session.calculator();
    if calculator.ekvm().is_some() && area.width < ROOMY {
        return draw_in_one_column(canvas, session, area);
    }
    let (stack, registers) = (stack(session), registers(session, area.height - 6));
    let widest = stack.iter().chain(&registers).map(Line::width).max();
    let is_roomy = area.width >= ROOMY;
    let usual = if is_roomy { 18 } else { 14 };
    let mut numbers = take_left(&mut area, usual.max(widest.unwrap_or(0) as u16));
    take_left(&mut area, 1 + u16::from(is_roomy));

    let (language, width) = (canvas.language, usize::from(numbers.width));
    let spare = usize::from(numbers.height).saturating_sub(1 + stack.len() + registers.len());
    let mut section = |title: Option<Word>, lines: Vec<Line>| {
        let gap = u16::from(spare >= 9);
        let height = lines.len() as u16 + u16::from(title.is_some()) + gap;
        let area = take_top(&mut numbers, height);
        let area = title.map_or(area, |title| canvas.heading(title.get(language), area));
        canvas.lines(lines, area);
    };
    section(Some(Word::Stack), stack);
    section((spare >= 1).then_some(Word::Registers), registers);
    if spare >= 3 {
        let returns = calculator.returns().join(" ");
        section(Some(Word::Returns), vec![Line::styled(returns, theme::DIM)]);
    }
    let work = session.work();
    if spare >= 5 && work.steps > 0 {
        let parts = [work.steps.to_string(), duration_text(work.time, language)];
        let line = Line::styled(parts.join(" · "), theme::DIM);
        let lines = match line.width() <= width {
            true => vec![line],
            false => parts.map(|part| Line::styled(part, theme::DIM)).into(),
        };
        section(Some(Word::Steps), lines);
    }
    draw_listing(canvas, session, area);
}

/// The ЭКВМ's numbers are too wide to have the listing beside them in a small window.
fn draw_in_one_column(canvas: &mut Canvas, session: &Session, mut area: Rect) {
    let registers = registers(session, area.height / 3);
    for (title, lines) in [(Word::Stack, stack(session)), (Word::Registers, registers)] {
        let section = take_top(&mut area, 1 + lines.len() as u16);
        let section = canvas.heading(title.get(canvas.language), section);
        canvas.lines(lines, section);
    }
    draw_listing(canvas, session, area);
}

fn stack(session: &Session) -> Vec<Line<'static>> {
    let readings = session.calculator().stack();
    readings.iter().map(|it| reading("", it)).collect()
}

/// As many registers as fit so many rows. The empty ones after R0 are the first to be left out.
fn registers(session: &Session, rows: u16) -> Vec<Line<'static>> {
    let (mut readings, rows) = (session.calculator().registers(), usize::from(rows));
    if readings.len() > rows {
        readings.retain(|it| it.value != "0" || it.name == "0");
    }
    let mut lines: Vec<_> = readings.iter().map(|it| reading("R", it)).collect();
    if lines.len() > rows {
        let more = format!("… +{}", lines.len() - (rows - 1));
        lines.truncate(rows - 1);
        lines.push(Line::styled(more, theme::DIM));
    }
    lines
}

fn reading(prefix: &str, reading: &Reading) -> Line<'static> {
    let name = format!("{prefix}{}", reading.name);
    let name_style = if prefix.is_empty() {
        theme::ACCENT
    } else {
        theme::BLUE
    };
    let value_style = if reading.value == "0" {
        theme::DIM
    } else {
        theme::GLOW
    };
    Line::from_iter([
        Span::styled(format!("{name:<2} "), name_style),
        Span::styled(reading.value.clone(), value_style),
    ])
}

fn draw_listing(canvas: &mut Canvas, session: &Session, area: Rect) {
    let area = canvas.heading(Word::Listing.get(canvas.language), area);
    let steps = session.listing_around(session.notation(), area.height.into());
    let is_roomy = area.width >= 20;
    let lines = steps.into_iter().map(|step| {
        let dim = if step.current {
            Style::new()
        } else {
            theme::DIM
        };
        let mut line = Line::from(Span::styled(step.address, dim));
        line.push_span(if step.current { "▸" } else { " " });
        if is_roomy {
            line.push_span(Span::styled(format!("{:02X}  ", step.code), dim));
        }
        line.push_span(format!("{:<9} ", step.text));
        if is_roomy {
            let label = step.label.map(|label| format!("{label}: "));
            let label_style = if step.current { dim } else { theme::ACCENT };
            line.push_span(Span::styled(label.unwrap_or_default(), label_style));
            line.push_span(Span::styled(step.comment.unwrap_or_default(), dim));
        }
        if step.current {
            line.style(theme::SELECTED)
        } else {
            line
        }
    });
    canvas.lines(lines, area);
}
