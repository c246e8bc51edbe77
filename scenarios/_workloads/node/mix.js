// A fixed amount of small calls, plain loops, allocations and threads, which takes about a second.
"use strict";

const meter = require("./meter");
const { startThread } = require("./work");

// The parts take turns, so that each meets the same machine, and a rationed sampler sees them all.
const ROUNDS = 8;
const CALL_TREES = 122_000;
const LOOP_TURNS = 30_000_000;
const OBJECT_BYTES = 1024;
// Without an array, and the head of its elements.
const SLOTS = (OBJECT_BYTES - 48) / 8;
const CHURNED = 32 * 1024;
const kept = Array.from({ length: ROUNDS }, () => new Array(4 * 1024).fill(null));

/**
 * @param {number} n
 * @returns {number}
 */
function fibonacci(n) {
  return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

/** @returns {number} */
function calls() {
  let total = 0;
  for (let tree = 0; tree < CALL_TREES; tree++) total += fibonacci(8);
  return total;
}

/**
 * @param {number} turns
 * @returns {number}
 */
function loop(turns) {
  let state = 1;
  for (let turn = 0; turn < turns; turn++) state = (state * 31 + turn) & 0xffffff;
  return state;
}

function churn() {
  for (let i = 0; i < CHURNED; i++) globalThis.sink = new Array(SLOTS);
}

/** @param {unknown[]} objects */
function keep(objects) {
  for (let i = 0; i < objects.length; i++) objects[i] = new Array(SLOTS);
}

function mix() {
  for (const objects of kept) {
    let stop = meter.start("calls");
    meter.note("checksum", calls());
    stop();
    stop = meter.start("loop");
    meter.note("checksum", loop(LOOP_TURNS));
    stop();
    stop = meter.start("allocate");
    churn();
    keep(objects);
    stop();
  }
  const stop = meter.start("threads");
  const start = (name) => startThread(__filename, "loop", name, LOOP_TURNS / 2);
  for (const join of ["first", "second"].map(start)) join();
  stop();
  meter.count("churned", ROUNDS * CHURNED, OBJECT_BYTES);
  meter.count("kept", ROUNDS * kept[0].length, OBJECT_BYTES);
}

module.exports = { calls, loop, mix };
