use eggog_program::Language;
use eggog_shrink::{Options, Progress, Shrinker};

use crate::{program, shrunk, shrunk_by};

const GAME: &str = r#".start В/О С/П | .move "Go" {1..9} С/П"#;

fn report(source: &str, keep_setup: bool) -> String {
    let mut options = Options::default();
    options.keep_setup = keep_setup;
    let shrinker = shrunk(&program(source), options, 100_000);
    shrinker.report(Language::English).join("\n")
}

/// Every other saving is left. Most of the programs have no set-up to spend.
#[test]
fn each_trick_alone_makes_a_program_shorter() {
    let mut missed = Vec::new();
    for (trick, keep_setup, code) in [
        ("No play reaches", true, "a: С/П Fx² БП a Fπ Fπ"),
        ("nothing uses the copy", true, "a: С/П В↑ ИП1 + П1 БП a"),
        (
            "in the stack already",
            true,
            "a: С/П ИП1 + П1 ИП1 Fsin БП a",
        ),
        ("is never read", true, "a: С/П П5 Fx² БП a"),
        (
            "gives all that is needed",
            true,
            "a: С/П Fx² 3 + 4 + 2 - БП a",
        ),
        (
            "finds the number in the stack",
            true,
            "a: С/П Fsin П1 Fπ Fcos Fsin Fcos Fsin Fcos Fsin Fcos Fsin ИП1 ÷ БП a",
        ),
        (
            "falls through",
            true,
            "a: С/П Fx² БП b | c: Fsin БП e | d: Fx² БП a | b: F√ Fln Fx≠0 d БП c | e: Fcos БП a",
        ),
        (
            "opposite test",
            true,
            "a: С/П Fx² 5 - Fx<0 b БП a | b: Fx² БП a",
        ),
        (
            "serves for both",
            true,
            "a: С/П ПП b ПП c ПП b ПП c БП a | b: Fx² ПП c В/О | c: Fsin 2 + F√ Fln 3 + В/О",
        ),
        (
            "written out",
            true,
            "a: С/П ПП b Fx² БП a | b: Fsin Fcos В/О",
        ),
        (
            "end with the same",
            true,
            "a: С/П Fx² 5 - Fx<0 b Fsin Fx² F√ Fcos БП a | b: Fcos Fx² F√ Fcos БП a",
        ),
        (
            "becomes a subroutine",
            true,
            "a: С/П Fsin 2 + Fln Fcos Fx² Fsin 2 + Fln Fcos F√ Fsin 2 + Fln Fcos БП a",
        ),
        (
            "by itself",
            true,
            "a: С/П П0 | b: ИП5 Fcos П5 ИП0 1 - П0 Fx≠0 c ИП5 Fsin П5 БП b | c: ИП5 БП a",
        ),
        (
            "FL0 counts",
            true,
            "a: С/П П0 | b: ИП5 Fcos П5 ИП0 1 - П0 Fx=0 b ИП5 БП a",
        ),
        (
            "one-step jump to 01",
            true,
            "Fπ | a: С/П Fx² 5 - Fx<0 b Fsin БП a | b: Fcos БП a",
        ),
        (
            "holds the address",
            false,
            "Fπ Fx² | a: С/П Fx² 5 - Fx≥0 a Fx≠0 a Fsin БП a",
        ),
        ("waits in R", false, "a: С/П Fx² 1234 + 1234 × БП a"),
        (
            "The set-up puts",
            false,
            "123 П1 | a: С/П ИП1 + П1 Fsin БП a",
        ),
        (
            "doubles as the address",
            true,
            ".reg 7 2 | Fπ Fx² | a: С/П ИП7 - Fx≥0 a ИП7 ÷ Fx≠0 a Fsin БП a",
        ),
        (
            "FВx”, which gives",
            true,
            "a: С/П Fsin П3 Fcos Fx≠0 a ИП3 Fπ × П1 ИП7 + П7 ИП1 Fx≠0 a ИП7 БП a",
        ),
        (
            "leads straight to its target",
            true,
            "Fπ | a: С/П Fx² 5 - Fx<0 j Fsin Fx≥0 a Fcos | c: Ftg БП a | j: БП c",
        ),
        (
            "is longer than",
            true,
            "a: С/П ПП s Fx² ПП s БП a | s: 5 - Fx<0 b Fsin БП r | b: Fcos | r: В/О",
        ),
        (
            "comes before each",
            true,
            "a: С/П Fsin ПП s Fcos Fsin ПП s Fx² Fsin ПП s БП a | s: Fx² 2 + Fln 3 + Fln В/О",
        ),
        (
            "follows every call",
            true,
            "a: С/П ПП s Fsin Fcos ПП s Fsin Fx² ПП s Fsin БП a | s: Fx² 2 + Fln 3 + Fln В/О",
        ),
        (
            "Both branches begin",
            true,
            "a: С/П Fx² 5 - Fx<0 b П1 Fsin ИП1 + БП a | b: П1 Fcos ИП1 - БП a",
        ),
        (
            "One cell is both",
            true,
            "Fπ Fπ Fπ | a: С/П ПП s Fsin ПП s БП a | s: 3 + Fx² В/О",
        ),
        (
            "long side branch",
            true,
            "a: С/П Fx² 5 - Fx<0 b Fsin 2 + Fe^x Fcos Ftg 6 - Fx² Fπ + F√ Fln 8 × Farctg 9 + F1/x Fsin 3 ÷ БП a \
             | b: Fsin 2 + Fln Fcos 3 × Fe^x F√ 4 - Farctg Fx² 7 ÷ Ftg Fx² Fcos БП a",
        ),
        (
            "matter only as an address",
            false,
            ".reg 7 0:12000000:101 | a: С/П 5 - Кx≠07 БП a | .org 12 | ИП7",
        ),
        (
            "cuts the block in two",
            true,
            ".reg 7 14 | a: С/П Fx² 5 - Кx<07 Fsin БП a | .org 14 | ИП7 + Fsin Fx² F√ Fcos Fx² Ftg БП a",
        ),
    ] {
        let mut options = Options::default();
        options.keep_setup = keep_setup;
        let shrinker = shrunk_by(
            trick,
            &program(&format!("{GAME} | {code}")),
            options,
            100_000,
        );
        if shrinker.savings().iter().all(|saving| saving.saved == 0) {
            missed.push(format!("{trick}: {code}"));
        }
    }
    assert!(missed.is_empty(), "{}", missed.join("\n\n"));
}

#[test]
fn registers_are_shared_to_free_one() {
    let gauges = "0123456ABCDE9"
        .chars()
        .map(|register| format!(r#".gauge "" R{register}"#));
    let code = "Fπ Fx² | a: С/П Fsin П7 Fx² Fπ + Fπ × ИП7 + ИП7 × П8 Fcos Fπ + Fπ × ИП8 + ИП8 × Fx≥0 a Fx² 9 - Fx<0 a Fsin БП a";
    let source = format!(
        "{GAME} | {} | {code}",
        gauges.collect::<Vec<_>>().join(" | ")
    );
    let trick = "never needed at the same time";
    let shrinker = shrunk_by(trick, &program(&source), Options::default(), 100_000);
    assert!(shrinker.savings().iter().any(|saving| saving.saved > 0));
}

/// Each has a step whose result is never used, and yet it matters.
#[test]
fn what_hidden_state_needs_is_kept() {
    for (code, kept) in [
        // The store leaves the 0 that ВП puts in place of the first digit.
        ("a: С/П Fπ × В↑ П5 ВП БП a", 0x45..=0x45),
        // The product overflows only when it is shown.
        (".reg 1 9e99 | a: С/П ИП1 × В↑ Fπ ÷ Fπ ÷ БП a", 0x0B..=0x0E),
        // Without it the 7 would be a digit of the player's number.
        ("a: С/П КНОП 7 + БП a", 0x54..=0x54),
        // Only for a five does the division fail.
        ("a: С/П В↑ 5 - F1/x Cx БП a", 0x23..=0x23),
    ] {
        let mut options = Options::default();
        options.keep_setup = true;
        let original = program(&format!("{GAME} | {code}"));
        let result = program(&shrunk(&original, options, 100_000).source(Language::English));
        assert!(
            result.code().iter().any(|code| kept.contains(code)),
            "{result}"
        );
    }
}

#[test]
fn a_difference_that_no_random_play_would_meet_is_not_taken_for_none() {
    let rare = r#".start В/О С/П | .move "Go" {0..99999999} С/П | a: С/П В↑ 31415926 - Fx=0 b Fπ БП a | b: Cx БП a"#;
    let result = shrunk(&program(rare), Options::default(), 0).source(Language::English);
    let mut machine = program(&result).machine().unwrap();
    let keys = eggog_program::parse_keys("В/О С/П 31415926 С/П").unwrap();
    machine
        .enter(keys.into_iter().filter_map(|key| key.key()), 100)
        .unwrap();
    assert_eq!(machine.display().to_string().trim(), "3.1415926");
}

#[test]
fn the_set_up_is_kept_if_asked_and_else_its_price_is_told() {
    let source = format!("{GAME} | 123 П1 | a: С/П ИП1 + П1 Fsin БП a");
    assert!(!report(&source, true).contains("now has"));
    let report = report(&source, false);
    assert!(
        report.contains("now has R1 = 123") && report.contains("needs R1 set up again"),
        "{report}"
    );
}

#[test]
fn a_step_that_is_freed_between_fixed_addresses_is_told_with_them() {
    let source = format!("{GAME} | .reg 7 6 | a: С/П 5 - П5 Кx<07 Fsin | ИП7 + БП a");
    let report = report(&source, false);
    assert!(
        report.contains("spare: 1.") && report.contains("must stay: 00, 06."),
        "{report}"
    );
}

#[test]
fn a_block_at_the_end_of_memory_may_run_on_through_empty_steps() {
    let code = ".reg 7 99 | ИП1 С/П КБП7 | .org 99 | ИП7 + Fsin П5 Fx² П1";
    let report = report(&format!("{GAME} | {code}"), true);
    assert!(
        report.contains("−1  A4: The block need not end"),
        "{report}"
    );
}

#[test]
fn a_jump_that_cannot_be_followed_is_named() {
    let source = r#".move "Go" {0..99} С/П | КНОП П7 КБП7 С/П"#;
    assert!(report(source, false).contains("from step 02 cannot be followed"));
}

#[test]
fn the_range_of_an_asked_fraction_is_told() {
    let source = format!(r#"{GAME} | .ask "Luck" 9 0.{{1..9999999}} | a: С/П ИП9 + П5 БП a"#);
    assert!(report(&source, true).contains("0.1 ≤ R9 ≤ 0.9999999"));
}

#[test]
fn a_program_that_is_left_is_not_offered_for_another_reason() {
    let source = format!("{GAME} | КНОП | a: С/П Fx² БП a");
    let mut shrinker = Shrinker::new(&program(&source), Options::default()).unwrap();
    let mut offers = 0;
    while shrinker.advance() != Progress::Done {
        offers += shrinker.offer().iter().filter(|it| it.steps == [0]).count();
        shrinker.leave();
    }
    assert_eq!(offers, 1);
}

#[test]
fn a_saving_tells_what_it_adds_to_the_set_up_of_a_second_game() {
    let prices = |code: &str| {
        let source = format!("{GAME} | {code}");
        let shrinker = shrunk(&program(&source), Options::default(), 100_000);
        let prices = shrinker.savings().iter().filter_map(|it| it.price.as_ref());
        Vec::from_iter(prices.map(ToString::to_string))
    };
    assert_eq!(
        prices("2 1 П1 | a: Fπ С/П ИП1 + П1 С/П БП a"),
        ["A second game will need R1 set up again."]
    );
    assert_eq!(prices("КНОП | a: Fπ С/П ИП1 + П1 С/П БП a"), [""; 0]);
}

#[test]
fn a_draft_is_told_whether_it_fits() {
    let draft = |rounds| {
        format!(
            ".draft | {GAME} | a: С/П {} БП a",
            "Fsin 2 + Fln Fcos Fx² ".repeat(rounds)
        )
    };
    let shrinker = shrunk(&program(&draft(18)), Options::default(), 100_000);
    assert!(
        shrinker
            .notes()
            .iter()
            .any(|note| note.to_string().contains("now fits"))
    );
    assert!(!program(&shrinker.source(Language::English)).is_draft());
    let untouched = Shrinker::new(&program(&draft(20)), Options::default()).unwrap();
    assert!(
        untouched
            .notes()
            .iter()
            .any(|note| note.to_string().contains("too many: 18"))
    );
}

#[test]
fn a_saving_that_is_left_is_not_offered_again_and_comments_stay() {
    let source = format!(
        "{GAME} | ; Waits for a number. | wait: С/П ; here | П5 Fx² | П6 БП wait ; round again"
    );
    let mut shrinker = Shrinker::new(&program(&source), Options::default()).unwrap();
    let mut offers = Vec::new();
    while shrinker.advance() != Progress::Done {
        if let Some(saving) = shrinker.offer().cloned() {
            assert!(!offers.contains(&saving));
            match saving.original_steps[..] {
                [3] => shrinker.accept(),
                _ => shrinker.leave(),
            }
            offers.push(saving);
        }
    }
    let text = shrinker.source(Language::Russian);
    assert_eq!(program(&text).code(), [0x50, 0x45, 0x22, 0x51, 0x00]);
    assert!(
        [
            "; Waits for a number.\nwait:",
            "; here",
            "; round again",
            "лишняя"
        ]
        .iter()
        .all(|part| text.contains(part)),
        "{text}"
    );
}
