//! Three functions allocate 96 MiB each. One keeps all of it, one half, and one nothing.

use crate::work::*;

const SIZE: usize = 2048;
const COUNT: usize = (96 << 20) / SIZE;

type Objects = Vec<Vec<u8>>;

fn allocate(objects: &mut Objects) {
    for _ in 0..COUNT {
        objects.push(Vec::with_capacity(SIZE));
    }
}

fn keep_none(objects: &mut Objects) {
    allocate(objects);
    objects.clear();
}

fn keep_half(objects: &mut Objects) {
    allocate(objects);
    objects.truncate(COUNT / 2);
}

fn keep_all(objects: &mut Objects) {
    allocate(objects);
}

pub fn workload() {
    // Later objects take the addresses of freed ones, which a profiler must not confuse.
    for function in [keep_none, keep_half, keep_all] {
        let mut objects = Vec::with_capacity(COUNT);
        function(&mut objects);
        objects.leak();
    }
    meter::count("half", COUNT / 2, SIZE);
    meter::count("all", COUNT, SIZE);
}
