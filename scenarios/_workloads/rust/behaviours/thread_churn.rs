//! Threads start one after another, and end: a light one after 200 ms, a heavy one after 400 ms.

use crate::work::*;

const LIGHT_NS: u64 = 200_000_000;

fn light() {
    spin(LIGHT_NS);
}

fn heavy() {
    spin(2 * LIGHT_NS);
}

pub fn workload() {
    for turn in 0..run_ns() / (3 * LIGHT_NS) {
        join([start_thread("light", move || measure_round(turn, "light", &light))]);
        join([start_thread("heavy", move || measure_round(turn, "heavy", &heavy))]);
    }
}
