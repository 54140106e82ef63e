//! Reading maps, and finding their faults.

use gabion_formats::tess::{FaultKind, Map, Role, find_faults, parse_geojson};

const TRIANGLE: &str = r#"{"type": "Polygon", "coordinates": [[[0, 0], [4, 0], [0, 3], [0, 0]]]}"#;

fn feature(properties: &str, geometry: &str) -> String {
    format!(r#"{{"type": "Feature", "properties": {properties}, "geometry": {geometry}}}"#)
}

fn collection(features: &[String]) -> String {
    format!("{{\"type\": \"FeatureCollection\", \"features\": [\n{}\n]}}", features.join(",\n"))
}

fn parse(text: &str) -> Map {
    parse_geojson(text.as_bytes()).unwrap()
}

fn error(text: &str) -> String {
    parse_geojson(text.as_bytes()).unwrap_err().to_string()
}

#[test]
fn every_way_to_save_a_polygon_gives_the_same_ring() {
    let plain = feature("null", TRIANGLE);
    let texts = [
        TRIANGLE.to_owned(),
        format!("\u{feff}{plain}\r\n"),
        format!("\x1e{plain}\n"),
        format!("[{plain}]"),
        collection(&[feature(r#"{"area": NaN, "note": "NaN \" Infinity"}"#, TRIANGLE)]),
        format!(r#"{{"type": "GeometryCollection", "geometries": [{TRIANGLE}]}}"#),
        r#"{"coordinates": [[[[0, -0.0, 9], [4e0, 0, 9], [4, 0, 8], [0, 3.0, NaN]]]], "type": "MultiPolygon"}"#
            .to_owned(),
    ];
    let utf16: Vec<u8> = format!("\u{feff}{plain}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in texts.iter().map(|text| text.as_bytes()).chain([&utf16[..]]) {
        let map = parse_geojson(bytes).unwrap();
        assert_eq!(map.points, [[0.0, 0.0], [4.0, 0.0], [0.0, 3.0]]);
        assert_eq!((map.borders.len(), map.borders[0].role), (1, Role::Shell));
    }
}

#[test]
fn features_without_a_region_keep_their_number() {
    let point = r#"{"type": "Point", "coordinates": [1, 2]}"#;
    let road = r#"{"type": "LineString", "coordinates": [[1, 2], [3, 4]]}"#;
    let features = ["null", point, road, TRIANGLE].map(|geometry| feature("{}", geometry));
    for text in [collection(&features), features.join("\n")] {
        let map = parse(&text);
        assert_eq!((map.borders.len(), map.borders[0].feature, &map.unused[..]), (1, 3, &[1, 2][..]));
    }
}

#[test]
fn members_and_properties_of_the_users_own_change_nothing() {
    let deep = format!("{}{}", "[".repeat(300), "]".repeat(300));
    let values = ["1e999", "true", r#""roads, \ud83d""#, "[]", "[7]", "{}", r#"{"a": 1}"#, TRIANGLE, &deep];
    let names = ["features", "geometries", "coordinates", "geometry", "properties", "Type", "type", "left", "\\ud83d"];
    let expected = parse(TRIANGLE);
    for (name, value) in names.iter().flat_map(|name| values.map(|value| (name, value))) {
        let member = format!(r#""{name}": {value}"#);
        // It goes into any object but that whose content has this name.
        let with = |object: &str, content: &str| {
            if *name == content { object.to_owned() } else { object.replacen('{', &format!("{{{member}, "), 1) }
        };
        let feature = with(&feature(&format!("{{{member}}}"), &with(TRIANGLE, "coordinates")), "geometry");
        assert_eq!(parse(&feature), expected, "{member}");
        let collection = with(&collection(&[feature]).replace('\n', ""), "features");
        assert_eq!(parse(&collection), expected, "{member}");
    }
    assert_eq!(parse(&format!(r#"{{"type": "park", "geometry": {TRIANGLE}}}"#)), expected);
}

fn line(properties: &str) -> String {
    feature(properties, r#"{"type": "LineString", "coordinates": [[1, 2], [3, 4]]}"#)
}

#[test]
fn a_line_whose_left_and_right_mean_something_else_is_left_out() {
    for properties in [
        r#"{"left": 0.5, "right": 3.5}"#,
        r#"{"LEFT": "-12.25", "RIGHT": -3}"#,
        r#"{"left": "Mill Lane", "right": true}"#,
        r#"{"left": 1, "top": 4, "right": 3, "bottom": 2}"#,
        r#"{"left": -0.5, "top": 4, "right": 3, "bottom": 2}"#,
    ] {
        let map = parse(&line(properties));
        assert_eq!((map.borders.len(), &map.unused[..]), (0, &[0][..]), "{properties}");
    }
    let wall = parse(&line(r#"{"left": 1, "right": 2, "top": 9, "bottom": 0}"#));
    assert_eq!(wall.borders[0].role, Role::Line { left: 1, right: 2 });
}

#[test]
fn one_bad_side_is_an_error() {
    assert!(error(&line(r#"{"left": 1.5, "right": 2}"#)).starts_with("line 1: feature 0: \"left\" is 1.5, but"));
    assert!(error(&line(r#"{"left": 1, "right": "sea"}"#)).contains("\"right\" is \"sea\", but"));
}

#[test]
fn sides_are_read_as_tables_save_them() {
    for properties in [r#"{"right": 2}"#, r#"{"RIGHT": 2.0, "LEFT": null}"#, r#"{"right": " 2", "left": ""}"#] {
        assert_eq!(parse(&line(properties)).borders[0].role, Role::Line { left: 0, right: 2 });
    }
    for properties in [r#"{"left": -1}"#, r#"{"left": 1.5}"#, r#"{"left": "sea"}"#, r#"{"left": 2e9}"#] {
        assert!(error(&line(properties)).starts_with("line 1: feature 0: \"left\" is "));
    }
}

#[test]
fn a_bad_coordinate_names_its_feature_and_line() {
    for bad in ["[NaN, 1]", "[1, -Infinity]", "[1, null]", "[1e999, 1]", "[1]", "[\"1\", 2]", "7"] {
        let geometry = format!("{{\"type\": \"Polygon\", \"coordinates\": [[[0, 0],\n{bad}]]}}");
        let message = error(&collection(&[feature("{}", TRIANGLE), feature(r#"{"name": "Moor"}"#, &geometry)]));
        assert!(message.starts_with("line 4: feature 1 (\"Moor\"): "), "{message}");
    }
}

#[test]
fn other_files_are_refused_with_the_cause() {
    let nested = (0..40)
        .fold(TRIANGLE.to_owned(), |inner, _| format!(r#"{{"type": "GeometryCollection", "geometries": [{inner}]}}"#));
    for (text, cause) in [
        (&TRIANGLE[..40], "not valid JSON"),
        (r#"{"type": "Topology"}"#, "TopoJSON"),
        (r#"{"type": "Polygon"}"#, "no \"coordinates\""),
        (r#"{"type": "Circle", "coordinates": []}"#, "\"Circle\""),
        ("[[1, 2]]", "expected a GeoJSON object"),
        ("7", "expected a GeoJSON object"),
        (r#"{"type": "Polygon", "coordinates": [], "coordinates": []}"#, "\"coordinates\" stands twice"),
        (&nested, "nested too deeply"),
    ] {
        assert!(error(text).contains(cause), "{}", error(text));
    }
}

#[test]
fn faults_of_rings_are_found_exactly() {
    let faults = |polygons: &[&str]| {
        let geometry = |rings: &&str| format!(r#"{{"type": "Polygon", "coordinates": [{rings}]}}"#);
        let features = Vec::from_iter(polygons.iter().map(|rings| feature("{}", &geometry(rings))));
        Vec::from_iter(find_faults(&parse(&collection(&features))).iter().map(|fault| fault.kind))
    };
    let square = "[[0,0], [9,0], [9,9], [0,9]]";
    let holed = |hole: &str| faults(&[&format!("{square}, {hole}")]);
    assert_eq!(faults(&[square, "[[9,0], [12,4], [9,9], [9,5]]"]), []);
    assert_eq!(holed("[[0,4], [3,3], [3,5]], [[0,4], [3,6], [3,7]]"), []);
    assert_eq!(holed("[[0,4], [9,4], [5,6]]"), [FaultKind::Severs]);
    assert_eq!(holed("[[0,4], [0,6], [5,6]]"), [FaultKind::Doubles]);
    assert_eq!(holed("[[-1e-300,4], [3,3], [3,5]]"), [FaultKind::Crosses]);
    assert_eq!(faults(&["[[0,0], [9,0], [9,9], [4,0], [0,9]]"]), [FaultKind::Touches]);
    assert_eq!(faults(&[square, "[[8.999999999,4], [12,3], [12,5]]"]), [FaultKind::CrossesFeature(1)]);
}
