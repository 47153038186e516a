#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| ado2gha::fuzz::templates(text));
