//! A third of the time is on one line of hot(), under a(), and two thirds on the next, under b().

use crate::work::*;

fn hot(first: u64, second: u64) {
    execute!(first); // @first
    execute!(second); // @second
}

fn a() {
    let end = cpu_ns() + part_ns();
    while cpu_ns() < end {
        hot(TURNS, 0); // @a_hot
    }
}

fn b() {
    let end = cpu_ns() + 2 * part_ns();
    while cpu_ns() < end {
        hot(0, TURNS); // @b_hot
    }
}

pub fn workload() {
    for _ in 0..ROUNDS {
        measure!("a", a()); // @workload_a
        measure!("b", b()); // @workload_b
    }
}
