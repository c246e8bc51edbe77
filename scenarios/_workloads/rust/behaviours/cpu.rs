//! One thread spends a third of its CPU time in a() and two thirds in b().
//! Its functions keep their frames when it is built for release.

use std::hint::black_box;

use crate::work::*;

#[inline(never)]
fn a() {
    spin(round_ns() / 3);
    black_box(());
}

#[inline(never)]
fn b() {
    spin(2 * round_ns() / 3);
    black_box(());
}

#[inline(never)]
pub fn workload() {
    measure!("a", a());
    measure!("b", b());
}
