//! The `teleport` column of a table.

use gabion_formats::motion::{Order, Spool};

use crate::gltf_files::jumps;

/// `@` stands for a pose, and `a@` in the header for the columns of body `a`.
fn read(header: &str, rows: &str) -> gabion_formats::Result<Spool> {
    let columns = |body: &str| ["x", "y", "z", "qx", "qy", "qz", "qw"].map(|part| format!("{body}{part}")).join(",");
    let header = header.replace("a@", &columns("a.")).replace("b@", &columns("b.")).replace('@', &columns(""));
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.csv");
    std::fs::write(&path, format!("{header}\n{}", rows.replace('@', "0,0,0,0,0,0,1"))).unwrap();
    Spool::read(&path, Order::default())
}

#[test]
fn a_long_table_keeps_its_jumps_through_sorting_and_numbering() {
    let spool = read("t,body,@,Teleport", "0,1,@\n2,1,@,TRUE\n0,0,@,0\n1,0,@,1.0\n2,0,@,no").unwrap();
    assert_eq!(jumps(&spool), [(1.0, 0), (2.0, 1)]);
}

#[test]
fn a_wide_table_has_a_column_for_one_body_or_for_all() {
    let rows = "0,@,@,0\n1,@,@,1";
    assert_eq!(jumps(&read("t,a@,b@,b.teleported", rows).unwrap()), [(1.0, 1)]);
    assert_eq!(jumps(&read("t,a@,b@,teleport", rows).unwrap()), [(1.0, 0), (1.0, 1)]);
    assert_eq!(jumps(&read("t,a@,b@,teleport_count", rows).unwrap()), []);
    let unclear = read("t,@,teleport", "0,@,0\n1,@,often\n2,@,2").unwrap();
    assert_eq!(jumps(&unclear), []);
    assert_eq!(unclear.doubts(), ["line 3: `often` in column 9 is neither 1 nor 0, so it counts as no teleport"]);
}
