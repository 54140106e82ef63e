//! Meshes that are made of boxes.

pub type Point = [f64; 3];

/// An OBJ of boxes, each corner moved by `place`. Its indices are relative, so that OBJs can be joined.
pub fn cuboids(boxes: &[[f64; 6]], place: impl Fn(Point) -> Point) -> String {
    let one = |corners: &[f64; 6]| {
        let points = (0..8).map(|bits| place(std::array::from_fn(|axis| corners[axis + 3 * (bits >> axis & 1)])));
        points.map(|[x, y, z]| format!("v {x} {y} {z}\n")).collect::<String>()
            + "f -8 -4 -2 -6\nf -7 -5 -1 -3\nf -8 -7 -3 -4\nf -6 -2 -1 -5\nf -8 -6 -5 -7\nf -4 -3 -1 -2\n"
    };
    boxes.iter().map(one).collect()
}

pub const STOOL: [[f64; 6]; 4] = [
    [0.0, 0.625, 0.0, 1.25, 0.6875, 0.75],
    [0.0625, 0.0, 0.0625, 0.125, 0.625, 0.125],
    [1.125, 0.0, 0.0625, 1.1875, 0.625, 0.125],
    [0.5625, 0.0, 0.625, 0.625, 0.625, 0.6875],
];

pub fn turned(about_x: f64, about_y: f64) -> impl Fn(Point) -> Point {
    let [(sin_x, cos_x), (sin_y, cos_y)] = [about_x, about_y].map(|degrees| degrees.to_radians().sin_cos());
    move |[x, y, z]| {
        let (y, z) = (cos_x * y - sin_x * z, sin_x * y + cos_x * z);
        [cos_y * x + sin_y * z, y, cos_y * z - sin_y * x]
    }
}
