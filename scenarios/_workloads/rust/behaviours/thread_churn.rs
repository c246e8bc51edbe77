//! Threads start one after another, and end: a light one after 200 ms, a heavy one after 400 ms.

use crate::work::*;

const LIGHT_NS: u64 = 200_000_000;

fn light() {
    measure!("light", spin(LIGHT_NS));
}

fn heavy() {
    measure!("heavy", spin(2 * LIGHT_NS));
}

pub fn workload() {
    for _ in 0..run_ns() / (3 * LIGHT_NS) {
        join([start_thread("light", light)]);
        join([start_thread("heavy", heavy)]);
    }
}
