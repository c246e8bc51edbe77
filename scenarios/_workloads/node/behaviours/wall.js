// One thread computes for a third of its time in a(), and sleeps for two thirds in b().
"use strict";

const meter = require("../meter");
const { ROUNDS, PART_NS, spin, pause } = require("../work");

function a() {
  spin(PART_NS);
}

function b() {
  pause(2 * PART_NS);
}

function workload() {
  for (let round = 0; round < ROUNDS; round++) {
    const stopA = meter.start("a");
    a();
    stopA();
    const stopB = meter.start("b");
    b();
    stopB();
  }
}

module.exports = { workload };
