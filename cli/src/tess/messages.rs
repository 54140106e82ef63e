//! Errors and warnings, in terms of the map's features and coordinates.

use gabion_core::Error;
use gabion_core::tess::Failure;
use gabion_formats::tess::{Fault, FaultKind, Grid, Map, Role, bounds_of};

/// The most faults that get a line of their own.
const MAX_LISTED: usize = 5;

/// A place, to about a hundredth of a cell.
pub fn place(grid: &Grid, [x, y]: [f64; 2]) -> String {
    format!("({}, {})", rounded(grid, x), rounded(grid, y))
}

pub fn rounded(grid: &Grid, value: f64) -> f64 {
    let decimals = (2.0 - grid.cell_size[0].log10().floor()).max(0.0) as usize;
    format!("{value:.decimals$}").parse().unwrap_or(value) + 0.0
}

pub fn failure(map: &Map, grid: &Grid, failure: &Failure) -> gabion_formats::Error {
    let region = failure.region;
    let place = place(grid, grid.position(failure.place));
    let cause = match failure.cause {
        Error::OpenRegion => format!(
            "region {region} is left open at {place}. Its lines must join end to end, have it on their inner side, and enclose it{}",
            if grid.clips { ", or reach the bounds" } else { "; if it runs to the edge of the map, give --bounds" }
        ),
        Error::ContradictoryLabels => format!("its sides contradict another border's about the region at {place}"),
        error => error.to_string(),
    };
    match failure.line.and_then(|line| map.borders.get(line as usize)).map(|border| &map.features[border.feature]) {
        Some(feature) => gabion_formats::Error::at_line(feature.line, format!("{feature}: {cause}")),
        None => gabion_formats::Error::new(cause),
    }
}

/// `regions` are those that have triangles, in order.
pub fn warnings(map: &Map, grid: &Grid, faults: &[Fault], overlap: Option<[i32; 2]>, regions: &[u32]) -> Vec<String> {
    const UNION: &str = "a feature is the union of its polygons, each its shell less its holes";
    const ORDER: &str = "the later feature wins";
    let between_features = |fault: &Fault| matches!(fault.kind, FaultKind::CrossesFeature(_));

    let mut warnings = Vec::from_iter(faults.iter().take(MAX_LISTED).map(|fault| {
        let rule = if between_features(fault) { ORDER } else { UNION };
        format!("{} {} at {}; {rule}", map.features[fault.feature], fault.kind, place(grid, fault.place))
    }));
    if faults.len() > MAX_LISTED {
        warnings.push(format!("{} more features have such faults", faults.len() - MAX_LISTED));
    }
    if let Some(overlap) = overlap.filter(|_| !faults.iter().any(between_features)) {
        warnings.push(format!("features overlap at {}; {ORDER}", place(grid, grid.position(overlap))));
    }

    let mut note = |features: &[usize], what: &str| {
        if let [first, others @ ..] = features {
            let more = if others.is_empty() { String::new() } else { format!(" and {} more", others.len()) };
            warnings.push(format!("{}{more}: {what}", map.features[*first]));
        }
    };
    note(&map.unused, "left out, as points are, and lines whose \"left\" and \"right\" name no region");
    note(
        &with_stray_holes(map, faults),
        "a hole reaches outside its shell, and adds nothing there; only a polygon's first ring is land",
    );
    let polygons = map.borders.iter().filter(|border| border.role == Role::Shell && !grid.clips);
    let mut lost: Vec<usize> = polygons.map(|border| border.feature).collect();
    lost.dedup();
    lost.retain(|&feature| regions.binary_search(&(feature as u32 + 1)).is_err());
    note(&lost, "no triangles, for lying under later features or its own holes, or being thinner than 1/256 of a cell");
    warnings
}

/// The features with a hole that leaves the box round its shell, and with no fault that has a warning already.
fn with_stray_holes(map: &Map, faults: &[Fault]) -> Vec<usize> {
    let (mut features, mut shell) = (Vec::new(), [0.0..=0.0, 0.0..=0.0]);
    for border in &map.borders {
        let points = &map.points[border.points.clone()];
        match border.role {
            Role::Shell => {
                let [low, high] = bounds_of(points.iter().copied()).unwrap_or_default();
                shell = [0, 1].map(|axis| low[axis]..=high[axis]);
            }
            Role::Hole if !points.iter().all(|[x, y]| shell[0].contains(x) && shell[1].contains(y)) => {
                features.push(border.feature);
            }
            _ => {}
        }
    }
    features.dedup();
    features.retain(|feature| faults.binary_search_by_key(feature, |fault| fault.feature).is_err());
    features
}
