//! A third of the time is under 8 frames of descend(), and two thirds under STACK_DEPTH.

use crate::work::*;

fn descend(frames: u64, nanos: u64) {
    if frames > 1 {
        descend(frames - 1, nanos)
    } else {
        spin(nanos)
    }
}

/// A moment 48 frames deeper still, which shows whether a `max_depth` is the true limit.
fn beyond() {
    descend(setting("STACK_DEPTH") + 48, round_ns() / 120)
}

pub fn workload() {
    measure!("shallow", descend(8, round_ns() / 3));
    measure!("deep", descend(setting("STACK_DEPTH"), 2 * round_ns() / 3));
    beyond();
}
