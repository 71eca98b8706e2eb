//! `eggog run`: keys in, displays out.

mod report;
mod trace;

use std::collections::BTreeSet;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use eggog_core::{Key, Status};
use eggog_debug::Wording;
use eggog_program::{Input, Notation, Program, Text, message};
use eggog_session::{Calculator, Error, Work};

use crate::cartridge::{EepromFile, MemoryArgs};
use crate::failure::{Failure, Result};
use crate::locale::{examples, language};
use crate::{keys, load};
use trace::Tracer;

const ABOUT: Text = Text::new(
    "Press keys without an interface, and print the display after each group",
    "Нажать клавиши без интерфейса и вывести индикатор после каждой группы",
);

#[derive(clap::Args)]
#[command(
    about = ABOUT.get(language()),
    long_about = ABOUT.get(language()).to_owned() + &message!(language(),
        "\n\nThe program's start keys come first, if it has any. With no keys at all, В/О С/П is pressed.",
        "\n\nСначала нажимаются клавиши пуска программы, если они есть. Если клавиш нет вовсе, нажимается В/О С/П."),
    after_help = examples(r#"eggog run --keys "2 В↑ F x^y"
  eggog run raja-yoga --set C=0.3234636 --keys "2 NEG RUN" --keys "1 NEG RUN""#)
)]
pub struct Args {
    #[arg(help = message!(language(),
        "A built-in game, a file in any format, or - for standard input [default: an empty calculator]",
        "Встроенная игра, файл любого формата или - для стандартного ввода [по умолчанию: чистый калькулятор]"))]
    program: Option<PathBuf>,
    #[arg(short, long, allow_hyphen_values = true, help = message!(language(),
        "A group of keys, such as \"2 /-/ С/П\" or \"2 NEG RUN\"; repeatable",
        "Группа клавиш, например \"2 /-/ С/П\" или \"2 NEG RUN\"; можно повторять"))]
    keys: Vec<String>,
    #[arg(long, help = message!(language(),
        "Print the whole state after each group, as one line of JSON",
        "После каждой группы выводить всё состояние строкой JSON"))]
    json: bool,
    #[arg(long, help = message!(language(),
        "Also print each step, with a sentence about what it did",
        "Выводить и каждый шаг, с фразой о том, что он сделал"))]
    trace: bool,
    #[arg(long, requires = "trace", help = message!(language(),
        "With --trace, also print what the display flashes at each step",
        "Вместе с --trace выводить и то, что мелькает на индикаторе на каждом шаге"))]
    flashes: bool,
    #[arg(long, value_name = "N", default_value_t = 100_000_000, help = message!(language(),
        "Give up on a group of keys after this many program steps",
        "Сколько шагов программы ждать останова после группы клавиш"))]
    max_steps: u64,
    #[command(flatten)]
    options: load::Options,
    #[command(flatten)]
    memories: MemoryArgs,
}

pub fn run(mut args: Args) -> Result {
    args.memories.choose_model(&mut args.options.model)?;
    let language = language();
    let mut program = args.options.load_or_blank(args.program.as_deref())?;
    load::answer_fields(&mut program);
    let groups = with_start_keys(&program, keys::groups(&args.keys)?);
    let mut calculator = Calculator::with_program(&program)?;
    let eeprom = match calculator.mk52_mut() {
        Some(memories) => args.memories.plug_in(memories)?,
        None => None,
    };
    let notation = Notation::of(calculator.target());
    let wording = Wording { language, notation };
    let tracer = args.trace.then_some(Tracer {
        wording,
        json: args.json,
        flashes: args.flashes,
    });
    let mut run = Run {
        calculator,
        eeprom,
        tracer,
        args,
        out: BufWriter::new(io::stdout().lock()),
    };
    groups.iter().try_for_each(|group| run.group(group))
}

fn with_start_keys(program: &Program, mut groups: Vec<Vec<Input>>) -> Vec<Vec<Input>> {
    if !program.start.is_empty() {
        groups.insert(0, program.start.clone());
    } else if groups.is_empty() {
        groups.push(vec![Key::Return.into(), Key::Run.into()]);
    }
    groups
}

struct Run<W> {
    calculator: Calculator,
    eeprom: Option<EepromFile>,
    tracer: Option<Tracer>,
    args: Args,
    out: W,
}

impl<W: Write> Run<W> {
    fn group(&mut self, inputs: &[Input]) -> Result {
        let before = self.calculator.clone();
        let mut work = Work::default();
        let pressed = inputs
            .iter()
            .try_for_each(|&input| self.press(input, &mut work));
        let hung = self.calculator.status() == Status::Hung;
        if pressed.is_ok() || hung {
            match self.args.json {
                true => writeln!(
                    self.out,
                    "{}",
                    report::json(&before, &self.calculator, work)?
                )?,
                false => writeln!(self.out, "{}", self.calculator.display_text())?,
            }
        }
        self.out.flush()?;
        for note in report::notes(&before, &self.calculator) {
            writeln!(io::stderr(), "{note}")?;
        }
        pressed
    }

    /// Presses one key and waits for the stop, adding to the group's `work`.
    fn press(&mut self, input: Input, work: &mut Work) -> Result {
        let left = self.args.max_steps - work.steps;
        let done = match &self.tracer {
            Some(tracer) => tracer.enter(&mut self.calculator, input, left, &mut self.out)?,
            None if self.args.json => self.calculator.enter_timed(&[input], left),
            None => self.calculator.enter(&[input], left).map(|steps| Work {
                steps,
                ..Work::default()
            }),
        };
        // The ППЗУ is saved at once, in case a later run is interrupted.
        if let (Input::Transfer, Some(file), Some(memories)) =
            (input, &mut self.eeprom, self.calculator.mk52_mut())
        {
            file.sync(&mut memories.eeprom)?;
        }
        let done = done.map_err(|error| match error {
            Error::Endless { .. } => self.endless(),
            other => other.into(),
        })?;
        work.steps += done.steps;
        work.time += done.time;
        Ok(())
    }

    /// Looks a little further ahead to see which steps the program goes round.
    fn endless(&self) -> Failure {
        const LOOK_AHEAD: usize = 20_000;
        let mut ahead = self.calculator.clone();
        let path: Vec<_> = (0..LOOK_AHEAD)
            .map_while(|_| ahead.step().map(|_| ahead.counter_text()))
            .collect();
        let here = self.calculator.counter_text();
        let rounds = path.iter().rposition(|address| *address == here);
        let visited = BTreeSet::from_iter(rounds.map_or(&[][..], |end| &path[..=end]));
        let place = match (visited.first(), visited.last(), ahead.status()) {
            (Some(first), Some(last), Status::Running) if first != last => message!(
                "it was looping between addresses {first} and {last}, and had got to {here}",
                "она крутилась между адресами {first} и {last} и дошла до {here}"
            ),
            (Some(_), _, Status::Running) => message!(
                "it was looping at address {here}",
                "она зациклилась на адресе {here}"
            ),
            _ => message!("it had got to address {here}", "она дошла до адреса {here}"),
        };
        let steps = self.args.max_steps;
        Failure::during(message!(
            "the program did not stop within {steps} steps (--max-steps)",
            "программа не остановилась (шагов: {steps}, --max-steps)"
        ))(place)
    }
}
