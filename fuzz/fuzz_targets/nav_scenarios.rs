#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match gabion_formats::nav::parse_scenarios(bytes) {
        Ok(scenarios) => assert!(scenarios.iter().filter_map(|scenario| scenario.optimal_length).all(f64::is_finite)),
        Err(error) => assert!(error.to_string().starts_with("line ")),
    }
});
