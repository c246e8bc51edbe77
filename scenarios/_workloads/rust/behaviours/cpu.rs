//! One thread spends a third of its CPU time in a() and two thirds in b().

use crate::work::*;

fn a() {
    spin(round_ns() / 3);
}

fn b() {
    spin(2 * round_ns() / 3);
}

pub fn workload() {
    measure!("a", a());
    measure!("b", b());
}
