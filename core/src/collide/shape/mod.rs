//! One shape in a scene, as a `placed` one: what a `ray` meets of it, and where a sweep does, which `clip` finds from its
//! `planes` that are in `focus`. Boxes and parts are both a `solid`.

pub(super) mod clip;
pub(super) mod focus;
pub(super) mod placed;
pub(super) mod planes;
pub(super) mod ray;
pub(super) mod solid;
