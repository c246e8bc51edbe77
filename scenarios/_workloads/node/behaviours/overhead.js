// Waits for the other run of its pair. Then comes the mix, or with IDLE_SEC, a sleep.
"use strict";

const fs = require("node:fs");

const meter = require("../meter");
const { calls, loop, mix } = require("../mix");
const { pause } = require("../work");

// Or V8 would compile during the work, on threads that would count as the profiler's.
function warm_up() {
  calls();
  for (let i = 0; i < 200; i++) loop(10_000);
}

function workload() {
  warm_up();
  const idle = Number(process.env.IDLE_SEC);
  const gate = process.env.STACKPROOF_GATE;
  if (gate) fs.writeFileSync(gate, "");
  while (gate && fs.existsSync(gate)) pause(5e6);
  meter.note("from_unix_ms", Date.now());
  if (idle > 0) pause(idle * 1e9);
  else mix();
  meter.note("to_unix_ms", Date.now());
}

module.exports = { workload };
