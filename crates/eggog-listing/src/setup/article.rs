//! A game's instructions as plain text, from Markdown, HTML or the text round a listing.

use std::mem::take;

use eggog_program::{Program, Source, printable};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::cues::{AUTHOR, INITIAL, PREPARATION_HEADING, REGISTER};
use crate::{colours, html, notes};

/// A line of prose at least this long, with no full stop, was broken by its margin.
const WRAPPED: usize = 45;
/// A first line longer than this is no title.
const LONGEST_TITLE: usize = 80;
/// An author is named within so many lines of the top.
const HEAD_LINES: usize = 12;
/// What stands in front of the lines that must be kept as they are.
const VERBATIM: &str = "    ";

/// What an article says about a game, without the listing and without markup.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Article {
    /// Its first line, if that is a title; else empty.
    pub title: String,
    /// Whom a line such as `Автор: …` names; else empty.
    pub author: String,
    /// The rest: a line for each paragraph, list item or table row, with ` | ` between cells.
    pub text: String,
}

impl Article {
    /// Reads a description in Markdown, HTML or plain text.
    ///
    /// ```
    /// let article = eggog_listing::setup::Article::new("# Moon\n\nPress **В/О С/П**.");
    /// assert_eq!((&*article.title, &*article.text), ("Moon", "Press В/О С/П."));
    /// ```
    pub fn new(text: &str) -> Self {
        let text = colours::strip(text.trim_start_matches('\u{feff}'));
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        if !html::is_one(&text) {
            return match is_markdown(&text) {
                true => {
                    Self::from_plain(&without_markup(&text), text.trim_start().starts_with("# "))
                }
                false => Self::from_plain(&text, false),
            };
        }
        let mut article = Self::from_plain(&html::text(&text), false);
        if article.title.is_empty() {
            article.title = printable(&html::title(&text).unwrap_or_default());
        }
        article
    }

    /// The prose that came with a program: the text round its listing, or else its description.
    pub fn around(program: &Program) -> Self {
        match &program.source {
            Some(source) if program.description.is_empty() && !is_own_file(source) => {
                Self::new(&without_listing(source))
            }
            _ => Self::new(&program.description),
        }
    }

    /// Gives a program the title, the author and the instructions, where it has none.
    pub fn describe(&self, program: &mut Program) {
        for (field, value) in [
            (&mut program.title, &self.title),
            (&mut program.author, &self.author),
            (&mut program.description, &self.text),
        ] {
            if field.is_empty() {
                field.clone_from(value);
            }
        }
    }

    /// With `is_headed`, the markup has said that the first line is the title.
    fn from_plain(text: &str, is_headed: bool) -> Self {
        let mut lines = paragraphs(text);
        let has_title = lines.len() > 1 && (is_headed || is_title(&lines[0]));
        let title = match has_title {
            true => lines.remove(0).trim().into(),
            false => String::new(),
        };
        let author = lines.iter().take(HEAD_LINES).find_map(|line| {
            let (label, name) = line.trim_start_matches(['-', '•', ' ']).split_once(':')?;
            let is_label = label.split(' ').count() <= 3 && AUTHOR.begins(&label.to_lowercase());
            is_label.then(|| name.trim().to_owned())
        });
        Self {
            title,
            author: author.unwrap_or_default(),
            text: lines.join("\n").trim_matches('\n').into(),
        }
    }
}

fn is_title(line: &str) -> bool {
    let first = line.trim_start().chars().next();
    line.chars().count() <= LONGEST_TITLE
        && first.is_some_and(|c| c.is_alphanumeric() || "«\"".contains(c))
        && !line.contains([';', '|', '=', '/', '→'])
        && !line.contains("хП")
        && !line.to_lowercase().split(' ').any(|word| {
            [REGISTER, INITIAL, PREPARATION_HEADING]
                .iter()
                .any(|cue| cue.begins(word))
        })
        && !line.ends_with([':', ','])
        && (!line.ends_with('.') || !line.contains(' '))
}

/// Printable lines, with wrapped ones joined and at most one empty line in a row.
fn paragraphs(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    let mut is_open = false;
    for raw in text.lines() {
        let line = match raw.trim() {
            row if row.contains('\t') => printable(&row.replace('\t', " | ")),
            _ => printable(raw.trim_end()),
        };
        let is_prose = !line.starts_with(VERBATIM) && !line.contains(" | ");
        let goes_on = is_open && is_prose && !line.is_empty() && list_marker(&line).is_none();
        is_open = is_prose
            && (line.chars().count() >= WRAPPED || line.ends_with(','))
            && !line.ends_with(['.', '!', '?', ':', '…']);
        match lines.last_mut() {
            Some(last) if goes_on => {
                last.push(' ');
                last.push_str(line.trim_start());
            }
            last if line.is_empty() && last.as_ref().is_none_or(|last| last.is_empty()) => {}
            _ => lines.push(line),
        }
    }
    lines
}

/// The length of the bullet or the number with which a list's item begins, blanks included.
pub(super) fn list_marker(line: &str) -> Option<usize> {
    let mut rest = line;
    while let Some((marker, item)) = rest.trim_start().split_once(' ') {
        let number = marker.strip_suffix(['.', ')']).filter(|n| n.len() <= 2);
        let is_number = number.is_some_and(|number| number.parse::<u8>().is_ok());
        if !is_number && !["-", "–", "—", "•", "*", "·"].contains(&marker) {
            break;
        }
        rest = item;
    }
    (rest.len() < line.len()).then(|| line.len() - rest.len())
}

fn is_markdown(text: &str) -> bool {
    let is_marked = |line: &str| {
        let heading = line.trim_start_matches('#').strip_prefix(' ');
        let is_heading = line.starts_with('#') && heading.is_some();
        is_heading || line.matches('`').count() > 1 || line.matches("**").count() > 1
    };
    text.contains("](")
        || text.contains("---|")
        || text.contains("--- |")
        || text.lines().any(is_marked)
}

fn without_markup(markdown: &str) -> String {
    let mut text = String::new();
    // For each open list, the number of its next item, if it has numbers.
    let mut lists: Vec<Option<u64>> = Vec::new();
    let (mut in_code, mut in_image, mut in_row) = (false, false, false);
    for event in Parser::new_ext(markdown, Options::ENABLE_TABLES) {
        match event {
            Event::Start(Tag::Image { .. }) => in_image = true,
            Event::End(TagEnd::Image) => in_image = false,
            _ if in_image => {}
            Event::Start(Tag::CodeBlock(_)) => {
                in_code = true;
                end_line(&mut text);
            }
            Event::Text(code) if in_code => {
                text.extend(code.lines().flat_map(|line| [VERBATIM, line, "\n"]));
            }
            Event::InlineHtml(tag) if tag.starts_with("<br") => text.push(' '),
            Event::Html(block) | Event::InlineHtml(block) => text += &html::text(&block),
            // Stars that fail to mark bold type, as in `**Start:**В/О`, are no text either.
            Event::Text(stars) if &*stars == "*" => {}
            Event::Text(words) | Event::Code(words) => text += &words,
            Event::SoftBreak | Event::HardBreak => text.push('\n'),
            Event::Start(Tag::List(first)) => lists.push(first),
            Event::Start(Tag::Item) => {
                end_line(&mut text);
                text += &"  ".repeat(usize::from(lists.len() > 1));
                match lists.last_mut() {
                    Some(Some(number)) => {
                        text += &format!("{number}. ");
                        *number += 1;
                    }
                    _ => text += "- ",
                }
            }
            Event::Start(Tag::TableCell) if in_row => text += " | ",
            Event::Start(Tag::TableCell) => in_row = true,
            Event::End(TagEnd::TableHead | TagEnd::TableRow) if take(&mut in_row) => {
                text.push('\n')
            }
            Event::End(
                end @ (TagEnd::Paragraph
                | TagEnd::Heading(_)
                | TagEnd::CodeBlock
                | TagEnd::HtmlBlock
                | TagEnd::Table
                | TagEnd::List(_)),
            ) => {
                in_code = false;
                lists.truncate(lists.len() - usize::from(matches!(end, TagEnd::List(_))));
                end_line(&mut text);
                text.extend(lists.is_empty().then_some('\n'));
            }
            _ => {}
        }
    }
    text
}

fn end_line(text: &mut String) {
    if !text.ends_with('\n') {
        text.push('\n');
    }
}

/// An assembler source states its set-up in directives, and the rest of it is no prose.
pub(super) fn is_own_file(source: &Source) -> bool {
    source.text.lines().any(|line| {
        let directive = line.trim_start().strip_prefix('.');
        directive.is_some_and(|name| name.starts_with(|c: char| c.is_ascii_alphabetic()))
    })
}

/// The text without the lines that hold steps, but for prose that shares the first or the last.
fn without_listing(source: &Source) -> String {
    // Registers that the listing's own notes have filled are left out as steps are.
    let settings = notes::settings(&source.text);
    let mut steps: Vec<_> = source.spans.iter().flatten().chain(&settings).collect();
    steps.sort_by_key(|span| span.start);
    let (mut prose, mut start) = (String::new(), 0);
    for line in source.text.split_inclusive('\n') {
        let end = start + line.len();
        let within = &steps[steps.partition_point(|span| span.start < start)..];
        let within = &within[..within.partition_point(|span| span.start < end)];
        match within {
            [first, .., last] => {
                let sides = [start..first.start, last.end..end];
                let sides = sides.into_iter().filter_map(|side| source.text.get(side));
                for side in sides.filter(|side| side.split_whitespace().count() > 3) {
                    prose.extend([side.trim(), "\n"]);
                }
            }
            [] if !is_grid_heading(line) => prose += line,
            _ => {}
        }
        start = end;
    }
    let has_words = prose.contains(char::is_alphabetic);
    if has_words { prose } else { String::new() }
}

/// The row of column numbers above a grid of steps.
fn is_grid_heading(line: &str) -> bool {
    let numbers = line.split(|c: char| !c.is_alphanumeric());
    let numbers = numbers.filter_map(|word| word.parse::<u8>().ok());
    numbers.eq(0..10)
}
