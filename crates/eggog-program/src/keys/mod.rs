//! Keys and switches as people write them.

mod parse;

use std::fmt;

use eggog_core::{AngleUnit, Key, Machine, Unfinished};

pub(crate) use self::parse::split_exponent;
pub use self::parse::{awaits_address, parse_keys};
use crate::spelling::{self, Notation, mnemonic};

/// One thing that a user does to a calculator. It displays as its ASCII name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Input {
    /// Presses one of the thirty keys that every model has.
    Key(Key),
    /// Moves the switch Р/ГРД/Г.
    Angle(AngleUnit),
    /// Presses the МК-52's А↑, which latches an address of the ППЗУ.
    Address,
    /// Presses the МК-52's ↑↓, which erases, writes or reads.
    Transfer,
    /// Moves the МК-52's switch С/З/СЧ to С.
    Erase,
    /// Moves the МК-52's switch С/З/СЧ to З.
    Write,
    /// Moves the МК-52's switch С/З/СЧ to СЧ.
    Read,
    /// Moves the МК-52's switch Д/П to Д.
    Data,
    /// Moves the МК-52's switch Д/П to П.
    Program,
    /// Selects bank 1 or 2 of the МК-52's cartridge, or with 0 the ППЗУ.
    Bank(u8),
    /// Presses the ЭКВМ's prefix key Р.
    P,
}

/// The inputs that are no instruction's: the ASCII name, the Russian one, and others.
#[rustfmt::skip]
const NAMED: &[(Input, &str, &str, &str)] = &[
    (Input::Key(Key::F), "F", "F", "Ф"),
    (Input::Key(Key::K), "K", "К", ""),
    (Input::Key(Key::Next), "NEXT", "ШГ→", "ШГ-> ШГ> →ШГ ШГвправо ШГвперёд SST"),
    (Input::Key(Key::Previous), "PREV", "←ШГ", "ШГ← ШГ<- <-ШГ ШГ< <ШГ ШГвлево ШГназад BST"),
    (Input::Angle(AngleUnit::Radians), "rad", "радианы", "radian radians рад радиан"),
    (Input::Angle(AngleUnit::Degrees), "deg", "градусы", "degree degrees Г градус"),
    (Input::Angle(AngleUnit::Grads), "grad", "грады", "grads ГРД"),
    (Input::Address, "ADDRESS", "А↑", ""),
    (Input::Transfer, "TRANSFER", "↑↓", "⇅ ↕ ↓↑ ^v"),
    (Input::Erase, "erase", "стирание", ""),
    (Input::Write, "write", "запись", ""),
    (Input::Read, "read", "считывание", "чтение"),
    (Input::Data, "data", "данные", ""),
    (Input::Program, "program", "программа", ""),
    (Input::Bank(0), "bank0", "банк0", "ППЗУ"),
    (Input::Bank(1), "bank1", "банк1", ""),
    (Input::Bank(2), "bank2", "банк2", ""),
    (Input::P, "P", "Р", ""),
];

/// What `F` makes of three keys that is no instruction: the name on the keyboard, and others.
const MODES: [(Key, &str, &str); 3] = [
    (Key::Clear, "CF", "СФ"),
    (Key::Exponent, "ПРГ", "PRG PRGM"),
    (Key::ChangeSign, "АВТ", "AVT AUT AUTO"),
];

/// The row of the table of spellings that names a key.
fn opcode_of(key: Key) -> Option<u8> {
    match key {
        Key::Store => Some(0x40),
        Key::Recall => Some(0x60),
        _ => (0..=0x53).find(|&opcode| Key::for_opcode(opcode) == Some(&[key])),
    }
}

impl Input {
    /// Its name in a notation: `С/П`, or `RUN` in ASCII.
    pub fn label(self, notation: Notation) -> &'static str {
        let named = NAMED.iter().find(|named| named.0 == self);
        match (self, named, notation) {
            (Self::Key(key), _, Notation::Ascii) => key.name(),
            (_, Some(&(_, ascii, ..)), Notation::Ascii) => ascii,
            (_, Some(&(_, _, russian, _)), _) => russian,
            (Self::Key(key), None, _) => opcode_of(key)
                .and_then(|opcode| spelling::name(opcode, notation))
                .unwrap_or(key.name()),
            _ => "?",
        }
    }

    /// Whether every model has it: one of the thirty keys, or the angle switch.
    pub fn is_common(self) -> bool {
        matches!(self, Self::Key(_) | Self::Angle(_))
    }

    /// The key, if it is one of the thirty that every model has.
    pub fn key(self) -> Option<Key> {
        match self {
            Self::Key(key) => Some(key),
            _ => None,
        }
    }
}

impl From<Key> for Input {
    fn from(key: Key) -> Self {
        Self::Key(key)
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.label(Notation::Ascii))
    }
}

/// Writes keys so that [`parse_keys`] reads them back: in ASCII one name a key, otherwise as
/// people do, with whole numbers and instructions.
///
/// ```
/// use eggog_program::{Notation, parse_keys, write_keys};
///
/// let keys = parse_keys("1 . 7 STO CX F 7 RUN")?;
/// assert_eq!(write_keys(&keys, Notation::B334), "1,7 ПД Fsin С/П");
/// assert_eq!(write_keys(&keys, Notation::Ascii), "1 . 7 STO CX F 7 RUN");
/// # Ok::<(), eggog_program::Diagnostic>(())
/// ```
pub fn write_keys(mut inputs: &[Input], notation: Notation) -> String {
    let mut words = Vec::new();
    while let Some(first) = inputs.first() {
        let phrase = (notation != Notation::Ascii).then(|| phrase(inputs, notation));
        let (word, length) = phrase
            .flatten()
            .unwrap_or_else(|| (first.label(notation).to_owned(), 1));
        words.push(word);
        inputs = &inputs[length..];
    }
    words.join(" ")
}

/// The number, mode or instruction that the inputs begin with, and how many of them it takes.
fn phrase(inputs: &[Input], notation: Notation) -> Option<(String, usize)> {
    let types_number = |input: &&Input| matches!(input.key().and_then(opcode_of), Some(..=0x0A));
    let digits = inputs.iter().take_while(types_number);
    let number: String = digits.map(|digit| digit.label(notation)).collect();
    if let length @ 1.. = number.len() {
        return Some((number, length));
    }
    let begin_with = |keys: &[Key]| {
        let first = inputs.iter().take(keys.len()).map(|input| input.key());
        first.eq(keys.iter().copied().map(Some))
    };
    if let Some((_, mode, _)) = MODES.iter().find(|mode| begin_with(&[Key::F, mode.0])) {
        return Some((format!("F {mode}"), 2));
    }
    (0..=u8::MAX).find_map(|opcode| {
        let keys = Key::for_opcode(opcode).filter(|keys| begin_with(keys))?;
        Some((mnemonic(opcode, notation), keys.len()))
    })
}

/// Keys as inputs.
pub fn inputs(keys: &[Key]) -> Vec<Input> {
    keys.iter().copied().map(Input::Key).collect()
}

/// [`write_keys`] for plain keys.
pub fn spelt(keys: &[Key], notation: Notation) -> String {
    write_keys(&inputs(keys), notation)
}

/// The two keys that type an address or a code, unless it has an F.
pub fn digits(code: u8) -> Option<[Key; 2]> {
    Some([Key::nibble(code >> 4)?, Key::nibble(code & 0xF)?])
}

/// [`Machine::enter`] for inputs. It passes over those that are not [common](Input::is_common).
pub fn enter(machine: &mut Machine, inputs: &[Input], max_steps: u64) -> Result<u64, Unfinished> {
    let mut steps = 0;
    for &input in inputs {
        match input {
            Input::Angle(angle) => machine.set_angle(angle),
            _ => steps += machine.enter(input.key(), max_steps - steps)?,
        }
    }
    Ok(steps)
}
