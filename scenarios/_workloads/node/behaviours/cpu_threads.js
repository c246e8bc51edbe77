// Each of WORKERS threads, or one for each core, spends a third in a() and two thirds in b().
"use strict";

const meter = require("../meter");
const { ROUNDS, PART_NS, spin, startThread } = require("../work");

function a() {
  spin(PART_NS);
}

function b() {
  spin(2 * PART_NS);
}

function work() {
  for (let round = 0; round < ROUNDS; round++) {
    const stopA = meter.start("a");
    a();
    stopA();
    const stopB = meter.start("b");
    b();
    stopB();
  }
}

function workload() {
  const length = Number(process.env.WORKERS) || require("node:os").availableParallelism();
  for (const join of Array.from({ length }, () => startThread(__filename, "work", "worker")))
    join();
}

module.exports = { workload, work };
