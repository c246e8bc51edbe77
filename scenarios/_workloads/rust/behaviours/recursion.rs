//! Two chains of ten functions take turns, and each returns at once. No two depths have one function,
//! and no depth always has the same, so a stack that changes while it is read cannot look whole.

use crate::work::*;

fn ping_10() {}

fn ping_9() {
    ping_10();
}

fn ping_8() {
    ping_9();
}

fn ping_7() {
    ping_8();
}

fn ping_6() {
    ping_7();
}

fn ping_5() {
    ping_6();
}

fn ping_4() {
    ping_5();
}

fn ping_3() {
    ping_4();
}

fn ping_2() {
    ping_3();
}

fn ping_1() {
    ping_2();
    ping_2();
    ping_2();
}

fn pong_10() {}

fn pong_9() {
    pong_10();
}

fn pong_8() {
    pong_9();
}

fn pong_7() {
    pong_8();
}

fn pong_6() {
    pong_7();
}

fn pong_5() {
    pong_6();
}

fn pong_4() {
    pong_5();
}

fn pong_3() {
    pong_4();
}

fn pong_2() {
    pong_3();
}

fn pong_1() {
    pong_2();
    pong_2();
    pong_2();
}

fn a() {
    let end = cpu_ns() + round_ns();
    while cpu_ns() < end {
        // Not a range, whose iterator is a call here.
        let mut left = 70_000;
        while left > 0 {
            ping_1();
            pong_1();
            left -= 1;
        }
    }
}

pub fn workload() {
    measure!("a", a());
}
