//! Each of WORKERS threads, or one for each core, spends a third in a() and two thirds in b().

use crate::work::*;

fn a() {
    spin(round_ns() / 3);
}

fn b() {
    spin(2 * round_ns() / 3);
}

fn work() {
    measure!("a", a());
    measure!("b", b());
}

pub fn workload() {
    let workers = match setting("WORKERS") {
        0 => std::thread::available_parallelism().unwrap().get(),
        asked => asked as usize,
    };
    join((0..workers).map(|_| start_thread("worker", || in_rounds(&work))));
}
