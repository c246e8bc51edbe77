//! ping() and pong() call each other 20 frames deep and return at once, over and over.

use crate::work::*;

fn ping(frames: u32) {
    if frames > 1 {
        pong(frames - 1);
    }
}

fn pong(frames: u32) {
    if frames > 1 {
        ping(frames - 1);
    }
}

fn a() {
    let end = cpu_ns() + run_ns();
    while cpu_ns() < end {
        // Not a range, whose iterator is a call here.
        let mut left = 200_000;
        while left > 0 {
            ping(20);
            left -= 1;
        }
    }
}

pub fn workload() {
    measure!("a", a());
}
