use eggog_core::{Machine, Register};
use eggog_program::{Input, Language, Notation, Pattern, Program, State, Verdict, parse_keys};

use crate::{program, refusal};

const FORMAT_2: &str = include_str!("../fixtures/game-2.eggog");

fn after(program: &Program, keys: &str) -> Machine {
    let mut machine = program.machine().unwrap();
    let keys = parse_keys(keys).unwrap().into_iter().filter_map(Input::key);
    machine.enter(keys, 1000).unwrap();
    machine
}

#[test]
fn format_2_opens_whole_and_is_written_back_as_it_was() {
    let game = program(FORMAT_2);
    assert_eq!(game.to_string(), FORMAT_2);
    assert_eq!(game.title_in(Language::Russian), "Счёт до десяти");
    assert_eq!(game.description.lines().count(), 2);
    assert_eq!(game.description_in(Language::Russian).lines().count(), 1);
    assert_eq!(game.start, parse_keys("0 П0 В/О С/П").unwrap());
    assert_eq!(game.rules.count(), 4);
}

#[test]
fn a_file_that_describes_no_game_stays_format_1() {
    assert!(
        program(".format 2\n.title \"T\"\nС/П")
            .to_string()
            .starts_with(".format 1\n")
    );
    for newer in [".pace true", ".start {1..2}", ".title \"a\" \"б\""] {
        assert!(
            program(newer).to_string().starts_with(".format 2\n"),
            "{newer}"
        );
    }
}

#[test]
fn conditions_are_tried_in_order_and_an_error_ends_the_game() {
    let game = program(FORMAT_2);
    let ending = |keys| {
        game.rules
            .ending_of(&after(&game, keys))
            .map(|rule| rule.kind)
    };
    assert_eq!(ending("5 П0 В/О С/П 3 С/П"), None);
    assert_eq!(ending("5 П0 В/О С/П ИП0 С/П"), Some(Verdict::Won));
    assert_eq!(ending("9 П0 В/О С/П 2 С/П"), Some(Verdict::Lost));
    assert_eq!(ending("9 П0 В/О С/П ИП0 С/П"), Some(Verdict::Over));
    assert_eq!(ending("0 F1/x"), Some(Verdict::Over));
    assert_eq!(ending("1 ВП 99 Fx^2"), Some(Verdict::Over));

    let nearly = State::Pmk(after(&game, "9 П0 В/О С/П"));
    assert_eq!(
        game.rules.saying(&nearly).unwrap().label.to_string(),
        "Nearly"
    );
    assert_eq!(game.rules.gauges[0].read(&nearly), "9");
}

#[test]
fn the_display_is_compared_with_its_blanks_and_in_any_look_alikes() {
    for (shown, keys) in [
        ("ЕГГОГ", "0 F1/x"),
        ("-1,5      -03", "1,5 /-/ ВП 3 /-/ В↑"),
    ] {
        let game = program(&format!(".won \"W\" display = \"{shown}\" and Z = 0"));
        let ending = game.rules.ending_of(&after(&game, keys));
        assert_eq!(ending.map(|rule| rule.kind), Some(Verdict::Won), "{shown}");
        assert_eq!(game.rules.ending_of(&after(&game, "1")), None);
    }
}

#[test]
fn the_ekvm_has_games_too() {
    let game =
        program(".model ekvm\n.reg 1 7\n.gauge \"G\" R1\n.won \"W\" R1 = 7 and display = \"0.\"");
    assert_eq!(game.rules.gauges[0].read(game.state()), "7");
    assert!(game.rules.ending(game.state()).is_some());
}

#[test]
fn a_pattern_knows_its_own_keys_and_reads_back_in_every_notation() {
    for text in [
        "{-3..3} С/П",
        "0.{1..30}",
        "{1..12}{0..11} К{x} П1 {1..2 kg of fuel}",
        "{1..3},{1..3}5 С/П",
    ] {
        let pattern: Pattern = text.parse().unwrap();
        for index in 0..pattern.count() {
            let keys = pattern.keys(&pattern.nth(index));
            assert_eq!(pattern.keys(&pattern.values_of(&keys).unwrap()), keys);
        }
        assert_eq!(pattern.values_of(&parse_keys("44 В/О").unwrap()), None);
        for notation in Notation::ALL {
            assert_eq!(
                pattern.text(notation).parse(),
                Ok(pattern.clone()),
                "{}",
                pattern.text(notation)
            );
        }
    }
    let start: Pattern = "{1..9} В/О С/П".parse().unwrap();
    assert_eq!(start.text(Notation::Ascii), "{1..9} RET RUN");
}

#[test]
fn a_field_refuses_what_is_out_of_its_range() {
    let pattern: Pattern = "{-3..3}".parse().unwrap();
    let field = pattern.fields().next().unwrap();
    assert_eq!(field.read(" −2 "), Ok(-2));
    for entry in ["4", "1.5", "", "x", "99999999999999999999"] {
        assert!(
            field
                .read(entry)
                .unwrap_err()
                .to_string()
                .contains("from -3 to 3")
        );
    }
}

#[test]
fn a_bad_directive_gets_an_error_at_its_place() {
    for (source, cause, place) in [
        (".move Burn С/П", "double quotes", "Burn"),
        (".move \"B\"", "keys of the move", ""),
        (".move \"B\" {5..1} С/П", "range is empty", "{5..1}"),
        (".move \"B\" {1-5} С/П", "a field is a range", "{1-5}"),
        (
            ".move \"B\" {1..123456789}",
            "up to 8 digits",
            "{1..123456789}",
        ),
        (".move \"B\" {1..5 С/П", "no closing", "{1..5 С/П"),
        (".move \"B\" -{1..5} С/П", "negative", "{1..5}"),
        (".move \"B\" {1..5} ПУСК!", "not a key", "ПУСК!"),
        (".gauge \"G\" R", "not one of", "R"),
        (".model b334\n.gauge \"G\" RE", "has no RE", "RE"),
        (".ask \"A\" Q", "a register", "Q"),
        (".ask \"A\" 1\n.ask \"B\" R1", "twice", "R1"),
        (".ask \"A\" 1 5 С/П", "only make a number", "5 С/П"),
        (".won \"W\" R1", "compares nothing", "R1"),
        (".won \"W\" display = 5", "in quotes", "display = 5"),
        (
            ".won \"W\" display = \"WIN\"",
            "cannot show",
            "display = \"WIN\"",
        ),
        (".pace slow", "not a pace", "slow"),
        (".format 3", "newer", "3"),
    ] {
        let (message, marked) = refusal(source);
        assert!(message.contains(cause), "{source}: {message}");
        assert_eq!(marked, place, "{source}");
    }
}

#[test]
fn an_ask_takes_its_lowest_value_unless_the_register_is_given() {
    let mut game = program(FORMAT_2);
    assert_eq!(game.clone().answer_lowest(), [Register::ALL[9]]);
    game.set(&"9=0".parse().unwrap()).unwrap();
    assert_eq!(game.answer_lowest(), []);
    assert_eq!(game.rules.asks[0].number(&[25]), "0.25".parse().ok());
}

#[test]
fn a_register_given_as_zero_is_not_one_that_is_not_given() {
    let mut given = program(".reg 1 0\n.reg 2 5\nС/П");
    assert_eq!(given.stated().collect::<Vec<_>>(), ["1", "2"]);
    assert!(given.is_stated(Register::ALL[1]) && !given.is_stated(Register::ALL[3]));
    given.retarget(eggog_program::Target::Ekvm).unwrap();
    assert_eq!(
        program(&given.to_string()).stated().collect::<Vec<_>>(),
        ["1", "2"]
    );
}

#[test]
fn the_displays_last_point_may_be_left_out() {
    for (keys, text, holds) in [
        ("777", "777", true),
        ("777", "777.", true),
        ("77,7", "777", false),
    ] {
        let condition: eggog_program::Predicate = format!("display = \"{text}\"").parse().unwrap();
        assert_eq!(
            condition.holds(&after(&program("С/П"), keys)),
            holds,
            "{keys}"
        );
    }
}
