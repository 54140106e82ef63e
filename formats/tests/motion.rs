//! The files of the motion module, as tools and people write them.

use std::f64::consts::{PI, TAU};

use gabion_formats::motion::animation::Animation;
use gabion_formats::motion::contacts::Contacts;
use gabion_formats::motion::dmat::{self, Encoding, Matrix};
use gabion_formats::motion::keys::{self, BodyKeys};
use gabion_formats::motion::settings::{Settings, Thresholds};
use gabion_formats::motion::{Order, Pose, Recording, csv, key_fit};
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
}

#[test]
fn an_unclear_table_is_refused_at_its_line() {
    const HEADER: &str = "time,qx,qy,qz,qw,x,y,z\n";
    for (text, cause) in [
        ("a,b,c,d,e,f,g,h\n0,0,0,0,1,0,0,0".to_owned(), "line 1: expected a header"),
        ("# frame,x,y,z,qx,qy,qz,qw\n0,0,0,0,0,0,0,1".to_owned(), "line 1: expected a header"),
        ("# time,x,y,z,q0,q1,q2,q3\n0,0,0,0,0,0,0,1".to_owned(), "line 1: no column is `qx`"),
        ("time,qx,qy,qz,x,y,z\n0,0,0,0,0,0,0".to_owned(), "line 1: no column is `qw`"),
        ("time [ms],qx,qy,qz,qw,x,y,z\n".to_owned(), "line 1: times must be in seconds"),
        ("0,0,0,0,1,0,0\n".to_owned(), "line 1: without a header"),
        (format!("{HEADER}\n\n0,0,0,0,1,0,,0"), "line 4: column 7 is empty"),
        (format!("{HEADER}0,0,0,0,1,0,0,0\n0,0,0,0,1,0,0,0"), "line 3: frame 1: time stands still"),
        (format!("{HEADER}0,0,0,0,1,0,0,\"1,234.5\""), "line 2: `1,234.5` in column 8 is not a number"),
        (format!("{HEADER}0,0,0,0,1,0,0,\"1,234\""), "line 2: `1,234` in column 8 could be"),
        (format!("{HEADER}#REF!,0,0,0,1,0,0,0"), "line 2: `#REF!` in column 1 is not a number"),
        (format!("body,{HEADER}a,0,0,0,0,1,0,0,0\nA,1,0,0,0,1,0,0,0"), "line 3: `A` and `a` may be one body"),
        (
            format!("body,{HEADER}a,1,0,0,0,1,0,0,0\na,0,0,0,0,1,0,0,0"),
            "line 3: frame 0, body 0: time goes from 1 to 0",
        ),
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
        ("time (ms),a,b\n1,0,2", "line 1: times must be in seconds"),
        ("time,x,y,z\n1,0,2,1", "line 1: expected columns named `a` and `b`"),
    ] {
        assert!(fault(parse(text)).starts_with(start), "{text}: {}", fault(parse(text)));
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
