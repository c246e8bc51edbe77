//! One thread computes while another sleeps.

use crate::work::*;

fn compute() {
    spin(run_ns());
}

fn doze() {
    measure!("doze", pause(run_ns()));
}

pub fn workload() {
    let sleeper = start_thread("sleeper", doze);
    measure!("compute", compute());
    join([sleeper]);
}
