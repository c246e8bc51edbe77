//! A quarter of the bytes are in small objects, a quarter in mixed sizes, and half in large ones.

use crate::work::*;

const SMALL: usize = 1024;
const LARGE: usize = 64 * SMALL;
const BATCH: usize = 256 * LARGE;

fn allocate(size: usize, total: usize) {
    for _ in 0..total / size {
        drop(Vec::<u8>::with_capacity(size));
    }
}

fn small() {
    allocate(SMALL, BATCH);
}

fn mixed() {
    for size in [SMALL, LARGE] {
        allocate(size, BATCH / 2);
    }
}

fn large() {
    allocate(LARGE, 2 * BATCH);
}

pub fn workload() {
    let batches = 1 + (3 * round_ns() / 1_000_000_000) as usize;
    for function in [small, mixed, large] {
        for _ in 0..batches {
            function();
            pause(10_000_000);
        }
    }
    let total = batches * BATCH;
    meter::count("small", total / SMALL, SMALL);
    meter::count("mixed", total / 2 / SMALL, SMALL);
    meter::count("mixed", total / 2 / LARGE, LARGE);
    meter::count("large", 2 * total / LARGE, LARGE);
}
