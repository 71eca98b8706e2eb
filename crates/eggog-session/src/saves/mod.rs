//! A saved session: an `.eggog` file whose `.session` lines hold what the machine does not.

mod game;
mod journal;
mod link;

use std::collections::BTreeMap;
use std::str::FromStr;

use eggog_core::mk52::Eeprom;
use eggog_listing::decode;
use eggog_program::{Input, MAX_FILE_BYTES, Message, Notation, Pattern, Program, ReadError};
use eggog_program::{message, parse_keys};

use crate::calculator::Snapshot;
use crate::{Calculator, Error, Seeding, Session, Speed};

pub(crate) use link::is_link;
pub use link::save_in_link;

const VERSION: u32 = 1;

/// The `.session` lines, by name.
type Fields = BTreeMap<String, String>;

impl Session {
    /// The whole session as the text of an `.eggog` file.
    pub fn save(&self) -> String {
        let mut program = self.snapshot_with_panel();
        let eeprom = self.calculator.memories().map(|memories| &memories.eeprom);
        if let Some(eeprom) = eeprom.filter(|&eeprom| *eeprom != Eeprom::default()) {
            put(&mut program.session, "eeprom", eeprom);
        }
        program.to_string()
    }

    pub(crate) fn save_without_eeprom(&self) -> String {
        self.snapshot_with_panel().to_string()
    }

    fn snapshot_with_panel(&self) -> Program {
        let mut program = self.snapshot(false);
        if let Some(memories) = self.calculator.memories() {
            put(&mut program.session, "panel", memories.panel);
        }
        program
    }

    /// Goes on from what [`save`](Self::save) wrote. To open any other file, read it with
    /// `eggog_listing::read` and call [`with_program`](Self::with_program).
    ///
    /// # Errors
    /// It is not a whole save, or a newer version wrote it.
    pub fn restore(save: &[u8], entropy: u64) -> Result<Self, Error> {
        if save.len() > MAX_FILE_BYTES {
            return Err(damaged(&message!("it is too large", "оно слишком велико")));
        }
        let text =
            decode(save).ok_or_else(|| damaged(&message!("it is not text", "это не текст")))?;
        Self::from_save(&text, entropy)
    }

    /// The same for a text, which spares the page's first load the tables of other encodings.
    pub(crate) fn from_save(text: &str, entropy: u64) -> Result<Self, Error> {
        let program: Program = text.parse().map_err(|error| unreadable(&error, text))?;
        if !is_session(&program) {
            let reason = message!("it is cut short, or no save", "оно оборвано или это не оно");
            return Err(damaged(&reason));
        }
        Self::with_program(program, entropy)
    }

    /// The session without the МК-52's memories.
    fn snapshot(&self, is_link: bool) -> Program {
        let mut program = self.program();
        // Whoever opens a save wants to go on, not to have the start keys pressed again.
        let start = program.start_pattern();
        program.start.clear();
        let queued = Pattern::from(Vec::from(self.queue.clone()));
        let fields = &mut program.session;
        put(fields, "version", VERSION);
        for (name, keys) in [("start", start), ("keys", queued)] {
            if keys != Pattern::default() {
                put(fields, name, keys.text(Notation::Ascii));
            }
        }
        for (name, value, applies) in [
            ("pace", "true", self.speed != Speed::Instant),
            ("speed", self.speed.name(), self.speed != self.pace().into()),
            ("seeding", "authentic", self.seeding == Seeding::Authentic),
            ("power", "off", !self.is_on),
        ] {
            if applies {
                put(fields, name, value);
            }
        }
        if let (Some(play), Some(machine)) = (&self.play, self.calculator.pmk()) {
            game::store(play, machine, fields);
        }
        if let Some(place) = self.calculator.draft_place() {
            put(fields, "draft", place);
        }
        journal::store(&self.journal, self.calculator.state(), is_link, fields);
        if let Some(form) = &self.form {
            let form = serde_json::to_string(form).expect("it is plain data");
            put(fields, "set-up", form);
        }
        program
    }
}

pub(crate) fn is_session(program: &Program) -> bool {
    !program.session.is_empty()
}

pub(crate) fn has_eeprom(program: &Program) -> bool {
    program.session.contains_key("eeprom")
}

/// Checks the version, and gives the calculator the МК-52's memories and a draft's counter.
pub(crate) fn restore_calculator(
    program: &Program,
    calculator: &mut Calculator,
) -> Result<(), Error> {
    if !is_session(program) {
        return Ok(());
    }
    let fields = &program.session;
    match parse(fields, "version")? {
        Some(VERSION) => {}
        Some(newer) if newer > VERSION => return Err(too_new(newer, VERSION)),
        _ => return Err(bad_field("version")),
    }
    if let draft @ Some(_) = parse(fields, "draft")? {
        let state = program.state().clone();
        calculator.restore(Snapshot { state, draft });
    }
    if let Some(panel) = parse(fields, "panel")? {
        calculator.memories_mut().panel = panel;
    }
    if let Some(eeprom) = parse(fields, "eeprom")? {
        calculator.memories_mut().eeprom = eeprom;
    }
    Ok(())
}

/// Takes the `.session` lines out of the loaded program and acts on them.
pub(crate) fn resume(session: &mut Session) -> Result<(), Error> {
    let fields = std::mem::take(&mut session.loaded.session);
    let either = |name, usual, other| match fields.get(name) {
        Some(value) if value.eq_ignore_ascii_case(other) => Ok(true),
        Some(value) if !value.eq_ignore_ascii_case(usual) => Err(bad_field(name)),
        _ => Ok(false),
    };
    if either("pace", "instant", "true")? {
        session.speed = Speed::True;
    }
    if let Some(name) = fields.get("speed") {
        let mut speeds = Speed::ALL.iter();
        let speed = speeds.find(|speed| speed.name().eq_ignore_ascii_case(name));
        session.speed = *speed.ok_or_else(|| bad_field("speed"))?;
    }
    if either("seeding", "fresh", "authentic")? {
        session.seeding = Seeding::Authentic;
    }
    session.is_on = !either("power", "on", "off")?;
    session
        .loaded
        .set_start(parse(&fields, "start")?.unwrap_or_default());
    session.journal = journal::restore(&fields, session.calculator.state())?;
    let form = fields.get("set-up").map(|form| serde_json::from_str(form));
    session.form = form.transpose().map_err(|_| bad_field("set-up"))?;
    let queued = keys(&fields, "keys")?;
    session.try_queue(&queued).map_err(|_| bad_field("keys"))?;
    game::restore(&fields, session)
}

fn put(fields: &mut Fields, name: &str, value: impl ToString) {
    fields.insert(name.to_owned(), value.to_string());
}

fn parse<T: FromStr>(fields: &Fields, name: &str) -> Result<Option<T>, Error> {
    let value = fields.get(name).map(|text| text.parse());
    value.transpose().map_err(|_| bad_field(name))
}

fn keys(fields: &Fields, name: &str) -> Result<Vec<Input>, Error> {
    let text = fields.get(name).map_or("", String::as_str);
    parse_keys(text).map_err(|_| bad_field(name))
}

fn bad_field(name: &str) -> Error {
    damaged(&message!(
        "its line `.session {name}` is missing or wrong",
        "строка `.session {name}` пропала или неверна"
    ))
}

fn unreadable(error: &ReadError, text: &str) -> Error {
    let Some(first) = error.errors.first() else {
        return bad_field("version");
    };
    let line = first.position(text).map_or(1, |position| position.line);
    let reason = Error::from(first.clone()).message();
    Error::Invalid(message!(
        "the save cannot be read: line {line}: {reason}",
        "сохранение не читается: строка {line}: {reason}",
        reason
    ))
}

fn damaged(reason: &Message) -> Error {
    Error::Invalid(message!(
        "the save is damaged: {reason}",
        "сохранение повреждено: {reason}",
        reason
    ))
}

fn too_new(version: u32, known: u32) -> Error {
    Error::Invalid(message!(
        "a newer Eggog wrote this (version {version}; this one reads {known}): please update",
        "это записал более новый Eggog (версия {version}, а здесь читается {known}): обновите его"
    ))
}
