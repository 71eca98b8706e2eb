//! The chessboard, which two of the games share.

use std::{fmt, iter};

use crate::{Board, Cell, Ground, Square};

/// A square of the chessboard: a1 is 0, b1 is 1, h8 is 63.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spot(u8);

/// A set of squares, with a bit for each.
pub(crate) type Spots = u64;

static KING_MOVES: [Spots; 64] = reach(Way::King);
static KNIGHT_MOVES: [Spots; 64] = reach(Way::Knight);
static DIAGONALS: [[Spots; 64]; 2] = [reach(Way::Rising), reach(Way::Falling)];

/// A way to go on an empty board. The last two are the diagonals, seen from left to right.
#[derive(Clone, Copy)]
enum Way {
    King,
    Knight,
    Rising,
    Falling,
}

/// For each square, the others that lie that way from it.
const fn reach(way: Way) -> [Spots; 64] {
    let mut table = [0; 64];
    let mut pair: isize = 0;
    while pair < 64 * 64 {
        let (from, to) = (pair / 64, pair % 64);
        let (across, up) = (to % 8 - from % 8, to / 8 - from / 8);
        let is_reached = match way {
            Way::King => across.abs() <= 1 && up.abs() <= 1,
            Way::Knight => (across * up).abs() == 2,
            Way::Rising => across == up,
            Way::Falling => across == -up,
        };
        if from != to && is_reached {
            table[from as usize] |= 1 << to;
        }
        pair += 1;
    }
    table
}

impl Spot {
    pub const BITS: u32 = 6;
    pub const H8: Self = Self(63);

    /// Files and ranks count from 1, as the programs have them.
    pub fn new(file: u8, rank: u8) -> Option<Self> {
        let on_board = (1..=8).contains(&file) && (1..=8).contains(&rank);
        on_board.then(|| Self((rank - 1) * 8 + file - 1))
    }

    /// From the lowest [`Spot::BITS`] bits.
    pub const fn from_bits(bits: u128) -> Self {
        Self(bits as u8 % 64)
    }

    pub const fn to_bits(self) -> u128 {
        self.0 as u128
    }

    pub const fn file(self) -> u8 {
        self.0 % 8 + 1
    }

    pub const fn rank(self) -> u8 {
        self.0 / 8 + 1
    }

    pub const fn is_dark(self) -> bool {
        (self.file() + self.rank()).is_multiple_of(2)
    }

    pub const fn alone(self) -> Spots {
        1 << self.0
    }

    pub const fn is_in(self, spots: Spots) -> bool {
        spots & self.alone() != 0
    }

    /// How many files and how many ranks away the other is.
    pub const fn offset(self, other: Self) -> (u8, u8) {
        (
            self.file().abs_diff(other.file()),
            self.rank().abs_diff(other.rank()),
        )
    }

    pub fn king_moves(self) -> Spots {
        KING_MOVES[usize::from(self.0)]
    }

    pub fn knight_moves(self) -> Spots {
        KNIGHT_MOVES[usize::from(self.0)]
    }

    /// Along each diagonal, up to and including the first occupied square.
    pub fn bishop_moves(self, occupied: Spots) -> Spots {
        let along = |diagonals: &[Spots; 64]| {
            let line = diagonals[usize::from(self.0)];
            let below = line & occupied & (self.alone() - 1);
            let above = line & occupied & !below;
            // Subtracting the nearest piece below flips every bit from it to the nearest one above.
            let lowest = 1 << (below | 1).ilog2();
            line & (above ^ above.wrapping_sub(lowest))
        };
        along(&DIAGONALS[0]) | along(&DIAGONALS[1])
    }

    pub const fn cell(self) -> Cell {
        Cell {
            column: self.file() - 1,
            row: 8 - self.rank(),
        }
    }

    /// The inverse of [`Spot::cell`]. A cell beyond the board wraps round.
    pub const fn of(cell: Cell) -> Self {
        Self((7 - cell.row % 8) * 8 + cell.column % 8)
    }

    /// The two squares of a move from square to square.
    pub fn ends(chosen: crate::Move) -> Option<(Self, Self)> {
        Some((Self::of(chosen.from?), Self::of(chosen.to?)))
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.file() - 1), self.rank())
    }
}

/// The members of a set, from a1 on.
pub(crate) fn each(mut spots: Spots) -> impl Iterator<Item = Spot> {
    iter::from_fn(move || {
        let first = (spots != 0).then(|| Spot(spots.trailing_zeros() as u8))?;
        spots &= spots - 1;
        Some(first)
    })
}

pub(crate) fn empty_board() -> Board {
    let squares = each(Spots::MAX).map(|spot| Square {
        cell: spot.cell(),
        name: spot.to_string(),
    });
    Board::new(Ground::Chequered, squares)
}
