//! Set-ups in prose. Every article here was made up for these tests.

use eggog_core::{AngleUnit, Register};
use eggog_listing::setup::{Article, Origin, Setup, Subject};
use eggog_listing::{Language, Notation, Program, ReadOptions, read};
use proptest::prelude::*;

use crate::{hex, reading, seeded};

const LISTING: &str = "00.ИП7 01.ИП9 02.× 03.С/П 04.БП 05.00";

const ARTICLE: &str = "\
Паром

Автор: неизвестен

Регистры
40 (запас топлива) хП0; Сх хП1 хП2; 8844 В↑ 8888 KV K{x} ВП 2 хПВ; ширина реки,
м хП7; число от 0 до 1 хПС.
Переключатель Р-ГРД-Г поставьте в положение «Г».

Начало: БП 04 С/П. Если RX=\"ЕГГОГ\", паром сел на мель. Для новой игры: 20 хП0.
";
const FERRY: &str = "R0=40 R1=0 R2=0 R7? RB=0:8CC00000:001 RC~ Г; БП 04 С/П";

fn setup(description: &str) -> Setup {
    Setup::read(&reading(LISTING).program, Some(description))
}

/// `=` marks a stated value, `?` the player's, and `~` a seed.
fn summary(setup: &Setup) -> String {
    let lines = setup.lines.iter().map(|line| {
        let (name, entry) = (line.subject.name(Language::English), line.entry());
        match (line.subject, line.origin) {
            (Subject::Start, _) => format!("; {entry}"),
            (Subject::Angle, _) => format!(" {entry}"),
            (_, Origin::Stated) => format!(" {name}={entry}"),
            (_, Origin::Seed) => format!(" {name}~{entry}"),
            _ => format!(" {name}?{entry}"),
        }
    });
    lines
        .collect::<String>()
        .trim_start_matches([';', ' '])
        .into()
}

fn check(cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        let setup = setup(text);
        assert_eq!(summary(&setup), *expected, "{text}");
        assert_eq!(setup.unread, [""; 0], "{text}");
    }
}

#[test]
fn keys_are_pressed_in_order() {
    check(&[
        ("5 хП0 /-/ хП1; 2 х хП2.", "R0=5 R1=-5 R2=-10"),
        (
            "7 F10^x П4 П5, 1 К− ВП ПД",
            "R4=10000000 R5=10000000 RD=0:E0000000:000",
        ),
        ("88 В↑ 81 K∨ хПА ↔ 82 K∨ хПB", "RA=8.9 RB=0:8A000000:000"),
        ("1 0 x→П 3   0 . 2 5 X->П e", "R3=10 RE=0.25"),
        ("10 [k] √ [ВП] →\n→ x-П[c]", "RC=0:E0000000:001"),
        ("12,5 хП4\n\nКИП4", "R4=0:00000013:007"),
        (
            "/-/ 8 хП1; -3 хП2; 2·10⁻³ хП3; Сх хП5-хП7",
            "R1=-8 R2=-3 R3=2e-3 R5=0 R6=0 R7=0",
        ),
        ("призовой фонд (250) хП6; 9 жизней хП8", "R6=250 R8=9"),
        (
            "```\n3 хП1 ; лёгкий путь\n8 хП1 ; трудный\n15 хП2    дней в пути\n```",
            "R1=3 R2=15",
        ),
    ]);
}

#[test]
fn values_may_stand_by_a_registers_name() {
    check(&[
        (
            "Распределение регистров\n• 4: 25\n• 5: высота (100)\n• 7: буква Е (2 F sin⁻¹ ЕГГОГ ВП X→П 7)\n\nПуск: БП 3 2.",
            "R4=25 R5=100 R7=0:E0000000:000; БП 32",
        ),
        ("R7 = 36, Рд = -0,5; RG2=10^4.", "R2=10000 R7=36 RD=-0.5"),
        (
            "Регистр\tЗначение\nR8\t14\nRa\t1,25-02\nRb\tне используется",
            "R8=14 RA=0.0125",
        ),
        (
            "| Register | Role | Value |\n|---|---|---|\n| `R1` | wolf | `91` |",
            "R1=91",
        ),
        (
            "Store 12 in R3 and R4, and put the stake into register A.",
            "R3=12 R4=12 RA?",
        ),
        (
            "Занесите в регистр 5 число 60. Очистите R1...R3.",
            "R1=0 R2=0 R3=0 R5=60",
        ),
        ("Запишите 7 в Р0, а случайное число - в Р9.", "R0=7 R9~"),
        (
            "Введите данные:\n- масса 2,5 · 10^3 - R2\n- угол (от 0 до 90) - R4",
            "R2=2500 R4?",
        ),
        (
            "- R1..R3: towers at 11, 15, 19.\n- R4 = 2",
            "R1=11 R2=15 R3=19 R4=2",
        ),
    ]);
}

#[test]
fn the_players_own_values_are_asked_for() {
    check(&[
        ("ставка, напр. 50 хП1", "R1?50"),
        (
            "ставка хП1; число ходов (5-9) хП2; 3 или 4 хП3",
            "R1? R2? R3?",
        ),
        (
            "КСЧ хП1; number from 0 to 1 хП2; n хП3 ; 0 < n < 1",
            "R1~ R2~ R3~",
        ),
        ("- запас воды, например 30, в хП5", "R5?30"),
        (
            "рост хП1; Пх1 2 ÷ хП2; вес В↑ 9 × хП3; 4 хП4",
            "R1? R2? R3? R4=4",
        ),
        (
            "Введите в R1-R2 цены, например: 15 хП1; 40 хП2.",
            "R1?15 R2?40",
        ),
    ]);
    assert_eq!(setup(ARTICLE).lines[3].words, "ширина реки, м хП7");
}

#[test]
fn the_start_keys_have_a_field_for_each_number() {
    check(&[
        (
            "Start with `Сx В/О С/П`. To move, press 1 С/П.",
            "Cx В/О С/П",
        ),
        (
            "Ход: В/О С/П. Для начала игры нажмите «БП», «90», «С/П».",
            "БП 90 С/П",
        ),
        (
            "Начало: число от 0 до 1; В/0, ШГ→, С/П...",
            "0.{1..9999999} В/О ШГ→ С/П",
        ),
        (
            "Пуск: КБПД, длина (от 5 до 50), ПП, 3, С/П.",
            "К БП d {5..50} ПП 3 С/П",
        ),
        (
            "## Игра\n1. Ввести курс.\n2. Нажать `В/О`, `С/П`.",
            "{0..99999999} В/О С/П",
        ),
        ("Введите программу и нажмите БП A2 С/П.", "БП A2 С/П"),
    ]);
}

#[test]
fn the_numbers_of_a_start_may_be_told_in_the_sentences_round_it() {
    check(&[
        (
            "Сперва укажите число от 0 до 1. Оно тасует колоду. Затем В/О С/П.",
            "0.{1..9999999} В/О С/П",
        ),
        (
            "Наберите ширину от 2 до 8. Это поле. Затем В↑, число мин, В/О С/П.",
            "{2..8} В↑ {0..99999999} В/О С/П",
        ),
        (
            "В/О. Наберите: ветер (1-5) ПП груз (10-40), С/П.",
            "В/О {1..5} ПП {10..40} С/П",
        ),
        ("В/О.\n\nКаждый ход: руль ПП газ С/П.", "В/О"),
        (
            "3 хП0; номер причала (1-4), В/О С/П.",
            "R0=3; {1..4} В/О С/П",
        ),
        ("Пуск: В/О, клетка вида XY, С/П.", "В/О {0..99999999} С/П"),
        ("Start with BP 12 S/P.", "БП 12 С/П"),
        ("Step 07.КБП9 closes the loop.", ""),
    ]);
    let computed = setup("Регистры\n\n5 В↑ 2 БП 40 С/П... хП3.\n\nНачало: В/О С/П.");
    assert_eq!(
        (&*summary(&computed), computed.unread.len()),
        ("В/О С/П", 1)
    );
}

#[test]
fn a_description_is_asked_for_only_where_it_is_to_be_entered() {
    check(&[
        (
            "Регистры\n- R1 - место лодки\n- R2 = 40\n- R3 - начальная глубина\n- R4 - случайное число",
            "R2=40 R3? R4~",
        ),
        (
            "Here are the register roles:\n- R1: tower 2\n- R2: 40",
            "R2=40",
        ),
        (
            "Подготовка\n\n- длина реки в R4\n- R5: ширина\n- R6: счётчик гребков",
            "R4? R5?",
        ),
        (
            "7 хП1, (ваш возраст) хП2, 9 хП3 (очки), 4 хП4",
            "R1=7 R2? R3=9 R4=4",
        ),
        (
            "6 хП1\n80 хП2\n\nхП1 задаёт число вёсел, например 6. хП2 определяет ветер.",
            "R1?6 R2=80",
        ),
        (
            "Пример заполнения регистров\n\n12 П1\n\nПример партии\n\n3 П2",
            "R1=12",
        ),
        ("2 хП1; R2=\"XY\", где X - ряд.", "R1=2 R2?"),
        ("R5 = Е.  -02 (1 К− ВП /-/ 2)", "R5=0:E0000000:998"),
    ]);
}

#[test]
fn a_terminals_codes_lose_no_value() {
    check(&[(
        "\x1b[1;31m40\x1b[0m хП1; R2 = \x1b[01m\x1b[K7\x1b(B\x1b[m; 5 \x1b[38:5:2mхП3\x1b[m",
        "R1=40 R2=7 R3=5",
    )]);
    for damaged in ["4\x1b[2A0 хП1", "40\x07 хП1", "R1 = \x0740"] {
        let setup = setup(damaged);
        assert_eq!(
            (setup.lines.len(), setup.unread.len()),
            (0, 1),
            "{damaged:?}"
        );
    }
    let pasted = reading(&format!("Груз: \x1b[32m40\x1b[0m хП1.\n\n{LISTING}"));
    assert_eq!(summary(&Setup::read(&pasted.program, None)), "R1=40");
}

#[test]
fn the_switch_is_set_unless_it_is_a_joystick() {
    check(&[
        ("Set the angle switch to grads.", "ГРД"),
        ("Поставьте тумблер в положение Г.", "Г"),
        ("Р-ГРД-Г ⇒ \"Г\". Начало: В/О С/П.", "Г; В/О С/П"),
        (
            "Начало: В/О С/П. Переключатель должен стоять в градусах.",
            "Г; В/О С/П",
        ),
        (
            "Начало: В/О С/П. Руль - переключатель: Р - влево, Г - вправо. Для залпа поставьте его в ГРД.",
            "В/О С/П",
        ),
        ("Режим игры придуман в 1990 г. в г. Тверь.", ""),
    ]);
}

#[test]
fn the_rest_of_an_article_is_no_set_up() {
    check(&[
        (
            "Бежим по полю и по лесу. В R5 - счёт, RX=\"0\" - победа.",
            "",
        ),
        ("Регистры\nR1\tположение волка\nR2\tсчётчик ходов", ""),
        (
            "5 хП1. Начало: В/О С/П. Чтобы взять паузу, нажмите 0 хП1 и 3 хП2.",
            "R1=5; В/О С/П",
        ),
        (
            "5 хП1. Если трудно, введите 9 хП1.\n\nПримечания\n\nБыло: 7 хП3.",
            "R1=5",
        ),
        (
            "Замените шаг 20 на Пх0 хПЕ. Для игры с остановом: БП 30 Fпрг С/П Fавт.",
            "",
        ),
    ]);
}

#[test]
fn what_cannot_be_read_is_said() {
    let unknown = setup("4 хП1; 1 ЫЫ ВП хП2");
    assert_eq!(
        (&*summary(&unknown), &unknown.unread[..]),
        ("R1=4", &["1 ЫЫ ВП хП2".to_owned()][..])
    );

    let program: Program = ".model b334\nС/П".parse().unwrap();
    assert_eq!(Setup::read(&program, Some("3 хПЕ")).unread, ["3 хПЕ"]);
}

#[test]
fn an_article_reads_the_same_however_it_comes() {
    let html = format!(
        "<html><body><p>{}</p></body></html>",
        ARTICLE.replace("\n\n", "</p><p>").replace('\n', "<br>")
    );
    let markdown = format!(
        "# {}",
        ARTICLE
            .replace("Регистры\n", "## Регистры\n- ")
            .replace("Начало:", "**Начало:**")
    );
    let retyped = ARTICLE
        .replace('х', "x")
        .replace("С/П", "C/П")
        .replace(' ', "\u{a0}");
    for text in [
        ARTICLE,
        &html,
        &markdown,
        &retyped,
        &ARTICLE.replace('\n', "\r\n"),
    ] {
        let beside = setup(text);
        assert_eq!(summary(&beside), FERRY, "{text}");
        assert_eq!(
            (&*beside.article.title, &*beside.article.author),
            ("Паром", "неизвестен")
        );
    }
    let pasted = format!("{ARTICLE}\n{LISTING}\n");
    let utf16: Vec<u8> = "\u{feff}"
        .encode_utf16()
        .chain(pasted.encode_utf16())
        .flat_map(u16::to_le_bytes)
        .collect();
    for bytes in [
        pasted.as_bytes(),
        &utf16,
        format!("{LISTING}\n\n{ARTICLE}").as_bytes(),
    ] {
        let whole = read(bytes, &ReadOptions::default()).unwrap();
        assert_eq!(hex(&whole), "67 69 12 50 51 00");
        let setup = Setup::read(&whole.program, None);
        assert_eq!(summary(&setup), FERRY);
        assert!(!setup.article.text.contains("ИП9"));
    }
}

#[test]
fn the_instructions_become_plain_text() {
    let page = Article::new("<html><title>Mars</title><body><p>Fly there.</p></body></html>");
    assert_eq!((&*page.title, &*page.text), ("Mars", "Fly there."));

    let article = Article::new(
        "# Moon H.Q.\n\n- Author: [nobody](x.md)\n\n![plan](p.png)\nA line of *prose* that is long enough to have been\nwrapped.\u{1b}\n\n\
         1. `В/О`\n2. <b>С/П</b>\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\n```\n1  2\n```",
    );
    assert_eq!((&*article.title, &*article.author), ("Moon H.Q.", "nobody"));
    assert_eq!(
        article.text,
        "- Author: nobody\n\nA line of prose that is long enough to have been wrapped.\u{fffd}\n\n1. В/О\n2. С/П\n\na | b\n1 | 2\n\n    1  2"
    );
}

#[test]
fn any_line_can_be_corrected() {
    let mut setup = setup(ARTICLE);
    for (entry, raw) in [
        ("1,5", "0:15000000:000"),
        ("\"8-E\"", "0:8AE00000:002"),
        ("ИП0 2 ÷", "0:20000000:001"),
    ] {
        setup.correct(3, entry).unwrap();
        assert_eq!(setup.lines[3].number().unwrap().to_string(), raw);
    }
    let before = setup.clone();
    for (line, entry) in [
        (3, "широкая"),
        (3, "123456789"),
        (3, "5 П"),
        (3, "\"H\""),
        (6, "влево"),
        (7, "В/О {"),
    ] {
        assert!(setup.correct(line, entry).is_err(), "{entry}");
    }
    assert_eq!(setup, before);

    setup.correct(0, "").unwrap();
    setup.correct(6, "grad").unwrap();
    let added = setup.add(Subject::Register(Register::ALL[9]));
    setup.correct(added, "2").unwrap();
    let mut program = reading(LISTING).program;
    setup.apply(&mut program).unwrap();
    let values = program
        .machine()
        .unwrap()
        .registers()
        .iter()
        .map(|value| value.to_integer())
        .collect::<Vec<_>>();
    assert_eq!(
        [values[0], values[7], values[9]],
        [Some(0), Some(20), Some(2)]
    );
    assert_eq!(program.angle(), AngleUnit::Grads);
}

#[test]
fn a_seed_is_offered_as_its_words_ask() {
    let offers = (0..50).map(|random| {
        let mut setup = setup("КСЧ хП1; случайное целое от 3 до 5 хП2; Ксч 10 + хП3");
        setup.offer_seeds(random);
        let values: Vec<f64> = setup
            .lines
            .iter()
            .map(|line| line.entry().parse().unwrap())
            .collect();
        assert!(0.0 < values[0] && values[0] < 1.0 && [3.0, 4.0, 5.0].contains(&values[1]));
        assert!((10.0..11.0).contains(&values[2]));
        [0, 2].map(|line| setup.lines[line].entry().to_owned())
    });
    assert_eq!(offers.collect::<std::collections::BTreeSet<_>>().len(), 50);
}

#[test]
fn an_applied_set_up_stays_with_the_program() {
    let mut program = reading(LISTING).program;
    setup(ARTICLE).apply(&mut program).unwrap();
    let saved: Program = program.to_string().parse().unwrap();
    assert_eq!(saved.state(), program.state());
    assert_eq!(saved.start_pattern().text(Notation::B334), "БП 04 С/П");
    assert!(saved.title == "Паром" && saved.description.contains("паром сел на мель"));
    let asked: Vec<String> = saved
        .rules
        .asks
        .iter()
        .map(|ask| ask.register.to_string())
        .collect();
    assert_eq!(asked, ["7", "C"]);
    assert!(Setup::read(&saved, None).is_empty());
    assert!(Setup::read(&saved, Some(ARTICLE)).is_empty());
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_prose_gives_a_set_up_that_applies(
        words in prop::collection::vec(prop::sample::select(
            "хП1 П → R2 Рд … - = | ; , . ( ) \" [ ] \n \n\n 1 0,5 -99999999 10^ 55 ВП В↑ К- KV КСЧ Fx² × КИП4 В/О БП С/П ПП Г \
             Р-ГРД-Г в от до например случайное Начало: Введите регистр если # ``` <p>".split(' ').collect::<Vec<_>>()), 0..60),
        gap in prop::sample::select(&[" ", ""][..]),
    ) {
        let (mut setup, mut program) = (setup(&words.join(gap)), reading(LISTING).program);
        setup.offer_seeds(1);
        setup.apply(&mut program).unwrap();
        for (index, line) in setup.lines.clone().iter().enumerate() {
            setup.correct(index, line.entry()).unwrap();
            prop_assert_eq!(setup.lines[index].number(), line.number());
        }
    }
}

#[test]
fn raw_digits_in_prose_are_not_taken_for_a_part_of_them() {
    for text in ["R7 = 0:8DDD0000:003; R8 = 5", "0:8DDD0000:003 хП7; 5 хП8"] {
        let setup = setup(text);
        assert_eq!(
            (&*summary(&setup), setup.unread.len()),
            ("R8=5", 1),
            "{text}"
        );
    }
}
