//! Finds the next saving: tries the tricks, and keeps the best idea that is proved.

mod stages;

use std::hash::BuildHasher;

use eggog_analysis::slices::Meter;
use eggog_core::{Places, Register};
use eggog_program::Message;
use fastrand::Rng;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use self::stages::Stage;
use crate::game::Game;
use crate::image::Image;
use crate::play::{Effort, Outcome, Trials, compare};
use crate::proof::{Doubt, Facts, prove};
use crate::sketch::{Built, Cost, NOP, Survey};
use crate::tricks::Idea;
use crate::tricks::stretches::Shorter;

/// The proofs that may fail before the ideas of one kind are given up.
const FAILURES: usize = 60;
/// Those that may fail at one line before other ideas go first.
const DOUBTS: usize = 2;
/// The empty steps that a saving may make the program run through.
const EMPTY_STEPS: usize = 7;
/// The work of laying out one idea, in steps of the machine.
const IDEA_WORK: usize = 1000;
/// The plays that are recorded at first, and those that check each saving.
const RECORDING: Effort = Effort {
    exploring: 0,
    playing: 5_000_000,
    most_plays: 400,
    stirs: true,
    seed: 0,
};
const CHECKING: Effort = Effort {
    playing: 1_500_000,
    most_plays: 120,
    ..RECORDING
};

/// A program on the way from the original to the shortest.
#[derive(Clone, Debug)]
pub struct Version {
    pub image: Image,
    /// For each step at which an instruction stands, a name that it keeps from version to version:
    /// its step in the original, or a higher number if it is new.
    pub origins: Vec<Option<usize>>,
    /// The registers that hold an address and nothing else.
    pub pointers: Vec<Register>,
    /// What it can do, once that is known.
    pub facts: Option<Facts>,
    /// The steps that do something, once it has been laid out.
    pub used: usize,
}

impl Version {
    pub fn new(image: Image) -> Self {
        let origins = (0..image.cells.len()).map(Some).collect();
        Self {
            image,
            origins,
            pointers: Vec::new(),
            facts: None,
            used: usize::MAX,
        }
    }

    /// `None` until its facts are known.
    pub fn survey(&self, game: &Game, keeps_setup: bool) -> Option<Survey> {
        let (image, facts) = (&self.image, self.facts.as_ref()?);
        let pointers = self.pointers.iter().copied().map(Places::from).collect();
        let mut survey = Survey::new(game, image, facts, pointers, keeps_setup);
        // A step with no origin only fills a gap, and the layout makes it anew where one remains.
        for at in (0..survey.sketch.lines.len()).rev() {
            let line = survey.sketch.lines[at];
            if line.opcode == NOP && self.origins[line.label].is_none() {
                survey.sketch.replace(at..at + 1, &[]);
            }
        }
        Some(survey)
    }
}

/// What a change is about, and what it saves.
pub struct Offer {
    pub steps: Vec<usize>,
    /// The lasting names of those steps.
    pub origins: Vec<usize>,
    pub reason: Message,
    /// Before it and after.
    pub costs: [Cost; 2],
    signature: u64,
}

/// A change that is laid out, and is yet to be proved.
type Candidate = (Offer, Built);

/// One that is proved.
pub struct Found {
    pub version: Version,
    pub offer: Offer,
}

pub struct Search {
    pub game: Game,
    original: Image,
    pub current: Version,
    keeps_setup: bool,
    /// Stirs the order of the ideas, if this is not the first search.
    dice: Option<Rng>,
    trials: Trials,
    shorter: Shorter,
    /// The signatures of the ideas that were not proved, or that the user has left.
    refused_ideas: FxHashSet<u64>,
    /// The hashes of the programs that the user has left, since another idea may lead to the same.
    refused_programs: FxHashSet<u64>,
    /// For each line's origin, how many ideas about it were not proved.
    failures: FxHashMap<usize, usize>,
    next_origin: usize,
    /// The ideas that were proved and yet differ in a play. There should be none.
    pub disagreements: Vec<Message>,
}

impl Search {
    pub fn new(game: Game, image: Image, keeps_setup: bool, seed: u64) -> Self {
        Self {
            game,
            next_origin: image.cells.len(),
            original: image.clone(),
            current: Version::new(image),
            keeps_setup,
            dice: (seed != 0).then(|| Rng::with_seed(seed)),
            trials: Trials::default(),
            shorter: Shorter::default(),
            refused_ideas: FxHashSet::default(),
            refused_programs: FxHashSet::default(),
            failures: FxHashMap::default(),
            disagreements: Vec::new(),
        }
    }

    pub fn refuse(&mut self, found: &Found) {
        let program = FxBuildHasher.hash_one(&found.version.image);
        self.refused_ideas.insert(found.offer.signature);
        self.refused_programs.insert(program);
    }

    /// The next saving, if there is one; or why the program cannot be followed at all.
    pub async fn next(&mut self, meter: &Meter) -> Result<Option<Found>, Doubt> {
        let image = self.current.image.clone();
        if self.current.facts.is_none() {
            let facts = prove(&self.game, [&image; 2], Default::default(), meter).await?;
            let (_, plays) = compare(&self.game, [&image; 2], RECORDING, meter).await;
            for play in plays.into_iter().rev() {
                self.trials.record(&self.game, &image, play);
            }
            self.current.facts = Some(facts);
        }
        let survey = self.current.survey(&self.game, self.keeps_setup);
        let survey = survey.expect("the facts are known");
        let (samples, work) = self.trials.samples(&self.game, &image);
        meter.spend(work as usize).await;
        let as_it_is = survey.sketch.build(&image);
        let used = as_it_is.map_or(survey.sketch.used(), |built| built.cost.used);
        let cost = Cost {
            length: image.length(),
            used: self.current.used.min(used),
        };

        // Another search may take the costly tricks before the free ones have broken their patterns up.
        let mut stages = Stage::ALL;
        if self.dice.as_mut().is_some_and(Rng::bool) {
            stages.swap(1, 2);
        }
        let mut doubted = Vec::new();
        for stage in stages {
            let ideas = self.ideas(stage, &survey, &samples, cost, meter).await;
            let ranked = self.ranked(ideas, cost, meter).await;
            if let Some(found) = self.best(ranked, Some(&mut doubted), meter).await {
                return Ok(Some(found));
            }
        }
        Ok(self.best(doubted, None, meter).await)
    }

    /// The ideas that save something, the largest saving first.
    async fn ranked(&mut self, ideas: Vec<Idea>, cost: Cost, meter: &Meter) -> Vec<Candidate> {
        let mut candidates = Vec::new();
        for idea in ideas {
            meter.spend(IDEA_WORK).await;
            let built = idea.sketch.build(&self.current.image);
            let Some(built) = built.filter(|built| built.cost < cost) else {
                continue;
            };
            let mut steps = idea.lines;
            steps.retain(|&step| step < self.current.image.cells.len());
            steps.sort_unstable();
            steps.dedup();
            let origins = steps.iter().filter_map(|&step| self.current.origins[step]);
            let origins: Vec<_> = origins.collect();
            let offer = Offer {
                signature: FxBuildHasher.hash_one((&idea.reason, &origins)),
                reason: idea.reason,
                costs: [cost, built.cost],
                steps,
                origins,
            };
            candidates.push((offer, built));
        }
        candidates.sort_by_cached_key(|(_, Built { cost, .. })| {
            cost.length + cost.used + self.dice.as_mut().map_or(0, |dice| dice.usize(..5))
        });
        candidates
    }

    /// The first candidate that has not been refused and is proved. Proofs are slow, so one about a
    /// line at which several have failed goes to the `doubted`, if it may wait.
    async fn best(
        &mut self,
        candidates: Vec<Candidate>,
        mut doubted: Option<&mut Vec<Candidate>>,
        meter: &Meter,
    ) -> Option<Found> {
        let (mut tried, mut failures) = (FxHashSet::default(), 0);
        for (offer, built) in candidates {
            let program = FxBuildHasher.hash_one(&built.image);
            let is_refused = self.refused_ideas.contains(&offer.signature)
                || self.refused_programs.contains(&program);
            if is_refused || !tried.insert(program) {
                continue;
            }
            let (passes, work) = self.trials.pass(&self.game, &built.image);
            meter.spend(work as usize).await;
            if !passes {
                continue;
            }
            let is_doubted = |origin| self.failures.get(origin) >= Some(&DOUBTS);
            if let Some(doubted) = &mut doubted
                && offer.origins.iter().any(is_doubted)
            {
                doubted.push((offer, built));
                continue;
            }
            if let Some(facts) = self.verify(&built.image, &offer.reason, meter).await {
                let version = self.version(built, facts);
                return Some(Found { version, offer });
            }
            self.refused_ideas.insert(offer.signature);
            for origin in offer.origins {
                *self.failures.entry(origin).or_default() += 1;
            }
            failures += 1;
            if failures == FAILURES {
                break;
            }
        }
        None
    }

    /// The proof is the reason to keep a change, and real plays against the original check it.
    async fn verify(&mut self, image: &Image, reason: &Message, meter: &Meter) -> Option<Facts> {
        let precision = self.current.facts.as_ref()?.precision;
        let proof = prove(&self.game, [&self.current.image, image], precision, meter).await;
        let facts = proof.ok()?;
        // Running through empty memory to get to 00 saves a jump, and costs the player a long wait.
        let idles = |facts: &Facts, image: &Image| facts.empty_steps(image) > EMPTY_STEPS;
        if idles(&facts, image) && !idles(self.current.facts.as_ref()?, &self.current.image) {
            return None;
        }
        let effort = Effort {
            seed: self.next_origin as u64 + image.length() as u64,
            ..CHECKING
        };
        if let (Outcome::Differs(_), _) =
            compare(&self.game, [&self.original, image], effort, meter).await
        {
            self.disagreements.push(reason.clone());
            return None;
        }
        Some(facts)
    }

    fn version(&mut self, built: Built, facts: Facts) -> Version {
        let mut origins = vec![None; built.image.cells.len()];
        for (label, step) in built.steps {
            self.next_origin += 1;
            origins[step] = self
                .current
                .origins
                .get(label)
                .copied()
                .flatten()
                .or(Some(self.next_origin));
        }
        Version {
            image: built.image,
            origins,
            pointers: built.pointers,
            facts: Some(facts),
            used: built.cost.used,
        }
    }
}
