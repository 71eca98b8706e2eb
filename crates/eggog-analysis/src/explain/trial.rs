//! Really running a program, to see where it is started and what happens.

use std::collections::BTreeMap;
use std::time::Duration;

use eggog_core::{Address, Clock, Machine, Status, Step};
use eggog_program::{
    Diagnostic, Input, Message, Program, State, ekvm_fault, error, message, write_keys,
};

use super::{Fired, Group, Run};
use crate::{Kind, Wording};

/// More starts than this add nothing but time.
const MAX_STARTS: usize = 16;

/// The steps that start keys may run when no run was asked for.
const START_STEPS: u64 = 20_000;

/// Tells what happened in a step, from the machine before and after it.
#[derive(Clone, Copy)]
pub struct Narrator {
    /// The quirks that fired in it.
    pub quirks: fn(&Machine, Step, &Machine) -> Vec<Kind>,
    /// The step in words.
    pub sentence: fn(&Machine, Step, &Machine, Wording) -> String,
}

/// A program and the keys pressed on it so far.
pub struct Trial {
    state: State,
    log: Log,
    groups: Vec<Group>,
    unfinished: Option<Message>,
}

/// What the steps so far have shown.
#[derive(Default)]
pub(super) struct Log {
    pub wording: Wording,
    /// There is one if the run is to be reported.
    narrator: Option<Narrator>,
    max_steps: u64,
    steps: u64,
    time: Duration,
    /// The machine wherever the keys, rather than a stop, have left the counter for a run.
    pub starts: Vec<State>,
    /// Where the last step left the counter.
    counter: Option<usize>,
    pub counts: BTreeMap<usize, u64>,
    fired: BTreeMap<(usize, Kind), Fired>,
}

impl Trial {
    /// Presses only the start keys, to find where the program starts.
    pub fn of_start(program: &Program, wording: Wording) -> Self {
        let mut trial = Self::new(program, START_STEPS, None, wording);
        // A start key that cannot be pressed only ends the search for the start early.
        let _ = trial.enter(&program.start);
        trial
    }

    /// Presses the start keys and then each group.
    pub fn of_keys(
        program: &Program,
        groups: &[Vec<Input>],
        max_steps: u64,
        narrator: Narrator,
        wording: Wording,
    ) -> Result<Self, Diagnostic> {
        let mut trial = Self::new(program, max_steps, Some(narrator), wording);
        for keys in [&program.start].into_iter().chain(groups) {
            trial.enter(keys)?;
        }
        Ok(trial)
    }

    fn new(
        program: &Program,
        max_steps: u64,
        narrator: Option<Narrator>,
        wording: Wording,
    ) -> Self {
        let log = Log {
            wording,
            narrator,
            max_steps,
            ..Log::default()
        };
        Self {
            state: program.state().clone(),
            log,
            groups: Vec::new(),
            unfinished: None,
        }
    }

    /// Presses a group of keys, unless an earlier one has not finished.
    fn enter(&mut self, inputs: &[Input]) -> Result<(), Diagnostic> {
        if self.unfinished.is_some() || inputs.is_empty() {
            return Ok(());
        }
        let (steps, time, wording) = (self.log.steps, self.log.time, self.log.wording);
        for &input in inputs {
            let max_steps = self.log.max_steps;
            self.unfinished = match self.press(input)? {
                Status::Waiting => match self.unmodelled() {
                    None => continue,
                    reason => reason,
                },
                Status::Running => Some(message!(
                    "The program was still running after {max_steps} steps.",
                    "Программа не остановилась за {max_steps} шагов."
                )),
                Status::Hung => Some(message!("The calculator hung.", "Калькулятор завис.")),
            };
            break;
        }
        self.groups.push(Group {
            keys: write_keys(inputs, wording.notation),
            display: self.state.display_text(),
            steps: self.log.steps - steps,
            calculator_seconds: (self.log.time - time).as_secs_f64(),
        });
        Ok(())
    }

    /// Why an ЭКВМ has stopped, if that is for something that Eggog does not model.
    fn unmodelled(&self) -> Option<Message> {
        let stop = self.state.ekvm()?.fault()?;
        stop.fault.is_unmodelled().then(|| ekvm_fault(stop))
    }

    fn press(&mut self, input: Input) -> Result<Status, Diagnostic> {
        let log = &mut self.log;
        match (&mut self.state, input) {
            (state, Input::Angle(angle)) => state.set_angle(angle),
            (State::Pmk(machine), Input::Key(key)) => {
                let mut before = *machine;
                if let Some(step) = machine.press(key) {
                    // A step by hand takes no time.
                    log.observe(&before, (step, Duration::ZERO), machine);
                }
                before = *machine;
                // The clock is slow, and only a run that is reported needs its time.
                let mut clock = log.narrator.map(|_| Clock::default());
                let mut advance = |machine: &mut Machine| match &mut clock {
                    Some(clock) => clock.step(machine).map(|it| (it.step, it.duration())),
                    None => machine.step().map(|step| (step, Duration::ZERO)),
                };
                while log.steps < log.max_steps
                    && let Some(timed) = advance(machine)
                {
                    log.observe(&before, timed, machine);
                    before = *machine;
                }
                return Ok(machine.status());
            }
            (State::Ekvm(machine), Input::P) => machine.press_p(),
            (State::Ekvm(machine), Input::Key(key)) => {
                let by_hand = machine.press(key);
                if machine.status() == Status::Running {
                    log.begin(machine.counter().into(), || State::Ekvm(machine.clone()));
                }
                let left = log.max_steps.saturating_sub(log.steps);
                let mut count = |step: eggog_ekvm::Step| {
                    if let Some(at) = step.address {
                        log.count(at.into(), step.duration());
                    }
                };
                by_hand.into_iter().for_each(&mut count);
                if machine.run_observed(left, count) > 0 {
                    log.counter = Some(machine.counter().into());
                }
                return Ok(machine.status());
            }
            (state, _) => {
                let (key, model) = (input.label(log.wording.notation), state.target().title());
                return Err(error!(
                    "“{key}” is not among the keys of the {model} that can be explained: the thirty keys and the angle switch",
                    "«{key}» — не из тех клавиш {model}, что поддаются разбору: это тридцать клавиш и переключатель углов"
                ));
            }
        }
        Ok(Status::Waiting)
    }

    /// If no run has started, the machine stands where the keys have left it for the user's С/П.
    pub(super) fn finish(mut self) -> (Option<Run>, Log) {
        if self.log.starts.is_empty() {
            self.log.starts.push(self.state.clone());
        }
        let language = self.log.wording.language;
        let run = Run {
            model: self.state.target().name().to_owned(),
            groups: self.groups,
            steps: self.log.steps,
            calculator_seconds: self.log.time.as_secs_f64(),
            quirks: std::mem::take(&mut self.log.fired).into_values().collect(),
            unfinished: self.unfinished.map(|it| it.get(language).into()),
        };
        (self.log.narrator.map(|_| run), self.log)
    }
}

impl Log {
    fn begin(&mut self, counter: usize, state: impl FnOnce() -> State) {
        if self.counter != Some(counter) && self.starts.len() < MAX_STARTS {
            self.starts.push(state());
        }
    }

    fn count(&mut self, step: usize, duration: Duration) {
        *self.counts.entry(step).or_default() += 1;
        (self.steps, self.time) = (self.steps + 1, self.time + duration);
    }

    fn observe(&mut self, before: &Machine, (step, time): (Step, Duration), after: &Machine) {
        let Some(at @ Address(counter)) = step.address else {
            return;
        };
        self.begin(counter.into(), || State::Pmk(*before));
        self.counter = Some(after.counter().0.into());
        let address = at.step(before.model());
        self.count(address, time);
        let Some(narrator) = self.narrator else {
            return;
        };
        for kind in (narrator.quirks)(before, step, after) {
            let first = || Fired {
                address,
                kind,
                count: 0,
                example: (narrator.sentence)(before, step, after, self.wording),
            };
            self.fired
                .entry((address, kind))
                .or_insert_with(first)
                .count += 1;
        }
    }
}
