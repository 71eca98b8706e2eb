//! Everything to press on a real calculator, just switched on, to enter a program and its registers.
//!
//! ```
//! use eggog_listing::{Notation, Program, keying, write_keys};
//!
//! let program: Program = ".reg 7 25\nИП7 С/П".parse()?;
//! let keys = keying::keys(&program)?;
//! assert_eq!(write_keys(&keys, Notation::B334), "F ПРГ ИП7 С/П F АВТ 25 П7");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod plan;
mod sheet;
mod text;
mod tricks;

use eggog_core::Key;
use eggog_program::keys::awaits_address;
use eggog_program::{Diagnostic, Input, Notation, Program, write_keys};

use self::plan::Plan;
pub use self::sheet::{Heading, Sheet, Step, Stroke};

/// The keys that enter a program, fill its registers and set its switch, without the start keys.
/// They have been pressed on a machine, and gave exactly that code and those registers.
///
/// # Errors
/// If no keys are known for a code or a register's value, which is then named, or for the ЭКВМ
/// or a draft.
pub fn keys(program: &Program) -> Result<Vec<Input>, Diagnostic> {
    let plan = Plan::new(program)?;
    if let Some(trouble) = plan.troubles.first() {
        return Err(trouble.clone());
    }
    let before = plan.before.iter().flat_map(|stage| &stage.keys);
    let after = plan.after.iter().flat_map(|stage| &stage.keys);
    let keys = before.chain(&plan.program).chain(after);
    let angle = Some(program.angle()).filter(|&angle| angle != Default::default());
    Ok(keys
        .copied()
        .map(Input::Key)
        .chain(angle.map(Input::Angle))
        .collect())
}

/// The keys in words, with a blank between a jump's address and a number after it.
pub(crate) fn line(keys: &[Input], notation: Notation) -> String {
    let (mut parts, mut start) = (Vec::new(), 0);
    for end in 2..keys.len() {
        let before = &keys[..end - 2];
        // After К the same keys jump through a register, and take no address.
        if awaits_address(before) && !matches!(before, [.., Input::Key(Key::K), _]) {
            parts.push(write_keys(&keys[start..end], notation));
            start = end;
        }
    }
    parts.push(write_keys(&keys[start..], notation));
    parts.join(" ")
}
