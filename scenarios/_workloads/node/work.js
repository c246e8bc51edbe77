// What the behaviours' workloads are made of.
"use strict";

const { Worker } = require("node:worker_threads");

const { cpuNs } = require("./meter");

const RUN_NS = Number(process.env.EXECUTION_TIME_SEC ?? 6) * 1e9;
// Long turns keep the few samples that straddle a change of function from mattering.
const ROUNDS = 2;
const PART_NS = RUN_NS / ROUNDS / 3;
const TURNS = 2_000_000;
const never = new Int32Array(new SharedArrayBuffer(4));
let state = 1;

/** @param {number} nanos */
function spin(nanos) {
  const end = cpuNs() + nanos;
  while (cpuNs() < end) {
    for (let i = 0; i < TURNS; i++) state = (state * 31 + i) & 0xffffff;
  }
}

/** @param {number} nanos */
function pause(nanos) {
  Atomics.wait(never, 0, 0, nanos / 1e6);
}

/**
 * @param {string} file
 * @param {string} body The name of a function that the file exports.
 * @param {string} name
 * @param {number} [argument]
 * @returns {() => void} Waits for its end.
 */
function startThread(file, body, name, argument) {
  const done = new Int32Array(new SharedArrayBuffer(4));
  new Worker(require.resolve("./harness.js"), { name, workerData: { file, body, argument, done } });
  return () => Atomics.wait(done, 0, 0);
}

module.exports = { RUN_NS, ROUNDS, PART_NS, TURNS, spin, pause, startThread };
