//! `eggog run`.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::eggog;

/// The exit status, the lines of standard output without their blanks, and standard error.
fn run(program: &str, args: &[&str]) -> (i32, Vec<String>, String) {
    let file = (!program.is_empty()).then_some("-");
    let done = eggog()
        .arg("run")
        .args(file)
        .args(args)
        .write_stdin(program)
        .output()
        .unwrap();
    let lines = String::from_utf8(done.stdout)
        .unwrap()
        .lines()
        .map(|line| line.trim().to_owned())
        .collect();
    (
        done.status.code().unwrap(),
        lines,
        String::from_utf8(done.stderr).unwrap(),
    )
}

#[test]
fn keys_read_in_cyrillic_and_in_ascii() {
    let (status, lines, _) = run(
        "",
        &[
            "--keys",
            "2 В↑ F x^y",
            "--keys",
            "2 ENTER F SWAP",
            "--keys",
            "- 1,5 /-/",
        ],
    );
    assert_eq!(
        (status, lines),
        (
            0,
            ["3.9999996", "3.9999996", "-1.5"].map(String::from).into()
        )
    );
}

#[test]
fn with_no_keys_the_program_is_started_from_the_top() {
    assert_eq!(run("61 22 50", &["--set", "1=12"]).1, ["144."]);
}

#[test]
fn the_start_keys_get_a_line_of_their_own() {
    assert_eq!(
        run(
            ".start 3 С/П\nagain: F x^2 С/П БП again",
            &["--keys", "С/П"]
        )
        .1,
        ["9.", "81."]
    );
}

#[test]
fn json_has_the_whole_state_and_the_cost_of_each_group() {
    let (_, lines, _) = run(
        "61 22 43 50",
        &["--set", "1=12", "--json", "--keys", "RUN", "--keys", "CX"],
    );
    let [first, second] = [0, 1].map(|index| serde_json::from_str::<Value>(&lines[index]).unwrap());
    assert_eq!(first["display"], " 144.        ");
    assert_eq!(first["regs"].as_object().unwrap().len(), 15);
    assert_eq!(first["regs"]["3"], "0:14400000:002");
    assert_eq!(
        (&first["steps"], &first["calculator_seconds"]),
        (&4.into(), &1.058.into())
    );
    assert_eq!(second["steps"], 0);
}

#[test]
fn a_trace_has_a_line_for_each_step_and_then_the_display() {
    let (_, lines, _) = run("01 05 22 0A 50", &["--trace"]);
    assert_eq!(lines.len(), 6);
    assert!(lines[3].contains("X2"), "{}", lines[3]);
    let (_, lines, _) = run("01 05 22 0A 50", &["--trace", "--json"]);
    assert_eq!(
        serde_json::from_str::<Value>(&lines[3]).unwrap()["quirks"][0],
        "x2"
    );
}

#[test]
fn an_endless_program_is_told_where_it_loops() {
    for mode in [&[][..], &["--json"], &["--trace"]] {
        let (status, _, error) = run(
            "54 54 54 20 51 02",
            &[mode, &["--max-steps", "1000"]].concat(),
        );
        assert_eq!(status, 1);
        assert!(
            error.contains("1000 steps") && error.contains("between addresses 02 and 04"),
            "{error}"
        );
    }
}

#[test]
fn a_hang_shows_a_dark_display_and_fails() {
    let (status, lines, error) = run("54 54 5F", &[]);
    assert_eq!((status, lines), (1, vec![String::new()]));
    assert!(error.contains("hangs"), "{error}");
}

#[test]
fn leaving_the_rules_is_warned_of_once() {
    let (status, _, error) = run("", &["--keys", "К ИНВ К {x} ШГ→", "--keys", "В↑"]);
    assert_eq!((status, error.matches("warning: inexact").count()), (0, 1));
}

#[test]
fn a_false_mark_is_warned_of() {
    let (status, _, error) = run("", &["--keys", "К ИНВ К {x}"]);
    assert_eq!((status, error.matches("may now damage").count()), (0, 1));
}

#[test]
fn what_is_wrong_is_named_before_any_key_is_pressed() {
    for (program, args, named) in [
        ("", &["--keys", "1", "--keys", "2 FROB"][..], "FROB"),
        ("", &["--set", "G=1"], "G"),
        ("", &["--set", "1=1.2.3"], "1.2.3"),
        ("", &["--model", "b334", "--set", "E=1"], "register E"),
        (&"54 ".repeat(106), &["--model", "mk61"], "106"),
        ("", &["--model", "mk61", "--eeprom", "x"], "mk52"),
    ] {
        let (status, lines, error) = run(program, args);
        assert!(
            status != 0 && lines.is_empty() && error.contains(named),
            "{args:?}: {error}"
        );
    }
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let mut child = Command::new(env!("CARGO_BIN_EXE_eggog"))
        .args(["run", "--trace"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    BufReader::new(child.stdout.take().unwrap()).lines().next();
    let done = child.wait_with_output().unwrap();
    assert_eq!((done.status.code(), &done.stderr[..]), (Some(0), &b""[..]));
}

#[test]
fn a_trace_has_each_steps_flash_on_request() {
    let output = |args: &[&str]| {
        let mut command = crate::eggog();
        let done = command
            .args(["run", "-", "--trace"])
            .args(args)
            .write_stdin("1 2 С/П")
            .assert();
        String::from_utf8(done.success().get_output().stdout.clone()).unwrap()
    };
    let (plain, flashing) = (output(&[]), output(&["--flashes"]));
    let (flashes, steps): (Vec<_>, Vec<_>) =
        flashing.lines().partition(|it| it.starts_with("    ["));
    assert_eq!(steps, Vec::from_iter(plain.lines()));
    assert_eq!(flashes.len(), 3);
    let json = output(&["--flashes", "--json"]);
    let first = flashes[0].trim().trim_matches(['[', ']']);
    assert!(
        json.contains(&format!(r#""flashes":[[0,"{first}"]]"#)),
        "{json}"
    );
}

#[test]
fn a_draft_is_traced_by_its_plain_step_numbers() {
    let source = format!(".draft\nБП end {} end: 7 С/П", "1 ".repeat(200));
    let mut command = crate::eggog();
    let done = command
        .args(["run", "-", "--trace"])
        .write_stdin(source)
        .assert()
        .success();
    let trace = String::from_utf8_lossy(&done.get_output().stdout);
    assert!(
        trace.contains("000   БП 202") && trace.contains("202   7"),
        "{trace}"
    );
}

#[test]
fn a_loop_is_named_only_once_the_program_is_in_it() {
    let told = |steps| run(".model mk61\n1 2 3 4 5 l: 6 БП l", &["--max-steps", steps]).2;
    assert!(told("2").contains(": it had got to address 02"));
    assert!(told("20").contains("between addresses 05 and 06"));
}

#[test]
fn a_constant_that_is_misspelt_or_named_as_a_register_is_pointed_out() {
    let (status, _, errors) = run(".format 1\nFUEL .equ 3\nИП FUEL ИП FULE С/П", &[]);
    assert!(status == 1 && errors.contains("`FULE` is neither a register nor a constant"));
    let (status, _, errors) = run(".format 1\nC .equ 3\nИП C С/П", &[]);
    assert!(status == 0 && errors.contains("`C` is a register's name too"));
    assert_eq!(run(".format 1\nC .equ 12\nИП C С/П", &[]).2, "");
}
