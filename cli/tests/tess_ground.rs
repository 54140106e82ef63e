//! `gabion tessellate` with tiles, heights and flips, through the files that it writes.

mod common;

use std::collections::{BTreeMap, HashMap, HashSet};

use common::{Sandbox, sample, words};
use serde::Deserialize;
use serde_json::{Value, json};

const HILLS: &str = "island.geojson --heights island.asc";

#[derive(Debug, Default, Deserialize)]
struct Mesh {
    vertices: Vec<[f64; 2]>,
    #[serde(default)]
    heights: Vec<f64>,
    triangles: Vec<[usize; 3]>,
    regions: Vec<u32>,
}

fn area([a, b, c]: [[f64; 2]; 3]) -> f64 {
    ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2.0
}

impl Mesh {
    /// Vertices become one only where place and height are the very same.
    fn joined(tiles: impl IntoIterator<Item = Self>) -> Self {
        let (mut whole, mut numbers) = (Self::default(), HashMap::new());
        for tile in tiles {
            let renumbered = Vec::from_iter(tile.vertices.iter().enumerate().map(|(index, &[x, y])| {
                let height = tile.heights.get(index).copied().unwrap_or(0.0);
                *numbers.entry([x, y, height].map(f64::to_bits)).or_insert_with(|| {
                    whole.vertices.push([x, y]);
                    whole.heights.push(height);
                    whole.vertices.len() - 1
                })
            }));
            whole.triangles.extend(tile.triangles.iter().map(|triangle| triangle.map(|index| renumbered[index])));
            whole.regions.extend(tile.regions);
        }
        whole
    }

    fn corners(&self, triangle: [usize; 3]) -> [[f64; 2]; 3] {
        triangle.map(|index| self.vertices[index])
    }

    /// The length of the edges that have a triangle on one side only. A crack adds to it.
    fn outline(&self) -> f64 {
        assert!(self.triangles.iter().all(|&triangle| area(self.corners(triangle)) > 0.0));
        let edges: HashSet<_> = self.triangles.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]).collect();
        assert_eq!(edges.len(), 3 * self.triangles.len());
        let open = edges
            .iter()
            .filter(|&&(a, b)| !edges.contains(&(b, a)))
            .map(|&(a, b)| [self.vertices[a], self.vertices[b]]);
        open.map(|[a, b]| (a[0] - b[0]).hypot(a[1] - b[1])).sum()
    }

    fn area(&self, region: u32) -> f64 {
        let own = self.triangles.iter().zip(&self.regions).filter(|&(_, &other)| other == region);
        own.map(|(&triangle, _)| area(self.corners(triangle))).sum()
    }

    /// The largest error at the points with whole coordinates, where `rows` has the samples from the north.
    fn worst_error(&self, rows: &[Vec<f64>]) -> f64 {
        let mut worst = 0.0_f64;
        for &triangle in &self.triangles {
            let corners @ [a, b, c] = self.corners(triangle);
            let span =
                |axis: usize| a[axis].min(b[axis]).min(c[axis]) as usize..=a[axis].max(b[axis]).max(c[axis]) as usize;
            for (x, y) in span(0).flat_map(|x| span(1).map(move |y| (x, y))) {
                let at = [x as f64, y as f64];
                let weights = [[at, b, c], [a, at, c], [a, b, at]].map(|part| area(part) / area(corners));
                if weights.iter().all(|&weight| weight >= 0.0) {
                    let height: f64 = (0..3).map(|corner| weights[corner] * self.heights[triangle[corner]]).sum();
                    worst = worst.max((height - rows[rows.len() - 1 - y][x]).abs());
                }
            }
        }
        worst
    }
}

fn with_samples() -> Sandbox {
    let sandbox = Sandbox::new();
    for name in ["island.geojson", "island.asc", "river.geojson"] {
        sandbox.write(name, std::fs::read(sample(name)).unwrap());
    }
    sandbox
}

fn text(sandbox: &Sandbox, name: &str) -> String {
    String::from_utf8(sandbox.read(name)).unwrap()
}

fn island_rows(sandbox: &Sandbox) -> Vec<Vec<f64>> {
    text(sandbox, "island.asc")
        .lines()
        .skip(6)
        .map(|line| line.split(' ').map(|word| word.parse().unwrap()).collect())
        .collect()
}

fn write_asc(sandbox: &Sandbox, place: &str, rows: &[Vec<f64>]) {
    let lines = rows.iter().map(|row| String::from_iter(row.iter().map(|height| format!("{height} "))) + "\n");
    sandbox.write(
        "dem.asc",
        format!("ncols {}\nnrows {}\n{place}\n{}", rows[0].len(), rows.len(), String::from_iter(lines)),
    );
}

fn run(sandbox: &Sandbox, line: &str) -> Value {
    sandbox.report(&words(&format!("tessellate {line}")))
}

fn refusal(sandbox: &Sandbox, code: i32, line: &str) -> String {
    sandbox.failure(code, &words(&format!("tessellate {line}")))
}

fn files(sandbox: &Sandbox, folder: &str) -> BTreeMap<String, Vec<u8>> {
    let names =
        std::fs::read_dir(sandbox.path(folder)).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    names.map(|name| (name.clone(), sandbox.read(&format!("{folder}/{name}")))).collect()
}

fn parse(bytes: impl AsRef<[u8]>) -> Mesh {
    serde_json::from_slice(bytes.as_ref()).unwrap()
}

fn joined(sandbox: &Sandbox, folder: &str) -> Mesh {
    Mesh::joined(files(sandbox, folder).values().map(parse))
}

#[test]
fn tiles_join_into_the_regions_of_the_whole_map() {
    // The river's southern land is a region that no line leads into.
    let maps = [
        ("island.geojson", 400.0),
        ("river.geojson --bounds 0,0,40,31", 142.0),
        ("river.geojson --bounds 0,0,40,31 --grid 3", 142.0),
    ];
    for (map, outline) in maps {
        for flags in ["--tile 16", "--tile 64 --delaunay", "--tile 32 --no-balance", "--tile 1024"] {
            let (sandbox, asked) =
                (with_samples(), "--region-at 22,18 --region-at 16,16 --region-at 5,1 --region-at -1,0");
            let report = run(&sandbox, &format!("{map} -o tiles/{{}}.json {flags} {asked}"));
            assert_eq!(report["regions_at"], run(&sandbox, &format!("{map} -o whole.json {asked}"))["regions_at"]);
            let (tiles, whole) = (joined(&sandbox, "tiles"), parse(sandbox.read("whole.json")));
            assert_eq!((&report["triangles"], &report["warnings"]), (&json!(tiles.triangles.len()), &json!([])));
            assert!((tiles.outline() - outline).abs() < 1e-9, "{map} {flags}");
            assert!((1..=6).all(|region| (tiles.area(region) - whole.area(region)).abs() < 0.1), "{map} {flags}");
        }
    }
}

#[test]
fn tiles_of_detailed_borders_join_though_each_is_given_only_the_near_points() {
    let wavy = |radius: f64| {
        let angles = (0..2000).map(|index| f64::from(index) * std::f64::consts::TAU / 2000.0);
        Vec::from_iter(angles.map(|at| [at.cos(), at.sin()].map(|part| part * (radius + 4.0 * (9.0 * at).sin()))))
    };
    let features = [
        json!({"type": "Polygon", "coordinates": [[[-64, -64], [64, -64], [64, 64], [-64, 64]]]}),
        json!({"type": "Polygon", "coordinates": [wavy(55.0), wavy(25.0)]}),
        json!({"type": "LineString", "coordinates": wavy(40.0)}),
    ]
    .map(|geometry| json!({"type": "Feature", "properties": {"left": 2, "right": 2}, "geometry": geometry}));
    let sandbox = with_samples();
    sandbox.write("waves.geojson", json!({"type": "FeatureCollection", "features": features}).to_string());
    run(&sandbox, "waves.geojson --grid 128 -o whole.json");
    run(&sandbox, "waves.geojson --grid 128 -o tiles/{}.json --tile 8");
    let (tiles, whole) = (joined(&sandbox, "tiles"), parse(sandbox.read("whole.json")));
    assert!((tiles.outline() - 512.0).abs() < 1e-9);
    assert!((tiles.area(2) - whole.area(2)).abs() < 0.1);
    let vertices: HashSet<_> = tiles.vertices.iter().map(|vertex| vertex.map(|at| (at * 256.0) as i32)).collect();
    let mut corners = [55.0, 25.0, 40.0].into_iter().flat_map(wavy);
    assert!(corners.all(|corner| vertices.contains(&corner.map(|at| (at * 256.0).round() as i32))));
}

#[test]
fn a_point_within_half_a_step_of_a_seam_has_its_region() {
    let asked = "--region-at 15.999,5 --region-at 5,15.999 --region-at 15.999,15.999 --region-at 16.001,5";
    let line = format!("island.geojson --bounds 0,0,128,72 --grid 128 -o {{}}.json {asked}");
    let [whole, tiles] = ["", " --tile 16"].map(|flags| run(&with_samples(), &format!("{line}{flags}")));
    assert_eq!([&whole["regions_at"], &tiles["regions_at"]], [&json!([1, 1, 1, 1]); 2]);
}

#[test]
fn a_polygon_on_the_land_that_no_line_leads_into_is_taken_alike_in_tiles() {
    let field =
        json!({"type": "Feature", "geometry": {"type": "Polygon", "coordinates": [[[20, 2], [29, 2], [29, 9]]]}});
    // As region 4, which is that land's, and as region 5.
    for features in [format!("{field}"), format!("{field},{field}")] {
        let sandbox = with_samples();
        sandbox.write("river.geojson", text(&sandbox, "river.geojson").replace("\n  ]", &format!(",{features}]")));
        let [whole, tiles] = ["", " --tile 16"].map(|flags| {
            let line =
                format!("tessellate river.geojson --bounds 0,0,40,30 -o {{}}.json --json --region-at 28,3{flags}");
            serde_json::from_slice::<Value>(&sandbox.run(&words(&line)).stdout)
                .ok()
                .map(|report| report["regions_at"].clone())
        });
        assert_eq!(whole, tiles);
    }
}

#[test]
fn no_sample_is_off_by_more_than_the_error() {
    let sandbox = with_samples();
    // At a great height, and on a small scale, neither of the core's types holds the file's own numbers.
    for (offset, scale) in [(0.0, 1.0), (1e6, 1e-3), (-4e5, 1e5)] {
        let rows = Vec::from_iter(
            island_rows(&sandbox).iter().map(|row| row.iter().map(|height| offset + height * scale).collect()),
        );
        write_asc(&sandbox, "xllcorner -0.5\nyllcorner -0.5\ncellsize 1", &rows);
        for (error, flags) in [(0.2, "--grid 1"), (0.1, "--delaunay"), (0.7, "--grid 300 --no-balance")] {
            let line = format!("island.geojson --heights dem.asc --height-error {} {flags}", error * scale);
            assert_eq!(run(&sandbox, &format!("{line} -o float.json"))["warnings"], json!([]));
            let mesh = parse(sandbox.read("float.json"));
            assert!((error / 2.0..=error).contains(&(mesh.worst_error(&rows) / scale)), "{line}");
            assert!((mesh.outline() - 400.0).abs() < 1e-9);
            run(&sandbox, &format!("{line} -o fixed.json --fixed"));
            assert!(sandbox.read("float.json") == sandbox.read("fixed.json"));
        }
    }
}

#[test]
fn tiles_of_different_errors_from_two_runs_join() {
    let sandbox = with_samples();
    let counts = ["0", "0.3"].map(|seam_error| {
        let line = format!("{HILLS} --tile 32 --delaunay --seam-error {seam_error}");
        let fine = run(&sandbox, &format!("{line} -o fine/{{}}.json --height-error 0.3"));
        let coarse = run(&sandbox, &format!("{line} -o coarse/{{}}.json --height-error 2"));
        assert!(fine["triangles"].as_u64() > coarse["triangles"].as_u64());
        let chessboard = fine["tiles"].as_array().unwrap().iter().map(|entry| {
            let [column, row]: [u32; 2] = serde_json::from_value(entry["tile"].clone()).unwrap();
            parse(sandbox.read(&format!("{}/{column}_{row}.json", ["fine", "coarse"][(column + row) as usize % 2])))
        });
        assert!((Mesh::joined(chessboard).outline() - 400.0).abs() < 1e-9);
        assert!(joined(&sandbox, "fine").worst_error(&island_rows(&sandbox)) <= 0.3);
        coarse["triangles"].as_u64()
    });
    assert!(counts[1] < counts[0]);
}

#[test]
fn the_files_are_the_same_for_any_number_of_threads() {
    let sandbox = with_samples();
    for format in ["json", "obj", "glb", "svg"] {
        let line = format!("{HILLS} --height-error 0.3 --tile 64");
        run(&sandbox, &format!("{line} -o one/{{}}.{format} --threads 1"));
        run(&sandbox, &format!("{line} -o many/{{}}.{format} --threads 5 --fixed"));
    }
    assert!(files(&sandbox, "one").len() == 4 * 12 && files(&sandbox, "one") == files(&sandbox, "many"));
}

#[test]
fn making_the_changed_tiles_equals_making_all() {
    for (name, flags, [old, new], changed) in [
        (
            "island",
            "--bounds 0,0,128,72 --heights island.asc --height-error 0.2",
            ["[118.9,58.9]", "[122,60]"],
            "115,55,122,62",
        ),
        ("river", "--bounds 0,0,40,30", ["[22.5, 20.5]", "[22, 21]"], "18,16.5,27,21"),
        // No line comes near these tiles, so they do not show which region they are of.
        ("river", "--bounds 0,0,40,30", ["north bank", "a bank"], "30,1,30,1"),
    ] {
        let (sandbox, map) = (with_samples(), format!("{name}.geojson"));
        let line = format!("{map} {flags} --tile 16 --delaunay");
        run(&sandbox, &format!("{line} -o kept/{{}}.glb"));
        let before = text(&sandbox, &map);
        assert!(before.contains(old));
        sandbox.write(&map, before.replace(old, new));
        let some = run(&sandbox, &format!("{line} -o kept/{{}}.glb --changed {changed} --region-at 1,29"));
        let all = run(&sandbox, &format!("{line} -o all/{{}}.glb"));
        assert!(files(&sandbox, "kept") == files(&sandbox, "all"), "{line}");
        assert!(4 * some["tiles"].as_array().unwrap().len() < all["tiles"].as_array().unwrap().len());
        assert_eq!(some["regions_at"], json!([null]));
    }
}

#[test]
fn an_empty_tile_is_a_valid_file_that_says_which_it_is() {
    let sandbox = with_samples();
    for format in ["json", "obj", "glb", "svg"] {
        run(&sandbox, &format!("{HILLS} --height-error 1 --bounds -128,0,128,72 --tile 64 -o {{}}.{format}"));
    }
    let tile: Value = serde_json::from_slice(&sandbox.read("0_1.json")).unwrap();
    let fields = ["tile", "tiles", "tile_side", "tile_bounds", "triangles", "heights"].map(|name| &tile[name]);
    assert_eq!(json!(fields), json!([[0, 1], [4, 2], 64, [-128.0, 64.0, -64.0, 72.0], [], []]));
    assert_eq!(gltf::Gltf::from_slice(&sandbox.read("0_1.glb")).unwrap().meshes().len(), 0);
    assert_eq!(text(&sandbox, "0_1.obj"), "o ground_0_1\n");
    assert!(text(&sandbox, "0_1.svg").contains(r#"viewBox="0 0 16384 2048""#));
}

#[test]
fn a_failure_in_one_tile_names_its_feature_and_leaves_no_file() {
    let sandbox = with_samples();
    let far = json!({"type": "Feature", "geometry": {"type": "Polygon", "coordinates": [[[90, 0], [99, 0], [99, 9]]]}});
    let river = text(&sandbox, "river.geojson").replace("2, \"right\": 1", "2, \"right\": 3");
    sandbox.write("river.geojson", river.replace("\"features\": [", &format!("\"features\": [{far},")));
    let message = refusal(&sandbox, 1, "river.geojson --bounds 0,0,40,30 --tile 16 -o tiles/{}.json");
    assert!(message.contains("river.geojson:14: feature 3 (\"sandbank\")"), "{message}");
    assert!(!sandbox.path("tiles").exists());

    std::fs::create_dir_all(sandbox.path("tiles/2_1.json")).unwrap();
    assert!(refusal(&sandbox, 1, "island.geojson --tile 64 -o tiles/{}.json").contains("cannot write tiles/2_1.json"));
    assert_eq!(std::fs::read_dir(sandbox.path("tiles")).unwrap().count(), 1);
}

/// A vertex as a viewer sees it, after its node's transform.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Vertex {
    position: [f64; 3],
    normal: [f64; 3],
    uv: [f64; 2],
    colour: [u16; 4],
}

fn glb_triangles(bytes: &[u8]) -> Vec<[Vertex; 3]> {
    let glb = gltf::Gltf::from_slice(bytes).unwrap();
    let node = glb.nodes().next().unwrap();
    let (shift, _, scale) = node.transform().decomposed();
    let (shift, scale) = (shift.map(f64::from), scale.map(f64::from));
    let mut corners = Vec::new();
    for primitive in node.mesh().iter().flat_map(gltf::Mesh::primitives) {
        let reader = primitive.reader(|_| glb.blob.as_deref());
        let places = reader.read_positions().unwrap().zip(reader.read_normals().unwrap());
        let looks = reader.read_tex_coords(0).unwrap().into_f32().zip(reader.read_colors(0).unwrap().into_rgba_u16());
        let vertices = Vec::from_iter(places.zip(looks).map(|((position, normal), (uv, colour))| {
            let normal @ [x, y, z] = [0, 1, 2].map(|axis| f64::from(normal[axis]) / scale[axis]);
            let position = [0, 1, 2].map(|axis| shift[axis] + f64::from(position[axis]) * scale[axis]);
            Vertex { position, normal: normal.map(|part| part / x.hypot(y).hypot(z)), uv: uv.map(f64::from), colour }
        }));
        corners.extend(reader.read_indices().unwrap().into_u32().map(|index| vertices[index as usize]));
    }
    corners.as_chunks().0.to_vec()
}

fn obj_triangles(text: &str) -> Vec<[Vertex; 3]> {
    let rows = |keyword| text.lines().filter_map(move |line| line.strip_prefix(keyword)).map(words);
    let [positions, uvs, normals] = ["v ", "vt ", "vn "].map(|keyword| {
        Vec::from_iter(rows(keyword).map(|row| Vec::from_iter(row.iter().map(|word| word.parse::<f64>().unwrap()))))
    });
    let vertex = |corner: &str| {
        let at = Vec::from_iter(corner.split('/').map(|number| number.parse::<usize>().unwrap() - 1));
        let [position, normal] = [&positions[at[0]], &normals[at[2]]].map(|row| [row[0], row[1], row[2]]);
        // As glTF has it.
        Vertex { position, normal, uv: [uvs[at[1]][0], 1.0 - uvs[at[1]][1]], colour: [0; 4] }
    };
    rows("f ").map(|face| [0, 1, 2].map(|corner| vertex(face[corner]))).collect()
}

fn assert_near(found: &[f64], wanted: &[f64]) {
    assert!(found.iter().zip(wanted).all(|(found, wanted)| (found - wanted).abs() < 1e-4), "{found:?}, not {wanted:?}");
}

#[test]
fn a_slope_has_y_up_and_its_own_normal_and_the_texture_has_north_at_the_top() {
    let sandbox = with_samples();
    // With the second spacing, cells are oblong and tiles are on the lattice.
    for [dx, dy] in [[2.0, 2.0], [2.1, 1.3]] {
        let row = |row| Vec::from_iter((0..70).map(|column| f64::from(column) * dx * 2.0 - f64::from(row) * dy * 2.0));
        write_asc(
            &sandbox,
            &format!("xllcenter 0\nyllcenter 0\ndx {dx}\ndy {dy}"),
            &Vec::from_iter((0..60).rev().map(row)),
        );
        for format in ["glb", "obj"] {
            run(
                &sandbox,
                &format!("island.geojson --heights dem.asc --height-error 1 --tile 128 -o {format}/{{}}.{format}"),
            );
        }
        let glbs = files(&sandbox, "glb").into_values().flat_map(|bytes| glb_triangles(&bytes));
        let objs =
            files(&sandbox, "obj").into_values().flat_map(|bytes| obj_triangles(std::str::from_utf8(&bytes).unwrap()));
        for triangle in glbs.chain(objs) {
            assert!(area(triangle.map(|Vertex { position: [x, _, z], .. }| [z, x])) > 0.0);
            for Vertex { position: [x, y, z], normal, uv, .. } in triangle {
                assert_near(&[y, uv[0], uv[1]], &[2.0 * x + 2.0 * z, x / 128.0, 1.0 + z / 72.0]);
                assert_near(&normal, &[-2.0 / 3.0, 1.0 / 3.0, -2.0 / 3.0]);
            }
        }
    }
}

#[test]
fn flat_ground_keeps_its_plane_and_has_normals_and_texture_coordinates() {
    let sandbox = with_samples();
    ["glb", "obj"].iter().for_each(|format| drop(run(&sandbox, &format!("island.geojson -o flat.{format}"))));
    for Vertex { position: [x, y, z], normal, uv, .. } in
        [glb_triangles(&sandbox.read("flat.glb")), obj_triangles(&text(&sandbox, "flat.obj"))].concat().into_flattened()
    {
        assert_eq!((z, normal), (0.0, [0.0, 0.0, 1.0]));
        assert_near(&uv, &[x / 128.0, 1.0 - y / 72.0]);
    }
}

#[test]
fn a_vertex_on_a_seam_looks_the_same_in_every_tile_and_level_of_detail() {
    let (sandbox, mut seen) = (with_samples(), HashMap::new());
    for error in ["0.05", "1"] {
        run(&sandbox, &format!("{HILLS} --height-error {error} --tile 32 -o tiles/{{}}.glb"));
        for vertex in files(&sandbox, "tiles").values().flat_map(|bytes| glb_triangles(bytes)).flatten() {
            assert_eq!(*seen.entry([0, 2].map(|axis| vertex.position[axis].to_bits())).or_insert(vertex), vertex);
        }
    }
}

#[test]
fn heights_that_fall_short_get_a_warning_that_says_where() {
    let sandbox = with_samples();
    sandbox.write("map.geojson", json!({"type": "Polygon", "coordinates": [[[0, 0], [10, 0], [0, 10]]]}).to_string());
    let warnings = |place: &str, is_hole: fn(usize, usize) -> bool, flags: &str| {
        let row = |y| Vec::from_iter((0..10).map(|x| if is_hole(x, y) { -9999.0 } else { 7.0 }));
        write_asc(&sandbox, &format!("{place}\ncellsize 1"), &Vec::from_iter((0..10).rev().map(row)));
        let report = run(&sandbox, &format!("map.geojson --heights dem.asc --height-error 1 -o mesh.json{flags}"));
        assert!(parse(sandbox.read("mesh.json")).heights.iter().all(|&height| height == 7.0));
        serde_json::from_value::<Vec<String>>(report["warnings"].clone()).unwrap().join("\n")
    };
    let exact = "xllcorner 0\nyllcorner 0";
    assert_eq!(warnings(exact, |_, _| false, ""), "");
    assert_eq!(warnings(exact, |x, y| x + y > 9, ""), "");
    assert_eq!(
        warnings(exact, |x, y| x + y > 9 || (x == 2 && y < 3), ""),
        "dem.asc: 3 holes lie under the map, between (2.5, 0.5) and (2.5, 2.5), the first in row 8, column 3; they take the nearest heights"
    );
    assert_eq!(
        warnings("xllcorner 1.5\nyllcorner -3", |_, _| false, ""),
        "dem.asc: it covers 1.5,-3,11.5,7, and the map reaches beyond that by 1.5 to the west and 3 to the north; the heights of its edge go on there"
    );
    assert_eq!(
        warnings(exact, |_, _| false, " --bounds 0,0,8,8.5"),
        "dem.asc: --bounds are not on its samples, so they shrink to 0.5,0.5,7.5,8.5"
    );
    assert!(warnings(exact, |_, _| false, " --grid 32768").contains("only 20480 cells along the map"));

    sandbox.write(
        "map.geojson",
        json!({"type": "Polygon", "coordinates": [[[1.1, 1.1], [1.4, 1.1], [1.1, 1.4]]]}).to_string(),
    );
    assert!(warnings(exact, |x, _| x < 8, "").starts_with("dem.asc: 1 hole lies under the map, at (1.5, 1.5)"));
}

#[test]
fn bad_heights_are_refused_with_their_file() {
    let sandbox = with_samples();
    let whole = text(&sandbox, "island.asc");
    let cut = String::from_iter(whole.split_inclusive('\n').take(40));
    for (content, message) in [
        (cut, "dem.asc:40: the file is cut off in row 35 of 73: 5031 of its 9417 heights are missing"),
        (
            whole.replace("xllcenter 0", "xllcenter 500"),
            "dem.asc: the heights cover 499.5,-0.5,628.5,72.5, and the map lies outside that, at 0,0,128,72",
        ),
    ] {
        sandbox.write("dem.asc", content);
        let found = refusal(&sandbox, 1, "island.geojson --heights dem.asc --height-error 1 -o mesh.json");
        assert!(found.contains(message) && !sandbox.path("mesh.json").exists(), "{found}");
    }
}

#[test]
fn a_picture_is_stretched_over_the_map() {
    let sandbox = with_samples();
    sandbox.write("dem.png", include_bytes!("../../fuzz/seeds/tess_heights/grey.png"));
    run(&sandbox, "island.geojson --heights dem.png --height-range -1,65534 --height-error 9 -o mesh.json");
    let mesh = parse(sandbox.read("mesh.json"));
    let height = |at| mesh.heights[mesh.vertices.iter().position(|&vertex| vertex == at).unwrap()];
    assert_eq!([[0.0, 72.0], [128.0, 72.0], [0.0, 0.0]].map(height), [0.0, 2.0, 80.0 * 256.0]);
}

#[test]
fn flags_that_do_not_go_together_are_refused() {
    let sandbox = with_samples();
    for (flags, message) in [
        ("-o {}.json --tile 48", "a power of two"),
        ("-o mesh.json --tile 16", "must have {} in it"),
        ("-o {}.json --tile 2 --grid 32768", "the limit is 65536"),
        ("-o {}.json --tile 16 --changed 0,0,1,1", "--bounds"),
        ("-o {}.json --bounds 0,0,9,9 --changed 0,0,1,1", "--tile"),
        ("-o mesh.json --heights island.asc", "--height-error"),
        ("-o mesh.json --height-error 1", "--heights"),
        ("-o mesh.json --heights island.asc --height-error -1", "from zero up"),
        ("-o mesh.json --heights island.tif --height-error 1", ".asc or .png"),
        ("-o mesh.json --heights island.asc --height-error 1 --height-range 0,1", "is for a .png"),
        ("-o {}.json --heights island.asc --height-error 1 --tile 16 --seam-error 2", "must not be more"),
    ] {
        let found = refusal(&sandbox, 2, &format!("island.geojson {flags}"));
        assert!(found.contains(message), "{found}");
    }
}
