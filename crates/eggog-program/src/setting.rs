//! A value that the user gives a register.

use std::fmt;
use std::str::FromStr;

use crate::diagnostic::quote;
use crate::state::register_name;
use crate::{Diagnostic, error};

/// A value for a register, written `REG=VALUE` as after `--set`.
///
/// The value is a number as typed, raw digits or a label. [`Program::set`](crate::Program::set)
/// checks it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setting {
    register: String,
    pub(crate) value: String,
}

impl Setting {
    /// The register: `0` to `E`, or on the ЭКВМ any number.
    pub fn register(&self) -> &str {
        &self.register
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}={}", self.register, self.value)
    }
}

impl FromStr for Setting {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        let (register, value) = text.split_once('=').unwrap_or((text, ""));
        let (register, value) = (register_name(register.trim()), value.trim());
        if value.is_empty() || eggog_ekvm::register_number(&register).is_none() {
            let text = quote(text);
            return Err(error!(
                "`{text}` is not REG=VALUE with a register from 0 to E (on the ЭКВМ, up to 8167), as in A=1.5",
                "`{text}` — не РЕГ=ЗНАЧЕНИЕ с регистром от 0 до E (на ЭКВМ до 8167), например A=1.5"
            ));
        }
        Ok(Self {
            register,
            value: value.into(),
        })
    }
}
