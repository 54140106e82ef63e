#![no_main]

use gabion_formats::motion::contacts::Contacts;
use gabion_formats::motion::settings::Settings;
use gabion_formats::motion::{Identity, Order, Pose, Recording, csv};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(settings) = Settings::parse(bytes) {
        let _ = (settings.order(), settings.key_files(0));
    }
    let _ = Contacts::parse(bytes, &Recording::new(vec![0.0, 1.0, 3.0], vec![Some(Pose::IDENTITY); 6]).unwrap());
    let named = b"t,body,x,y,z,qx,qy,qz,qw\n0,crate,0,0,0,0,0,0,1\n1,7,0,0,0,0,0,0,1\n1,0,0,0,0,0,0,0,1";
    let _ = Contacts::parse(bytes, &csv::parse(named, Order::RotationFirst).unwrap());

    // A table that is accepted survives being written.
    let Ok(recording) = csv::parse(bytes, Order::RotationFirst) else { return };
    let mut written = Vec::new();
    let bodies = Vec::from_iter((0..recording.bodies() as u64).map(Identity::unnamed));
    let mut writer = csv::Writer::new(&bodies, false, Order::PositionFirst);
    for (time, poses) in recording.frames() {
        writer.write_frame(&mut written, time, &Pose::present(poses)).unwrap();
    }
    assert_eq!(csv::parse(&written, Order::RotationFirst).unwrap(), recording);
});
