//! What every game needs in order to look into its program and its registers.

use std::ops::RangeInclusive;

use eggog_core::{Machine, Number, Status};
use eggog_program::{Language, Program, Text, Verdict};

use crate::Outcome;

/// No move of any game takes half as many steps.
pub(crate) const MAX_STEPS: u64 = 2000;

pub(crate) fn assemble(source: &str) -> Program {
    source.parse().expect("a game's program assembles")
}

/// The places where a program stops, each with its meaning for the game.
pub(crate) struct Stops<Stop> {
    program: Program,
    steps: Vec<(usize, Stop)>,
}

impl<Stop: Copy> Stops<Stop> {
    /// Each label marks the step after a stop, which is where the counter is left.
    pub fn new(source: &str, labels: &[(&str, Stop)]) -> Self {
        let program = assemble(source);
        let steps = labels.iter();
        Self {
            steps: (steps.map(|&(label, stop)| (program.labels[label], stop))).collect(),
            program,
        }
    }

    /// The stop at which the machine stands, if it still holds the program and is ready for a key.
    pub fn reached(&self, machine: &Machine) -> Option<Stop> {
        let ready = machine.status() == Status::Waiting
            && !machine.is_programming()
            && machine.pending().is_none()
            && machine.code().starts_with(self.program.code());
        let here = machine.counter().step(machine.model());
        let &(_, stop) = self.steps.iter().find(|&&(step, _)| step == here)?;
        ready.then_some(stop)
    }

    /// The same, unless a number is half typed: a move's digits would only add to it.
    pub fn reached_untouched(&self, machine: &Machine) -> Option<Stop> {
        self.reached(machine).filter(|_| machine.lifts())
    }

    /// The ending that the program's own file gives for this stop.
    pub fn ending(&'static self, machine: &Machine) -> Option<Outcome> {
        let rule = self.program.rules.ending_of(machine)?;
        let [english, russian] = Language::ALL.map(|language| rule.label.get(language));
        Some(match (rule.kind, Text::new(english, russian)) {
            (Verdict::Won, why) => Outcome::Won(why),
            (_, why) => Outcome::Lost(why),
        })
    }
}

/// The whole number in a register, if it lies in the range.
#[inline]
pub(crate) fn integer<T>(machine: &Machine, register: u8, range: RangeInclusive<T>) -> Option<T>
where
    T: TryFrom<i64> + PartialOrd,
{
    let value = number(machine, register).to_integer()?.try_into().ok();
    value.filter(|value| range.contains(value))
}

/// A register's value with its point moved to the right, if that makes it whole.
pub(crate) fn scaled<T: TryFrom<i64>>(machine: &Machine, register: u8, places: i32) -> Option<T> {
    let (coefficient, power) = number(machine, register).to_decimal()?;
    let value = Number::from_decimal(coefficient, power + places)?;
    value.to_integer()?.try_into().ok()
}

pub(crate) fn number(machine: &Machine, register: u8) -> Number {
    machine.registers()[usize::from(register)]
}

pub(crate) fn store(machine: &mut Machine, register: u8, value: Number) {
    machine.registers_mut()[usize::from(register)] = value;
}

pub(crate) fn store_integer(machine: &mut Machine, register: u8, value: impl Into<i16>) {
    let number = Number::from_integer(value.into().into()).expect("five digits fit");
    store(machine, register, number);
}
