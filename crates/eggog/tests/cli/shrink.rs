use std::fs;

use crate::eggog;

pub const ROOMY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/roomy.eggog");

fn stdout(args: &[&str], code: i32) -> String {
    let done = eggog().args(args).assert().code(code);
    String::from_utf8(done.get_output().stdout.clone()).unwrap()
}

#[test]
fn a_difference_is_a_command_that_shows_it() {
    let folder = tempfile::tempdir().unwrap();
    let rules = ".ask \"Bonus\" 2 {0..3}\n.start {1..5} П1 В/О С/П\n.move \"Go\" {1..3} С/П\n";
    let [a, b] = [
        ("a", "ИП1 × ИП2 × ИП3 + Fsin"),
        ("b", "ИП1 Fx² × ИП2 × ИП3 + Fsin"),
    ]
    .map(|(name, code)| {
        let path = folder.path().join(name).display().to_string();
        fs::write(&path, format!("{rules}again: С/П {code} БП again")).unwrap();
        path
    });
    let told = stdout(&["compare", &a, &b, "--set", "3=7", "--angle", "deg"], 1);
    let lines: Vec<_> = told.lines().skip(1).collect();
    assert_eq!(lines.len(), 4, "{told}");
    for pair in lines.chunks(2) {
        let parts = pair[0]
            .trim()
            .strip_prefix("eggog ")
            .unwrap()
            .split('"')
            .enumerate();
        let words = parts.flat_map(|(index, part)| match index % 2 {
            0 => part.split_whitespace().collect(),
            _ => vec![part],
        });
        let shown = stdout(&words.collect::<Vec<_>>(), 0);
        assert_eq!(
            pair[1].trim(),
            format!("shows “{}”", shown.lines().last().unwrap().trim())
        );
    }
}

#[test]
fn shrink_writes_neither_over_its_input_nor_under_the_name_of_another_format() {
    let folder = tempfile::tempdir().unwrap();
    let [copy, zip] = ["game.eggog", "game.zip"].map(|name| folder.path().join(name));
    fs::copy(ROOMY, &copy).unwrap();
    for output in [&copy, &zip] {
        eggog()
            .arg("shrink")
            .arg(&copy)
            .arg("-o")
            .arg(output)
            .assert()
            .failure();
    }
    assert!(fs::read(copy).unwrap() == fs::read(ROOMY).unwrap() && !zip.exists());
}

#[test]
fn a_bad_pattern_is_named() {
    let done = eggog()
        .args(["shrink", ROOMY, "--keys", "{3..1} С/П"])
        .assert()
        .code(1);
    let error = String::from_utf8_lossy(&done.get_output().stderr);
    assert!(
        error.contains("--keys, move 1") && error.contains("empty"),
        "{error}"
    );
}
