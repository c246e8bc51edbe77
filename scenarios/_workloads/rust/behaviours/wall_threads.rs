//! Three threads sleep, one of them half as long as the others.

use crate::work::*;

fn main_nap() {
    pause(run_ns());
}

fn long_nap() {
    measure!("long", pause(run_ns()));
}

fn short_nap() {
    measure!("short", pause(run_ns() / 2));
}

pub fn workload() {
    let threads = [start_thread("long", long_nap), start_thread("short", short_nap)];
    measure!("main", main_nap());
    join(threads);
}
