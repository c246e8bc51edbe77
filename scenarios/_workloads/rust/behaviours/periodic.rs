//! Of each of the sampler's periods, the first third is spent in a() and the rest in b().

use crate::work::*;

fn until(end: u64) {
    while wall_ns() < end {
        execute!(30);
    }
}

fn a(start: u64, period: u64) {
    until(start + period / 3);
}

fn b(start: u64, period: u64) {
    until(start + period);
}

pub fn workload() {
    let period = setting("SAMPLING_PERIOD_NS");
    let meter = meter::Meter::start();
    let first = wall_ns();
    for start in (first..first + run_ns()).step_by(period as usize) {
        a(start, period);
        b(start, period);
    }
    meter.stop("all");
}
