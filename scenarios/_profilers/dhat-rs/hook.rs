//! The crate dhat, which wraps the allocator and writes its file when it is dropped.

extern crate dhat;

use std::sync::Mutex;

#[global_allocator]
static ALLOCATOR: dhat::Alloc = dhat::Alloc;
static PROFILER: Mutex<Option<dhat::Profiler>> = Mutex::new(None);

pub fn start(_mode: &str) {
    let builder = dhat::Profiler::builder().file_name("profile.dhat");
    *PROFILER.lock().unwrap() = Some(builder.trim_backtraces(None).build());
}

pub fn stop() {
    PROFILER.lock().unwrap().take();
}
