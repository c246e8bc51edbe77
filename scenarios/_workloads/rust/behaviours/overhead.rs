//! The mix, with the times of its start and end; or with IDLE_SEC, a sleep.

use crate::work::*;

pub fn workload() {
    meter::note("from_unix_ms", meter::unix_ms());
    match setting("IDLE_SEC") {
        0 => crate::mix::mix(),
        idle => pause(idle * 1_000_000_000),
    }
    meter::note("to_unix_ms", meter::unix_ms());
}
