//! A program for a real calculator or for another emulator, which may not be able to hold it.

use std::fmt;
use std::str::FromStr;

use eggog_core::{Machine, Model};
use eggog_program::diagnostic::quote;
use eggog_program::{Text, error};

use crate::emulators::{android, javascript, script};
use crate::{Diagnostic, Language, Notation, Program, keying};

/// A way to pass a program on. Unlike a [`Format`](crate::Format), it does not suit every program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Export {
    /// A state of the Android emulator «МК 61/54».
    Android,
    /// A state string of the JavaScript emulators.
    Js,
    /// A script of the MK61s mini.
    M61,
    /// One line of everything to press on a calculator that has just been switched on.
    Keys,
    /// The same for a person, to print.
    Sheet,
}

impl Export {
    /// Every export.
    pub const ALL: [Self; 5] = [Self::Android, Self::Js, Self::M61, Self::Keys, Self::Sheet];

    /// Its name, as after `--to`.
    pub fn name(self) -> &'static str {
        ["android", "js", "m61", "keys", "sheet"][self as usize]
    }

    /// The usual extension of such a file, without the dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Android => "pmk",
            Self::M61 => "m61",
            _ => "txt",
        }
    }

    /// Whether it is anything but UTF-8 text.
    pub fn is_binary(self) -> bool {
        self == Self::Android
    }

    /// What a menu calls it.
    pub fn title(self) -> Text {
        match self {
            Self::Android => Text::new("For «МК 61/54» on Android", "Для «МК 61/54» на Android"),
            Self::Js => Text::new(
                "For the JavaScript emulators",
                "Для эмуляторов на JavaScript",
            ),
            Self::M61 => Text::new("For the MK61s mini", "Для MK61s mini"),
            Self::Keys => Text::new("Keys to press", "Клавиши для ввода"),
            Self::Sheet => Text::new("Sheet to print", "Лист для печати"),
        }
    }
}

impl fmt::Display for Export {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Export {
    type Err = Diagnostic;

    fn from_str(name: &str) -> Result<Self, Diagnostic> {
        let found = (Self::ALL.into_iter()).find(|it| it.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| {
            let (name, names) = (quote(name), Self::ALL.map(Self::name).join(", "));
            error!(
                "`{name}` is not an export; the exports are {names}",
                "`{name}` — не вид экспорта; есть {names}"
            )
        })
    }
}

/// Writes a program for a real calculator or another emulator.
///
/// # Errors
/// If the other side cannot hold the program, or no keys enter it.
pub fn export(
    program: &Program,
    to: Export,
    notation: Notation,
    language: Language,
) -> Result<Vec<u8>, Diagnostic> {
    check_fits(program)?;
    Ok(match to {
        Export::Android => android::write(&machine(program)?, &program.title),
        Export::Js => (javascript::write(&on_mk61(program)?) + "\n").into(),
        Export::M61 => script::write(&on_mk61(program)?, &program.start)?.into(),
        Export::Keys => (keying::line(&keying::keys(program)?, notation) + "\n").into(),
        Export::Sheet => keying::Sheet::new(program, notation, language)
            .to_string()
            .into(),
    })
}

fn machine(program: &Program) -> Result<Machine, Diagnostic> {
    program.machine().ok_or_else(|| {
        error!(
            "that emulator has no ЭКВМ; if the program suits an МК-61, choose that model",
            "в этом эмуляторе нет ЭКВМ; если программа подходит для МК-61, выберите эту модель"
        )
    })
}

/// The program on the only model that some emulators have. One that jumps beyond the last step of
/// a smaller model would run differently there.
fn on_mk61(program: &Program) -> Result<Machine, Diagnostic> {
    let model = machine(program)?.model();
    let mut moved = program.clone();
    moved.retarget(Model::Mk61.into())?;
    let jumps = program.ops().zip(moved.ops());
    if let Some((op, _)) = jumps
        .into_iter()
        .find(|(own, other)| own.destination() != other.destination())
    {
        let (step, title) = (op.step, model.title());
        return Err(error!(
            "that emulator is an МК-61, where the jump at step {step:02} leads elsewhere than on the {title}",
            "этот эмулятор — МК-61, а на ней переход с шага {step:02} ведёт не туда, куда на {title}"
        ));
    }
    machine(&moved)
}

/// Refuses a draft, which only `.eggog` and links can hold.
///
/// # Errors
/// If the program is a draft.
pub fn check_fits(program: &Program) -> Result<(), Diagnostic> {
    if program.is_draft() {
        return Err(error!(
            "a draft fits no real machine, so it can be written only as `.eggog` or as a link",
            "черновик не помещается в настоящую машину; его можно записать только в `.eggog` или в ссылку"
        ));
    }
    Ok(())
}
