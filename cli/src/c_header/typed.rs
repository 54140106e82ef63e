//! Results that have no blob, as arrays of the types that the calls of `gabion.h` take.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use gabion_core::tess::Triangle;
use gabion_core::voxel::BitGrid;
use gabion_formats::boxes::NodeBox;
use gabion_formats::mesh::bounds_of;
use gabion_formats::shapes::Part;
use gabion_formats::tess::{Ground, Mesh};

pub use super::numbers::Numbers;
use super::write_header;

/// Keeps a line within 100 columns.
const WORDS_IN_A_LINE: usize = 4;

pub fn write_boxes(out: &mut dyn Write, path: &Path, numbers: Numbers, boxes: &[NodeBox]) -> io::Result<()> {
    let size = longest_side(boxes.iter().flat_map(|item| item.corners.as_chunks().0));
    write_header(out, path, "Boxes, for gabion_collide_add_boxes.", "gabion.h", |out, name| {
        let rows = boxes.iter().map(|NodeBox { corners, .. }| {
            Ok(format!("{{{{{}}}, {{{}}}}}", numbers.list(&corners[..3], size)?, numbers.list(&corners[3..], size)?))
        });
        write_array(out, &format!("gabion_aabb_{} {name}[]", numbers.suffix()), rows)
    })
}

pub fn write_parts(out: &mut dyn Write, path: &Path, numbers: Numbers, parts: &[Part]) -> io::Result<()> {
    let vertices = || parts.iter().flat_map(|part| &part.vertices);
    let size = longest_side(vertices());
    let ends = parts.iter().scan(0, |end, part| {
        *end += part.vertices.len();
        Some(*end)
    });
    write_header(out, path, "Convex parts, for gabion_collide_add_part.", "gabion.h", |out, name| {
        let rows = vertices().map(|vertex| Ok(format!("{{{}}}", numbers.list(vertex, size)?)));
        write_array(out, &format!("{} {name}[][3]", numbers.c_type()), rows)?;
        writeln!(out, "/* Each part's first vertex, and then the count of all. */")?;
        write_array(out, &format!("uint32_t {name}_starts[]"), [0].into_iter().chain(ends).map(Ok))
    })
}

pub fn write_grid(
    out: &mut dyn Write,
    path: &Path,
    numbers: Numbers,
    grid: &BitGrid<&[u64]>,
    origin: [f64; 3],
    spacing: f64,
) -> io::Result<()> {
    let (words, [x, y, z], suffix) = (grid.words(), grid.window().size, numbers.suffix());
    let origin = numbers.list(&origin, spacing * f64::from(x.max(y).max(z)))?;
    let spacing = numbers.list(&[spacing], spacing)?;
    write_header(out, path, "Voxels, for any call that takes a const gabion_grid.", "gabion.h", |out, name| {
        let rows = words.chunks(WORDS_IN_A_LINE).map(|words| {
            Ok(std::fmt::from_fn(move |line| {
                words[..words.len() - 1].iter().try_for_each(|word| write!(line, "{word:#x}, "))?;
                write!(line, "{:#x}", words[words.len() - 1])
            }))
        });
        write_array(out, &format!("uint64_t {name}[]"), rows)?;
        let (window, count) = (format!("{{{{0, 0, 0}}, {{{x}, {y}, {z}}}}}"), words.len());
        writeln!(out, "static const gabion_grid {name}_grid = {{{window}, (uint64_t *){name}, {count}}};")?;
        writeln!(out, "static const gabion_lattice_{suffix} {name}_lattice = {{{{{origin}}}, {spacing}}};")
    })
}

pub fn write_ground(
    out: &mut dyn Write,
    path: &Path,
    numbers: Numbers,
    ground: &Ground<'_>,
    is_delaunay: bool,
) -> io::Result<()> {
    let Mesh { grid, vertices, triangles } = ground.mesh;
    let (cell, [columns, rows]) = (grid.cell_size[0].min(grid.cell_size[1]), grid.cells);
    let origin = numbers.list(&grid.origin, cell * f64::from(columns.max(rows)))?;
    let (cell_size, suffix, delaunay) = (numbers.list(&grid.cell_size, cell)?, numbers.suffix(), u8::from(is_delaunay));
    write_header(out, path, "A mesh, as gabion_tess_triangulate writes it.", "gabion.h", |out, name| {
        writeln!(out, "#define {name}_count {}\n#define {name}_vertex_count {}", triangles.len(), vertices.len())?;
        let triangles = triangles.iter().map(|&Triangle { vertices: [a, b, c], region, cell }| {
            Ok(format!("{{{{{a}, {b}, {c}}}, {region}, {{{:#x}, {}}}}}", cell.code, cell.level))
        });
        write_array(out, &format!("gabion_tess_triangle {name}[]"), or_filler(triangles, "{{0, 0, 0}, 0, {0, 0}}"))?;
        let places = vertices.iter().map(|[x, y]| Ok(format!("{x}, {y}")));
        write_array(out, &format!("int32_t {name}_vertices[]"), or_filler(places, "0, 0"))?;
        if let Some(relief) = ground.relief {
            let heights = vertices.iter().map(|&steps| numbers.list(&[relief.height(steps)], f64::INFINITY));
            write_array(out, &format!("{} {name}_heights[]", numbers.c_type()), or_filler(heights, "0"))?;
        }
        writeln!(out, "static const gabion_tess_lattice_{suffix} {name}_lattice = {{{{{origin}}}, {{{cell_size}}}}};")?;
        // A constant would lack the defaults of fields that a later gabion.h adds.
        writeln!(
            out,
            "static inline gabion_tess_options {name}_options(void) {{
    gabion_tess_options options;
    gabion_tess_options_init(&options, sizeof options);
    options.cells[0] = {columns};
    options.cells[1] = {rows};
    options.delaunay = {delaunay};
    return options;
}}"
        )
    })
}

fn write_array(
    out: &mut dyn Write,
    declaration: &str,
    mut rows: impl Iterator<Item = io::Result<impl Display>>,
) -> io::Result<()> {
    writeln!(out, "static const {declaration} = {{")?;
    rows.try_for_each(|row| writeln!(out, "    {},", row?))?;
    writeln!(out, "}};")
}

/// A tile can be empty, and an array in C cannot.
fn or_filler(
    rows: impl ExactSizeIterator<Item = io::Result<String>>,
    filler: &str,
) -> impl Iterator<Item = io::Result<String>> {
    let filler = (rows.len() == 0).then(|| Ok(filler.to_owned()));
    rows.chain(filler)
}

fn longest_side<'a>(points: impl Iterator<Item = &'a [f64; 3]>) -> f64 {
    let [low, high] = bounds_of(&Vec::from_iter(points.copied()));
    (0..3).map(|axis| high[axis] - low[axis]).fold(0.0, f64::max)
}
