pub(super) mod cut_tree;
pub(super) mod kd_forest;
pub(super) mod sharp_corners;
pub(super) mod snap_round;
