// A third of the time is in early(), and the rest in code that is compiled only after that.
"use strict";

const meter = require("../meter");
const { RUN_NS, spin } = require("../work");

function early() {
  spin(RUN_NS / 3);
}

function workload() {
  const stopEarly = meter.start("early");
  early();
  stopEarly();
  const { late } = require("./loaded_late");
  const stopLate = meter.start("late");
  late((2 * RUN_NS) / 3);
  stopLate();
}

module.exports = { workload };
