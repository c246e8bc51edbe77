// Threads start one after another, and end: a light one after 200 ms, a heavy one after 400 ms.
"use strict";

const meter = require("../meter");
const { RUN_NS, spin, startThread } = require("../work");

const LIGHT_NS = 200e6;

function light() {
  const stopLight = meter.start("light");
  spin(LIGHT_NS);
  stopLight();
}

function heavy() {
  const stopHeavy = meter.start("heavy");
  spin(2 * LIGHT_NS);
  stopHeavy();
}

function workload() {
  for (let left = RUN_NS; left >= 3 * LIGHT_NS; left -= 3 * LIGHT_NS) {
    startThread(__filename, "light", "light")();
    startThread(__filename, "heavy", "heavy")();
  }
}

module.exports = { workload, light, heavy };
