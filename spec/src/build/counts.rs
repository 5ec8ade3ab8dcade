//! Resolves how many items each list and repeat has.

use super::builder::{Builder, Site};
use super::layout::Count;
use gainsay_core::scan::Invalid;

impl Builder {
    pub fn resolve_count(&mut self, site: &Site, count: &Count) -> Result<(), Invalid> {
        let (span, count) = match *count {
            Count::List(id, extent) => {
                let count = self.count(site, &extent.last, id)?.plus(1 - i128::from(extent.first));
                (&mut self.model.variables[id].list, count)
            }
            Count::Repeat(block, last, first) => {
                let position =
                    self.model.blocks[block].span.as_ref().map_or(0, |span| span.position);
                let count = self.count(site, last, position)?.plus(1 - i128::from(first));
                (&mut self.model.blocks[block].span, count)
            }
            Count::Let(id, value) => return self.define(site, id, value),
            Count::Until(length, least, most) => {
                let (least, most) =
                    (self.count(site, least, length)?, self.count(site, most, length)?);
                self.model.variables[length].lows.push(least);
                self.model.variables[length].highs.push(most);
                return Ok(());
            }
        };
        if let Some(span) = span {
            span.count = count;
        }
        Ok(())
    }
}
