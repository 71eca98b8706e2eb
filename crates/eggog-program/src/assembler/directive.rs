//! MKL's directives, which place and give bytes.

use eggog_ekvm::{FILLER, PAGE, STEPS};
use oem_cp::{Cp866, StrExt};

use super::Assembler;
use super::encoding::{Encoding, Pairs, Typed, keys_for};
use super::header::Setting;
use super::scanner::Scanner;
use super::symbols::number;
use crate::diagnostic::quote;
use crate::names::is_name;
use crate::op::Data;
use crate::{Diagnostic, Span, error, warning};

#[derive(Clone, Copy)]
pub(super) enum Directive {
    /// One of those that `.eggog` adds to MKL.
    Setting(Setting),
    Pin,
    Charset,
    Origin,
    Page,
    Constant,
    Options,
    Base,
    Values(Encoding),
    Text,
    Keys(Typed),
    End,
    EndOfProgram,
    FormMacro,
}

const FORM_MACROS: [&str; 23] = [
    "ATYPE", "DRAWB", "DRAWR", "FORM", "FRAME", "JM", "JNEZ", "LCALL", "LDADR", "LDX", "LDY",
    "MCALL", "PREXP", "PRFORM", "PRHEX", "RETUL", "RETUM", "SQU", "TAB", "TXTB", "TXTK", "TXTP",
    "TYPE",
];

impl Directive {
    /// `name` has its dot.
    pub fn named(name: &str) -> Option<Self> {
        Some(match &*name[1..].to_ascii_uppercase() {
            "PIN" => Self::Pin,
            "CHARSET" => Self::Charset,
            "ORG" => Self::Origin,
            "PAGE" => Self::Page,
            "EQU" => Self::Constant,
            "OPT" => Self::Options,
            "BASE" => Self::Base,
            "DB" => Self::Values(Encoding::Binary(1)),
            "DW" => Self::Values(Encoding::Binary(2)),
            "DA" => Self::Values(Encoding::DecimalPairs(Pairs::Both)),
            "DAH" => Self::Values(Encoding::DecimalPairs(Pairs::High)),
            "DAL" => Self::Values(Encoding::DecimalPairs(Pairs::Low)),
            "DD" => Self::Values(Encoding::BinaryPairs(Pairs::Both)),
            "DDH" => Self::Values(Encoding::BinaryPairs(Pairs::High)),
            "DDL" => Self::Values(Encoding::BinaryPairs(Pairs::Low)),
            "DBB" => Self::Values(Encoding::Offset {
                size: 1,
                base: None,
            }),
            "DWB" => Self::Values(Encoding::Offset {
                size: 2,
                base: None,
            }),
            "TEXT" => Self::Text,
            "NUM" => Self::Keys(Typed::Whole),
            "NUMH" => Self::Keys(Typed::High),
            "NUML" => Self::Keys(Typed::Low),
            "NUMT" => Self::Keys(Typed::ThreeDigits),
            "NUMD" => Self::Keys(Typed::Less),
            "NUMI" => Self::Keys(Typed::More),
            "END" => Self::End,
            "ENDP" => Self::EndOfProgram,
            name if FORM_MACROS.contains(&name) => Self::FormMacro,
            name => Self::Setting(Setting::named(name)?),
        })
    }
}

impl<'a> Assembler<'a> {
    pub(super) fn directive(
        &mut self,
        name: &'a str,
        scanner: &mut Scanner<'a>,
    ) -> Result<(), Diagnostic> {
        let (span, shown) = (scanner.span(name), quote(name));
        let directive = Directive::named(name).ok_or_else(|| {
            error!("there is no directive `{shown}`", "нет директивы `{shown}`").at(span.clone())
        })?;
        let gives_bytes = matches!(
            directive,
            Directive::Values(_) | Directive::Text | Directive::Keys(_)
        );
        let is_operand = gives_bytes && self.accept_data_as_operand();
        if !matches!(directive, Directive::Pin) {
            self.give_up_operand();
        }

        let first = self.step + usize::from(is_operand);
        match directive {
            Directive::Setting(setting) => {
                return self
                    .header
                    .read(setting, span, scanner, &self.outline.constants);
            }
            Directive::Pin => self.pin(span, scanner)?,
            Directive::Charset => return check_charset(scanner),
            Directive::Origin => {
                let step = self.known_value(scanner, STEPS - 1)?;
                self.move_to(step);
            }
            Directive::Page => self.move_to(self.step.next_multiple_of(PAGE)),
            Directive::Options => self.extended = self.known_value(scanner, 255)? & 1 == 1,
            Directive::Base => self.bases.push(self.step),
            Directive::Values(encoding) => {
                self.values(encoding, scanner)?;
                self.mark(first, Data::Bytes);
            }
            Directive::Text => {
                self.text(scanner)?;
                self.mark(first, Data::Text);
            }
            Directive::Keys(typed) => self.keys(typed, scanner)?,
            // The `.END` that ends the source is outside the body, so this is version 0.27's.
            Directive::End => {
                self.emit(FILLER, &span);
                self.mark(first, Data::Bytes);
            }
            Directive::EndOfProgram => {}
            Directive::Constant => {
                return Err(error!(
                    "`{shown}` needs a name before it",
                    "перед `{shown}` нужно имя"
                )
                .at(span));
            }
            Directive::FormMacro => {
                return Err(error!(
                    "`{shown}` is a form macro of the ЭКВМ, and those are not supported",
                    "`{shown}` — макрос форм ЭКВМ, а они не поддерживаются"
                )
                .at(span));
            }
        }
        Ok(())
    }

    /// `.pin 12 "why"` warns if the next step is no longer 12.
    fn pin(&mut self, span: Span, scanner: &mut Scanner<'a>) -> Result<(), Diagnostic> {
        let (pinned, step) = (self.known_value(scanner, STEPS - 1)?, self.step);
        let why = scanner.message()?;
        if pinned != step {
            let moved = warning!(
                "this has moved from step {pinned:02} to {step:02}",
                "это место сдвинулось с шага {pinned:02} на {step:02}"
            );
            self.warnings.push(moved.at(span).with_help(why));
        }
        Ok(())
    }

    fn move_to(&mut self, step: usize) {
        self.step = step;
        self.suggests_ekvm |= step >= PAGE;
        self.symbols.move_labels(step);
    }

    fn mark(&mut self, first: usize, kind: Data) {
        self.data
            .extend((first..self.step.min(STEPS)).map(|step| (step, kind)));
    }

    fn values(&mut self, encoding: Encoding, scanner: &mut Scanner<'a>) -> Result<(), Diagnostic> {
        loop {
            let word = scanner.item();
            let value = self.symbols.value(word, scanner.span(word))?;
            let encoding = match encoding {
                Encoding::Offset { size, .. } if value.known.is_some() => Encoding::Offset {
                    size,
                    base: self.bases.last().copied(),
                },
                other => other,
            };
            self.emit_value(value, encoding);
            if !scanner.eat(',') {
                return Ok(());
            }
        }
    }

    fn text(&mut self, scanner: &mut Scanner<'a>) -> Result<(), Diagnostic> {
        let before = *scanner;
        let text = scanner.string()?;
        let span =
            before.span(before.rest()[..before.rest().len() - scanner.rest().len()].trim_end());
        let Ok(letters) = text.to_cp::<Cp866>() else {
            return Err(error!(
                "this text has a character that the ЭКВМ's set, CP866, lacks",
                "в этом тексте есть знак, которого нет в кодировке ЭКВМ, CP866"
            )
            .at(span));
        };
        self.emit_all(letters.into_iter().map(u8::from), &span);
        Ok(())
    }

    fn keys(&mut self, typed: Typed, scanner: &mut Scanner<'a>) -> Result<(), Diagnostic> {
        let word = scanner.word();
        let span = scanner.span(word);
        let is_integer = is_name(word) || number(word).is_some();
        let keys = match keys_for(word) {
            Some(keys) if matches!(typed, Typed::Whole) => keys,
            _ if !is_integer && !word.is_empty() => {
                let word = quote(word);
                return Err(error!(
                    "`{word}` is not a number that this can type",
                    "`{word}` — не число, которое здесь можно набрать"
                )
                .at(span));
            }
            _ => {
                let value = self.symbols.value(word, span.clone())?;
                let Some(known) = value.known else {
                    self.emit_value(value, Encoding::Keys(typed));
                    return Ok(());
                };
                let known = typed.of(known).map_err(|error| error.at(span.clone()))?;
                keys_for(&known.to_string()).unwrap_or_default()
            }
        };
        self.emit_all(keys, &span);
        Ok(())
    }

    fn emit_all(&mut self, bytes: impl IntoIterator<Item = u8>, span: &Span) {
        for byte in bytes {
            self.emit(byte, span);
        }
    }
}

/// Real files name the wrong encoding, so it is found from the bytes, and this only checks the word.
fn check_charset(scanner: &mut Scanner) -> Result<(), Diagnostic> {
    match scanner.word() {
        "866" | "1251" => Ok(()),
        other => Err(error!(
            "the character sets are 866 and 1251",
            "кодировки бывают 866 и 1251"
        )
        .at(scanner.span(other))),
    }
}
