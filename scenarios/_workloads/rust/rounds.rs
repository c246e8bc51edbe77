//! Splits a run into rounds, each under a frame of its own.

use std::cell::Cell;
use std::sync::OnceLock;

type Body<'a> = &'a dyn Fn();

macro_rules! frames {
    ($($name:ident)*) => {
        // The name makes each one's code differ, and keeps its call from being a jump.
        $(#[inline(never)] fn $name(body: Body) { body(); std::hint::black_box(stringify!($name)); })*
        const FRAMES: &[fn(Body)] = &[$($name),*];
    };
}
frames!(round_0 round_1 round_2 round_3 round_4 round_5 round_6 round_7 round_8 round_9 round_10);

thread_local!(static CURRENT: Cell<usize> = const { Cell::new(0) });

/// Each round's thousandths of the run. Round 0 is all of a run that has no rounds.
fn thousandths() -> &'static [u64] {
    static ALL: OnceLock<Vec<u64>> = OnceLock::new();
    ALL.get_or_init(|| {
        let listed = format!("1000 {}", std::env::var("STACKPROOF_ROUNDS").unwrap_or_default());
        listed.split_whitespace().map(|part| part.parse().unwrap()).collect()
    })
}

pub fn count() -> usize {
    thousandths().len().max(2) - 1
}

fn enter(index: usize) -> fn(Body) {
    CURRENT.set(if thousandths().len() == 1 { 0 } else { 1 + index % count() });
    FRAMES[current()]
}

pub fn current() -> usize {
    CURRENT.get()
}

/// How long this thread's round should run.
pub fn round_ns() -> u64 {
    crate::work::run_ns() * thousandths()[current()] / 1000
}

pub fn in_rounds(body: Body) {
    for index in 0..count() {
        enter(index)(body);
    }
}

/// Measures the body as a part of one round. After the last round comes the first again.
pub fn measure_round(index: u64, part: &str, body: Body) {
    let frame = enter(index as usize);
    measure!(part, frame(body));
}

pub fn measure_rounds(part: &str, body: Body) {
    for index in 0..count() {
        measure_round(index as u64, part, body);
    }
}
