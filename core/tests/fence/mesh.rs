use std::collections::HashMap;

use gabion_core::fence::{Flags, MAX_MESH_INDICES, MAX_MESH_VERTICES, Vertex};

use super::*;

fn mesh<S: Scalar>(piece: &Piece<S>) -> (Vec<Vertex<S>>, Vec<u16>) {
    let (mut vertices, mut indices) = ([Vertex::default(); MAX_MESH_VERTICES], [0; MAX_MESH_INDICES]);
    let size = piece.mesh(&mut vertices, &mut indices).unwrap();
    (vertices[..size.vertices].to_vec(), indices[..size.indices].to_vec())
}

pub fn triangles(piece: &Piece<Q16>) -> Vec<[Point; 3]> {
    let (vertices, indices) = mesh(piece);
    let corner = |index: u16| world(piece.block, vertices[usize::from(index)].position);
    indices.as_chunks().0.iter().map(|triangle| triangle.map(corner)).collect()
}

/// The enclosed volume. Each edge must be met once in either direction, at exactly the same coordinates.
fn volume_if_closed(triangles: &[[Point; 3]]) -> f64 {
    let mut edges = HashMap::new();
    for triangle in triangles {
        for corner in 0..3 {
            let [a, b] = [corner, (corner + 1) % 3].map(|corner| triangle[corner].map(f64::to_bits));
            *edges.entry((a.min(b), a.max(b))).or_insert(0) += a.cmp(&b) as i32;
        }
    }
    assert!(edges.values().all(|&balance| balance == 0), "the mesh has a seam");
    triangles.iter().map(|&[a, b, c]| dot(a, cross(b, c)) / 6.0).sum()
}

fn bent<S: Scalar>(span: Span, height: f64, flags: Flags) -> Piece<S> {
    Piece { flags, ..cable(span, height, 0.0625).pieces().unwrap().nth(1).unwrap() }
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn the_pieces_of_a_cable_close_up_to_its_volume(cable in any_cable()) {
        let all: Vec<_> = cable.pieces().unwrap().flat_map(|piece| triangles(&piece)).collect();
        let [from, to] = ends(&cable);
        let expected = length(minus(to, from)) * cable.width.to_f64().powi(2);
        prop_assert!((volume_if_closed(&all) / expected - 1.0).abs() < 0.01);
    }

    #[test]
    fn rings_are_square_to_the_cable_and_u_follows_its_length(cable in any_cable()) {
        let [from, to] = ends(&cable);
        let direction = unit(minus(to, from));
        let start = mesh(&cable.pieces().unwrap().next().unwrap()).0[0].uv[0].to_f64();
        for piece in cable.pieces().unwrap() {
            for (index, vertex) in mesh(&piece).0[..16].iter().enumerate() {
                let centre = world(piece.block, if index < 8 { piece.entry } else { piece.exit });
                let (outward, normal) =
                    (minus(world(piece.block, vertex.position), centre), vertex.normal.map(Q16::to_f64));
                prop_assert!(dot(outward, direction).abs() < 1e-4 && (length(normal) - 1.0).abs() < 1e-4);
                prop_assert!((dot(outward, normal) - cable.width.to_f64() / 2.0).abs() < 1e-4);
                prop_assert!((vertex.uv[0].to_f64() - start - length(minus(centre, from))).abs() < 1e-4);
            }
        }
    }

    #[test]
    fn a_broken_fence_is_still_closed(
        span in any_span(6),
        breaks in prop::collection::vec(any::<prop::sample::Index>(), 1..8),
    ) {
        let mut fence = fence_of(&[span]);
        break_some(&mut fence, &breaks);
        let pieces = all_pieces(&fence);
        let volume = volume_if_closed(&pieces.iter().flat_map(triangles).collect::<Vec<_>>());
        let is_all_gone = pieces.iter().all(|piece| piece.flags == Flags::BROKEN);
        prop_assert!(volume > 0.0 || is_all_gone && volume == 0.0);
    }

    #[test]
    fn a_bend_keeps_its_length_and_is_the_same_from_either_end(cable in any_cable()) {
        for piece in cable.pieces().unwrap() {
            let line = |piece: Piece<Q16>| piece.centre_line().unwrap().map(|point| world(piece.block, point));
            let [entry, middle, tip] = line(Piece { flags: Flags::BENT_EXIT, ..piece });
            let (straight, turned) = (minus(middle, entry), minus(tip, middle));
            prop_assert_eq!(entry, world(piece.block, piece.entry));
            prop_assert!((length(turned) - length(straight)).abs() < 1e-4);
            prop_assert!(
                length(straight) < 0.05
                    || (19.0..47.0).contains(&dot(unit(straight), unit(turned)).acos().to_degrees())
            );

            let back = Cable { from: cable.to, to: cable.from, ..cable };
            let [same_tip, ..] =
                line(Piece { cable: back, entry: piece.exit, exit: piece.entry, flags: Flags::BENT_ENTRY, ..piece });
            prop_assert!(length(minus(tip, same_tip)) < 1e-4);
        }
    }
}

#[test]
fn normals_agree_with_the_winding_on_sides_and_caps() {
    let piece = bent::<Q16>([[0; 3], [7, 2, 1]], 0.5, Flags::BENT_ENTRY | Flags::BENT_EXIT);
    let (vertices, indices) = mesh(&piece);
    assert_eq!((vertices.len(), indices.len()), (MAX_MESH_VERTICES, MAX_MESH_INDICES));
    for ([a, b, c], corners) in triangles(&piece).into_iter().zip(indices.chunks(3)) {
        let facing = unit(cross(minus(b, a), minus(c, a)));
        assert!(corners.iter().all(|&corner| dot(facing, vertices[usize::from(corner)].normal.map(Q16::to_f64)) > 0.6));
    }
}

#[test]
fn bends_and_textures_vary_with_block_height_and_seed() {
    let piece = bent::<Q16>([[0; 3], [5, 0, 0]], 0.5, Flags::BENT_EXIT);
    let others = [
        bent([[0; 3], [5, 0, 0]], 0.25, piece.flags),
        bent([[0, 0, 1], [5, 0, 1]], 0.5, piece.flags),
        Piece { cable: Cable { seed: 8, ..piece.cable }, ..piece },
    ];
    for other in others {
        assert_ne!(other.centre_line().unwrap()[2][2], piece.centre_line().unwrap()[2][2]);
        assert_ne!(mesh(&other).0[0].uv, mesh(&piece).0[0].uv);
    }
}

#[test]
fn both_number_types_give_the_same_vertices() {
    let span = [[-31_000, 5, 31_000], [-30_991, 9, 30_993]];
    let (float, fixed) =
        (mesh(&bent::<f32>(span, 1.25, Flags::BENT_EXIT)), mesh(&bent::<Q16>(span, 1.25, Flags::BENT_EXIT)));
    assert_eq!(float.1, fixed.1);
    for (float, fixed) in float.0.iter().zip(&fixed.0) {
        assert_eq!(
            (float.position.map(f64::from), float.uv.map(f64::from)),
            (fixed.position.map(Q16::to_f64), fixed.uv.map(Q16::to_f64))
        );
    }
}

#[test]
fn sparks_leave_a_live_tip_once_in_every_interval() {
    let piece = bent::<Q16>([[0; 3], [5, 1, 2]], 0.5, Flags::LIVE | Flags::BENT_ENTRY | Flags::BENT_EXIT);
    let [first, middle, last] = piece.centre_line().unwrap().map(|point| world(piece.block, point));
    let (mut after, mut at_first) = (999, 0);
    for interval in 1..200 {
        let spark = piece.next_spark(after, 1000).unwrap().unwrap();
        let tip = world(spark.at.block, spark.at.offset);
        assert!(spark.time / 1000 == interval && (4..12).contains(&spark.particles) && [first, last].contains(&tip));
        assert!(dot(spark.direction.map(Q16::to_f64), unit(minus(tip, middle))) > 0.999);
        assert_eq!(piece.next_spark(spark.time - 1, 1000), Ok(Some(spark)));
        (after, at_first) = (spark.time, at_first + i32::from(tip == first));
    }
    assert!((70..130).contains(&at_first));
}

#[test]
fn dead_straight_and_broken_pieces_do_not_spark() {
    let next = |flags, after, interval| bent::<f32>([[0; 3], [5, 1, 2]], 0.5, flags).next_spark(after, interval);
    for flags in [Flags::BENT_EXIT, Flags::LIVE, Flags(u32::MAX)] {
        assert_eq!(next(flags, 0, 10), Ok(None));
    }
    assert_eq!(next(Flags::LIVE, 0, 0), Err(Error::InvalidOption));
    assert_eq!(next(Flags::LIVE, u64::MAX, 1), Err(Error::OutOfRange));
}

#[cfg(feature = "micromath")]
proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn approximate_calls_stay_near_the_exact_ones(span in any_span(40)) {
        let piece = bent::<f32>(span, 0.3, Flags::LIVE | Flags::BENT_EXIT);
        let near = |a: [f32; 3], b: [f32; 3]| length(minus(a.map(f64::from), b.map(f64::from))) < 0.005;
        let (mut vertices, mut indices) = ([Vertex::default(); MAX_MESH_VERTICES], [0; MAX_MESH_INDICES]);
        let (size, exact) = (piece.mesh_approx(&mut vertices, &mut indices).unwrap(), mesh(&piece));
        prop_assert_eq!((size.vertices, &indices[..size.indices]), (exact.0.len(), &exact.1[..]));
        for (rough, exact) in vertices.iter().zip(exact.0) {
            prop_assert!(near(rough.position, exact.position) && near(rough.normal, exact.normal));
        }
        let [rough, exact] =
            [piece.next_spark_approx(5, 100), piece.next_spark(5, 100)].map(|spark| spark.unwrap().unwrap());
        prop_assert!(
            rough.time == exact.time
                && near(rough.at.offset, exact.at.offset)
                && near(rough.direction, exact.direction)
        );
    }
}
