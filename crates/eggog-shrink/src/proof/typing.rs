//! The entry keys on a display that is only partly known.

use eggog_core::{Digits, Machine, Number, Stack, Status};

use super::formula::Formula;
use super::span::{Span, ten_to};
use super::terms::{Id, Term, Terms, ZERO};
use super::value::{FEW, Value};

/// The most entry keys with no refresh between them that are replayed: enough for all of empty
/// memory. A loop can press thousands.
const KEYS: usize = 112;

const POINT: u8 = 0x0A;
const EXPONENT: u8 = 0x0C;
const NOP: u8 = 0x54;

/// What is known of a display.
enum Display {
    /// It is that of one of these machines.
    Exact(Vec<Machine>),
    /// `ВП` has been pressed on such a number. The machine has had the same keys on a one.
    Scaled(Span, Box<Machine>),
    Unknown,
}

/// Executes one step. `None` if it fails.
fn press(mut machine: Machine, opcode: u8) -> Option<Machine> {
    machine.set_counter(Default::default());
    machine.code_mut()[0] = opcode;
    machine.resume();
    machine.step();
    (machine.status() == Status::Running).then_some(machine)
}

/// Puts a digit in the display's first place as a program does: by a step with it in X.
fn with_lead(mut machine: Machine, digit: Number) -> Option<Machine> {
    let (hidden, mantissa) = (machine.hidden(), (digit.to_integer()? as u32) << 28);
    machine.set_stack(Stack {
        x: Digits {
            mantissa,
            ..Digits::default()
        }
        .into(),
        ..Stack::default()
    });
    machine.set_hidden(hidden);
    press(machine, NOP)
}

impl Terms {
    /// The display after an entry key. `before` is `None` for a number's first digit, and `lead` is
    /// `None` if no step has overwritten the display's first digit.
    pub fn key(&mut self, opcode: u8, before: Option<Id>, lead: Option<Id>) -> Id {
        // After a refresh the lead is the number's own first digit, however it got there.
        let own = before
            .filter(|&id| !self[id].is_typing)
            .map(|id| self.of(Formula::FirstDigit, id));
        let lead = lead
            .map(|id| self.resolve(id))
            .filter(|&id| Some(id) != own.map(|own| self.resolve(own)));
        let shape = self.integer(i32::from(before.is_some()) + i32::from(lead.is_some()));
        let operands = [
            self.resolve(before.unwrap_or(ZERO)),
            lead.unwrap_or(ZERO),
            shape,
        ];
        self.find(Formula::Key(opcode), operands)
            .unwrap_or_else(|| {
                let mut can_fail = false;
                let value = match self.replay(opcode, operands, &mut can_fail) {
                    Display::Exact(machines) => {
                        machines.iter().map(|machine| machine.stack().x).collect()
                    }
                    Display::Scaled(span, one) => {
                        scaled(span, &one).map_or(Value::TIDY, Value::from)
                    }
                    Display::Unknown => self.guess(opcode, operands, &mut can_fail),
                };
                let definition = Some((Formula::Key(opcode), operands));
                self.add(Term {
                    definition,
                    can_fail,
                    is_typing: true,
                    ..value.into()
                })
            })
    }

    /// Only a lead of D or more makes the point fail on a finished number.
    fn guess(&self, opcode: u8, [before, lead, shape]: [Id; 3], can_fail: &mut bool) -> Value {
        let has_lead = self.constant(shape).and_then(Number::to_integer) == Some(2);
        let is_safe = !has_lead
            || self[lead]
                .value
                .span()
                .is_some_and(|digit| digit.high < 13.0);
        let is_decimal = !self[before].is_typing && self[before].value.span().is_some();
        *can_fail = !(opcode == POINT && is_safe && is_decimal);
        Value::Any {
            overflows: false,
            untidy: 1,
        }
    }

    fn display(&self, id: Id) -> Display {
        let shown = |&x: &Number| {
            let mut machine = Machine::new(self.model);
            machine.set_stack(Stack {
                x,
                ..Stack::default()
            });
            machine
        };
        let earlier = |&id: &Id| match self[id].definition? {
            (Formula::Key(_), [before, ..]) => Some(before),
            _ => None,
        };
        let mut keys = std::iter::successors(Some(id), earlier);
        match (self[id].definition, self[id].value.numbers()) {
            _ if keys.nth(KEYS).is_some() => Display::Unknown,
            (Some((Formula::Key(opcode), operands)), _) => {
                self.replay(opcode, operands, &mut false)
            }
            (_, Some(numbers))
                if !self[id].is_typing && numbers.iter().all(|&it| is_in_range(it)) =>
            {
                Display::Exact(numbers.iter().map(shown).collect())
            }
            _ => Display::Unknown,
        }
    }

    fn replay(&self, opcode: u8, [before, lead, shape]: [Id; 3], can_fail: &mut bool) -> Display {
        let shape = self.constant(shape).and_then(Number::to_integer);
        let leads = (shape == Some(2)).then(|| self[lead].value.numbers().unwrap_or_default());
        let display = match shape {
            Some(0) => Display::Exact(vec![Machine::new(self.model)]),
            _ => self.display(before),
        };
        match (display, leads) {
            (Display::Exact(machines), _)
                if machines.len() * leads.map_or(1, <[_]>::len) <= 4 * FEW =>
            {
                let led = |&machine: &Machine| match leads {
                    Some(leads) => leads
                        .iter()
                        .filter_map(|&digit| with_lead(machine, digit))
                        .collect(),
                    None => vec![machine],
                };
                let pressed: Vec<_> = machines
                    .iter()
                    .flat_map(led)
                    .map(|machine| press(machine, opcode))
                    .collect();
                *can_fail = pressed
                    .iter()
                    .any(|it| it.is_none_or(|it| !it.is_predictable()));
                Display::Exact(pressed.into_iter().flatten().collect())
            }
            (Display::Scaled(span, one), None) if !matches!(opcode, POINT | EXPONENT) => {
                let next = press(*one, opcode).filter(|one| scaled(span, one).is_some());
                next.map_or(Display::Unknown, |one| Display::Scaled(span, one.into()))
            }
            _ if opcode == EXPONENT => self
                .begin_exponent(before, leads)
                .unwrap_or(Display::Unknown),
            _ => Display::Unknown,
        }
    }

    /// `ВП` makes a one of a zero, and a lead of 0 drops the number's first digit.
    fn begin_exponent(&self, before: Id, leads: Option<&[Number]>) -> Option<Display> {
        let is_finished = !self[before].is_typing
            || matches!(self[before].definition, Some((Formula::Typed(_), _)));
        let span = self.ordinary(before).filter(|_| is_finished)?;
        let mut result = match leads {
            None => span,
            Some([Number::ZERO]) if !self[before].is_typing => Span {
                least: span.grain,
                ..span.join(Span::of(Number::ZERO)?)
            },
            Some(_) => return None,
        };
        if span.has_zero() {
            result = result.join(Span::of(Number::ONE)?);
        }
        let one = press(press(Machine::new(self.model), 1)?, EXPONENT)?;
        scaled(result, &one).map(|_| Display::Scaled(result, one.into()))
    }
}

fn is_in_range(number: Number) -> bool {
    matches!(number.digits().exponent, 0..=0x0FF | 0x901..=0x9FF)
}

/// The span times the power of ten in a machine's X, if all of that stays well in range.
fn scaled(span: Span, one: &Machine) -> Option<Span> {
    let power = Span::of(one.stack().x)?.least;
    let scaled = Span::new(
        span.low * ten_to(power),
        span.high * ten_to(power),
        span.grain + power,
        span.least + power,
    );
    (scaled.is_tidy() && power.abs() < 99).then_some(scaled)
}
