#![no_main]

use gabion_formats::nav::{Action, Shape, parse_script};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let orders = match parse_script(bytes) {
        Ok(orders) => orders,
        Err(error) => return assert!(error.to_string().starts_with("line ")),
    };
    assert!(orders.is_sorted_by(|earlier, later| earlier.line < later.line));
    for order in &orders {
        match &order.action {
            Action::Fill(Shape::Box(corners))
            | Action::Carve(Shape::Box(corners))
            | Action::AddZone { corners, .. } => {
                assert!(corners.iter().all(|at| at.is_finite()) && (0..3).all(|at| corners[at] <= corners[at + 3]));
            }
            Action::Fill(Shape::Sphere { centre, radius }) | Action::Carve(Shape::Sphere { centre, radius }) => {
                assert!(centre.iter().chain([radius]).all(|at| at.is_finite()) && *radius >= 0.0);
            }
            Action::Path { start, goal } => assert!(start.iter().chain(goal).all(|at| at.is_finite())),
            Action::Attach(file) | Action::Detach(file) => assert!(!file.as_os_str().is_empty()),
            Action::ChangeZone { name, .. } => assert!(!name.is_empty()),
        }
    }
});
