//! The comments above a grid, a column or an MKL source.

use eggog_program::assembler::angle_unit;
use eggog_program::state::Part;
use eggog_program::warning;
use eggog_program::words::span_of;

use crate::{Diagnostic, Notation, Program, Setting, Span, Target, printable};

/// What a format with no place for them says in comments: the names, the machine and its set-up.
pub(crate) fn write(program: &Program, mark: char, notation: Notation) -> String {
    let mut lines = vec![
        guarded(&program.title),
        guarded(&program.author),
        program.target().title().into(),
    ];
    if program.angle() != Default::default() {
        lines.push(format!("Angle: {}", program.angle()));
    }
    for (part, value) in program.state().parts() {
        if let Part::Register(name) = part {
            lines.push(format!("R{name} = {value}"));
        }
    }
    for ask in &program.rules.asks {
        let range = ask
            .pattern
            .iter()
            .map(|it| format!(", «{}»", it.text(notation)));
        let (register, range) = (ask.register, range.collect::<String>());
        lines.push(format!("R{register}: {}{range}", ask.label));
    }
    if !program.start.is_empty() {
        lines.push(format!("Start: {}", program.start_pattern().text(notation)));
    }
    lines
        .iter()
        .filter(|line| !line.is_empty())
        .map(|line| format!("{mark} {}\n", printable(line)))
        .collect()
}

/// A name that is a model's stands in quotes, or it would be read back as the model.
fn guarded(name: &str) -> String {
    match Target::titled(name.trim()) {
        Some(_) => format!("«{}»", name.trim()),
        None => name.into(),
    }
}

/// Takes the names and the set-up back from a listing's opening comments, if they name a machine.
/// Returns a warning for each value that does not read.
pub(crate) fn read(text: &str, program: &mut Program) -> Vec<Diagnostic> {
    let (names, notes) = opening(text);
    for (name, line) in [&mut program.title, &mut program.author]
        .into_iter()
        .zip(&names)
    {
        let bare = line.trim_matches(['«', '»']);
        *name = printable(if guarded(bare) == **line { bare } else { line });
    }
    let set_up = notes.iter().filter_map(|line| {
        let cause = set_up(line, program).err()?;
        let warning = warning!("this note is not applied", "это примечание не учтено");
        Some(warning.at(span_of(line, text)).with_help(cause.message))
    });
    set_up.collect()
}

/// The opening comments above and below the one that names a machine; none if none does.
fn opening(text: &str) -> (Vec<&str>, Vec<&str>) {
    let lines = text.trim_start().lines();
    let comments = lines.map_while(|line| line.trim_start().strip_prefix('#'));
    let lines: Vec<&str> = comments.map(str::trim).collect();
    match lines.iter().position(|line| Target::titled(line).is_some()) {
        Some(machine) => (lines[..machine].into(), lines[machine + 1..].into()),
        None => Default::default(),
    }
}

/// Where the notes fill registers, in the order of the text.
pub(crate) fn settings(text: &str) -> Vec<Span> {
    let notes = opening(text).1.into_iter();
    let settings = notes.filter(|line| line.parse::<Setting>().is_ok());
    settings.map(|line| span_of(line, text)).collect()
}

fn set_up(line: &str, program: &mut Program) -> Result<(), Diagnostic> {
    match line
        .split_once(':')
        .map(|(name, value)| (name.to_lowercase(), value.trim()))
    {
        Some((name, unit)) if name == "angle" => program.set_angle(angle_unit(unit)?),
        Some((name, keys)) if name == "start" => program.set_start(keys.parse()?),
        _ => {
            if let Ok(setting) = line.parse::<Setting>() {
                program.set(&setting)?;
            }
        }
    }
    Ok(())
}
