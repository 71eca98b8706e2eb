//! What the words on either side of a register give it.

use eggog_core::Key;

use super::choice::keys;
use super::cues::{
    AND, BETWEEN, CLEAR, EXAMPLE, FILLER, INTO, PUT, RANDOM, REGISTER, UNUSED, UP_TO,
};
use super::phrases::{bare, unfolded};
use super::tokens::{Kind, Token, trimmed};

/// After more words than this, a number is part of the explanation and not the value.
const LONGEST_LABEL: usize = 7;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Value {
    /// What these keys leave in X. With none, what the last item left there.
    Keys(Vec<Key>),
    /// Words in the place of a value: the player chooses.
    Own,
    /// Keys, of which one is unknown.
    Unread,
}

/// The calculation with which the tokens end, with any commas between its keys.
pub(super) fn closing_run(tokens: &[Token]) -> &[Token] {
    let mut start = tokens.len();
    while let Some(token) = start.checked_sub(1).map(|at| &tokens[at]) {
        let between_numbers = tokens.get(start).is_some_and(Token::is_number)
            && tokens[..start - 1].last().is_some_and(Token::is_number);
        if token.calculation().is_none() && (!token.is_mark(",") || between_numbers) {
            break;
        }
        start -= 1;
    }
    let run = &tokens[start..];
    &run[run.iter().take_while(|token| token.is_mark(",-")).count()..]
}

/// Whether the words end in the middle of a range or a choice, as `от 0 до` does.
pub(super) fn awaits_number(head: &[Token]) -> bool {
    head.last().is_some_and(|last| {
        UP_TO.is(last) || last.is_mark("<>…") || (AND.is(last) && BETWEEN.within(head))
    })
}

/// Whether the tokens say nothing but "then enter into the register".
pub(super) fn is_empty_talk(tokens: &[Token]) -> bool {
    tokens.iter().all(|token| match token.kind {
        Kind::Word(_) => [FILLER, PUT, INTO, REGISTER]
            .iter()
            .any(|cue| cue.is(token)),
        Kind::Mark(_) | Kind::Remark(_) => true,
        _ => false,
    })
}

/// Whether a calculation can begin with it, and needs nothing in X.
fn is_operand(token: &Token) -> bool {
    token.is_number()
        || matches!(
            token.calculation(),
            Some(
                [Key::Clear | Key::Recall, ..]
                    | [Key::K, Key::Enter | Key::Recall, ..]
                    | [Key::F, Key::Add]
            )
        )
}

/// Whether a character is lost, as a control code is. It may have been a digit or a key.
fn is_damaged(tokens: &[Token]) -> bool {
    tokens.iter().any(|token| token.is_mark("\u{fffd}"))
}

fn is_range(run: &[Token]) -> bool {
    let is_dash =
        |token: &Token| matches!(token.calculation(), Some([Key::Subtract | Key::Divide]));
    matches!(run, [low, dash, high] if low.is_number() && is_dash(dash) && high.is_number())
}

/// The value that stands before its store: `100 (топливо)`, `число от 0 до 1`, `1 К− ВП`.
pub(super) fn before(words: &[Token]) -> Value {
    let mut tokens = bare(words);
    while tokens
        .pop_if(|last| last.is_mark(",.→:|") || INTO.is(last) || REGISTER.is(last))
        .is_some()
    {}
    let run = closing_run(&tokens);
    let head = &tokens[..tokens.len() - run.len()];
    let is_long_word = |token: &Token| token.word().is_some_and(|word| word.chars().count() > 4);
    let has_operations = tokens
        .iter()
        .any(|token| matches!(token.kind, Kind::Operation(_)));
    let is_own = |words: &[Token]| RANDOM.within(words) || EXAMPLE.within(words) || is_range(run);
    match (head, run) {
        _ if is_damaged(&tokens) => Value::Unread,
        _ if (awaits_number(head) && !run.is_empty()) || is_own(head) => Value::Own,
        ([first, ..], _)
            if is_operand(first) && has_operations && !head.iter().any(is_long_word) =>
        {
            Value::Unread
        }
        // Some write the sign first, which on the keys would do nothing.
        (_, [sign, number])
            if sign.calculation() == Some(&[Key::ChangeSign]) && number.is_number() =>
        {
            Value::Keys([keys(&run[1..]), keys(&run[..1])].concat())
        }
        (_, [first, ..]) if is_operand(first) => Value::Keys(keys(run)),
        (_, [_, ..]) if head.last().is_none_or(|last| last.is_mark(":")) => Value::Keys(keys(run)),
        _ if is_empty_talk(head) => match remarked_value(words) {
            None if run.is_empty() && !is_empty_talk(&unfolded(words)) => Value::Own,
            number => Value::Keys(number.unwrap_or_else(|| keys(run))),
        },
        ([number, unit @ ..], [])
            if number.is_number() && unit.iter().all(|word| word.word().is_some()) =>
        {
            Value::Keys(keys(&head[..1]))
        }
        (_, []) => remarked_value(words).map_or(Value::Own, Value::Keys),
        _ => Value::Own,
    }
}

/// The one value of a closing remark: `штраф (100)`, but not `P(1)`.
pub(super) fn remarked_value(words: &[Token]) -> Option<Vec<Key>> {
    let (last, before) = words.split_last()?;
    let is_apart = before
        .last()
        .is_none_or(|word| word.span.end < last.span.start);
    match &last.kind {
        Kind::Remark(inside) if is_apart && inside.len() == 1 && is_operand(&inside[0]) => {
            Some(keys(inside))
        }
        _ => None,
    }
}

/// How sure it is that words after a register give it a value, and do not just say what it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Firmness {
    Firm,
    /// Only among firm ones, or where the author has said to enter them.
    Weak,
}

/// The values that follow the names of `count` registers: one for all, or one each.
pub(super) fn after(words: &[Token], count: usize) -> Option<(Vec<Value>, Firmness)> {
    // A table may have the meaning before the value.
    let mut cells = words.split(|token| token.is_mark("|"));
    let is_value =
        |cell: &&[Token]| !cell.is_empty() && closing_run(&bare(cell)).len() == bare(cell).len();
    let cell = cells.clone().find(is_value).or(cells.next())?;
    let cell = trimmed(cell, |token| token.is_mark(",.;") || AND.is(token));
    let tokens = bare(cell);
    if is_damaged(&tokens) && (tokens.len() == 1 || tokens.iter().any(Token::is_number)) {
        return Some((vec![Value::Unread], Firmness::Firm));
    }

    let numbers: Vec<&[Token]> = tokens
        .chunks(1)
        .filter(|token| token[0].is_number())
        .collect();
    if let [head @ .., last] = &tokens[..]
        && count > 1
        && numbers.len() == count
        && last.is_number()
        && !awaits_number(head)
    {
        let firmness = if tokens[0].is_number() {
            Firmness::Firm
        } else {
            Firmness::Weak
        };
        let values = numbers.into_iter().map(|number| Value::Keys(keys(number)));
        return Some((values.collect(), firmness));
    }
    let firm = recipe(cell).or_else(|| opening(&tokens));
    let weak = || Some((vec![described(cell)?], Firmness::Weak));
    firm.map(|value| (vec![value], Firmness::Firm))
        .or_else(weak)
}

/// Keys for a picture, at the end or in a remark. No description has `ВП` or a К operation by chance.
fn recipe(words: &[Token]) -> Option<Value> {
    let is_picture_key = |token: &Token| match &token.kind {
        Kind::Operation(keys) => matches!(keys[0], Key::Exponent | Key::K | Key::F),
        _ => false,
    };
    let remarks = words.iter().filter_map(|token| match &token.kind {
        Kind::Remark(inside) => Some(&inside[..]),
        _ => None,
    });
    let mut runs = remarks.chain([words]).map(closing_run);
    let run = runs
        .find(|run| run.first().is_some_and(Token::is_number) && run.iter().any(is_picture_key))?;
    (!EXAMPLE.within(&unfolded(words))).then(|| Value::Keys(keys(run)))
}

/// The number or the keys with which the words begin.
fn opening(tokens: &[Token]) -> Option<Value> {
    let is_keys = |token: &&Token| matches!(token.kind, Kind::Number(_) | Kind::Operation(_));
    let (run, rest) = tokens.split_at(tokens.iter().take_while(is_keys).count());
    let last = run.last().filter(|_| is_operand(&run[0]))?;
    let is_tight = |next: &Token| next.span.start == last.span.end;
    Some(match rest {
        [next, high, ..]
            if high.is_number() && (UP_TO.is(next) || (next.is_mark("…-") && is_tight(next))) =>
        {
            Value::Own
        }
        [next, ..] if is_tight(next) && !next.is_mark(",.:;") => Value::Unread,
        [and, other, ..] if AND.is(and) && other.is_number() => Value::Unread,
        _ if is_range(run) => Value::Own,
        _ => Value::Keys(keys(run)),
    })
}

/// What a description of a register asks for, if anything: `goat's square 55`, `height (100)`.
fn described(words: &[Token]) -> Option<Value> {
    let (all, tokens) = (unfolded(words), bare(words));
    let closing = match &tokens[..] {
        [head @ .., last]
            if last.is_number() && head.len() <= LONGEST_LABEL && !awaits_number(head) =>
        {
            (closing_run(&tokens).len() == 1).then(|| keys(&tokens[head.len()..]))
        }
        _ => remarked_value(words),
    };
    match closing {
        _ if RANDOM.within(&all) => Some(Value::Own),
        _ if all.is_empty() || UNUSED.within(&all) => None,
        _ if EXAMPLE.within(&all) => Some(Value::Own),
        _ if CLEAR.within(&all) => Some(Value::Keys(vec![Key::Zero])),
        closing => Some(closing.map_or(Value::Own, Value::Keys)),
    }
}
