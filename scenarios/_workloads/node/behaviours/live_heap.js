// Three functions allocate 96 MiB each. One keeps all of it, one half, and one nothing.
"use strict";

const meter = require("../meter");

const SIZE = 2048;
const COUNT = (96 * 2 ** 20) / SIZE;
// An array, and the head of its elements.
const HEADER_BYTES = 48;
const kept = [0, 1, 2].map(() => new Array(COUNT).fill(null));

/** @param {number} list */
function allocate(list) {
  for (let i = 0; i < COUNT; i++) kept[list][i] = new Array((SIZE - HEADER_BYTES) / 8);
}

function keep_none() {
  allocate(0);
  kept[0].fill(null);
}

function keep_half() {
  allocate(1);
  for (let i = 0; i < COUNT; i += 2) kept[1][i] = null;
}

function keep_all() {
  allocate(2);
}

function workload() {
  // Later objects take the addresses of freed ones, which a profiler must not confuse.
  for (const part of [keep_none, keep_half, keep_all]) {
    part();
    globalThis.gc();
  }
  meter.count("half", COUNT / 2, SIZE);
  meter.count("all", COUNT, SIZE);
}

module.exports = { workload };
