//! `gabion tessellate`, through the files that it writes.

mod common;

use std::collections::{HashMap, HashSet};

use common::{Sandbox, sample};
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Debug, Deserialize, PartialEq)]
struct Mesh {
    version: u32,
    cell_size: f64,
    origin: [f64; 2],
    root_size: [f64; 2],
    vertices: Vec<[f64; 2]>,
    triangles: Vec<[usize; 3]>,
    regions: Vec<u32>,
    cells: Vec<u32>,
    levels: Vec<u32>,
}

fn area([a, b, c]: [[f64; 2]; 3]) -> f64 {
    ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2.0
}

/// Asserts that vertices are distinct and triangles counter-clockwise, and gives the length of the open edges.
fn outline(vertices: &[[f64; 2]], triangles: &[[usize; 3]]) -> f64 {
    assert_eq!(HashSet::<_>::from_iter(vertices.iter().map(|vertex| vertex.map(f64::to_bits))).len(), vertices.len());
    assert!(triangles.iter().all(|triangle| area(triangle.map(|index| vertices[index])) > 0.0));
    let edges: HashSet<_> = triangles.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]).collect();
    assert_eq!(edges.len(), 3 * triangles.len());
    let open = edges.iter().filter(|&&(a, b)| !edges.contains(&(b, a)));
    open.map(|&(a, b)| (vertices[a][0] - vertices[b][0]).hypot(vertices[a][1] - vertices[b][1])).sum()
}

impl Mesh {
    fn outline(&self) -> f64 {
        outline(&self.vertices, &self.triangles)
    }

    fn area(&self, region: u32) -> f64 {
        let own = self.triangles.iter().zip(&self.regions).filter(|&(_, &other)| other == region);
        own.map(|(triangle, _)| area(triangle.map(|index| self.vertices[index]))).sum()
    }
}

fn tessellate(sandbox: &Sandbox, input: &str, flags: &[&str]) -> (Mesh, Value) {
    let report = sandbox.report(&[&["tessellate", input, "-o", "mesh.json"], flags].concat());
    (serde_json::from_slice(&sandbox.read("mesh.json")).unwrap(), report)
}

/// A sandbox whose `map.geojson` has a polygon feature for each ring.
fn with_rings(rings: &[&[[f64; 2]]]) -> Sandbox {
    let feature = |ring| json!({"type": "Feature", "geometry": {"type": "Polygon", "coordinates": [ring]}});
    let sandbox = Sandbox::new();
    sandbox.write("map.geojson", json!({"features": Vec::from_iter(rings.iter().map(feature))}).to_string());
    sandbox
}

#[test]
fn the_island_fills_its_rectangle_the_same_way_in_both_number_types() {
    let (sandbox, island) = (Sandbox::new(), sample("island.geojson"));
    for grid in ["1", "100", "32768"] {
        let (mesh, report) = tessellate(&sandbox, &island, &["--grid", grid]);
        assert!((mesh.outline() - 400.0).abs() < mesh.cell_size / 64.0);
        assert_eq!((&report["triangles"], &report["warnings"]), (&json!(mesh.triangles.len()), &json!([])));
        assert_eq!(mesh, tessellate(&sandbox, &island, &["--grid", grid, "--fixed", "--threads", "1"]).0);
    }
}

#[test]
fn version_1_of_the_json_format_still_holds() {
    let stored: Mesh = serde_json::from_str(include_str!("data/tessellation-v1.json")).unwrap();
    let sandbox = with_rings(&[&[[1.0, 1.0], [5.0, 1.0], [3.0, 3.0]]]);
    assert_eq!(stored, tessellate(&sandbox, "map.geojson", &["--grid", "2"]).0);
    assert_eq!((stored.area(1), stored.cells.last(), stored.root_size), (4.0, Some(&(1 << 28)), [4.0; 2]));
}

#[test]
fn bounds_clip_the_lines_and_close_their_regions() {
    let (sandbox, river) = (Sandbox::new(), sample("river.geojson"));
    let flags = ["--bounds", "0,0,40,31", "--region-at", "22,18", "--region-at", "5,1", "--region-at", "-9,0"];
    let (mesh, report) = tessellate(&sandbox, &river, &flags);
    assert!((mesh.outline() - 142.0).abs() < 1e-9 && (mesh.area(2) - 16.875).abs() < 0.01);
    assert_eq!(report["regions_at"], json!([2, 4, 0]));

    let message = sandbox.failure(1, &["tessellate", &river, "-o", "open.json"]);
    assert!(
        message.contains("river.geojson:4: feature 0 (\"north bank\"): region 3 is left open at (-5, 20)"),
        "{message}"
    );
    assert!(!sandbox.path("open.json").exists());
}

#[test]
fn bounds_may_be_far_smaller_than_the_map() {
    let sandbox = with_rings(&[&[[-1e7, -1e7], [1e7, 1e7], [-1e7, 1e7]]]);
    for flags in [&["--bounds", "0,0,1,1"][..], &["--bounds", "0,0,1,1", "--fixed"]] {
        assert!((tessellate(&sandbox, "map.geojson", flags).0.area(1) - 0.5).abs() < 1e-4);
    }
}

#[test]
fn contradictory_sides_are_an_error() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "map.geojson",
        std::fs::read_to_string(sample("river.geojson")).unwrap().replace("2, \"right\": 1", "2, \"right\": 3"),
    );
    let message = sandbox.failure(1, &["tessellate", "map.geojson", "-o", "mesh.json", "--bounds", "0,0,40,30"]);
    assert!(message.contains("map.geojson:14: feature 2 (\"sandbank\"): its sides contradict"), "{message}");
}

#[test]
fn faults_of_polygons_are_resolved_with_a_warning() {
    let bow_tie = [[0.0, 0.0], [4.0, 4.0], [4.0, 0.0], [0.0, 4.0]];
    let (mesh, report) = tessellate(&with_rings(&[&bow_tie]), "map.geojson", &[]);
    assert_eq!(mesh.area(1), 8.0);
    assert!(report["warnings"][0].as_str().unwrap().starts_with("feature 0 crosses itself at (2, 2)"));

    let (large, small) = ([[0.0, 0.0], [8.0, 0.0], [0.0, 8.0]], [[1.0, 1.0], [3.0, 1.0], [1.0, 3.0]]);
    let (mesh, report) = tessellate(&with_rings(&[&large, &small]), "map.geojson", &[]);
    assert_eq!([mesh.area(1), mesh.area(2)], [30.0, 2.0]);
    assert!(report["warnings"][0].as_str().unwrap().starts_with("features overlap at"));
    let report = tessellate(&with_rings(&[&small, &large]), "map.geojson", &[]).1;
    assert!(report["warnings"][1].as_str().unwrap().starts_with("feature 0: no triangles"));
}

#[test]
fn a_feature_is_the_union_of_its_polygons_each_less_its_holes() {
    let square = |low: i32, high: i32| json!([[low, low], [high, low], [high, high], [low, high], [low, low]]);
    let polygon = |rings: Value| json!({"type": "Polygon", "coordinates": rings});
    let nested = [polygon(json!([square(0, 8)])), polygon(json!([square(2, 4)]))];
    for (geometry, area, warning) in [
        (json!({"type": "GeometryCollection", "geometries": nested}), 64.0, None),
        (polygon(json!([square(0, 6), square(4, 8)])), 32.0, Some("feature 0 crosses itself")),
        (polygon(json!([square(0, 5), square(6, 8)])), 25.0, Some("feature 0: a hole reaches outside its shell")),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("map.geojson", geometry.to_string());
        let (mesh, report) = tessellate(&sandbox, "map.geojson", &[]);
        let warnings: Vec<String> = serde_json::from_value(report["warnings"].clone()).unwrap();
        assert_eq!((mesh.area(1), warnings.len()), (area, warning.iter().len()));
        assert!(warnings.iter().zip(warning).all(|(found, start)| found.starts_with(start)), "{warnings:?}");
    }
}

#[test]
fn a_line_with_the_edges_of_its_box_for_sides_is_left_out_with_a_warning() {
    let sandbox = with_rings(&[&[[0.0, 0.0], [4.0, 0.0], [0.0, 4.0]]]);
    let road = json!({"type": "LineString", "coordinates": [[0.5, 1], [2.5, 1]]});
    let road = json!({"type": "Feature", "geometry": road, "properties": {"left": 0.5, "right": 2.5}});
    sandbox.write("map.geojson", [sandbox.read("map.geojson"), road.to_string().into_bytes()].concat());
    let (mesh, report) = tessellate(&sandbox, "map.geojson", &[]);
    assert_eq!(mesh.area(1), 8.0);
    assert!(report["warnings"][0].as_str().unwrap().starts_with("feature 1: left out"));
    assert!(report["seconds"].is_f64());
}

#[test]
fn points_barely_off_a_line_and_rings_barely_apart_give_a_sound_mesh() {
    let west = [[0.0, 0.0], [0.25, 1e-15], [0.5, -1e-15], [0.75, 1e-15], [1.0, 0.0], [0.3, 1.0]];
    let east = [[1.0 + 1e-9, 0.0], [1.0 + 1e-9, 1.0], [0.3 + 1e-9, 1.0]];
    let mesh = tessellate(&with_rings(&[&west, &east]), "map.geojson", &[]).0;
    assert!((mesh.outline() - 2.7 - 0.3_f64.hypot(1.0)).abs() < 1e-3);
}

#[test]
fn the_scale_of_a_map_does_not_change_its_triangles() {
    let [tiny, huge] = [1e-6, 1e6].map(|scale| {
        let ring = [[0.0, 0.1], [0.61, 0.0], [1.0, 0.83], [0.4, 0.37], [0.13, 0.9]]
            .map(|point| point.map(|value| value * scale));
        tessellate(&with_rings(&[&ring]), "map.geojson", &[]).0
    });
    assert_eq!((tiny.triangles, tiny.cells), (huge.triangles, huge.cells));
}

#[test]
fn the_obj_holds_the_same_mesh_by_region() {
    let (sandbox, island) = (Sandbox::new(), sample("island.geojson"));
    let mesh = tessellate(&sandbox, &island, &[]).0;
    sandbox.report(&["tessellate", &island, "-o", "mesh.obj"]);
    let obj = gabion_formats::mesh::read(&sandbox.path("mesh.obj")).unwrap();
    assert!(obj.positions.iter().zip(&mesh.vertices).all(|(&[x, y, z], vertex)| [x, y] == *vertex && z == 0.0));
    let regions: HashMap<[usize; 3], u32> = mesh.triangles.iter().copied().zip(mesh.regions).collect();
    assert_eq!((obj.triangles.len(), obj.parts.len()), (regions.len(), 6));
    for part in &obj.parts {
        let region = |triangle: &[u32; 3]| format!("region_{}", regions[&triangle.map(|index| index as usize)]);
        assert!(obj.triangles[part.triangles.clone()].iter().all(|triangle| region(triangle) == *part.names.group));
    }
}

/// The length of the open edges of a `.glb`, in the units of its node's parent, and the names of its materials.
fn glb_outline(bytes: &[u8]) -> (f64, Vec<String>) {
    let glb = gltf::Gltf::from_slice(bytes).unwrap();
    let node = glb.nodes().next().unwrap();
    let primitives: Vec<_> = node.mesh().unwrap().primitives().collect();
    let accessors = primitives.iter().map(|primitive| primitive.get(&gltf::Semantic::Positions).unwrap().index());
    assert_eq!(HashSet::<_>::from_iter(accessors).len(), 1);
    let readers: Vec<_> = primitives.iter().map(|primitive| primitive.reader(|_| glb.blob.as_deref())).collect();
    let vertices: Vec<[f64; 2]> = readers[0].read_positions().unwrap().map(|[x, y, _]| [x.into(), y.into()]).collect();
    let indices: Vec<usize> = readers
        .iter()
        .flat_map(|reader| reader.read_indices().unwrap().into_u32())
        .map(|index| index as usize)
        .collect();
    let length = outline(&vertices, indices.as_chunks().0) * f64::from(node.transform().decomposed().2[0]);
    (length, glb.materials().map(|material| material.name().unwrap().to_owned()).collect())
}

#[test]
fn the_glb_is_sound_and_has_a_material_for_each_region_without_cell_shading() {
    let sandbox = Sandbox::new();
    let report = sandbox.report(&["tessellate", &sample("island.geojson"), "-o", "mesh.glb", "--shading", "0,1,1"]);
    assert_eq!(report["warnings"], json!([]));
    let (length, materials) = glb_outline(&sandbox.read("mesh.glb"));
    assert!((length - 400.0).abs() < 1e-9);
    assert_eq!(materials, Vec::from_iter((1..=6).map(|region| format!("region_{region}"))));
}

#[test]
fn a_grid_that_floats_cannot_hold_is_said_to_be_so() {
    let far = |offset: f64| {
        with_rings(&[&[[0.0, 0.0], [4.0, 0.0], [0.0, 3.0], [0.0, 1.1]].map(|point| point.map(|value| value + offset))])
    };
    let sandbox = far(6e6);
    let report = sandbox.report(&["tessellate", "map.geojson", "-o", "mesh.glb"]);
    assert!(report["warnings"][0].as_str().unwrap().starts_with("32-bit floats cannot hold"));
    assert!((glb_outline(&sandbox.read("mesh.glb")).0 - 12.0).abs() < 1e-3);
    assert!(
        far(1e15)
            .failure(1, &["tessellate", "map.geojson", "-o", "mesh.json", "--grid", "999"])
            .contains("doubles cannot hold")
    );
}

#[test]
fn the_svg_has_every_triangle_and_each_kind_of_shading_adds_colours() {
    let (sandbox, island) = (Sandbox::new(), sample("island.geojson"));
    for shading in ["0,0,0", "1,0,0", "0,1,0", "0,0,1"] {
        let report = sandbox.report(&["tessellate", &island, "-o", "mesh.svg", "--grid", "64", "--shading", shading]);
        let svg = String::from_utf8(sandbox.read("mesh.svg")).unwrap();
        assert_eq!(report["triangles"], svg.matches('M').count());
        assert_eq!(svg.matches("<path").count() > 6, shading != "0,0,0");
    }
}

#[test]
fn absurd_requests_and_empty_maps_are_refused() {
    let (sandbox, island) = (with_rings(&[&[[0.0, 0.0], [1.0, 1.0]]]), sample("island.geojson"));
    for flags in [&["--grid", "1000000"][..], &["--grid", "32768", "--max-cell", "1"], &["--bounds", "0,0,0,1"]] {
        sandbox.failure(2, &[&["tessellate", &island, "-o", "mesh.json"], flags].concat());
    }
    assert!(sandbox.failure(1, &["tessellate", "map.geojson", "-o", "mesh.json"]).contains("no region has any area"));
    sandbox.write("map.geojson", "");
    for flags in [&[][..], &["--bounds", "0,0,1,1"]] {
        let message = sandbox.failure(1, &[&["tessellate", "map.geojson", "-o", "mesh.json"], flags].concat());
        assert!(message.contains("there is no polygon"), "{message}");
    }
}
