//! Labels, instructions and their operands.

use eggog_core::Register;
use eggog_ekvm::Operand;

use super::encoding::{Encoding, within};
use super::scanner::Scanner;
use super::slips::{check_comment, check_exponent};
use super::symbols::{Value, number};
use super::{Assembler, Fault, MAX_ERRORS};
use crate::diagnostic::quote;
use crate::names::{LONGEST_WORD, fold, is_name};
use crate::op::takes_address;
use crate::op::{is_ekvm_only, operand_of};
use crate::program::Anchor;
use crate::spelling::{ekvm, hex_opcode, leading_mnemonic, parse_address};
use crate::{Diagnostic, Notation, Span, Target, error, mnemonic, parse_mnemonic, warning};

/// An instruction whose operand has not come yet. It may come on a later line.
pub(super) struct Awaited {
    operand: Operand,
    span: Span,
    /// A label stands before the operand, which may then be written as the instruction it doubles as.
    labelled: bool,
}

/// The instruction at the start of `text`: its code, its length, and whether only the ЭКВМ has it.
pub(super) fn instruction(text: &str) -> Option<(u8, usize, bool)> {
    let shared = leading_mnemonic(text).map(|(opcode, length)| (opcode, length, false));
    shared.or_else(|| ekvm::leading(text).map(|(opcode, length)| (opcode, length, true)))
}

impl<'a> Assembler<'a> {
    pub(super) fn line(&mut self, line: &'a str) {
        let mut scanner = Scanner::new(self.text, line);
        if scanner.at_end() || scanner.rest().starts_with(['#', '`']) {
            if !self.outline.is_in_preface(self.text, line) {
                self.remarks.note(scanner.rest());
            }
            return;
        }
        let mut first_step = None;
        while !scanner.at_end() && self.faults.len() < MAX_ERRORS {
            let (step, length) = (self.step, self.cells.len());
            if let Err(error) = self.statement(&mut scanner) {
                self.fail(error);
            }
            first_step = first_step.or((self.cells.len() > length).then_some(step));
        }
        if first_step.is_none() {
            self.remarks.note(scanner.rest());
        }
        if let Some(anchor) = first_step.map(Anchor::Step).or(self.header.anchor.take()) {
            self.remarks.attach_to(anchor);
        }
        if let (Some(step), Some(comment)) = (first_step, scanner.comment()) {
            let before = &line[..line.len() - scanner.rest().len()];
            self.signs.numbered |= !before.ends_with(char::is_whitespace);
            self.comments.insert(step, comment);
        }
    }

    /// Reads at least one character.
    fn statement(&mut self, scanner: &mut Scanner<'a>) -> Result<(), Diagnostic> {
        check_comment(scanner, self.outline.is_mkl())?;
        if let Some(name) = scanner.peek_label() {
            scanner.take(name.len() + 1);
            return self
                .label(name)
                .map_err(|error| error.at(scanner.span(name)));
        }
        if let Some(name) = scanner.peek_directive() {
            scanner.take(name.len());
            // What is left of a directive that is wrong would only give more errors.
            return self
                .directive(name, scanner)
                .inspect_err(|_| _ = scanner.take(scanner.rest().len()));
        }
        match self.awaited.take() {
            Some(awaited) if !self.doubles_as_instruction(&awaited, scanner) => {
                self.operand(&awaited, scanner)
            }
            _ if self.symbols.has_constants && self.named_register(scanner)? => Ok(()),
            _ if self.constant(scanner)? => Ok(()),
            _ => {
                check_exponent(scanner)?;
                self.instruction(scanner);
                Ok(())
            }
        }
    }

    /// A number before the colon defines nothing: it checks the step.
    fn label(&mut self, name: &str) -> Result<(), Diagnostic> {
        if let Some(awaited) = &mut self.awaited {
            awaited.labelled = true;
        }
        let (step, stated) = (self.step, name.parse::<usize>());
        self.signs.step_stated |= stated.is_ok();
        match stated {
            Ok(stated) if stated == step => Ok(()),
            Ok(stated) => Err(error!(
                "this is step {step}, not {stated}",
                "это шаг {step}, а не {stated}"
            )),
            Err(_) => self.symbols.define(name, step, true),
        }
    }

    /// `NAME .EQU value`
    fn constant(&mut self, scanner: &mut Scanner<'a>) -> Result<bool, Diagnostic> {
        if !self.outline.has_constants {
            return Ok(false);
        }
        let mut ahead = *scanner;
        let name = ahead.take(ahead.peek_while(|c| c.is_alphanumeric() || c == '_').len());
        if !ahead
            .peek_directive()
            .is_some_and(|directive| directive.eq_ignore_ascii_case(".equ"))
        {
            return Ok(false);
        }
        ahead.take(".equ".len());
        *scanner = ahead;
        let value = self.known_value(scanner, eggog_ekvm::STEPS - 1)?;
        self.symbols
            .define(name, value, false)
            .map_err(|error| error.at(scanner.span(name)))?;
        if name.parse::<Register>().is_ok_and(|it| it.index() != value) {
            let warning = warning!(
                "`{name}` is a register's name too, and wherever a register is due it means that register",
                "`{name}` — ещё и имя регистра; там, где нужен регистр, оно означает именно его"
            );
            self.warnings.push(warning.at(scanner.span(name)));
        }
        Ok(true)
    }

    /// An instruction whose register is given by a constant, as `K RM POINTER`.
    fn named_register(&mut self, scanner: &mut Scanner<'a>) -> Result<bool, Diagnostic> {
        const MOST_WORDS: usize = 3;
        let mut ahead = *scanner;
        for _ in 0..MOST_WORDS {
            ahead.word();
            let keys = &scanner.rest()[..scanner.rest().len() - ahead.rest().len()];
            let name = ahead.peek_word();
            if !is_name(name) || name.parse::<Register>().is_ok() {
                continue;
            }
            let row = parse_mnemonic(&format!("{keys}0"))
                .filter(|_| hex_opcode(&format!("{keys}0")).is_none());
            let Some(row) = row.filter(|row| Operand::of(row | 0xF) == Operand::NearRegister)
            else {
                continue;
            };
            let constant = self.symbols.get(name).filter(|it| !it.is_label);
            let register = constant.map(|constant| constant.value);
            if register.is_none() && instruction(scanner.rest()).is_some() {
                continue;
            }
            let span = scanner.take_span(keys.len() + name.len());
            let unknown = || {
                let name = quote(name);
                error!(
                    "`{name}` is neither a register nor a constant that is defined above",
                    "`{name}` — не регистр и не константа, определённая выше"
                )
            };
            let register = (register.ok_or_else(unknown))
                .and_then(|register| within(register, 0, Register::ALL.len() - 1))
                .map_err(|error| error.at(span.clone()))?;
            self.emit(row | register as u8, &span);
            return Ok(true);
        }
        Ok(false)
    }

    fn instruction(&mut self, scanner: &mut Scanner<'a>) {
        let rest = scanner.rest();
        let stands = |&(opcode, length, is_own): &(u8, usize, bool)| {
            is_own || self.may_stand(opcode, scanner.span(&rest[..length]))
        };
        let Some((opcode, length, is_own)) = instruction(rest).filter(stands) else {
            self.unknown(scanner);
            return;
        };
        let span = scanner.take_span(length);
        self.emit(opcode, &span);
        self.note_signs(opcode, &span);
        let operand = match is_own {
            true => Operand::of(opcode),
            false => operand_of(opcode, Target::default()),
        };
        self.suggests_ekvm |= is_ekvm_only(opcode) && ekvm::parse_own(&rest[..length]).is_some();
        if is_own {
            self.first_ekvm_instruction.get_or_insert(span.clone());
        }
        self.awaited = (operand != Operand::None).then_some(Awaited {
            operand,
            span,
            labelled: false,
        });
    }

    /// Letters of two instructions may touch only in MKL's own spelling. With every spelling allowed,
    /// many a mistyped word would fall apart into instructions.
    fn may_stand(&self, opcode: u8, span: Span) -> bool {
        let before = &self.text[..span.start];
        let name = &self.text[span.clone()];
        let after = &self.text[span.end..];
        let touches = before.ends_with(char::is_alphabetic)
            && name.starts_with(char::is_alphabetic)
            || name.ends_with(char::is_alphabetic)
                && after.starts_with(char::is_alphabetic)
                && !takes_address(opcode);
        !touches || fold(name) == fold(&mnemonic(opcode, Notation::Ascii))
    }

    /// Reports the whole word, though its first letters may have passed for instructions, and with
    /// it a prefix key before it.
    fn unknown(&mut self, scanner: &mut Scanner<'a>) {
        let is_prefix = matches!(
            &*fold(scanner.peek_word()),
            "F" | "K" | "P" | "PP" | "PK" | "PF"
        );
        let first = scanner.take_span(scanner.peek_word().len());
        let end = if is_prefix && !scanner.at_end() {
            scanner.take_span(scanner.peek_word().len()).end
        } else {
            first.end
        };
        let before = self.text[..first.start].chars().rev().take(LONGEST_WORD);
        let joined: usize = before
            .take_while(|&c| !c.is_whitespace() && c != ':')
            .map(char::len_utf8)
            .sum();
        self.faults.push(Fault::Unknown(first.start - joined..end));
    }

    fn note_signs(&mut self, opcode: u8, span: &Span) {
        let follows_digit = self.text[..span.start].ends_with(|c: char| c.is_ascii_digit());
        let precedes_digit = self.text[span.end..].starts_with(|c: char| c.is_ascii_digit());
        let starts_word = self.text[..span.start]
            .chars()
            .next_back()
            .is_none_or(char::is_whitespace);
        self.signs.instructions += usize::from(opcode > 9);
        self.signs.long_number |= opcode <= 9 && follows_digit;
        self.signs.numbered |= opcode == 0 && starts_word && precedes_digit;
        self.signs.numbered |= hex_opcode(&self.text[span.clone()]).is_some();
    }

    fn doubles_as_instruction(&self, awaited: &Awaited, scanner: &Scanner) -> bool {
        let word = scanner.peek_word();
        awaited.labelled
            && number(word).is_none()
            && !self.outline.labels.contains(&fold(word))
            && self.symbols.get(word).is_none()
            && instruction(scanner.rest()).is_some_and(|(_, length, _)| length >= word.len())
    }

    fn operand(&mut self, awaited: &Awaited, scanner: &mut Scanner<'a>) -> Result<(), Diagnostic> {
        let operand = awaited.operand;
        let word = scanner.peek_word();
        let is_label = self.outline.labels.contains(&fold(word));
        self.signs.label_used |=
            is_label && !(self.signs.step_stated && parse_address(word).is_some());
        // Instructions in prose say `БП XX` for any address.
        self.signs.name_used |= word.chars().nth(2).is_some()
            && is_name(word)
            && parse_address(word).is_none()
            && parse_mnemonic(word).is_none();
        if !is_label && self.symbols.get(word).is_none() && number(word).is_none() {
            let raw = match operand {
                Operand::NearAddress if !self.outline.is_mkl() && !word.starts_with(['L', 'l']) => {
                    parse_address(word)
                }
                _ => None,
            };
            if let Some(address) = raw {
                self.emit(address, &scanner.take_span(word.len()));
                return Ok(());
            }
            if let (Ok(register), false) = (word.parse::<Register>(), operand.is_address()) {
                let value = Value {
                    known: Some(register.index()),
                    span: scanner.take_span(word.len()),
                };
                let extended = false;
                self.emit_value(value, Encoding::Operand { operand, extended });
                return Ok(());
            }
        }
        // The next statement may follow with no blank before it.
        let name = scanner.peek_while(|c| c.is_alphanumeric() || c == '_');
        let digits = scanner.peek_while(|c| c.is_ascii_digit());
        let word = match () {
            () if is_label || name.is_empty() => word,
            () if digits.is_empty() || number(name).is_some() => name,
            () => digits,
        };
        let span = scanner.take_span(word.len());
        let value = self
            .symbols
            .value(word, span)
            .inspect_err(|_| self.step += operand.size())?;
        let extended = self.extended;
        self.emit_value(value, Encoding::Operand { operand, extended });
        Ok(())
    }

    /// A directive that gives bytes may supply the operand.
    pub(super) fn accept_data_as_operand(&mut self) -> bool {
        self.awaited.take().is_some()
    }

    pub(super) fn give_up_operand(&mut self) {
        if let Some(Awaited { operand, span, .. }) = self.awaited.take() {
            let name = quote(&self.text[span.clone()]);
            let error = if operand.is_address() {
                error!(
                    "`{name}` needs an address after it",
                    "после `{name}` нужен адрес"
                )
            } else {
                error!(
                    "`{name}` needs a register's number after it",
                    "после `{name}` нужен номер регистра"
                )
            };
            self.fail(error.at(span));
        }
    }

    /// A number, or a name that is already defined.
    pub(super) fn known_value(
        &self,
        scanner: &mut Scanner<'a>,
        highest: usize,
    ) -> Result<usize, Diagnostic> {
        let word = scanner.item();
        let value = self.symbols.value(word, scanner.span(word))?;
        let known = value.known.ok_or_else(|| {
            let name = quote(word);
            error!(
                "`{name}` must be defined above this line",
                "имя `{name}` нужно определить выше этой строки"
            )
        });
        known
            .and_then(|known| within(known, 0, highest))
            .map_err(|error| error.at(value.span))
    }
}
