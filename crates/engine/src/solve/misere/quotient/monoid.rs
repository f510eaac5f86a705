//! A finite commutative monoid in which some elements are losing.

use crate::rules::Flow;
use crate::solve::misere::effort::Effort;

pub type Element = u32;
pub const IDENTITY: Element = 0;

pub struct Monoid {
    products: Vec<Element>,
    losing: Vec<bool>,
}

impl Monoid {
    pub(super) fn trivial() -> Self {
        Self { products: vec![IDENTITY], losing: vec![false] }
    }

    /// `steps` has a row for each element: its product with each generator. Elements are numbered as they first appear.
    pub(super) fn generated(steps: &[Element], losing: Vec<bool>, effort: &Effort) -> Flow<Self> {
        let order = losing.len();
        let generators = steps.len() / order;
        effort.spend(order.saturating_mul(order) / 16)?;
        effort.limits.ensure_room::<Element>(order.saturating_mul(order))?;
        let mut products = Vec::with_capacity(order * order);
        products.extend(0..order as Element);
        for (at, &product) in steps.iter().enumerate() {
            if product as usize * order == products.len() {
                effort.limits.check()?;
                let (factor, generator) = (at / generators, at % generators);
                for other in 0..order {
                    products.push(steps[products[factor * order + other] as usize * generators + generator]);
                }
            }
        }
        Ok(Self { products, losing })
    }

    pub fn order(&self) -> usize {
        self.losing.len()
    }

    pub fn elements(&self) -> std::ops::Range<Element> {
        0..self.order() as Element
    }

    /// The products of `x` with each element in turn.
    #[inline]
    pub fn multiples(&self, x: Element) -> &[Element] {
        &self.products[x as usize * self.order()..][..self.order()]
    }

    #[inline]
    pub fn times(&self, x: Element, y: Element) -> Element {
        self.multiples(x)[y as usize]
    }

    pub fn product(&self, factors: impl IntoIterator<Item = Element>) -> Element {
        factors.into_iter().fold(IDENTITY, |product, factor| self.times(product, factor))
    }

    /// Whether it is a P-element: the mover loses its positions.
    #[inline]
    pub fn is_losing(&self, x: Element) -> bool {
        self.losing[x as usize]
    }

    pub fn losing(&self) -> impl Iterator<Item = Element> {
        self.elements().filter(|&x| self.is_losing(x))
    }
}
