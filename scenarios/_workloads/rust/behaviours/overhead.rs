//! Waits for the other run of its pair. Then comes the mix, or with IDLE_SEC, a sleep.

use crate::work::*;

pub fn workload() {
    let gate = std::env::var("STACKPROOF_GATE").unwrap_or_default();
    if !gate.is_empty() {
        std::fs::write(&gate, "").unwrap();
        while std::fs::metadata(&gate).is_ok() {
            pause(5_000_000);
        }
    }
    meter::note("from_unix_ms", meter::unix_ms());
    match setting("IDLE_SEC") {
        0 => crate::mix::mix(),
        idle => pause(idle * 1_000_000_000),
    }
    meter::note("to_unix_ms", meter::unix_ms());
}
