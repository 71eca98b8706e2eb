//! Reads and writes programs for Soviet calculators in every published notation and file format.
//!
//! [`read()`] finds a file's format from its content and gives a [`Program`]: the code, loaded into a
//! machine, and all that the file says about it. [`write()`] does the reverse for each [`Format`].
//!
//! ```
//! use eggog_listing::{Format, Notation, ReadOptions, read, write};
//!
//! let source = "again: ИП0 С/П  FL0 again";
//! let program = read(source.as_bytes(), &ReadOptions::default())?.program;
//! assert_eq!(program.code(), [0x60, 0x50, 0x5D, 0x00]);
//! assert_eq!(write(&program, Format::Hex, Notation::Mk61), b"60 50 5D 00\n");
//! # Ok::<(), eggog_listing::ReadError>(())
//! ```

mod classify;
mod colours;
mod decode;
mod detect;
mod emulators;
mod export;
mod html;
mod json;
pub mod keying;
mod kind;
mod mkp;
mod movable;
mod notes;
mod package;
mod read;
pub mod setup;
mod table;
mod text;

pub use classify::{Content, classify};
pub use decode::decode;
pub use eggog_program::{
    Checksum, Diagnostic, Input, Language, MAX_FILE_BYTES, Message, Notation, Position, Program,
    ReadError, Reading, Setting, Source, Span, State, Target, UnknownLanguage, UnknownNotation,
    describe_ekvm, hex, message, mnemonic, parse_keys, parse_mnemonic, printable, render,
    write_keys,
};
pub use export::{Export, Format, check_fits, export, write};
pub use kind::Kind;
pub use movable::movable;
pub use read::{ReadOptions, is_judgement, read, read_as};
