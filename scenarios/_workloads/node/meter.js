// Measures the parts of a behaviour's workload, on each clock that a mode is held against.
"use strict";

const fs = require("node:fs");
const path = require("node:path");

const DATA_DIR = process.env.DATA_DIR ?? ".";
const figures = {};
const schedstat = fs.openSync("/proc/thread-self/schedstat");
const buffer = Buffer.alloc(100);

/** @returns {number} */
function wallNs() {
  return Number(process.hrtime.bigint());
}

/**
 * Node has no clock for one thread. This one moves with each of the kernel's ticks.
 * @returns {number[]} How long this thread has run, and how long it has waited for a core.
 */
function threadTimes() {
  const length = fs.readSync(schedstat, buffer, 0, buffer.length, 0);
  return buffer.latin1Slice(0, length).split(" ").map(Number);
}

/**
 * @param {string} part
 * @param {Record<string, number>} amounts
 */
function add(part, amounts) {
  for (const [clock, amount] of Object.entries(amounts)) {
    for (const key of [`${part}_${clock}`, `total_${clock}`])
      figures[key] = (figures[key] ?? 0) + amount;
  }
}

/**
 * @param {string} part
 * @returns {() => void} Adds this thread's time until it is called to `part` and to the total.
 */
exports.start = (part) => {
  const [cpuAtStart, waitedAtStart] = threadTimes();
  const wallAtStart = wallNs();
  return () => {
    const wall = wallNs() - wallAtStart;
    const [cpuNow, waitedNow] = threadTimes();
    const [cpu, waited] = [cpuNow - cpuAtStart, waitedNow - waitedAtStart];
    add(part, { wall_ns: wall, cpu_ns: cpu, running_ns: cpu + waited });
    exports.note("waited_ns", waited);
  };
};

/**
 * @param {string} part
 * @param {number} objects
 * @param {number} size
 */
exports.count = (part, objects, size) => add(part, { objects, bytes: objects * size });

/**
 * @param {string} key
 * @param {number | boolean} amount
 */
exports.note = (key, amount) => {
  figures[key] = (figures[key] ?? 0) + Number(amount);
};

/** @returns {number} */
exports.cpuNs = () => threadTimes()[0];

exports.wallNs = wallNs;

exports.write = () => {
  if (Object.keys(figures).length === 0) return;
  const thread = path.basename(fs.readlinkSync("/proc/thread-self"));
  fs.writeFileSync(path.join(DATA_DIR, `truth.${thread}.json`), `${JSON.stringify(figures)}\n`);
};
