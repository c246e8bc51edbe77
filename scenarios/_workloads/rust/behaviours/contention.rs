//! One thread waits for a lock that another holds: 40 ms in short_wait(), 80 ms in long_wait().

use crate::work::*;

const SHORT_NS: u64 = 40_000_000;

fn short_wait() {
    contend(SHORT_NS, "short");
}

fn long_wait() {
    contend(2 * SHORT_NS, "long");
}

pub fn workload() {
    for _ in 0..round_ns().div_ceil(3 * SHORT_NS) {
        short_wait();
        long_wait();
    }
}
