//! Games in which a state is one heap.

use base::number::Count;
use base::words::in_words;

/// The items of `Rules` that are the same for every game played on separate heaps.
macro_rules! heap_states {
    () => {
        type State = base::number::Count;

        fn heap(&self, size: &base::number::Count) -> Option<Self::State> {
            Some(size.clone())
        }

        #[inline(always)]
        fn split(
            &self,
            heap: &Self::State,
            visit: &mut impl FnMut(&Self::State) -> engine::rules::Flow,
        ) -> engine::rules::Flow {
            if heap.is_zero() { Ok(()) } else { visit(heap) }
        }

        #[inline(always)]
        fn slot(&self, heap: &Self::State) -> Option<usize> {
            heap.index()
        }
    };
}

/// Those of `Presentation`.
macro_rules! heap_notation {
    () => {
        const HEAPS: bool = true;

        fn arguments(&self, heap: &Self::State) -> String {
            heap.to_string()
        }

        fn move_name(&self, from: &Self::State, to: &[Self::State]) -> String {
            $crate::shared::heap_states::move_name(from, to)
        }

        fn heaps(&self, heap: &Self::State) -> Option<Vec<base::number::Count>> {
            Some(vec![heap.clone()])
        }
    };
}

pub(crate) fn move_name(from: &Count, to: &[Count]) -> String {
    let taken = from.distance(&to.iter().fold(Count::ZERO, |total, heap| &total + heap));
    match to {
        [] | [_] => format!("take {taken}"),
        _ if taken.is_zero() => format!("split into {}", in_words(to)),
        _ => format!("take {taken}, leave {}", in_words(to)),
    }
}
