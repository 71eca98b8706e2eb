//! Turns PROGRAM and the options that go with it into a program.

mod fields;
mod report;

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use eggog_core::AngleUnit;
use eggog_games::Game;
use eggog_listing::setup::{Setup, Subject};
use eggog_listing::{Kind, ReadOptions, decode};
use eggog_program::{
    Ask, MAX_FILE_BYTES, Message, Program, ReadError, Reading, Setting, State, Target,
};
use eggog_program::{Pattern, message, printable, warning};
use eggog_session::save_in_link;

pub use self::fields::{answer_fields, note_asks, note_start};
pub use self::report::summary;
use crate::failure::{Failure, Result};
use crate::files;
use crate::locale::language;

/// The extensions of a description that stands beside a program.
const DESCRIPTIONS: [&str; 3] = ["md", "html", "htm"];

// The options of every command that loads a program.
#[derive(clap::Args, Clone, Default)]
#[group(id = "load")]
pub struct Options {
    #[arg(long, ignore_case = true, value_parser = one_of::<Target>(Target::ALL.map(|target| PossibleValue::new(target.name()).alias(target.title()))))]
    #[arg(help = message!(language(), "The calculator [default: what the program says or needs, else mk61]", "Калькулятор [по умолчанию: указанный в программе или нужный ей, иначе mk61]"))]
    pub model: Option<Target>,
    #[arg(long, ignore_case = true, value_parser = one_of::<AngleUnit>(AngleUnit::ALL.map(AngleUnit::name)))]
    #[arg(help = message!(language(), "The angle switch [default: what the program says, else rad]", "Переключатель углов [по умолчанию: как в программе, иначе rad]"))]
    pub angle: Option<AngleUnit>,
    #[arg(long, value_name = "REG=VALUE", value_parser = |text: &str| text.parse::<Setting>().map_err(|error| error.summary(language())))]
    #[arg(help = message!(language(), "Put a number, raw digits (0:E5000000:002) or a label's address in a register; repeatable", "Занести в регистр число, тетрады (0:E5000000:002) или адрес метки; можно повторять"))]
    pub set: Vec<Setting>,
    #[arg(long, value_name = "KEYS", allow_hyphen_values = true)]
    #[arg(help = message!(language(), "Press these in place of the program's start keys", "Нажать эти клавиши вместо клавиш пуска программы"))]
    pub start: Option<String>,
    #[arg(long, value_name = "NAME")]
    #[arg(help = message!(language(), "Which program of a zip package to load: its name, or its number from 1", "Какую программу zip-архива загрузить: имя или номер, начиная с 1"))]
    pub member: Option<String>,
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = one_of::<Kind>(Kind::all().map(|kind| PossibleValue::new(kind.name()).aliases(kind.aliases()))))]
    #[arg(help = message!(language(), "What the file is [default: judged by its content]", "Что это за файл [по умолчанию: определяется по содержимому]"))]
    pub from: Option<Kind>,
    #[arg(long)]
    #[arg(help = message!(language(), "Also apply the set-up that the prose states, in the same text or in NAME.md, .html or .htm beside it", "Выполнить и подготовку, описанную в том же тексте или рядом, в ИМЯ.md, .html или .htm"))]
    pub setup: bool,
    #[arg(long, conflicts_with_all = ["from", "member"])]
    #[arg(help = message!(language(), "Take a source of up to 999 steps as a draft, which fits no real machine", "Принять исходный текст длиной до 999 шагов как черновик, не помещающийся в настоящую машину"))]
    pub draft: bool,
}

impl Options {
    /// Loads a built-in game, a file or standard input, and shows the warnings on standard error.
    pub fn load(&self, program: &Path) -> Result<Program> {
        let reading = self.read(program)?;
        let name = files::name(program);
        tell(&reading.render(&name, language(), colour()));
        if !self.setup
            && !find_set_up(&reading.program, program).is_none_or(|it| it.lines.is_empty())
        {
            note(message!(
                "the instructions of {name} state a set-up; --setup applies it",
                "в инструкции к {name} описана подготовка; её выполнит --setup"
            ));
        }
        Ok(reading.program)
    }

    /// The same, but leaves it to the caller to show the warnings. In a terminal, the user is
    /// asked which of a package's programs is meant.
    pub fn read(&self, program: &Path) -> Result<Reading> {
        let bytes = bytes(program)?;
        let is_interactive =
            !files::is_standard(program) && io::stdin().is_terminal() && io::stderr().is_terminal();
        let reading = self.parse(&bytes, self.member.clone()).or_else(|error| {
            if error.members.len() < 2 || self.member.is_some() || !is_interactive {
                return Err(error);
            }
            report::ask_which(&error.members).map_or(Err(error), |it| self.parse(&bytes, Some(it)))
        });
        let reading = reading.map_err(|error| report::refusal(&error, program))?;
        self.finish(reading, program)
    }

    /// Reads a file again while a screen is up, and so prints and asks nothing. The inner error is
    /// the text's own; [`summary`] puts it on one line.
    pub fn reread(&self, program: &Path) -> Result<Result<Reading, ReadError>> {
        if files::is_standard(program) {
            Err(message!(
                "standard input cannot be read again",
                "стандартный ввод нельзя прочитать ещё раз"
            ))?;
        }
        match self.parse(&bytes(program)?, self.member.clone()) {
            Ok(reading) => self.finish(reading, program).map(Ok),
            Err(error) => Ok(Err(error)),
        }
    }

    /// As [`Self::load`], or with no PROGRAM an empty machine.
    pub fn load_or_blank(&self, program: Option<&Path>) -> Result<Program> {
        match program {
            Some(program) => self.load(program),
            None => self.apply(State::new(self.model.unwrap_or_default()).into()),
        }
    }

    /// Whether none of the options is given.
    pub fn is_empty(&self) -> bool {
        self.model.is_none()
            && self.angle.is_none()
            && self.set.is_empty()
            && self.member.is_none()
            && self.start.is_none()
    }

    /// The words of a command that loads a program in the same way, but for `--start`.
    pub fn repeat(&self, program: &Path) -> String {
        let values = [
            ("model", self.model.map(|it| it.to_string())),
            ("angle", self.angle.map(|it| it.to_string())),
            ("member", self.member.clone()),
            ("from", self.from.map(|it| it.to_string())),
        ];
        let settings = self.set.iter().map(|it| ("set", Some(it.to_string())));
        let values = (values.into_iter().chain(settings))
            .filter_map(|(name, value)| Some(format!(" --{name} {}", shell_word(&value?))));
        let flags = [(self.setup, " --setup"), (self.draft, " --draft")];
        let flags = flags.map(|(is_given, flag)| if is_given { flag } else { "" });
        shell_word(&program.to_string_lossy()) + &values.collect::<String>() + &flags.concat()
    }

    /// Refuses an output that would replace the program, or the description that it is set up by.
    pub fn check_output(&self, program: &Path, output: &Path) -> Result {
        let description = description_path(program).filter(|_| self.setup);
        let mut inputs = description.as_deref().into_iter().chain([program]);
        inputs.try_for_each(|input| files::check_apart(input, output))
    }

    fn parse(&self, bytes: &[u8], member: Option<String>) -> Result<Reading, ReadError> {
        let target = self.model;
        let options = ReadOptions { target, member };
        match (self.from, self.draft.then(|| decode(bytes)).flatten()) {
            (_, Some(source)) => Reading::of_draft(&source, target),
            (Some(kind), _) => eggog_listing::read_as(bytes, kind, &options),
            (None, _) => eggog_listing::read(bytes, &options),
        }
    }

    /// Applies the set-up, if it is asked for, and over it the other options.
    fn finish(&self, mut reading: Reading, path: &Path) -> Result<Reading> {
        let Reading {
            program, warnings, ..
        } = &mut reading;
        if built_in(path).is_some() && path.is_file() {
            let name = files::name(path);
            let shadowed = warning!(
                "`{name}` is taken for the built-in game, though there is a file of that name",
                "«{name}» понято как встроенная игра, хотя есть и файл с таким именем"
            );
            warnings.push(shadowed.with_help(message!(
                "`./{name}` names the file",
                "файл — это «./{name}»"
            )));
        }
        if let Some(setup) = self.setup.then(|| find_set_up(program, path)).flatten() {
            setup.apply(program)?;
            // A register stays the player's own even if the author gives an example for it.
            for line in setup.asks() {
                let asks = &mut program.rules.asks;
                if let Subject::Register(register) = line.subject
                    && asks.iter().all(|ask| ask.register != register)
                {
                    asks.push(Ask::new(Message::verbatim(&line.words), register, None));
                }
            }
            warnings.extend(setup.unread.iter().map(|words| {
                warning!(
                    "this part of the set-up could not be read: {words}",
                    "эту часть подготовки не удалось прочитать: {words}"
                )
            }));
        }
        reading.program = self.apply(reading.program)?;
        Ok(reading)
    }

    fn apply(&self, mut program: Program) -> Result<Program> {
        if let Some(angle) = self.angle {
            program.set_angle(angle);
        }
        if let Some(keys) = &self.start {
            let place = message!("--start", "--start");
            program.set_start(keys.parse::<Pattern>().map_err(Failure::during(place))?);
        }
        for setting in &self.set {
            program.set(setting).map_err(|error| {
                let (register, cause) = (setting.register(), error.summary(language()));
                Failure::usage(message!(
                    "--set {register}: {cause}",
                    "--set {register}: {cause}"
                ))
            })?;
        }
        Ok(program)
    }
}

/// In quotes, if a shell would take it apart.
fn shell_word(text: &str) -> String {
    let parts = text.split('=').map(shell_words::quote);
    printable(&Vec::from_iter(parts).join("="))
}

/// The text of `NAME.md`, `.html` or `.htm` beside a program's file.
pub fn description_beside(program: &Path) -> Option<String> {
    decode(&files::read(&description_path(program)?, MAX_FILE_BYTES).ok()?)
}

fn description_path(program: &Path) -> Option<PathBuf> {
    let is_file = built_in(program).is_none() && !files::is_standard(program);
    let mut paths = DESCRIPTIONS.iter().map(|it| program.with_extension(it));
    paths.find(|path| is_file && path != program && path.is_file())
}

/// A built-in game and a save are set up already.
fn find_set_up(program: &Program, path: &Path) -> Option<Setup> {
    let is_ready = built_in(path).is_some() || !program.session.is_empty();
    (!is_ready).then(|| Setup::read(program, description_beside(path).as_deref()))
}

/// The source of the built-in game of that name. It wins over a file, which `./life` names.
fn built_in(program: &Path) -> Option<&'static str> {
    eggog_games::source(program.to_str()?)
}

/// That game, if it has a board.
pub fn game(program: &Path) -> Option<&'static dyn Game> {
    eggog_games::find(program.to_str()?)
}

/// The built-in games, as a list in a sentence.
pub fn game_names() -> String {
    Vec::from_iter(eggog_games::names()).join(", ")
}

/// A parser for an option whose values `--help` lists and the shell completes.
pub fn one_of<T>(names: impl Into<PossibleValuesParser>) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err: std::error::Error + Send + Sync> + Clone + Send + Sync + 'static,
{
    names
        .into()
        .try_map(|name| name.to_lowercase().parse::<T>())
}

fn bytes(path: &Path) -> Result<Vec<u8>> {
    if let Some(source) = built_in(path) {
        return Ok(source.into());
    }
    let could_be_a_game = !files::is_standard(path) && path.file_stem() == Some(path.as_os_str());
    if could_be_a_game && !path.exists() {
        let (name, games) = (files::name(path), game_names());
        Err(message!(
            "there is no file or game `{name}`; the games are {games}",
            "нет ни файла, ни игры «{name}»; есть игры {games}"
        ))?;
    }
    if path.to_str().and_then(save_in_link).is_some() {
        Err(message!(
            "this is a link: paste it into `eggog play`, or give a file that holds it",
            "это ссылка: вставьте её в `eggog play` или укажите файл, в котором она записана"
        ))?;
    }
    let bytes = files::read(path, MAX_FILE_BYTES)?;
    match decode(&bytes).and_then(|text| save_in_link(&text)) {
        Some(save) => Ok(save.map_err(files::blame(path))?.into()),
        None => Ok(bytes),
    }
}

/// Writes to standard error. A warning that nobody can see is no reason to fail.
pub fn tell(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}

fn note(text: Message) {
    let text = text.get(language());
    tell(&message!(
        language(),
        "note: {text}\n",
        "примечание: {text}\n"
    ));
}

fn colour() -> bool {
    io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}
