//! pprof-rs, which samples on SIGPROF.

extern crate pprof;

use pprof::{protos::Message, ProfilerGuard, ProfilerGuardBuilder};
use std::sync::Mutex;

static GUARD: Mutex<Option<ProfilerGuard>> = Mutex::new(None);

pub fn start(_mode: &str) {
    let mut builder = ProfilerGuardBuilder::default();
    if let Ok(hz) = std::env::var("PROFILE_HZ") {
        builder = builder.frequency(hz.parse().unwrap());
    }
    *GUARD.lock().unwrap() = Some(builder.build().unwrap());
}

pub fn stop() {
    let guard = GUARD.lock().unwrap().take().unwrap();
    let profile = guard.report().build().unwrap().pprof().unwrap();
    std::fs::write("profile.pb", profile.write_to_bytes().unwrap()).unwrap();
}
