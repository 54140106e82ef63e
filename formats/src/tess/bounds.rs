//! Rectangles on the map.

/// The south-west and the north-east corner.
pub type Bounds = [[f64; 2]; 2];

/// The least rectangle that holds the points, if there are any.
pub fn bounds_of(points: impl IntoIterator<Item = [f64; 2]>) -> Option<Bounds> {
    points
        .into_iter()
        .map(|point| [point; 2])
        .reduce(|[low, high], [[x, y], _]| [[low[0].min(x), low[1].min(y)], [high[0].max(x), high[1].max(y)]])
}

/// A rectangle as the command takes it, without the digits that are only rounding.
pub fn describe(bounds: Bounds) -> String {
    let tidy = |value: &f64| (format!("{value:.12e}").parse().unwrap_or(*value) + 0.0).to_string();
    Vec::from_iter(bounds.as_flattened().iter().map(tidy)).join(",")
}
