use crate::Table;

const GAME: &str = "chess-mate";

/// White's king, bishop and knight, and Black's king.
pub fn position(squares: &str) -> Result<Table, String> {
    let ids = ["white-king", "bishop", "knight", "black-king"];
    Table::arranged(
        GAME,
        &ids.into_iter().zip(squares.split(' ')).collect::<Vec<_>>(),
    )
}

#[test]
fn answers_the_articles_first_move() {
    let mut table = Table::classic(GAME);
    assert_eq!(table.display(), "58.");
    assert_eq!(table.choose("Kc1–c2"), "57.");
    assert_eq!(table.counters(), [49]);
}

#[test]
fn a_mate_on_h8_wins() {
    let mut table = position("g6 e3 h6 h8").unwrap();
    assert_eq!(table.choose("Be3–d4"), "E49.");
    assert!(table.is_won());
}

#[test]
fn any_other_end_loses() {
    for (squares, last, why) in [
        ("b3 e3 a3 a1", "Be3–d4", "not on h8"),
        ("g6 e3 h6 h8", "Be3–c1", "Stalemate"),
        ("a6 g1 g3 a8", "Bg1–h2", "no mate"),
    ] {
        let mut table = position(squares).unwrap();
        assert_eq!(table.choose(last), "E49.");
        assert!(table.loss().contains(why), "{}", table.loss());
        assert_eq!(table.game.is_draw(&table.machine), why == "Stalemate");
    }
}

#[test]
fn fifty_moves_are_a_draw() {
    let mut table = position("a8 h8 b8 e1").unwrap();
    for label in ["Ka8–a7", "Ka7–a8"].iter().cycle().take(50) {
        table.choose(label);
    }
    assert!(table.loss().starts_with("Fifty moves"));
}

#[test]
fn a_mate_counts_on_the_fiftieth_move_and_no_later() {
    let mut table = position("g6 e3 h6 h8").unwrap();
    for (counter, display, is_won) in [
        ("0:E0100000:002", "E00.", true),
        ("0:E0000000:002", "Г99.", false),
    ] {
        table.machine.registers_mut()[3] = counter.parse().unwrap();
        let mut table = table;
        assert_eq!(table.key("4 П1 П2 С/П"), display);
        assert_eq!(table.is_won(), is_won);
    }
}

#[test]
fn white_may_not_leave_a_piece_to_be_taken() {
    let labels = position("a1 c1 e4 e5").unwrap().labels();
    assert!(labels.contains(&"Ne4–g5".into()));
    assert!(!labels.contains(&"Ne4–d6".into()));
    assert!(labels.iter().all(|label| label.starts_with('N')));
    // The bishop guards g5 and h6, but not through its own king.
    assert!(
        position("a1 c1 f7 h7")
            .unwrap()
            .labels()
            .contains(&"Nf7–h6".into())
    );
    assert!(
        !position("d2 c1 f7 h7")
            .unwrap()
            .labels()
            .contains(&"Nf7–h6".into())
    );
}

#[test]
fn the_black_king_steps_left_and_right_in_turn() {
    let mut table = position("a8 h8 b8 e1").unwrap();
    let answers = ["Ka8–a7", "Ka7–a8", "Ka8–a7"].map(|label| table.choose(label));
    assert_eq!(answers, ["41.", "51.", "41."]);
}

#[test]
fn an_impossible_position_is_refused() {
    let refusal = |squares| position(squares).err().unwrap();
    assert!(refusal("e7 g1 e1 e8").contains("kings"));
    assert!(refusal("c1 b5 e1 e8").contains("check"));
    assert!(refusal("c1 g1 g1 e8").contains("one square"));
    assert!(refusal("c1 g1 e1").contains("missing"));
}

#[test]
fn the_bishop_goes_along_both_diagonals_up_to_a_piece() {
    let spot = |name: &str| [name.as_bytes()[0], name.as_bytes()[1]].map(i32::from);
    let names = ('1'..='8').flat_map(|rank| ('a'..='h').map(move |file| format!("{file}{rank}")));
    let names: Vec<_> = names.collect();
    let mut tried = 0;
    for (index, bishop) in names.iter().enumerate() {
        for step in (1..20).skip(index % 9).step_by(9) {
            let [king, knight] = [step, 5 * step + 27].map(|it| &names[(index + it * 7) % 64]);
            let (from, black) = (spot(bishop), spot("h5"));
            let is_near = |it: [i32; 2]| (0..2).all(|axis| it[axis].abs_diff(black[axis]) < 2);
            let table = position(&format!("{king} {bishop} {knight} h5"));
            let Some(table) = table.ok().filter(|_| !is_near(spot(knight))) else {
                continue;
            };
            let labels = table.labels();
            for to in names.iter().filter(|to| !is_near(spot(to))) {
                let [across, up] = [0, 1].map(|axis| spot(to)[axis] - from[axis]);
                let mut way = (1..=up.abs())
                    .map(|it| [from[0] + it * across.signum(), from[1] + it * up.signum()]);
                let is_open = way.all(|it| ![spot(king), spot(knight), black].contains(&it));
                let is_legal = up != 0 && across.abs() == up.abs() && is_open;
                assert_eq!(
                    labels.contains(&format!("B{bishop}–{to}")),
                    is_legal,
                    "{king} {bishop} {knight} {to}"
                );
            }
            tried += 1;
        }
    }
    assert!(tried > 64, "{tried}");
}
