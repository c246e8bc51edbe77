// A third of the time is on one line of hot(), under a(), and two thirds on the next, under b().
"use strict";

const meter = require("../meter");
const { roundNs } = require("../rounds");
const { TURNS } = require("../work");

let state = 1;

/**
 * @param {number} first
 * @param {number} second
 */
function hot(first, second) {
  for (let i = 0; i < first; i++) state = (state * 31 + i) & 0xffffff; // @first
  // These lines take the next one past line 256, where a line no longer fits in a byte.
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  //
  for (let i = 0; i < second; i++) state = (state * 37 + i) & 0xffffff; // @second
}

function a() {
  const end = meter.cpuNs() + roundNs() / 3;
  while (meter.cpuNs() < end) {
    hot(TURNS, 0); // @a_hot
  }
}

function b() {
  const end = meter.cpuNs() + (2 * roundNs()) / 3;
  while (meter.cpuNs() < end) {
    hot(0, TURNS); // @b_hot
  }
}

function workload() {
  const stopA = meter.start("a");
  a(); // @workload_a
  stopA();
  const stopB = meter.start("b");
  b(); // @workload_b
  stopB();
}

module.exports = { workload };
