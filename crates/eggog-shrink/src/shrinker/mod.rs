//! Shrinking as its users meet it: one saving after another, each to be accepted or left.

mod report;

use eggog_analysis::slices::Sliced;
use eggog_program::{Language, Message, Pattern, Program, Tempo, message};

use crate::game::Game;
use crate::image::Image;
use crate::proof::Doubt;
use crate::search::{Found, Search, Version};
use crate::source::source;

/// The steps of the machine that one slice is worth: some milliseconds.
const SLICE: u64 = 500_000;

/// What may be changed, and what a play is.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Leaves the registers' values and the start keys as they are.
    pub keep_setup: bool,
    /// Moves in place of the program's own.
    pub moves: Vec<Pattern>,
    /// With 0 the largest saving is always taken first. Any other tries an order of its own.
    pub seed: u64,
}

/// How far a [`Shrinker`] has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress {
    /// It needs more slices.
    Working,
    /// It has a saving to [offer](Shrinker::offer).
    Found,
    /// It can find no more.
    Done,
}

/// A change that is proved to make no difference to the player.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Saving {
    /// The steps that it is about, in the program as it is before it.
    pub steps: Vec<usize>,
    /// The same in the original, as far as they were there.
    pub original_steps: Vec<usize>,
    /// The trick.
    pub reason: Message,
    /// By how many steps the program gets shorter.
    pub saved: usize,
    /// The steps that it frees between fixed addresses, where they do not shorten the program.
    pub spared: usize,
    /// The program's length after it.
    pub length: usize,
    /// What it costs the player, if anything: registers that a second game must set up again.
    pub price: Option<Message>,
}

type Outcome = (Box<Search>, Result<Option<Found>, Doubt>);

enum Phase {
    Searching(Sliced<Outcome>),
    Offering(Box<Search>, Box<Found>, Saving),
    Done,
}

/// Looks for steps to spare, in slices. Dropping it cancels it.
///
/// ```
/// use eggog_shrink::{Options, Progress, Shrinker};
///
/// let program = r#".move "Add" {1..9} С/П
///     again: ИП1 + П1 ИП1 С/П БП again"#.parse()?;
/// let mut shrinker = Shrinker::new(&program, Options::default()).unwrap();
/// while shrinker.advance() != Progress::Done {
///     shrinker.accept();
/// }
/// assert!(shrinker.length() < 6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Shrinker {
    program: Program,
    game: Game,
    keeps_setup: bool,
    original: Image,
    current: Version,
    savings: Vec<Saving>,
    phase: Phase,
    doubt: Option<Doubt>,
    disagreements: Vec<Message>,
}

fn searching(mut search: Box<Search>) -> Phase {
    Phase::Searching(Sliced::new(|meter| async move {
        let outcome = search.next(&meter).await;
        (search, outcome)
    }))
}

impl Shrinker {
    /// Does none of the work yet.
    ///
    /// # Errors
    ///
    /// The program is for the ЭКВМ, or is steered while it runs.
    pub fn new(program: &Program, options: Options) -> Result<Self, Message> {
        let (game, original) = (Game::new(program, &options.moves), Image::of(program)?);
        if program.rules.pace == Some(Tempo::True) {
            return Err(message!(
                "this game is played while it runs, so the player sees the flash and the time of every step, and none can go",
                "в эту игру играют во время счёта, так что игроку видны мигание и длительность каждого шага, и убрать нельзя ни один"
            ));
        }
        let search = Search::new(
            game.clone(),
            original.clone(),
            options.keep_setup,
            options.seed,
        );
        Ok(Self {
            program: program.clone(),
            game,
            keeps_setup: options.keep_setup,
            original,
            current: search.current.clone(),
            savings: Vec::new(),
            phase: searching(search.into()),
            doubt: None,
            disagreements: Vec::new(),
        })
    }

    /// Does one slice of the work, unless a saving is waiting for its answer.
    pub fn advance(&mut self) -> Progress {
        let outcome = match &mut self.phase {
            Phase::Searching(work) => work.advance(SLICE),
            Phase::Offering(..) => return Progress::Found,
            Phase::Done => return Progress::Done,
        };
        let Some((mut search, outcome)) = outcome else {
            return Progress::Working;
        };
        self.current = search.current.clone();
        self.disagreements.append(&mut search.disagreements);
        self.doubt = outcome.as_ref().err().copied();
        let Ok(Some(found)) = outcome else {
            self.phase = Phase::Done;
            return Progress::Done;
        };
        // What is written must be the very program that has been proved.
        let written = source(&self.program, &found.version, &[]).parse::<Program>();
        if written
            .ok()
            .and_then(|program| Image::of(&program).ok())
            .as_ref()
            != Some(&found.version.image)
        {
            self.disagreements.push(found.offer.reason.clone());
            search.refuse(&found);
            self.phase = searching(search);
            return Progress::Working;
        }
        let [before, after] = found.offer.costs;
        let origins = found.offer.origins.iter().copied();
        let saving = Saving {
            steps: found.offer.steps.clone(),
            original_steps: origins
                .filter(|&origin| origin < self.original.cells.len())
                .collect(),
            reason: found.offer.reason.clone(),
            saved: before.length - after.length,
            spared: (before.used.saturating_sub(after.used))
                .saturating_sub(before.length - after.length),
            length: after.length,
            price: self.price(&found.version),
        };
        self.phase = Phase::Offering(search, found.into(), saving);
        Progress::Found
    }

    /// The saving that waits to be accepted or left.
    pub fn offer(&self) -> Option<&Saving> {
        match &self.phase {
            Phase::Offering(.., saving) => Some(saving),
            _ => None,
        }
    }

    /// Makes the saving on offer, if there is one.
    pub fn accept(&mut self) {
        self.answer(true);
    }

    /// Leaves the saving on offer. It is not offered again.
    pub fn leave(&mut self) {
        self.answer(false);
    }

    fn answer(&mut self, accepts: bool) {
        self.phase = match std::mem::replace(&mut self.phase, Phase::Done) {
            Phase::Offering(mut search, found, saving) => {
                if accepts {
                    (self.current, search.current) = (found.version.clone(), found.version);
                    self.savings.push(saving);
                } else {
                    search.refuse(&found);
                }
                searching(search)
            }
            other => other,
        };
    }

    /// The savings that have been accepted.
    pub fn savings(&self) -> &[Saving] {
        &self.savings
    }

    /// The steps to key in, with those savings made. Zeros at the end are not counted.
    pub fn length(&self) -> usize {
        self.current.image.length()
    }

    /// The program with those savings, as source that lists them.
    pub fn source(&self, language: Language) -> String {
        match self.savings[..] {
            [] => self.program.to_string(),
            _ => source(&self.program, &self.current, &self.report(language)),
        }
    }

    /// The changes that were proved, and yet failed a check. There should be none.
    #[doc(hidden)]
    pub fn disagreements(&self) -> &[Message] {
        &self.disagreements
    }
}
