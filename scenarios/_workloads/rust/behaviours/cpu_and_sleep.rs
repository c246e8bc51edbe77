//! One thread computes while another sleeps.

use crate::work::*;

fn compute() {
    spin(round_ns());
}

fn doze() {
    pause(round_ns());
}

pub fn workload() {
    let sleeper = start_thread("sleeper", || measure_rounds("doze", &doze));
    measure_rounds("compute", &compute);
    join([sleeper]);
}
