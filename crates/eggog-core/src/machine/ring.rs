//! What happens while a number in the stack begins with the digit F.
//!
//! Each processor finds its place in the memory ring by waiting for the marker, an F, and counting pages
//! from there. A number that begins with F is a *false mark*: a processor that starts to wait just
//! before it passes counts from the wrong page. So here the ring is turned a page at a time. [`lane`]
//! holds the pages, [`control`] is the processor that obeys instructions, and [`worker`] the two that calculate.
//!
//! Each step is tried on a copy. If it leaves these rules, or depends on the instant of a keypress, the
//! machine gives up: it says [`Inexact::BlankDigit`], and from then on F is a digit like any other.

mod control;
mod instructions;
mod lane;
mod state;
mod worker;

use control::Control;
use instructions::{AFTER_COMMAND, AFTER_PUSH};
use lane::{X, is_false_mark};
pub(super) use state::Ring;

use super::overflow::Scratch;
use super::{Machine, Stack, Status};
use crate::arithmetic::Cycles;
use crate::{Inexact, Instruction, Number, Step};

/// What a [`Clock`](crate::Clock) needs to know of a step among false marks.
#[derive(Clone, Copy, Default)]
pub struct Course {
    /// From the flash of its code to that of the next step's.
    pub cycles: Cycles,
    /// Its time from the first, and its code.
    pub second_flash: Option<(Cycles, u8)>,
    /// What was read for X, and the pointer or counter as it was rewritten.
    pub x: Number,
    pub pointer: Number,
}

impl Machine {
    /// Whether the processors are being misled by a number that begins with the digit F. The machine is
    /// still exact, but an instruction may do anything but its usual work, even overwrite the program.
    pub fn has_false_mark(&self) -> bool {
        self.hidden.marked
    }

    /// Whether each instruction can be trusted to do its usual work: nothing has been
    /// [inexact](Self::inexact), and there is no [false mark](Self::has_false_mark).
    pub fn is_predictable(&self) -> bool {
        self.hidden.inexact.is_none() && !self.hidden.marked
    }

    /// Notes a false mark that has just been put in the stack. [`Self::meet_false_mark`] must follow.
    #[inline]
    pub(super) fn watch_for_false_mark(&mut self, number: Number) {
        if is_false_mark(number) && self.hidden.inexact.is_none() {
            self.hidden.marked = true;
        }
    }

    /// Gives up on any false mark.
    #[inline]
    pub(crate) fn leave_ring(&mut self) {
        if self.hidden.marked {
            self.give_up();
        }
    }

    #[cold]
    fn give_up(&mut self) {
        (self.hidden.marked, self.hidden.ring) = (false, None);
        self.lose_exactness(Inexact::BlankDigit);
    }

    /// Takes the outcome of a trial, or gives up.
    fn adopt(&mut self, outcome: Option<Self>) -> Option<()> {
        match outcome {
            Some(machine) => *self = machine,
            None => self.give_up(),
        }
        outcome.map(drop)
    }

    /// The usual rules have just made the first false mark, by this opcode or by a refresh. Until the
    /// number was written they were right, so only what follows is done again on the ring. Returns
    /// whether that worked.
    #[cold]
    pub(super) fn meet_false_mark(&mut self, opcode: Option<u8>) -> bool {
        self.update_display();
        let instruction = opcode.map(|opcode| Instruction::decode(opcode, self.model));
        let is_operation = matches!(instruction, Some(Instruction::Extended(_)));
        if let Some(opcode) = opcode.filter(|_| is_operation) {
            let before = self.hidden.ring.unwrap_or(Ring::AT_REST);
            self.hidden.ring = Some(before.with_command(opcode));
            if self.hidden.status == Status::Running {
                return true;
            }
        }
        let mut control = Control::new(self);
        // Digits, the point and `ВП` leave the working digits as they were.
        control.shown = opcode.is_none_or(|opcode| opcode > 0x0C);
        let last = match instruction {
            _ if is_operation => control.refresh_after(AFTER_COMMAND),
            Some(Instruction::Recall(_) | Instruction::IndirectRecall(_)) => {
                control.write(X, self.hidden.x2);
                control.refresh(AFTER_PUSH, Scratch::PLAIN)
            }
            _ => control.put_x(),
        };
        self.adopt(control.finish(last)).is_some()
    }

    /// Makes up to `left` steps while there is a false mark, and returns how many are left.
    #[cold]
    pub(super) fn run_on_ring(&mut self, mut left: u64) -> u64 {
        while left > 0 && self.hidden.marked && self.hidden.status == Status::Running {
            left -= u64::from(self.step_on_ring().is_some());
        }
        left
    }

    /// A step of a running program, or `None` if the machine has given up instead.
    #[cold]
    pub(super) fn step_on_ring(&mut self) -> Option<Step> {
        let mut control = Control::new(self);
        let (step, last) = control.step(0);
        self.adopt(control.finish(last)).map(|()| step)
    }

    /// The course of the next step, after an operation that is `busy` for so long after its flash.
    #[cold]
    pub(crate) fn course_on_ring(&self, busy: Cycles) -> Option<Course> {
        let mut control = Control::new(self);
        let (_, last) = control.step(busy);
        control.course(last)
    }

    /// An instruction keyed by hand, or `None` if the machine has given up instead.
    #[cold]
    pub(super) fn execute_on_ring(&mut self, opcode: u8, scratch: Scratch) -> Option<Step> {
        self.at_any_instant(|control| control.execute_by_hand(opcode, scratch))
    }

    /// A key that only refreshes, after it `waits` for an operation or at once.
    #[cold]
    pub(super) fn refresh_on_ring(&mut self, scratch: Scratch, waits: bool) -> Option<()> {
        self.at_any_instant(|control| ((), control.refresh_by_key(scratch, waits)))
    }

    /// A key goes down at any instant, so each mark may be the first. All must lead to the same end.
    fn at_any_instant<T>(&mut self, deed: impl Fn(&mut Control) -> (T, Cycles)) -> Option<T> {
        let at_rest = Control::new(self);
        let trial = |mark| {
            let mut control = at_rest;
            control.work(mark);
            let (report, last) = deed(&mut control);
            (report, control.finish(last))
        };
        let (report, outcome) = trial(0);
        let is_certain = at_rest.false_marks().all(|mark| trial(mark).1 == outcome);
        self.adopt(outcome.filter(|_| is_certain)).map(|()| report)
    }
}

impl Stack {
    pub(super) fn has_false_mark(&self) -> bool {
        [self.x, self.y, self.z, self.t, self.x1]
            .into_iter()
            .any(is_false_mark)
    }
}
