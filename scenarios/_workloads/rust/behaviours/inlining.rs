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
    burn(part_ns());
}

#[inline(always)]
fn b() {
    burn(2 * part_ns());
}

pub fn workload() {
    for _ in 0..ROUNDS {
        measure!("a", a());
        measure!("b", b());
    }
}
