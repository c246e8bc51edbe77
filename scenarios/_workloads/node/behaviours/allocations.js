// A quarter of the bytes are in small objects, a quarter in mixed sizes, and half in large ones.
"use strict";

const meter = require("../meter");
const { roundNs } = require("../rounds");
const { pause } = require("../work");

const [SMALL, LARGE, BATCH] = [2 ** 10, 2 ** 16, 2 ** 23];
// An array, and the head of its elements.
const HEADER_BYTES = 48;

/**
 * @param {number} size
 * @param {number} total
 */
function allocate(size, total) {
  for (let bytes = 0; bytes < total; bytes += size)
    globalThis.sink = new Array((size - HEADER_BYTES) / 8);
}

function small() {
  allocate(SMALL, BATCH);
}

function mixed() {
  for (let size = SMALL; size <= LARGE; size *= LARGE / SMALL) allocate(size, BATCH / 2);
}

function large() {
  allocate(LARGE, 2 * BATCH);
}

function workload() {
  const batches = 1 + Math.floor((15 * roundNs()) / 1e9);
  for (const part of [small, mixed, large]) {
    for (let i = 0; i < batches; i++) {
      part();
      pause(10e6);
    }
  }
  const total = batches * BATCH;
  meter.count("small", total / SMALL, SMALL);
  for (const size of [SMALL, LARGE]) meter.count("mixed", total / 2 / size, size);
  meter.count("large", (2 * total) / LARGE, LARGE);
}

module.exports = { workload };
