//! Names and numbers, from a recording to its outputs.

mod common;

use std::collections::BTreeMap;

use common::{Sandbox, sample, words};
use gabion_formats::motion::{Order, Spool};

/// Each body's rounded x at each frame that it exists in, by its name.
fn lives(sandbox: &Sandbox, file: &str) -> BTreeMap<String, Vec<(usize, i64)>> {
    let mut recording = Spool::read(&sandbox.path(file), Order::default()).unwrap();
    let mut lives = vec![Vec::new(); recording.bodies()];
    let played = recording.play_present(|frame, _, present| {
        present.iter().for_each(|(body, pose)| lives[*body].push((frame, pose.position[0].round() as i64)));
        anyhow::Ok(())
    });
    played.unwrap();
    let name = |body: usize| recording.name(body).map_or(body.to_string(), str::to_owned);
    lives.into_iter().enumerate().map(|(body, life)| (name(body), life)).collect()
}

fn node_names(sandbox: &Sandbox, file: &str) -> Vec<String> {
    gltf::Gltf::from_slice(&sandbox.read(file)).unwrap().nodes().map(|node| node.name().unwrap().to_owned()).collect()
}

#[test]
fn any_name_comes_back_as_it_went_in() {
    let odd = ["Cube (1)", "a,b;c", "say \"hi\" twice", "=1+1", "-7", "1007", "Würfel 骰", "<b>", "x", "pos.velocity"];
    for names in [&["Crate.001", "left wheel", "Ball_2"][..], &odd] {
        let sandbox = Sandbox::new();
        let row =
            |(x, name): (usize, &&str), time| format!("{time},\"{}\",{x},0,0,0,0,0,1\n", name.replace('"', "\"\""));
        let rows = String::from_iter((0..3).flat_map(|time| names.iter().enumerate().map(move |name| row(name, time))));
        sandbox.write("a.csv", format!("time,body,x,y,z,qx,qy,qz,qw\n{rows}"));
        for stored in ["a.gmot", "a.gmos"] {
            sandbox.report(&["motion", "compress", "a.csv", "-o", stored]);
            sandbox.report(&["motion", "trim", stored, "-o", "cut.gmot", "--from", "1"]);
            sandbox.report(&["motion", "decompress", stored, "-o", "out.csv"]);
            assert_eq!(lives(&sandbox, "out.csv"), lives(&sandbox, "a.csv"));
            let table = String::from_utf8(sandbox.read("out.csv")).unwrap();
            assert!(!table.contains(",=") && !table.contains("\"="), "a formula in {table}");
            sandbox.report(&words("motion decompress cut.gmot -o out.glb"));
            assert_eq!(node_names(&sandbox, "out.glb"), names);
        }
    }
}

#[test]
fn the_nodes_of_an_animation_keep_their_names() {
    let sandbox = Sandbox::new();
    sandbox.report(&["motion", "compress", &sample("crane.gltf"), "-o", "a.gmot"]);
    sandbox.report(&words("motion decompress a.gmot -o a.glb"));
    assert_eq!(node_names(&sandbox, "a.glb"), ["Crate", "Jib", "Hook", "Marker"]);
    sandbox.report(&words("motion decompress a.gmot -o a.csv --body Marker --body 1"));
    assert_eq!(Vec::from_iter(lives(&sandbox, "a.csv").into_keys()), ["Jib", "Marker"]);
    assert!(sandbox.failure(1, &words("motion decompress a.gmot -o a.csv --body Boom")).contains("`Hook`"));
}

#[test]
fn short_lived_bodies_share_places_and_stay_apart() {
    const SHARDS: usize = 3000;
    let sandbox = Sandbox::new();
    let life =
        |shard| (shard..shard + 4).map(move |frame| format!("{frame},shard{shard},{},0,0,0,0,0,1\n", shard % 97));
    sandbox
        .write("a.csv", "time_ms,body,x,y,z,qx,qy,qz,qw\n".to_owned() + &String::from_iter((0..SHARDS).flat_map(life)));
    let recorded = lives(&sandbox, "a.csv");
    for stored in ["a.gmot", "a.gmos"] {
        let report = sandbox.report(&["motion", "compress", "a.csv", "-o", stored]);
        assert_eq!([&report["bodies"], &report["places"]], [SHARDS, 4]);
        assert!(sandbox.read(stored).len() < 60 * SHARDS);
        sandbox.report(&["motion", "decompress", stored, "-o", "out.csv"]);
        assert_eq!(lives(&sandbox, "out.csv"), recorded);
        sandbox.report(&["motion", "decompress", stored, "-o", "one.csv", "--body", "shard1234"]);
        assert_eq!(Vec::from_iter(lives(&sandbox, "one.csv").into_values()), [recorded["shard1234"].clone()]);
        let cut = sandbox.report(&["motion", "trim", stored, "-o", "cut.gmot", "--from", "1", "--to", "1.01"]);
        assert_eq!(cut["bodies"], 14);
    }
}

#[test]
fn names_that_are_numbers_are_never_mixed_up_with_the_order_of_the_bodies() {
    let sandbox = Sandbox::new();
    let rows = String::from_iter([5, 1, 9].map(|name| format!("0,{name},{name},0,0,0,0,0,1\n")));
    sandbox.write("a.csv", format!("time,body,x,y,z,qx,qy,qz,qw\n{rows}"));
    sandbox.report(&words("motion compress a.csv -o a.gmot"));
    sandbox.report(&words("motion decompress a.gmot -o a.glb"));
    assert_eq!(node_names(&sandbox, "a.glb"), ["5", "1", "9"]);
    assert!(sandbox.failure(1, &words("motion decompress a.gmot -o b.csv --body 2")).contains("no body `2`"));

    sandbox.report(&words("motion compress a.csv -o a.gmot --no-names"));
    sandbox.report(&words("motion decompress a.gmot -o b.csv"));
    assert!(sandbox.read("b.csv").starts_with(b"time,qx0,qy0,qz0,qw0,px0,py0,pz0,qx1,"));
    assert_eq!(lives(&sandbox, "b.csv")["2"], [(0, 9)]);
}
