//! One run's JavaScript, within its limits of time and memory.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use rquickjs::{Context, Function, Object, Persistent, Runtime};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::AllowedHosts;

const MAX_MEGABYTES: usize = 64;
const MAX_STACK_BYTES: usize = 400_000;
const STOP_POLL: Duration = Duration::from_millis(20);
/// Each script gets a function of its own, so that two may declare the same name.
const IN_A_FUNCTION: &str = "(function () { return eval(arguments[0]); })";

/// Scripts share their `output` for as long as it lives.
pub struct Engine {
    prelude: Persistent<Object<'static>>,
    context: Context,
    call: Rc<RefCell<Option<Call>>>,
    is_interrupted: Arc<AtomicBool>,
    log: RefCell<Vec<String>>,
}

#[derive(Serialize)]
pub struct Variable {
    pub value: String,
    pub is_secret: bool,
}

#[derive(Debug, Deserialize)]
pub struct Value {
    /// `None` unless it is a text, a number, a truth or a pattern.
    pub text: Option<String>,
    /// For messages, such as "undefined" or "an object".
    pub kind: String,
    pub is_true: bool,
    /// It is a `RegExp`, and `text` is its source.
    pub is_pattern: bool,
    pub is_secret: bool,
    /// The first name that it used which has no value.
    pub unknown_name: Option<String>,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Error {
    #[error("the script failed: {0}")]
    Thrown(String),
    #[error("the script did not end within {0:.0?}. Fix its loop, or raise the step's `timeout`")]
    OutOfTime(Duration),
    #[error("the script needs more than its {MAX_MEGABYTES} MB of memory. Keep less")]
    OutOfMemory,
    #[error("the run was stopped")]
    Stopped,
}

type Lookup = dyn Fn(&str) -> Option<Variable>;

/// What the script that is running may ask for.
struct Call {
    lookup: Box<Lookup>,
    deadline: Instant,
}

/// As `prelude.js` gives it.
#[derive(Deserialize)]
struct Ending {
    result: Result<Value, String>,
    log: Vec<String>,
}

impl Engine {
    pub fn new(hosts: AllowedHosts) -> Result<Self, Error> {
        Self::start(hosts).map_err(|error| Error::Thrown(error.to_string()))
    }

    fn start(hosts: AllowedHosts) -> rquickjs::Result<Self> {
        let (runtime, is_interrupted) = (Runtime::new()?, Arc::new(AtomicBool::new(false)));
        runtime.set_memory_limit(MAX_MEGABYTES << 20);
        runtime.set_max_stack_size(MAX_STACK_BYTES);
        let flag = is_interrupted.clone();
        runtime.set_interrupt_handler(Some(Box::new(move || flag.load(Ordering::Relaxed))));

        let (context, call) = (Context::full(&runtime)?, Rc::new(RefCell::new(None::<Call>)));
        let (for_lookup, for_send) = (call.clone(), call.clone());
        let lookup = move |name: String| {
            json!(for_lookup.borrow().as_ref().and_then(|call| (call.lookup)(&name))).to_string()
        };
        let send = move |request: String| {
            let left = for_send
                .borrow()
                .as_ref()
                .map(|call| call.deadline.saturating_duration_since(Instant::now()));
            let request = serde_json::from_str(&request)
                .map_err(|_| "a request needs an address, and texts for its headers and its body".to_owned());
            json!(request.and_then(|request| hosts.send(request, left.unwrap_or_default()))).to_string()
        };
        let prelude = context.with(|context| {
            let function = |source: &str| context.eval::<Function, _>(source);
            let host = (Function::new(context.clone(), lookup)?, Function::new(context.clone(), send)?);
            let prelude: Object =
                function(include_str!("prelude.js"))?.call((function(IN_A_FUNCTION)?, host.0, host.1))?;
            rquickjs::Result::Ok(Persistent::save(&context, prelude))
        })?;
        Ok(Self { prelude, context, call, is_interrupted, log: RefCell::default() })
    }

    /// The value of the last statement. `lookup` gives the test's variables.
    pub fn evaluate(
        &self,
        source: &str,
        lookup: Box<Lookup>,
        limit: Duration,
        stop: &AtomicBool,
    ) -> Result<Value, Error> {
        let (deadline, is_interrupted) = (Instant::now() + limit, &*self.is_interrupted);
        self.call.replace(Some(Call { lookup, deadline }));
        is_interrupted.store(false, Ordering::Relaxed);
        let ending = std::thread::scope(|scope| {
            let (_running, ended) = mpsc::sync_channel::<()>(0);
            scope.spawn(move || {
                while ended.recv_timeout(STOP_POLL) == Err(RecvTimeoutError::Timeout) {
                    is_interrupted
                        .store(stop.load(Ordering::Relaxed) || Instant::now() > deadline, Ordering::Relaxed);
                }
            });
            self.run(source)
        });
        match ending.and_then(|ending| serde_json::from_str(&ending).ok()) {
            _ if stop.load(Ordering::Relaxed) => Err(Error::Stopped),
            _ if is_interrupted.load(Ordering::Relaxed) => Err(Error::OutOfTime(limit)),
            None => Err(Error::OutOfMemory),
            Some(Ending { result, log }) => {
                self.log.borrow_mut().extend(log);
                result.map_err(|why| {
                    if why.contains("out of memory") { Error::OutOfMemory } else { Error::Thrown(why) }
                })
            }
        }
    }

    /// What scripts have given to `console.log` since the last call.
    pub fn take_log(&self) -> Vec<String> {
        self.log.take()
    }

    /// `None` if it was cut short.
    fn run(&self, source: &str) -> Option<String> {
        self.context.with(|context| {
            let prelude = self.prelude.clone().restore(&context).ok()?;
            let call = |name: &str| {
                let result = prelude
                    .get::<_, Function>(name)
                    .and_then(|function| function.call::<_, Option<String>>((source,)));
                result.map_err(|_| drop(context.catch())).ok()
            };
            call("begin")?;
            context.drain_jobs().ok()?;
            call("end")?
        })
    }
}

#[cfg(test)]
mod tests;
