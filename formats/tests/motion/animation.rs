//! Frames as a glTF animation.

use gabion_formats::motion::Pose;
use gabion_formats::motion::animation::Animation;
use gltf::animation::util::ReadOutputs;

use crate::about_z;

#[test]
fn an_animation_opens_in_the_gltf_crate() {
    let mut animation = Animation::new(2, true);
    for frame in 0..40 {
        let time = f64::from(frame);
        animation
            .push(100.0 + time, &[Some(about_z(0.5 * time, [1.0, 2.0, 3.0])), (frame >= 10).then_some(Pose::IDENTITY)]);
    }
    let mut bytes = Vec::new();
    animation.write(&mut bytes, 1.0).unwrap();
    let mut again = Vec::new();
    animation.finish(&mut again, 1.0).unwrap();
    assert_eq!(again, bytes);
    let file = gltf::Gltf::from_slice(&bytes).unwrap();
    let channels = Vec::from_iter(file.animations().next().unwrap().channels());
    assert_eq!(channels.len(), 5);
    for channel in channels {
        let reader = channel.reader(|_| file.blob.as_deref());
        let times = Vec::from_iter(reader.read_inputs().unwrap());
        match (channel.target().node().name().unwrap(), reader.read_outputs().unwrap()) {
            ("body 0", ReadOutputs::Translations(values)) => {
                assert_eq!((times, Vec::from_iter(values)), (vec![0.0, 39.0], vec![[1.0, 3.0, -2.0]; 2]));
            }
            ("body 0", ReadOutputs::Rotations(values)) => {
                let is_on_course = |(time, [_, y, _, w]): (&f32, [f32; 4])| {
                    (y - (time / 4.0).sin()).hypot(w - (time / 4.0).cos()) < 1e-6
                };
                assert!(times.len() == 40 && times.iter().zip(values.into_f32()).all(is_on_course));
            }
            ("body 1", ReadOutputs::Scales(values)) => {
                assert_eq!(
                    (times, Vec::from_iter(values.map(|scale| scale[0]))),
                    (vec![0.0, 10.0, 39.0], vec![0.0, 1.0, 1.0])
                );
                assert_eq!(channel.sampler().interpolation(), gltf::animation::Interpolation::Step);
            }
            _ => assert_eq!(times, [10.0, 39.0]),
        }
    }
}
