// A hundred threads live for the whole run, and each computes once, in its own turn.
//
// The first quarter do so in early(), and the rest in late().
"use strict";

const { measureRound } = require("../rounds");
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
  live(turn);
}

/** @param {number} turn */
function late(turn) {
  live(turn);
}

/** @param {number} turn */
function takeTurn(turn) {
  const body = turn < THREADS / 4 ? early : late;
  measureRound(Math.floor(turn / 10), body.name, () => body(turn));
}

function workload() {
  const joins = Array.from({ length: THREADS }, (_, turn) =>
    startThread(__filename, "takeTurn", `thread-${turn}`, turn),
  );
  for (const join of joins) join();
}

module.exports = { workload, takeTurn };
