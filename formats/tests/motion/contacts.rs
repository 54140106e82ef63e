//! Contact files.

use gabion_formats::motion::contacts::Contacts;
use gabion_formats::motion::{Order, Pose, Recording, csv};

use crate::fault;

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
