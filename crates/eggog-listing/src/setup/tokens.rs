//! Cuts a line of prose into keys, numbers, registers, words and marks.

use eggog_core::{Key, Number, Register};
use eggog_program::letters::{alike, fold_char, is_blank};
use eggog_program::spelling::Prefix;
use eggog_program::{Span, spelling};

use super::number;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Kind {
    /// The keys that type it.
    Number(Vec<Key>),
    /// An operation or a recall.
    Operation(Vec<Key>),
    /// A key that moves the counter or runs the program, with its address.
    Control(Vec<Key>),
    /// `F ПРГ`: what follows is typed into the program.
    Programming,
    /// The keys that store X: `хП7`.
    Store(Register),
    /// A register spoken of: `R7`.
    Name(Register),
    /// In lower case, with `е` for `ё`.
    Word(String),
    /// Punctuation, with one character for all dashes, all arrows, all quotes and all ellipses.
    Mark(char),
    /// What stands in round brackets.
    Remark(Vec<Token>),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Token {
    pub kind: Kind,
    pub span: Span,
}

impl Token {
    pub fn word(&self) -> Option<&str> {
        match &self.kind {
            Kind::Word(word) => Some(word),
            _ => None,
        }
    }

    pub fn is_mark(&self, marks: &str) -> bool {
        matches!(self.kind, Kind::Mark(mark) if marks.contains(mark))
    }

    pub fn is_number(&self) -> bool {
        matches!(self.kind, Kind::Number(_))
    }

    /// The keys that it stands for in a calculation, where a dash is a minus.
    pub fn calculation(&self) -> Option<&[Key]> {
        match &self.kind {
            Kind::Number(keys) | Kind::Operation(keys) => Some(keys),
            Kind::Mark('-') => Some(&[Key::Subtract]),
            _ => None,
        }
    }

    pub fn register(&self) -> Option<Register> {
        match self.kind {
            Kind::Store(register) | Kind::Name(register) => Some(register),
            _ => None,
        }
    }
}

/// From the first token to the last.
pub(super) fn span(tokens: &[Token]) -> Span {
    let ends = tokens.first().zip(tokens.last());
    ends.map_or(0..0, |(first, last)| first.span.start..last.span.end)
}

/// The tokens without those at both ends that are `idle`.
pub(super) fn trimmed(tokens: &[Token], idle: impl Fn(&Token) -> bool) -> &[Token] {
    let tokens = &tokens[tokens.iter().take_while(|token| idle(token)).count()..];
    &tokens[..tokens
        .iter()
        .rposition(|token| !idle(token))
        .map_or(0, |last| last + 1)]
}

/// The tokens of a line of `text`, each for itself: no remarks, addresses or ranges yet.
pub(super) fn cut(text: &str, line: Span) -> Vec<Token> {
    let (mut tokens, mut at) = (Vec::new(), line.start);
    while let Some(first) = text[at..line.end].chars().next() {
        // Square brackets stand round keys, and mean nothing.
        if is_blank(first)
            || first == ']'
            || (first == '[' && instruction(&text[at..line.end]).is_none())
        {
            at += first.len_utf8();
            continue;
        }
        let rest = &text[at..line.end];
        let follows_word = text[..at].ends_with(|c: char| c.is_alphanumeric() || c == ')');
        // A point with blanks round it, between digits, is the key.
        let is_digit = |c: char| c.is_ascii_digit();
        let is_point = text[..at]
            .strip_suffix(' ')
            .is_some_and(|before| before.ends_with(is_digit))
            && rest
                .strip_prefix(". ")
                .or(rest.strip_prefix(", "))
                .is_some_and(|after| after.starts_with(is_digit));
        let (kind, length) = is_point
            .then(|| (Kind::Operation(vec![Key::Point]), 1))
            .or_else(|| raw_digits(rest))
            .or_else(|| name(rest))
            .or_else(|| control(rest))
            .or_else(|| instruction(rest))
            .or_else(|| failing(rest))
            .or_else(|| number(rest, follows_word))
            .or_else(|| word(rest))
            .unwrap_or_else(|| mark(rest, first));
        let span = at..at + length;
        at = span.end;
        tokens.push(Token { kind, span });
    }
    tokens
}

fn ends_word(rest: &str) -> bool {
    !rest.starts_with(char::is_alphanumeric)
}

/// `0:8DDD0000:003`, which no keys type. It is unreadable, lest it pass for its first digit.
fn raw_digits(text: &str) -> Option<(Kind, usize)> {
    let raw = text.get(.."0:00000000:000".len())?;
    let is_raw = raw.contains(':') && raw.parse::<Number>().is_ok();
    is_raw.then_some((Kind::Mark(char::REPLACEMENT_CHARACTER), raw.len()))
}

/// `R7`, `Рд`, `RG4`, `Рг.5`.
fn name(text: &str) -> Option<(Kind, usize)> {
    let rest = text.strip_prefix(['R', 'Р', 'P'])?;
    let rest = match rest.strip_prefix(['G', 'g', 'г', 'Г']) {
        Some(rest) => rest.trim_start_matches('.'),
        None => rest,
    };
    let letter = rest.chars().next()?;
    let rest = &rest[letter.len_utf8()..];
    let register = Register::new(fold_char(letter)?.to_digit(15)? as u8)?;
    let is_word = text.starts_with("PC") || "оoз".contains(letter);
    (ends_word(rest) && !is_word).then(|| (Kind::Name(register), text.len() - rest.len()))
}

/// The keys that are no instruction, and spellings that only prose has.
fn control(text: &str) -> Option<(Kind, usize)> {
    const FORWARD: &[&str] = &["ШГ→", "ШГ->", "→ШГ", "->ШГ", "ШГ вправо"];
    const BACK: &[&str] = &["←ШГ", "<-ШГ", "ШГ←", "ШГ<-", "ШГ влево"];
    const PROGRAMMING: &[&str] = &["F ПРГ", "FПРГ", "Fпрг", "F прг", "ПРГ", "F ВП"];
    let length = |names: &[&str]| {
        let rest = names.iter().find_map(|name| text.strip_prefix(name))?;
        ends_word(rest).then(|| text.len() - rest.len())
    };
    let keys = [
        (FORWARD, Key::Next),
        (BACK, Key::Previous),
        (&["Б/П", "BP"], Key::Goto),
        (&["ВО", "в/о", "в/0", "VO", "V/O"], Key::Return),
        (&["с/п", "СП", "C/P", "S/P"], Key::Run),
    ];
    let key = |&(names, key): &(&[&str], Key)| length(names).map(|n| (Kind::Control(vec![key]), n));
    (keys.iter().find_map(key)).or_else(|| Some((Kind::Programming, length(PROGRAMMING)?)))
}

/// A key that gives ЕГГОГ: `К` and one named after its yellow legend, as in `К√`. The word itself
/// stands for one before `ВП`.
fn failing(text: &str) -> Option<(Kind, usize)> {
    let is_quoted = |word: &&str| {
        text.strip_prefix(word)
            .is_some_and(|rest| rest.starts_with(" ВП"))
    };
    if let Some(word) = ["ЕГ", "ЕГГОГ", "ЕГГ0Г"].into_iter().find(is_quoted) {
        return Some((Kind::Operation(vec![Key::K, Key::Subtract]), word.len()));
    }
    let rest = text
        .strip_prefix(['K', 'К', 'k'])?
        .trim_start_matches([']', ' ']);
    let (Kind::Operation(keys), length) = instruction(rest)? else {
        return None;
    };
    let [Key::F, key @ (Key::Subtract | Key::Multiply | Key::Divide)] = keys[..] else {
        return None;
    };
    Some((
        Kind::Operation(vec![Key::K, key]),
        text.len() - rest.len() + length,
    ))
}

/// The longest spelling of an instruction that the text begins with.
fn instruction(text: &str) -> Option<(Kind, usize)> {
    let (mut prefix, mut found) = (Prefix::default(), None);
    let mut after_blank = false;
    for (at, c) in text.char_indices() {
        let longer = match fold_char(c) {
            None if !after_blank && prefix.spelling().is_none() => Some(prefix),
            Some(bracket @ ('[' | ']')) if at > 0 && prefix.spelling().is_none() => {
                prefix.then(bracket).or(Some(prefix))
            }
            folded => folded.and_then(|c| prefix.then(c)),
        };
        let Some(longer) = longer else { break };
        (prefix, after_blank) = (longer, is_blank(c));
        let (spelt, rest) = text.split_at(at + c.len_utf8());
        if let Some(&spelling::Spelling { opcode, .. }) = prefix.spelling() {
            let takes_digits = matches!(opcode, 0x0B | 0x0C | 0x0E | 0x51 | 0x53);
            let ends = ends_word(rest)
                || ["K{", "К{", "ВП"]
                    .iter()
                    .any(|glued| rest.starts_with(glued))
                || (takes_digits && rest.starts_with(|c: char| c.is_ascii_digit()))
                || (!c.is_alphanumeric() && rest.starts_with(char::is_uppercase));
            found = Some((opcode, spelt)).filter(|_| ends).or(found);
        }
    }
    let (opcode, spelt) = found.filter(|&(opcode, spelt)| opcode > 0x0A && !is_prose(spelt))?;
    let keys = Key::for_opcode(opcode)?.to_vec();
    let kind = match opcode {
        0x40..0x50 => Kind::Store(Register::new(opcode & 15)?),
        0x50..=0x53 | 0x80..0x90 | 0xA0..0xB0 => Kind::Control(keys),
        0x70..0x80 | 0x90..0xA0 | 0xC0..0xD0 | 0xE0.. => return None,
        _ => Kind::Operation(keys),
    };
    Some((kind, spelt.len()))
}

/// Whether a spelling of an instruction is more likely a word or a mark: `по`, `Enter`, `:`.
fn is_prose(spelt: &str) -> bool {
    let mut chars = spelt.chars();
    let (Some(first), rest) = (chars.next(), chars.as_str()) else {
        return true;
    };
    if rest.is_empty() {
        return !"+×xх÷/*↑↔π√".contains(first);
    }
    if spelt.contains(['[', ']']) {
        return false;
    }
    let has_prefix = "FKКk".contains(first) && rest.chars().count() > 1;
    let is_key = alike(spelt, "Cx")
        || ["Пх", "Пx", "хП", "xП", "Fπ"]
            .iter()
            .any(|key| spelt.starts_with(key));
    let is_word = rest.chars().all(|c| c.is_lowercase() || c == ' ') && first.is_alphabetic();
    // A Cyrillic П with a Latin register is no word, and M1 or МС is rarely a store.
    let is_mixed = first == 'П' && rest.is_ascii();
    let is_memory = "MМ".contains(first) && !rest.contains(['→', '>']);
    let is_lower_case = first.is_lowercase()
        && !is_key
        && !has_prefix
        && !rest.contains(['П', '↔', '→', '<', '^', '²']);
    (is_word && !has_prefix && !is_key && !is_mixed)
        || is_memory
        || is_lower_case
        || ["<>", "()", "(-)", "->", "±"].contains(&spelt)
}

/// A number that stands by itself or before a key, unlike those of `2-го` and `10x10`.
fn number(text: &str, follows_word: bool) -> Option<(Kind, usize)> {
    if follows_word && !text.starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let (keys, rest) = number::leading(text)?;
    let has_ending = rest
        .strip_prefix('-')
        .is_some_and(|rest| rest.starts_with(char::is_alphabetic));
    let stands_alone = (ends_word(rest) && !has_ending) || instruction(rest).is_some();
    stands_alone.then(|| (Kind::Number(keys), text.len() - rest.len()))
}

/// Letters and digits, with the hyphens and points between them: `кол-во`, `Р-ГРД-Г`, `e.g`.
fn word(text: &str) -> Option<(Kind, usize)> {
    let mut chars = text.char_indices();
    let end = chars.find(|&(at, c)| {
        let rest = &text[at + c.len_utf8()..];
        let joins = match c {
            '-' | '–' | '—' => !ends_word(rest),
            '.' => rest.starts_with(char::is_lowercase),
            _ => false,
        };
        !(c.is_alphanumeric() || (at > 0 && joins))
    });
    let word = &text[..end.map_or(text.len(), |(at, _)| at)];
    let lower = word
        .to_lowercase()
        .replace('ё', "е")
        .replace(['–', '—'], "-");
    (!word.is_empty()).then_some((Kind::Word(lower), word.len()))
}

fn mark(text: &str, first: char) -> (Kind, usize) {
    let points = text.len() - text.trim_start_matches('.').len();
    let (mark, length) = match first {
        '.' if points > 1 => ('…', points),
        _ if ["->", "=>"].iter().any(|arrow| text.starts_with(arrow)) => ('→', 2),
        _ if text.starts_with(":=") => ('=', 2),
        _ if text.starts_with("<=") => ('<', 2),
        '⇒' | '⟶' => ('→', first.len_utf8()),
        '«' | '»' | '“' | '”' | '„' | '\'' | '`' => ('"', first.len_utf8()),
        '≤' => ('<', first.len_utf8()),
        _ if fold_char(first) == Some('-') => ('-', first.len_utf8()),
        _ => (first, first.len_utf8()),
    };
    (Kind::Mark(mark), length)
}
