//! The traits for equality and order, for types that cannot derive them.

/// Implements `Eq`, `Ord` and `Hash` as those of a key: `compare_by_key!(Game, |game| &game.sides)`.
#[macro_export]
macro_rules! compare_by_key {
    ($type:ty, |$this:ident| $key:expr) => {
        impl Ord for $type {
            fn cmp(&self, other: &Self) -> std::cmp::Ordering {
                let [own, others] = [self, other].map(|$this| $key);
                own.cmp(&others)
            }
        }

        impl std::hash::Hash for $type {
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                let $this = self;
                std::hash::Hash::hash(&$key, state);
            }
        }

        $crate::compare_by_ord!($type);
    };
}

/// Implements `PartialOrd`, `PartialEq` and `Eq` to agree with the type's own `Ord`.
#[macro_export]
macro_rules! compare_by_ord {
    ($type:ty) => {
        impl PartialOrd for $type {
            fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
                Some(self.cmp(other))
            }
        }

        impl PartialEq for $type {
            fn eq(&self, other: &Self) -> bool {
                self.cmp(other).is_eq()
            }
        }

        impl Eq for $type {}
    };
}
