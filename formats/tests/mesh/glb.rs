//! What the builder writes, as the `gltf` crate reads it.

use ::gltf::animation::util::ReadOutputs;
use ::gltf::{Gltf, Semantic};
use gabion_formats::glb::{Glb, Primitive};
use gabion_formats::mesh::{self, Format};

use crate::{assert_refused, soup};

const POSITIONS: [[f32; 3]; 3] = [[0.0, 0.0, 0.5], [2.0, 0.0, 0.5], [0.0, -1.0, 0.5]];
const UVS: [[f32; 2]; 3] = [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]];
const NORMALS: [[f32; 3]; 3] = [[0.0, 0.0, 1.0]; 3];

fn bytes(glb: &Glb) -> Vec<u8> {
    let mut bytes = Vec::new();
    glb.write(&mut bytes).unwrap();
    bytes
}

fn flag() -> Vec<u8> {
    let mut glb = Glb::default();
    let mut cloth = Primitive::new(&POSITIONS, &[[0, 2, 1]]);
    (cloth.normals, cloth.uvs, cloth.colours) = (&NORMALS, &UVS, &[[255, 128, 0]; 3]);
    cloth.material = Some(glb.material("silk", [255; 3]));
    let mesh = glb.mesh("cloth", &[Primitive::default(), cloth]);
    let node = glb.node("flag", mesh);
    glb.place(node, [1e9, 0.0, 0.0], [0.0, 0.0, 0.0, 1.0], [1.0; 3]);
    glb.animate_translation(node, &[0.0, 1.0, 4.0], &POSITIONS);
    glb.animate_rotation(node, &[0.0, 1.0, 4.0], &[[0.0, 1.0, 0.0, 0.0]; 3]);
    bytes(&glb)
}

#[test]
fn attributes_arrive_with_linear_colours() {
    let file = Gltf::from_slice(&flag()).unwrap();
    let primitive = file.meshes().next().unwrap().primitives().next().unwrap();
    let reader = primitive.reader(|_| file.blob.as_deref());
    assert!(reader.read_positions().unwrap().eq(POSITIONS));
    assert!(reader.read_normals().unwrap().eq(NORMALS));
    assert!(reader.read_tex_coords(0).unwrap().into_f32().eq(UVS));
    assert!(reader.read_indices().unwrap().into_u32().eq([0, 2, 1]));
    assert!(reader.read_colors(0).unwrap().into_rgba_u16().eq([[65535, 14146, 0, 65535]; 3]));
    assert_eq!((primitive.bounding_box().min, primitive.bounding_box().max), ([0.0, -1.0, 0.5], [2.0, 0.0, 0.5]));
    assert_eq!(primitive.material().name(), Some("silk"));
}

#[test]
fn tracks_arrive_and_share_their_times() {
    let file = Gltf::from_slice(&flag()).unwrap();
    let channels = Vec::from_iter(file.animations().next().unwrap().channels());
    let reader = channels[0].reader(|_| file.blob.as_deref());
    assert!(reader.read_inputs().unwrap().eq([0.0, 1.0, 4.0]));
    let Some(ReadOutputs::Translations(positions)) = reader.read_outputs() else { panic!("not a translation") };
    assert!(positions.eq(POSITIONS));
    assert_eq!(channels[0].sampler().input().index(), channels[1].sampler().input().index());
}

#[test]
fn far_placement_reads_back_exactly_and_every_cut_is_refused() {
    let bytes = flag();
    assert_eq!(
        soup(&mesh::parse(&bytes, Format::Gltf).unwrap()),
        [[[1e9, 0.0, 0.5], [1e9, -1.0, 0.5], [1e9 + 2.0, 0.0, 0.5]]]
    );
    (4..bytes.len()).for_each(|length| assert_refused(&bytes[..length], Format::Gltf, "cut off"));
}

#[test]
fn primitives_on_the_same_vertices_store_them_once() {
    let (shared, copy) = (POSITIONS.to_vec(), POSITIONS.to_vec());
    let mut glb = Glb::default();
    glb.mesh("", &[&shared, &shared, &copy].map(|positions| Primitive::new(positions, &[[0, 1, 2]])));
    let file = Gltf::from_slice(&bytes(&glb)).unwrap();
    let accessors = file
        .meshes()
        .flat_map(|mesh| mesh.primitives())
        .map(|primitive| primitive.get(&Semantic::Positions).unwrap().index());
    assert_eq!(Vec::from_iter(accessors), [0, 0, 3]);
}

#[test]
fn empty_scene_is_valid_and_nan_is_refused() {
    let mut glb = Glb::default();
    assert!(glb.mesh("nothing", &[]).is_none());
    assert_eq!(Gltf::from_slice(&bytes(&glb)).unwrap().meshes().len(), 0);
    glb.mesh("broken", &[Primitive::new(&[[f32::NAN; 3]], &[[0; 3]])]);
    assert!(glb.write(Vec::new()).unwrap_err().to_string().contains("does not fit"));
}
