// A hundred threads live for the whole run, and each computes once, in its own turn.
//
// The first quarter do so in early(), and the rest in late().
"use strict";

const meter = require("../meter");
const { RUN_NS, spin, pause, startThread } = require("../work");

const THREADS = 100;
const TURN_NS = RUN_NS / THREADS;

/** @param {number} turn */
function live(turn) {
  pause(turn * TURN_NS);
  spin(TURN_NS * 0.8);
  pause((THREADS - 1 - turn) * TURN_NS);
}

/** @param {number} turn */
function early(turn) {
  const stopEarly = meter.start("early");
  live(turn);
  stopEarly();
}

/** @param {number} turn */
function late(turn) {
  const stopLate = meter.start("late");
  live(turn);
  stopLate();
}

function workload() {
  const joins = Array.from({ length: THREADS }, (_, turn) =>
    startThread(__filename, turn < THREADS / 4 ? "early" : "late", `thread-${turn}`, turn),
  );
  for (const join of joins) join();
}

module.exports = { workload, early, late };
