use eggog_core::{Places, Register};
use eggog_debug::{Answer, Explanation, Inquiry, Kind, Study, explain};

use crate::{ENGLISH, RUSSIAN, keys, program};

const ALL: [&str; 6] = ["b334", "mk54", "mk56", "mk61", "mk52", "ekvm"];

fn explained(source: &str) -> Explanation {
    explain(&program(source), ENGLISH)
}

fn findings(source: &str) -> Vec<(usize, Kind)> {
    explained(source)
        .findings
        .iter()
        .map(|finding| (finding.address, finding.kind))
        .collect()
}

/// The answers for the Б3-34, the МК-61 and the ЭКВМ.
fn answers(source: &str) -> [Answer; 3] {
    let models = explained(source).models;
    assert!(
        models
            .iter()
            .all(|verdict| verdict.runs == Answer::Yes || !verdict.reasons.is_empty())
    );
    ["b334", "mk61", "ekvm"].map(|name| {
        models
            .iter()
            .find(|verdict| verdict.model == name)
            .unwrap()
            .runs
    })
}

fn targets(explanation: &Explanation, step: usize) -> &[usize] {
    &explanation
        .steps
        .iter()
        .find(|line| line.address == step)
        .unwrap()
        .targets
}

#[test]
fn a_plain_program_runs_everywhere_and_has_its_structure_named() {
    let explanation =
        explained("5 П0 | again: ИП0 ПП square П1 FL0 again | С/П БП 00 | square: Fx² В/О");
    assert_eq!(explanation.runs_on, ALL);
    assert!(explanation.findings.is_empty() && explanation.unknown.is_empty());
    let subroutines: Vec<_> = explanation
        .subroutines
        .iter()
        .map(|called| (called.address, &called.callers[..]))
        .collect();
    assert_eq!(subroutines, [(11, &[3][..])]);
    let loops: Vec<_> = explanation
        .loops
        .iter()
        .map(|cycle| (cycle.address, &cycle.closed_by[..]))
        .collect();
    assert_eq!(loops, [(0, &[9][..]), (2, &[6][..])]);
    let uses: Vec<_> = explanation
        .registers
        .iter()
        .map(|register| register.summary.as_str())
        .collect();
    assert_eq!(
        uses,
        [
            "loop counter at 06; written at 01; read at 02",
            "a result; written at 05"
        ]
    );
}

#[test]
fn each_feature_is_found_at_its_step() {
    for (source, step, kind) in [
        ("ИП1 Fx² ВП С/П", 2, Kind::X2),
        ("ИП1 П2 ВП С/П", 2, Kind::X2),
        ("ИП1 Fsin . С/П", 2, Kind::X2),
        ("5 ВП 2 Fπ /-/ С/П", 4, Kind::X2),
        (".reg 1 0:E5000000:002 | ИП1 С/П", 0, Kind::HexDigits),
        ("ИП1 КИНВ С/П", 1, Kind::HexDigits),
        (".reg 7 1002 | КНОП КБП7 С/П", 1, Kind::RewrittenPointer),
        ("КИП4 ИП4 С/П", 0, Kind::RewrittenPointer),
        ("БП B4 С/П", 0, Kind::SideBranch),
        ("Fx=0 03 БП 04 | С/П", 3, Kind::AddressCell),
        ("КНОП С/П В/О", 2, Kind::ReturnWithoutCall),
        ("ИП1 Fx<0 04 К- | С/П", 3, Kind::Error),
        ("1 ВП 60 Fx² С/П", 5, Kind::Overflow),
        (".db 0F0h | С/П", 0, Kind::OddOpcode),
    ] {
        assert!(
            findings(source).contains(&(step, kind)),
            "{source}: {:?}",
            findings(source)
        );
    }
}

#[test]
fn documented_uses_are_not_findings() {
    for source in [
        "1 . 5 ВП 2 /-/ С/П",
        "ИП1 ВП 3 С/П",
        "ИП1 Fx² В↑ ВП 1 С/П",
        "ИП1 Fx² Fx≠0 06 ВП 1 С/П",
        ".reg 7 4 | КПП7 С/П БП 00 В/О",
    ] {
        assert_eq!(findings(source), [], "{source}");
    }
}

#[test]
fn a_stop_inside_a_subroutine_that_never_returns_fills_the_return_stack() {
    let leaking = findings("ПП 02 | ИП1 С/П БП 00");
    assert_eq!(
        leaking,
        [
            (0, Kind::ReturnStackOverflow),
            (3, Kind::ReturnStackOverflow)
        ]
    );
    assert_eq!(findings("ПП 04 БП 00 | ИП1 С/П В/О"), []);
}

#[test]
fn six_nested_calls_return_to_where_the_hardware_would() {
    let nested = "ПП 03 С/П | ПП 06 В/О | ПП 09 В/О | ПП 12 В/О | ПП 15 В/О | ПП 18 В/О | В/О | .org 45 | С/П";
    let explanation = explained(nested);
    assert!(findings(nested).contains(&(15, Kind::ReturnStackOverflow)));
    assert!(
        explanation
            .findings
            .iter()
            .any(|finding| finding.address == 5 && finding.message.contains("to 45"))
    );
}

#[test]
fn pointers_are_followed_through_the_programs_own_arithmetic() {
    // R7 swings between 20 and 22, by a step that changes its sign each time.
    let swing =
        "20 П7 2 П8 | again: С/П ИП7 ИП8 + П7 ИП8 /-/ П8 КБП7 | .org 20 | БП again | БП again";
    let explanation = explained(swing);
    assert_eq!(targets(&explanation, 13), [20, 22]);
    assert_eq!(explanation.unreachable, (14..20).collect::<Vec<_>>());
}

#[test]
fn a_loop_over_some_registers_spares_the_others() {
    let explanation = explained(".reg 9 10 | Cx 3 П0 4 П4 | clear: КП4 FL0 clear | КБП9 КНОП С/П");
    assert_eq!(explanation.steps[5].note.as_deref(), Some("→ R5–R7"));
    assert_eq!(explanation.unreachable, [9]);
}

#[test]
fn nothing_is_called_unreachable_while_a_jump_is_unknown() {
    let source = "КБП7 КНОП КНОП С/П";
    let unknown = explained(source);
    assert_eq!(
        (unknown.unreachable.len(), unknown.steps[1].reached),
        (0, Answer::Unknown)
    );
    assert!(unknown.unknown[0].contains("R7"));
    assert_eq!(
        explained(&format!(".reg 7 3 | {source}")).unreachable,
        [1, 2]
    );
    assert_eq!(
        explained(&format!(".reg 7 4 | КП8 {source}")).unreachable,
        [0; 0]
    );
}

#[test]
fn a_zero_is_a_pointer_only_if_it_was_given() {
    let mut inquiry = Inquiry::default();
    inquiry.given = vec![Register::ALL[7]];
    assert_eq!(
        inquiry
            .explain(&program("С/П КБП7 1 2"))
            .unwrap()
            .unreachable,
        [2, 3]
    );
}

#[test]
fn a_stated_zero_is_given() {
    let stated = explained(".reg 7 0 | С/П КБП7 1 2");
    assert_eq!(stated.unreachable, [2, 3]);
    assert_eq!(stated.registers[0].value.as_deref(), Some("0"));
    assert_eq!(explained("С/П КБП7 1 2").registers[0].value, None);
}

#[test]
fn the_moves_of_a_game_are_entry_points_and_its_inputs_are_unknown() {
    let code = "С/П БП 00 | 7 БП 00";
    assert_eq!(explained(code).unreachable, [3, 4, 5]);
    let game = explained(&format!(r#".move "Seven" БП 03 С/П | {code}"#));
    assert_eq!((game.unreachable, game.starts), (vec![], vec![0, 3]));

    let jump = ".reg 7 3 | С/П КБП7 КНОП БП 00";
    assert_eq!(explained(jump).unreachable, [2]);
    for input in [r#".ask "Way" 7 {2..3}"#, r#".move "Way" {2..3} П7 С/П"#] {
        assert!(
            explained(&format!("{input} | {jump}"))
                .unreachable
                .is_empty()
        );
    }
}

#[test]
fn liveness_follows_numbers_through_the_stack_and_x2() {
    let live = |source: &str, step: usize| {
        let explanation = explained(source);
        let stop = explanation.length - 1;
        let shown = |at, live| if at == stop { Places::X2 } else { live };
        explanation.graph().liveness(shown)[&step]
    };
    let [r1, r2] = [1, 2].map(|index| Places::from(Register::ALL[index]));
    assert_eq!(live("КНОП ИП1 ИП2 ↔ С/П", 0), r1);
    assert_eq!(live("КНОП ИП1 ИП2 + С/П", 1), Places::X | r2);
    assert_eq!(live("ИП1 Fx² Fsin . С/П", 2), Places::X2 | Places::LEAD);
}

#[test]
fn a_study_in_slices_gives_the_same_and_says_if_it_was_cut_short() {
    let source = "5 П0 | again: КИП0 ИП0 Fx=0 again С/П БП 00 КНОП";
    let [mut whole, mut cut] = [(); 2].map(|()| Study::new(&program(source), ENGLISH));
    let slices = (1..).find(|_| whole.advance(3)).unwrap();
    assert!(slices > 5 && !cut.advance(3));
    assert_eq!(whole.explanation(), explained(source));
    let cut = cut.explanation();
    assert!(cut.unreachable.is_empty() && cut.unknown.concat().contains("too many paths"));
}

#[test]
fn a_step_that_an_error_can_lead_to_is_not_unreachable() {
    assert_eq!(explained("С/П Fx² В/О 1 2 В/О").unreachable, [3, 4, 5]);
    assert_eq!(explained("С/П F√ В/О 1 2 В/О").unreachable, [0; 0]);
}

#[test]
fn models_are_ruled_out_by_what_they_lack() {
    use Answer::{No, Unknown, Yes};
    for (source, expected) in [
        ("ИП1 К[x] С/П", [No, Yes, Yes]),
        ("1 ПE С/П", [No, Yes, Yes]),
        ("БП 98 | .org 98 | С/П", [No, Yes, Yes]),
        ("БП A7 С/П", [No, Yes, No]),
        (".model b334 | БП A0 С/П", [Yes, No, No]),
        ("БП A0 С/П", [Yes, No, No]),
        (".model b334 | 3 П0 КИПE С/П", [Yes, No, No]),
        (".model b334 | К+ С/П", [Yes, No, No]),
        (".model b334 | ИП1 КИНВ С/П", [No, Yes, No]),
        ("Fx=0 31 БП 31 | .org 31 | С/П", [Yes, Yes, Yes]),
        (".format 1 | БП 1C | .org 22 | С/П", [Yes, Yes, Yes]),
        ("3 П0 КИПE С/П", [Unknown, Yes, Unknown]),
        ("1 2 +", [Unknown, Yes, Unknown]),
        ("ИП1 П2 ВП С/П", [Yes, Yes, No]),
        ("П7 КИП7 С/П", [Unknown, Yes, Unknown]),
        (".reg 7 14 | КИП7 С/П", [Unknown, Yes, Yes]),
    ] {
        assert_eq!(answers(source), expected, "{}", explained(source).text());
    }
}

#[test]
fn a_program_for_the_ekvm_is_outlined() {
    let explanation =
        explained(".model ekvm | P GSB far | R/S GOTO 0 | 1 2 | .org 250 | far: PP M 500 RTN");
    assert_eq!(
        (&explanation.runs_on[..], explanation.subroutines[0].address),
        (&["ekvm".to_owned()][..], 250)
    );
    assert_eq!(
        (
            explanation.registers[0].register.as_str(),
            &explanation.unreachable[..]
        ),
        ("500", &[6, 7][..])
    );
    assert!(explanation.text().contains("0250  F4 05 00"));
    assert_eq!(explained(".model ekvm | RM 1 F X^2 R/S").runs_on, ALL);
}

#[test]
fn the_start_keys_tell_where_it_starts() {
    let explanation = explained(".start БП 03 | С/П БП 00 | 1 С/П");
    assert_eq!(explanation.starts, [3]);
}

#[test]
fn keys_add_what_really_happened() {
    let mut inquiry = Inquiry::default();
    (inquiry.wording, inquiry.keys) = (ENGLISH, vec![keys("25 С/П"), keys("37 С/П")]);
    let explanation = inquiry.explain(&program("П1 ВП С/П БП 00")).unwrap();
    let run = explanation.run.as_ref().unwrap();
    let groups: Vec<_> = run
        .groups
        .iter()
        .map(|group| (group.display.trim(), group.steps))
        .collect();
    assert_eq!(groups, [("5.", 3), ("7.", 4)]);
    assert!((run.calculator_seconds - 1.7136).abs() < 1e-9);
    assert_eq!(
        (
            run.quirks[0].address,
            run.quirks[0].kind,
            run.quirks[0].count
        ),
        (1, Kind::X2, 2)
    );
    assert_eq!(explanation.steps[3].count, Some(1));
}

#[test]
fn an_endless_run_is_cut_short() {
    let mut inquiry = Inquiry::default();
    (inquiry.keys, inquiry.max_steps) = (vec![keys("С/П"), keys("1")], 50);
    let run = inquiry
        .explain(&program("КНОП БП 00"))
        .unwrap()
        .run
        .unwrap();
    assert_eq!((run.steps, run.groups.len()), (50, 1));
    assert!(run.unfinished.unwrap().contains("50 steps"));
}

#[test]
fn the_text_comes_in_both_languages() {
    let source = r#".title "Trimmer" | .reg 7 trim | again: С/П КПП7 БП again ; wait for a number | КНОП | trim: П1 ВП К[x] В/О"#;
    insta::assert_snapshot!("english", explain(&program(source), ENGLISH).text());
    insta::assert_snapshot!("russian", explain(&program(source), RUSSIAN).text());
}
