//! Turns what was assembled into a program.

use eggog_core::Draft;
use eggog_ekvm::{FILLER, PAGE};

use super::outline::Ending;
use super::symbols::undefined;
use super::{Assembler, MAX_ERRORS};
use crate::diagnostic::quote;
use crate::evidence::{implied_model, likeliest_model};
use crate::names::is_name;
use crate::op::used_length;
use crate::program::{check_length, no_draft_on_ekvm};
use crate::reading::Outcome;
use crate::state::Part;
use crate::{Diagnostic, Program, Reading, Source, Target, error, message, printable, warning};

impl Assembler<'_> {
    pub(super) fn link(mut self, wanted: Option<Target>) -> Outcome {
        if let Some(error) = self.header.too_new.take() {
            return Err(vec![error]);
        }
        if !self.header.session.is_empty() && self.outline.ending != Some(Ending::EndOfProgram) {
            let error = error!(
                "this save is cut short: its last line, `.endp`, is missing",
                "это сохранение оборвано: нет его последней строки, `.endp`"
            );
            let end = self.text.trim_end().len();
            return Err(vec![error.at(end..end)]);
        }
        let stated = wanted
            .or(self.header.target)
            .or_else(|| Target::declared_in(self.outline.body));
        let target = stated.unwrap_or_else(|| self.family());
        if let (Target::Pmk(model), Some(span)) = (target, self.first_ekvm_instruction.clone()) {
            let (name, title) = (quote(&self.text[span.clone()]), model.title());
            let error = error!(
                "`{name}` is an instruction of the ЭКВМ; the {title} does not have it",
                "`{name}` — команда ЭКВМ; у {title} её нет"
            );
            return Err(vec![error.at(span)]);
        }
        // Reading stopped early then, so labels would be missing for no fault of theirs.
        if self.faults.len() >= MAX_ERRORS {
            return Err(self.errors());
        }

        let mut program = match target {
            Target::Pmk(model) if self.header.is_draft => self.link_draft(model),
            _ if self.header.is_draft => return Err(vec![no_draft_on_ekvm()]),
            _ => self.link_program(target, stated.is_some()),
        };
        self.set_up(&mut program);
        if !self.faults.is_empty() {
            return Err(self.errors());
        }
        if program.steps_used() == 0 && !self.outline.has_settings && self.outline.ending.is_none()
        {
            return Err(vec![error!(
                "this source has no instructions",
                "в этом тексте нет ни одной команды"
            )]);
        }
        let warnings = self.warnings();
        self.annotate(&mut program);
        Ok(Reading { program, warnings })
    }

    fn link_program(&mut self, target: Target, is_stated: bool) -> Program {
        let code = self.code(target);
        let target = if is_stated || target == Target::Ekvm {
            target
        } else {
            self.model(&code)
        };
        let length = if self.length > eggog_ekvm::STEPS {
            self.length
        } else {
            code.len()
        };
        let program = check_length(Target::Ekvm, length).and_then(|()| Program::new(target, &code));
        program.unwrap_or_else(|error| {
            let mut error = check_length(target, length).err().unwrap_or(error);
            if (Target::default().steps() + 1..=Draft::STEPS).contains(&length) {
                error.help = Some(message!(
                    "a line `.draft`, or --draft, lets it run as it is, and `eggog shrink` looks for steps to spare",
                    "со строкой `.draft` или ключом --draft она заработает и так, а `eggog shrink` поищет лишние шаги"
                ));
            }
            let first_excess = self.cells.range(target.steps()..).next();
            self.fail(match first_excess {
                Some((_, (_, span))) => error.at(span.clone()),
                None => error,
            });
            crate::State::new(target).into()
        })
    }

    /// The ЭКВМ, if the source needs it. Only MKL, its own language, needs it by length alone.
    fn family(&self) -> Target {
        let large = self.suggests_ekvm || self.last_used_step() >= Target::default().steps();
        let needed = self.first_ekvm_instruction.is_some()
            || self.outline.is_mkl() && large && !self.header.is_draft;
        if needed {
            Target::Ekvm
        } else {
            Target::default()
        }
    }

    fn last_used_step(&self) -> usize {
        self.cells.last_key_value().map_or(0, |(&step, _)| step)
    }

    /// A model that the comments name counts unless the code needs a larger one. In MKL, steps 98
    /// and 99 are the end of a page, not a Б3-34's side branch.
    fn model(&self, code: &[u8]) -> Target {
        let implied =
            implied_model(code).filter(|model| model.is_extended() || !self.outline.is_mkl());
        likeliest_model(self.text, implied).map_or_else(Target::default, Target::Pmk)
    }

    pub(super) fn code(&mut self, target: Target) -> Vec<u8> {
        let filler = if self.outline.is_mkl() {
            FILLER
        } else {
            target.filler()
        };
        let mut code = vec![filler; self.length.min(eggog_ekvm::STEPS)];
        for (&step, &(byte, _)) in &self.cells {
            code[step] = byte;
        }
        for fixup in std::mem::take(&mut self.fixups) {
            let (step, number) = (fixup.step, self.symbols.resolve(&fixup.value, self.text));
            let encode = |number| fixup.encoding.encode(number, step, target, &self.bases);
            match number.clone().and_then(encode) {
                Ok(bytes) => code[step..step + bytes.len()].copy_from_slice(&bytes),
                // Beyond the memory, the one error is that the program is too long.
                Err(_) if self.length > target.steps() && number.is_ok() => {}
                Err(error) => self.fail(error.at(fixup.value.span)),
            }
        }
        // SEMICO's decompiler pads the last page with `.DB 0FFh`.
        if self.outline.ending == Some(Ending::End) && code.len() % PAGE == 0 {
            code.truncate(used_length(&code, FILLER));
        }
        code
    }

    fn set_up(&mut self, program: &mut Program) {
        program.set_angle(self.header.angle.unwrap_or_default());
        let same_family =
            |stated: Target| (stated == Target::Ekvm) == (program.target() == Target::Ekvm);
        let keeps_hidden = self.header.target.is_none_or(same_family);
        for (part, span) in std::mem::take(&mut self.header.parts) {
            let text = &self.text[span.clone()];
            if let (Part::Register(name), Some(label)) = (&part, self.symbols.get(text))
                && label.is_label
            {
                self.pointers.insert(name.clone(), label.name.clone());
            }
            let value = match (&part, self.symbols.get(text)) {
                (Part::Returns | Part::Hidden, _) if !keeps_hidden => continue,
                (Part::Register(_) | Part::Stack(_), Some(label)) if label.is_label => {
                    Ok(program.pointer_to(label.value))
                }
                (Part::Register(_) | Part::Stack(_) | Part::Counter, Some(symbol)) => {
                    Ok(symbol.value.to_string())
                }
                (Part::Register(_) | Part::Stack(_), None) if is_name(text) => Err(undefined(text)),
                _ => Ok(text.into()),
            };
            if let Err(error) = value.and_then(|value| program.give(&part, &value)) {
                self.fail(error.at(span));
            }
        }
        for (place, span) in std::mem::take(&mut self.header.game.places) {
            if place.read_state(program.state()).is_none() {
                let title = program.target().title();
                self.fail(error!("the {title} has no {place}", "у {title} нет {place}").at(span));
            }
        }
    }

    fn warnings(&self) -> Vec<Diagnostic> {
        let mut warnings = [&self.outline.warnings[..], &self.warnings].concat();
        let is_unended = self.outline.is_mkl() && self.outline.ending.is_none();
        if let Some(span) = self.outline.charset.as_ref().filter(|_| is_unended) {
            let warning = warning!(
                "this MKL source has no `.END`: it may be cut short",
                "в этом тексте на MKL нет `.END`: возможно, он оборван"
            );
            warnings.push(warning.at(span.clone()));
        }
        warnings
    }

    fn annotate(self, program: &mut Program) {
        let (title, description) = if self.outline.has_settings {
            Default::default()
        } else {
            self.opening_comment()
        };
        let length = program.steps_used();
        let header = self.header;
        program.title = header
            .title
            .as_ref()
            .map_or(title, |(english, _)| printable(english));
        program.russian_title = header
            .title
            .and_then(|(_, russian)| Some(printable(&russian?)));
        program.author = header.author.unwrap_or_default();
        (program.description, program.russian_description) = if header.description.is_empty() {
            (description, None)
        } else {
            descriptions(&header.description)
        };
        program.set_start(header.start);
        program.rules = header.game.rules;
        program.session = header.session;
        for label in self.symbols.labels() {
            program.labels.insert(label.name.clone(), label.value);
        }
        program.comments = self.comments;
        program.remarks = self.remarks.finish(length);
        program.data = self.data;
        program.data.retain(|&step, _| step < length);
        let spans = (0..length)
            .map(|step| Some(self.cells.get(&step)?.1.clone()))
            .collect();
        program.source = Some(Source {
            spans,
            pointers: self.pointers,
            states_model: header.target.is_some(),
            states_angle: header.angle.is_some(),
            ..Source::default()
        });
    }

    /// Sources without `.title` have the title and the instructions in their first comment.
    fn opening_comment(&self) -> (String, String) {
        let comments = self
            .outline
            .preface
            .lines()
            .map(str::trim_start)
            .filter_map(|line| line.strip_prefix(';'))
            .filter(|line| !line.starts_with(";;"));
        let is_rule = |line: &str| !line.trim().is_empty() && !line.contains(char::is_alphanumeric);
        let mut lines = comments
            .filter(|line| !is_rule(line) && line.trim().parse::<Target>().is_err())
            .map(|line| printable(line.strip_prefix(' ').unwrap_or(line).trim_end()));
        let above = self
            .outline
            .above
            .lines()
            .map(printable)
            .find(|line| !line.trim().is_empty());
        let title = above
            .or_else(|| lines.find(|line| !line.is_empty()))
            .unwrap_or_default();
        let description = lines.collect::<Vec<_>>().join("\n");
        (title.trim().into(), description.trim_matches('\n').into())
    }
}

/// The description, and its Russian if any line has two texts. A line with one serves for both, and
/// empty lines pad the shorter language at its end.
fn descriptions(lines: &[(String, Option<String>)]) -> (String, Option<String>) {
    let join = |pick: fn(&(String, Option<String>)) -> &String| {
        let lines = lines.iter().flat_map(|line| pick(line).split('\n'));
        lines.map(printable).collect::<Vec<_>>().join("\n")
    };
    let english = join(|line| &line.0);
    if lines.iter().all(|line| line.1.is_none()) {
        return (english, None);
    }
    let russian = join(|line| line.1.as_ref().unwrap_or(&line.0));
    let unpadded = |text: String| text.trim_end_matches('\n').to_owned();
    (unpadded(english), Some(unpadded(russian)))
}
