// Nearly all time is in hot(), in which the runtime has no place to stop.
"use strict";

const meter = require("../meter");
const { roundNs } = require("../rounds");

const { hot } = new Function(
  `return { hot(x) { ${"x = (x * 31 + 7) & 0xffffff;".repeat(500)} return x; } }`,
)();
let state = 1;

function cold() {
  state++;
}

function a() {
  const end = meter.cpuNs() + roundNs();
  while (meter.cpuNs() < end) {
    for (let i = 0; i < 10_000; i++) {
      state = hot(state);
      cold();
    }
  }
}

function workload() {
  const stopA = meter.start("a");
  a();
  stopA();
}

module.exports = { workload };
