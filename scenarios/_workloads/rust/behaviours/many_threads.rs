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
    live(turn);
}

fn late(turn: u64) {
    live(turn);
}

pub fn workload() {
    join((0..THREADS).map(|turn| {
        let (part, body): (_, fn(u64)) = if turn < THREADS / 4 { ("early", early) } else { ("late", late) };
        start_thread(&format!("thread-{turn}"), move || measure_round(turn / 10, part, &|| body(turn)))
    }));
}
