//! A hundred threads live for the whole run, and each computes once, in its own turn.
//!
//! The first quarter do so in early(), and the rest in late().

use crate::work::*;

const THREADS: u64 = 100;

fn live(turn: u64) {
    let turn_ns = run_ns() / THREADS;
    pause(turn * turn_ns);
    spin(turn_ns * 8 / 10);
    pause((THREADS - 1 - turn) * turn_ns);
}

fn early(turn: u64) {
    measure!("early", live(turn));
}

fn late(turn: u64) {
    measure!("late", live(turn));
}

pub fn workload() {
    join((0..THREADS).map(|turn| {
        let body = if turn < THREADS / 4 { early } else { late };
        start_thread(&format!("thread-{turn}"), move || body(turn))
    }));
}
