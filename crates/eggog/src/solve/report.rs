//! What a search has found, as a table or as JSON.

use std::io::Write;

use eggog_core::Display;
use eggog_games::Progress;
use eggog_program::{Input, Language, Notation, message, write_keys};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;

use super::Args;
use crate::failure::Result;
use crate::locale::language;

/// Runs of the program between two updates of the progress bar.
const SLICE: usize = 200_000;

/// A move: what it is, its keys, and what the calculator answers.
pub struct Row {
    pub label: String,
    pub keys: Vec<Input>,
    pub display: Display,
}

pub enum Finding {
    /// The game has ended already, with these words.
    Over {
        is_won: bool,
        why: String,
    },
    Win(Vec<Row>),
    NoWin,
    /// With the length of a win that is not proved shortest, if one was found.
    OutOfMemory(Option<usize>),
}

pub struct Solution {
    pub finding: Finding,
    pub progress: Progress,
}

/// The next move, and what is known of it.
pub struct Advice {
    pub next: Option<Row>,
    pub moves_to_win: Option<usize>,
    pub is_proved: bool,
    pub is_over: bool,
}

impl Solution {
    pub fn write(self, out: &mut impl Write, args: &Args) -> Result {
        let language = language();
        let (positions, runs) = (self.progress.positions, self.progress.runs);
        let (is_over, win) = match self.finding {
            Finding::OutOfMemory(known) => return Err(out_of_memory(args, self.progress, known)),
            Finding::Over { why, .. } if !args.json && !args.hint => {
                let line = message!(language, "The game is over. {why}", "Игра окончена. {why}");
                return Ok(writeln!(out, "{line}")?);
            }
            Finding::Over { is_won, .. } => (true, is_won.then(Vec::new)),
            Finding::Win(rows) => (false, Some(rows)),
            Finding::NoWin => (false, None),
        };
        if args.hint {
            let moves_to_win = win.as_ref().map(Vec::len).filter(|_| !is_over);
            let next = win.into_iter().flatten().next();
            return Advice {
                next,
                moves_to_win,
                is_proved: true,
                is_over,
            }
            .write_hint(out, args.json);
        }
        if args.json {
            let moves = Vec::from_iter(win.iter().flatten().map(|row| row.keys(Notation::Ascii)));
            let report = json!({ "winnable": win.is_some(), "moves": moves, "states": positions, "runs": runs });
            return Ok(writeln!(out, "{report}")?);
        }
        let searched = counted(positions, "position");
        let searched = message!(
            language,
            "Searched {searched}.",
            "Просмотрено позиций: {positions}."
        );
        let Some(rows) = win else {
            return Ok(writeln!(out, "{} {searched}", no_win(language))?);
        };
        let (count, moves) = (rows.len(), counted(rows.len(), "move"));
        let length = message!(
            language,
            "A shortest win takes {moves}.",
            "Ходов в кратчайшем выигрыше: {count}."
        );
        writeln!(out, "{length} {searched}\n")?;
        write_table(out, &rows)
    }
}

impl Advice {
    pub fn write_hint(self, out: &mut impl Write, as_json: bool) -> Result {
        let (language, proved) = (language(), self.is_proved);
        if as_json {
            let next = self.next.map(|row| row.keys(Notation::Ascii));
            let report =
                json!({ "move": next, "moves_to_win": self.moves_to_win, "proved": proved });
            return Ok(writeln!(out, "{report}")?);
        }
        if let Some(row) = &self.next {
            writeln!(out, "{}: {}", row.label, row.keys(Notation::B334))?;
        }
        if let Some(count) = self.moves_to_win {
            let moves = counted(count, "move");
            let length = message!(
                language,
                "This wins in {moves}.",
                "Ходов до выигрыша: {count}."
            );
            write!(out, "{length} ")?;
        }
        let promise = match (self.moves_to_win, proved) {
            _ if self.is_over => message!(language, "The game is over.", "Игра окончена."),
            (Some(_), true) => message!(language, "No win is shorter.", "Короче выиграть нельзя."),
            (Some(_), false) => message!(
                language,
                "It is not proved best.",
                "Не доказано, что этот ход лучший."
            ),
            (None, true) => no_win(language),
            (None, false) => message!(
                language,
                "No win was found within the bound, so it is only a guess.",
                "В пределах поиска выигрыш не найден, так что это лишь догадка."
            ),
        };
        Ok(writeln!(out, "{promise}")?)
    }
}

impl Row {
    fn keys(&self, notation: Notation) -> String {
        write_keys(&self.keys, notation)
    }
}

fn no_win(language: Language) -> String {
    message!(language, "There is no win.", "Выигрыша нет.")
}

fn out_of_memory(args: &Args, progress: Progress, known: Option<usize>) -> crate::failure::Failure {
    let (bound, positions, depth) = (args.memory, progress.positions, progress.depth);
    let (kept, moves) = (counted(positions, "position"), counted(depth, "move"));
    let known = known.map_or_else(String::new, |known| {
        message!(
            language(),
            ", and there is one of {known}",
            ", а выигрыш длиной {known} есть"
        )
    });
    let reached = message!(
        "the search has reached its memory bound of {bound} MB, with {kept}\n\
         No win takes fewer than {moves}{known}.\n\
         Raise the bound with --memory, or ask for a good move with --hint.",
        "поиск дошёл до предела памяти в {bound} МБ; позиций: {positions}\n\
         Ходов в выигрыше не меньше {depth}{known}.\n\
         Поднимите предел ключом --memory или попросите хороший ход ключом --hint."
    );
    reached.into()
}

fn write_table(out: &mut impl Write, rows: &[Row]) -> Result {
    let width = |cell: fn(&Row) -> String| rows.iter().map(|row| cell(row).chars().count()).max();
    let labels = width(|row| row.label.clone()).unwrap_or(0);
    let keys = width(|row| row.keys(Notation::B334)).unwrap_or(0);
    for (number, row) in (1..).zip(rows) {
        let (label, pressed) = (&row.label, row.keys(Notation::B334));
        let line = format!("{number:>2}  {label:labels$}  {pressed:keys$}");
        writeln!(out, "{line}  {}", row.display.to_string().trim_end())?;
    }
    Ok(())
}

/// Advances a search to its end, with a progress bar if standard error is a terminal.
pub fn watch<T>(mut advance: impl FnMut(usize) -> (Option<T>, Progress)) -> (T, Progress) {
    let style = ProgressStyle::with_template("{elapsed:>3} {msg} {wide_bar} {percent:>3}%");
    let bar = ProgressBar::no_length().with_style(style.expect("the template is valid"));
    loop {
        let (verdict, progress) = advance(SLICE);
        if let Some(verdict) = verdict {
            bar.finish_and_clear();
            return (verdict, progress);
        }
        let (depth, positions) = (progress.depth, progress.positions);
        let kept = counted(positions, "position");
        bar.set_length(progress.waiting as u64);
        bar.set_position(progress.done as u64);
        bar.set_message(message!(
            language(),
            "move {depth}, {kept}",
            "ход {depth}, позиций: {positions}"
        ));
    }
}

/// A count with its English noun. The Russian sentences put the count last, and so need no plural.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
