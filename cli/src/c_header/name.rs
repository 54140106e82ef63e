//! The name of a header's array.

use std::path::Path;
use std::sync::Once;

use crate::context::tell;

/// The keywords of C and C++ up to 2023, and what compilers or the headers that ours include take for themselves.
const TAKEN: &str = "\
    alignas alignof and and_eq asm auto bitand bitor bool break case catch char class co_await co_return co_yield compl \
    concept const const_cast consteval constexpr constinit continue decltype default delete do double dynamic_cast else \
    enum explicit export extern false float for friend goto if inline int long mutable namespace new noexcept not not_eq \
    nullptr operator or or_eq private protected public register reinterpret_cast requires restrict return short signed \
    sizeof static static_assert static_cast struct switch template this thread_local throw true try typedef typeid \
    typename typeof typeof_unqual union unsigned using virtual void volatile while xor xor_eq \
    NULL WIN32 gabion i386 linux main std unix";

/// The file's own name, or as near to it as C allows.
pub fn of(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let name = identifier(&stem);
    if name != stem {
        // One is enough to show the rule for a thousand tiles.
        static NOTED: Once = Once::new();
        NOTED.call_once(|| tell(format_args!("note: the array in {} is named {name}, to suit C", path.display())));
    }
    name
}

fn identifier(stem: &str) -> String {
    let spell = |letter: char| match letter {
        _ if letter.is_ascii_alphanumeric() => letter.to_string(),
        _ if letter.is_ascii() => "_".to_owned(),
        _ => format!("u{:04x}", u32::from(letter)),
    };
    let name = String::from_iter(stem.chars().map(spell));
    let is_taken = TAKEN.split(' ').any(|word| word == name)
        || name.ends_with("_t")
        || name.to_ascii_lowercase().starts_with("gabion_");
    match name.bytes().next() {
        Some(b'_') => format!("baked{name}"),
        Some(b'A'..=b'z') if !is_taken => name,
        _ => format!("baked_{name}"),
    }
}
