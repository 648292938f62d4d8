//! Which of some new words take over from which of the old.

use std::collections::HashSet;

use crate::source::words::content;

/// For each old (key, words), the place of the new one that takes over from it: the one with its key, or else the one
/// in its position if as many are left on each side, or else the one that shares most words with it.
pub(super) fn align(
    old: &[(String, String)],
    new: &[(String, String)],
    may_pair: impl Fn(usize, usize) -> bool,
) -> Vec<Option<usize>> {
    let mut places = vec![None; old.len()];
    let mut free: Vec<_> = (0..new.len()).collect();
    for (at, place) in places.iter_mut().enumerate() {
        *place = free.iter().position(|&it| new[it].0 == old[at].0 && may_pair(at, it)).map(|it| free.remove(it));
    }
    let left: Vec<_> = (0..old.len()).filter(|&at| places[at].is_none()).collect();
    let is_in_order = left.len() == free.len() && left.iter().zip(&free).all(|(&at, &it)| may_pair(at, it));
    let said: Vec<_> = new.iter().map(|(_, words)| content(words)).collect();
    for &at in &left {
        let words = content(&old[at].1);
        let shared = |it: &usize| said[free[*it]].intersection(&words).count();
        let open: Vec<_> = (0..free.len()).rev().filter(|&it| may_pair(at, free[it])).collect();
        let is_the_only = left.len() == 1 && open.len() == 1;
        let closest = open.into_iter().max_by_key(shared).filter(|it| shared(it) > 0 || is_the_only);
        places[at] = if is_in_order { Some(0) } else { closest }.map(|it| free.remove(it));
    }
    places
}

/// Whether two names are of one option, which may then keep its figures: one has every word of the other, give or take
/// a slip in spelling. "Buy the Ford" is not "Buy the Kia".
pub(super) fn is_same_option(was: &str, is: &str) -> bool {
    let is_alike = |a: &String, b: &String| {
        let is_a_slip = a.chars().take(3).eq(b.chars().take(3)) && !a.contains(char::is_numeric);
        a == b || is_a_slip
    };
    let is_within = |few: &HashSet<_>, many: &HashSet<_>| {
        !few.is_empty() && few.iter().all(|word| many.iter().any(|it| is_alike(word, it)))
    };
    let (was, is) = (content(was), content(is));
    is_within(&was, &is) || is_within(&is, &was)
}
