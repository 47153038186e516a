//! Puts things in steps, so that each comes after all that it needs.

use crate::base::collections::HashMap;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    /// From 1.
    pub step: usize,
    /// It needs itself by way of others, which share its step.
    pub is_in_circle: bool,
}

/// `needs` has, for each thing, the places of those that it needs.
pub fn places(needs: &[Vec<usize>]) -> Vec<Place> {
    let needs_of = |thing: usize| needs.get(thing).map_or(&[][..], Vec::as_slice);
    let mut placed: HashMap<usize, Place> = HashMap::default();
    for group in groups(needs) {
        let earlier = group.iter().flat_map(|thing| needs_of(*thing)).filter_map(|needed| placed.get(needed));
        let place =
            Place { step: earlier.map(|place| place.step).max().unwrap_or(0) + 1, is_in_circle: group.len() > 1 };
        placed.extend(group.into_iter().map(|thing| (thing, place)));
    }
    (0..needs.len()).map(|thing| placed.get(&thing).copied().unwrap_or_default()).collect()
}

/// The groups of things that all need each other, each after those that it needs. This is Kosaraju's algorithm.
fn groups(needs: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let mut users: Vec<Vec<usize>> = vec![Vec::new(); needs.len()];
    for (user, needed) in needs.iter().enumerate().flat_map(|(user, all)| all.iter().map(move |one| (user, *one))) {
        users.get_mut(needed).into_iter().for_each(|users| users.push(user));
    }
    let mut seen = vec![false; needs.len()];
    let by_end: Vec<usize> = (0..needs.len()).flat_map(|start| reach(&users, start, &mut seen)).collect();
    seen.fill(false);
    by_end.into_iter().rev().map(|start| reach(needs, start, &mut seen)).filter(|group| !group.is_empty()).collect()
}

/// What `start` leads to that was not seen before, each after all that it leads to.
fn reach(edges: &[Vec<usize>], start: usize, seen: &mut [bool]) -> Vec<usize> {
    let mut enter = |thing: usize| {
        let is_new = !std::mem::replace(seen.get_mut(thing)?, true);
        Some((thing, edges.get(thing)?.iter())).filter(|_| is_new)
    };
    let (mut trail, mut ended) = (Vec::from_iter(enter(start)), Vec::new());
    while let Some((thing, onward)) = trail.last_mut() {
        match onward.next() {
            Some(next) => trail.extend(enter(*next)),
            None => {
                ended.push(*thing);
                trail.pop();
            }
        }
    }
    ended
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_circle_shares_a_step_between_what_it_needs_and_what_needs_it() {
        let found = places(&[vec![1], vec![2], vec![1, 3], vec![], vec![4], vec![0, 3]]);
        let found: Vec<(usize, bool)> = found.iter().map(|place| (place.step, place.is_in_circle)).collect();
        assert_eq!(found, [(3, false), (2, true), (2, true), (1, false), (1, false), (4, false)]);
    }

    #[test]
    fn a_long_chain_needs_no_deep_stack() {
        let needs: Vec<Vec<usize>> = (1..50_000).map(|next| vec![next]).chain([Vec::new()]).collect();
        assert_eq!(places(&needs)[0].step, 50_000);
    }
}
