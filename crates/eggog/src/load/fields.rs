//! The fields of a game, where there is no form to fill them in.

use eggog_core::Register;
use eggog_program::{Notation, Program, message, printable, write_keys};

use super::note;
use crate::locale::language;

/// Gives each field of `.start` and `.ask` its lowest value, as `run` and `debug` have no form to
/// fill in, and says so.
pub fn answer_fields(program: &mut Program) {
    let answered = program.answer_lowest();
    note_asks(program, &answered);
    note_start(program);
}

/// Names the registers that were `answered` for the player, and those that still await a value.
pub fn note_asks(program: &Program, answered: &[Register]) {
    for ask in &program.rules.asks {
        let (register, label) = (ask.register, printable(ask.label.get(language())));
        let value = program.machine().and_then(|it| it.register(register));
        if let Some(value) = value.filter(|_| answered.contains(&register)) {
            let value = value.readable();
            note(message!(
                "R{register} («{label}») is given its lowest value, {value}; --set {register}=VALUE gives another",
                "в R{register} («{label}») занесено наименьшее значение, {value}; другое задаст --set {register}=ЗНАЧЕНИЕ"
            ));
        } else if !program.is_stated(register) && program.session.is_empty() {
            note(message!(
                "R{register} («{label}») is left to the player; --set {register}=VALUE fills it",
                "R{register} («{label}») заполняет игрок; это сделает --set {register}=ЗНАЧЕНИЕ"
            ));
        }
    }
}

/// Shows the start keys, if they have fields.
pub fn note_start(program: &Program) {
    if program.start_pattern().fields().next().is_some() {
        let keys = write_keys(&program.start, Notation::of(program.target()));
        note(message!(
            "each field of the start keys is given its lowest value: {keys}",
            "полям в клавишах пуска даны наименьшие значения: {keys}"
        ));
    }
}
