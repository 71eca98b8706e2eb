//! A session in the fragment of a link: the version, a dot, and a save, packed.

use std::io::{Read, Write};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use eggog_program::{MAX_FILE_BYTES, Program, message};
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;

use super::too_new;
use crate::{Error, Session};

const VERSION: u32 = 1;

impl Session {
    /// The program or the game as it stands, in characters that are safe after the `#` of a link.
    /// The ППЗУ stays private.
    pub fn link(&self) -> String {
        let mut program = self.snapshot(true);
        if self.play.is_some() {
            // A game's description and comments are built in at the other end.
            let fields = program.session;
            program = Program::from(self.calculator.state().clone());
            program.session = fields;
        }
        let mut packer = GzEncoder::new(Vec::new(), Compression::best());
        let packed = (packer.write_all(program.to_string().as_bytes()))
            .and_then(|()| packer.finish())
            .expect("writing to memory cannot fail");
        format!("v{VERSION}.{}", URL_SAFE_NO_PAD.encode(packed))
    }

    /// Opens what [`link`](Self::link) made: the fragment, or a whole address that ends with it.
    ///
    /// # Errors
    /// The link is cut short or altered, or a newer version made it.
    pub fn from_link(link: &str, entropy: u64) -> Result<Self, Error> {
        Self::from_save(&save_of(link)?, entropy)
    }
}

/// The text of the save that a link holds; `None` if this is no link.
#[doc(hidden)]
pub fn save_in_link(text: &str) -> Option<Result<String, Error>> {
    is_link(text).then(|| save_of(text))
}

fn save_of(link: &str) -> Result<String, Error> {
    let fragment = link
        .rsplit_once('#')
        .map_or(link.trim_start_matches('\u{feff}'), |(_, after)| after)
        .trim();
    let (version, payload) = fragment.split_once('.').ok_or_else(broken)?;
    match version.strip_prefix('v').and_then(|it| it.parse().ok()) {
        Some(VERSION) => unpack(payload).ok_or_else(broken),
        Some(newer) if newer > VERSION => Err(too_new(newer, VERSION)),
        _ => Err(broken()),
    }
}

/// Whether a pasted text is meant as a link, whole or not.
pub(crate) fn is_link(text: &str) -> bool {
    let first_word = text.split_whitespace().next().unwrap_or_default();
    let fragment = first_word
        .trim_start_matches('\u{feff}')
        .rsplit('#')
        .next()
        .unwrap_or_default();
    // Every gzip stream begins so in Base64.
    let version = fragment.split_once(".H4sI").map(|(version, _)| version);
    version.is_some_and(|version| version.starts_with('v'))
}

/// Gzip's checksum and length catch a changed or missing character.
fn unpack(payload: &str) -> Option<String> {
    if payload.len() > MAX_FILE_BYTES {
        return None;
    }
    // Mail wraps long lines, and a sentence adds its own punctuation to a link at its end.
    let payload = payload.trim_end_matches(['.', ',', ')', '!', '?', '>', '=']);
    let payload: String = payload.split_whitespace().collect();
    let packed = URL_SAFE_NO_PAD.decode(payload).ok()?;
    let mut save = String::new();
    let mut unpacker = GzDecoder::new(packed.as_slice()).take(MAX_FILE_BYTES as u64 + 1);
    unpacker.read_to_string(&mut save).ok()?;
    Some(save)
}

fn broken() -> Error {
    Error::Invalid(message!(
        "the link is damaged or cut short: copy the whole of it again",
        "ссылка повреждена или оборвана: скопируйте её целиком ещё раз"
    ))
}
