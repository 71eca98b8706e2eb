use serde_json::{Value, json};

use crate::eggog;

fn explain(arguments: &[&str], input: &str) -> assert_cmd::assert::Assert {
    eggog()
        .arg("explain")
        .args(arguments)
        .write_stdin(input)
        .assert()
}

fn report(arguments: &[&str], input: &str) -> Value {
    let output = explain(&[arguments, &["--json"]].concat(), input).success();
    serde_json::from_slice(&output.get_output().stdout).unwrap()
}

#[test]
fn the_built_in_games_run_where_they_should() {
    for (game, models) in [
        ("raja-yoga", json!(["mk61", "mk52"])),
        (
            "life",
            json!(["b334", "mk54", "mk56", "mk61", "mk52", "ekvm"]),
        ),
    ] {
        assert_eq!(report(&[game], "")["runs_on"], models, "{game}");
    }
}

#[test]
fn a_finding_has_its_address_kind_and_link() {
    let finding = &report(&["-"], "ИП1 П2 ВП С/П")["findings"][0];
    assert_eq!(
        (&finding["address"], &finding["kind"]),
        (&json!(2), &json!("x2"))
    );
    assert_eq!(finding["link"], "docs/quirks.md#x2");
}

#[test]
fn set_gives_pointers_their_targets_even_when_zero() {
    let program = "С/П КБП7 1 С/П";
    assert_eq!(report(&["-"], program)["unreachable"], json!([]));
    assert_eq!(
        report(&["-", "--set", "7=3"], program)["unreachable"],
        json!([2])
    );
    assert_eq!(
        report(&["-", "--set", "7=0"], program)["unreachable"],
        json!([2, 3])
    );
}

#[test]
fn keys_run_the_program() {
    let run = &report(&["-", "--keys", "12 С/П"], "Fx² С/П")["run"];
    assert_eq!(
        (
            &run["steps"],
            run["groups"][0]["display"].as_str().map(str::trim)
        ),
        (&json!(2), Some("144."))
    );
}

#[test]
fn keys_take_the_time_that_run_gives() {
    let arguments = ["life", "--keys", "С/П"];
    let explained = &report(&arguments, "")["run"]["calculator_seconds"];
    let output = eggog().args(["run", "--json"]).args(arguments).unwrap();
    let mut groups = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>();
    let ran = &groups.nth(1).unwrap().unwrap()["calculator_seconds"];
    let [explained, ran] = [explained, ran].map(|it| it.as_f64().unwrap());
    assert!(ran > 90.0 && (explained - ran).abs() < 0.001);
}

#[test]
fn the_text_follows_the_language() {
    let output = explain(&["life", "--lang", "ru"], "").success();
    assert!(String::from_utf8_lossy(&output.get_output().stdout).contains("Где работает"));
}

#[test]
fn wrong_keys_are_named() {
    for keys in ["1 WALK", "А↑"] {
        let output = explain(&["life", "--keys", keys], "").failure().stdout("");
        let name = keys.rsplit(' ').next().unwrap();
        assert!(String::from_utf8_lossy(&output.get_output().stderr).contains(name));
    }
}

#[test]
fn a_draft_is_refused() {
    let output = explain(&["-", "--draft"], "1 + С/П").failure().stdout("");
    assert!(String::from_utf8_lossy(&output.get_output().stderr).contains("draft"));
}
