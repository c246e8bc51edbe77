//! Measures the parts of a behaviour's workload, on each clock that a mode is held against.

use std::collections::BTreeMap;
use std::sync::Mutex;

static FIGURES: Mutex<BTreeMap<String, u64>> = Mutex::new(BTreeMap::new());
static PARTS: Mutex<Vec<String>> = Mutex::new(Vec::new());

extern "C" {
    fn clock_gettime(clock: i32, time: *mut [u64; 2]) -> i32;
    fn gettid() -> i32;
    fn pthread_self() -> usize;
}

fn nanos(clock: i32) -> u64 {
    let mut time = [0; 2];
    assert_eq!(unsafe { clock_gettime(clock, &mut time) }, 0);
    time[0] * 1_000_000_000 + time[1]
}

pub fn unix_ms() -> u64 {
    nanos(0) / 1_000_000
}

pub fn wall_ns() -> u64 {
    nanos(1)
}

pub fn cpu_ns() -> u64 {
    nanos(3)
}

/// How long this thread has been ready to run, and had no core. See ../has-waits.
fn waited_ns() -> u64 {
    match std::fs::read_to_string("/proc/thread-self/schedstat") {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => 0,
        text => text.unwrap().split(' ').nth(1).unwrap().parse().unwrap(),
    }
}

pub fn note(key: &str, amount: u64) {
    *FIGURES.lock().unwrap().entry(key.into()).or_default() += amount;
}

/// Adds each amount to the part and to the total, and notes the round and the thread.
fn add(part: &str, mut json: String, amounts: &[(&str, u64)]) {
    for (clock, amount) in amounts {
        note(&format!("{part}_{clock}"), *amount);
        note(&format!("total_{clock}"), *amount);
        json += &format!("{clock:?}: {amount}, ");
    }
    let ids = unsafe { [gettid() as usize, pthread_self()] };
    let (comm, thread) = (std::fs::read_to_string("/proc/thread-self/comm").unwrap(), std::thread::current());
    let names = [comm.trim(), thread.name().unwrap_or(comm.trim())];
    let round = crate::rounds::current();
    PARTS.lock().unwrap().push(format!(
        r#"{{{json}"part": {part:?}, "round": {round}, "thread_ids": {ids:?}, "thread_names": {names:?}}}"#
    ));
}

pub fn count(part: &str, objects: usize, size: usize) {
    add(part, String::new(), &[("objects", objects as u64), ("bytes", (objects * size) as u64)]);
}

pub fn write() {
    let figures: String = FIGURES.lock().unwrap().iter().map(|(key, sum)| format!("{key:?}: {sum}, ")).collect();
    let parts = PARTS.lock().unwrap().join(", ");
    let end = format!(r#"{{"unix_us": {}, "process_cpu_ns": {}}}"#, nanos(0) / 1000, nanos(2));
    let folder = std::env::var("DATA_DIR").unwrap_or(".".into());
    std::fs::write(folder + "/truth.json", format!("{{{figures}\"parts\": [{parts}], \"end\": {end}}}\n")).unwrap();
}

/// Adds this thread's time, from start() to stop(), to a part and to the total.
pub struct Meter {
    waited: u64,
    began: u64,
    cpu: u64,
    wall: u64,
}

impl Meter {
    pub fn start() -> Self {
        Self { waited: waited_ns(), began: nanos(0) / 1000, cpu: cpu_ns(), wall: wall_ns() }
    }

    pub fn stop(self, part: &str) {
        let wall = wall_ns() - self.wall;
        let cpu = cpu_ns() - self.cpu;
        let waited = waited_ns() - self.waited;
        let began = format!(r#""from_unix_us": {}, "#, self.began);
        add(part, began, &[("wall_ns", wall), ("cpu_ns", cpu), ("running_ns", cpu + waited)]);
        note("waited_ns", waited);
    }
}

/// A macro, since a function would be a frame between the caller and `call`.
macro_rules! measure {
    ($part:expr, $call:expr) => {{
        let meter = crate::meter::Meter::start();
        $call;
        meter.stop($part);
    }};
}
