//! Recordings as tables.

use gabion_formats::motion::{Identity, Order, Pose, Recording, csv};

use crate::{about_z, fault};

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
        "t body x y z qx qy qz qw\n0 d\u{e9} 1.5 2 3 0 .6 0 .8\n0.5 de\u{301} 2.5 2 3 0 .6 0 .8",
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
fn a_table_of_many_megabytes_reads_alike_in_any_row_order_and_encoding() {
    let (frames, bodies) = (2000, 30);
    let pose = |frame: usize, body: usize| {
        (!(frame + body).is_multiple_of(9)).then(|| about_z(0.0, [frame as f64, body as f64, 0.0]))
    };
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
    let mut writer = csv::Writer::new(&[0, 1].map(Identity::unnamed), false, Order::PositionFirst);
    recording.frames().for_each(|(time, poses)| writer.write_frame(&mut wide, time, &Pose::present(poses)).unwrap());
    assert_eq!(csv::parse(&wide, Order::RotationFirst).unwrap(), recording);
    let mut by_rows = Vec::new();
    csv::write_header(&mut by_rows, 2, Order::PositionFirst).unwrap();
    for (time, poses) in recording.frames() {
        csv::write_frame(&mut by_rows, time, poses, Order::PositionFirst).unwrap();
    }
    assert_eq!(by_rows, wide);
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
        (format!("body,{HEADER}e,0,0,0,0,1,0,0,0\nｅ,1,0,0,0,1,0,0,0"), "line 3: `ｅ` and `e` may"),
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
