//! A third of the time is in a() and two thirds in b(), but both are inlined, and burn() into them.

use crate::work::*;

#[inline(always)]
fn burn(nanos: u64) {
    let end = cpu_ns() + nanos;
    while cpu_ns() < end {
        execute!(TURNS);
    }
}

#[inline(always)]
fn a() {
    burn(round_ns() / 3);
}

#[inline(always)]
fn b() {
    burn(2 * round_ns() / 3);
}

pub fn workload() {
    measure!("a", a());
    measure!("b", b());
}
