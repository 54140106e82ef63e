use gabion_formats::mesh::{Affine, ObjWriter, moved_obj};

use crate::{BOX, obj, soup, volume};

fn moved(name: &str, text: &str, transform: &Affine) -> String {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), text).unwrap();
    String::from_utf8(moved_obj(&folder.path().join(name), transform).unwrap()).unwrap()
}

#[test]
fn written_mesh_reads_back_exactly() {
    let mut mesh = obj(BOX.replace("f 2", "o lid\ng a b\nusemtl tin\nf 2"));
    mesh.transform(&Affine::scale([0.1, 1e-9, 1e9 / 3.0]));
    let mut bytes = Vec::new();
    ObjWriter::new(&mut bytes).mesh(&mesh).unwrap();
    assert_eq!(obj(bytes), mesh);
}

#[test]
fn each_attribute_is_numbered_on_its_own_and_names_stay_on_their_line() -> std::io::Result<()> {
    let mut bytes = Vec::new();
    let mut writer = ObjWriter::new(&mut bytes);
    writer.positions(&[[0, 0, 0]])?;
    writer.object("a\nv 1 1 1\\")?;
    writer.positions(&[[0.1f32, 0.0, 0.0]])?;
    writer.uvs(&[[0, 1]])?;
    writer.normals(&[[0, 0, 1]])?;
    writer.faces(&[[0; 3]])?;
    assert_eq!(
        String::from_utf8_lossy(&bytes),
        "v 0 0 0\no a_v 1 1 1_\nv 0.1 0 0\nvt 0 1\nvn 0 0 1\nf 2/1/1 2/1/1 2/1/1\n"
    );
    Ok(())
}

#[test]
fn moved_obj_changes_only_positions_and_normals() {
    let file = |v: &str, vn: &str| {
        format!(
            "# shed\r\nmtllib a.mtl\r\no shed\r\nv {v} 1 0.5 0 # red\r\nvt 0.25 1\r\nvn {vn}\r\nusemtl oak\r\ns 1\r\nf 1/1/1 1/1/1 -1/1/1 1/1/1\r\n"
        )
    };
    let z_up_to_y_up = Affine([[1.0, 0.0, 0.0, 0.0], [0.0, 0.0, 1.0, 0.0], [0.0, -1.0, 0.0, 0.0]]);
    let transform = z_up_to_y_up.then(&Affine::scale([0.1; 3])).then(&Affine::translation([0.2, 0.0, 0.0]));
    assert_eq!(moved("a.obj", &file("1 2 3", "0 0 1"), &transform), file("0.3 0.3 -0.2", "0 1 0"));
}

#[test]
fn mirrored_mesh_still_faces_outwards() {
    let mirror = Affine::scale([-2.0, 1.0, 1.0]);
    let text = moved("a.obj", &format!("{BOX}vn 0.8 0.3 0\n"), &mirror);
    assert!(text.ends_with("vn -0.8 0.6 0\n"), "{text}");
    let mut mesh = obj(BOX);
    mesh.transform(&mirror);
    assert_eq!((volume(&obj(text)), volume(&mesh)), (12.0, 12.0));
}

#[test]
fn reversed_last_face_does_not_look_cut_off() {
    let text = moved("a.obj", &format!("{BOX}f 1/1 2 3/1"), &Affine::scale([-1.0; 3]));
    assert_eq!(obj(text).triangles.last(), Some(&[0, 2, 1]));
}

#[test]
fn moving_and_reading_agree_on_where_a_name_ends() {
    for name in ["usemtl\\\nv x\n", "g a \\\nv x\n", "mtllib C:\\\n"] {
        let text = moved("a.obj", &format!("{name}{BOX}"), &Affine::scale([2.0; 3]));
        assert_eq!(volume(&obj(text)), 48.0);
    }
}

#[test]
fn other_formats_are_moved_as_plain_triangles() {
    let stl = "solid\nfacet\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\nendsolid\n";
    let text = moved("a.stl", stl, &Affine::translation([0.0, 0.0, 2.0]));
    assert_eq!(soup(&obj(text)), [[[0.0, 0.0, 2.0], [1.0, 0.0, 2.0], [0.0, 1.0, 2.0]]]);
}
