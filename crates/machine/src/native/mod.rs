//! Native code for a program that has run for long enough to pay for it.
#![allow(unsafe_code, reason = "calling generated code cannot be checked by the compiler")]

mod translate;

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::AtomicI64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, OnceLock};

use cranelift_codegen::Context;
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{Module, default_libcall_names};

use crate::{Exit, Host, Memory, Op, Program};

/// What compiling costs, in steps of the register machine: at the least, and for each step compiled.
const COST: [i64; 2] = [300_000, 5_000];
/// The site by which a program polls. Below it are those of the operations that have no instructions of their own.
const POLL: i64 = -1;
const CALLED: [Op; 3] = [Op::Power, Op::Gcd, Op::SquareRoot];

/// It takes the inputs, the table and its length, the marks and their number, and the caller. It gives an `Exit`.
type Entry = unsafe extern "C" fn(*const i64, *const u32, usize, *const u8, usize, *mut Caller) -> i64;

pub(crate) struct Awaited {
    steps_to_go: AtomicI64,
    /// `None` on a system that does not let a process make code. The register machine then goes on.
    native: OnceLock<Option<Native>>,
}

impl Awaited {
    pub fn new(size: usize) -> Self {
        Self { steps_to_go: (COST[0] + COST[1] * size as i64).into(), native: OnceLock::new() }
    }

    pub fn count(&self, steps: u64) {
        self.steps_to_go.fetch_sub(steps as i64, Relaxed);
    }

    #[inline]
    pub fn get(&self, program: &Program) -> Option<&Native> {
        (self.steps_to_go.load(Relaxed) <= 0).then(|| self.native.get_or_init(|| Native::of(program)).as_ref())?
    }
}

pub(crate) struct Native {
    entry: Entry,
    /// It owns the code, and is not used again until that is freed.
    module: Mutex<Option<JITModule>>,
}

impl Native {
    fn of(program: &Program) -> Option<Self> {
        let flags = [("opt_level", "speed"), ("enable_verifier", "false"), ("unwind_info", "false")];
        let mut module = JITModule::new(JITBuilder::with_flags(&flags, default_libcall_names()).ok()?);
        let ([mut of_relay, mut of_program], target) =
            ([(); 2].map(|()| module.make_context()), module.target_config());
        let define = |module: &mut JITModule, context: &mut Context| {
            let function = module.declare_anonymous_function(&context.func.signature).ok()?;
            module.define_function(function, context).ok().map(|()| function)
        };
        translate::write_relay(&mut of_relay.func, target);
        let relay = define(&mut module, &mut of_relay)?;
        let relay = module.declare_func_in_func(relay, &mut of_program.func);
        translate::translate(program, &mut of_program.func, relay, target);
        let function = define(&mut module, &mut of_program)?;
        module.finalize_definitions().ok()?;
        // SAFETY: `translate` gives the function the signature of `Entry`, in the platform's calling convention.
        let entry = unsafe { std::mem::transmute::<*const u8, Entry>(module.get_finalized_function(function)) };
        Some(Self { entry, module: Mutex::new(Some(module)) })
    }

    /// The program has counted the inputs, and found them within their bounds.
    pub fn run(&self, inputs: &[i64], Memory { table, marks }: Memory, host: &mut dyn Host) -> Exit {
        let mut caller = Caller { host, panic: None };
        let (cells, flags) = (table.as_ptr().cast(), marks.as_ptr().cast());
        // SAFETY: the code reads only the inputs and the program's constant lists, which outlive it, and tests every
        // index into those lists, the table and the marks. The last two are cells, and may be written through `&`.
        let exit = unsafe { (self.entry)(inputs.as_ptr(), cells, table.len(), flags, marks.len(), &raw mut caller) };
        if let Some(panic) = caller.panic {
            resume_unwind(panic);
        }
        [Exit::Finished, Exit::Returned, Exit::Failed][exit as usize]
    }
}

impl Drop for Native {
    fn drop(&mut self) {
        if let Some(module) = self.module.get_mut().ok().and_then(Option::take) {
            // SAFETY: a run borrows `self`, so none is under way, and `entry` goes with it.
            unsafe { module.free_memory() }
        }
    }
}

struct Caller<'a> {
    host: &'a mut dyn Host,
    /// A panic cannot pass through the generated code, so it waits here.
    panic: Option<Box<dyn Any + Send>>,
}

/// A call by the generated code, on its stack. The arguments follow it.
#[repr(C)]
struct Request<'a> {
    caller: *mut Caller<'a>,
    /// The site and the number of arguments. They become whether there is a result, and that result.
    words: [i64; 2],
}

unsafe extern "C" fn answer(request: *mut Request) {
    // SAFETY: the code has filled the request with the caller that `run` gave it, and so many arguments after it.
    let (Request { words, .. }, caller, arguments) = unsafe {
        let arguments = std::slice::from_raw_parts(request.add(1).cast::<i64>(), (*request).words[1] as usize);
        let caller = &mut *(*request).caller;
        (&mut *request, caller, arguments)
    };
    let call = || match words[0] {
        site @ 0.. => caller.host.call(site as u32, arguments),
        POLL => caller.host.may_go_on().then_some(0),
        site => CALLED[(POLL - 1 - site) as usize].apply(arguments[0], arguments[1]),
    };
    let result = catch_unwind(AssertUnwindSafe(call)).map_err(|panic| caller.panic = Some(panic)).ok().flatten();
    *words = result.map_or([0, 0], |result| [1, result]);
}
