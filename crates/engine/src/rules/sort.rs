//! Sorting for code that is compiled for each ruleset, where a copy of the library's sort would be most of it.

use std::cmp::Ordering;

pub fn sort<T: Ord>(items: &mut [T]) {
    if items.len() > 16 {
        return permute(&mut order(items.len(), &|a, b| items[a].cmp(&items[b])), &mut |a, b| items.swap(a, b));
    }
    for unsorted in 1..items.len() {
        let mut at = unsorted;
        while at > 0 && items[at - 1] > items[at] {
            items.swap(at - 1, at);
            at -= 1;
        }
    }
}

fn order(len: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order: Vec<_> = (0..len).collect();
    order.sort_unstable_by(|&a, &b| compare(a, b));
    order
}

/// Brings the item at `order[index]` to each `index`, cycle by cycle.
fn permute(order: &mut [usize], swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..order.len() {
        let mut at = start;
        while order[at] != start {
            swap(at, order[at]);
            at = std::mem::replace(&mut order[at], at);
        }
        order[at] = at;
    }
}

#[test]
fn it_agrees_with_the_library() {
    for len in 0..60u64 {
        let mut items: Vec<_> = (0..len).map(|index| (index * index * 7919 + len) % 41).collect();
        let expected = itertools::sorted(items.clone()).collect::<Vec<_>>();
        sort(&mut items);
        assert_eq!(items, expected);
    }
}
