use gabion_core::voxel::{BitGrid, Window};
use gabion_formats::binvox;
use proptest::prelude::*;

fn written(size: [u32; 3], pattern: &[u64]) -> (BitGrid<Vec<u64>>, Vec<u8>) {
    let window = Window::of_size(size);
    let grid =
        BitGrid::new(window, pattern.iter().copied().cycle().take(window.word_count().unwrap()).collect::<Vec<_>>())
            .unwrap();
    let mut bytes = Vec::new();
    binvox::write(&mut bytes, &grid.view(), [-1.5, 0.0, 1e-3], 0.25).unwrap();
    (grid, bytes)
}

#[test]
fn file_is_a_cube_in_which_y_runs_fastest() {
    let header = "#binvox 1\ndim 2 2 2\ntranslate -1.5 0 0.001\nscale 0.5\ndata\n";
    assert_eq!(written([2, 2, 1], &[0b00, 0b10]).1, [header.as_bytes(), &[0, 5, 1, 1, 0, 2]].concat());
}

#[test]
fn solid_cube_is_one_run() {
    assert!(written([6; 3], &[u64::MAX]).1.ends_with(b"data\n\x01\xD8"));
}

#[test]
fn damaged_files_are_refused_with_the_cause() {
    let cases: [(&[u8], &str); 6] = [
        (b"", "not a binvox file"),
        (b"#binvox 1\ndim 1000000 1 1\ndata\n", "line 2: expected three sides from 1 to 4096"),
        (b"#binvox 1\ndim 4096 4096 4096\ndata\n\x01\x01", "cut off"),
        (b"#binvox 1\ndim 1 1 1\ndata\n\x01\x02", "holds 2 voxels, not 1"),
        (b"#binvox 1\r\ndim 1 1 1\r\nscale nan\r\ndata\r\n", "line 3: expected a scale"),
        (b"#binvox 1\ndim 1 1 1\n", "cut off inside its header"),
    ];
    for (bytes, cause) in cases {
        assert!(binvox::parse(bytes).unwrap_err().to_string().contains(cause), "{cause}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(24))]

    #[test]
    fn any_grid_reads_back(size in [1..80u32, 1..80, 1..6], pattern in prop::collection::vec(prop_oneof![Just(0), Just(u64::MAX), any::<u64>()], 1..9)) {
        let (grid, bytes) = written(size, &pattern);
        let file = binvox::parse(&bytes).unwrap();
        prop_assert_eq!((file.origin, file.spacing, file.grid.count()), ([-1.5, 0.0, 1e-3], 0.25, grid.count()));
        for at in 0..size.iter().product() {
            let voxel = [at % size[0], at / size[0] % size[1], at / size[0] / size[1]];
            prop_assert_eq!(file.grid.get(voxel), grid.get(voxel));
        }
    }
}
