//! Finds where a clip's bodies jump, which the clip does not list.

use gabion_core::motion::Clip;
use gabion_formats::motion::Pose;

/// Two poses that are each within the bounds of one place may be this many bounds apart.
const STILL_BOUNDS: f64 = 2.0;

/// The ticks of the keys before which a body stands still, and at which it is somewhere else.
pub fn jump_ticks(clip: &Clip<'_>, body: u32) -> impl Iterator<Item = i64> {
    let pose = move |tick| {
        let pose = clip.sample::<f32>(body, tick).ok().filter(|pose| pose.present)?;
        Some(Pose { position: pose.position.map(f64::from), rotation: pose.rotation.map(f64::from) })
    };
    let bounds = [clip.position_error(), clip.rotation_error()].map(|bound| STILL_BOUNDS * f64::from(bound));
    clip.position_keys(body).filter(move |&tick| {
        let Some((before, after)) = pose(tick - 1).zip(pose(tick)) else { return false };
        before.error(&after).into_iter().zip(bounds).any(|(error, bound)| error > bound)
            && pose(tick - 2) == Some(before)
    })
}
