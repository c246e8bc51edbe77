//! Called on the main thread, around the workload. `extern crate` finds what `cargo-add` built.

pub fn start(_mode: &str) {
    panic!("hook.rs: start the profiler here");
}

pub fn stop() {
    panic!("hook.rs: stop it, and write $DATA_DIR/profile.*");
}
