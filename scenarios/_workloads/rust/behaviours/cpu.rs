//! One thread spends a third of its CPU time in a() and two thirds in b().

use crate::work::*;

fn a() {
    spin(part_ns());
}

fn b() {
    spin(2 * part_ns());
}

pub fn workload() {
    for _ in 0..ROUNDS {
        measure!("a", a());
        measure!("b", b());
    }
}
