//! The quantities in any text are verbatim parts of it, in order, and can be shown.

#![no_main]

use confidence_core::quantity;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut start = 0;
    for found in quantity::parse(text) {
        assert_eq!(text[found.range.clone()], found.span);
        // The two figures of "up from 5 to 7%" share one span.
        assert!(start <= found.range.start && !found.span.is_empty());
        assert!(found.amount.low <= found.amount.high);
        assert!(!found.amount.to_string().is_empty());
        start = found.range.start;
    }
    quantity::numbers(text);
});
