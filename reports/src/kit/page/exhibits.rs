//! A page's figures and tables for a paper. A table's caption is the heading and the text that stand with it.

use std::mem::take;

use super::Page;
use super::section::{Block, Section};
use crate::kit::latex::{CaptionedTable, Document, Exhibit};
use crate::{Table, row};

impl Page {
    pub(crate) fn document(&self) -> Document {
        let exhibits = self.sections.iter().flat_map(|section| {
            let title = if section.heading.is_empty() { &self.title } else { &section.heading };
            section.exhibits(title, title, &self.notices)
        });
        let source = self.source.iter().map(ToString::to_string);
        let paragraphs = source.chain(self.notices.clone()).chain(self.lead.clone()).collect();
        Document { title: self.title.clone(), paragraphs, exhibits: exhibits.collect() }
    }
}

impl Section {
    fn exhibits(&self, name: &str, title: &str, notices: &[String]) -> Vec<Exhibit> {
        let is_heading = |block: &Block| matches!(block, Block::Subheading(_) | Block::Verdict { .. });
        let passages = self.blocks.chunk_by(|_, next| !is_heading(next)).flat_map(|blocks| match &blocks[0] {
            Block::Subheading(heading) => exhibits(blocks, heading, heading, notices),
            Block::Verdict { anchor, heading, verdict, .. } => {
                exhibits(blocks, anchor, &format!("{heading} ({verdict})"), notices)
            }
            _ => exhibits(blocks, name, title, notices),
        });
        passages.collect()
    }
}

/// Those of the blocks under one heading. Each table's caption repeats the page's `notices`, since it may be read alone.
fn exhibits(blocks: &[Block], name: &str, title: &str, notices: &[String]) -> Vec<Exhibit> {
    let (mut exhibits, mut waiting, mut last_table) = (Vec::new(), Vec::new(), None);
    for (at, block) in blocks.iter().enumerate() {
        match block {
            Block::Prose(text) | Block::Notice(text) | Block::Note(text) => {
                let leads_to_table = matches!(blocks[at..], [Block::Prose(_), Block::Table(_), ..]);
                match last_table.and_then(|at| exhibits.get_mut(at)) {
                    Some(Exhibit::Table(CaptionedTable { notes, .. })) if !leads_to_table => notes.push(text.clone()),
                    _ => waiting.push(text.clone()),
                }
            }
            Block::Table(table) => {
                // With no words of its own, it has the scope of the figure above it.
                if let ([.., Block::Figure(figure)], true) = (&blocks[..at], waiting.is_empty()) {
                    waiting.extend(figure.words().1.next().cloned());
                }
                let (name, title, notes) = (name.into(), title.into(), [notices, &take(&mut waiting)].concat());
                last_table = Some(exhibits.len());
                exhibits.push(Exhibit::Table(CaptionedTable { name, title, notes, table: table.clone() }));
            }
            Block::Facts(facts) if !facts.is_empty() => {
                let table = Table::new(["item", "details"]).rows(facts.iter().map(|(name, value)| row![name, value]));
                let (name, title) = (format!("{name} facts"), title.into());
                exhibits.push(Exhibit::Table(CaptionedTable { name, title, notes: Vec::new(), table }));
            }
            Block::Figure(figure) => exhibits.push(Exhibit::Figure(figure.clone())),
            Block::Folded(inner) => {
                let heading = &inner.heading;
                exhibits.extend(inner.exhibits(&format!("{name} {heading}"), &format!("{title}: {heading}"), notices));
            }
            _ => {}
        }
    }
    exhibits
}
