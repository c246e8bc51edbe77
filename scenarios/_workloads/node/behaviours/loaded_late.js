// What the behaviour `late_code` loads.
"use strict";

const meter = require("../meter");
const { TURNS } = require("../work");

let state = 1;

/** @param {number} nanos */
function late_spin(nanos) {
  const end = meter.cpuNs() + nanos;
  while (meter.cpuNs() < end) {
    for (let i = 0; i < TURNS; i++) state = (state * 31 + i) & 0xffffff;
  }
}

/** @param {number} nanos */
function late(nanos) {
  late_spin(nanos);
}

module.exports = { late };
