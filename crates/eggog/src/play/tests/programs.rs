//! Any program as a game: the set-up form, the record, and what a game's file describes.

use ratatui::crossterm::event::KeyCode;

use super::*;

const ARTICLE: &str = "Умножитель

Программа умножает ваше число на множитель и прибавляет ставку.

00. ИП1  01. ×  02. ИП2  03. +  04. С/П  05. БП  06. 00

Регистры: 7 хП1; ваша ставка хП2.
Начало: В/О С/П. Наберите число и нажмите С/П.
";

const PURSE: &str = r#".format 2
.title "Purse"
.description "Pay out exactly ten coins."
.reg 1 10
.start В/О С/П
.move "Pay" {1..6 coins} С/П
.move "Pay one" 1 С/П
.gauge "Left" R1
.say "Nearly there" R1 = 1
.won "All paid" R1 = 0
.lost "In debt" R1 < 0
again: ИП1 С/П ИП1 ↔ − П1 БП again
"#;

#[test]
fn an_article_is_set_up_corrected_played_and_taken_back() {
    let mut user = User::new(SMALL);
    assert_snapshot!("set_up", user.paste(ARTICLE).screen());
    user.types("\t").sees("Наберите число").types("\x1b");
    user.types("many\n").sees("Set-up");
    user.types("100\n").types("3 ").sees("121.");
    assert_snapshot!("record", user.screen());
    assert!(!user.types("u").screen().contains("121."));
    user.types("v").types("8\n").types("3 ").sees("124.");
}

#[test]
fn a_skipped_set_up_sets_nothing_and_leaves_the_instructions() {
    let mut user = User::new(SMALL);
    user.paste(ARTICLE).types("\x1b").sees("Программа умножает");
    user.types("\t").sees("R1 0");
}

#[test]
fn a_described_game_is_played_by_its_forms() {
    let mut user = User::new(SMALL);
    user.paste(PURSE).types("7\n").sees("Left  10").sees("to 6");
    user.types("6\n3\n").sees("Left  1").sees("Nearly there");
    assert_snapshot!("forms", user.screen());
    user.types("2\n").sees("You have lost").sees("In debt");
    user.types("u").click("Pay one").sees("You have won!");
    user.types("n").sees("Left  10");
}

#[test]
fn a_hint_fills_a_form_and_a_move_keyed_by_hand_counts_too() {
    let mut user = User::new(LARGE);
    user.paste(PURSE).types("\t5 \t").sees("Left  5");
    user.types("h\n").sees("All paid");
}

#[test]
fn the_lander_has_its_keys_in_a_large_window() {
    let mut user = User::new(LARGE);
    assert_snapshot!("lander_large_ru", user.types("6l").screen());
}

#[test]
fn the_arrows_steer_a_dynamic_game_and_change_its_pace() {
    let mut user = User::new(SMALL);
    user.types("7");
    for code in [
        KeyCode::Enter,
        KeyCode::Right,
        KeyCode::Right,
        KeyCode::Down,
    ] {
        user.app.handle(&Event::Key(code.into()));
    }
    user.sees("[Г]");
    assert_eq!(user.app.desk.session().speed(), eggog_session::Speed::Slow);
}

#[test]
fn a_long_title_is_not_cut() {
    let title =
        "The long and winding title of a program that has very much to say for itself at last";
    let mut user = User::new((80, 30));
    user.paste(&format!(".title \"{title}\"\n1 С/П"))
        .sees("last");
    user.size = SMALL;
    user.types("i").sees("last");
}

#[test]
fn the_display_flashes_at_the_true_pace() {
    let mut user = User::new(SMALL);
    user.paste("again: 1 2 + БП again").types("t");
    let dark = |user: &mut User| !user.screen().lines().nth(4).unwrap().contains('█');
    user.app.handle(&Event::Key(KeyCode::Char('y').into()));
    let mut frames = std::collections::BTreeSet::new();
    for _ in 0..60 {
        user.app.advance(user.app.wake_after().unwrap());
        if user.screen().contains("running") && !dark(&mut user) {
            frames.insert(
                user.screen()
                    .lines()
                    .nth(4)
                    .unwrap()
                    .chars()
                    .take(52)
                    .collect::<String>(),
            );
        }
    }
    assert!(frames.len() >= 4, "{frames:?}");
}

#[test]
fn a_draft_runs_and_is_marked() {
    let text = format!(".draft\n.title \"Long\"\n0 {} П1 С/П", "1 + ".repeat(100));
    let mut user = User::new(SMALL);
    user.paste(&text)
        .types("y")
        .sees("(draft)")
        .sees("R1 100")
        .sees("202 С/П");
}

#[test]
fn the_command_line_outranks_the_article_and_may_accept_it() {
    let mut user = User::new(SMALL);
    let path = user
        .writes("a.txt", &ARTICLE.replace("ваша ставка", "5"))
        .path("a.txt");
    let (set, setup) = (vec!["1=9".parse().unwrap()], true);
    let options = crate::load::Options {
        set,
        setup,
        ..Default::default()
    };
    user.app.start(Some(&path), options).unwrap();
    user.types("\t").sees("R1 9").sees("R2 5");
}

#[test]
fn a_long_run_shows_its_time_whole() {
    let mut user = User::new((120, 40));
    user.paste(".reg 0 99999\nagain: Fπ Fsin FL0 again С/П\n");
    user.types("lb ").sees("299998").sees("1 сут 15 ч");
}
