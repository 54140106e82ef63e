//! Sorting in place, without recursion or a panic path.

/// Sorts by heapsort, or by insertion when the slice is short. Equal items may change places.
pub(crate) fn sort_by<T: Copy>(items: &mut [T], mut less: impl FnMut(&T, &T) -> bool) {
    if items.len() <= 16 {
        return insertion_sort(items, less);
    }
    let (mut unheaped, mut unsorted) = (items.len() / 2, items.len());
    while let Some(heap @ [_, _, ..]) = items.get_mut(..unsorted) {
        if unheaped > 0 {
            unheaped -= 1;
        } else if let [largest, .., last] = heap {
            core::mem::swap(largest, last);
            unsorted -= 1;
        }
        sift_down(heap.get_mut(..unsorted).unwrap_or_default(), unheaped, &mut less);
    }
}

fn insertion_sort<T: Copy>(items: &mut [T], mut less: impl FnMut(&T, &T) -> bool) {
    for end in 1..items.len() {
        let mut head = items.get_mut(..=end).unwrap_or_default();
        while let [.., before, item] = head
            && less(item, before)
        {
            core::mem::swap(before, item);
            head = head.split_last_mut().map_or(&mut [], |(_, rest)| rest);
        }
    }
}

fn sift_down<T: Copy>(heap: &mut [T], mut parent: usize, less: &mut impl FnMut(&T, &T) -> bool) {
    let Some(&item) = heap.get(parent) else { return };
    while let Some(left) = heap.get(2 * parent + 1) {
        // By arithmetic, since a branch on the larger child is wrong half the time.
        let child = 2 * parent + 1 + usize::from(heap.get(2 * parent + 2).is_some_and(|right| less(left, right)));
        let Some(&larger) = heap.get(child) else { break };
        let Some(slot) = heap.get_mut(parent).filter(|_| less(&item, &larger)) else { break };
        (*slot, parent) = (larger, child);
    }
    if let Some(slot) = heap.get_mut(parent) {
        *slot = item;
    }
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use super::*;
    use crate::math::hash::Random;

    #[test]
    fn sorts_as_the_standard_library_does() {
        let mut random = Random::new(1);
        for len in 0..200 {
            let mut ours: Vec<u32> = (0..len).map(|_| random.below(50)).collect();
            let mut theirs = ours.clone();
            sort_by(&mut ours, |a, b| a < b);
            theirs.sort_unstable();
            assert_eq!(ours, theirs);
        }
    }
}
