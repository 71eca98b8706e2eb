//! A short cut through the usual instructions on ordinary numbers, which is nearly all that games run.
//!
//! It is [`execute`](super::execute) without its rare cases. With those gone the loop calls nothing,
//! and X and the counter stay in the host's registers. At anything else it stops before it has changed
//! a thing, and leaves that one step to the full rules. A property test holds the two together.

use core::hint::black_box;

use super::Machine;
use super::entry::Lead;
use super::tables::{Tables, Usual};
use crate::arithmetic::{ordinary_product, ordinary_quotient, ordinary_root, ordinary_sum};
use crate::{Address, Condition, Instruction, Number, Pointer};

/// What the cells after the end of memory hold. It has no short cut as an opcode or as an address,
/// so a program that runs on into a side branch is left to the full rules.
pub const BEYOND: u8 = 0xFF;

struct Run<'a> {
    machine: &'a mut Machine,
    tables: &'static Tables,
    x: Number,
    /// The counter, as the number of a step on the main branch.
    at: usize,
}

impl Machine {
    /// Whether the next step may have a short cut.
    #[inline(always)]
    pub(super) fn is_at_usual(&self, tables: &Tables) -> bool {
        let at = tables.main_step[usize::from(self.counter.0)];
        let opcode = self.code.get(usize::from(at));
        opcode.is_some_and(|&opcode| tables.usual[usize::from(opcode)] != Usual::No)
    }

    /// Makes up to `left` usual steps, which must not be 0, and returns how many are left.
    #[inline(never)]
    pub(super) fn run_usual(&mut self, tables: &'static Tables, mut left: u64) -> u64 {
        let mut run = Run {
            x: self.stack.x,
            at: tables.main_step[usize::from(self.counter.0)].into(),
            machine: black_box(self),
            tables,
        };
        while run.step().is_some() {
            left -= 1;
            // Without this the compiler keeps copies of the whole stack, and runs out of registers.
            black_box(());
            if left == 0 {
                break;
            }
        }
        (run.machine.stack.x, run.machine.counter) = (run.x, run.address(run.at));
        left
    }
}

impl Run<'_> {
    #[inline(always)]
    fn step(&mut self) -> Option<()> {
        let (opcode, x) = (self.cell(0)?, self.x);
        match self.tables.usual[usize::from(opcode)] {
            Usual::Digit => self.type_first_digit(opcode)?,
            Usual::Clear => {
                self.machine.hidden.base = 0;
                self.refresh(Number::ZERO)?;
            }
            Usual::Enter => {
                self.refresh(x)?;
                self.lift(x, false);
            }
            Usual::ChangeSign => {
                self.machine.typed_digits()?;
                self.refresh(x.ordinary_negated()?)?;
            }
            Usual::Add => self.combine(ordinary_sum(self.y(), x, 1)?),
            Usual::Subtract => self.combine(ordinary_sum(self.y(), x, -1)?),
            Usual::Multiply => self.combine(ordinary_product(self.y(), x)?),
            Usual::Divide => self.combine(ordinary_quotient(self.y(), x)?),
            Usual::Square => self.replace_x(ordinary_product(x, x)?),
            Usual::Root => self.replace_x(ordinary_root(x)?),
            Usual::Swap => {
                let y = core::mem::replace(&mut self.machine.stack.y, x);
                self.replace_x(y);
            }
            Usual::Abs if x.is_ordinary() && self.y().is_ordinary() => {
                self.machine.hidden.seed = self.y().mantissa();
                self.replace_x(x.magnitude());
            }

            Usual::Store => self.store(register(opcode)),
            Usual::Recall => {
                self.refresh(self.machine.registers[register(opcode)])?;
                self.lift(x, true);
            }
            Usual::IndirectStore => {
                let (pointer, target) = self.aim(opcode)?;
                self.machine.registers[register(opcode)] = pointer;
                self.store(self.named_register(target));
            }
            Usual::IndirectRecall => {
                let (pointer, target) = self.aim(opcode)?;
                let source =
                    Some(self.named_register(target)).filter(|&it| it != register(opcode))?;
                self.refresh(self.machine.registers[source])?;
                self.machine.registers[register(opcode)] = pointer;
                self.lift(x, true);
            }

            Usual::Jump => return self.jump(),
            Usual::UnlessZero => return self.jump_unless(Condition::Zero),
            Usual::UnlessNonZero => return self.jump_unless(Condition::NonZero),
            Usual::UnlessNegative => return self.jump_unless(Condition::Negative),
            Usual::UnlessNonNegative => return self.jump_unless(Condition::NonNegative),
            Usual::Loop => return self.count_down(opcode),
            Usual::Call if !self.machine.returns.blocks_call() => {
                let last = self.address(self.at + 1);
                return self.jump().map(|()| self.machine.returns.push(last));
            }
            Usual::Return => {
                let mut returns = self.machine.returns;
                let last = self.main_step(returns.pop())?;
                self.refresh(x)?;
                (self.machine.hidden.lift, self.machine.returns, self.at) = (true, returns, last);
            }
            Usual::IndirectJump => return self.jump_through(opcode),
            Usual::IndirectJumpUnless if self.indirect_condition(opcode)?.holds(x) => {
                self.machine.end_entry(Lead::X);
            }
            Usual::IndirectJumpUnless => return self.jump_through(opcode),
            Usual::IndirectCall => {
                let last = self.address(self.at);
                return self
                    .jump_through(opcode)
                    .map(|()| self.machine.returns.push(last));
            }
            _ => return None,
        }
        self.at += 1;
        Some(())
    }

    /// The cell so far after the counter. The ones beyond memory hold [`BEYOND`].
    #[inline(always)]
    fn cell(&self, ahead: usize) -> Option<u8> {
        self.machine.code.get(self.at + ahead).copied()
    }

    #[inline(always)]
    fn main_step(&self, address: Address) -> Option<usize> {
        let step = self.tables.main_step[usize::from(address.0)];
        (step != Tables::OFF_MAIN).then_some(step.into())
    }

    #[inline(always)]
    fn address(&self, step: usize) -> Address {
        self.tables.address[step % 256]
    }

    #[inline(always)]
    fn y(&self) -> Number {
        self.machine.stack.y
    }

    #[inline(always)]
    fn refresh(&mut self, number: Number) -> Option<()> {
        self.x = self.machine.show_plain(number)?;
        Some(())
    }

    /// Puts the X before a refresh into Y.
    #[inline(always)]
    fn lift(&mut self, y: Number, lift: bool) {
        self.machine.hidden.lift = lift;
        let stack = &mut self.machine.stack;
        (stack.y, stack.z, stack.t) = (y, stack.y, stack.z);
    }

    #[inline(always)]
    fn type_first_digit(&mut self, digit: u8) -> Option<()> {
        if self.machine.hidden.lift {
            self.lift(self.x, false);
        } else if self.machine.hidden.typed != 0 {
            return None;
        }
        self.x = self.machine.type_first_digit(digit);
        Some(())
    }

    #[inline(always)]
    fn replace_x(&mut self, result: Number) {
        self.machine.stack.x1 = core::mem::replace(&mut self.x, result);
        self.machine.end_entry(Lead::X1);
    }

    #[inline(always)]
    fn combine(&mut self, result: Number) {
        let stack = &mut self.machine.stack;
        (stack.y, stack.z) = (stack.z, stack.t);
        self.replace_x(result);
    }

    #[inline(always)]
    fn store(&mut self, register: usize) {
        self.machine.registers[register] = self.x;
        self.machine.end_entry(Lead::SignOfX);
    }

    /// What a pointer below 100 will hold, and its target.
    #[inline(always)]
    fn aim(&self, opcode: u8) -> Option<(Number, Address)> {
        Pointer::follow_small(opcode, self.machine.registers[register(opcode)])
    }

    #[inline(always)]
    fn named_register(&self, target: Address) -> usize {
        self.tables.register[usize::from(target.0)].index()
    }

    #[inline(always)]
    fn jump(&mut self) -> Option<()> {
        self.at = self.main_step(Address(self.cell(1)?))?;
        self.machine.end_entry(Lead::X);
        Some(())
    }

    #[inline(always)]
    fn jump_unless(&mut self, condition: Condition) -> Option<()> {
        self.x.decimal()?;
        if !condition.holds(self.x) {
            return self.jump();
        }
        self.refresh(self.x)?;
        (self.machine.hidden.lift, self.at) = (true, self.at + 2);
        Some(())
    }

    /// A pass of a loop that is not the last.
    #[inline(always)]
    fn count_down(&mut self, opcode: u8) -> Option<()> {
        let Instruction::Loop(register) = self.tables.instruction[usize::from(opcode)] else {
            return None;
        };
        let counter = self.machine.registers[register.index()];
        let (count, _) = counter.small_aligned(-1).filter(|&(_, left)| left != 0)?;
        self.jump()?;
        self.machine.registers[register.index()] = count;
        self.machine.end_entry(Lead::Seven);
        Some(())
    }

    #[inline(always)]
    fn indirect_condition(&self, opcode: u8) -> Option<Condition> {
        match self.tables.instruction[usize::from(opcode)] {
            Instruction::IndirectJumpUnless(condition, _) => Some(condition),
            _ => None,
        }
    }

    #[inline(always)]
    fn jump_through(&mut self, opcode: u8) -> Option<()> {
        let (pointer, target) = self.aim(opcode)?;
        self.at = self.main_step(target)?;
        self.machine.registers[register(opcode)] = pointer;
        self.machine.end_entry(Lead::Seven);
        Some(())
    }
}

#[inline(always)]
fn register(opcode: u8) -> usize {
    usize::from(opcode & 15)
}
