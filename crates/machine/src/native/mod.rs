//! Native code for a program that has run for long enough to pay for it.
#![allow(unsafe_code, reason = "calling generated code cannot be checked by the compiler")]

mod translate;

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::AtomicI64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, OnceLock};

use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{Module, default_libcall_names};

use crate::{Exit, Host, Memory, Op, Program};

/// What compiling costs, in steps of the register machine: at the least, and for each step compiled.
const COST: [i64; 2] = [300_000, 5_000];
/// A call gives this to make the program fail.
const FAILURE: i64 = i64::MIN;
/// The site by which a program polls.
const POLL: u64 = u64::MAX;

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
        let mut context = module.make_context();
        translate::translate(program, &mut context.func, module.target_config());
        let function = module.declare_anonymous_function(&context.func.signature).ok()?;
        module.define_function(function, &mut context).ok()?;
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

unsafe extern "C" fn call_host(caller: *mut Caller, site: u64, arguments: *const i64, len: usize) -> i64 {
    // SAFETY: the code passes on the caller that `run` gave it, and a slot of its stack that it has filled to `len`.
    let (caller, arguments) = unsafe { (&mut *caller, std::slice::from_raw_parts(arguments, len)) };
    let call =
        || if site == POLL { caller.host.may_go_on().then_some(0) } else { caller.host.call(site as u32, arguments) };
    catch_unwind(AssertUnwindSafe(call)).map_err(|panic| caller.panic = Some(panic)).ok().flatten().unwrap_or(FAILURE)
}

/// The operations that are not worth instructions of their own.
const CALLED: [Op; 3] = [Op::Power, Op::Gcd, Op::SquareRoot];

extern "C" fn call_op(op: usize, a: i64, b: i64) -> i64 {
    CALLED[op].apply(a, b).unwrap_or(FAILURE)
}
