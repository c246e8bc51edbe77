//! A third of each cycle is spent in a() and the rest in b(). First comes a control, whose cycle no
//! sampler falls in step with. Then round n, under n frames of lap(), has cycles of the sampler's
//! own period, shifted by n * 7/16 of it.

use crate::work::*;

const LAPS: u64 = 16;
const CYCLES: u64 = 30;

fn until(end: u64) {
    while wall_ns() < end {
        execute!(30);
    }
}

fn a(start: u64, cycle: u64) {
    until(start + cycle / 3);
}

fn b(start: u64, cycle: u64) {
    until(start + cycle);
}

fn lap(frames: u64, first: u64, period: u64) {
    if frames > 1 {
        return lap(frames - 1, first, period);
    }
    until(first);
    for start in (first..first + CYCLES * period).step_by(period as usize) {
        a(start, period);
        b(start, period);
    }
}

pub fn workload() {
    let period = setting("SAMPLING_PERIOD_NS");
    let meter = meter::Meter::start();
    let cycle = period * 1618 / 1000;
    let first = wall_ns();
    for start in (first..first + run_ns()).step_by(cycle as usize) {
        a(start, cycle);
        b(start, cycle);
    }
    let origin = wall_ns();
    for n in 1..=LAPS {
        lap(n, origin + (n - 1) * CYCLES * period + n * 7 * period / LAPS, period);
    }
    meter.stop("all");
}
