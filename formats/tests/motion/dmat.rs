//! DMAT, as a matrix and as a recording.

use gabion_formats::motion::dmat::{self, Encoding, Matrix};
use gabion_formats::motion::{Order, Recording, Spool};

use crate::fault;

#[test]
fn dmat_comes_back_in_both_encodings_even_if_its_first_byte_looks_like_a_space() {
    for first in *b"\n\r \t0" {
        let matrix =
            Matrix { rows: 2, values: vec![f64::from_bits(0x3FF0 << 48 | u64::from(first)), -1e-300, 0.1, 7.0] };
        for encoding in [Encoding::Text, Encoding::Binary] {
            let mut bytes = Vec::new();
            matrix.write(&mut bytes, encoding).unwrap();
            assert_eq!(dmat::parse(&bytes).unwrap(), matrix);
        }
    }
}

#[test]
fn dmat_text_is_read_as_windows_and_people_save_it() {
    let wide: Vec<u8> = "\u{feff}2 1\r\n1.5\r\n-2\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in
        [&b"\xEF\xBB\xBF2 1\r\n1.5\r\n-2"[..], b"# made by hand\n\n 2\t1 \n+15E-1 -2.\n\n", b"2 1\r1.5\r-2\r", &wide]
    {
        assert_eq!(dmat::parse(bytes).unwrap(), Matrix { rows: 1, values: vec![1.5, -2.0] });
    }
}

#[test]
fn a_wrong_dmat_is_refused_with_its_cause() {
    for (bytes, cause) in [
        (&b"1000000000 7000000001\n1\n"[..], "promises 1000000000 columns of 7000000001 rows, but 1 numbers"),
        (b"0 0\n18446744073709551615 2\n", "but 0 numbers"),
        (b"0 0\n1 1\n1234567", "cut off"),
        (b"1 2\n1\n0,5\n", "line 3: `0,5` is not a number (DMAT has a decimal point"),
        (b"3 0\n", "empty"),
        (b"solid cube\n", "line 1: expected the DMAT header"),
    ] {
        assert!(fault(dmat::parse(bytes)).contains(cause), "{}", fault(dmat::parse(bytes)));
    }
}

#[test]
fn a_wrong_frame_is_named_with_its_body() {
    let read = |second: &str| {
        let text = format!("2 15\n0  0 0 0 1 1 2 3  0 0 0 1 4 5 6\n{second}");
        fault(Recording::from_matrix(&dmat::parse(text.as_bytes()).unwrap(), Order::RotationFirst))
    };
    assert_eq!(read("1  0 0 0 1 1 2 3  0 0 0 1 4 nan 6"), "frame 1, body 1: a number is NaN");
    assert_eq!(read("-1  0 0 0 1 1 2 3  0 0 0 1 4 5 6"), "frame 1: time runs backward for every body, from 0 to -1");
    assert!(read("1  1 2 3 0 0 0 1  0 0 0 1 4 5 6").starts_with("frame 1, body 0: the quaternion's length is 3.742"));
}

#[test]
fn a_fault_in_a_text_dmat_recording_is_at_its_line() {
    let folder = tempfile::tempdir().unwrap();
    let read = |second: &str| {
        let path = folder.path().join("a.dmat");
        std::fs::write(&path, format!("2 8\n{}", format!("0 0 0 0 1 1 2 3 {second}").replace(' ', "\r\n"))).unwrap();
        fault(Spool::read(&path, Order::default()))
    };
    assert!(read("0 0 0 0 1 1 2 3").contains("a.dmat:10: frame 1: time stands still"));
    assert!(read("1 0 0 0 9 1 2 3").contains("a.dmat:11: frame 1, body 0: the quaternion's length"));
    assert!(read("1 0 0 0 1 1 nan 3").contains("a.dmat:16: frame 1, body 0: a number is NaN"));
    assert!(read("0 0 0 1 1 2 3").contains("a.dmat: the header promises 2 columns of 8 rows, but 15"));
}
