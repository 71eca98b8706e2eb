//! The condition of a breakpoint.

use std::cell::LazyCell;
use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use eggog_core::{Machine, Number};

use crate::letters::fold_char;
use crate::words::unquoted;
use crate::{Diagnostic, State, error, printable};

use super::Place;

/// Comparisons of places and numbers, joined by `and` and `or`; `and` binds tighter.
///
/// ```
/// use eggog_core::{Machine, Model};
/// use eggog_program::Predicate;
///
/// let predicate: Predicate = "x>=0 and r0 != 1,5".parse()?;
/// assert_eq!(predicate.to_string(), "X ≥ 0 and R0 ≠ 1.5");
/// assert!(predicate.holds(&Machine::new(Model::Mk61)));
/// # Ok::<(), eggog_program::Diagnostic>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Predicate {
    alternatives: Vec<Vec<Comparison>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Comparison {
    Numbers(Operand, &'static Relation, Operand),
    /// The display's text, trimmed, is or is not this.
    Display(&'static Relation, String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Operand {
    Place(Place),
    Number(Number),
}

#[derive(Debug, PartialEq, Eq)]
struct Relation {
    /// The first is the one that is written.
    spellings: &'static [&'static str],
    accepts: &'static [Ordering],
}

/// A relation comes before those whose spellings are part of its own.
static RELATIONS: [Relation; 6] = {
    use Ordering::{Equal, Greater, Less};
    [
        Relation {
            spellings: &["≠", "!=", "<>"],
            accepts: &[Less, Greater],
        },
        Relation {
            spellings: &["≤", "<="],
            accepts: &[Less, Equal],
        },
        Relation {
            spellings: &["≥", ">="],
            accepts: &[Greater, Equal],
        },
        Relation {
            spellings: &["=", "=="],
            accepts: &[Equal],
        },
        Relation {
            spellings: &["<"],
            accepts: &[Less],
        },
        Relation {
            spellings: &[">"],
            accepts: &[Greater],
        },
    ]
};

impl Predicate {
    /// Whether it is true of a machine. A comparison with a register that the model lacks is false.
    pub fn holds(&self, machine: &Machine) -> bool {
        self.holds_with(|place| place.read(machine), &machine.display())
    }

    /// The same for either machine.
    pub fn holds_in(&self, state: &State) -> bool {
        match state {
            State::Pmk(machine) => self.holds(machine),
            State::Ekvm(ekvm) => self.holds_with(|place| place.read_state(state), &ekvm.readout()),
        }
    }

    /// The places that it reads, apart from the display.
    pub fn places(&self) -> impl Iterator<Item = Place> {
        let comparisons = self.alternatives.iter().flatten();
        let sides = comparisons.filter_map(|comparison| match *comparison {
            Comparison::Numbers(left, _, right) => Some([left, right]),
            Comparison::Display(..) => None,
        });
        sides.flatten().filter_map(|side| match side {
            Operand::Place(place) => Some(place),
            Operand::Number(_) => None,
        })
    }

    fn holds_with(
        &self,
        read: impl Fn(Place) -> Option<Number>,
        display: &dyn fmt::Display,
    ) -> bool {
        let shown = LazyCell::new(|| glyphs(&display.to_string()));
        let value = |operand| match operand {
            Operand::Place(place) => read(place).map(rank),
            Operand::Number(number) => Some(rank(number)),
        };
        let holds = |comparison: &Comparison| match comparison {
            &Comparison::Numbers(left, relation, right) => (value(left).zip(value(right)))
                .is_some_and(|(left, right)| relation.accepts.contains(&left.cmp(&right))),
            // The display puts a point after a whole number, and people leave it out.
            Comparison::Display(relation, text) => {
                let [shown, text] = [&*shown, text].map(|it| it.trim_end_matches('.'));
                relation.accepts.contains(&shown.cmp(text))
            }
        };
        self.alternatives.iter().any(|all| all.iter().all(holds))
    }
}

/// A display's text, trimmed, with one letter for all that look alike: `ЕГГОГ` is `EГГ0Г`.
fn glyphs(text: &str) -> String {
    let glyph = |letter| fold_char(letter).map_or(' ', |c| if c == ',' { '.' } else { c });
    text.trim().chars().map(glyph).collect()
}

/// Orders numbers by value, so that the pointer 00000007 equals 7. A hex digit lies above 9.
fn rank(number: Number) -> i64 {
    let digits = number.normalised().digits();
    if digits.mantissa == 0 {
        return 0;
    }
    // Exponents from 800 up are negative, in ten's complement.
    let exponent = i64::from(digits.exponent) + if digits.exponent < 0x800 { 0x1000 } else { 0 };
    let size = exponent << 32 | i64::from(digits.mantissa);
    if digits.sign == 0 { size } else { -size }
}

impl Operand {
    fn parse(text: &str) -> Result<Self, Diagnostic> {
        let text = text.trim();
        let operand = text
            .parse()
            .map(Self::Place)
            .or_else(|_| text.parse().map(Self::Number));
        operand.map_err(|_| {
            let text = printable(text);
            error!(
                "“{text}” is neither a number nor one of X, Y, Z, T, X1, X2 and R0 to RE",
                "«{text}» — не число, не X, Y, Z, T, X1, X2 и не регистр от R0 до RE"
            )
        })
    }
}

impl Comparison {
    fn parse(text: &str) -> Result<Self, Diagnostic> {
        for relation in &RELATIONS {
            let mut spellings = relation.spellings.iter().rev();
            if let Some((left, right)) = spellings.find_map(|sign| text.split_once(sign)) {
                return match &*left.trim().to_lowercase() {
                    "display" | "индикатор" => Self::display(relation, right.trim()),
                    _ => Ok(Self::Numbers(
                        Operand::parse(left)?,
                        relation,
                        Operand::parse(right)?,
                    )),
                };
            }
        }
        let text = printable(text.trim());
        Err(error!(
            "“{text}” compares nothing: write, say, R0 = 3 or X < 0",
            "в «{text}» нет сравнения: напишите, например, R0 = 3 или X < 0"
        ))
    }

    fn display(relation: &'static Relation, quoted: &str) -> Result<Self, Diagnostic> {
        let Some(text) = unquoted(quoted).filter(|_| matches!(relation.spellings[0], "=" | "≠"))
        else {
            return Err(error!(
                "the display is compared with a text in quotes, by = or ≠, as in display = \"666.\"",
                "индикатор сравнивается с текстом в кавычках знаком = или ≠, например display = \"666.\""
            ));
        };
        let text = glyphs(text);
        if let Some(stray) = text.chars().find(|&c| !"0123456789-LCГE. ".contains(c)) {
            let stray = printable(&stray.to_string());
            return Err(error!(
                "the display cannot show “{stray}”: it has only the digits, -, L, C, Г, E and the point",
                "индикатор не может показать «{stray}»: у него есть только цифры, -, L, C, Г, E и точка"
            ));
        }
        Ok(Self::Display(relation, text))
    }
}

impl FromStr for Predicate {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        let text = text.replace("&&", " and ").replace("||", " or ");
        // Blanks within quotes are places of the display, so they are kept.
        let words: Vec<_> = text.split(char::is_whitespace).collect();
        let is =
            |names: [&'static str; 2]| move |word: &&str| names.contains(&&*word.to_lowercase());
        let alternatives = words.split(is(["or", "или"])).map(|all| {
            let comparisons = all.split(is(["and", "и"]));
            comparisons
                .map(|words| Comparison::parse(&words.join(" ")))
                .collect()
        });
        Ok(Self {
            alternatives: alternatives.collect::<Result<_, _>>()?,
        })
    }
}

impl fmt::Display for Operand {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Place(place) => place.fmt(formatter),
            Self::Number(number) if number.to_decimal().is_some() => {
                number.readable().fmt(formatter)
            }
            Self::Number(number) => number.fmt(formatter),
        }
    }
}

impl fmt::Display for Predicate {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let write = |comparison: &Comparison| match comparison {
            Comparison::Numbers(left, relation, right) => {
                format!("{left} {} {right}", relation.spellings[0])
            }
            Comparison::Display(relation, text) => {
                format!("display {} \"{text}\"", relation.spellings[0])
            }
        };
        let join = |all: &Vec<Comparison>| all.iter().map(write).collect::<Vec<_>>().join(" and ");
        let alternatives: Vec<_> = self.alternatives.iter().map(join).collect();
        formatter.pad(&alternatives.join(" or "))
    }
}
