//! Giving memory back. A budget counts all that the process holds, so what is freed must leave it.

/// Frees the tables, unless a call is under way. Says whether it did.
pub fn forget() -> bool {
    let forgotten = crate::SESSION.forget();
    give_back();
    forgotten
}

/// glibc keeps freed blocks for itself, and every later call would find the budget spent.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code, reason = "it calls the C library")]
fn give_back() {
    // SAFETY: `malloc_trim` touches only free blocks, under the allocator's own locks.
    unsafe { libc::malloc_trim(0) };
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
fn give_back() {}
