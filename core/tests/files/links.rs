//! Investigations in a link's fragment.

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use confidence_core::{
    fingerprint,
    format::{ImportError, link},
    log::Investigation,
};

use crate::{examples, shared};

#[test]
fn a_link_opens_to_the_graph_of_the_file_for_sharing() {
    let original = shared(&examples::choice());
    let fragment = link::encode(&original).unwrap();
    assert!(link::holds_investigation(&fragment) && !link::holds_investigation("#settings"));
    assert_eq!(link::decode(&format!("#{fragment}")).unwrap().graph(), original.investigation().graph());
}

#[test]
fn a_link_that_is_cut_or_altered_is_refused() {
    let fragment = link::encode(&shared(&examples::cause())).unwrap();
    for place in (link::PREFIX.len()..fragment.len() - 1).step_by(41) {
        let mut altered = fragment.clone();
        altered.replace_range(place..=place, if &fragment[place..=place] == "A" { "B" } else { "A" });
        assert_eq!(link::decode(&fragment[..place]).unwrap_err(), ImportError::BadLink);
        assert_eq!(link::decode(&altered).unwrap_err(), ImportError::BadLink);
    }
}

#[test]
fn size_is_bounded_both_ways() {
    let mut large = Investigation::default();
    large.say(&(0..5000_u32).map(|n| fingerprint(&n.to_le_bytes())).collect::<String>(), None, 0);
    assert_eq!(link::encode(&shared(&large)), Err(link::TooLargeForLink));
    let swelling = BASE64_URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec_zlib(&vec![b' '; 3_000_000], 6));
    assert_eq!(link::decode(&format!("{}{swelling}", link::PREFIX)).unwrap_err(), ImportError::LinkTooLarge);
}
