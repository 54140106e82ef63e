//! Maps and scenarios, as they are published and as people save them.

use gabion_core::Error;
use gabion_core::nav::World;
use gabion_core::voxel::{BitGrid, Window};
use gabion_formats::binvox;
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

#[test]
fn a_long_map_keeps_its_voxels_and_its_line_numbers_in_any_encoding() {
    let voxels = Vec::from_iter((0..200_000).map(|at| [at % 199, at / 199 % 131, at / 199 / 131 * 40]));
    let lines: String = voxels.iter().map(|[x, y, z]| format!("{x} {y} {z}\r\n")).collect();
    let text = format!("\u{feff}voxel 200 200 300\r\n{lines}");
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [text.as_bytes(), &utf16, text.replace('\n', "").as_bytes()] {
        let mut listed = Vec::new();
        Map::parse(bytes).unwrap().for_each_listed(|voxel, _| listed.push(voxel));
        listed.sort_by_key(|&[x, y, z]| [z, y, x]);
        assert!(listed == voxels);
    }
    assert!(Map::parse(format!("{text}1 2").as_bytes()).unwrap_err().to_string().starts_with("line 200002: "));
}

#[test]
fn any_window_of_a_packed_binvox_file_holds_the_voxels_that_were_written() {
    let is_set = |[x, y, z]: [u32; 3]| z < 60 && (y < x || (x * 7 + y * 3 + z) % 5 == 0);
    let voxels = |size: [u32; 3]| {
        (0..size.iter().product()).map(move |at: u32| [at % size[0], at / size[0] % size[1], at / size[0] / size[1]])
    };
    let empty = |window: Window| BitGrid::new(window, vec![0; window.word_count().unwrap()]).unwrap();
    let (mut whole, mut bytes) = (empty(Window::of_size([70; 3])), Vec::new());
    voxels([70; 3]).for_each(|voxel| whole.set(voxel, is_set(voxel)));
    binvox::write(&mut bytes, &whole.view(), [0.0; 3], 1.0).unwrap();

    let runs = binvox::Runs::parse(&bytes).unwrap();
    for (min, size) in
        [([0; 3], [70; 3]), ([3, 17, 41], [67, 9, 29]), ([69, 69, 59], [1; 3]), ([0, 0, 60], [70, 70, 10])]
    {
        let mut part = empty(Window { min, size });
        part.words_mut().fill(!0);
        assert_eq!(runs.fill(&mut part.view_mut()), part.count() > 0);
        assert!(voxels(size).all(|at| part.get(at) == is_set([0, 1, 2].map(|axis| at[axis] + min[axis] as u32))));
    }
}
