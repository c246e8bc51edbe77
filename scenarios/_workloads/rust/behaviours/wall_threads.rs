//! Three threads sleep, one of them half as long as the others.

use crate::work::*;

fn main_nap() {
    pause(round_ns());
}

fn long_nap() {
    pause(round_ns());
}

fn short_nap() {
    pause(round_ns() / 2);
}

pub fn workload() {
    let threads = [
        start_thread("long", || measure_rounds("long", &long_nap)),
        start_thread("short", || measure_rounds("short", &short_nap)),
    ];
    measure_rounds("main", &main_nap);
    join(threads);
}
