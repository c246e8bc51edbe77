//! One thread computes for a third of its time in a(), and sleeps for two thirds in b().

use crate::work::*;

fn a() {
    spin(part_ns());
}

fn b() {
    pause(2 * part_ns());
}

pub fn workload() {
    for _ in 0..ROUNDS {
        measure!("a", a());
        measure!("b", b());
    }
}
