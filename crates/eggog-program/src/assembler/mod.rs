//! The assembler for `.eggog`, MKL and pmktool sources, which are one language here.
//!
//! `outline` finds the source within a text, `statement` and `directive` read it in one pass, and
//! `link` settles the machine and fills in whatever names a label.

mod directive;
mod draft;
mod encoding;
mod game;
mod header;
mod link;
mod outline;
mod remarks;
mod scanner;
mod slips;
mod statement;
mod symbols;

use std::collections::BTreeMap;
use std::str::FromStr;

use eggog_ekvm::STEPS;

use self::encoding::Encoding;
use self::header::Header;
pub use self::header::angle_unit;
use self::outline::Outline;
use self::remarks::Remarks;
use self::scanner::Scanner;
use self::symbols::{Symbols, Value};
use crate::names::is_name;
use crate::op::Data;
use crate::reading::{MAX_ERRORS, Outcome, check_size, read_with};
use crate::spelling::{Seen, unknown_instruction};
use crate::{Diagnostic, Program, ReadError, Reading, Span, Target, error};

/// After this many errors no spellings are suggested.
const MAX_SUGGESTIONS: usize = 50;

/// The error for a word that is no instruction, after so many `earlier` errors. Suggestions are of
/// no use for a long word or a text that is all errors.
pub fn unknown(word: &str, span: Span, earlier: usize) -> Diagnostic {
    let suggests = earlier < MAX_SUGGESTIONS && word.chars().count() <= Seen::LONGEST;
    unknown_instruction(word, span, suggests)
}

/// Whether a text is a source, and what it assembles to.
pub enum Attempt {
    /// It has directives or labels, so its errors are a source's errors.
    Certain(Outcome),
    /// It could as well be a published listing, and counts only if it does not read as one.
    Possible(Outcome),
    NoSource,
}

pub fn attempt(text: &str, wanted: Option<Target>) -> Attempt {
    let assembler = Assembler::run(text);
    let outline = &assembler.outline;
    let (signs, faults) = (assembler.signs, assembler.faults.len());
    // A label that no jump names proves nothing: notes say «Запуск: В/О С/П» too.
    let has_labels = !outline.labels.is_empty();
    let mostly_code = faults * 4 < signs.instructions && !signs.numbered;
    if outline.has_directives || signs.label_used || has_labels && signs.name_used && mostly_code {
        return Attempt::Certain(assembler.link(wanted));
    }
    if signs.numbered || signs.instructions == 0 {
        return Attempt::NoSource;
    }
    // On lesser signs, a few keys quoted between paragraphs of an article would pass for a source.
    let (commented, all_code) = (outline.has_comment_lines, outline.warnings.is_empty());
    let has_ekvm_instruction = assembler.first_ekvm_instruction.is_some();
    let has_signs =
        commented && !signs.long_number || has_ekvm_instruction && (commented || all_code);
    if faults == 0 && has_signs {
        return Attempt::Certain(assembler.link(wanted));
    }
    // A source that opens with a name may have a slip in it; `0:` opens a numbered listing too.
    let first_label = Scanner::new(text, outline.body).peek_label();
    if all_code && first_label.is_some_and(is_name) && 2 * faults <= signs.instructions {
        return Attempt::Possible(assembler.link(wanted));
    }
    let looks_written = all_code && faults == 0 && (commented || first_label.is_some());
    match looks_written.then(|| assembler.link(wanted)) {
        Some(Ok(reading)) => Attempt::Possible(Ok(reading)),
        _ => Attempt::NoSource,
    }
}

impl FromStr for Program {
    type Err = ReadError;

    /// Reads `.eggog` or any other assembler source, and no other format.
    fn from_str(text: &str) -> Result<Self, ReadError> {
        read_source(text, |assembler| assembler.link(None)).map(|reading| reading.program)
    }
}

impl Reading {
    /// Reads a source as if it said `.draft`, for a model or else the one that it names.
    ///
    /// # Errors
    /// If it does not assemble, has more than 999 steps, or needs a real machine's addresses.
    pub fn of_draft(text: &str, wanted: Option<Target>) -> Result<Self, ReadError> {
        read_source(text, |mut assembler| {
            assembler.header.is_draft = true;
            assembler.link(wanted)
        })
    }
}

fn read_source(text: &str, link: impl FnOnce(Assembler) -> Outcome) -> Result<Reading, ReadError> {
    check_size(text.as_bytes())?;
    let text = text.trim_start_matches('\u{feff}');
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    read_with(text, |text| link(Assembler::run(text)))
}

/// What tells a source from a published listing, whose addresses and codes would assemble too.
#[derive(Clone, Copy, Default)]
struct Signs {
    instructions: usize,
    /// A jump names a label.
    label_used: bool,
    /// A jump has a name after it, defined or not.
    name_used: bool,
    /// A step's number stands before a colon, so `A0:` may be one too.
    step_stated: bool,
    /// Several digits stand together as keys.
    long_number: bool,
    /// Keys are written like addresses or codes, as `01` or `5D`, or `;` parts steps as in running text.
    numbered: bool,
}

/// Looking for the nearest spellings is slow, so it waits until the text proves to be a source.
enum Fault {
    Unknown(Span),
    Other(Diagnostic),
}

/// Steps whose bytes depend on a value that may not be known yet.
struct Fixup {
    step: usize,
    value: Value,
    encoding: Encoding,
}

#[derive(Default)]
struct Assembler<'a> {
    text: &'a str,
    outline: Outline<'a>,
    /// The step that is assembled next.
    step: usize,
    /// The step after the highest one assembled, which may be beyond any memory.
    length: usize,
    cells: BTreeMap<usize, (u8, Span)>,
    data: BTreeMap<usize, Data>,
    comments: BTreeMap<usize, String>,
    remarks: Remarks,
    /// The registers that are given a label, and that label.
    pointers: BTreeMap<String, String>,
    symbols: Symbols,
    fixups: Vec<Fixup>,
    /// The operand that the last instruction still lacks.
    awaited: Option<statement::Awaited>,
    /// The steps marked by `.BASE`, in the order of the text.
    bases: Vec<usize>,
    /// Whether `.OPT` lets one-byte operands go up to 165.
    extended: bool,
    /// Whether the source asks for a second page, or names a code as only the ЭКВМ uses it.
    suggests_ekvm: bool,
    first_ekvm_instruction: Option<Span>,
    header: Header,
    warnings: Vec<Diagnostic>,
    signs: Signs,
    faults: Vec<Fault>,
}

impl<'a> Assembler<'a> {
    fn run(text: &'a str) -> Self {
        let mut assembler = Self {
            text,
            outline: Outline::of(text),
            ..Self::default()
        };
        for line in assembler.outline.body.lines() {
            if assembler.faults.len() >= MAX_ERRORS {
                return assembler;
            }
            assembler.line(line);
        }
        assembler.give_up_operand();
        assembler
    }

    fn fail(&mut self, error: Diagnostic) {
        self.faults.push(Fault::Other(error));
    }

    fn errors(&mut self) -> Vec<Diagnostic> {
        let explain = |(earlier, fault)| match fault {
            Fault::Unknown(span) => unknown(&self.text[span.clone()], span, earlier),
            Fault::Other(error) => error,
        };
        let mut errors: Vec<_> = self
            .faults
            .drain(..)
            .take(MAX_ERRORS)
            .enumerate()
            .map(explain)
            .collect();
        errors.sort_by_cached_key(|error| error.span.as_ref().map_or(0, |at| at.start as u32 + 1));
        errors
    }

    /// Assembles one step. Steps beyond every memory are only counted.
    fn emit(&mut self, byte: u8, span: &Span) {
        let step = self.step;
        if step < STEPS && self.cells.insert(step, (byte, span.clone())).is_some() {
            let error = error!("step {step} is assembled twice", "шаг {step} уже занят");
            self.fail(error.at(span.clone()));
        }
        self.step += 1;
        self.length = self.length.max(self.step);
        self.symbols.pin_labels();
    }

    /// Assembles the steps that will hold `value`.
    fn emit_value(&mut self, value: Value, encoding: Encoding) {
        let step = self.step;
        for _ in 0..encoding.size() {
            self.emit(0, &value.span);
        }
        if self.step <= STEPS {
            self.fixups.push(Fixup {
                step,
                value,
                encoding,
            });
        }
    }
}
