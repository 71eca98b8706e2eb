//! The ways in which one number comes from others. Listed numbers go through the real machine.

use eggog_core::{
    Address, AngleUnit, Condition, Digits, Drift, Extended, Instruction, Machine, Model, Number,
    Pointer, Stack, Status,
};

use super::span::{Span, ten_to};
use super::value::{Value, vanishes};

/// The most combinations of listed operands that are tried one by one.
pub const COMBINATIONS: usize = 128;
/// A sum's constant counts in these parts of one.
pub const SUM_PLACES: i32 = 7;

/// A function of up to three numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Formula {
    /// An operation on X and Y; the third operand is the seed of `КСЧ`.
    Operation(u8, AngleUnit),
    /// `К[x]`, which a pointer undergoes on every model.
    Whole,
    /// The second operand if the first is this register's number, and else the third.
    Pick(u8),
    /// The seed that it leaves.
    Seed(u8),
    /// Whole multiples of the operands and a constant, added with no rounding.
    Sum([i32; 3], i64),
    /// What a refresh leaves in X.
    Tidy,
    /// What it leaves in X2: the number as it is, or zero if it is too small to show.
    Show,
    /// The number that a display in the middle of typing has put into X.
    Restore,
    /// What `/-/` puts into X2, where zero gets a sign too.
    Negate,
    /// A whole number with the leading zeros of a pointer, if the second operand is not zero.
    Pad,
    /// A pointer after one use.
    Follow(Drift),
    /// The register that a pointer reaches, the address, or a draft's step; −1 if there is none.
    Register,
    Address,
    DraftStep,
    /// One if the condition holds, else zero.
    Holds(Condition),
    /// One if `FL` ends its loop at this counter.
    IsLast,
    /// What a step leaves in the display's first digit, as a whole number.
    FirstDigit,
    SignDigit,
    ExponentDigit,
    /// The display after an entry key, from the display and its first digit before.
    Key(u8),
    /// The number that the player types at this place in a move.
    Typed(usize),
}

const WHOLE: Formula = Formula::Operation(0x34, AngleUnit::Radians);

fn pointer(drift: Drift) -> Pointer {
    let nibble = match drift {
        Drift::Down => 0,
        Drift::Up => 4,
        Drift::None => 7,
    };
    Pointer::new(nibble, Model::Mk61)
}

/// The number in the parts that a sum counts in, if that is whole.
pub fn in_sum_parts(number: Number) -> Option<i64> {
    let (digits, power) = number.to_decimal().filter(|_| number.is_ordinary())?;
    let scale = 10_i64.checked_pow((power + SUM_PLACES).unsigned_abs())?;
    match power + SUM_PLACES {
        0..=7 => Some(digits * scale),
        ..0 if digits % scale == 0 => Some(digits / scale),
        _ => None,
    }
}

fn total(factors: [i32; 3], constant: i64, operands: [Number; 3]) -> Option<Number> {
    let mut parts = factors.into_iter().zip(operands);
    let sum = parts.try_fold(constant, |sum, (factor, number)| {
        sum.checked_add(in_sum_parts(number)?.checked_mul(factor.into())?)
    });
    Number::from_decimal(sum?, -SUM_PLACES)
}

/// The bounds of whole multiples and a constant, added with no rounding.
pub fn total_span(constant: i64, parts: impl Iterator<Item = (i32, Option<Span>)>) -> Option<Span> {
    let zeros =
        (0..2 * SUM_PLACES).take_while(|&zeros| constant % 10_i64.pow(zeros as u32 + 1) == 0);
    let (start, grain) = (
        constant as f64 * ten_to(-SUM_PLACES),
        zeros.count() as i32 - SUM_PLACES,
    );
    let mut sum = Span::new(start, start, grain, -SUM_PLACES);
    for (factor, span) in parts.filter(|&(factor, _)| factor != 0) {
        let [a, b] = [span?.low, span?.high].map(|bound| bound * f64::from(factor));
        (sum.low, sum.high, sum.grain) = (
            sum.low + a.min(b),
            sum.high + a.max(b),
            sum.grain.min(span?.grain),
        );
    }
    Some(sum)
}

impl Formula {
    /// The result, if there is one, and whether the machine has failed or left its rules.
    pub fn of(self, model: Model, operands @ [a, b, c]: [Number; 3]) -> (Option<Number>, bool) {
        let whole = |integer: i32| Number::from_integer(integer);
        let address = || Address(a.digits().mantissa as u8);
        let run = |opcode, angle| {
            let mut machine = Machine::new(model);
            let hidden = machine.hidden();
            machine.set_stack(Stack {
                x: a,
                y: b,
                ..Stack::default()
            });
            machine.set_hidden(hidden);
            machine.set_seed(c.digits().mantissa);
            machine.set_angle(angle);
            machine.code_mut()[0] = opcode;
            machine.resume();
            machine.step();
            machine
        };
        let result = match self {
            Self::Operation(opcode, angle) => {
                let machine = run(opcode, angle);
                let result = (machine.status() == Status::Running).then(|| machine.stack().x);
                return (result, result.is_none() || !machine.is_predictable());
            }
            Self::Whole => return WHOLE.of(Model::Mk61, operands),
            Self::Seed(opcode) => {
                let mantissa = run(opcode, AngleUnit::default()).seed();
                Some(
                    Digits {
                        mantissa,
                        ..Digits::default()
                    }
                    .into(),
                )
            }
            Self::Sum(factors, constant) => total(factors, constant, operands),
            Self::Tidy => Value::One(a)
                .tidied()
                .numbers()
                .and_then(|one| one.first().copied()),
            Self::Show if vanishes(a) => Some(Number::ZERO),
            Self::Show | Self::Restore => Some(a),
            Self::Negate => Some(
                Digits {
                    sign: 9_u8.wrapping_sub(a.digits().sign),
                    ..a.digits()
                }
                .into(),
            ),
            Self::Pad if b == Number::ZERO => Some(a),
            Self::Pad => Some(pointer(Drift::None).follow(a).0),
            Self::Follow(drift) => Some(pointer(drift).follow(a).0),
            Self::Register => whole(address().register(model).index() as i32),
            Self::Address => whole(address().0.into()),
            Self::DraftStep => whole(
                a.to_integer()
                    .filter(|step| (0..999).contains(step))
                    .unwrap_or(-1) as i32,
            ),
            Self::Holds(condition) => whole(condition.holds(a).into()),
            Self::IsLast => {
                let aligned = pointer(Drift::None).follow(a).0.digits();
                whole((aligned.sign == 0 && aligned.mantissa == 1).into())
            }
            Self::FirstDigit => whole((a.digits().mantissa >> 28) as i32),
            Self::SignDigit => whole(a.digits().sign.into()),
            Self::ExponentDigit => whole((a.digits().exponent & 15).into()),
            Self::Key(_) | Self::Typed(_) | Self::Pick(_) => unreachable!("it is not computed"),
        };
        (result, false)
    }

    /// Whether its value can be worked out from those of its operands.
    pub fn is_computed(self) -> bool {
        !matches!(self, Self::Key(_) | Self::Typed(_) | Self::Pick(_))
    }

    /// Every combination of the operands, if they are listed and few.
    pub fn combinations(operands: [&Value; 3]) -> Option<impl Iterator<Item = [Number; 3]>> {
        let [a, b, c] = [
            operands[0].numbers()?,
            operands[1].numbers()?,
            operands[2].numbers()?,
        ];
        let pairs = a.iter().flat_map(move |a| b.iter().map(move |b| (a, b)));
        let all = pairs.flat_map(move |(&a, &b)| c.iter().map(move |&c| [a, b, c]));
        (a.len() * b.len() * c.len() <= COMBINATIONS).then_some(all)
    }

    /// The possible results, and whether it can fail.
    pub fn evaluate(self, model: Model, operands: [&Value; 3]) -> (Value, bool) {
        let Some(combinations) = Self::combinations(operands) else {
            return self.estimate(model, operands);
        };
        let mut can_fail = false;
        let results = combinations.filter_map(|operands| {
            let (result, fails) = self.of(model, operands);
            can_fail |= fails;
            result
        });
        (results.collect(), can_fail)
    }

    fn estimate(self, model: Model, operands @ [a, b, _]: [&Value; 3]) -> (Value, bool) {
        let span = a.span();
        let value = match self {
            Self::Operation(opcode, unit) => {
                return operate(Instruction::decode(opcode, model), unit, b, a);
            }
            Self::Whole => return WHOLE.estimate(Model::Mk61, operands),
            Self::Sum(factors, constant) => {
                let parts = factors.into_iter().zip(operands.map(Value::span));
                total_span(constant, parts).map_or(Value::TIDY, Value::from)
            }
            Self::Tidy => a.tidied(),
            Self::Show => a.showable().join(&Value::One(Number::ZERO)),
            Self::Restore => a.clone(),
            Self::Negate => match span {
                Some(span) => Span {
                    odd_zero: span.has_zero(),
                    ..span.negated()
                }
                .into(),
                None => a.join(&Value::Any {
                    overflows: false,
                    untidy: 1,
                }),
            },
            Self::Pad | Self::Follow(_) | Self::Seed(_) => Value::Any {
                overflows: a.overflows(),
                untidy: 2,
            },
            Self::Register => Value::of_integers(0..model.registers() as i32),
            Self::Address | Self::DraftStep => Value::TIDY,
            Self::Holds(condition) => {
                let can =
                    |holds| span.is_none_or(|span| !narrow(span, condition, holds).is_empty());
                Value::of_integers([0, 1].into_iter().filter(|&answer| can(answer == 1)))
            }
            Self::IsLast => Value::of_integers([0, 1]),
            Self::SignDigit if span.is_some_and(|span| span.low >= 0.0 && !span.odd_zero) => {
                Value::One(Number::ZERO)
            }
            Self::FirstDigit | Self::SignDigit | Self::ExponentDigit => {
                Value::of_integers(0..if span.is_some() { 10 } else { 16 })
            }
            Self::Key(_) | Self::Typed(_) | Self::Pick(_) => unreachable!("it is not computed"),
        };
        (value, false)
    }
}

fn operate(instruction: Instruction, unit: AngleUnit, y: &Value, x: &Value) -> (Value, bool) {
    use Extended::{Abs, And, Fraction, Integer, Not, Or, Random, Sign, Xor};
    let bounded = y.span().zip(x.span());
    if let Some((span, can_fail)) =
        bounded.and_then(|(y, x)| Span::operate(instruction, unit, y, x))
    {
        // A result too large to bound may also have taken too long.
        return (span.into(), can_fail || span.checked().is_none());
    }
    let is_in_range = !x.overflows() && !y.overflows();
    let value = match instruction {
        Instruction::Extended(And | Or | Xor | Not) => Value::TIDY,
        Instruction::Extended(Random) => Span::new(0.0, 1.0 - 1e-8, -8, -8).into(),
        Instruction::Extended(Abs | Sign | Integer | Fraction) if x.is_tidy() => Value::Any {
            overflows: false,
            untidy: 1,
        },
        Instruction::Extended(_) | Instruction::Divide | Instruction::Reciprocal => Value::Any {
            overflows: true,
            untidy: 2,
        },
        _ => x.join(y).join(&Value::WILD),
    };
    (
        value,
        instruction.effects().fails_on.is_some() || !is_in_range,
    )
}

/// Those numbers of a span for which a condition `holds`, or does not.
pub fn narrow(span: Span, condition: Condition, holds: bool) -> Value {
    let [from_zero, to_zero] = [
        Span {
            low: span.low.max(0.0),
            ..span
        },
        Span {
            high: span.high.min(0.0),
            ..span
        },
    ];
    let narrowed = match (condition, holds) {
        (Condition::Zero, true) | (Condition::NonZero, false) => from_zero.meet(to_zero),
        (Condition::Zero, false) | (Condition::NonZero, true) => span.without_zero(),
        (Condition::Negative, true) | (Condition::NonNegative, false) if span.odd_zero => to_zero,
        (Condition::Negative, true) | (Condition::NonNegative, false) => to_zero.without_zero(),
        _ => Span {
            odd_zero: false,
            ..from_zero
        },
    };
    narrowed.into()
}
