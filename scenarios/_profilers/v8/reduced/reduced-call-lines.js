let state = 1;
function work() {
  for (let i = 0; i < 10000; i++) state = (state * 31 + i) & 0xffffff;
}

function f1() {
  work();
}

function f0() {
  work();
  f1();
}

for (const end = Date.now() + 5000; Date.now() < end; ) f0();

// Profiler:       v8 (13.6.233.17-node.49 in Node v24.16.0), for the mode wall
// Command:        node --cpu-prof --heap-prof reduced-call-lines.js
// Settings:       --no-maglev-inlining; --heap-prof-interval 8192
// True stack:     f0
// Reported stack: f0
// What is wrong:  line 3 is outside f0 (wrong line), in 0.3% of the samples
