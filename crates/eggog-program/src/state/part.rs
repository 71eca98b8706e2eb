//! The parts of a machine that a file can set, and setting each from its text.

use eggog_core::{Address, Machine, Number, Register};
use eggog_ekvm::Ekvm;

use crate::diagnostic::quote;
use crate::spelling::parse_address;
use crate::words::unquoted;
use crate::{Diagnostic, Target, error, message, picture};

/// A part of a machine that a file can set, in the order in which they must be set.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    Register(String),
    Stack(Level),
    Counter,
    Returns,
    Hidden,
}

/// A register of the stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    X,
    Y,
    Z,
    T,
    X1,
}

/// The two families' stacks are different types with the same fields.
macro_rules! level {
    ($stack:ident, $level:expr) => {
        *match $level {
            Level::X => &mut $stack.x,
            Level::Y => &mut $stack.y,
            Level::Z => &mut $stack.z,
            Level::T => &mut $stack.t,
            Level::X1 => &mut $stack.x1,
        }
    };
}

impl Level {
    pub const ALL: [Self; 5] = [Self::X, Self::Y, Self::Z, Self::T, Self::X1];

    pub fn name(self) -> &'static str {
        ["x", "y", "z", "t", "x1"][self as usize]
    }

    pub fn named(name: &str) -> Result<Self, Diagnostic> {
        let found = Self::ALL
            .into_iter()
            .find(|level| level.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| {
            if name.is_empty() {
                return error!(
                    "x, y, z, t or x1 is due here",
                    "здесь нужно x, y, z, t или x1"
                );
            }
            let name = quote(name);
            error!(
                "`{name}` is not in the stack, which is x, y, z, t and x1",
                "`{name}` нет в стеке; в нём x, y, z, t и x1"
            )
        })
    }

    pub fn of_pmk(self, machine: &Machine) -> Number {
        let mut stack = machine.stack();
        level!(stack, self)
    }

    pub fn of_ekvm(self, machine: &Ekvm) -> eggog_ekvm::Number {
        let mut stack = machine.stack();
        level!(stack, self)
    }
}

pub fn assign_pmk(machine: &mut Machine, part: &Part, text: &str) -> Result<(), Diagnostic> {
    match part {
        Part::Register(name) => {
            let missing = no_such_register(machine.model().into(), name);
            let register = name.parse().map_err(|_| missing.clone())?;
            machine
                .set_register(register, pmk_number(text)?)
                .map_err(|_| missing)?;
        }
        Part::Stack(level) => {
            let mut stack = machine.stack();
            level!(stack, level) = pmk_number(text)?;
            machine.set_stack(stack);
        }
        Part::Counter => machine.set_counter(address(text)?),
        Part::Returns => {
            let mut words = text.split_whitespace();
            let mut returns = [Address(0); 5];
            for (entry, word) in returns.iter_mut().zip(&mut words) {
                *entry = address(word)?;
            }
            if words.next().is_some() {
                return Err(error!(
                    "the return stack holds five addresses",
                    "в стеке возвратов только пять адресов"
                ));
            }
            machine.set_returns(returns);
        }
        Part::Hidden => machine.set_hidden(text.parse().map_err(bad_hidden)?),
    }
    Ok(())
}

pub(super) fn assign_ekvm(machine: &mut Ekvm, part: &Part, text: &str) -> Result<(), Diagnostic> {
    match part {
        Part::Register(name) => {
            let register = eggog_ekvm::register_number(name)
                .ok_or_else(|| no_such_register(Target::Ekvm, name))?;
            machine
                .set_register(register, ekvm_number(text)?)
                .map_err(|fault| {
                    Diagnostic::error(crate::Message::new(fault.to_string(), fault.russian()))
                })?;
        }
        Part::Stack(level) => {
            let mut stack = machine.stack();
            level!(stack, level) = ekvm_number(text)?;
            machine.set_stack(stack);
        }
        Part::Counter => {
            let step = text
                .parse()
                .ok()
                .filter(|&step| usize::from(step) < eggog_ekvm::STEPS);
            machine.set_counter(step.ok_or_else(|| not_an_address(text))?);
        }
        Part::Returns => {
            return Err(error!(
                "the return stack of the ЭКВМ is set by `.hidden`",
                "стек возвратов ЭКВМ задаётся в `.hidden`"
            ));
        }
        Part::Hidden => machine.set_state(text).map_err(bad_hidden)?,
    }
    Ok(())
}

/// A number, raw digits, or in quotes the picture that it shows as.
fn pmk_number(text: &str) -> Result<Number, Diagnostic> {
    if let Some(shown) = unquoted(text) {
        return picture::parse(shown).map_err(|fault| Diagnostic::error(fault.message));
    }
    text.parse().map_err(|_| {
        let text = quote(text);
        error!(
            "`{text}` is not a number that this calculator can hold",
            "`{text}` — не число, которое помещается в этот калькулятор"
        )
        .with_help(message!(
            "write up to 8 digits with an exponent within ±99, as -1.5e3, or raw digits, as 0:E5000000:002",
            "нужно до 8 цифр и порядок в пределах ±99, как -1.5e3, или тетрады, как 0:E5000000:002"
        ))
    })
}

pub(super) fn ekvm_number(text: &str) -> Result<eggog_ekvm::Number, Diagnostic> {
    let widened = || text.parse::<Number>().ok()?.try_into().ok();
    text.parse().ok().or_else(widened).ok_or_else(|| {
        let text = quote(text);
        error!(
            "`{text}` is not a number that the ЭКВМ can hold: it has 14 decimal digits",
            "`{text}` — не число, которое помещается в ЭКВМ: у неё 14 десятичных разрядов"
        )
    })
}

fn address(text: &str) -> Result<Address, Diagnostic> {
    parse_address(text)
        .map(Address)
        .ok_or_else(|| not_an_address(text))
}

fn not_an_address(text: &str) -> Diagnostic {
    let text = quote(text);
    error!("`{text}` is not an address", "`{text}` — не адрес")
}

fn no_such_register(target: Target, name: &str) -> Diagnostic {
    let (title, name) = (target.title(), quote(name));
    error!(
        "the {title} has no register {name}",
        "у {title} нет регистра {name}"
    )
}

fn bad_hidden(cause: impl std::fmt::Display) -> Diagnostic {
    let cause = crate::printable(&cause.to_string());
    error!(
        "the hidden state is damaged: {cause}",
        "скрытое состояние повреждено: нужны слова в том виде, в каком их записал Eggog"
    )
}

/// One name for each register, however it is written: `a`, `RA`, `ПА`, the Cyrillic `А`.
pub fn register_name(text: &str) -> String {
    let text = text
        .strip_prefix(['R', 'r', 'П', 'п', 'Р', 'р', 'P', 'p'])
        .unwrap_or(text);
    text.parse::<Register>()
        .map_or_else(|_| text.into(), |register| register.to_string())
}
