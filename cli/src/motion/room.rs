//! An output buffer that grows to what the core asks for: the most that it could need is over 4 KiB a body.

use gabion_core::Error;

#[derive(Default)]
pub struct Room(Vec<u8>);

impl Room {
    /// The bytes that `write` makes.
    pub fn fill(&mut self, write: impl FnMut(&mut [u8]) -> Result<usize, Error>) -> Result<&[u8], Error> {
        self.fill_or(write, |error| *error)
    }

    /// The same for a call whose errors have a `cause`.
    pub fn fill_or<E>(
        &mut self,
        mut write: impl FnMut(&mut [u8]) -> Result<usize, E>,
        cause: fn(&E) -> Error,
    ) -> Result<&[u8], E> {
        loop {
            match write(&mut self.0) {
                Ok(size) => return Ok(&self.0[..size]),
                Err(error) => match cause(&error) {
                    Error::OutputTooSmall { needed } if needed > self.0.len() => self.0.resize(needed, 0),
                    _ => return Err(error),
                },
            }
        }
    }
}
