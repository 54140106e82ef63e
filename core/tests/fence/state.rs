use std::collections::{BTreeSet, HashSet};

use gabion_core::fence::{Flags, MAX_CAPACITY, MAX_COORDINATE, MAX_SPAN, PieceId};

use super::*;

/// Near enough for spans to cross, and far enough for every tier of tiles.
const SITES: [Block; 9] =
    [[0, 0, 0], [4, 1, 0], [4, 0, 4], [0, 0, 4], [0, 3, 0], [-17, 2, 15], [33, -4, -16], [-70, 0, 9], [200, 9, 3]];

#[derive(Clone, Debug)]
enum Edit {
    TogglePole(Block),
    TogglePower(Block),
    ToggleSpan(Block, Block),
    Break(prop::sample::Index),
    Mend(prop::sample::Index),
    Reload,
}

fn any_edit() -> impl Strategy<Value = Edit> {
    let site = || prop::sample::select(&SITES[..]);
    prop_oneof![
        1 => site().prop_map(Edit::TogglePole),
        2 => site().prop_map(Edit::TogglePower),
        5 => (site(), site()).prop_map(|(from, to)| Edit::ToggleSpan(from, to)),
        6 => any::<prop::sample::Index>().prop_map(Edit::Break),
        2 => any::<prop::sample::Index>().prop_map(Edit::Mend),
        1 => Just(Edit::Reload),
    ]
}

/// A fence in plain collections, which works everything out afresh.
#[derive(Default)]
struct Model {
    options: Options<Q16>,
    poles: BTreeSet<Block>,
    powered: BTreeSet<Block>,
    spans: BTreeSet<Span>,
    broken: Vec<PieceId>,
}

impl Model {
    /// Each cable's pieces, with only the breaks marked.
    fn cables(&self) -> Vec<Vec<Piece<Q16>>> {
        let pieces = |span: Span, level: u32| {
            let whole = Cable { seed: 0, ..cable(span, self.options.heights[level as usize].to_f64(), 0.0625) };
            let pieces = whole.pieces().unwrap().map(|piece| Piece { level, ..piece });
            pieces.map(|piece| Piece { flags: Flags(self.broken.contains(&piece.id()).into()), ..piece }).collect()
        };
        self.spans.iter().flat_map(|&span| (0..self.options.levels).map(move |level| pieces(span, level))).collect()
    }

    fn pieces(&self) -> Vec<Piece<Q16>> {
        let cables = self.cables();
        let whole = |pieces: &[Piece<Q16>]| pieces.iter().all(|piece| piece.flags != Flags::BROKEN);
        let circuit = |pole: Block, level: u32| (pole, if self.options.linked { 0 } else { level });
        let mut live: HashSet<_> =
            self.powered.iter().flat_map(|&pole| (0..3).map(move |level| circuit(pole, level))).collect();
        for _ in SITES {
            for PieceId { poles, level, .. } in cables.iter().filter(|cable| whole(cable)).map(|cable| cable[0].id()) {
                if poles.iter().any(|&pole| live.contains(&circuit(pole, level))) {
                    live.extend(poles.map(|pole| circuit(pole, level)));
                }
            }
        }
        let flagged = |cable: &[Piece<Q16>], index: usize| {
            let (piece, mut flags) = (cable[index], 0);
            let fed = |side: usize, way| live.contains(&circuit(piece.id().poles[side], piece.level)) && whole(way);
            let broken = |index: usize| cable.get(index).is_some_and(|piece| piece.flags == Flags::BROKEN);
            flags += Flags::LIVE.0 * u32::from(fed(0, &cable[..index]) || fed(1, &cable[index..]));
            flags += Flags::BENT_ENTRY.0 * u32::from(broken(index.wrapping_sub(1)));
            flags += Flags::BENT_EXIT.0 * u32::from(broken(index + 1));
            if broken(index) { piece } else { Piece { flags: Flags(flags), ..piece } }
        };
        cables.iter().flat_map(|cable| (0..cable.len()).map(|index| flagged(cable, index))).collect()
    }

    fn apply(&mut self, edit: &Edit, fence: &mut Fence<'static>) {
        match *edit {
            Edit::TogglePole(at) if self.poles.insert(at) => fence.add_pole(at).unwrap(),
            Edit::TogglePole(at) => {
                fence.remove_pole(at).unwrap();
                self.poles.remove(&at);
                self.powered.remove(&at);
                self.spans.retain(|span| !span.contains(&at));
            }
            Edit::TogglePower(at) if self.poles.contains(&at) => {
                fence.set_powered(at, !self.powered.remove(&at) && self.powered.insert(at)).unwrap();
            }
            Edit::ToggleSpan(from, to) if from != to && self.poles.contains(&from) && self.poles.contains(&to) => {
                if self.spans.remove(&[from, to]) || self.spans.remove(&[to, from]) {
                    fence.remove_span(from, to).unwrap();
                } else {
                    self.spans.insert([from, to]);
                    fence.add_span(from, to, |_| false).unwrap();
                }
            }
            Edit::Break(choice) if !self.spans.is_empty() => {
                let cables = self.cables();
                let cable = choice.get(&cables);
                let id = cable[choice.index(1 << 20) % cable.len()].id();
                let expected = if self.broken.contains(&id) { Err(Error::AlreadyExists) } else { Ok(()) };
                assert_eq!(fence.break_piece(&id).map(|()| self.broken.push(id)), expected);
            }
            Edit::Mend(choice) if !self.broken.is_empty() => {
                let id = self.broken.remove(choice.index(self.broken.len()));
                fence.mend_piece(&PieceId { poles: [id.poles[1], id.poles[0]], ..id }).unwrap();
            }
            Edit::Reload => *fence = Fence::load(&save::bytes(fence), &ROOMY, memory(&ROOMY)).unwrap(),
            Edit::TogglePower(at) => assert_eq!(fence.set_powered(at, true), Err(Error::NoSuchPole)),
            Edit::ToggleSpan(from, to) => {
                let refusal =
                    if from == to && self.poles.contains(&to) { Error::ZeroLength } else { Error::NoSuchPole };
                assert_eq!(fence.add_span(from, to, |_| false), Err(refusal));
            }
            Edit::Break(_) => assert_eq!(fence.counts().spans, 0),
            Edit::Mend(_) => assert_eq!(fence.counts().breaks, 0),
        }
        self.broken.retain(|id| self.spans.contains(&id.poles));
    }
}

fn sorted(mut pieces: Vec<Piece<Q16>>) -> Vec<Piece<Q16>> {
    pieces.sort_by_key(|piece| piece.id().poles);
    pieces
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn any_edits_leave_the_fence_equal_to_the_model(linked: bool, edits in prop::collection::vec(any_edit(), 50)) {
        let mut model = Model::default();
        model.options.linked = linked;
        let mut fence = Fence::new(&ROOMY, &model.options, memory(&ROOMY)).unwrap();
        for edit in SITES.map(Edit::TogglePole).iter().chain(&edits) {
            model.apply(edit, &mut fence);
            prop_assert!(sorted(all_pieces(&fence)) == model.pieces(), "after {edit:?}");
            prop_assert_eq!(&fence.poles().collect::<BTreeSet<_>>(), &model.poles);
            prop_assert_eq!(fence.counts().breaks as usize, model.broken.len());
        }
    }

    #[test]
    fn a_box_of_blocks_holds_exactly_its_pieces(
        spans in prop::collection::vec(prop_oneof![any_span(20), any_span(100), any_span(500)], 1..12),
        boxes in prop::collection::vec(
            (any::<prop::sample::Index>(), prop_oneof![Just(0), 0..40, Just(i32::MAX)]),
            20,
        ),
    ) {
        let fence = fence_of(&spans);
        let pieces = sorted(all_pieces(&fence));
        for (choice, radius) in boxes {
            let centre = choice.get(&pieces).block;
            let (min, max) =
                (centre.map(|value| value.saturating_sub(radius)), centre.map(|value| value.saturating_add(radius)));
            let mut found = Vec::new();
            fence.pieces_in(min, max, |piece| found.push(piece));
            let inside = |piece: &&Piece<Q16>| (0..3).all(|axis| (min[axis]..=max[axis]).contains(&piece.block[axis]));
            prop_assert!(sorted(found).iter().eq(pieces.iter().filter(inside)));
        }
    }
}

#[test]
fn a_span_removed_from_its_other_end_leaves_nothing() {
    let [from, to] = [[-3, 0, -3], [4, 7, 4]];
    let mut fence = fence_of(&[[from, to]]);
    fence.break_piece(&all_pieces(&fence)[2].id()).unwrap();
    fence.remove_span(to, from).unwrap();
    fence.pieces_in::<f32>([-20; 3], [20; 3], |piece| panic!("{piece:?} is left over"));
    assert_eq!(fence.counts(), Capacity { poles: 2, spans: 0, breaks: 0 });
}

#[test]
fn breaking_a_cable_leaves_the_others_in_its_block() {
    let mut fence = fence_of(&[[[0; 3], [4, 0, 0]], [[2, 0, -2], [2, 0, 2]]]);
    fence.break_piece(&PieceId { poles: [[0; 3], [4, 0, 0]], level: 0, block: [2, 0, 0] }).unwrap();
    let mut flags = Vec::new();
    fence.pieces_in::<f32>([2, 0, 0], [2, 0, 0], |piece| flags.push(piece.flags.0));
    flags.sort_unstable();
    assert_eq!(flags, [0, Flags::BROKEN.0]);
}

#[test]
fn a_block_in_the_way_refuses_the_span_but_the_poles_own_do_not() {
    let mut fence = fence_of(&[]);
    let [from, to] = [[0; 3], [3, 0, 0]];
    [from, to].into_iter().try_for_each(|at| fence.add_pole(at)).unwrap();
    assert_eq!(fence.add_span(from, to, |block| block == [2, 1, 0]), Err(Error::Blocked));
    assert_eq!(fence.counts().spans, 0);
    let mut asked = Vec::new();
    let record = |block| {
        asked.push(block);
        false
    };
    fence.add_span(from, to, record).unwrap();
    assert_eq!(asked, [[1, 0, 0], [2, 0, 0], [1, 1, 0], [2, 1, 0], [1, 2, 0], [2, 2, 0]]);
}

#[test]
fn bad_spans_are_refused_by_name() {
    let (home, far, too_far) = ([MAX_COORDINATE; 3], [MAX_COORDINATE - MAX_SPAN; 3], [-MAX_COORDINATE; 3]);
    let mut fence = fence_of(&[[home, far]]);
    fence.add_pole(too_far).unwrap();
    assert_eq!(fence.add_pole([i32::MAX; 3]), Err(Error::OutOfRange));
    assert_eq!(fence.add_pole(home), Err(Error::AlreadyExists));
    let refusals = [
        ([0; 3], Error::NoSuchPole),
        (home, Error::ZeroLength),
        (too_far, Error::SpanTooLong),
        (far, Error::AlreadyExists),
    ];
    for (from, error) in refusals {
        assert_eq!(fence.add_span(from, home, |_| false), Err(error));
    }
    let id = all_pieces(&fence)[5].id();
    assert_eq!(fence.mend_piece(&id), Err(Error::NotFound));
    assert_eq!(fence.break_piece(&PieceId { level: 3, ..id }), Err(Error::NotFound));
    assert_eq!(fence.break_piece(&PieceId { block: [i32::MIN; 3], ..id }), Err(Error::NotFound));
}

#[test]
fn a_full_fence_says_so_and_reuses_what_is_freed() {
    let capacity = Capacity { poles: 3, spans: 1, breaks: 1 };
    let mut fence = Fence::new(&capacity, &Options::<f32>::default(), memory(&capacity)).unwrap();
    SITES[..3].iter().try_for_each(|&at| fence.add_pole(at)).unwrap();
    assert_eq!(fence.add_pole(SITES[3]), Err(Error::Full));
    for [from, to] in [[SITES[0], SITES[1]], [SITES[1], SITES[2]]] {
        fence.add_span(from, to, |_| false).unwrap();
        assert_eq!(fence.add_span(SITES[0], SITES[2], |_| false), Err(Error::Full));
        let pieces = all_pieces(&fence);
        assert_eq!([0, 1].map(|index| fence.break_piece(&pieces[index].id())), [Ok(()), Err(Error::Full)]);
        fence.remove_span(from, to).unwrap();
    }
}

#[test]
fn the_stated_memory_serves_every_capacity() {
    let options = Options::<f32>::default();
    for code in 0..64 {
        let capacity = Capacity { poles: code & 3, spans: code >> 2 & 3, breaks: code >> 4 };
        let needed = Fence::memory_size(&capacity).unwrap();
        let mut fence = Fence::new(&capacity, &options, memory(&capacity)).unwrap();
        assert_eq!(fence.add_pole([0; 3]), if capacity.poles > 0 { Ok(()) } else { Err(Error::Full) });
        fence.pieces_in::<f32>([0; 3], [0; 3], |piece| panic!("{piece:?} is in a fence without spans"));
        assert_eq!(
            Fence::new(&capacity, &options, &mut memory(&capacity)[1..]).err(),
            Some(Error::ScratchTooSmall { needed })
        );
    }
    assert_eq!(Fence::memory_size(&Capacity { breaks: MAX_CAPACITY + 1, ..ROOMY }), Err(Error::OutOfRange));
}

#[test]
fn bad_options_are_refused() {
    let changes: [fn(&mut Options<f32>); 5] =
        [|o| o.levels = 0, |o| o.levels = 17, |o| o.width = 0.0, |o| o.width = 1.5, |o| o.heights[2] = 65.0];
    for change in changes {
        let mut options = Options::default();
        change(&mut options);
        assert_eq!(Fence::new(&ROOMY, &options, memory(&ROOMY)).err(), Some(Error::InvalidOption));
    }
}

#[test]
fn a_span_has_the_same_pieces_and_boxes_anywhere_and_from_either_end() {
    let shape = |far: i32, backward: bool| {
        let [from, to] = [[0, 0, 0], [7, 3, -4]].map(|pole| pole.map(|value| value + far));
        let fence = fence_of(&[if backward { [to, from] } else { [from, to] }]);
        let mut parts = Vec::new();
        let add = |piece: Piece<f32>| {
            let mut boxes = [gabion_core::Aabb::default(); 16];
            piece.slices(&Default::default(), &mut boxes).unwrap();
            let mut ends = [piece.entry, piece.exit];
            if backward {
                ends.reverse();
                boxes.reverse();
            }
            parts.push((piece.level, piece.block.map(|value| value - far), ends, boxes));
        };
        fence.span_pieces(from, to, add).unwrap();
        parts.sort_by_key(|part| (part.0, part.1));
        parts
    };
    let home = shape(0, false);
    assert_eq!((home[0].1, home[home.len() - 1].1), ([0; 3], [7, 5, -4]));
    for far in [0, -9, -31_000, 31_000, 2_000_000] {
        assert!(shape(far, false) == home && shape(far, true) == home, "{far}");
    }
}
