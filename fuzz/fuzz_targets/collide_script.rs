#![no_main]

use gabion_formats::collide::{Action, parse_script};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let orders = match parse_script(bytes) {
        Ok(orders) => orders,
        Err(error) => return assert!(error.to_string().starts_with("line ")),
    };
    assert!(orders.is_sorted_by(|earlier, later| earlier.line < later.line));
    let mut verbs = orders.iter().map(|order| order.action.verb());
    assert_ne!(verbs.find(|&verb| verb == "place" || verb == "move"), Some("move"));
    for order in &orders {
        let numbers = match &order.action {
            Action::Ray(ends) | Action::Sweep(ends) => ends.as_flattened(),
            Action::Overlap(point) | Action::Place(point) | Action::Move(point) => point,
        };
        assert!(numbers.iter().all(|number| number.is_finite()));
    }
});
