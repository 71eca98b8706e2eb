//! An explanation that also runs the program, and tells which quirks fired.

use eggog_analysis::{Narrator, Trial};
use eggog_core::Register;
use eggog_program::{Diagnostic, Input, Program, error};

use crate::{Explanation, Study, Wording, narrate};

const NARRATOR: Narrator = Narrator {
    quirks: |before, step, after| narrate(before, step, after).quirks(),
    sentence: |before, step, after, wording| narrate(before, step, after).sentence(wording),
};

/// An explanation with more to go on than the program alone.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Inquiry {
    /// The language and notation.
    pub wording: Wording,
    /// Registers that were given a value, even if zero, besides those that the program states. Any
    /// other zero counts as still to be keyed in.
    pub given: Vec<Register>,
    /// Groups of keys to press after the start keys. With any, the explanation tells what happened.
    pub keys: Vec<Vec<Input>>,
    /// The steps that they may run in all.
    pub max_steps: u64,
    /// The characters that sentences are wrapped to in [`Explanation::text`]. The listing is not wrapped.
    pub width: usize,
}

impl Default for Inquiry {
    fn default() -> Self {
        Self {
            wording: Wording::default(),
            given: Vec::new(),
            keys: Vec::new(),
            max_steps: 1_000_000,
            width: Study::WIDTH,
        }
    }
}

impl Inquiry {
    /// Explains a program.
    ///
    /// # Errors
    ///
    /// It is a draft, or one of the keys belongs to the МК-52's memories or to another machine.
    pub fn explain(&self, program: &Program) -> Result<Explanation, Diagnostic> {
        Ok(self.begin(program)?.finish())
    }

    /// Presses the keys, and leaves the analysis to be done in slices.
    ///
    /// # Errors
    ///
    /// As for [`Inquiry::explain`].
    pub fn begin(&self, program: &Program) -> Result<Study, Diagnostic> {
        if program.is_draft() {
            return Err(error!(
                "a draft cannot be explained until it fits a machine",
                "разбор возможен, когда черновик поместится в машину"
            ));
        }
        let trial = match self.keys[..] {
            [] => Trial::of_start(program, self.wording),
            _ => Trial::of_keys(program, &self.keys, self.max_steps, NARRATOR, self.wording)?,
        };
        Ok(Study::after(trial, program, &self.given, self.width))
    }
}
