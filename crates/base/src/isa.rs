//! Choosing the instruction set at run time.
//!
//! A kernel is written in safe Rust over fixed-size arrays of up to 64 bytes, and is compiled for every instruction set
//! by being inlined into [`Isa::run`]. A few of the sequence engine's have a second form for AVX2 or AVX-512, written by
//! hand, which only a processor that has it can test.

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Isa(Level);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Level {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl Isa {
    const PORTABLE: Self = Self(Level::Portable);

    /// The instruction sets of this processor, slowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        #[cfg(target_arch = "x86_64")]
        let vector = {
            use std::arch::is_x86_feature_detected as has;
            let avx2 = has!("avx2") && has!("bmi1") && has!("bmi2") && has!("popcnt");
            let avx512 = avx2 && has!("avx512f") && has!("avx512bw") && has!("avx512vl");
            // These count and reverse the bits of each lane, and pick lanes out. Processors have them from 2019 on.
            let avx512 = avx512 && has!("avx512vpopcntdq") && has!("gfni") && has!("avx512vbmi") && has!("avx512vbmi2");
            [avx2.then_some(Self(Level::Avx2)), avx512.then_some(Self(Level::Avx512))]
        };
        #[cfg(not(target_arch = "x86_64"))]
        let vector = [None];
        [Self::PORTABLE].into_iter().chain(vector.into_iter().flatten())
    }

    pub fn best() -> Self {
        Self::available().last().unwrap_or(Self::PORTABLE)
    }

    /// Whether the lanes of a vector can each be shifted by their own count.
    pub fn shifts_lanes(self) -> bool {
        self != Self::PORTABLE || cfg!(target_arch = "aarch64")
    }

    #[cfg(target_arch = "x86_64")]
    pub fn has_avx2(self) -> bool {
        self != Self::PORTABLE
    }

    pub fn has_avx512(self) -> bool {
        #[cfg(target_arch = "x86_64")]
        return self.0 == Level::Avx512;
        #[cfg(not(target_arch = "x86_64"))]
        false
    }

    /// Runs `kernel`, compiled for this instruction set as far as it is `#[inline(always)]`.
    #[inline(always)]
    #[allow(unsafe_code, reason = "only the processor can tell whether vector instructions may run")]
    pub fn run<R>(self, kernel: impl FnOnce() -> R) -> R {
        match self.0 {
            Level::Portable => portable(kernel),
            // SAFETY: only `available` makes this level, after it has detected these features.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => unsafe { avx2(kernel) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => unsafe { avx512(kernel) },
        }
    }
}

#[inline(never)]
fn portable<R>(kernel: impl FnOnce() -> R) -> R {
    kernel()
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn avx2<R>(kernel: impl FnOnce() -> R) -> R {
    kernel()
}

#[cfg(target_arch = "x86_64")]
#[target_feature(
    enable = "avx2,bmi1,bmi2,popcnt,avx512f,avx512bw,avx512vl,avx512vpopcntdq,gfni,avx512vbmi,avx512vbmi2"
)]
fn avx512<R>(kernel: impl FnOnce() -> R) -> R {
    kernel()
}
