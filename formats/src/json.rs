//! Errors in JSON files that people write, each with its line.

use serde_json::value::RawValue;

use crate::Error;

/// A parser's error in the reader's words, with the text at which the JSON stops making sense.
pub fn explain(error: &serde_json::Error, text: &str) -> Error {
    let (line, column, cause) = (error.line(), error.column(), cause(error));
    let rest = text.lines().nth(line.saturating_sub(1)).and_then(|line| line.get(column.saturating_sub(1)..));
    match rest.filter(|_| error.is_syntax()) {
        Some(rest) => Error::at_line(
            line,
            format_args!("not JSON: {cause}, at `{:.20}` in column {column}", rest.escape_debug().to_string()),
        ),
        None => Error::at_line(line, format_args!("{cause} (column {column})")),
    }
}

/// A parser's error without its place.
pub fn cause(error: &serde_json::Error) -> String {
    let place = format!(" at line {} column {}", error.line(), error.column());
    error.to_string().replace(&place, "").replace("expected f64", "expected a number")
}

/// The line of `text` on which a value that was borrowed from it starts.
pub fn line_of(text: &str, value: &RawValue) -> Option<usize> {
    let before = text.get(..value.get().as_ptr().addr() - text.as_ptr().addr())?;
    Some(1 + before.matches('\n').count())
}
