// Of each of the sampler's periods, the first third is spent in a() and the rest in b().
"use strict";

const meter = require("../meter");
const { wallNs } = require("../truth");
const { RUN_NS } = require("../work");

const PERIOD_NS = Number(process.env.SAMPLING_PERIOD_NS);
let state = 1;

/** @param {number} end */
function until(end) {
  while (wallNs() < end) {
    for (let i = 0; i < 1000; i++) state = (state * 31 + i) & 0xffffff;
  }
}

/** @param {number} start */
function a(start) {
  until(start + PERIOD_NS / 3);
}

/** @param {number} start */
function b(start) {
  until(start + PERIOD_NS);
}

function workload() {
  const stop = meter.start("all");
  const first = wallNs();
  for (let start = first; start < first + RUN_NS; start += PERIOD_NS) {
    a(start);
    b(start);
  }
  stop();
}

module.exports = { workload };
