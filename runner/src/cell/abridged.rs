//! A text of any length, kept in bounded memory.

/// The start and the end of a text: a compiler's reason comes first, a crash's last.
#[derive(Default)]
pub struct Abridged {
    kept: Vec<u8>,
    length: u64,
}

/// Bytes kept at either end: more than any report shows.
const HALF: usize = 32 << 10;

impl Abridged {
    pub fn push(&mut self, bytes: &[u8]) {
        self.kept.extend_from_slice(bytes);
        self.length += bytes.len() as u64;
        // The slack saves moving the end along on every push.
        if self.kept.len() > 4 * HALF {
            self.kept.drain(HALF..self.kept.len() - HALF);
        }
    }

    /// Of the whole text.
    pub fn length(&self) -> u64 {
        self.length
    }

    /// The text, with a line that says so in place of a long one's middle.
    pub fn finish(self) -> Vec<u8> {
        if self.length <= 2 * HALF as u64 {
            return self.kept;
        }
        let gap = format!("\n[{} bytes left out]\n", self.length - 2 * HALF as u64);
        [&self.kept[..HALF], gap.as_bytes(), &self.kept[self.kept.len() - HALF..]].concat()
    }
}
