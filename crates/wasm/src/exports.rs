//! The two functions that the page's worker calls, and the two that it supplies.

#![allow(unsafe_code, reason = "exports need fixed names, and an import is a foreign function")]

use std::cell::RefCell;
use std::time::Duration;

use bouton::Limits;

use crate::Engine;

const MEMORY: usize = 1 << 30;
const STACK: usize = 16 << 20;
const PAGE: usize = 1 << 16;

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// Reads so many bytes of UTF-8, and keeps no pointer.
    safe fn send(text: *const u8, len: usize);
    /// Milliseconds since the worker began.
    safe fn now() -> f64;
}

thread_local! {
    static REQUEST: RefCell<Vec<u8>> = RefCell::default();
    static ENGINE: RefCell<Engine> =
        Engine::new(limits()).into();
}

fn limits() -> Limits {
    let limits = Limits::default().with_memory(MEMORY, || std::arch::wasm32::memory_size::<0>() * PAGE);
    limits.with_clock(|| Duration::from_micros((now() * 1000.0) as u64))
}

/// Where to write a request of so many bytes.
#[unsafe(no_mangle)]
extern "C" fn reserve(len: usize) -> *mut u8 {
    REQUEST.with_borrow_mut(|request| {
        *request = vec![0; len];
        request.as_mut_ptr()
    })
}

/// Answers the request. After a trap the instance must be thrown away.
#[unsafe(no_mangle)]
extern "C" fn serve() {
    // The library cannot see where wasm's own stack ends, and would allocate a new one for every call of a function.
    stacker::grow(STACK, || {
        ENGINE.with_borrow_mut(|engine| engine.serve(&REQUEST.take(), &mut |reply| send(reply.as_ptr(), reply.len())));
    });
}
