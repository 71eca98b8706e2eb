//! Bytes to text, in whichever encoding a listing was saved.

use eggog_program::spelling::lookup;
use encoding_rs::{Encoding, IBM866, KOI8_R, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1251};
use unicode_normalization::UnicodeNormalization;

use crate::colours;

/// How many bytes are looked at to tell the encoding.
const SAMPLE: usize = 1 << 16;
/// The bytes of a short line.
const LINE: usize = 16;
/// UTF-8 may have one stray byte for so many good ones beyond ASCII.
const GOOD_BYTES_PER_STRAY: usize = 8;
/// A text may have so many control characters, and one more for every [`BYTES_PER_CONTROL`].
const FREE_CONTROLS: usize = 8;
const BYTES_PER_CONTROL: usize = 20;

/// Decodes a text file: UTF-8, UTF-16 or UTF-32 with or without a byte-order mark, Windows-1251,
/// KOI8-R or CP866. Every line end becomes `\n`, and a terminal's colour codes are dropped. Gives
/// `None` for a file that is not text.
///
/// ```
/// assert_eq!(eggog_listing::decode(b"\xc8\xcf1\r\n\xd1/\xcf").unwrap(), "ИП1\nС/П");
/// ```
pub fn decode(bytes: &[u8]) -> Option<String> {
    let text = utf32(bytes).unwrap_or_else(|| encoding(bytes).decode(bytes).0.into_owned());
    let text = colours::strip(&text);
    // DOS ends a text with ^Z, and some editors pad it with zeros.
    let text = (text.trim_start_matches('\u{feff}')).trim_end_matches(['\0', '\u{1a}']);
    let controls = text.matches(|c: char| c.is_control() && !c.is_whitespace());
    if text.contains('\0') || controls.count() > FREE_CONTROLS + text.len() / BYTES_PER_CONTROL {
        return None;
    }
    let line_ends = ['\r', '\u{c}', '\u{85}', '\u{2028}', '\u{2029}'];
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n");
    Some(text.replace(line_ends, "\n").nfc().collect())
}

/// The library has no UTF-32. Each of its characters has a zero byte, so other files soon fail as it.
fn utf32(bytes: &[u8]) -> Option<String> {
    let (units, []) = bytes.as_chunks() else {
        return None;
    };
    let mut orders = [u32::from_le_bytes, u32::from_be_bytes].into_iter();
    orders.find_map(|value| units.iter().map(|&u| char::from_u32(value(u))).collect())
}

/// The encoding of a file that has no byte-order mark.
fn encoding(bytes: &[u8]) -> &'static Encoding {
    // UTF-16 shows in its high bytes: 00 for ASCII and 04 for Cyrillic.
    let (units, _) = bytes[..bytes.len().min(SAMPLE)].as_chunks::<2>();
    let small = |half: usize| units.iter().filter(|u| matches!(u[half], 0 | 4)).count();
    let is_high = |half| small(half) > (units.len() / 2).max(4 * small(1 - half));
    let strays: usize = bytes.utf8_chunks().map(|chunk| chunk.invalid().len()).sum();
    let beyond_ascii = bytes.iter().filter(|byte| !byte.is_ascii()).count();
    if is_high(1) {
        UTF_16LE
    } else if is_high(0) {
        UTF_16BE
    } else if beyond_ascii - strays >= GOOD_BYTES_PER_STRAY * strays {
        UTF_8
    } else {
        // The sample starts with the line of the first byte that tells the code pages apart.
        let ascii = bytes.iter().take_while(|byte| byte.is_ascii()).count();
        let rest = &bytes[ascii.saturating_sub(LINE)..];
        let sample = &rest[..rest.len().min(SAMPLE)];
        let pages = [WINDOWS_1251, KOI8_R, IBM866].into_iter();
        let page = pages.min_by_key(|page| -plausibility(&page.decode(sample).0));
        page.unwrap_or(WINDOWS_1251)
    }
}

/// Prose is told by its letters. A listing is too unlike Russian for that, but its mnemonics read
/// in one code page only, and so each counts as much as three common letters.
fn plausibility(text: &str) -> i64 {
    let letter = |c: char| match c.to_lowercase().next().unwrap_or(c) {
        'о' | 'е' | 'а' | 'и' | 'н' | 'т' | 'с' | 'в' | 'л' | 'п' => 2,
        'р' | 'к' | 'м' | 'д' | 'у' | 'я' | 'ы' | 'ь' => 1,
        'б' | 'г' | 'з' | 'ч' | 'х' | 'й' | 'ж' | '\0'..='\x7f' => 0,
        '–' | '—' | '«' | '»' | '•' | '√' | '≥' | '÷' | '²' | '\u{a0}' => 0,
        _ => -2,
    };
    let words = text.split(|c: char| c.is_whitespace() || ".:|[]".contains(c));
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    let pairs = words.windows(2).map(<[&str]>::concat);
    let mnemonics = (words.iter().map(|&word| word.to_owned()).chain(pairs))
        .filter(|name| !name.is_ascii() && name.chars().nth(1).is_some())
        .filter(|name| lookup(name).is_some());
    text.chars().map(letter).sum::<i64>() + 6 * mnemonics.count() as i64
}
