//! A fixed amount of small calls, plain loops, allocations and threads, which takes about a second.

use crate::work::*;

/// The parts take turns, so that each meets the same machine, and a rationed sampler sees them all.
const MIX_ROUNDS: usize = 8;
const CALL_TREES: usize = 163_000;
const LOOP_TURNS: u64 = 320_000;
const OBJECT_BYTES: usize = 1024;
const CHURNED: usize = 4 * 1024;
const KEPT: usize = 2 * 1024;

fn fibonacci(n: u64) -> u64 {
    if n < 2 {
        n
    } else {
        fibonacci(n - 1) + fibonacci(n - 2)
    }
}

fn calls() -> u64 {
    (0..CALL_TREES).map(|_| fibonacci(8)).sum()
}

fn r#loop(turns: u64) {
    execute!(turns);
}

fn churn() {
    for _ in 0..CHURNED {
        drop(Vec::<u8>::with_capacity(OBJECT_BYTES));
    }
}

fn keep() {
    for _ in 0..KEPT {
        Vec::<u8>::with_capacity(OBJECT_BYTES).leak();
    }
}

pub fn mix() {
    for _ in 0..MIX_ROUNDS {
        measure!("calls", meter::note("checksum", calls()));
        measure!("loop", r#loop(LOOP_TURNS));
        measure!("allocate", churn());
        measure!("allocate", keep());
    }
    let beside = |name| start_thread(name, || r#loop(LOOP_TURNS / 2));
    measure!("threads", join(["first", "second"].map(beside)));
    contend(40_000_000, "wait");
    meter::count("churned", MIX_ROUNDS * CHURNED, OBJECT_BYTES);
    meter::count("kept", MIX_ROUNDS * KEPT, OBJECT_BYTES);
}
