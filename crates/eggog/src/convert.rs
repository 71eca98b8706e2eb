//! `eggog convert`.

pub mod destination;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use eggog_listing::{Export, Format, Notation, message, printable};
use eggog_session::Session;

use self::destination::Destination;
use crate::failure::{Failure, Result};
use crate::files;
use crate::load::{self, one_of};
use crate::locale::{examples, language};

#[derive(clap::Args)]
#[command(
    about = message!(language(), "Write a program in another format", "Записать программу в другом формате"),
    long_about = message!(
        language(),
        "Write a program in another format\n\n\
         The program may be a listing as a magazine or a site printed it, an assembler source, or a file \
         of another emulator. Its format is found from its content.",
        "Записать программу в другом формате\n\n\
         Это может быть листинг из журнала или с сайта, исходный текст или файл другого эмулятора. \
         Формат определяется по содержимому."
    ),
    after_help = examples("eggog convert life --to columns
  eggog convert article.txt --to eggog --notation b334 -o game.eggog")
)]
pub struct Args {
    #[arg(help = message!(language(), "A built-in game, a file in any supported format, or - for standard input", "Встроенная игра, файл любого известного формата или - для стандартного ввода"))]
    program: PathBuf,
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = one_of::<Destination>(Destination::names()))]
    #[arg(help = message!(language(), "The format to write [default: the one that FILE's extension names, else eggog]", "В каком формате записать [по умолчанию: по расширению FILE, иначе eggog]"))]
    to: Option<Destination>,
    #[arg(long, ignore_case = true, value_parser = one_of::<Notation>(Notation::ALL.map(Notation::name)))]
    #[arg(help = message!(language(), "How to spell instructions [default: as on the model's own keys]", "Как писать команды [по умолчанию: как на клавишах модели]"))]
    notation: Option<Notation>,
    #[arg(short, long, value_name = "FILE")]
    #[arg(help = message!(language(), "Write to this file, whole or not at all, instead of standard output", "Записать не в стандартный вывод, а в этот файл, целиком или никак"))]
    output: Option<PathBuf>,
    #[arg(
        long,
        value_name = "URL",
        default_value = "",
        hide_default_value = true
    )]
    #[arg(help = message!(language(), "The address of Eggog's page, with which --to link begins", "Адрес страницы Eggog, с которого начнётся --to link"))]
    page: String,
    #[arg(long)]
    #[arg(help = message!(language(), "Write source in which steps can be inserted and deleted", "Записать исходный текст, в котором можно вставлять и удалять шаги"))]
    movable: bool,
    #[command(flatten)]
    load: load::Options,
}

pub fn run(args: Args) -> Result {
    let output = args.output.as_deref().unwrap_or(Path::new("-"));
    let destination = args.to.map_or_else(|| Destination::of_file(output), Ok)?;
    if let Some(name) = destination.binary()
        && files::is_standard(output)
        && io::stdout().is_terminal()
    {
        return Err(Failure::usage(message!(
            "{name} is a binary format: write it to a file with -o FILE",
            "{name} — двоичный формат: запишите его в файл, указав -o ФАЙЛ"
        )));
    }
    if args.movable && destination != Destination::Format(Format::Eggog) {
        return Err(Failure::usage(message!(
            "--movable writes only the format eggog",
            "--movable записывает только формат eggog"
        )));
    }
    args.load.check_output(&args.program, output)?;

    let program = args.load.load(&args.program)?;
    // Other emulators have no form in which the player could fill a field.
    if let Destination::Export(Export::Android | Export::Js | Export::M61) = destination {
        load::note_asks(&program, &[]);
    }
    if destination == Destination::Export(Export::M61) {
        load::note_start(&program);
    }
    let notation = args.notation.unwrap_or(Notation::of(program.target()));
    let checksum = program.checksum();
    let bytes = match destination {
        _ if args.movable => eggog_listing::movable(&program, notation).into(),
        Destination::Format(format) => {
            if format != Format::Eggog {
                eggog_listing::check_fits(&program)?;
            }
            eggog_listing::write(&program, format, notation)
        }
        Destination::Export(to) => eggog_listing::export(&program, to, notation, language())?,
        Destination::Link => {
            let session = match load::game(&args.program) {
                Some(game) => Session::with_set_up(game, program, 0)?,
                None => Session::with_program(program, 0)?,
            };
            let page = args.page.split('#').next().unwrap_or_default();
            format!("{}#{}\n", printable(page), session.link()).into()
        }
    };
    files::write(output, &bytes)?;
    if destination == Destination::Format(Format::Mkp) {
        load::tell(&format!("КС {checksum}\n"));
    }
    Ok(())
}
