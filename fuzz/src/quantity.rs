//! The quantities in any text are verbatim parts of it, in order, and can be shown.

#![no_main]

use confidence_core::quantity;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut end = 0;
    for found in quantity::parse(text) {
        assert_eq!(text[found.range.clone()], found.span);
        assert!(end <= found.range.start && !found.span.is_empty());
        assert!(found.amount.low <= found.amount.high);
        assert!(!found.amount.to_string().is_empty());
        end = found.range.end;
    }
    quantity::numbers(text);
});
