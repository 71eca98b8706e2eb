//! One program being played, and what its player sees.

use std::hash::{Hash, Hasher};

use eggog_core::{Display, Draft, Inexact, Key, Machine, Number, Status};
use eggog_program::{Input, Place};

use super::Play;
use crate::image::Image;

/// The steps between two looks at whether a run has come round to where it was.
const LAP: u64 = 256;
/// What pressing a key costs, in steps.
const KEY_WORK: u64 = 4;

/// What the player sees when a run ends, and when a move does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Sight {
    Stop {
        display: Display,
        gauges: Vec<Option<Number>>,
        is_error: bool,
        is_exact: bool,
    },
    /// It never stops.
    Endless,
    /// It has not stopped within the limit.
    Slow,
    /// An exponent of 300 or more has derailed the machine, in a way that no rule foretells.
    Derailed,
    /// A draft has done what only a real machine can.
    Refused,
}

impl Sight {
    pub fn ends_play(&self) -> bool {
        !matches!(
            self,
            Self::Stop {
                is_error: false,
                ..
            }
        )
    }
}

/// Is told of each step: which it is and whether it jumped. With `EACH`, also of the machine before it.
pub trait Observer {
    const EACH: bool = false;

    fn step(&mut self, _step: usize, _jumped: bool) {}

    fn before(&mut self, _step: usize, _machine: &Machine) {}
}

impl Observer for () {}

/// A calculator in the middle of a play.
#[derive(Clone, Copy, Debug)]
pub struct Seat {
    pub machine: Machine,
    /// A draft's counter and returns. Its code is too large to keep with each state.
    position: (u16, [u16; 5]),
    /// The steps that it has taken.
    pub work: u64,
}

impl Seat {
    pub fn new(image: &Image, play: &Play) -> Self {
        let position = (0, [0; 5]);
        Self {
            machine: play.machine(image),
            position,
            work: 0,
        }
    }

    /// Hashes all that the rest of a play depends on.
    pub fn hash(&self, hasher: &mut impl Hasher) {
        let machine = &self.machine;
        (
            machine.stack(),
            machine.registers(),
            machine.hidden(),
            machine.angle(),
        )
            .hash(hasher);
        (machine.counter(), machine.returns(), self.position).hash(hasher);
    }

    /// Presses a group of keys, for as long as `goes_on` says so at each sight. Returns whether the
    /// play can go on.
    pub fn press<O: Observer>(
        &mut self,
        image: &Image,
        keys: &[Input],
        (watched, limit): (&[Place], u64),
        observer: &mut O,
        goes_on: impl FnMut(Sight, &Machine) -> bool,
    ) -> bool {
        let Some(mut draft) = image.draft() else {
            return press(
                &mut self.machine,
                keys,
                (watched, limit),
                &mut self.work,
                observer,
                goes_on,
            );
        };
        *draft.machine_mut() = self.machine;
        draft.machine_mut().code_mut().fill(0);
        draft.set_returns(self.position.1);
        draft.set_counter(self.position.0);
        let result = press(
            &mut draft,
            keys,
            (watched, limit),
            &mut self.work,
            observer,
            goes_on,
        );
        (self.machine, self.position) = (*draft.machine(), (draft.counter(), draft.returns()));
        result
    }
}

/// What a real machine and a draft have in common.
trait Calculator: Copy + PartialEq {
    /// What a step costs, in steps of a real machine.
    const WORK: u64;

    fn machine(&mut self) -> &mut Machine;
    fn next_step(&self) -> usize;
    fn key(&mut self, key: Key, observer: &mut impl Observer);
    fn steps(&mut self, most: u64, observer: &mut impl Observer) -> u64;
    fn is_refused(&self) -> bool;
}

impl Calculator for Machine {
    const WORK: u64 = 1;

    fn machine(&mut self) -> &mut Machine {
        self
    }

    fn next_step(&self) -> usize {
        self.counter().step(self.model())
    }

    fn key(&mut self, key: Key, observer: &mut impl Observer) {
        if let Some(
            step @ eggog_core::Step {
                address: Some(at), ..
            },
        ) = self.press(key)
        {
            observer.step(at.step(self.model()), step.jumped);
        }
    }

    fn steps(&mut self, most: u64, observer: &mut impl Observer) -> u64 {
        let model = self.model();
        self.run_observed(most, |step| {
            observer.step(step.address.unwrap_or_default().step(model), step.jumped)
        })
    }

    fn is_refused(&self) -> bool {
        false
    }
}

impl Calculator for Draft {
    const WORK: u64 = 10;

    fn machine(&mut self) -> &mut Machine {
        self.machine_mut()
    }

    fn next_step(&self) -> usize {
        self.counter().into()
    }

    fn key(&mut self, key: Key, observer: &mut impl Observer) {
        if let Some(made @ eggog_core::DraftStep { at: Some(at), .. }) = self.press(key) {
            observer.step(at.into(), made.step.jumped);
        }
    }

    fn steps(&mut self, most: u64, observer: &mut impl Observer) -> u64 {
        self.run_observed(most, |made| {
            observer.step(made.at.unwrap_or_default().into(), made.step.jumped)
        })
    }

    fn is_refused(&self) -> bool {
        self.refusal().is_some()
    }
}

fn press<C: Calculator, O: Observer>(
    calculator: &mut C,
    keys: &[Input],
    (watched, limit): (&[Place], u64),
    work: &mut u64,
    observer: &mut O,
    mut goes_on: impl FnMut(Sight, &Machine) -> bool,
) -> bool {
    for (index, &input) in keys.iter().enumerate() {
        *work += KEY_WORK;
        match input {
            Input::Key(key) => calculator.key(key, observer),
            Input::Angle(unit) => calculator.machine().set_angle(unit),
            _ => {}
        }
        let runs = calculator.machine().status() != Status::Waiting;
        let unstopped = runs
            .then(|| run(calculator, limit, work, observer))
            .flatten();
        let is_refused = calculator.is_refused();
        let machine = &*calculator.machine();
        if !(runs || index + 1 == keys.len() || machine.shows_error()) {
            continue;
        }
        let sight = match (machine.inexact(), unstopped) {
            _ if is_refused => Sight::Refused,
            (Some(Inexact::Monster), _) => Sight::Derailed,
            (_, Some(sight)) => sight,
            (_, None) => Sight::Stop {
                display: machine.display(),
                gauges: watched.iter().map(|place| place.read(machine)).collect(),
                is_error: machine.shows_error(),
                is_exact: machine.is_predictable(),
            },
        };
        let is_last = sight.ends_play();
        if !goes_on(sight, machine) || is_last {
            return false;
        }
    }
    true
}

/// Runs to the stop. If there is none, tells whether that is for sure.
fn run<C: Calculator, O: Observer>(
    calculator: &mut C,
    limit: u64,
    work: &mut u64,
    observer: &mut O,
) -> Option<Sight> {
    // Brent's method: a run that comes back to a state kept at a power of two is a loop.
    let mut kept = None;
    for lap in 1..=limit.div_ceil(LAP) {
        for _ in 0..if O::EACH { LAP } else { 1 } {
            if O::EACH && calculator.machine().status() == Status::Running {
                observer.before(calculator.next_step(), calculator.machine());
            }
            *work += C::WORK * calculator.steps(if O::EACH { 1 } else { LAP }, observer);
        }
        match calculator.machine().status() {
            Status::Waiting => return None,
            Status::Running if kept != Some(*calculator) => {}
            _ => return Some(Sight::Endless),
        }
        if lap.is_power_of_two() {
            kept = Some(*calculator);
        }
    }
    Some(Sight::Slow)
}
