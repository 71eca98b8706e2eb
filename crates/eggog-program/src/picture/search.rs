//! Presses the candidates for a number, and keeps the shortest that gives it.

use eggog_core::Key::{self, *};
use eggog_core::{Machine, Model, Number, Register};

use super::Fault;
use super::cells::{BLANK, EXPONENT};
use super::mantissa::{self, nibbles, whole};
use crate::message;

/// Far more than the few steps of a recipe's own program.
const MAX_STEPS: u64 = 20;
/// The largest exponent that can be typed.
const MAX_POWER: i32 = 99;

/// The shortest keys found that bring `number` to the display of a calculator just switched on.
/// They have been pressed on a machine, and gave it.
///
/// Most use only the stack. One for a first digit that nothing else gives may use R0 or write
/// steps 00 to 04, and one for leading zeros uses R7.
///
/// # Errors
/// If no keys are known for it on this model. The fault names the cell that stands in the way.
pub fn recipe(number: Number, model: Model) -> Result<Vec<Key>, Fault> {
    let machine = Machine::new(model);
    if let Some(keys) = into_x(&machine, number) {
        return Ok(keys);
    }
    let stored = fill(&machine, Register::ALL[7], number)?;
    Ok([stored, vec![Recall, Seven]].concat())
}

/// The same for a register of a machine in any state, with the store.
pub fn fill(machine: &Machine, register: Register, number: Number) -> Result<Vec<Key>, Fault> {
    let name = Key::ALL[register.index()];
    let stored = into_x(machine, number).map(|keys| [keys, vec![Store, name]].concat());
    // Leading zeros do not last in X. They come when a pointer is used, which may also count it.
    let as_pointer = || {
        let neighbours = [0, 1, -1].into_iter().filter_map(|step| {
            let decimal = number
                .to_decimal()
                .and_then(|(digits, power)| Number::from_decimal(digits + step, power));
            let mut digits = number.digits();
            digits.mantissa = digits.mantissa.wrapping_add_signed(step as i32);
            let neighbour = decimal.unwrap_or(Number::from(digits).normalised());
            into_x(machine, neighbour)
        });
        let ways = neighbours.map(|keys| [keys, vec![Store, name, K, Recall, name]].concat());
        ways.filter(|keys| gives(machine, keys, register, number))
            .min_by_key(Vec::len)
    };
    let stored = stored.filter(|keys| gives(machine, keys, register, number));
    stored
        .or_else(as_pointer)
        .ok_or_else(|| fault(number, machine.model()))
}

fn gives(machine: &Machine, keys: &[Key], register: Register, number: Number) -> bool {
    pressed(machine, keys).is_some_and(|after| after.register(register) == Some(number))
}

/// The machine after the keys, if it is waiting for more and has stayed within the exact rules.
pub fn pressed(machine: &Machine, keys: &[Key]) -> Option<Machine> {
    let mut after = *machine;
    after.enter(keys.iter().copied(), MAX_STEPS).ok()?;
    after.is_predictable().then_some(after)
}

fn into_x(machine: &Machine, number: Number) -> Option<Vec<Key>> {
    let (digits, power) = (number.digits(), power(number)?);
    let shortest = |ways: Vec<Vec<Key>>| {
        let finished = ways
            .into_iter()
            .flat_map(|keys| finished(machine, keys, number));
        let is_proved = |keys: &Vec<Key>| {
            // The next key shows what the last one left unsettled, such as a blank first digit.
            let after = pressed(machine, &[keys, &[Store, Zero][..]].concat());
            after.is_some_and(|after| after.registers()[0] == number)
        };
        finished.filter(is_proved).min_by_key(Vec::len)
    };
    let mut ways = mantissa::by_keys(digits.mantissa, power);
    // X may hold the digits already.
    ways.push(Vec::new());
    shortest(ways).or_else(|| shortest(mantissa::by_program(digits.mantissa, power)))
}

/// The exponent's value, if its digits are decimal.
fn power(number: Number) -> Option<i32> {
    let power: i32 = format!("{:X}", number.digits().exponent).parse().ok()?;
    Some(if power < 500 { power } else { power - 1000 })
}

/// The ways to add the sign and the exponent to keys that give the right digits.
fn finished(machine: &Machine, keys: Vec<Key>, number: Number) -> Vec<Vec<Key>> {
    let reached = pressed(machine, &keys).map(|after| after.stack().x);
    let reached = reached.filter(|x| x.digits().mantissa == number.digits().mantissa);
    let Some((x, from, to)) = reached.and_then(|x| Some((x, power(x)?, power(number)?))) else {
        return Vec::new();
    };
    let sign: &[Key] = if x.digits().sign == number.digits().sign {
        &[]
    } else {
        &[ChangeSign]
    };
    let mut shift = Vec::new();
    if to.min(MAX_POWER) != from {
        shift = whole((to.min(MAX_POWER) - from).unsigned_abs());
        shift.extend((to < from).then_some(ChangeSign));
    }
    let exponent: &[Key] = if shift.is_empty() { &[] } else { &[Exponent] };
    // No operation checks for overflow, so a product keeps an exponent that cannot be typed.
    let mut overflow = Vec::new();
    for excess in (1..=to - MAX_POWER).rev().step_by(MAX_POWER as usize) {
        overflow.extend(overflow.is_empty().then_some(Enter));
        overflow.extend([One, Exponent]);
        overflow.extend(whole(excess.min(MAX_POWER) as u32));
        overflow.push(Multiply);
    }
    // After `ВП`, digits go on in the exponent, and `/-/` would change its sign.
    let ends: [&[&[Key]]; 3] = [
        &[sign, exponent, &shift],
        &[&shift],
        &[exponent, &shift, &[Enter], sign],
    ];
    ends.map(|end| [&keys[..], &end.concat(), &overflow].concat())
        .into()
}

fn fault(number: Number, model: Model) -> Fault {
    let (digits, title) = (number.digits(), model.title());
    let places = nibbles(digits.mantissa);
    let letter = places.iter().skip(1).position(|&digit| digit > 9);
    match (places[0], letter) {
        _ if !matches!(digits.sign, 0 | 9) => Fault::at(
            0,
            message!(
                "no keys are known for a sign other than plus and minus",
                "неизвестно, как получить знак, отличный от плюса и минуса"
            ),
        ),
        (BLANK, _) => Fault::at(
            1,
            message!(
                "a blank first digit upsets the calculator's memory; begin with a lit one",
                "пустая первая цифра сбивает память калькулятора; начните с видимой"
            ),
        ),
        (_, Some(place)) if !model.is_extended() => Fault::at(
            place + 2,
            message!(
                "the {title} has no logical operations, and can put a letter or a blank only in the first digit",
                "у {title} нет логических операций, и буква или пробел возможны только в первой цифре"
            ),
        ),
        (0, _) => Fault::at(
            1,
            message!(
                "only a pointer keeps a zero in the first digit, and no keys are known for this one; a fraction shows with an exponent",
                "нуль в первой цифре бывает только у указателя, а как получить такой — неизвестно; дробь показывается с порядком"
            ),
        ),
        _ => Fault::at(
            EXPONENT,
            message!(
                "no keys are known for this exponent",
                "неизвестно, как получить такой порядок"
            ),
        ),
    }
}
