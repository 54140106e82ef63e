//! The page that `--view` writes: one HTML file that holds its own scripts and data, and so works offline.
//!
//! A command describes a [`Page`] in its own coordinates. The description goes into the file as JSON, and the
//! scripts in `assets/` draw it.

mod frame;
mod layer;
mod plot;
mod track;
mod voxels;

use std::fmt::Display;
use std::io::{self, Write};

use base64::Engine;
use serde_json::{Value, json};

use self::frame::Frame;
pub use self::layer::Layer;
pub use self::plot::Plot;
pub use self::track::Sample;

/// Red, green and blue in sRGB.
pub type Colour = [u8; 3];

pub const GREY: Colour = [190, 196, 206];
pub const BLUE: Colour = [86, 156, 240];
pub const ORANGE: Colour = [245, 158, 66];
pub const GREEN: Colour = [92, 200, 130];
pub const RED: Colour = [238, 96, 96];
pub const YELLOW: Colour = [240, 212, 84];
pub const VIOLET: Colour = [170, 130, 240];

/// A colour for each of many things, such that neighbours in the count differ clearly.
pub fn palette(index: usize) -> Colour {
    const TEAL: Colour = [72, 204, 208];
    const PINK: Colour = [240, 132, 190];
    const LIME: Colour = [168, 204, 80];
    const BROWN: Colour = [196, 144, 108];
    let hues = [ORANGE, BLUE, GREEN, RED, VIOLET, YELLOW, TEAL, PINK, LIME, BROWN];
    let brightness = [16, 12, 14][index / hues.len() % 3];
    hues[index % hues.len()].map(|level| (u16::from(level) * brightness / 16) as u8)
}

/// In the order in which they depend on each other.
const SCRIPTS: [&str; 12] = [
    include_str!("assets/data.js"),
    include_str!("assets/geometry.js"),
    include_str!("assets/camera.js"),
    include_str!("assets/shaders.js"),
    include_str!("assets/renderer.js"),
    include_str!("assets/stepper.js"),
    include_str!("assets/tracks.js"),
    include_str!("assets/player.js"),
    include_str!("assets/labels.js"),
    include_str!("assets/panel.js"),
    include_str!("assets/plots.js"),
    include_str!("assets/main.js"),
];

/// A title, figures, layers of geometry and plots. Every name is shown as plain text.
#[derive(Default)]
pub struct Page {
    title: String,
    figures: Vec<[String; 2]>,
    notes: Vec<String>,
    steps: Vec<[String; 2]>,
    layers: Vec<Layer>,
    plots: Vec<Plot>,
    flat: bool,
    z_up: bool,
}

impl Page {
    /// A page for a 3D scene with Y up.
    pub fn new(title: impl Display) -> Self {
        Self { title: title.to_string(), ..Self::default() }
    }

    /// Makes Z the axis that points up.
    pub fn z_up(&mut self) -> &mut Self {
        self.z_up = true;
        self
    }

    /// Shows a 2D scene in the XY plane from above, unlit. Later layers cover earlier ones.
    pub fn top_down(&mut self) -> &mut Self {
        self.flat = true;
        self.z_up()
    }

    /// Adds a row to the table of figures.
    pub fn figure(&mut self, name: impl Display, value: impl Display) -> &mut Self {
        self.figures.push([name.to_string(), value.to_string()]);
        self
    }

    /// Adds a warning under the figures.
    pub fn note(&mut self, text: impl Display) -> &mut Self {
        self.notes.push(text.to_string());
        self
    }

    /// Adds a step to go through: what was done, and what came of it. Gives its number, for [`Layer::during`].
    pub fn step(&mut self, title: impl Display, outcome: impl Display) -> usize {
        self.steps.push([title.to_string(), outcome.to_string()]);
        self.steps.len() - 1
    }

    /// Adds an empty layer. Layers of the same name share one toggle, and are drawn as one.
    pub fn layer(&mut self, name: impl Display, colour: Colour) -> &mut Layer {
        self.layers.push_mut(Layer::new(name.to_string(), colour))
    }

    /// Adds an empty plot over time, shown while `choice` is picked in the chooser.
    pub fn plot(&mut self, choice: impl Display, title: impl Display) -> &mut Plot {
        self.plots.push_mut(Plot::new(choice.to_string(), title.to_string()))
    }

    /// Writes the whole file.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let (head, tail) = include_str!("assets/page.html").split_once("{data}").unwrap_or_default();
        out.write_all(head.replace("{style}", include_str!("assets/page.css")).as_bytes())?;
        serde_json::to_writer(WithoutMarkup(out), &self.to_json())?;
        let script: String = SCRIPTS.into_iter().flat_map(without_imports).collect();
        out.write_all(tail.replace("{script}", &script).as_bytes())
    }

    fn to_json(&self) -> Value {
        let frame = Frame::around(self.layers.iter().flat_map(Layer::extremes));
        let start = self.layers.iter().filter_map(Layer::start).reduce(f64::min).unwrap_or_default();
        json!({
            "title": self.title,
            "figures": self.figures,
            "notes": self.notes,
            "steps": self.steps,
            "flat": self.flat,
            "up": if self.z_up { 2 } else { 1 },
            "frame": frame,
            "start": start,
            "layers": Vec::from_iter(self.layers.iter().map(|layer| layer.to_json(&frame, start))),
            "plots": self.plots,
        })
    }
}

/// Writes JSON with no `<` in it, so that no name can end the element or open a comment.
struct WithoutMarkup<'a>(&'a mut dyn Write);

impl Write for WithoutMarkup<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match bytes.iter().position(|&byte| byte == b'<') {
            Some(0) => self.0.write_all(b"\\u003c").map(|()| 1),
            markup => self.0.write(&bytes[..markup.unwrap_or(bytes.len())]),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// The scripts are modules for the type checker's sake. In the page they are one module, and share its scope.
fn without_imports(script: &str) -> impl Iterator<Item = &str> {
    let mut pieces = script.split("\nimport ");
    pieces.next().into_iter().chain(pieces.filter_map(|piece| Some(piece.split_once(';')?.1)))
}

/// Bytes as the page's JSON carries them.
fn encode(bytes: impl IntoIterator<Item = u8>) -> String {
    base64::engine::general_purpose::STANDARD.encode(Vec::from_iter(bytes))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn html(page: &Page) -> String {
        let mut bytes = Vec::new();
        page.write(&mut bytes).unwrap();
        String::from_utf8(bytes).unwrap()
    }

    fn named(name: &str) -> Page {
        let mut page = Page::new(name);
        page.figure(name, name).note(name).layer(name, RED).only_for(name);
        page.layer("", RED).track(name, Vec::new());
        page.step(name, name);
        page.plot(name, name).limit(name, RED, 1.0);
        page
    }

    #[test]
    fn names_add_no_markup_and_arrive_unchanged() {
        let name = "</script><!--<img src=x> \"'& {script}";
        let page = html(&named(name));
        assert_eq!(page.matches('<').count(), html(&named("plain")).matches('<').count());
        let (_, data) = page.split_once("application/json\">").unwrap();
        let data: Value = serde_json::from_str(data.split_once("</script>").unwrap().0).unwrap();
        assert_eq!([&data["title"], &data["layers"][0]["name"], &data["plots"][0]["title"]], [name; 3]);
        assert_eq!(data["layers"][1]["tracks"][0]["name"], name);
    }

    #[test]
    fn scene_far_from_the_origin_keeps_its_shape() {
        let boxes_at = |x: f64| {
            let mut page = Page::new("");
            page.layer("", RED).boxes([[x, 0.0, 0.0, x + 0.125, 1.0, 1.0], [x + 0.25, 0.0, 0.0, x + 1.0, 1.0, 1.0]]);
            page.to_json()["layers"].take()
        };
        assert_eq!(boxes_at(1e12), boxes_at(0.0));
    }
}
