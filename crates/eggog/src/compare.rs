//! `eggog compare`: does the player see any difference?

use std::io::{self, Write};
use std::path::PathBuf;

use eggog_analysis::wording::ranges;
use eggog_core::Address;
use eggog_program::{Message, Notation, Pattern, Program, message, write_keys};
use eggog_shrink::{Comparison, Difference, Outcome, Unreached};

use crate::failure::{Failure, Result};
use crate::locale::{examples, language};
use crate::{files, load};

#[derive(clap::Args)]
#[command(
    about = message!(language(), "Play two programs alike, and tell whether the player sees any difference", "Сыграть в две программы одинаково и сказать, видит ли игрок разницу"),
    after_help = examples("eggog compare game.eggog shorter.eggog\n  eggog compare old.txt new.txt --keys \"{1..9} В↑ {1..9} С/П\"")
)]
pub struct Args {
    #[arg(value_name = "A", help = message!(language(), "The program whose moves, gauges and endings count", "Программа, чьи ходы, указатели и концовки берутся за правила"))]
    first: PathBuf,
    #[arg(value_name = "B", help = message!(language(), "The other program", "Другая программа"))]
    second: PathBuf,
    #[command(flatten)]
    moves: Moves,
    #[command(flatten)]
    options: load::Options,
}

// The option by which `compare` and `shrink` learn the moves.
#[derive(clap::Args)]
pub struct Moves {
    #[arg(short, long, value_name = "PATTERN", allow_hyphen_values = true, help = message!(language(),
        "A move, such as \"{{1..9}} С/П\"; repeatable [default: the program's moves, else any number and С/П]",
        "Ход, например \"{{1..9}} С/П\"; можно повторять [по умолчанию: ходы программы, иначе любое число и С/П]"))]
    keys: Vec<String>,
}

impl Moves {
    pub fn patterns(&self) -> Result<Vec<Pattern>> {
        let read = |(number, text): (usize, &String)| {
            let place = message!("--keys, move {number}", "--keys, ход {number}");
            text.parse().map_err(Failure::during(place))
        };
        (1..).zip(&self.keys).map(read).collect()
    }
}

pub fn run(args: Args) -> Result {
    let (first, second) = (
        args.options.load(&args.first)?,
        args.options.load(&args.second)?,
    );
    let comparison = Comparison::new(&first, &second, &args.moves.patterns()?)?;
    let mut lines = Vec::from_iter(comparison.assumption().cloned());
    let names = [&args.first, &args.second].map(|path| files::name(path));
    let outcome = comparison.finish();
    match &outcome {
        Outcome::Proved { states, .. } => lines.push(message!(
            "The same, proved: every play has been explored. States: {states}.",
            "Одинаковы, это доказано: пройдены все партии. Состояний: {states}."
        )),
        Outcome::Alike {
            plays, unreached, ..
        } => {
            lines.push(message!(
                "No difference in {plays} random plays. This is not a proof: there are too many to explore them all.",
                "Разницы не видно; случайных партий: {plays}. Это не доказательство: всех партий слишком много."
            ));
            let sides = names.iter().zip([&first, &second]).zip(unreached);
            lines.extend(
                sides.flat_map(|((name, program), unreached)| gaps(name, program, unreached)),
            );
        }
        Outcome::Differs(difference) => lines.extend(tell(difference, &first, &args)),
        _ => {}
    }
    let mut out = io::stdout().lock();
    lines
        .iter()
        .try_for_each(|line| writeln!(out, "{}", line.get(language())))?;
    match outcome {
        Outcome::Differs(_) => Err(Failure::silent()),
        _ => Ok(()),
    }
}

fn gaps(name: &str, program: &Program, unreached: &Unreached) -> Vec<Message> {
    let step = |step: usize| {
        let address = Address::of_step(step).filter(|_| !program.is_draft());
        address.map_or_else(|| format!("{step:02}"), |address| address.to_string())
    };
    let lists = [
        &unreached.steps,
        &unreached.never_jump,
        &unreached.never_pass,
    ];
    let [steps, jumps, passes] =
        lists.map(|steps| Some(ranges(steps.iter().copied(), step)).filter(|it| !it.is_empty()));
    let gaps = [
        steps.map(|steps| {
            message!(
                "{name}: no play reached {steps}.",
                "{name}: ни одна партия не дошла до {steps}."
            )
        }),
        jumps.map(|steps| {
            message!(
                "{name}: the tests at {steps} never jumped.",
                "{name}: проверки на {steps} ни разу не дали перехода."
            )
        }),
        passes.map(|steps| {
            message!(
                "{name}: the tests at {steps} always jumped.",
                "{name}: проверки на {steps} всегда давали переход."
            )
        }),
    ];
    let mut gaps: Vec<_> = gaps.into_iter().flatten().collect();
    if gaps.is_empty() {
        gaps.push(message!(
            "{name}: every step and branch was reached.",
            "{name}: пройдены все шаги и ветви."
        ));
    }
    gaps
}

/// The play as options for `run` and `debug`, and what is seen at its end.
fn tell(difference: &Difference, first: &Program, args: &Args) -> Vec<Message> {
    let keys = |keys| write_keys(keys, Notation::of(first.target()));
    let answers = difference
        .answers
        .iter()
        .map(|(register, number)| format!(" --set {register}={}", number.readable()));
    let moves = difference
        .moves
        .iter()
        .map(|group| format!(" --keys \"{}\"", keys(group)));
    let (answers, moves, count) = (
        answers.collect::<String>(),
        moves.collect::<String>(),
        difference.moves.len(),
    );
    let mut lines = vec![message!(
        "They differ. Moves in the shortest play found: {count}.",
        "Программы различаются. Ходов в кратчайшей найденной партии: {count}."
    )];
    let names = [&args.first, &args.second].map(|path| args.options.repeat(path));
    for ((name, start), seen) in names.iter().zip(&difference.start).zip(&difference.seen) {
        let has_fields = first.start_pattern().fields().len() > 0;
        let is_given = args.options.start.is_some();
        let start = if has_fields || is_given || *start != first.start || count == 0 {
            format!(" --start \"{}\"", keys(start))
        } else {
            String::new()
        };
        lines.push(message!(
            "  eggog run {name}{answers}{start}{moves}",
            "  eggog run {name}{answers}{start}{moves}"
        ));
        lines.push(Message::from_fn(|it| format!("    {}", seen.get(it))));
    }
    lines
}
