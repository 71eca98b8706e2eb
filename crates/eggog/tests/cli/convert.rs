//! `eggog convert`, and the loading that every command shares.

use std::fs;

use tempfile::tempdir;

use crate::eggog;

const SOURCE: &str = "again: ИП0 С/П FL0 again\n";

/// The exit status, standard output and standard error of converting `input`.
fn convert(input: impl Into<Vec<u8>>, arguments: &[&str]) -> (i32, String, String) {
    let output = eggog()
        .args(["convert", "-"])
        .args(arguments)
        .write_stdin(input)
        .output()
        .unwrap();
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    (
        output.status.code().unwrap(),
        text(&output.stdout),
        text(&output.stderr),
    )
}

#[test]
fn the_result_alone_goes_to_standard_output() {
    assert_eq!(
        convert(SOURCE, &["--to", "hex"]),
        (0, "60 50 5D 00\n".into(), String::new())
    );
    let (status, result, warnings) = convert("print on\nhin 0000 50\n", &["--to", "hex"]);
    assert_eq!((status, &*result), (0, "50\n"));
    assert!(
        warnings.contains("`print on` is not carried out"),
        "{warnings}"
    );
}

#[test]
fn options_override_the_file() {
    let source = format!(".model mk61\n.angle rad\n.reg 0 1\n{SOURCE}");
    let options = [
        "--to", "json", "--model", "b334", "--angle", "deg", "--set", "0=-2,5", "--set", "d=again",
    ];
    let json: serde_json::Value = serde_json::from_str(&convert(source, &options).1).unwrap();
    assert_eq!(
        [&json["model"], &json["angle"], &json["regs"]["0"]],
        ["mk54", "deg", "9:25000000:000"]
    );
}

#[test]
fn a_game_is_found_by_name_and_a_wrong_name_lists_the_games() {
    let game = eggog()
        .args(["convert", "raja-yoga", "--to", "json"])
        .output()
        .unwrap();
    let json: serde_json::Value = serde_json::from_slice(&game.stdout).unwrap();
    assert!(json["start"].as_str().unwrap().ends_with("RUN"));
    let wrong = eggog().args(["convert", "lief"]).output().unwrap();
    assert_eq!(wrong.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&wrong.stderr).contains("life"));
}

#[test]
fn wrong_input_exits_1_and_wrong_usage_exits_2() {
    let (status, result, errors) = convert(".format 1\nИП0 FOO\nБП nowhere\n", &[]);
    assert_eq!((status, &*result), (1, ""));
    assert!(
        errors.contains(":2:5") && errors.contains(":3:4") && errors.contains("2 errors"),
        "{errors}"
    );
    for wrong in [
        ["--to", "pdf"],
        ["--model", "mk99"],
        ["--set", "G=1"],
        ["--set", "0=zero"],
    ] {
        assert_eq!(convert(SOURCE, &wrong).0, 2, "{wrong:?}");
    }
}

#[test]
fn an_oversized_file_is_refused() {
    let (status, _, error) = convert(vec![b' '; (4 << 20) + 1], &[]);
    assert_eq!(
        (status, &*error),
        (
            1,
            "error: standard input is larger than the limit of 4 MB\n"
        )
    );
}

#[test]
fn the_extension_names_the_format_and_mkp_comes_with_its_checksum() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("a.mkp");
    assert_eq!(
        convert(SOURCE, &["-o", path.to_str().unwrap()]),
        (0, String::new(), "КС 24749/109\n".into())
    );
    assert_eq!(fs::read(path).unwrap().len(), 201);
}

#[test]
fn a_failure_leaves_the_old_file_and_nothing_else() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("a.txt");
    fs::write(&path, "old").unwrap();
    assert_eq!(convert(".format 9", &["-o", path.to_str().unwrap()]).0, 1);
    assert_eq!(
        convert(SOURCE, &["-o", folder.path().to_str().unwrap()]).0,
        1
    );
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link_and_a_file_keeps_its_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempdir().unwrap();
    let [file, link] = ["file", "link"].map(|name| folder.path().join(name));
    symlink("file", &link).unwrap();
    let write = |source| {
        assert_eq!(
            convert(source, &["--to", "hex", "-o", link.to_str().unwrap()]).0,
            0
        )
    };
    write(".org 0\nR/S");
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    write(SOURCE);
    assert!(link.is_symlink());
    assert_eq!(fs::read_to_string(&file).unwrap(), "60 50 5D 00\n");
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(
        convert(SOURCE, &["--to", "hex", "-o", "/dev/stdout"]).1,
        "60 50 5D 00\n"
    );
}

#[test]
fn the_output_never_replaces_the_input() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("mine.txt"), SOURCE).unwrap();
    eggog()
        .current_dir(&folder)
        .args(["convert", "mine.txt", "-o", "./mine.txt"])
        .assert()
        .code(2);
    assert_eq!(
        fs::read_to_string(folder.path().join("mine.txt")).unwrap(),
        SOURCE
    );
}

#[test]
fn a_model_may_be_named_as_on_its_case() {
    let (_, source, _) = convert(SOURCE, &["--model", "Б3-34"]);
    assert!(source.contains("b334"), "{source}");
}

#[test]
fn a_file_is_refused_in_the_chosen_language() {
    let (status, _, errors) = convert("П0 ИПЖ С/П", &["--lang", "ru"]);
    assert_eq!(status, 1);
    assert!(errors.starts_with("ошибка: "), "{errors}");
    assert!(errors.ends_with("ошибок: 1\n"), "{errors}");
}

#[test]
fn a_save_cut_short_is_refused_wherever_it_lies() {
    let (_, save, _) = convert(
        ".session version \"1\"\n.title \"Two\"\n1 2 С/П\n.endp\n",
        &[],
    );
    assert_eq!(convert(&*save, &["--to", "hex"]).1, "01 02 50\n");
    let lines: Vec<&str> = save.lines().collect();
    for kept in 2..lines.len() {
        let (status, _, errors) = convert(lines[..kept].join("\n"), &[]);
        assert!(
            status == 1 && errors.contains("cut short"),
            "{kept} lines: {errors}"
        );
    }
}

/// The exit status and the two outputs of a command, run in a folder with these files.
fn run_among(files: &[(&str, &str)], arguments: &str) -> (i32, String, String) {
    let folder = tempdir().unwrap();
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let mut command = eggog();
    let output = command
        .current_dir(&folder)
        .args(arguments.split(' '))
        .output()
        .unwrap();
    for (name, text) in files {
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), *text);
    }
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    (
        output.status.code().unwrap(),
        text(&output.stdout),
        text(&output.stderr),
    )
}

#[test]
fn no_command_writes_over_what_it_reads() {
    let files = [("a", SOURCE), ("a.md", "5 П0"), ("life", SOURCE)];
    for arguments in [
        "cartridge -o a 1:1000007=a",
        "convert life -o life",
        "convert a --setup --to hex -o a.md",
    ] {
        assert_eq!(run_among(&files, arguments).0, 2, "{arguments}");
    }
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, SOURCE).unwrap();
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_eggog"));
    command
        .args(["convert", "-", "-o"])
        .arg(file.path())
        .stdin(file.reopen().unwrap());
    assert_eq!(command.output().unwrap().status.code(), Some(2));
    assert_eq!(fs::read_to_string(&file).unwrap(), SOURCE);
}

#[test]
fn a_file_that_a_games_name_hides_is_pointed_out() {
    let (status, _, warning) = run_among(&[("life", SOURCE)], "convert life");
    assert!(status == 0 && warning.contains("./life"), "{warning}");
}

#[test]
fn an_extension_gives_its_format_or_a_refusal() {
    let folder = tempdir().unwrap();
    let written = |name: &str| {
        let path = folder.path().join(name);
        let status = convert(SOURCE, &["-o", path.to_str().unwrap()]).0;
        (status, fs::read(path).ok().map(|bytes| bytes[..4].to_vec()))
    };
    for (name, start) in [
        ("a.PMK", b"\xAC\xED\0\x05"),
        ("a.m61", b"rein"),
        ("a.txt", b".for"),
        ("a.v2", b".for"),
    ] {
        assert_eq!(written(name), (0, Some(start.into())), "{name}");
    }
    for name in ["a.zip", "a.pdf", "a.html", "a.mkd"] {
        assert_eq!(written(name), (2, None), "{name}");
    }
}

#[test]
fn nothing_in_an_argument_or_a_file_controls_the_terminal() {
    let save = ".session note \"\x1b[31m\u{202e}\"\n; a line that makes it text\nС/П\n.endp\n";
    for arguments in [
        &["--set", "\x1b[31m\u{202e}"][..],
        &["--set", "1=\x1b[31m\u{202e}"],
        &[],
        &["--to", "json"],
    ] {
        let (_, result, errors) = convert(save, arguments);
        assert!(
            !(result + &errors).contains(['\x1b', '\u{202e}']),
            "{arguments:?}"
        );
    }
}

#[test]
fn the_set_up_beside_a_listing_is_applied_only_on_request() {
    let files = [
        ("a.txt", "ИП1 ИП2 + С/П"),
        ("a.md", "# Сумма\n\nВвести: 40 хП1; число от 0 до 1 хП2."),
    ];
    let (_, json, note) = run_among(&files, "convert a.txt --to json");
    assert!(
        note.contains("--setup") && !json.contains("0:40000000:001"),
        "{note}"
    );
    let (_, json, _) = run_among(&files, "convert a.txt --setup --to json");
    let json: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!(
        [&json["regs"]["1"], &json["asks"][0]],
        ["0:40000000:001", "2"]
    );
    assert_eq!(
        run_among(&files, "run a.txt --setup --set 2=2").1.trim(),
        "42."
    );
}

#[test]
fn a_refusal_for_its_looks_names_the_option_that_overrules_it() {
    let (status, _, error) = convert("12 19\n14 11", &[]);
    assert!(
        status == 1 && error.contains("only numbers") && error.contains("--from"),
        "{error}"
    );
    assert_eq!(
        convert("12 19\n14 11", &["--from", "hex", "--to", "hex"]).1,
        "12 19 14 11\n"
    );
}

#[test]
fn run_gives_each_field_its_lowest_value_and_says_so() {
    let files = [(
        "a",
        ".format 2\n.ask \"Stake\" 1 {3..9}\n.start {10..20} В/О С/П\nИП1 + С/П",
    )];
    let (_, display, notes) = run_among(&files, "run a");
    assert_eq!(
        (display.trim(), notes.lines().count()),
        ("13.", 2),
        "{notes}"
    );
    assert_eq!(run_among(&files, "run a --set 1=5").1.trim(), "15.");
}

#[test]
fn a_draft_is_written_only_where_it_fits() {
    let long = "1 + ".repeat(60) + "С/П";
    assert!(convert(&*long, &["--draft"]).1.contains(".draft"));
    assert_eq!(convert(&*long, &["--draft", "--to", "hex"]).0, 1);
}

#[test]
fn a_link_opens_as_the_program() {
    let (_, link, _) = convert(SOURCE, &["--to", "link", "--page", "https://example.org/"]);
    assert!(link.starts_with("https://example.org/#v1."), "{link}");
    let session = eggog_session::Session::from_link(&link, 0).unwrap();
    assert_eq!(session.program().code(), [0x60, 0x50, 0x5D, 0x00]);
}

const GAME: &str =
    ".reg 7 0:8DDD0000:003\n.ask \"Luck\" 9 {1..9}\n.start В/О С/П\nИП7 FВx + С/П БП 00 7 7 С/П";

fn game_as(format: &str) -> String {
    convert(GAME, &["--to", format]).1
}

#[test]
fn a_listings_own_notes_are_no_set_up_in_prose() {
    for format in ["grid", "columns"] {
        let (_, source, warnings) = convert(game_as(format), &["--setup"]);
        assert!(source.contains(".reg    7 0:8DDD0000:003"), "{source}");
        assert_eq!(warnings, "");
    }
}

#[test]
fn no_format_is_silent_about_a_register_of_the_players() {
    assert!(game_as("columns").contains("# R9: Luck, «{1..9}»\n"));
    assert!(convert(game_as("json"), &[]).1.contains(".ask"));
    for format in ["android", "js", "m61"] {
        assert!(
            convert(GAME, &["--to", format]).2.contains("R9"),
            "{format}"
        );
    }
}

#[test]
fn a_sheet_and_a_link_read_back() {
    for format in ["sheet", "link"] {
        let read = convert(game_as(format), &["--to", "hex"]);
        assert_eq!((read.0, read.1), (0, game_as("hex")), "{format}");
    }
    assert!(convert(&game_as("link")[..40], &[]).2.contains("cut short"));
}

#[test]
fn keys_part_an_address_from_the_number_after_it() {
    assert!(game_as("keys").contains("БП 00 77 С/П"));
}

#[test]
fn a_terminals_colours_are_no_part_of_a_program() {
    for format in ["eggog", "columns", "grid"] {
        let paint = |line| format!("\u{1b}[1;32m{line}\u{1b}[0m\n");
        let coloured: String = game_as(format).lines().map(paint).collect();
        let read = convert(coloured, &["--to", "hex"]);
        assert_eq!(read, (0, game_as("hex"), String::new()), "{format}");
    }
}

#[test]
fn the_note_on_a_seed_does_not_stand_in_for_a_lost_step() {
    let source = ".ask \"Luck\" 9 0.{1..99}\nИП9 1 + Fx² С/П";
    let columns = convert(source, &["--to", "columns"]).1;
    let damaged = columns.replace("00  П→x 9  69\n", "");
    assert!(damaged != columns && !convert(damaged, &[]).2.contains("is read as"));
}
