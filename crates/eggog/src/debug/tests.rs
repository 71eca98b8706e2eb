//! Drives the screen as the terminal would, and looks at what it draws.

use std::time::Duration;

use eggog_core::{AngleUnit, Status};
use eggog_program::{Language, Program};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::{KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};

use super::DebugScreen;
use crate::load;
use crate::play::terminal::{self, Event, Flow, Screen};

const DIGITS: &str = r#"
.title "Drop the first digit"
.reg 0 2
.reg 7 trim
.reg 9 -1.2345678e-42
again: С/П           ; wait for a number
       КПП7
       FL0 again
spin:  БП spin
trim:  П1 ВП         ; a store leaves 0 for ВП to take
       В/О
"#;

fn open(language: Language) -> DebugScreen {
    let program: Program = DIGITS.parse().unwrap();
    DebugScreen::new(&program, program.machine().unwrap(), language)
}

fn press(screen: &mut DebugScreen, code: KeyCode) -> Flow {
    screen.handle(&Event::Key(code.into()))
}

/// Types each character; `\n` is Enter and `\t` is Tab.
fn type_in(screen: &mut DebugScreen, text: &str) {
    for typed in text.chars() {
        let code = match typed {
            '\n' => KeyCode::Enter,
            '\t' => KeyCode::Tab,
            _ => KeyCode::Char(typed),
        };
        assert_eq!(press(screen, code), Flow::Stay);
    }
}

fn picture(screen: &mut DebugScreen, width: u16, height: u16) -> String {
    let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
    terminal
        .draw(|frame| terminal::draw(screen, frame, false))
        .unwrap();
    terminal.backend().to_string()
}

fn smallest(screen: &mut DebugScreen) -> String {
    picture(screen, 80, 24)
}

#[test]
fn a_quirk_is_shown_with_what_it_changed() {
    for language in Language::ALL {
        let mut screen = open(language);
        type_in(&mut screen, "ck325 С/П\nssbw1\ns");
        insta::assert_snapshot!(format!("quirk-{language}"), smallest(&mut screen));
    }
}

#[test]
fn the_past_shows_the_step_that_comes_next() {
    let mut screen = open(Language::English);
    type_in(&mut screen, "ck325 С/П\ncl1\n");
    insta::assert_snapshot!("last-write", picture(&mut screen, 110, 30));
}

#[test]
fn the_help_fits_the_smallest_terminal() {
    for language in Language::ALL {
        let mut screen = open(language);
        type_in(&mut screen, "?");
        insta::assert_snapshot!(format!("help-{language}"), smallest(&mut screen));
    }
}

#[test]
fn the_explanation_follows_edits() {
    let mut screen = open(Language::English);
    type_in(&mut screen, "eК[x]\nx");
    assert!(smallest(&mut screen).contains("00  34     К[x]"));
    assert_eq!(press(&mut screen, KeyCode::Esc), Flow::Stay);
    assert_eq!(press(&mut screen, KeyCode::Esc), Flow::Leave);
}

#[test]
fn hot_keys_work_in_the_russian_layout() {
    let (mut latin, mut russian) = (open(Language::English), open(Language::English));
    type_in(&mut latin, "csnSb");
    type_in(&mut russian, "сытЫи");
    assert_eq!(smallest(&mut latin), smallest(&mut russian));
    assert_eq!(press(&mut russian, KeyCode::Char('й')), Flow::Leave);
    assert!(!russian.wants_quit());
}

#[test]
fn steps_and_numbers_are_edited() {
    let mut screen = open(Language::English);
    type_in(&mut screen, "eБП trim\n");
    press(&mut screen, KeyCode::Down);
    assert_eq!(screen.machine().code()[..2], [0x51, 0x06]);
    type_in(&mut screen, "e7\n\te-1,5e3\n");
    assert_eq!(screen.machine().code()[..2], [0x51, 0x07]);
    assert_eq!(screen.machine().registers()[0].to_integer(), Some(-1500));
}

#[test]
fn a_wrong_answer_is_explained_and_can_be_mended() {
    let mut screen = open(Language::English);
    type_in(&mut screen, "BR0 = 1x\n");
    assert!(smallest(&mut screen).contains("“1x” is neither a number"));
    press(&mut screen, KeyCode::Backspace);
    type_in(&mut screen, "\n");
    assert!(smallest(&mut screen).contains("◐ R0 = 1"));
}

#[test]
fn an_endless_run_goes_on_in_slices_until_a_key() {
    let mut screen = open(Language::English);
    type_in(&mut screen, "ccc");
    screen.advance(Duration::ZERO);
    type_in(&mut screen, "a");
    assert_eq!(
        (screen.wake_after(), screen.machine().angle()),
        (Some(Duration::ZERO), AngleUnit::Grads)
    );
    assert_eq!(press(&mut screen, KeyCode::Esc), Flow::Stay);
    assert_eq!(
        (screen.wake_after(), screen.machine().status()),
        (None, Status::Running)
    );
}

#[test]
fn a_click_in_the_margin_sets_a_breakpoint() {
    let mut screen = open(Language::English);
    smallest(&mut screen);
    let kind = MouseEventKind::Down(MouseButton::Left);
    screen.handle(&Event::Mouse(MouseEvent {
        kind,
        column: 1,
        row: 9,
        modifiers: KeyModifiers::NONE,
    }));
    type_in(&mut screen, "cc");
    assert!(smallest(&mut screen).contains("Breakpoint at step 07"));
}

#[test]
fn the_tutorial_quotes_what_the_screen_shows() {
    let tutorial = std::fs::read_to_string(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../docs/tutorial.md"
    ))
    .unwrap();
    let program = load::Options::default().load("raja-yoga".as_ref()).unwrap();
    let mut screen = DebugScreen::new(&program, program.machine().unwrap(), Language::English);
    screen.type_keys(&program.start).unwrap();

    let mut quotes = tutorial.lines().filter(|line| line.starts_with(['·', '▶']));
    let mut check = |screen: &mut DebugScreen, keys| {
        type_in(screen, keys);
        let (quote, shown) = (quotes.next().unwrap(), picture(screen, 130, 30));
        assert!(shown.contains(quote), "{quote}\n{shown}");
    };
    check(&mut screen, "cSS");
    check(&mut screen, "Sl1\n");
    check(&mut screen, "O");
    for key in [KeyCode::End].into_iter().chain([KeyCode::Up; 18]) {
        press(&mut screen, key);
    }
    check(&mut screen, "BR0 = 2\nC");
    type_in(&mut screen, "b\t");
    press(&mut screen, KeyCode::Down);
    check(&mut screen, "e3\nck2 /-/ С/П\nc");
    type_in(&mut screen, "C");
    assert_eq!(screen.machine().display().to_string().trim(), "1   E- 8.");
}

#[test]
fn changed_steps_are_listed_on_leaving() {
    let before = eggog_core::Machine::new(eggog_core::Model::Mk61);
    let mut after = before;
    assert_eq!(
        super::changes::edits(&before, &after, Language::English),
        ""
    );
    after.code_mut()[12] = 0x42;
    assert!(
        super::changes::edits(&before, &after, Language::English)
            .ends_with(":\n12  0 (00) → П2 (42)\n")
    );
}

#[test]
fn the_file_is_read_again_and_edits_made_here_are_not_lost() {
    let mut screen = open(Language::English);
    screen.reread_by(|| Ok(DIGITS.replace("again: ", "Cx\nagain: ").parse().unwrap()));
    type_in(&mut screen, "ck325 С/П\nsbeПA\nr");
    assert!(smallest(&mut screen).contains("read again, in place of"));
    type_in(&mut screen, "cc");
    assert!(smallest(&mut screen).contains("Breakpoint at step 07"));
    assert!(screen.changes().contains("06  П1 (41) → ПA (4A)"));
}

#[test]
fn a_slow_explanation_is_made_in_slices_and_can_be_given_up() {
    // Calls through pointers that count may lead anywhere, with any return stack.
    let tangle = "Кx<00 КПП1 КПП2 Кx≥04 В/О КПП5 Кx≠03 КПП6\n".repeat(13);
    let pointers = String::from_iter((0..7).map(|it| format!(".reg {it} 4{it}\n")));
    let program: Program = (pointers + &tangle).parse().unwrap();
    let mut screen = DebugScreen::new(&program, program.machine().unwrap(), Language::English);
    type_in(&mut screen, "x");
    assert!(screen.wake_after().is_some() && smallest(&mut screen).contains("Analysing"));
    type_in(&mut screen, "q");
    assert!(screen.wake_after().is_none() && !smallest(&mut screen).contains("Analysing"));
    type_in(&mut screen, "x");
    while screen.wake_after().is_some() {
        screen.advance(Duration::ZERO);
    }
    assert!(smallest(&mut screen).contains("Runs on"));
}

#[test]
fn steps_are_inserted_and_deleted_in_the_middle_of_a_run() {
    let mut screen = open(Language::English);
    type_in(&mut screen, "ck325 С/П\ns");
    for (row, keys) in [(KeyCode::Down, "d\n"), (KeyCode::Up, "iКНОП Fx²\n")] {
        press(&mut screen, row);
        type_in(&mut screen, keys);
    }
    type_in(&mut screen, "c");
    assert_eq!(screen.machine().stack().x.to_integer(), Some(325 * 325));
    assert!(
        screen.changes().contains("trim:  КНОП Fx²\n"),
        "{}",
        screen.changes()
    );
}
