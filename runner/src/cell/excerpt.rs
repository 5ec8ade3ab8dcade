//! A text of any length, kept in bounded memory.

/// The start and the end of standard error: a compiler's reason comes first, a crash's last.
#[derive(Default)]
pub struct Excerpt(pub Vec<u8>);

impl Excerpt {
    const HALF: usize = 32 << 10;

    pub fn push(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
        if self.0.len() > 2 * Self::HALF {
            self.0.drain(Self::HALF..self.0.len() - Self::HALF);
        }
    }
}
