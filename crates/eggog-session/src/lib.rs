//! Everything that Eggog's front ends share, so that they only draw and listen.
//!
//! A [`Calculator`] is any of the machines behind one set of keys. A [`Session`] is a
//! calculator in use: it presses keys for the player, runs at once or at the machine's true
//! pace, follows a game, and saves itself. It has no clock: the caller says what time it is,
//! and is told when to call again. A [`Desk`] holds a session and keeps every piece of its work in
//! a [`Store`]; the front ends begin there.
//!
//! ```
//! use std::time::Duration;
//!
//! use eggog_program::Target;
//! use eggog_session::Session;
//!
//! let mut session = Session::bare(Target::default(), 1);
//! session.type_keys("2 В↑ F x^y")?;
//!
//! let mut now = Duration::ZERO;
//! while let Some(pause) = session.advance(now) {
//!     now += pause; // A front end draws here, and sleeps.
//! }
//! assert_eq!(session.screen().to_string().trim(), "3.9999996");
//!
//! let copy = Session::from_link(&session.link(), 2)?;
//! assert_eq!(copy.screen(), session.screen());
//! # Ok::<(), eggog_session::Error>(())
//! ```

mod calculator;
mod described;
mod desk;
mod error;
mod form;
mod journal;
mod keeper;
mod keyboard;
mod listing;
mod notice;
mod pacing;
mod play;
mod saves;
mod screen;
mod session;
pub mod shelf;
mod words;
pub mod workbench;

pub use calculator::{Calculator, Executed, Reading, TimedStep, Work, built_in_cartridge_entry};
pub use described::{Ending, EndingKind, FormField, Gauge, MoveForm};
pub use desk::{Arrival, BuiltIn, Desk, Entry, Incoming, Place, Question, built_in};
pub use error::Error;
pub use form::{SetUpForm, SetUpLine};
pub use journal::Turn;
pub use keeper::{MemoryStore, Store, Why};
pub use keyboard::{Colour, Keyboard, Keycap, Switch, keyboard, latin};
pub use listing::Line;
pub use notice::Notice;
pub use pacing::{Pace, Speed};
pub use play::{Direction, Phase, Play};
pub use saves::save_in_link;
pub use screen::{Digit, Glow, Screen};
pub use session::{Activity, Seeding, Session, Shift};
pub use words::{Word, duration_text};
