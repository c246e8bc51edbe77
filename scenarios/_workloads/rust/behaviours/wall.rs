//! One thread computes for a third of its time in a(), and sleeps for two thirds in b().

use crate::work::*;

fn a() {
    spin(round_ns() / 3);
}

fn b() {
    pause(2 * round_ns() / 3);
}

pub fn workload() {
    measure!("a", a());
    measure!("b", b());
}
