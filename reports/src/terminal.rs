//! A document as text for a terminal. Every piece is made harmless before it is coloured.

use anstyle::{AnsiColor, Style};
use gainsay_core::text::{counted, harmless, one_line};

use crate::document::{Check, Document, Entry, Fact, Grid, Label, Section, Standing};
use crate::excerpt::{Bounds, Excerpt};

/// About a screenful.
const EXCERPT: Bounds = Bounds { lines: 40, width: 200 };

#[derive(Clone, Copy, Debug, Default)]
pub struct Terminal {
    pub has_colour: bool,
}

impl Terminal {
    pub fn document(self, document: &Document) -> String {
        let sections = document.sections.iter().map(|section| self.section(section));
        paragraphs(sections)
    }

    fn section(self, section: &Section) -> String {
        let mut head: String = section.preface.iter().map(|text| self.excerpt(text, 0)).collect();
        if let Some(badge) = &section.badge {
            head += &format!("{}: {}\n", name(&section.title), self.label(badge));
            head += &facts(&section.facts, 1);
            head.extend(section.warnings.iter().map(|text| lines(text, 1)));
        }
        // A lone row says nothing that its entry doesn't, and a folded entry has its row.
        let is_lone = |grid: &&Grid| {
            grid.rows.len() == 1 && section.entries.iter().any(|entry| !entry.is_folded)
        };
        let grid = section.grid.as_ref().filter(|grid| !is_lone(grid));
        let shown = section.entries.iter().filter(|entry| !entry.is_folded || grid.is_none());
        let shown: Vec<&Entry> = shown.collect();
        let groups = shown.chunk_by(|a, b| a.group.is_some() && a.group == b.group);

        let mut parts = vec![head];
        parts.extend(grid.map(|grid| self.grid(grid)));
        parts.extend(groups.map(|entries| self.group(entries)));
        parts.extend(section.appendix.iter().map(|text| self.excerpt(text, 0)));
        parts.push(section.conclusions.iter().map(|line| lines(&one_line(line), 0)).collect());
        paragraphs(parts.into_iter())
    }

    /// Entries that share an input and its answer, which are shown once.
    fn group(self, entries: &[&Entry]) -> String {
        let Some(heading) = &entries[0].group else { return self.entry(entries[0]) };
        let answer = entries.iter().flat_map(|entry| &entry.texts).find(|text| text.is_right);
        let mut text = lines(heading, 0);
        text.extend(entries[0].texts.first().into_iter().chain(answer).map(|e| self.excerpt(e, 1)));
        for entry in entries {
            let own: Vec<_> = entry.texts.iter().skip(1).filter(|text| !text.is_right).collect();
            text += &self.entry_with(entry, own, 1);
        }
        text
    }

    pub fn entry(self, entry: &Entry) -> String {
        self.entry_with(entry, entry.texts.iter().collect(), 0)
    }

    fn entry_with(self, entry: &Entry, texts: Vec<&Excerpt>, depth: usize) -> String {
        let mut text = format!("{}{}", indent(depth), name(&entry.title));
        let mut badges = entry.badges.iter().peekable();
        // An abbreviation, such as a verdict, is spelt out.
        let short = badges.next_if(|badge| !badge.hint.is_empty());
        text.extend(short.map(|badge| format!(": {}", self.label(badge))));
        let spelt = short.map(|badge| name(&badge.hint)).into_iter();
        let words: Vec<String> = spelt.chain(badges.map(|badge| self.label(badge))).collect();
        text.extend((!words.is_empty()).then(|| format!(" ({})", words.join(", "))));
        text.push('\n');
        text.extend(entry.remarks.iter().map(|remark| lines(remark, depth + 1)));
        if !entry.is_folded {
            text.extend(texts.into_iter().chain(&entry.notes).map(|e| self.excerpt(e, depth + 1)));
        }
        let reproduce = entry.reproduce.iter().map(|line| Fact::new("reproduce", one_line(line)));
        text += &facts(&reproduce.chain(entry.facts.clone()).collect::<Vec<_>>(), depth + 1);
        text.extend(entry.explanations.iter().map(|excerpt| self.excerpt(excerpt, depth + 1)));
        text
    }

    /// Without a legend, the narrow columns of tests are left to the page.
    fn grid(self, grid: &Grid) -> String {
        let rows = || [&grid.columns].into_iter().chain(&grid.rows);
        let length = |cell: &Label| name(&cell.text).chars().count();
        let column = |index: usize| {
            let width = rows().map(|row| length(&row[index])).max().unwrap_or(0);
            let is_figure = |row: &Vec<Label>| !row[index].text.starts_with(char::is_alphabetic);
            (width, index > 0 && grid.rows.iter().all(is_figure))
        };
        let columns: Vec<(usize, bool)> = (0..grid.columns.len()).map(column).collect();
        let line = |row: &Vec<Label>| {
            let cells = row.iter().zip(&columns).map(|(cell, &(width, is_figures))| {
                let (text, padding) = (self.label(cell), " ".repeat(width - length(cell)));
                if is_figures { padding + &text } else { text + &padding }
            });
            cells.collect::<Vec<_>>().join("  ")
        };
        let Some(legend) = grid.legend else {
            return rows().map(|row| line(row).trim_end().to_string() + "\n").collect();
        };
        let digits = grid.tests.iter().filter_map(|test| test.text.chars().last());
        let mut text = format!("{}  {}\n", line(&grid.columns), String::from_iter(digits));
        for row in &grid.rows {
            let letters = row[columns.len()..].iter().filter_map(|cell| cell.text.chars().next());
            text += &format!("{}  {}\n", line(row), String::from_iter(letters));
        }
        text + legend + "\n"
    }

    fn excerpt(self, excerpt: &Excerpt, depth: usize) -> String {
        let view = excerpt.view(EXCERPT);
        let (title, margin) = (indent(depth) + &name(view.title), indent(depth + 1));
        if view.lines.is_empty() {
            return format!("{title}: (nothing)\n");
        }
        let gap = |count: usize| match count {
            0 => String::new(),
            _ => format!("{margin}... {}\n", counted(count as u64, "more line")),
        };
        let mut mark = Some(if view.is_right { Standing::Pass } else { Standing::Fail });
        let mut text = format!("{title}:\n");
        for line in &view.lines {
            text += &(gap(line.skipped_before) + &margin);
            // Only the first difference is coloured: the later ones often follow from it.
            for span in &line.spans {
                text += &self.paint(span.text, mark.take_if(|_| span.is_marked));
            }
            text.push('\n');
        }
        text + &gap(view.skipped_after)
    }

    fn label(self, label: &Label) -> String {
        self.paint(&one_line(&label.text), label.standing)
    }

    fn paint(self, text: &str, standing: Option<Standing>) -> String {
        let colour = match standing.filter(|_| self.has_colour) {
            Some(Standing::Pass) => AnsiColor::Green,
            Some(Standing::Fail) => AnsiColor::Red,
            Some(Standing::Unsettled) => AnsiColor::Yellow,
            Some(Standing::Neutral) | None => return harmless(text),
        };
        let style = Style::new().bold().fg_color(Some(colour.into()));
        format!("{style}{}{style:#}", harmless(text))
    }
}

impl Check {
    /// Puts the entry, as plain text, into its details.
    pub(crate) fn showing(self, entry: &Entry) -> Check {
        Check { details: Terminal::default().entry(entry), ..self }
    }
}

fn paragraphs(parts: impl Iterator<Item = String>) -> String {
    parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
}

fn facts(facts: &[Fact], depth: usize) -> String {
    facts.iter().map(|Fact { label, value }| lines(&format!("{label}: {value}"), depth)).collect()
}

fn lines(text: &str, depth: usize) -> String {
    harmless(text).lines().map(|line| format!("{}{line}\n", indent(depth))).collect()
}

fn name(text: &str) -> String {
    harmless(&one_line(text))
}

fn indent(depth: usize) -> String {
    "  ".repeat(depth)
}
