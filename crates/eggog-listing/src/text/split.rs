//! Cutting the text between two printed addresses into as many steps as they say.

use eggog_program::letters::is_blank;
use eggog_program::spelling::{MAX_WORDS, parse_code};

use super::candidate::{Candidate, Layout};
use super::cell::{Cell, Doubt, Role, cut, digits, is_number, is_wordy, pieces, wide};
use super::context::read_wide;
use super::page::{Page, around, stretch, trim, uncommented, words};

/// So many steps that the addresses skip are a gap between two blocks, and not a few lost ones.
const MIN_GAP: usize = 10;
/// The most codes in a table's row that are checked against its keys: those of a long number.
const MAX_CODES: usize = 13;

/// A table has codes if more than so many of a hundred rows do.
const CODED_ROWS_PERCENT: usize = 60;

/// A printed address and the text that follows it.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    pub address: usize,
    pub label: &'a str,
    pub text: &'a str,
    /// Whether the address is known only from the neighbours'.
    pub misnumbered: bool,
}

impl<'a> Entry<'a> {
    pub fn new(address: usize, label: &'a str, text: &'a str) -> Self {
        Self {
            address,
            label,
            text,
            misnumbered: false,
        }
    }

    pub fn misnumbered(mut self) -> Self {
        self.misnumbered = true;
        self
    }
}

/// Cuts up entries with rising addresses. There must be at least one.
pub(super) fn candidate<'a>(
    layout: Layout,
    page: &'a Page,
    entries: &[Entry<'a>],
) -> Candidate<'a> {
    let strides = entries.windows(2).map(|e| e[1].address - e[0].address);
    let is_grid = 2 * strides.clone().filter(|&stride| stride <= 2).count() < entries.len() - 1
        || entries.len() == 1;
    let most = |test: &dyn Fn(&Entry) -> bool| {
        100 * entries.iter().filter(|it| test(it)).count() > CODED_ROWS_PERCENT * entries.len()
    };
    let is_dump = is_grid && most(&|entry| words(entry.text).take(MAX_WORDS + 1).all(is_code));
    let has_codes = is_dump
        || match is_grid {
            false => most(&|entry| words(entry.text).take(MAX_WORDS + 1).any(is_code)),
            // Long numbers make a table's rows as wide as a grid's.
            true => {
                entries.len() > 1 && most(&|entry| agreeing_codes(trim(entry.text), None).is_some())
            }
        };

    let is_key = |word: &str| !is_wordy(word) || reads(word);
    let with_keys = entries
        .iter()
        .filter(|e| words(e.text).nth(1).is_some_and(is_key));
    let has_keys = has_codes && 2 * with_keys.count() > entries.len();

    let (mut cells, mut addresses, mut role) = (Vec::new(), 0, Role::default());
    for (entry, steps) in entries.iter().zip(strides.map(Some).chain([None])) {
        let text = trim(entry.text);
        let mut row = match (has_codes, steps) {
            (true, _) if is_dump => Some(codes(text)),
            (true, _) => keys_and_codes(text, steps, has_keys),
            (false, Some(1)) => Some(single(text)),
            (false, None) if !is_grid => Some(last(text)),
            _ => None,
        }
        .unwrap_or_else(|| keys(text, steps, role));
        let has_gap = steps.is_some_and(|steps| steps >= row.len() + MIN_GAP) && !row.is_empty();
        let fits = has_gap || steps.is_none_or(|steps| steps == row.len());
        if entry.misnumbered || !fits && row.len() > 1 || !fits && is_grid {
            row = row.iter().map(|c| c.doubted(Doubt::Placed)).collect();
        }
        if let Some(steps) = steps {
            for cell in row.iter_mut().skip(steps) {
                cell.doubt = Some(Doubt::Surplus);
            }
            let doubt = Some(if has_gap { Doubt::Gap } else { Doubt::Lost });
            let empty = Cell::new(&text[text.len()..]);
            row.resize(row.len().max(steps), Cell { doubt, ..empty });
        }
        addresses += usize::from(entries.len() > 1 && fits && !text.is_empty());
        role = (row.iter()).fold(role, |role, cell| {
            role.after(cell.exact(role).map(|it| it.0))
        });
        cells.extend(row);
    }
    let places =
        (entries.iter()).flat_map(|entry| [entry.label, entry.text].map(|it| page.span(it)));
    let span = places
        .reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))
        .unwrap_or_default();
    Candidate::new(page, layout, span, entries[0].address, cells, addresses)
}

fn reads(text: &str) -> bool {
    Role::Address.read(text).is_some() || wide(text).is_some()
}

fn is_code(word: &str) -> bool {
    parse_code(word).is_some()
}

/// One step, which a remark may follow.
fn single(text: &str) -> Vec<Cell<'_>> {
    let text = trim(uncommented(text));
    let step = (!reads(text)).then(|| {
        let is_remark = |piece: &&str| {
            let rest = around(text, piece).1;
            let is_apart = rest.starts_with('\t') || rest.chars().take(2).all(is_blank);
            let first = words(rest).next().unwrap_or(rest);
            let is_aside = first.starts_with(['(', '—', '–', '-', '=']) || is_apart;
            let is_phrase = is_wordy(rest) || words(rest).nth(2).is_some() && piece.ends_with('.');
            is_phrase && (is_aside || !reads(first)) || is_apart && !reads(first)
        };
        let start = words(text).next()?;
        let heads = words(text).take(MAX_WORDS).map(|w| stretch(text, start, w));
        let heads: Vec<&str> = heads.filter(is_remark).collect();
        (heads.iter().rfind(|head| reads(head)).or(heads.first())).copied()
    });
    vec![Cell::new(step.flatten().unwrap_or(text))]
}

/// The last entry of a column: one step, or a jump and its address, or nothing.
fn last(text: &str) -> Vec<Cell<'_>> {
    let is_jump = |piece| Role::default().after(Role::default().read(piece).map(|read| read.0));
    match pieces(text)[..] {
        [] => Vec::new(),
        [jump, to] if is_jump(jump) == Role::Address && reads(to) => {
            [jump, to].map(Cell::new).into()
        }
        ref all @ [first, ..] if wide(first).is_some() => {
            all.iter().copied().map(Cell::new).collect()
        }
        _ => single(text),
    }
}

/// The cells of some pieces. A number where an instruction belongs is a step for each of its keys.
pub(super) fn keyed<'a>(pieces: &[&'a str], mut role: Role) -> Vec<Cell<'a>> {
    let mut cells = Vec::from_iter(pieces.iter().copied().map(Cell::new));
    let mut keyed = Vec::new();
    read_wide(&mut cells);
    for cell in cells {
        let opcode = cell.exact(role).map(|(opcode, _)| opcode);
        if opcode.is_none() && is_number(cell.text) && role != Role::Address {
            keyed.extend(digits(cell.text));
        } else {
            keyed.push(cell);
        }
        role = role.after(opcode);
    }
    keyed
}

/// A row of instructions. Of the ways to cut it, the one that gives the right number is taken.
fn keys(text: &str, steps: Option<usize>, role: Role) -> Vec<Cell<'_>> {
    let mut joined = pieces(text);
    if let Some(remark) = joined.iter().position(|p| !reads(p) && is_wordy(p))
        && steps.map_or(!joined[remark..].iter().any(|p| reads(p)), |n| n == remark)
    {
        joined.truncate(remark);
    }
    let columns = |rule| text.split(rule).map(trim);
    let cuts = [
        columns("\t").filter(|cell| !cell.is_empty()).collect(),
        columns("  ").filter(|cell| !cell.is_empty()).collect(),
        joined.clone(),
        cut(text, true),
        words(text).collect(),
        columns("\t").collect::<Vec<_>>(),
    ];
    let fitting = cuts.into_iter().filter(|cut| Some(cut.len()) == steps);
    let cut = fitting.min_by_key(|cut| cut.iter().filter(|piece| !reads(piece)).count());
    let keyed = keyed(&joined, role);
    match cut {
        // Nothing counts the steps of the last row, and a lone `10` in it is no code.
        None if steps.map_or(joined.contains(&"10"), |steps| steps == keyed.len()) => keyed,
        _ => cut.unwrap_or(joined).into_iter().map(Cell::new).collect(),
    }
}

/// A row of a hex dump.
fn codes(text: &str) -> Vec<Cell<'_>> {
    words(text).map(Cell::of_code).collect()
}

/// A table's row, with the codes before or after the keys. The codes count; the keys check them.
fn keys_and_codes(text: &str, steps: Option<usize>, has_keys: bool) -> Option<Vec<Cell<'_>>> {
    let words: Vec<&str> = words(text).take(2).collect();
    // A spreadsheet writes the code 07 as 7.
    if let [key, code, ..] = words[..]
        && let (true, &[digit @ b'0'..=b'9']) = (key == code, code.as_bytes())
    {
        return Some(vec![Cell::coded(code, digit - b'0')]);
    }
    if let Some(cell) = with_blank_digit(text).filter(|_| steps.is_none_or(|steps| steps == 1)) {
        return Some(vec![cell]);
    }
    if let Some(cells) = agreeing_codes(text, steps) {
        return Some(cells);
    }
    // All the codes that the addresses have room for are taken, whatever the keys say.
    let several = steps
        .filter(|&steps| steps > 1)
        .and_then(|steps| runs_of_codes(text, steps).next());
    if let Some((_, cells)) = several {
        return Some(cells.iter().map(|it| it.doubted(Doubt::Keys)).collect());
    }
    let (_, cells) = runs_of_codes(text, 1).next()?;
    let doubt = has_keys.then_some(Doubt::Keys);
    let cell = Cell { doubt, ..cells[0] };
    Some(vec![if has_keys {
        Cell { text, ..cell }
    } else {
        cell
    }])
}

/// `FВx 0`: the display shows the digit F as a blank, so that is the code 0F.
fn with_blank_digit(text: &str) -> Option<Cell<'_>> {
    let zero = words(text).take(MAX_WORDS + 1).find(|&word| word == "0")?;
    let cell = Cell::coded(zero, 0x0F);
    let (before, after) = around(text, zero);
    let keys = if before.is_empty() { after } else { before };
    agree(trim(keys), &[cell]).then_some(cell)
}

/// The longest run of codes in a row that its keys give, within the room that the addresses leave.
fn agreeing_codes(text: &str, steps: Option<usize>) -> Option<Vec<Cell<'_>>> {
    let counts = (1..=steps.unwrap_or(MAX_CODES).min(MAX_CODES)).rev();
    let mut runs = counts.flat_map(|count| runs_of_codes(text, count));
    runs.find_map(|(keys, cells)| agree(keys, &cells).then_some(cells))
}

/// Each run of so many codes in a row, and the keys before it or else after it.
fn runs_of_codes(text: &str, count: usize) -> impl Iterator<Item = (&str, Vec<Cell<'_>>)> {
    let words: Vec<&str> = words(text).take(count * (MAX_WORDS + 1)).collect();
    (0..(words.len() + 1).saturating_sub(count)).filter_map(move |at| {
        let run = &words[at..at + count];
        run.iter()
            .all(|word| Cell::of_code(word).code.is_some())
            .then_some(())?;
        let run = stretch(text, run[0], run[count - 1]);
        let (before, after) = around(text, run);
        Some((trim(if at == 0 { after } else { before }), codes(run)))
    })
}

/// Whether the keys, up to any remark, give the codes.
fn agree(keys: &str, codes: &[Cell]) -> bool {
    let Some((code, more)) = codes.split_first() else {
        return true;
    };
    let gives = |head: &str| {
        let readings =
            [Role::Instruction, Role::Address].map(|r| [r.read(head), r.read_keys(head)]);
        let mut opcodes = readings.into_iter().flatten().flatten();
        opcodes.any(|(opcode, _)| Some(opcode) == code.code)
    };
    let spells_number = words(keys)
        .next()
        .filter(|word| word.len() > 1 && is_number(word))
        .is_some_and(|word| {
            codes
                .split_at_checked(word.len())
                .is_some_and(|(own, more)| {
                    digits(word)
                        .map(|cell| cell.code)
                        .eq(own.iter().map(|cell| cell.code))
                        && agree(trim(around(keys, word).1), more)
                })
        });
    spells_number
        || words(keys).take(MAX_WORDS).any(|word| {
            let rest = around(keys, word).1;
            gives(&keys[..keys.len() - rest.len()]) && agree(trim(rest), more)
        })
}
