// Each of WORKERS threads, or one for each core, spends a third in a() and two thirds in b().
"use strict";

const meter = require("../meter");
const { inRounds, roundNs } = require("../rounds");
const { spin, startThread } = require("../work");

function a() {
  spin(roundNs() / 3);
}

function b() {
  spin((2 * roundNs()) / 3);
}

function work() {
  const stopA = meter.start("a");
  a();
  stopA();
  const stopB = meter.start("b");
  b();
  stopB();
}

function workload() {
  const length = Number(process.env.WORKERS) || require("node:os").availableParallelism();
  for (const join of Array.from({ length }, () => startThread(__filename, "worker", "worker")))
    join();
}

module.exports = { workload, worker: () => inRounds(work) };
