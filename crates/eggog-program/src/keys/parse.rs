//! Reading a line of keys.

use eggog_core::{Key, Register};
use eggog_ekvm::Operand;

use super::{Input, MODES, NAMED, digits, inputs, opcode_of};
use crate::diagnostic::quote;
use crate::letters::{alike, fold, fold_char, is_blank};
use crate::op::{ekvm_only, names_register, takes_address};
use crate::spelling::{self, MAX_WORDS, Notation, Seen, ekvm};
use crate::words::span_of;
use crate::{Diagnostic, Span, error};

/// Reads keys as people write them: key names, whole numbers and instructions, in Cyrillic or ASCII.
///
/// ```
/// use eggog_program::parse_keys;
///
/// assert_eq!(parse_keys("2 /-/ С/П")?, parse_keys("2 NEG RUN")?);
/// assert_eq!(parse_keys("1,7 ИПД F x^y")?, parse_keys("1 . 7 RCL CX F SWAP")?);
/// # Ok::<(), eggog_program::Diagnostic>(())
/// ```
///
/// # Errors
/// The first word that is no key is named, with the nearest valid ones.
pub fn parse_keys(text: &str) -> Result<Vec<Input>, Diagnostic> {
    let words: Vec<&str> = text.split(is_blank).filter(|w| !w.is_empty()).collect();
    let (mut inputs, mut rest) = (Vec::new(), &words[..]);
    while let Some(&first) = rest.first() {
        let Some((more, length)) = next(rest, &inputs) else {
            return Err(unknown_key(first, span_of(first, text)));
        };
        inputs.extend(more);
        rest = &rest[length..];
    }
    Ok(inputs)
}

/// The inputs that the words begin with, and how many words they take.
fn next(words: &[&str], before: &[Input]) -> Option<(Vec<Input>, usize)> {
    let after_jump = before.last() == Some(&Input::Key(Key::Goto));
    if after_jump && let Some(keys) = unpunctuated(words[0], address) {
        return Some((keys, 1));
    }
    let letter = awaited_register(words[0], before).or_else(|| awaited_digit(words[0], before));
    if let Some(key) = letter {
        return Some((inputs(&[key]), 1));
    }
    let wide = |length| Some((widened(&words[..length].join(" "))?, length));
    if let found @ Some(_) = (1..=words.len().min(MAX_WORDS)).find_map(wide) {
        return found;
    }
    let alone = word(words[0]).or_else(|| address(words[0]).filter(|_| awaits_address(before)));
    let is_prefix = |inputs: &[Input]| {
        let last = inputs.last().and_then(|input| input.key());
        matches!(last, Some(Key::F | Key::K | Key::Store | Key::Recall))
    };
    // `× П1` is not `хП1`, and `F EXP` is two keys and not e^x.
    let stands_alone = alone.as_deref().is_some_and(|inputs| !is_prefix(inputs))
        && (words.get(1))
            .is_none_or(|next| word(next).is_some() && !spelling::is_spaced_store(words[0], next));
    let joined = (2..=words.len().min(MAX_WORDS))
        .filter(|&length| !stands_alone && words[..length].iter().any(|w| plain(w).is_none()))
        .find_map(|length| Some((phrase(&words[..length])?, length)));
    joined.or(alone.map(|inputs| (inputs, 1)))
}

/// The keys of a mnemonic of the ЭКВМ's own that is the whole text, but for its operand's digits: `РРИП`, `PP RM`, `РП20`.
fn widened(text: &str) -> Option<Vec<Input>> {
    let (opcode, length) = ekvm::leading(text)?;
    let (_, mkl, narrow) = ekvm_only(opcode)?;
    let keys = Key::for_opcode(narrow)?;
    let keys = keys[..keys.len() - usize::from(names_register(Operand::of(opcode)))]
        .iter()
        .copied();
    let digits = text[length..]
        .chars()
        .map(|digit| Key::nibble(digit.to_digit(10)? as u8));
    let keys = keys.map(Some).chain(digits).map(|key| key.map(Input::Key));
    std::iter::repeat_n(Some(Input::P), ekvm::widenings(mkl))
        .chain(keys)
        .collect()
}

/// A name of several words. A point or a comma that stands alone is a key, and never punctuation.
fn phrase(words: &[&str]) -> Option<Vec<Input>> {
    match words.last() {
        Some(&("," | ".")) => name(&words.join(" ")),
        _ => unpunctuated(&words.join(" "), name),
    }
}

fn word(word: &str) -> Option<Vec<Input>> {
    plain(word).or_else(|| unpunctuated(word, |word| command(word).or_else(|| after_number(word))))
}

fn command(word: &str) -> Option<Vec<Input>> {
    name(word).or_else(|| run_together(word))
}

/// A number and a key, with no blank between them: `65ПП`, `3С/П`. With one letter it is a code.
fn after_number(word: &str) -> Option<Vec<Input>> {
    let (digits, rest) = word.split_at(word.find(char::is_alphabetic)?);
    rest.chars().nth(1)?;
    Some([number(digits)?, command(rest)?].concat())
}

/// A number, or one key under its own name.
fn plain(word: &str) -> Option<Vec<Input>> {
    unpunctuated(word, |word| {
        number(word).or_else(|| Some(vec![single(word)?]))
    })
}

/// Reads a word as it is, or else without a key's brackets and a sentence's punctuation.
fn unpunctuated(word: &str, read: impl Fn(&str) -> Option<Vec<Input>>) -> Option<Vec<Input>> {
    read(word).or_else(|| {
        let word = word.strip_suffix([',', ';', '.']).unwrap_or(word);
        let inside = word.strip_prefix('[').and_then(|w| w.strip_suffix(']'));
        // `[x]` is the integer part and not a key in brackets.
        read(word).or_else(|| read(inside.filter(|inside| !alike(inside, "x"))?))
    })
}

fn single(word: &str) -> Option<Input> {
    let mut keys = Key::ALL.into_iter();
    let named = NAMED.iter().find(|(_, ascii, russian, others)| {
        let mut names = [*ascii, *russian].into_iter().chain(others.split(' '));
        names.any(|name| !name.is_empty() && alike(name, word))
    });
    // The letter O is left to stand for the ring in `F O`.
    let is_named = |key: &Key| {
        *key != Key::Zero
            && spelling::hex_opcode(word).is_none()
            && (alike(key.name(), word)
                || opcode_of(*key).is_some_and(|opcode| spelling::is_name(word, opcode)))
    };
    (named.map(|named| named.0)).or_else(|| keys.find(is_named).map(Input::Key))
}

/// The name of a key, a mode or a whole instruction.
fn name(text: &str) -> Option<Vec<Input>> {
    let mode = MODES.iter().find(|(_, name, others)| {
        let mut names = others.split(' ').chain([*name]);
        names.any(|name| alike(name, text) || alike(&format!("F{name}"), text))
    });
    let keys = match mode {
        Some(&(key, ..)) => Some(inputs(&[Key::F, key])),
        None => spelling::lookup(text)
            .filter(|_| spelling::hex_opcode(text).is_none())
            .and_then(|spelling| Key::for_opcode(spelling.opcode))
            .map(inputs),
    };
    single(text).map(|input| vec![input]).or(keys)
}

/// A key and what completes it, with no blank between them: `БП32`, `ВП3`, `F7`, `РК`.
fn run_together(word: &str) -> Option<Vec<Input>> {
    word.char_indices().skip(1).take(5).find_map(|(at, _)| {
        let (first, rest) = (single(&word[..at])?, &word[at..]);
        let rest = match first {
            Input::Key(Key::Goto) => address(rest)?,
            Input::Key(Key::Exponent | Key::Call) => number(rest)?,
            Input::Key(Key::F | Key::K) => plain(rest).filter(|keys| keys.len() == 1)?,
            Input::P => name(rest)?,
            _ => return None,
        };
        Some([vec![first], rest].concat())
    })
}

fn signed(part: &str) -> Option<Vec<Key>> {
    let mut chars = part.chars().peekable();
    let minus = chars.next_if(|&c| fold_char(c) == Some('-')).is_some();
    let key = |c: char| match c {
        '.' | ',' => Some(Key::Point),
        _ => Key::nibble(c.to_digit(10)? as u8),
    };
    let mut keys: Vec<Key> = chars.map(key).collect::<Option<_>>()?;
    let has_digits = !keys.is_empty();
    keys.extend(minus.then_some(Key::ChangeSign));
    has_digits.then_some(keys)
}

/// The mantissa and the power of a word such as `-2.5e-3`.
pub(crate) fn split_exponent(word: &str) -> Option<(&str, &str)> {
    let (mantissa, power) = word.split_once(['e', 'E', 'е', 'Е'])?;
    let power = power.strip_prefix('+').unwrap_or(power);
    signed(mantissa)
        .and(signed(power))
        .map(|_| (mantissa, power))
}

/// Whether a word is a number whose power has more digits than a calculator keeps.
fn has_long_exponent(word: &str) -> bool {
    let digits = |power: &str| power.trim_start_matches(|c| !matches!(c, '1'..='9')).len();
    split_exponent(word).is_some_and(|(_, power)| digits(power) > 2)
}

/// The keys that type a number such as `1,7` or `-2.5e-3`.
fn number(word: &str) -> Option<Vec<Input>> {
    let keys = match split_exponent(word) {
        Some(_) if has_long_exponent(word) => return None,
        Some((mantissa, power)) => {
            [signed(mantissa)?, vec![Key::Exponent], signed(power)?].concat()
        }
        None => signed(word)?,
    };
    Some(inputs(&keys))
}

/// The two keys of an address, which may be `A0` or `-0`.
fn address(word: &str) -> Option<Vec<Input>> {
    let code = spelling::parse_code(word).filter(|_| name(word).is_none())?;
    Some(inputs(&digits(code)?))
}

/// Whether the keys so far end with a call, a condition or a loop, as when a program is keyed in.
pub fn awaits_address(before: &[Input]) -> bool {
    let jumps = (0x51..=0x5E).filter(|&opcode| takes_address(opcode));
    (jumps.filter_map(Key::for_opcode)).any(|keys| before.ends_with(&inputs(keys)))
}

/// The key for a letter that is one digit of an address, as in `БП a 4`.
fn awaited_digit(word: &str, before: &[Input]) -> Option<Key> {
    let digit = word.parse::<Register>().ok()?.index() as u8;
    let lacks_a_digit = |given| awaits_address(&before[..before.len().saturating_sub(given)]);
    Key::nibble(digit).filter(|_| digit > 9 && (0..2).any(lacks_a_digit))
}

/// The key for a register's name, if the keys so far lack only a register, as after `Р П`.
fn awaited_register(word: &str, before: &[Input]) -> Option<Key> {
    let register = word.parse::<Register>().ok()?.index() as u8;
    let rows = [0x40].into_iter().chain((0x60..=0xE0).step_by(0x10));
    let mut instructions = rows.filter_map(|row| Key::for_opcode(row | register)?.split_last());
    instructions.find_map(|(&key, start)| before.ends_with(&inputs(start)).then_some(key))
}

fn unknown_key(word: &str, span: Span) -> Diagnostic {
    if has_long_exponent(word) {
        let word = quote(word);
        let error = error!(
            "`{word}` cannot be typed: an exponent has two digits",
            "`{word}` нельзя набрать: в порядке две цифры"
        );
        return error.at(span);
    }
    let seen = Seen::new(word);
    let all = (Key::ALL.into_iter().map(Input::Key)).chain(NAMED.iter().map(|named| named.0));
    let labels = all.flat_map(|input| Notation::ALL.map(|notation| input.label(notation)));
    let mut nearest: Vec<(String, u32)> = labels
        .chain(MODES.map(|mode| mode.1))
        .map(|name| (name.into(), seen.distance(&fold(name).collect::<Vec<_>>())))
        .chain(spelling::nearest(word))
        .collect();
    nearest.sort_by_cached_key(|&(_, distance)| distance);
    let mut names: Vec<String> = Vec::new();
    for (name, _) in nearest {
        if names.len() < 3 && !names.iter().any(|other| alike(other, &name)) {
            names.push(name);
        }
    }
    let word = quote(word);
    error!("`{word}` is not a key", "нет такой клавиши: «{word}»")
        .at(span)
        .with_help(spelling::offer(names))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mnemonics_give_their_keys() {
        for (text, pressed) in [
            ("РРИП", "P P RCL"),
            ("PK M", "P K STO"),
            ("РП20", "P STO 2 0"),
            ("P X=0", "P F PREV"),
        ] {
            assert_eq!(widened(text), parse_keys(pressed).ok(), "{text}");
        }
    }
}
