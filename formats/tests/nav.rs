//! Maps and scenarios, as they are published and as people save them.

use gabion_core::Error;
use gabion_core::nav::World;
use gabion_formats::nav::{Map, Scenario, parse_scenarios};

fn is_blocked(map: &str, point: [f32; 3]) -> bool {
    let mut blob = vec![0; 1 << 16];
    let size = Map::parse(map.as_bytes()).unwrap().bake::<f32>(&mut blob).unwrap();
    World::open(&blob[..size]).unwrap().region(point) == Err(Error::Blocked)
}

#[test]
fn listed_voxels_are_blocked_or_after_rev_voxel_free() {
    for (kind, listed) in [("voxel", true), ("rev_voxel", false)] {
        let map = format!("{kind} 300 5 400\n299 1 130\n0 0 0\n");
        assert_eq!([[299.5, 1.5, 130.5], [0.5; 3]].map(|point| is_blocked(&map, point)), [listed; 2]);
        assert_eq!([[298.5, 1.5, 130.5], [150.0, 1.0, 300.0]].map(|point| is_blocked(&map, point)), [!listed; 2]);
    }
}

#[test]
fn a_huge_map_costs_only_its_voxels() {
    assert!(is_blocked("voxel 16384 16384 2048\n16383 9 9\n", [16383.5, 9.5, 9.5]));
}

#[test]
fn maps_read_the_same_however_they_were_saved() {
    let clean = Map::parse(b"voxel 4 5 6\n1 2 3\n").unwrap();
    let utf16: Vec<u8> = "\u{feff}voxel 4 5 6\r\n1 2 3".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let typed = "\n# a room\nVoxel\t4  5 6 \n\n 1.0\t+2\u{a0}3 # a lamp\n\x1a";
    for saved in [&utf16, typed.as_bytes(), b"\xef\xbb\xbfvoxel 4 5 6\r1 2 3\r"] {
        assert_eq!(Map::parse(saved).unwrap(), clean);
    }
}

#[test]
fn a_malformed_map_names_its_line() {
    let headers = ["", "grid 1 1 1", "voxel 4 4", "voxel 4 4 4 4", "voxel 0 4 4", "voxel 1000000 4 4"];
    let voxels = ["1 2", "1 2 3 0", "1 2 x", "-1 2 3", "1 2 4", "1.5 2 3"];
    let in_voxels = voxels.map(|voxel| (format!("voxel 4 4 4\n\n{voxel}\n"), 3));
    for (map, line) in headers.map(|header| (header.to_owned(), 1)).into_iter().chain(in_voxels) {
        let message = Map::parse(map.as_bytes()).unwrap_err().to_string();
        assert!(message.starts_with(&format!("line {line}: ")), "{map:?}: {message}");
    }
}

#[test]
fn scenarios_read_with_or_without_their_optional_parts() {
    let full = Scenario { start: [1, 2, 3], goal: [4, 5, -6], optimal_length: Some(7.5) };
    assert_eq!(parse_scenarios(b"version 1\r\n2 rooms.3dmap\r\n1 2 3 4 5 -6 7.5 1.1\r\n\r\n").unwrap(), [full]);
    assert_eq!(parse_scenarios(b"version 1\na\n1\t2\t3\t4\t5\t-6\t7,5\t1,1").unwrap(), [full]);
    assert_eq!(parse_scenarios(b"version 1\n1 2 3 4 5 -6").unwrap(), [Scenario { optimal_length: None, ..full }]);
}

#[test]
fn a_malformed_scenario_names_its_line() {
    let rows = ["1 2 3 4 5", "1 2 3 4 5 six", "1 2 3 4 5 6 long 1", "1 2 3 4 5 6 7 8 9"];
    let in_rows = rows.map(|row| (format!("version 1\nmap\n{row}\n"), 3));
    let before = [("", 1), ("version 2\nmap\n", 1), ("voxel 4 4 4\n", 1), ("version 1\n1 2 3 4 5\n", 2)];
    for (file, line) in before.map(|(file, line)| (file.to_owned(), line)).into_iter().chain(in_rows) {
        let message = parse_scenarios(file.as_bytes()).unwrap_err().to_string();
        assert!(message.starts_with(&format!("line {line}: ")), "{file:?}: {message}");
    }
}
