#![no_main]

libfuzzer_sys::fuzz_target!(|input: &str| promshift::fuzzing::promql(input));
