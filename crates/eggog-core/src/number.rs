//! The machine's numbers.

mod small;
mod text;

pub(crate) use text::parse_nibbles;

use crate::arithmetic::UNIT;
use crate::bcd;

/// The twelve nibbles of a number, as the machine's memory holds them.
///
/// −1.25·10⁻³ is `Digits { sign: 9, mantissa: 0x1250_0000, exponent: 0x997 }`. Any nibble may be
/// A to F, and programs use that.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Digits {
    /// One nibble: 0 for plus, 9 for minus.
    pub sign: u8,
    /// Eight nibbles, with the point after the first.
    pub mantissa: u32,
    /// Three nibbles, in ten's complement.
    pub exponent: u16,
}

impl Digits {
    /// The sign as the top digit above the mantissa.
    pub(crate) const fn word(self) -> u64 {
        (self.sign as u64) << 32 | self.mantissa as u64
    }

    pub(crate) const fn from_word(word: u64, exponent: u16) -> Self {
        Self {
            sign: bcd::top(word) as u8,
            mantissa: word as u32,
            exponent,
        }
    }

    pub(crate) const fn first(self) -> u8 {
        (self.mantissa >> 28) as u8
    }

    /// The exponent's hundreds digit: 0 or 9 unless the number has overflowed.
    pub(crate) const fn hundreds(self) -> u16 {
        self.exponent >> 8
    }

    /// Whether the display can show the exponent: −99 to 99.
    pub(crate) const fn is_in_range(self) -> bool {
        matches!(self.exponent, 0..=0x0FF | 0x901..=0x9FF)
    }

    /// The exponent's value, −500 to 499, if its digits are decimal.
    const fn power(self) -> i32 {
        let exponent = bcd::unpack(self.exponent as u32) as i32;
        if exponent < 500 {
            exponent
        } else {
            exponent - 1000
        }
    }

    const fn is_decimal(self) -> bool {
        matches!(self.sign, 0 | 9)
            && bcd::is_decimal(self.mantissa as u64)
            && bcd::is_decimal(self.exponent as u64)
    }
}

/// An ordinary number in binary: `coefficient` · 10^(`power` − 7).
#[derive(Clone, Copy)]
pub(crate) struct Decimal {
    /// Eight digits with a sign, or zero.
    pub coefficient: i32,
    pub power: i32,
}

/// A power as three digits in ten's complement.
const fn exponent_of(power: i32) -> u16 {
    bcd::pack(power.rem_euclid(1000) as u32) as u16
}

/// The same for the powers of ordinary numbers, by their low byte.
static EXPONENTS: [u16; 256] = {
    let (mut exponents, mut byte) = ([0; 256], 0);
    while byte < 256 {
        exponents[byte] = exponent_of(byte as i8 as i32);
        byte += 1;
    }
    exponents
};

impl Decimal {
    const fn digits(self) -> Digits {
        Digits {
            sign: if self.coefficient < 0 { 9 } else { 0 },
            mantissa: bcd::pack(self.coefficient.unsigned_abs()),
            exponent: EXPONENTS[self.power as u8 as usize],
        }
    }
}

/// Whatever a register can hold: any twelve nibbles.
///
/// Two numbers are equal when their nibbles are, so the pointer `00000012` is not the number 12.
/// [`Display`](core::fmt::Display) writes the nibbles, and [`FromStr`](core::str::FromStr) reads
/// either those or a number as people type it.
///
/// ```
/// use eggog_core::Number;
///
/// let number: Number = "-0,15".parse()?;
/// assert_eq!(number.to_string(), "9:15000000:999");
///
/// let message: Number = "0:E8900000:002".parse()?;
/// assert!(!message.is_ordinary());
/// assert_eq!(message.readable().to_string(), "E89");
/// # Ok::<(), eggog_core::ParseError>(())
/// ```
// An ordinary number is always kept as a `Decimal`, power above coefficient, so that arithmetic on it
// is plain integer work. Any other is kept as its nibbles under the `RAW` flag.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Number(u64);

const RAW: u64 = 1 << 63;

impl Number {
    /// `0:00000000:000`.
    pub const ZERO: Self = Self(0);
    /// `0:10000000:000`.
    pub const ONE: Self = Self::ordinary(10_000_000, 0);

    /// The caller promises eight digits and a power within ±99, or all zeros.
    pub(crate) const fn ordinary(coefficient: i32, power: i32) -> Self {
        Self((power as u16 as u64) << 32 | coefficient as u32 as u64)
    }

    /// From eight digits and any power, which wraps modulo 1000 as the machine's does.
    #[inline]
    pub(crate) fn scaled(coefficient: i32, power: i32) -> Self {
        #[cold]
        fn overflowed(decimal: Decimal) -> Number {
            Digits {
                exponent: exponent_of(decimal.power),
                ..decimal.digits()
            }
            .into()
        }
        match power {
            -99..=99 => Self::ordinary(coefficient, power),
            _ => overflowed(Decimal { coefficient, power }),
        }
    }

    #[inline]
    pub(crate) const fn decimal(self) -> Option<Decimal> {
        if !self.is_ordinary() {
            return None;
        }
        Some(Decimal {
            coefficient: self.0 as i32,
            power: (self.0 >> 32) as i16 as i32,
        })
    }

    /// Whether the manual knows such a number: decimal digits, no leading zero, an exponent within
    /// ±99; or a plain zero.
    #[inline]
    pub const fn is_ordinary(self) -> bool {
        self.0 & RAW == 0
    }

    /// Whether it is ordinary, with a power from 0 to 7.
    #[inline]
    pub(crate) const fn shows_without_exponent(self) -> bool {
        self.0 >> 32 < 8
    }

    /// Their coefficients, if both are ordinary with a power of 0.
    #[inline]
    pub(crate) fn both_below_ten(y: Self, x: Self) -> Option<(i32, i32)> {
        ((y.0 | x.0) >> 32 == 0).then_some((y.0 as i32, x.0 as i32))
    }

    /// The nibbles.
    #[inline]
    pub const fn digits(self) -> Digits {
        match self.decimal() {
            Some(decimal) => decimal.digits(),
            None => split(self.0),
        }
    }

    #[inline]
    const fn from_digits(digits: Digits) -> Self {
        let bits = join(digits);
        let digits = split(bits);
        if digits.first() == 0 || !digits.is_decimal() || !digits.is_in_range() {
            return if bits == 0 {
                Self::ZERO
            } else {
                Self(RAW | bits)
            };
        }
        let magnitude = bcd::unpack(digits.mantissa) as i32;
        Self::ordinary(
            if digits.sign == 0 {
                magnitude
            } else {
                -magnitude
            },
            digits.power(),
        )
    }

    /// The nibbles in the low 48 bits: exponent, sign, mantissa.
    pub const fn to_bits(self) -> u64 {
        join(self.digits())
    }

    /// The inverse of [`Number::to_bits`]. Higher bits are ignored.
    pub fn from_bits(bits: u64) -> Self {
        split(bits).into()
    }

    /// `coefficient` · 10^`power_of_ten`, if eight digits and an exponent within ±99 can hold it.
    pub fn from_decimal(coefficient: i64, power_of_ten: i32) -> Option<Self> {
        let Some(last_place) = coefficient.unsigned_abs().checked_ilog10() else {
            return Some(Self::ZERO);
        };
        let power = power_of_ten.checked_add(last_place as i32)?;
        let widened = i128::from(coefficient) * 10_000_000;
        let unit = 10_i128.pow(last_place);
        (widened % unit == 0 && (-99..=99).contains(&power))
            .then(|| Self::ordinary((widened / unit) as i32, power))
    }

    /// The value as a coefficient and a power of ten, unless a nibble is not decimal.
    pub fn to_decimal(self) -> Option<(i64, i32)> {
        if let Some(Decimal { coefficient, power }) = self.decimal() {
            return Some((coefficient.into(), power - 7));
        }
        let digits = self.digits();
        let magnitude = i64::from(bcd::unpack(digits.mantissa));
        let coefficient = if digits.sign == 0 {
            magnitude
        } else {
            -magnitude
        };
        digits
            .is_decimal()
            .then(|| (coefficient, digits.power() - 7))
    }

    /// A whole number, if eight digits can hold it.
    #[inline]
    pub fn from_integer(value: i32) -> Option<Self> {
        match value {
            -9..=9 => Some(Self::ordinary(value * UNIT as i32, 0)),
            _ => Self::from_decimal(value.into(), 0),
        }
    }

    /// The value, if it is whole and fits. Leading zeros do no harm, so this reads pointers too.
    #[inline]
    pub fn to_integer(self) -> Option<i64> {
        // One digit is the usual case, and dividing by a constant is several times quicker.
        match self.decimal() {
            Some(x) if x.power == 0 => exact_quotient(x.coefficient.into(), UNIT.into()),
            _ => self.to_any_integer(),
        }
    }

    fn to_any_integer(self) -> Option<i64> {
        let (coefficient, power) = self.to_decimal()?;
        if coefficient == 0 {
            return Some(0);
        }
        let scale = 10_i64.checked_pow(power.unsigned_abs())?;
        match power {
            0.. => coefficient.checked_mul(scale),
            _ => exact_quotient(coefficient, scale),
        }
    }

    /// With leading zeros shifted out, as a recall leaves it in X. Any zero becomes the plain one.
    #[must_use]
    #[inline]
    pub const fn normalised(self) -> Self {
        if self.is_ordinary() {
            return self;
        }
        let digits = self.digits();
        if digits.mantissa == 0 {
            return Self::ZERO;
        }
        let zeros = digits.mantissa.leading_zeros() / 4;
        let exponent = bcd::subtract_exponents(digits.exponent, zeros as u16);
        Self::from_digits(Digits {
            mantissa: digits.mantissa << (4 * zeros),
            exponent,
            ..digits
        })
    }

    /// The sign nibble taken from nine, as `/-/` does: zero gets a sign too.
    #[inline]
    pub(crate) fn negated(self) -> Self {
        self.ordinary_negated()
            .unwrap_or_else(|| self.with_sign(9_u8.wrapping_sub(self.digits().sign)))
    }

    /// The same, if the result is ordinary.
    #[inline]
    pub(crate) fn ordinary_negated(self) -> Option<Self> {
        let x = self.decimal().filter(|x| x.coefficient != 0)?;
        Some(Self::ordinary(-x.coefficient, x.power))
    }

    #[inline]
    pub(crate) fn magnitude(self) -> Self {
        match self.decimal() {
            Some(x) => Self::ordinary(x.coefficient.abs(), x.power),
            None => self.with_sign(0),
        }
    }

    #[inline]
    pub(crate) const fn sign(self) -> u8 {
        match self.decimal() {
            Some(x) if x.coefficient < 0 => 9,
            Some(_) => 0,
            None => split(self.0).sign,
        }
    }

    #[inline]
    pub(crate) const fn mantissa(self) -> u32 {
        match self.decimal() {
            Some(x) => bcd::pack(x.coefficient.unsigned_abs()),
            None => self.0 as u32,
        }
    }

    /// Whether all eight digits are zeros, whatever the sign and the exponent.
    #[inline]
    pub(crate) const fn is_zero(self) -> bool {
        self.0 as u32 == 0
    }

    pub(crate) fn with_sign(self, sign: u8) -> Self {
        Digits {
            sign,
            ..self.digits()
        }
        .into()
    }

    pub(crate) fn with_exponent(self, exponent: u16) -> Self {
        Digits {
            exponent,
            ..self.digits()
        }
        .into()
    }
}

impl From<Digits> for Number {
    /// Bits beyond the twelve nibbles are ignored.
    #[inline]
    fn from(digits: Digits) -> Self {
        Self::from_digits(digits)
    }
}

#[inline]
fn exact_quotient(dividend: i64, divisor: i64) -> Option<i64> {
    (dividend % divisor == 0).then(|| dividend / divisor)
}

const fn join(digits: Digits) -> u64 {
    (digits.exponent as u64 & 0xFFF) << 36 | digits.word() & bcd::mask(bcd::WORD)
}

const fn split(bits: u64) -> Digits {
    Digits::from_word(bits & bcd::mask(bcd::WORD), (bits >> 36) as u16 & 0xFFF)
}
