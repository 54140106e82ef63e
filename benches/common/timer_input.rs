//! How a program that `released` builds reads its input. There, this file is all of `common`.

/// The numbers of a file in the current folder.
pub fn read_numbers<T, const N: usize>(name: &str, from_bytes: fn([u8; N]) -> T) -> Vec<T> {
    std::fs::read(name).expect(name).as_chunks().0.iter().copied().map(from_bytes).collect()
}
