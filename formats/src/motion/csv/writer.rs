//! Writes frames as a table that reads back with the same names.

use std::collections::HashSet;
use std::io::{self, Write};

use unicode_normalization::UnicodeNormalization;

use super::columns::NAMES;
use crate::motion::names::{needs_apostrophe, plain};
use crate::motion::spool::Winder;
use crate::motion::{Identity, Order, Pose};

/// A table in the making.
#[derive(Debug)]
pub struct Writer {
    /// Until the first frame is written.
    header: Option<String>,
    /// For each body, a name that a table can hold and tell from the others.
    names: Vec<String>,
    is_long: bool,
    is_sparse: bool,
    order: Order,
}

impl Writer {
    /// The table is long if the `bodies` are `sparse`, or if a header could not hold their names. There is at least one.
    pub fn new(bodies: &[Identity], is_sparse: bool, order: Order) -> Self {
        let (names, parts) = (table_names(bodies), parts(order));
        let wide = (!is_sparse).then(|| wide_header(&names, parts));
        let wide = wide.filter(|header| bodies.iter().all(|body| body.name.is_empty()) || reads_back(header, &names));
        let is_long = wide.is_none();
        let header = wide.unwrap_or_else(|| format!("time,body,{}", parts.join(",")));
        Self { header: Some(header), names, is_long, is_sparse, order }
    }

    pub fn is_long(&self) -> bool {
        self.is_long
    }

    /// What the table calls each body.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// Writes a frame from the bodies that exist in it, which are in order.
    pub fn write_frame(&mut self, out: &mut dyn Write, time: f64, present: &[(usize, Pose)]) -> io::Result<()> {
        let header = self.header.take();
        header.iter().try_for_each(|header| writeln!(out, "{header}"))?;
        let all = Pose::of_all(present, self.names.len());
        if !self.is_long {
            return write_frame(out, time, &Vec::from_iter(all), self.order);
        }
        let mut write_row = |body: usize, pose: Option<Pose>| {
            write!(out, "{time:?},{}", cell(&self.names[body]))?;
            write_pose(out, pose, self.order).and_then(|()| writeln!(out))
        };
        // Rows without a pose keep the order of bodies that appear later, and the time of a frame that has none.
        if header.is_some() && !self.is_sparse {
            all.enumerate().try_for_each(|(body, pose)| write_row(body, pose))
        } else if present.is_empty() {
            write_row(0, None)
        } else {
            present.iter().try_for_each(|&(body, pose)| write_row(body, Some(pose)))
        }
    }
}

/// Writes the header of a wide table whose bodies have no names.
pub fn write_header(out: &mut dyn Write, bodies: usize, order: Order) -> io::Result<()> {
    let numbers = Vec::from_iter((0..bodies).map(|body| body.to_string()));
    writeln!(out, "{}", wide_header(&numbers, parts(order)))
}

/// Writes a row of a wide table.
pub fn write_frame(out: &mut dyn Write, time: f64, poses: &[Option<Pose>], order: Order) -> io::Result<()> {
    write!(out, "{time:?}")?;
    poses.iter().try_for_each(|&pose| write_pose(out, pose, order))?;
    writeln!(out)
}

fn write_pose(out: &mut dyn Write, pose: Option<Pose>, order: Order) -> io::Result<()> {
    match pose {
        Some(pose) => pose.to_numbers(order).iter().try_for_each(|number| write!(out, ",{number:?}")),
        None => write!(out, ",,,,,,,"),
    }
}

/// What a pose's seven columns are called.
fn parts(order: Order) -> [&'static str; 7] {
    let mut parts = NAMES;
    parts.rotate_left(if order == Order::PositionFirst { 4 } else { 0 });
    parts
}

/// The reader trims cells, composes accents, and refuses names that are nearly alike.
fn table_names(bodies: &[Identity]) -> Vec<String> {
    let mut taken = HashSet::new();
    let name = |(index, body): (usize, &Identity)| {
        let printable = |letter: char| if letter.is_control() && !"\t\n".contains(letter) { ' ' } else { letter };
        let tidy = String::from_iter(body.name.nfc().map(printable)).trim().to_owned();
        let (mut name, mut suffix) = (Identity { name: tidy, ..*body }.name_or(""), body.number);
        while !taken.insert(plain(&name)) {
            // Numbers may repeat too.
            name += &format!(" ({})", std::mem::replace(&mut suffix, index as u64));
        }
        name
    };
    bodies.iter().enumerate().map(name).collect()
}

fn wide_header(names: &[String], parts: [&str; 7]) -> String {
    let mut header = "time".to_owned();
    for name in names {
        let is_number = name.bytes().all(|byte| byte.is_ascii_digit());
        for part in parts {
            header +=
                &if is_number { format!(",{part}{name}") } else { format!(",{}", cell(&format!("{name}.{part}"))) };
        }
    }
    header
}

/// A column's name is read by its words, so not every name can be a part of one: `Cube (1)` has a unit, for example.
fn reads_back(header: &str, names: &[String]) -> bool {
    let table = format!("{header}\n0{}\n", ",".repeat(7 * names.len()));
    super::wind(table.as_bytes(), Order::default(), Winder::new(usize::MAX)).is_ok_and(|spool| {
        spool.bodies() == names.len() && names.iter().enumerate().all(|(body, name)| spool.name(body) == Some(name))
    })
}

/// Text that stays text, in a spreadsheet too.
fn cell(text: &str) -> String {
    let apostrophe = if needs_apostrophe(text) { "'" } else { "" };
    if text.contains([',', ';', '\t', '|', '"', '\n']) {
        format!("\"{apostrophe}{}\"", text.replace('"', "\"\""))
    } else {
        format!("{apostrophe}{text}")
    }
}
