let state = 1;
function work() {
  for (let i = 0; i < 10000; i++) state = (state * 31 + i) & 0xffffff;
}

function f1() {
  work();
}

const thing1 = { valueOf: function convert1() { f1(); return 0; } };

function f0() {
  work();
  +thing1;
}

for (const end = Date.now() + 5000; Date.now() < end; ) f0();

// Profiler:       deno (deno 2.8.0 (stable, release, x86_64-unknown-linux-gnu)), for the mode wall
// Command:        deno run --cpu-prof reduced-construct-conversion.js
// True stack:     f0;convert1;f1;work
// Reported stack: (anonymous);Module._load;processTicksAndRejections;op_run_microtasks;main;inRounds;round_4;workload;convert1;f1;work
// What is wrong:  no root leads to convert1 (no root), in 65.8% of the samples that pass through this construct
