//! A third of the time is under 8 frames of descend(), and two thirds under STACK_DEPTH.

use crate::work::*;

fn descend(frames: u64, nanos: u64) {
    if frames > 1 {
        descend(frames - 1, nanos)
    } else {
        spin(nanos)
    }
}

pub fn workload() {
    measure!("shallow", descend(8, run_ns() / 3));
    measure!("deep", descend(setting("STACK_DEPTH"), 2 * run_ns() / 3));
}
