//! Splits the text of an OBJ or STL file into statements and words, in one pass and without copying.

use crate::{Error, Result};

/// A cursor over statements. One ends at LF, CRLF or CR, unless a backslash continues it; `#` starts a comment.
#[derive(Clone, Copy)]
pub(super) struct Words<'a> {
    text: &'a str,
    at: usize,
    line: usize,
}

impl<'a> Words<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, at: 0, line: 1 }
    }

    pub(super) fn line(&self) -> usize {
        self.line
    }

    /// How many bytes have been read.
    pub(super) fn offset(&self) -> usize {
        self.at
    }

    pub(super) fn at_end(&self) -> bool {
        self.at >= self.text.len()
    }

    /// An error on the current line.
    #[cold]
    pub(super) fn error(&self, message: impl std::fmt::Display) -> Error {
        let last_line = !self.text.as_bytes()[self.at..].iter().any(|byte| matches!(byte, b'\n' | b'\r'));
        let hint = if last_line { "; is the file cut off?" } else { "" };
        Error::at_line(self.line, format!("{message}{hint}"))
    }

    /// The next word of this statement.
    #[inline]
    pub(super) fn word(&mut self) -> Option<&'a str> {
        self.skip_blanks();
        let start = self.at;
        self.at += self.text.as_bytes()[start..].iter().take_while(|&&byte| is_in_word(byte)).count();
        // Microsoft's C library prints NaN and infinity as `1.#QNAN` and `1.#INF`, and that `#` starts no comment.
        if self.peek() == Some(b'#') && self.text[start..self.at].ends_with("1.") {
            self.at += self.text[self.at..].bytes().take_while(|&byte| byte > b' ').count();
        }
        self.text.get(start..self.at).filter(|word| !word.is_empty())
    }

    /// The next run of characters up to a blank, on whatever line.
    #[inline]
    pub(super) fn word_on_any_line(&mut self) -> Option<&'a str> {
        self.skip_blank_lines();
        let start = self.at;
        self.at += self.text.as_bytes()[start..].iter().take_while(|&&byte| byte > b' ').count();
        self.text.get(start..self.at).filter(|word| !word.is_empty())
    }

    /// The next three words, on whatever lines, as finite numbers.
    #[inline]
    pub(super) fn vector_on_any_lines(&mut self) -> Result<[f64; 3]> {
        let mut number = || {
            self.skip_blank_lines();
            self.number()
        };
        Ok([number()?, number()?, number()?])
    }

    /// The rest of this statement as a name. `#` and `\` are special only where they stand alone, since names hold both.
    pub(super) fn name(&mut self) -> String {
        let mut words = Vec::new();
        loop {
            let start = self.at;
            self.skip_to_line_end();
            words.extend(self.text[start..self.at].split_whitespace().take_while(|&word| word != "#"));
            if words.pop_if(|word| *word == "\\").is_none() {
                return words.join(" ");
            }
            self.pass_line_end();
        }
    }

    /// The next three words, as finite numbers.
    #[inline]
    pub(super) fn vector(&mut self) -> Result<[f64; 3]> {
        Ok([self.number()?, self.number()?, self.number()?])
    }

    /// Passes over what is left of this statement.
    #[inline]
    pub(super) fn next_statement(&mut self) {
        loop {
            match self.peek() {
                None | Some(b'\n' | b'\r') => return self.pass_line_end(),
                Some(b'#') => self.skip_to_line_end(),
                Some(b'\\') => self.pass_backslash(),
                Some(_) => self.at += 1,
            }
        }
    }

    #[inline]
    fn number(&mut self) -> Result<f64> {
        self.skip_blanks();
        if let Some((value, length)) = short_decimal(&self.text.as_bytes()[self.at..]) {
            self.at += length;
            return Ok(value);
        }
        let word = self.word().ok_or_else(|| self.error("expected three coordinates"))?;
        match word.parse().ok().or_else(|| with_decimal_comma(word)) {
            Some(value) if f64::is_finite(value) => Ok(value),
            Some(_) => Err(self.error(format_args!("the coordinate {} is not a finite number", quote(word)))),
            None => Err(self.error(format_args!("the coordinate {} is not a number", quote(word)))),
        }
    }

    #[inline]
    fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    #[inline]
    fn skip_blanks(&mut self) {
        loop {
            match self.peek() {
                None | Some(b'\n' | b'\r') => return,
                Some(..=b' ') => self.at += 1,
                Some(b'\\') => self.pass_backslash(),
                // A no-break space comes with text pasted from a web page, and a byte order mark with joined files.
                Some(0xC2) if self.text[self.at..].starts_with('\u{A0}') => self.at += 2,
                Some(0xEF) if self.text[self.at..].starts_with('\u{FEFF}') => self.at += 3,
                Some(_) => return,
            }
        }
    }

    /// Passes blanks, line ends and comments. The `#2` of a name is no comment.
    #[inline]
    fn skip_blank_lines(&mut self) {
        loop {
            self.skip_blanks();
            match self.text.as_bytes()[self.at..] {
                [b'\n' | b'\r', ..] => self.pass_line_end(),
                [b'#', b'0'..=b'9', ..] => return,
                [b'#', ..] => self.skip_to_line_end(),
                _ => return,
            }
        }
    }

    /// Passes a backslash, and the end of the line if only blanks come before it.
    fn pass_backslash(&mut self) {
        self.at += 1;
        while matches!(self.peek(), Some(b' ' | b'\t')) {
            self.at += 1;
        }
        self.pass_line_end();
    }

    fn skip_to_line_end(&mut self) {
        while !matches!(self.peek(), None | Some(b'\n' | b'\r')) {
            self.at += 1;
        }
    }

    #[inline]
    fn pass_line_end(&mut self) {
        self.at += match self.text.as_bytes()[self.at..] {
            [b'\r', b'\n', ..] => 2,
            [b'\r' | b'\n', ..] => 1,
            _ => return,
        };
        self.line += 1;
    }
}

#[inline]
fn is_in_word(byte: u8) -> bool {
    byte > b' ' && byte != b'#' && byte != b'\\'
}

/// A plain decimal of up to 15 digits at the start of `bytes`, and its length.
///
/// The digits and the power of ten are both exact in an `f64`, so one division rounds as a full parser would.
#[inline]
fn short_decimal(bytes: &[u8]) -> Option<(f64, usize)> {
    const POWERS: [f64; 16] = [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15];
    let negative = *bytes.first()? == b'-';
    let (mut at, mut mantissa) = (usize::from(negative), 0u64);
    let mut take_digits = |at: &mut usize| {
        let start = *at;
        while let Some(digit @ b'0'..=b'9') = bytes.get(*at) {
            mantissa = mantissa.wrapping_mul(10).wrapping_add(u64::from(digit - b'0'));
            *at += 1;
        }
        *at - start
    };
    let whole = take_digits(&mut at);
    at += usize::from(bytes.get(at) == Some(&b'.'));
    let decimals = take_digits(&mut at);
    if !(1..=15).contains(&(whole + decimals)) || bytes.get(at).is_some_and(|&byte| byte > b' ') {
        return None;
    }
    let value = mantissa as i64 as f64 / POWERS[decimals];
    Some((if negative { -value } else { value }, at))
}

/// Exporters that follow the system's locale write `1,5`. Blanks part the numbers, so it can mean nothing else.
fn with_decimal_comma(word: &str) -> Option<f64> {
    let (whole, decimals) = word.split_once(',')?;
    decimals.starts_with(|c: char| c.is_ascii_digit()).then(|| format!("{whole}.{decimals}").parse().ok())?
}

/// A word from a file as a message shows it: quoted, short, and with no control characters.
pub(crate) fn quote(word: &str) -> String {
    format!("{:?}", word.chars().take(60).collect::<String>())
}
