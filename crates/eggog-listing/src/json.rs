//! Programs as JSON, with the fields of a conformance case.

use std::collections::BTreeMap;

use eggog_core::{Model, Register};
use eggog_program::diagnostic::quote;
use eggog_program::state::{Level, Part};
use eggog_program::{Ask, Message, assembler, error, evidence, names};
use serde::{Deserialize, Serialize};

use crate::hex;
use crate::{Diagnostic, Notation, Program, Reading, Source, State, Target};
use crate::{printable, table};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Document {
    #[serde(skip_serializing_if = "String::is_empty")]
    title: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    author: String,
    /// The family: `mk54`, `mk61` or `ekvm`.
    model: Option<String>,
    /// The very model.
    machine: Option<String>,
    angle: Option<String>,
    code: Option<String>,
    #[serde(skip_deserializing)]
    checksum: String,
    regs: BTreeMap<String, String>,
    stack: BTreeMap<String, String>,
    pc: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    returns: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hidden: Option<String>,
    start: String,
    /// The registers that are left to the player.
    asks: Vec<String>,
    labels: BTreeMap<String, usize>,
    #[serde(skip_deserializing)]
    guesses: Vec<Guess>,
    #[serde(skip_serializing_if = "String::is_empty")]
    description: String,
}

#[derive(Serialize)]
struct Guess {
    address: usize,
    code: String,
    text: String,
}

fn family(target: Target) -> Target {
    match target {
        Target::Pmk(model) if model.is_extended() => Model::Mk61.into(),
        Target::Pmk(_) => Model::Mk54.into(),
        Target::Ekvm => Target::Ekvm,
    }
}

pub(crate) fn write(program: &Program) -> String {
    let guess = |(address, &code)| {
        let text = program.guessed_from(address)?;
        Some(Guess {
            address,
            code: hex(&[code]),
            text: printable(text),
        })
    };
    let mut parts: BTreeMap<_, _> = program.state().parts().into_iter().collect();
    let asks = program.rules.asks.iter();
    let mut document = Document {
        title: program.title.clone(),
        author: program.author.clone(),
        model: Some(family(program.target()).to_string()),
        machine: Some(program.target().to_string()),
        angle: Some(program.angle().to_string()),
        code: Some(hex(program.code())),
        checksum: program.checksum().to_string(),
        returns: parts.remove(&Part::Returns),
        hidden: parts.remove(&Part::Hidden),
        start: program.start_pattern().text(Notation::Ascii),
        asks: asks.map(|ask| ask.register.to_string()).collect(),
        regs: program.state().raw_registers(),
        labels: program.labels.clone(),
        guesses: program
            .code()
            .iter()
            .enumerate()
            .filter_map(guess)
            .collect(),
        description: program.description.clone(),
        ..Document::default()
    };
    let (pc, stack) = match program.state() {
        State::Pmk(machine) => (
            machine.counter().to_string(),
            Level::ALL.map(|level| level.of_pmk(machine).to_string()),
        ),
        State::Ekvm(machine) => (
            format!("{:04}", machine.counter()),
            Level::ALL.map(|level| level.of_ekvm(machine).to_string()),
        ),
    };
    let levels = Level::ALL.map(|level| level.name().into());
    (document.pc, document.stack) = (Some(pc), levels.into_iter().zip(stack).collect());
    serde_json::to_string_pretty(&document).expect("strings and integers always serialise") + "\n"
}

pub(crate) fn is_one(text: &str) -> bool {
    let members = text.trim_start().strip_prefix('{');
    members.is_some_and(|members| members.trim_start().starts_with(['"', '}']))
}

pub(crate) fn read(text: &str, wanted: Option<Target>) -> Result<Reading, Diagnostic> {
    let document: Document = serde_json::from_str(text).map_err(|cause| {
        let (line, column) = (cause.line(), cause.column());
        let fault = match cause.is_data() {
            true => "поле не того типа",
            false => "нарушен синтаксис",
        };
        let cause: String = printable(&cause.to_string()).chars().take(200).collect();
        error!(
            "this JSON is not a program: {cause}",
            "этот JSON — не программа: {fault}, строка {line}, столбец {column}"
        )
    })?;
    let code = codes(document.code.as_deref())?;
    let model = document.model.as_deref().map(str::parse).transpose()?;
    let machine = document.machine.as_deref().map(str::parse).transpose()?;
    let machine = machine.filter(|&machine| model.is_none_or(|model| model == family(machine)));
    let target = machine
        .or(model)
        .or(wanted)
        .unwrap_or_else(|| evidence::implied_target(&code));

    let mut program = Program::new(target, &code)?;
    if let Some(angle) = &document.angle {
        program.set_angle(assembler::angle_unit(angle)?);
    }
    for (name, value) in &document.regs {
        program.assign(&Part::Register(name.clone()), value)?;
    }
    for (name, value) in &document.stack {
        program.assign(&Part::Stack(Level::named(name)?), value)?;
    }
    let rest = [document.pc, document.returns, document.hidden];
    for (part, value) in [Part::Counter, Part::Returns, Part::Hidden]
        .iter()
        .zip(rest)
    {
        value.map_or(Ok(()), |value| program.assign(part, &value))?;
    }
    for name in &document.asks {
        let register = name.parse::<Register>().map_err(|_| {
            let name = quote(name);
            error!(
                "`{name}` in `asks` is not a register from 0 to E",
                "`{name}` в `asks` — не регистр от 0 до E"
            )
        })?;
        let label = Message::verbatim(&format!("R{register}"));
        let asks = &mut program.rules.asks;
        asks.retain(|ask| ask.register != register);
        asks.push(Ask::new(label, register, None));
    }
    let start = document.start.parse();
    program.set_start(start.map_err(|mut error: Diagnostic| {
        error.span = None;
        error
    })?);
    program.title = printable(&document.title);
    program.author = printable(&document.author);
    program.description = document
        .description
        .split('\n')
        .map(printable)
        .collect::<Vec<_>>()
        .join("\n");
    program.labels = document.labels;
    program
        .labels
        .retain(|name, step| names::is_name(name) && *step <= code.len());
    program.source = Some(Source::default());
    Ok(program.into())
}

fn codes(field: Option<&str>) -> Result<Vec<u8>, Diagnostic> {
    let field = field.ok_or_else(|| {
        error!(
            "this JSON is not a program: it has no `code`",
            "этот JSON — не программа: в нём нет `code`"
        )
    })?;
    let code = |word| {
        table::hex_byte(word).ok_or_else(|| {
            let word = quote(word);
            error!(
                "`{word}` in `code` is not two hexadecimal digits",
                "`{word}` в `code` — не две шестнадцатеричные цифры"
            )
        })
    };
    field.split_whitespace().map(code).collect()
}
