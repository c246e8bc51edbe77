//! The mix, and then blocking calls, signals, a timer and a child, none of which a profiler may
//! disturb.

use crate::work::*;

use std::io::{Read, Write};
use std::os::unix::net::UnixStream;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

const BLOCK_ROUNDS: u32 = 20;
const BLOCK_MS: u32 = 10;
const TIMER_SECONDS: u32 = 1000;
/// SIGUSR1 and SIGALRM.
const OWN_SIGNALS: [i32; 2] = [10, 14];

static RECEIVED: AtomicUsize = AtomicUsize::new(0);
static ENTRIES: AtomicUsize = AtomicUsize::new(0);

/// Before main(), and so before the hook starts the profiler.
#[used]
#[link_section = ".init_array"]
static PREPARE: extern "C" fn() = prepare;

// The C library's calls, below the level at which Rust tries again.
extern "C" {
    fn alarm(seconds: u32) -> u32;
    fn poll(files: usize, count: usize, milliseconds: u32) -> i32;
    fn raise(signal: i32) -> i32;
    fn signal(signal: i32, handler: extern "C" fn(i32)) -> usize;
    fn usleep(microseconds: u32) -> i32;
}

extern "C" fn receive(_signal: i32) {
    RECEIVED.fetch_add(1, SeqCst);
}

extern "C" fn prepare() {
    ENTRIES.store(count_entries(), SeqCst);
    for number in OWN_SIGNALS {
        unsafe { signal(number, receive) };
    }
    unsafe { alarm(TIMER_SECONDS) };
}

fn count_entries() -> usize {
    std::fs::read_dir("/usr/bin").map_or(0, |entries| entries.flatten().count())
}

fn note(fact: &str, happened: bool) {
    meter::note(fact, happened.into());
}

fn is_read_cut() -> bool {
    let (mut receiving, mut sending) = UnixStream::pair().unwrap();
    let writer = start_thread("writer", move || {
        spin(u64::from(BLOCK_MS) * 1_000_000);
        sending.write_all(b"x").unwrap();
    });
    let is_cut = !matches!(receiving.read(&mut [0]), Ok(1));
    join([writer]);
    is_cut
}

fn block() {
    for _ in 0..BLOCK_ROUNDS {
        note("rounds", true);
        note("cut_sleeps", unsafe { usleep(BLOCK_MS * 1000) } != 0);
        note("cut_waits", unsafe { poll(0, 0, BLOCK_MS) } != 0);
        note("cut_reads", is_read_cut());
        note("bad_listings", count_entries() != ENTRIES.load(SeqCst));
    }
}

fn is_child_bad() -> bool {
    let program = std::env::var("STACKPROOF_WORKLOADS").unwrap() + "/child";
    let child = std::process::Command::new(program).output();
    !child.is_ok_and(|child| child.stdout == b"counted\n" && child.status.code() == Some(7))
}

fn are_signals_wrong() -> bool {
    for number in OWN_SIGNALS {
        unsafe { raise(number) };
    }
    RECEIVED.load(SeqCst) != OWN_SIGNALS.len()
}

pub fn workload() {
    if setting("STACKPROOF_BRIEF") > 0 {
        spin(100_000_000);
    } else {
        crate::mix::mix();
        measure!("blocked", block());
        measure!("blocked", note("bad_children", is_child_bad()));
        note("wrong_signals", are_signals_wrong());
        note("lost_timers", unsafe { alarm(0) } < TIMER_SECONDS / 2);
    }
    println!("the workload has ended");
}
