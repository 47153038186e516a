//! Spreads work over the cores.

use std::sync::OnceLock;

use rayon::prelude::*;

/// In parallel if this thread belongs to a pool. A run with one pipeline starts none.
pub fn map_all<T: Sync, R: Send + Sync>(items: &[T], map: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let results: Vec<OnceLock<R>> = items.iter().map(|_| OnceLock::new()).collect();
    for_each_index(items.len(), &|index| {
        if let (Some(item), Some(result)) = (items.get(index), results.get(index)) {
            _ = result.set(map(item));
        }
    });
    results.into_iter().filter_map(OnceLock::into_inner).collect()
}

/// Not generic, so that rayon's code is compiled once.
fn for_each_index(count: usize, work: &(dyn Fn(usize) + Sync)) {
    let is_in_a_pool = rayon::current_thread_index().is_some();
    if count > 1 && is_in_a_pool { (0..count).into_par_iter().for_each(work) } else { (0..count).for_each(work) }
}
