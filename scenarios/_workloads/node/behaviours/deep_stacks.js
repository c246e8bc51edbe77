// A third of the time is under 8 frames of descend(), and two thirds under STACK_DEPTH.
"use strict";

const meter = require("../meter");
const { roundNs } = require("../rounds");
const { spin } = require("../work");

/**
 * @param {number} frames
 * @param {number} nanos
 */
function descend(frames, nanos) {
  if (frames > 1) descend(frames - 1, nanos);
  else spin(nanos);
}

// A moment 48 frames deeper still, which shows whether a `max_depth` is the true limit.
function beyond() {
  descend(Number(process.env.STACK_DEPTH) + 48, roundNs() / 120);
}

function workload() {
  const stopShallow = meter.start("shallow");
  descend(8, roundNs() / 3);
  stopShallow();
  const stopDeep = meter.start("deep");
  descend(Number(process.env.STACK_DEPTH), (2 * roundNs()) / 3);
  stopDeep();
  beyond();
}

module.exports = { workload };
