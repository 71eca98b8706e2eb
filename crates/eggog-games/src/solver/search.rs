//! Breadth-first search, a slice at a time.
//!
//! Each slice takes some positions of the current depth through four passes: list the moves, drop
//! those that have been tried, run the program for the rest, drop the answers that have been seen.
//! The first and third passes do nearly all the work and share nothing, so they go on all cores, and
//! the result does not depend on how many there are.

use std::{iter, mem};

use eggog_core::Machine;

use super::map_all;
use super::positions::{Positions, list_bytes_with};
use crate::game::make_move;
use crate::{Game, Move, Outcome, Puzzle};

/// How much a search may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The bytes that its tables may take.
    pub memory: usize,
    /// The positions kept at each depth. Beyond that only the most promising go on, and nothing is
    /// proved any more.
    pub width: usize,
    /// The length of the longest win that is of interest.
    pub depth: usize,
}

impl Default for Limits {
    /// A complete search within 1 GB.
    fn default() -> Self {
        Self {
            memory: 1_000_000_000,
            width: usize::MAX,
            depth: usize::MAX,
        }
    }
}

/// What a search has found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// A way to win.
    Win {
        /// The moves, in order. None if the game is won already.
        moves: Vec<Move>,
        /// Whether it is proved that no win is shorter.
        shortest: bool,
    },
    /// It is proved that there is no win within [`Limits::depth`].
    NoWin,
    /// None of the positions kept within [`Limits::width`] wins.
    TooWide,
    /// The search has reached [`Limits::memory`].
    OutOfMemory,
}

/// How far a search has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The length of the wins now being looked for.
    pub depth: usize,
    /// The positions from which such a win could start its last move.
    pub waiting: usize,
    /// How many of those have been tried.
    pub done: usize,
    /// The different positions kept so far.
    pub positions: usize,
    /// The runs of the program so far.
    pub runs: usize,
}

/// How a position was reached: from which, by which of its legal moves.
#[derive(Clone, Copy, Default)]
struct Link {
    parent: u32,
    choice: u16,
}

/// A position, and its index in the trail.
#[derive(Clone, Copy)]
struct Node {
    position: u128,
    index: u32,
}

impl Node {
    /// Its estimate and its index: the lowest is the most promising.
    fn rank(&self, puzzle: &dyn Puzzle) -> (u32, u32) {
        (puzzle.estimate(self.position), self.index)
    }
}

/// A move that is yet to be run.
struct Attempt {
    from: u128,
    chosen: Move,
    link: Link,
    preview: Option<u128>,
}

enum Reply {
    Won,
    Position(u128),
    DeadEnd,
}

/// A search for a shortest win, which can be advanced in slices.
pub struct Search {
    game: &'static dyn Game,
    root: Machine,
    limits: Limits,
    /// Whether no position has been dropped for lack of width.
    complete: bool,
    depth: usize,
    layer: Vec<Node>,
    done: usize,
    next_layer: Vec<Node>,
    trail: Vec<Link>,
    seen: Positions,
    tried: Positions,
    runs: usize,
    /// The lowest estimate so far, and whose it is.
    nearest: Option<(u32, u32)>,
    verdict: Option<Verdict>,
}

/// Enough work to keep all cores busy, and little enough to stay in their caches.
const LARGEST_SLICE: usize = 1 << 17;
/// About the number of moves from a position, in the games where it matters.
const BRANCHING: usize = 16;

/// The positions whose moves share one list, so that lists are seldom allocated.
const BATCH: usize = 32;

/// Runs a [`Search`] to its end.
pub fn solve(game: &'static dyn Game, machine: &Machine, limits: Limits) -> Verdict {
    let mut search = Search::new(game, machine, limits);
    loop {
        if let Some(verdict) = search.advance(usize::MAX) {
            return verdict;
        }
    }
}

impl Search {
    /// Prepares a search from the position in a machine.
    pub fn new(game: &'static dyn Game, machine: &Machine, mut limits: Limits) -> Self {
        let outcome = game.judge(machine);
        let puzzle = game.puzzle().filter(|_| outcome == Some(Outcome::Playing));
        let start = puzzle.and_then(|puzzle| puzzle.pack(machine));
        if let Some(left) = puzzle.and_then(|puzzle| puzzle.moves_left(machine)) {
            limits.depth = limits.depth.min(left);
        }
        let mut seen = Positions::default();
        if let Some(start) = start {
            seen.insert(start);
        }
        Self {
            game,
            root: *machine,
            limits,
            complete: true,
            depth: 0,
            layer: Vec::new(),
            done: 0,
            next_layer: Vec::from_iter(start.map(|position| Node { position, index: 0 })),
            trail: vec![Link::default()],
            seen,
            tried: Positions::default(),
            runs: 0,
            nearest: None,
            verdict: matches!(outcome, Some(Outcome::Won(_))).then(|| Verdict::Win {
                moves: Vec::new(),
                shortest: true,
            }),
        }
    }

    /// Searches for about `budget` more runs of the program. `None` means that there is more to do.
    pub fn advance(&mut self, budget: usize) -> Option<Verdict> {
        let Some(puzzle) = self.game.puzzle() else {
            return Some(Verdict::NoWin);
        };
        let mut left = budget.max(1);
        while self.verdict.is_none() && left > 0 {
            if self.done == self.layer.len() {
                self.verdict = self.descend(puzzle);
                continue;
            }
            let count = left.min(LARGEST_SLICE).div_ceil(BRANCHING);
            let (runs, count) = (self.runs, count.min(self.layer.len() - self.done));
            self.verdict = self.expand(puzzle, count);
            left = left.saturating_sub(count + self.runs - runs);
        }
        self.verdict.clone()
    }

    /// How far it has come.
    pub fn progress(&self) -> Progress {
        Progress {
            depth: self.depth,
            waiting: self.layer.len(),
            done: self.done,
            positions: self.trail.len(),
            runs: self.runs,
        }
    }

    /// The first move on the way to the most promising position that a narrow search has met, or,
    /// if it has had to drop none, to that of its deepest layer.
    pub(super) fn most_promising(&self) -> Option<Move> {
        let puzzle = self.game.puzzle()?;
        let deepest = self.layer.iter().map(|node| node.rank(puzzle));
        let (_, index) = self.nearest.or_else(|| deepest.min())?;
        self.line(self.trail[index as usize]).first().copied()
    }

    /// Goes one move deeper, unless there is nowhere to go.
    fn descend(&mut self, puzzle: &dyn Puzzle) -> Option<Verdict> {
        if self.next_layer.is_empty() || self.depth == self.limits.depth {
            return Some(if self.complete {
                Verdict::NoWin
            } else {
                Verdict::TooWide
            });
        }
        self.layer = mem::take(&mut self.next_layer);
        (self.depth, self.done) = (self.depth + 1, 0);
        if self.layer.len() > self.limits.width {
            self.layer.sort_by_cached_key(|node| node.rank(puzzle));
            let best = self.layer[0].rank(puzzle);
            self.nearest = self.nearest.into_iter().chain([best]).min();
            self.layer.truncate(self.limits.width);
            self.complete = false;
        }
        None
    }

    /// Tries every move from the next `count` positions.
    fn expand(&mut self, puzzle: &dyn Puzzle, count: usize) -> Option<Verdict> {
        let nodes = &self.layer[self.done..][..count];
        let batches: Vec<_> = nodes.chunks(BATCH).collect();
        let mut attempts = map_all(&batches, |batch| {
            let mut attempts = Vec::with_capacity(batch.len() * BRANCHING);
            batch
                .iter()
                .for_each(|node| self.list_attempts(puzzle, node, &mut attempts));
            attempts
        });
        if self.memory_with(attempts.iter().map(Vec::len).sum()) > self.limits.memory {
            return Some(Verdict::OutOfMemory);
        }
        let mut is_untried =
            |attempt: &Attempt| attempt.preview.is_none_or(|it| self.tried.insert(it));
        attempts
            .iter_mut()
            .for_each(|batch| batch.retain(&mut is_untried));
        let replies = map_all(&attempts, |batch| {
            Vec::from_iter(batch.iter().map(|attempt| self.reply(puzzle, attempt)))
        });
        self.done += count;
        let is_last = self.depth == self.limits.depth;
        for (attempt, reply) in iter::zip(attempts.iter().flatten(), replies.into_iter().flatten())
        {
            self.runs += 1;
            match reply {
                Reply::Won => {
                    return Some(Verdict::Win {
                        moves: self.line(attempt.link),
                        shortest: self.complete,
                    });
                }
                Reply::Position(position) if !is_last && self.seen.insert(position) => {
                    let Ok(index) = self.trail.len().try_into() else {
                        return Some(Verdict::OutOfMemory);
                    };
                    self.next_layer.push(Node { position, index });
                    self.trail.push(attempt.link);
                }
                Reply::Position(_) | Reply::DeadEnd => {}
            }
        }
        None
    }

    fn machine_at(&self, puzzle: &dyn Puzzle, position: u128) -> Machine {
        let mut machine = self.root;
        puzzle.unpack(position, &mut machine);
        machine
    }

    /// Adds the moves from a position that no earlier slice has tried.
    fn list_attempts(&self, puzzle: &dyn Puzzle, node: &Node, attempts: &mut Vec<Attempt>) {
        let mut link = Link {
            parent: node.index,
            choice: 0,
        };
        let mut add = |from, chosen, preview: Option<u128>| {
            if preview.is_none_or(|preview| !self.tried.contains(preview)) {
                attempts.push(Attempt {
                    from,
                    chosen,
                    link,
                    preview,
                });
            }
            link.choice += 1;
        };
        if !puzzle.previews(node.position, &mut |moved| {
            add(moved, Move::GO_ON, Some(moved))
        }) {
            for chosen in self
                .game
                .legal_moves(&self.machine_at(puzzle, node.position))
            {
                add(node.position, chosen, puzzle.preview(node.position, chosen));
            }
        }
    }

    fn reply(&self, puzzle: &dyn Puzzle, attempt: &Attempt) -> Reply {
        let mut machine = self.machine_at(puzzle, attempt.from);
        make_move(&mut machine, attempt.chosen);
        match self.game.judge(&machine) {
            Some(Outcome::Won(_)) => Reply::Won,
            Some(Outcome::Playing) => puzzle
                .pack(&machine)
                .map_or(Reply::DeadEnd, Reply::Position),
            _ => Reply::DeadEnd,
        }
    }

    /// The moves from the start that end with `last`.
    fn line(&self, last: Link) -> Vec<Move> {
        let earlier = |link: &Link| (link.parent != 0).then(|| self.trail[link.parent as usize]);
        let links: Vec<_> = iter::successors(Some(last), earlier).collect();
        let mut machine = self.root;
        let replay = |link: Link| {
            let chosen = self.game.legal_moves(&machine)[usize::from(link.choice)];
            machine = self.game.play(&machine, chosen);
            chosen
        };
        links.into_iter().rev().map(replay).collect()
    }

    /// The most bytes that the tables can take while `more` entries go into each.
    fn memory_with(&self, more: usize) -> usize {
        let tables = [
            self.seen.bytes_with(more),
            self.tried.bytes_with(more),
            list_bytes_with(&self.trail, more),
            list_bytes_with(&self.next_layer, more),
            list_bytes_with(&self.layer, 0),
        ];
        tables.into_iter().fold(0, usize::saturating_add)
    }
}
