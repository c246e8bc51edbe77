// A third of each cycle is spent in a() and the rest in b(). First comes a control, whose cycle no
// sampler falls in step with. Then lap n, under n frames of lap(), has cycles of the sampler's
// own period, shifted by n * 7/16 of it. Those go by the clock of the mode.
"use strict";

const meter = require("../meter");
const { measureRound, measureRounds, roundNs } = require("../rounds");

const LAPS = 16;
const CYCLES = 30;
const PERIOD_NS = Number(process.env.SAMPLING_PERIOD_NS);
const ON_CPU = process.env.STACKPROOF_MODE === "cpu";
let state = 1;

// The meter's CPU clock moves only on the kernel's tick.
function now() {
  if (!ON_CPU) return meter.wallNs();
  const { user, system } = process.cpuUsage();
  return 1000 * (user + system);
}

/**
 * Reading the CPU clock is a system call, so each cycle reads it once, and spins on the wall clock.
 * @param {number} at
 */
function onWall(at) {
  return at - now() + meter.wallNs();
}

/** @param {number} end */
function until(end) {
  while (meter.wallNs() < end) {
    for (let i = 0; i < 1000; i++) state = (state * 31 + i) & 0xffffff;
  }
}

/**
 * @param {number} start
 * @param {number} cycle
 */
function a(start, cycle) {
  until(start + cycle / 3);
}

/**
 * @param {number} start
 * @param {number} cycle
 */
function b(start, cycle) {
  until(start + cycle);
}

/**
 * @param {number} frames
 * @param {number} first
 */
function lap(frames, first) {
  if (frames > 1) {
    lap(frames - 1, first);
    return;
  }
  until(onWall(first));
  for (let done = 0; done < CYCLES; done++) {
    const start = onWall(first + done * PERIOD_NS);
    a(start, PERIOD_NS);
    b(start, PERIOD_NS);
  }
}

function control() {
  const cycle = PERIOD_NS * 1.618;
  const length = roundNs();
  const first = meter.wallNs();
  for (let start = first; start < first + length; start += cycle) {
    a(start, cycle);
    b(start, cycle);
  }
}

function workload() {
  measureRounds("all", control);
  const origin = now();
  for (let n = 1; n <= LAPS; n++)
    measureRound(n, "all", () => lap(n, origin + ((n - 1) * CYCLES + (n * 7) / LAPS) * PERIOD_NS));
}

module.exports = { workload };
