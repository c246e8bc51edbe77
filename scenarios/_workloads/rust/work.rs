//! What the behaviours' workloads are made of.

use std::sync::{mpsc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Duration;

pub(crate) use crate::meter::{self, cpu_ns, wall_ns};
pub(crate) use crate::rounds::{in_rounds, measure_round, measure_rounds, round_ns};

/// Between two readings of the clock: less often than the kernel ticks, as for `native`.
pub const TURNS: u64 = 100_000;

/// A thousand instructions for each turn. Its line is that of the call.
#[collapse_debuginfo(yes)]
macro_rules! execute {
    ($turns:expr) => {{
        let mut left: u64 = $turns;
        while left > 0 {
            unsafe { std::arch::asm!(".rept 998", "nop", ".endr") };
            left -= 1;
        }
    }};
}

pub fn setting(name: &str) -> u64 {
    let text = std::env::var(name).unwrap_or_default();
    if text.is_empty() {
        0
    } else {
        text.parse().unwrap()
    }
}

pub fn run_ns() -> u64 {
    setting("EXECUTION_TIME_SEC") * 1_000_000_000
}

#[inline(never)]
pub fn spin(nanos: u64) {
    let end = cpu_ns() + nanos;
    while cpu_ns() < end {
        execute!(TURNS);
    }
}

pub fn pause(nanos: u64) {
    thread::sleep(Duration::from_nanos(nanos));
}

pub fn start_thread(name: &str, body: impl FnOnce() + Send + 'static) -> JoinHandle<()> {
    thread::Builder::new().name(name.into()).spawn(body).unwrap()
}

pub fn join(threads: impl IntoIterator<Item = JoinHandle<()>>) {
    for thread in Vec::from_iter(threads) {
        thread.join().unwrap();
    }
}

/// Waits for a lock that another thread holds for so long.
pub fn contend(nanos: u64, part: &str) {
    static GATE: Mutex<()> = Mutex::new(());
    let (tell, is_held) = mpsc::channel();
    let holder = start_thread("holder", move || {
        let _held = GATE.lock();
        tell.send(()).unwrap();
        pause(nanos);
    });
    while is_held.try_recv().is_err() {
        thread::yield_now();
    }
    measure!(part, drop(GATE.lock()));
    join([holder]);
}
