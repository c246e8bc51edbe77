//! A third of each cycle is spent in a() and the rest in b(). First comes a control, whose cycle no
//! sampler falls in step with. Then lap n, under n frames of lap(), has cycles of the sampler's
//! own period, shifted by n * 7/16 of it. Those go by the clock of the mode.

use crate::work::*;

const LAPS: u64 = 16;
const CYCLES: u64 = 30;

/// Reading the CPU clock is a system call, so each cycle reads it once, and spins on the wall clock.
fn on_wall(at: u64, now: fn() -> u64) -> u64 {
    let clock = now();
    at + wall_ns() - clock
}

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

fn lap(frames: u64, first: u64, period: u64, now: fn() -> u64) {
    if frames > 1 {
        return lap(frames - 1, first, period, now);
    }
    until(on_wall(first, now));
    for at in (first..first + CYCLES * period).step_by(period as usize) {
        let start = on_wall(at, now);
        a(start, period);
        b(start, period);
    }
}

fn control(period: u64) {
    let cycle = period * 1618 / 1000;
    let length = round_ns();
    let first = wall_ns();
    for start in (first..first + length).step_by(cycle as usize) {
        a(start, cycle);
        b(start, cycle);
    }
}

pub fn workload() {
    let period = setting("SAMPLING_PERIOD_NS");
    measure_rounds("all", &|| control(period));
    let is_on_cpu = std::env::var("STACKPROOF_MODE").is_ok_and(|mode| mode == "cpu");
    let now = if is_on_cpu { cpu_ns } else { wall_ns };
    let origin = now();
    for n in 1..=LAPS {
        let first = origin + (n - 1) * CYCLES * period + n * 7 * period / LAPS;
        measure_round(n, "all", &|| lap(n, first, period, now));
    }
}
