//! The files of the motion module, as tools and people write them.

use std::f64::consts::{PI, TAU};

use gabion_formats::motion::animation::Animation;
use gabion_formats::motion::contacts::Contacts;
use gabion_formats::motion::dmat::{self, Encoding, Matrix};
use gabion_formats::motion::keys::{self, BodyKeys};
use gabion_formats::motion::settings::{Settings, Thresholds};
use gabion_formats::motion::{Order, Pose, Recording, Spool, csv, key_fit};
use gltf::animation::util::ReadOutputs;

fn fault<T: std::fmt::Debug>(result: gabion_formats::Result<T>) -> String {
    result.unwrap_err().to_string()
}

fn about_z(angle: f64, position: [f64; 3]) -> Pose {
    Pose { position, rotation: [0.0, 0.0, (angle / 2.0).sin(), (angle / 2.0).cos()] }
}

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
fn tables_of_every_shape_give_the_same_recording() {
    let poses = [1.5, 2.5].map(|x| Some(Pose { position: [x, 2.0, 3.0], rotation: [0.0, 0.6, 0.0, 0.8] }));
    let expected = Recording::new(vec![0.0, 0.5], poses.to_vec()).unwrap();
    for text in [
        "0,0,0.6,0,0.8,1.5,2,3\n0.5,0,0.6,0,0.8,2.5,2,3",
        "0 0 0.6 0 0.8  1.5 2 3\n\n0.5 0 0.6 0 0.8  2.5 2 3\n",
        "\u{feff}Run 7;;\r\n\r\nTime (s);QW;QX;QY;QZ;X;Y;Z;\r\n0;0,8;0;0,6;0;1,5;2;3;\r\n0,5;0,8;0;0,6;0;2,5;2;3;\r\n;;;;\r\n",
        "frame\tt\tball.pos.x\tball.pos.y\tball.pos.z\tball.vel.x\tball.rot.x\tball.rot.y\tball.rot.z\tball.rot.w\n\
         1\t0\t1.5\t2\t3\t9\t0\t.6\t0\t.8\n2\t0.5\t2.5\t2\t3\t9\t0\t.6\t0\t.8",
        "# run 7\n# time,x,y,z,qx,qy,qz,qw\n0 1.5 2 3 0 .6 0 .8\n0.5 2.5 2 3 0 .6 0 .8",
        "#timestamp tx ty tz qx qy qz qw\n0 1.5 2 3 0 .6 0 .8\n0.5 2.5 2 3 0 .6 0 .8",
        "# t body x y z qx qy qz qw\n0 ball 1.5 2 3 0 .6 0 .8\n0.5 ball 2.5 2 3 0 .6 0 .8",
        "# a ball that rolls along x for a second\n0 0 .6 0 .8 1.5 2 3\n0.5 0 .6 0 .8 2.5 2 3",
        "time,location_x,location_y,location_z,rotation_quaternion_w,rotation_quaternion_x,rotation_quaternion_y,\
         rotation_quaternion_z\n0,1.5,2,3,.8,0,.6,0\n0.5,2.5,2,3,.8,0,.6,0",
        "# log\n\"time\", \"body\", px,py,pz,qx,qy,qz,qw\n0,\"a,b\",1.5,2,3,0,.6,0,.8\n0.5,\"a,b\",2.5,2,3,0,.6,0,.8",
    ] {
        assert_eq!(csv::parse(text.as_bytes(), Order::RotationFirst).unwrap(), expected, "{text}");
    }
}

/// Two rows of a long table, 0.1 s apart in a unit of which a second has `rate`.
fn timed_table(column: &str, rate: f64) -> gabion_formats::Result<Recording> {
    let rows = [1.0, 2.0].map(|tenths| format!("ball;{};0;0;0;0;0;0;1\n", tenths * rate / 10.0));
    csv::parse(
        format!("Time step;0.1\nbody;{column};x;y;z;qx;qy;qz;qw\n{}", rows.concat()).as_bytes(),
        Order::default(),
    )
}

#[test]
fn times_are_read_in_the_unit_that_their_column_names() {
    for (rate, columns) in [
        (1.0, &["time_s", "time_sec", "Time [secs]", "seconds (s)", "sim_time", "elapsed_seconds", "t/s"][..]),
        (1e3, &["time_ms", "timeMs", "TIMEMS", "Time (ms)", "t[msec]", "time in milliseconds", "ms", "millis"]),
        (1e6, &["time_us", "t (µs)", "t_μs", "timestamp_usec", "TimeUS", "micros"]),
        (1e9, &["timestamp [ns]", "time_nanos", "ts_ns"]),
        (1.0 / 60.0, &["time_min", "Time (minutes)"]),
    ] {
        for column in columns {
            let times = timed_table(column, rate).unwrap().times().to_vec();
            assert!((times[0] - 0.1).abs() < 1e-16 && (times[1] - 0.2).abs() < 1e-16, "{column}: {times:?}");
        }
    }
    let spaced = csv::parse(b"time (ms) x (m) y (m) z (m) qx qy qz qw\n250 1 2 3 0 0 0 1", Order::default()).unwrap();
    assert_eq!(spaced, Recording::new(vec![0.25], vec![Some(about_z(0.0, [1.0, 2.0, 3.0]))]).unwrap());
}

#[test]
fn a_time_column_that_cannot_be_read_is_named_at_the_header() {
    for column in ["time_ticks", "time (frames)", "t [10 ms]", "time_ms (s)", "frame", "Zeit", "th", "sec;nsec"] {
        let found = fault(timed_table(column, 1.0));
        let is_named = column.split(';').all(|name| found.contains(&format!("`{name}`")));
        assert!(found.starts_with("line 2: ") && is_named, "{found}");
    }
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

#[test]
fn a_table_of_many_megabytes_reads_alike_in_any_row_order_and_encoding() {
    let (frames, bodies) = (2000, 30);
    let pose =
        |frame: usize, body: usize| ((frame + body) % 9 != 0).then(|| about_z(0.0, [frame as f64, body as f64, 0.0]));
    let row = |cell: usize| {
        let (frame, body) = (cell / bodies, cell % bodies);
        pose(frame, body).map(|_| format!("{frame}.0,{body},{frame}.000,{body}.000,0.000,0.000,0.000,0.000,1.000\r\n"))
    };
    let table = |cells: &mut dyn Iterator<Item = usize>| {
        format!("t,body,x,y,z,qx,qy,qz,qw\r\n{}", String::from_iter(cells.filter_map(row)))
    };
    let by_frame = table(&mut (0..frames * bodies));
    let by_body = table(&mut (0..bodies).rev().flat_map(|body| (body..frames * bodies).step_by(bodies)));
    let wide = Vec::from_iter(format!("\u{feff}{by_frame}").encode_utf16().flat_map(u16::to_le_bytes));
    let poses = (0..frames * bodies).map(|cell| pose(cell / bodies, cell % bodies)).collect();
    let expected = Recording::new((0..frames).map(|frame| frame as f64).collect(), poses).unwrap();
    for bytes in [by_frame.as_bytes(), by_body.as_bytes(), &wide] {
        assert!(bytes.len() > 2 << 20 && csv::parse(bytes, Order::default()).unwrap() == expected);
    }
    let found = fault(csv::parse(format!("{by_frame}?").as_bytes(), Order::default()));
    assert!(found.starts_with(&format!("line {}: `?`", by_frame.lines().count() + 1)), "{found}");
}

#[test]
fn bodies_that_come_and_go_survive_a_table() {
    let long = "t,id,x,y,z,qx,qy,qz,qw\n1,1,7,0,0,0,0,0,1\n0,0,1,0,0,0,0,0,1\n1,0,2,0,0,0,0,0,1\n2,0,3,0,0,0,0,0,1";
    let recording = csv::parse(long.as_bytes(), Order::RotationFirst).unwrap();
    assert_eq!(Vec::from_iter(recording.body(1)), [None, Some(about_z(0.0, [7.0, 0.0, 0.0])), None]);
    let mut wide = Vec::new();
    csv::write_header(&mut wide, 2, Order::PositionFirst).unwrap();
    recording
        .frames()
        .for_each(|(time, poses)| csv::write_frame(&mut wide, time, poses, Order::PositionFirst).unwrap());
    assert_eq!(csv::parse(&wide, Order::RotationFirst).unwrap(), recording);
    let backward = |line: &str| Vec::from_iter(line.rsplit(',')).join(",") + "\n";
    let mirrored = String::from_iter(String::from_utf8(wide).unwrap().lines().map(backward));
    assert_eq!(csv::parse(mirrored.as_bytes(), Order::RotationFirst).unwrap(), recording);
}

#[test]
fn an_unclear_table_is_refused_at_its_line() {
    const HEADER: &str = "time,qx,qy,qz,qw,x,y,z\n";
    for (text, cause) in [
        ("a,b,c,d,e,f,g,h\n0,0,0,0,1,0,0,0".to_owned(), "line 1: expected a header"),
        ("# frame,x,y,z,qx,qy,qz,qw\n0,0,0,0,0,0,0,1".to_owned(), "line 1: expected a header"),
        ("# time,x,y,z,q0,q1,q2,q3\n0,0,0,0,0,0,0,1".to_owned(), "line 1: no column is `qx`"),
        ("time,qx,qy,qz,x,y,z\n0,0,0,0,0,0,0".to_owned(), "line 1: no column is `qw`"),
        ("0,0,0,0,1,0,0\n".to_owned(), "line 1: without a header"),
        (format!("{HEADER}\n\n0,0,0,0,1,0,,0"), "line 4: column 7 is empty"),
        (format!("{HEADER}0,0,0,0,1,0,0,0\n0,0,0,0,1,0,0,0"), "line 3: frame 1: time stands still"),
        (format!("{HEADER}0,0,0,0,1,0,0,\"1,234.5\""), "line 2: `1,234.5` in column 8 is not a number"),
        (format!("{HEADER}0,0,0,0,1,0,0,\"1,234\""), "line 2: `1,234` in column 8 could be"),
        (format!("{HEADER}#REF!,0,0,0,1,0,0,0"), "line 2: `#REF!` in column 1 is not a number"),
        (format!("body,{HEADER}a,0,0,0,0,1,0,0,0\nA,1,0,0,0,1,0,0,0"), "line 3: `A` and `a` may be one body"),
        (
            format!("body,{HEADER}\u{e9},0,0,0,0,1,0,0,0\ne\u{301},1,0,0,0,1,0,0,0"),
            "line 3: `e\u{301}` and `\u{e9}` may",
        ),
        (format!("body,{HEADER}a,1,0,0,0,1,0,0,0\na,0,0,0,0,1,0,0,0"), "line 3: body `a`: time goes from 1 to 0"),
        (
            format!("body,{HEADER}a,0,0,0,0,1,0,0,0\nb,0,0,0,0,1,nan,0,0\na,1,0,0,0,1,0,0,0"),
            "line 3: body `b`: a number",
        ),
        (format!("\"Run\n7\"\r\n\r\n{HEADER}\r\n\r\n0,0,0,0,1,0,0,?\r\n\r\n"), "line 7: `?` in column 8"),
        ("0,0,0,0,1,0,0,?\n1,0,0,0,1,0,0,?\n2,0,0,0,1,0,0,?".to_owned(), "line 1: expected a header"),
    ] {
        let found = fault(csv::parse(text.as_bytes(), Order::RotationFirst));
        assert!(found.starts_with(cause), "{found}");
    }
}

#[test]
fn contacts_go_to_the_nearest_frame() {
    let recording = Recording::new(vec![0.0, 0.1, 0.2], vec![Some(Pose::IDENTITY); 9]).unwrap();
    let contacts = Contacts::parse(b"time;a;b\r\n0,09999;0;2\r\n0,2;1;-1\r\n7;0;1\r\n", &recording).unwrap();
    let touching = |frame| Vec::from_iter((0..3).filter(|body| contacts.is_touching(frame, *body)));
    assert_eq!(([0, 1, 2].map(touching), contacts.outside), ([vec![], vec![0, 2], vec![1]], 1));
    assert!(fault(Contacts::parse(b"0,0,1\n0,0,3", &recording)).starts_with("line 2: there is no body 3"));
    assert_eq!(Contacts::parse(b"", &recording).unwrap(), Contacts::default());
}

#[test]
fn contacts_are_found_by_their_header_and_none_is_taken_for_a_title() {
    let recording = Recording::new(vec![0.0, 1.0, 2.0], vec![Some(Pose::IDENTITY); 9]).unwrap();
    let parse = |text: &str| Contacts::parse(text.as_bytes(), &recording);
    let plain = parse("1,0,2\n2,1,-1").unwrap();
    assert!(plain.is_touching(1, 2) && !plain.is_touching(2, 0));
    for text in [
        "first,second,time\n0,2,1\n1,-1,2",
        "Run 7\nTime (s),impulse,Body B,Body A\n1,0.5,2,0\n2,9,-1,1",
        ",1,0,,2\n,2,1,,-1",
    ] {
        assert_eq!(parse(text).unwrap(), plain, "{text}");
    }
    for (text, start) in [
        ("1s,0,2\n2,1,-1", "line 1: `1s` in column 1 is not a number"),
        (",0,2\n2,1,-1", "line 1: column 1 is empty"),
        ("nan,0,2", "line 1: the time is NaN"),
        ("1,0,2,1", "line 1: expected `time,a,b`, but this row has 4 cells"),
        ("frame,a,b\n1,0,2", "line 1: expected a header that names the time and its unit"),
        ("time,x,y,z\n1,0,2,1", "line 1: expected columns named `a` and `b`"),
    ] {
        assert!(fault(parse(text)).starts_with(start), "{text}: {}", fault(parse(text)));
    }
}

/// The bodies that touch at time 1 of a long table of these `names`, and the doubts.
fn touching(names: &[&str], contacts: &str) -> gabion_formats::Result<(Vec<usize>, String)> {
    let rows = [0, 1, 2].iter().flat_map(|time| names.iter().map(move |name| format!("{time},{name},0,0,0,0,0,0,1\n")));
    let table = format!("t,body,x,y,z,qx,qy,qz,qw\n{}", String::from_iter(rows));
    let contacts = Contacts::parse(contacts.as_bytes(), &csv::parse(table.as_bytes(), Order::default())?)?;
    Ok(((0..names.len()).filter(|body| contacts.is_touching(1, *body)).collect(), contacts.doubts().concat()))
}

#[test]
fn contacts_name_bodies_as_the_recording_does() {
    for (names, contacts) in [
        (["cue", "red ball", "cup"], "1,red ball,cup"),
        (["cue", "red ball", "cup"], "first;second;Time (ms)\nCUP;Red_Ball;1000"),
        (["cue", "red ball", "cup"], "# time_us a b\n1e6 cup -1\n1e6 1 -1"),
        (["cue", "red ball", "cup"], "Contacts of run 7\n1,1,2"),
        (["c", "a", "b"], "time,a,b\n1,a,b"),
        (["ball1", "ball01", "ball_1"], "1,ball01,ball_1"),
        (["1", "2", "3"], "1,2,3"),
        (["30", "10", "20"], "1,10.0,2e1"),
        (["30", "10", "20"], "1,1,2"),
        (["2", "0", "1"], "1,1,2"),
        (["0", "-1", "1"], "1,-1,1"),
    ] {
        assert_eq!(touching(&names, contacts).unwrap(), (vec![1, 2], String::new()), "{contacts}");
    }
    let columns =
        ["Cue", "red_ball2"].map(|body| ["x", "y", "z", "qx", "qy", "qz", "qw"].map(|part| format!("{body}.{part}")));
    let wide = format!("time,{}\n0{}", columns.concat().join(","), ",0,0,0,0,0,0,1".repeat(2));
    let contacts = Contacts::parse(b"0,red_ball2,-1", &csv::parse(wide.as_bytes(), Order::default()).unwrap()).unwrap();
    assert!(contacts.is_touching(0, 1) && !contacts.is_touching(0, 0));
}

#[test]
fn a_contact_with_a_body_that_is_not_recorded_is_pointed_out() {
    for (names, contacts, body, doubt) in [
        (["cue", "cup"], "0,cue,cup\n1,cup,ground", 1, "no body is named `ground` (line 2)"),
        (["1", "2"], "1,0,2", 1, "no body is named `0` (line 1); check"),
        (["1", "2"], "0,0,1\n1,1,-1", 1, "no body is named `0` (line 1), so numbers count the bodies from 0"),
    ] {
        let (bodies, doubts) = touching(&names, contacts).unwrap();
        assert!(bodies == [body] && doubts.starts_with(doubt), "{contacts}: {bodies:?}, {doubts}");
    }
    for (contacts, start) in [
        ("time,a,b\n1,ant,bee", "line 2: there is no body `ant`: the recording has names such as `cue`"),
        ("1,cue,cup\n1,cue,2", "line 2: there is no body 2"),
        ("1,cue,#REF!", "line 1: `#REF!` in column 3 is not a number"),
        ("1s,cue,cup\n2,cue,cup", "line 1: `1s` in column 1 is not a number"),
        ("time_ticks,a,b\n1,cue,cup", "line 1: expected a header that names the time and its unit"),
    ] {
        let found = fault(touching(&["cue", "cup"], contacts));
        assert!(found.starts_with(start), "{contacts}: {found}");
    }
}

#[test]
fn settings_that_are_no_json_name_the_line_and_the_cause() {
    for (text, message) in [
        (" \n", "the file is empty"),
        ("{\n// keys\n}", "line 2: key must be a string, at `// keys`; JSON has no comments"),
        ("{\n\"decompress_rate\": NaN\n}", "line 2: expected value, at `\"decompress_rate\": NaN`"),
        (r#"{"input_file": "C:\data"}"#, r"write `/` or `\\` for each `\` in a path"),
        (r#"{"input_file": "data\toss", "compressed_output_file": "c"}"#, r"write `/` or `\\` for each `\` in a path"),
    ] {
        let fault = fault(Settings::parse(text.as_bytes()));
        assert!(fault.ends_with(message), "{fault}");
    }
}

#[test]
fn settings_name_the_key_files_and_refuse_a_misspelt_threshold() {
    let text = r#"{"compressed_output_dir": "out/", "compressed_output_file": "c.dmat", "format": ["p", "q"], "contact_info": ""}"#;
    let settings = Settings::parse(format!("\u{feff}{text}").as_bytes()).unwrap();
    assert_eq!(settings.key_files(12).map(|path| path.display().to_string()), ["out/12Pc.dmat", "out/12Qc.dmat"]);
    assert_eq!((settings.order(), settings.contact_file()), (Order::PositionFirst, None));
    let misspelt = br#"{"compressed_output_file": "c", "compression_params": {"position_treshold": 1}}"#;
    assert!(fault(Settings::parse(misspelt)).contains("position_treshold"));
}

#[test]
fn key_files_decode_as_the_paper_defines_them() {
    // The second position key jumps; the rotation turns two and a quarter times, then to where w is all but zero.
    let positions = vec![
        [0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0],
        [0.0, 0.0, 0.0, 0.0, 2.0, 0.0, 0.0],
        [2.0, 0.0, 8.0, 0.0, 6.0, 0.0, 0.0],
    ];
    let z = |angle: f64| (angle / 2.0).sin();
    let rotations = vec![[0.0; 5], [1.0, 2.25 * TAU, 0.0, 0.0, z(PI / 2.0)], [2.0, 0.05, 0.0, 0.0, z(PI - 0.02)]];
    let keys = BodyKeys { positions, rotations };
    for (time, angle, x, y) in
        [(0.5, 1.125 * TAU, 2.25, 1.5), (1.5, 0.75 * PI - 0.01, 4.25, 1.5), (9.0, PI - 0.02, 6.0, 0.0)]
    {
        let [distance, degrees] = keys.pose(time).error(&about_z(angle, [x, y, 0.0]));
        assert!(distance < 1e-12 && degrees < 1e-9, "at {time}: {distance}, {degrees}");
    }
    let backward = keys::to_matrix(&[[1.0; 5], [0.0; 5]]);
    assert_eq!(fault(keys::from_matrix::<5>(&backward)), "key 1: time runs backward");
    assert!(fault(keys::from_matrix::<7>(&backward)).contains("7 rows"));
}

#[test]
fn fitted_keys_hold_whole_turns_and_fall_at_peaks_and_contacts() {
    let times = Vec::from_iter((0..200).map(|frame| f64::from(frame) / 100.0));
    let pose = |time: &f64| about_z(4.0 - 11.0 * time, [*time, 5.0 * (time % 1.0) * (1.0 - time % 1.0), 0.0]);
    let poses = Vec::from_iter(times.iter().map(pose));
    let frames = |keys: Vec<f64>| Vec::from_iter(keys.iter().map(|time| (time * 100.0).round() as u32));

    let keys = key_fit::fit(&times, &poses, |_| false, &Thresholds::default());
    assert_eq!(frames(keys.positions.iter().map(|key| key[0]).collect()), [0, 99, 101, 199]);
    assert_eq!(keys.rotations.len(), 2);
    assert!((keys.rotations[1][1].abs() - 11.0 * 1.99).abs() < 1e-9);
    for (time, pose) in times.iter().zip(&poses) {
        let [distance, degrees] = keys.pose(*time).error(pose);
        assert!(distance < 1e-9 && degrees < 1e-6, "at {time}: {distance}, {degrees}");
    }
    let keys = key_fit::fit(&times, &poses, |frame| (50..60).contains(&frame), &Thresholds::default());
    assert_eq!(frames(keys.rotations.iter().map(|key| key[0]).collect()), [0, 50, 52, 60, 62, 199]);
}

#[test]
fn an_animation_opens_in_the_gltf_crate() {
    let mut animation = Animation::new(2, true);
    for frame in 0..40 {
        let time = f64::from(frame);
        animation
            .push(100.0 + time, &[Some(about_z(0.5 * time, [1.0, 2.0, 3.0])), (frame >= 10).then_some(Pose::IDENTITY)]);
    }
    let mut bytes = Vec::new();
    animation.write(&mut bytes, 1.0).unwrap();
    let file = gltf::Gltf::from_slice(&bytes).unwrap();
    let channels = Vec::from_iter(file.animations().next().unwrap().channels());
    assert_eq!(channels.len(), 5);
    for channel in channels {
        let reader = channel.reader(|_| file.blob.as_deref());
        let times = Vec::from_iter(reader.read_inputs().unwrap());
        match (channel.target().node().name().unwrap(), reader.read_outputs().unwrap()) {
            ("body 0", ReadOutputs::Translations(values)) => {
                assert_eq!((times, Vec::from_iter(values)), (vec![0.0, 39.0], vec![[1.0, 3.0, -2.0]; 2]));
            }
            ("body 0", ReadOutputs::Rotations(values)) => {
                let is_on_course = |(time, [_, y, _, w]): (&f32, [f32; 4])| {
                    (y - (time / 4.0).sin()).hypot(w - (time / 4.0).cos()) < 1e-6
                };
                assert!(times.len() == 40 && times.iter().zip(values.into_f32()).all(is_on_course));
            }
            ("body 1", ReadOutputs::Scales(values)) => {
                assert_eq!(
                    (times, Vec::from_iter(values.map(|scale| scale[0]))),
                    (vec![0.0, 9.0, 10.0, 39.0], vec![0.0, 0.0, 1.0, 1.0])
                );
            }
            _ => assert_eq!(times, [10.0, 39.0]),
        }
    }
}
