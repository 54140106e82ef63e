//! Arithmetic on direction codes, against columns and rows.

use gabion_core::Error;
use gabion_core::tess::{self, Cell, MAX_LEVEL, Options};

use crate::scene::Random;

#[test]
fn parents_children_and_neighbours_agree_with_positions() {
    let mut random = Random(0);
    for level in (0..=MAX_LEVEL).cycle().take(2000) {
        let last = (1 << level) - 1;
        let [column, row] = [0; 2].map(|_| [0, last, random.below(last as i32 + 1) as u32][random.below(3) as usize]);
        let cell = Cell::new(column, row, level).unwrap();
        assert_eq!((cell.position(), cell.is_inside()), ([column, row], true));
        assert_eq!(cell.parent(), level.checked_sub(1).and_then(|level| Cell::new(column / 2, row / 2, level)));
        for quadrant in 0..4 {
            assert_eq!(cell.child(quadrant), Cell::new(2 * column + quadrant % 2, 2 * row + quadrant / 2, level + 1));
        }
        for (east, north) in (0..9).map(|step| (step % 3 - 1, step / 3 - 1)) {
            let neighbour = cell.neighbour(east, north);
            let expected = Cell::new(column.wrapping_add_signed(east), row.wrapping_add_signed(north), level);
            assert_eq!(neighbour.is_inside().then_some(neighbour), expected);
            assert_eq!(neighbour.neighbour(-east, -north), cell);
        }
    }
}

#[test]
fn codes_have_the_documented_bits() {
    assert_eq!(Cell::ROOT.child(1).unwrap().child(2), Some(Cell { code: 0b0110 << 26, level: 2 }));
    assert_eq!([Cell::ROOT.neighbour(1, 0).code, Cell::ROOT.neighbour(0, -1).code], [1 << 30, 1 << 31]);
}

#[test]
fn the_cell_at_a_point_follows_the_offset_and_the_shape_of_the_cells() {
    let mut options = Options::new([-10.0, 100.0], 2.0, [20, 5]);
    options.cell_size[1] = 0.5;
    assert_eq!(tess::cell_at([-3.0, 101.0], &options), Ok(Cell::new(3, 2, 5).unwrap()));
    assert_eq!(tess::cell_at([30.0, 102.5], &options), Ok(Cell::new(19, 4, 5).unwrap()));
    assert_eq!(tess::cell_at([0.0, 103.0], &options), Err(Error::Outside));
}
