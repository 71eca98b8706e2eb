//! What each event does on the debugger screen.

use std::time::Duration;

#[cfg(test)]
use eggog_core::Machine;
use eggog_debug::{Inquiry, Motion, Place, Study};
use eggog_program::{Input, Language, Program, Text, message};
use eggog_session::Error;
use eggog_session::workbench::Debugging;
use ratatui::Frame;
use ratatui::crossterm::event::{KeyCode, MouseButton, MouseEventKind};
use ratatui::layout::Position;

use super::commands::{self, Command};
use super::page::Page;
use super::prompt::{Prompt, Question};
use super::state::{Notice, Pane, State};
use super::{changes, listing, numbers, view};
use crate::failure;
use crate::play::dialog::scrolled;
use crate::play::terminal::{Event, Flow, Screen};

/// The analysis of one slice: about ten milliseconds.
const STUDY_SLICE: u64 = 5000;

pub struct DebugScreen {
    state: State,
    overlay: Option<Overlay>,
    /// Reads the program's file again, if it has one.
    reread: Option<Box<dyn Fn() -> failure::Result<Program>>>,
    /// The changes made here that a reload has undone.
    undone: String,
    wants_quit: bool,
}

enum Overlay {
    Prompt(Prompt),
    Page(Page),
    /// The explanation is being worked out. Any key gives it up.
    Study(Box<Study>),
}

impl DebugScreen {
    /// Debugs `machine`; the program gives the title, labels and comments.
    #[cfg(test)]
    pub fn new(program: &Program, machine: Machine, language: Language) -> Self {
        Self::of(Debugging::new(program, machine), language)
    }

    pub fn of(debugging: Debugging, language: Language) -> Self {
        Self {
            state: State::new(debugging, language),
            overlay: None,
            reread: None,
            undone: String::new(),
            wants_quit: false,
        }
    }

    pub fn reread_by(&mut self, reread: impl Fn() -> failure::Result<Program> + 'static) {
        self.reread = Some(Box::new(reread));
    }

    #[cfg(test)]
    pub fn machine(&self) -> Machine {
        *self.state.machine()
    }

    pub fn debugging(&self) -> &Debugging {
        &self.state.debugging
    }

    /// Whether the user left the whole program, not just this screen.
    pub fn wants_quit(&self) -> bool {
        self.wants_quit
    }

    /// What was changed in the program here, and so is in no file.
    pub fn changes(&self) -> String {
        self.undone.clone() + &changes::of(&self.state.debugging, self.language())
    }

    /// Presses keys up to the start of a run. The rest wait for its stop.
    pub fn type_keys(&mut self, keys: &[Input]) -> Result<(), Error> {
        self.state.steer(|debugging| debugging.type_keys(keys))
    }

    fn obey(&mut self, command: Command) -> Result<(), Error> {
        let state = &mut self.state;
        let (step, language) = (state.step, state.wording.language);
        let place = (state.pane == Pane::Numbers).then(|| state.places()[state.place]);
        match (command, place) {
            (Command::Move(motion), _) => state.steer(|it| it.travel(motion)),
            (Command::Earliest, _) => state.steer(|it| it.seek(0)),
            (Command::Latest, _) => state.steer(|it| it.seek(u64::MAX)),
            (Command::LastWrite, Some(Place::Register(register))) => {
                state.steer(|it| it.travel(Motion::LastWrite(register)));
            }
            (Command::LastWrite, _) => self.ask(Question::LastWrite),
            (Command::Watch, Some(Place::Register(it))) => state.debugging.toggle_watchpoint(it),
            (Command::Watch, _) => self.ask(Question::Watch),
            (Command::Breakpoint, _) => state.debugging.toggle_breakpoint(step),
            (Command::Condition, _) => self.ask(Question::Condition),
            (Command::Edit, Some(place)) => self.ask(Question::Number(place)),
            (Command::Edit, None) => self.ask(Question::Step),
            (Command::Insert, _) => self.ask(Question::Insert),
            (Command::Delete, _) => self.ask(Question::Delete),
            (Command::JumpHere, _) => state.debugging.jump_to(step),
            (Command::Keys, _) => self.ask(Question::Keys),
            (Command::Angle, _) => {
                let unit = state.machine().angle().next();
                state.debugging.press(Input::Angle(unit))?;
            }
            (Command::Reload, _) => self.reload()?,
            (Command::SwitchPane, Some(_)) => state.pane = Pane::Listing,
            (Command::SwitchPane, None) => state.pane = Pane::Numbers,
            (Command::Explain, _) => self.explain()?,
            (Command::Help, _) => self.show(Text::new("Keys", "Клавиши"), commands::help(language)),
            (Command::Language, _) => {
                state.wording.language = language.pick(Language::Russian, Language::English);
            }
            (Command::Leave | Command::Quit, _) => {}
        }
        Ok(())
    }

    fn ask(&mut self, question: Question) {
        self.overlay = Some(Overlay::Prompt(Prompt::new(question, &self.state)));
    }

    fn show(&mut self, title: Text, text: String) {
        self.overlay = Some(Overlay::Page(Page::new(title, text)));
    }

    fn reload(&mut self) -> Result<(), Error> {
        let reread = self.reread.as_ref().ok_or(Error::Invalid(message!(
            "leave the debugger to reload the program",
            "чтобы перечитать программу, выйдите из отладчика"
        )))?;
        let program = reread().map_err(|failure| Error::Invalid(failure.message))?;
        let changes = self.changes();
        self.state.steer(|debugging| debugging.follow(&program))?;
        let remark = match changes == self.undone {
            true => message!("The file is read again", "Файл перечитан"),
            false => message!(
                "The file is read again, in place of your steps. They are printed when you leave",
                "Файл перечитан вместо ваших шагов. Они будут выведены при выходе"
            ),
        };
        self.undone = changes;
        self.state.notice = Some(Notice::Remark(remark));
        Ok(())
    }

    fn explain(&mut self) -> Result<(), Error> {
        let mut inquiry = Inquiry::default();
        inquiry.wording = self.state.wording;
        inquiry.width = Page::width(self.state.drawn.screen);
        let study = inquiry.begin(&self.state.debugging.set_up())?;
        self.overlay = Some(Overlay::Study(Box::new(study)));
        self.state.notice = Some(Notice::Remark(message!(
            "Analysing… Any key gives up",
            "Идёт разбор… Любая клавиша — отмена"
        )));
        self.advance(Duration::ZERO);
        Ok(())
    }

    /// An answer that is refused keeps its prompt open.
    fn handle_overlay(&mut self, event: &Event) -> Result<(), Error> {
        let code = event.as_key_event().map(|key| key.code);
        let stays = match (&mut self.overlay, code) {
            (None, _) | (_, Some(KeyCode::Esc)) => false,
            (Some(Overlay::Study(_)), _) => code.is_none(),
            (Some(Overlay::Page(page)), _) => page.scroll(event) || code.is_none(),
            (Some(Overlay::Prompt(prompt)), Some(KeyCode::Enter)) => {
                prompt.submit(&mut self.state).map(|()| false)?
            }
            (Some(Overlay::Prompt(prompt)), _) => {
                prompt.field.edit(event);
                true
            }
        };
        self.overlay.take_if(|_| !stays);
        Ok(())
    }

    fn select(&mut self, event: &Event) {
        let state = &mut self.state;
        let (steps, places) = (state.steps(), state.places().len());
        if let Event::Mouse(mouse) = event
            && mouse.kind == MouseEventKind::Down(MouseButton::Left)
        {
            let at = Position::new(mouse.column, mouse.row);
            listing::click(state, at);
            return numbers::click(state, at);
        }
        let (row, count) = match state.pane {
            Pane::Listing => (&mut state.step, steps),
            Pane::Numbers => (&mut state.place, places),
        };
        *row = scrolled(event, *row, count - 1).unwrap_or(*row);
    }
}

impl Screen for DebugScreen {
    fn draw(&mut self, frame: &mut Frame) {
        match &mut self.overlay {
            Some(Overlay::Page(page)) => page.draw(frame, self.state.wording.language),
            Some(Overlay::Prompt(prompt)) => view::draw(&mut self.state, Some(prompt), frame),
            Some(Overlay::Study(_)) | None => view::draw(&mut self.state, None, frame),
        }
    }

    fn handle(&mut self, event: &Event) -> Flow {
        let key = event.as_key_event();
        self.state.notice.take_if(|_| key.is_some());
        let command = key.and_then(|key| Command::of(&key));
        self.wants_quit = command == Some(Command::Quit);
        let outcome = match (event, command) {
            _ if self.wants_quit => return Flow::Leave,
            _ if self.overlay.is_some() => self.handle_overlay(event),
            // The angle switch is a live input; any other key pauses a run.
            (_, Some(Command::Angle)) => self.obey(Command::Angle),
            (Event::Key(_), _) if self.state.debugger().is_moving() => {
                self.state.debugging.pause();
                Ok(())
            }
            (_, Some(Command::Leave)) => return Flow::Leave,
            (_, Some(command)) => self.obey(command),
            (_, None) => {
                self.select(event);
                Ok(())
            }
        };
        if let Err(error) = outcome {
            self.state.notice = Some(Notice::Error(error.message()));
        }
        Flow::Stay
    }

    fn wake_after(&self) -> Option<Duration> {
        let is_studying = matches!(self.overlay, Some(Overlay::Study(_)));
        (is_studying || self.state.debugger().is_moving()).then_some(Duration::ZERO)
    }

    fn advance(&mut self, _: Duration) {
        if let Some(Overlay::Study(study)) = &mut self.overlay {
            if study.advance(STUDY_SLICE) {
                let text = study.explanation().text();
                self.show(Text::new("Explanation", "Разбор"), text);
                self.state.notice = None;
            }
        } else if self.state.debugger().is_moving() {
            self.state.steer(|_| {});
        }
    }

    fn language(&self) -> Language {
        self.state.wording.language
    }
}
