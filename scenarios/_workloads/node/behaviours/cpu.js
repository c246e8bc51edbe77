// One thread spends a third of its CPU time in a() and two thirds in b().
"use strict";

const meter = require("../meter");
const { ROUNDS, PART_NS, spin } = require("../work");

function a() {
  spin(PART_NS);
}

function b() {
  spin(2 * PART_NS);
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
