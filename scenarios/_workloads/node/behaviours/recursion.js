// ping() and pong() call each other 20 frames deep and return at once, over and over.
"use strict";

const meter = require("../meter");
const { RUN_NS } = require("../work");

let state = 1;

/** @param {number} frames */
function ping(frames) {
  if (frames > 1) pong(frames - 1);
  state = (state * 31 + frames) & 0xffffff;
}

/** @param {number} frames */
function pong(frames) {
  if (frames > 1) ping(frames - 1);
  state = (state * 31 + frames) & 0xffffff;
}

function a() {
  const end = meter.cpuNs() + RUN_NS;
  while (meter.cpuNs() < end) {
    for (let i = 0; i < 100_000; i++) ping(20);
  }
}

function workload() {
  const stopA = meter.start("a");
  a();
  stopA();
}

module.exports = { workload };
