//! Bishop and knight: the hardest of the elementary mates, against a stubborn king.

mod position;

use std::sync::LazyLock;

use eggog_core::{Key, Machine};
use eggog_program::{Language, Message, message};

use self::position::Position;
use crate::chequered::{Spot, empty_board};
use crate::moves::digit_key;
use crate::program::{Stops, integer, number, store_integer};
use crate::setup::CROWDED;
use crate::{
    About, Board, Cell, Counter, Game, Invalid, Move, Outcome, Piece, Placed, Puzzle, Role,
};
use crate::{Setup, Text};

/// The registers for the file and the rank of each of [`PIECES`].
const HOLDERS: [(u8, u8); 4] = [(7, 8), (1, 2), (0, 0xA), (4, 5)];
const MOVES_LEFT: u8 = 3;
/// Which way the black king last tried first to step aside: −1 or 1.
const SIDE: u8 = 0xC;

const ALL_MOVES: i64 = 50;

static PIECES: [Piece; 4] = [
    Piece::single(
        "white-king",
        Text::new("White king", "Белый король"),
        '♔',
        Role::Player,
    ),
    Piece::single("bishop", Text::new("Bishop", "Слон"), '♗', Role::Player),
    Piece::single("knight", Text::new("Knight", "Конь"), '♘', Role::Player),
    Piece::single(
        "black-king",
        Text::new("Black king", "Чёрный король"),
        '♚',
        Role::Enemy,
    ),
];

const LETTERS: [Text; 3] = [
    Text::new("K", "Кр"),
    Text::new("B", "С"),
    Text::new("N", "К"),
];

static ABOUT: About = About {
    name: "chess-mate",
    source: include_str!("../../programs/chess-mate.eggog"),
    title: Text::new("Bishop and knight", "Мат слоном и конём"),
    blurb: Text::new(
        "Mate a stubborn king on h8 within fifty moves",
        "Поставьте мат упрямому королю на h8 за 50 ходов",
    ),
    credit: Text::new("A game by N. A. Avdeev (1986)", "Игра Н. А. Авдеева (1986)"),
    rules: Text::new(
        "You have a king, a bishop and a knight. Checkmate the calculator's king on h8, the top \
         right corner, within 50 moves. A mate anywhere else does not count, and nor does \
         stalemate.\n\n\
         The pieces move as in chess, and you may never leave one where the black king could take \
         it.\n\n\
         The black king steps down the board if it can, sideways if it must, and up as a last \
         resort. It shuns both of the bishop's diagonals, even behind another piece.\n\n\
         On the calculator, store the piece's new file and rank, 1 to 8, and press С/П. The king \
         lives in registers 7 and 8, the bishop in 1 and 2, the knight in 0 and A.",
        "У вас король, слон и конь. Поставьте королю калькулятора мат на поле h8, в правом верхнем \
         углу, не более чем за 50 ходов. Мат на другом поле не считается, пат тоже.\n\n\
         Фигуры ходят по-шахматному, и оставлять их под боем чёрного короля нельзя.\n\n\
         Чёрный король идёт вниз по доске, если может, вбок, если приходится, и вверх в крайнем \
         случае. Обеих диагоналей слона он избегает, даже за другой фигурой.\n\n\
         На калькуляторе запишите новые вертикаль и горизонталь фигуры, от 1 до 8, и нажмите С/П. \
         Король хранится в регистрах 7 и 8, слон — в 1 и 2, конь — в 0 и A.",
    ),
    legend: &[
        (
            "57.",
            Text::new(
                "the black king's file and rank: 57 is e7",
                "вертикаль и горизонталь чёрного короля: 57 — это e7",
            ),
        ),
        (
            "E35.",
            Text::new(
                "it has no move; 35 of the 50 are left",
                "у него нет хода; из 50 осталось 35",
            ),
        ),
        (
            "Г99.",
            Text::new(
                "it has no move, but the 50 are spent",
                "у него нет хода, но 50 ходов истекли",
            ),
        ),
    ],
    pieces: &PIECES,
    setup: Setup::Position,
};

const MATE: Text = Text::new("Checkmate on h8.", "Мат на h8.");
const WRONG_SQUARE: Text = Text::new(
    "Checkmate, but not on h8, so it does not count.",
    "Мат, но не на h8, поэтому он не считается.",
);
const STALEMATE: Text = Text::new("Stalemate: a draw.", "Пат: ничья.");
const FALSE_MATE: Text = Text::new(
    "The king gives up, but only for fear of a bishop that is blocked: this is no mate.",
    "Король сдался, но лишь испугавшись перекрытого слона: это не мат.",
);
const TOO_SLOW: Text = Text::new(
    "Fifty moves without a mate: a draw.",
    "Пятьдесят ходов без мата: ничья.",
);

const OFF_BOARD: Invalid = Invalid::new(
    "Each file and rank, in registers 7 8, 1 2, 0 A and 4 5, must be a whole number from 1 to 8.",
    "Вертикали и горизонтали в регистрах 7 8, 1 2, 0 A и 4 5 должны быть целыми числами от 1 до 8.",
);
const KINGS_TOUCH: Invalid = Invalid::new(
    "The kings cannot stand next to each other.",
    "Короли не могут стоять рядом.",
);
const IN_CHECK: Invalid = Invalid::new(
    "It is White's move, so the black king cannot be in check.",
    "Ход белых, поэтому чёрный король не может быть под шахом.",
);

#[derive(Clone, Copy, PartialEq)]
enum Stop {
    Turn,
    Stuck,
}

static STOPS: LazyLock<Stops<Stop>> =
    LazyLock::new(|| Stops::new(ABOUT.source, &[("turn", Stop::Turn), ("over", Stop::Stuck)]));

fn read(machine: &Machine) -> Option<Position> {
    let mut spots = [Spot::H8; 4];
    for (spot, (file, rank)) in spots.iter_mut().zip(HOLDERS) {
        let coordinate = |register| integer(machine, register, 1..=8);
        *spot = Spot::new(coordinate(file)?, coordinate(rank)?)?;
    }
    Some(Position(spots))
}

fn write(spot: Spot, (file, rank): (u8, u8), machine: &mut Machine) {
    store_integer(machine, file, spot.file());
    store_integer(machine, rank, spot.rank());
}

fn pieces(position: Position) -> Vec<Placed> {
    let kinds = PIECES.iter().zip(position.0);
    kinds.map(|(piece, spot)| piece.at(spot.cell())).collect()
}

/// The two digits of the message E50, which counts down. `None` once it has turned into Г99.
fn moves_left(machine: &Machine) -> Option<u8> {
    let [first, second, ..] =
        (number(machine, MOVES_LEFT).normalised().digits().mantissa).to_be_bytes();
    (first >> 4 == 0xE).then_some((first & 0xF) * 10 + (second >> 4))
}

fn ending(position: Position) -> Outcome {
    match (position.black_moves(), position.is_check()) {
        (1.., _) => Outcome::Lost(FALSE_MATE),
        (0, false) => Outcome::Lost(STALEMATE),
        (0, true) if position.black() == Spot::H8 => Outcome::Won(MATE),
        (0, true) => Outcome::Lost(WRONG_SQUARE),
    }
}

pub(crate) struct ChessMate;

impl Game for ChessMate {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn judge(&self, machine: &Machine) -> Option<Outcome> {
        let position = read(machine)?;
        let stop = STOPS.reached_untouched(machine)?;
        Some(match (stop, moves_left(machine)) {
            (Stop::Turn, Some(1..)) => Outcome::Playing,
            (Stop::Stuck, Some(_)) => ending(position),
            _ => Outcome::Lost(TOO_SLOW),
        })
    }

    fn board(&self, machine: &Machine) -> Board {
        let mut board = empty_board();
        board.pieces = read(machine).map(pieces).unwrap_or_default();
        let left = moves_left(machine).unwrap_or(0).into();
        board.counters = vec![Counter::new("Moves left", "Осталось ходов", left).of(ALL_MOVES)];
        board
    }

    fn legal_moves(&self, machine: &Machine) -> Vec<Move> {
        let Some(position) = read(machine) else {
            return Vec::new();
        };
        let keyed = |(piece, to): (usize, Spot)| {
            let (file, rank) = HOLDERS[piece];
            let [a, b, c, d] = [to.file(), file, to.rank(), rank].map(digit_key);
            let keys = [a, Key::Store, b, c, Key::Store, d];
            Move::new(Some(position.0[piece].cell()), Some(to.cell()), keys)
        };
        position.white_moves().map(keyed).collect()
    }

    fn label(&self, machine: &Machine, chosen: Move, language: Language) -> String {
        let described = Spot::ends(chosen).and_then(|(from, to)| {
            let mut lettered = read(machine)?.0.into_iter().zip(LETTERS);
            let (_, letter) = lettered.find(|&(spot, _)| spot == from)?;
            Some(format!("{}{from}–{to}", letter.get(language)))
        });
        described.unwrap_or_default()
    }

    fn is_draw(&self, machine: &Machine) -> bool {
        matches!(
            self.judge(machine),
            Some(Outcome::Lost(STALEMATE | TOO_SLOW))
        )
    }

    fn objection(&self, machine: &Machine, from: Cell, to: Cell) -> Option<Text> {
        read(machine)?.objection(Spot::of(from), Spot::of(to))
    }

    fn reading(&self, machine: &Machine) -> Option<Message> {
        let king = read(machine)?.black();
        let digits = 10 * king.file() + king.rank();
        (machine.stack().x.to_integer() == Some(digits.into())).then(|| {
            message!(
                "{digits} is the black king's file and rank: {king}.",
                "{digits} — вертикаль и горизонталь чёрного короля: {king}."
            )
        })
    }

    fn puzzle(&self) -> Option<&dyn Puzzle> {
        Some(self)
    }

    fn place(&self, pieces: &[Placed], machine: &mut Machine) {
        for (kind, holders) in PIECES.iter().zip(HOLDERS) {
            if let Some(placed) = pieces.iter().find(|placed| placed.piece == kind) {
                write(Spot::of(placed.cell), holders, machine);
            }
        }
    }

    fn check(&self, machine: &Machine) -> Result<(), Invalid> {
        let position = read(machine).ok_or(OFF_BOARD)?;
        CROWDED.unless(position.occupied().count_ones() == 4)?;
        KINGS_TOUCH.unless(!position.kings_touch())?;
        IN_CHECK.unless(!position.is_check())
    }

    /// The bishop is on h8's colour, and no piece is within two steps of the black king.
    fn shuffle(&self, entropy: u64) -> Vec<Placed> {
        let position = Position::from_bits(entropy.into());
        let [king, bishop, knight, black] = position.0;
        let is_far = |spot: Spot| matches!(spot.offset(black), (3.., _) | (_, 3..));
        let is_fair = bishop.is_dark() && [king, bishop, knight].into_iter().all(is_far);
        if is_fair {
            pieces(position)
        } else {
            Vec::new()
        }
    }
}

impl Puzzle for ChessMate {
    fn pack(&self, machine: &Machine) -> Option<u128> {
        let leftwards = integer(machine, SIDE, -1..=1)? < 0;
        Some(u128::from(leftwards) << Position::BITS | read(machine)?.to_bits())
    }

    fn unpack(&self, position: u128, machine: &mut Machine) {
        for (spot, holders) in Position::from_bits(position).0.into_iter().zip(HOLDERS) {
            write(spot, holders, machine);
        }
        let leftwards = position >> Position::BITS == 1;
        store_integer(machine, SIDE, if leftwards { -1_i8 } else { 1 });
    }

    fn preview(&self, position: u128, chosen: Move) -> Option<u128> {
        let (from, to) = Spot::ends(chosen)?;
        let side = position & 1 << Position::BITS;
        Some(side | Position::from_bits(position).after(from, to).to_bits())
    }

    fn previews(&self, position: u128, each: &mut dyn FnMut(u128)) -> bool {
        let side = position & 1 << Position::BITS;
        let position = Position::from_bits(position);
        (position.white_moves())
            .for_each(|(piece, to)| each(side | position.after(position.0[piece], to).to_bits()));
        true
    }

    fn estimate(&self, position: u128) -> u32 {
        Position::from_bits(position).remoteness()
    }

    fn moves_left(&self, machine: &Machine) -> Option<usize> {
        moves_left(machine).map(usize::from)
    }
}
