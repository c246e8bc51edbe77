// One thread spends a third of its CPU time in a() and two thirds in b().
"use strict";

const meter = require("../meter");
const { roundNs } = require("../rounds");
const { spin } = require("../work");

function a() {
  spin(roundNs() / 3);
}

function b() {
  spin((2 * roundNs()) / 3);
}

function workload() {
  const stopA = meter.start("a");
  a();
  stopA();
  const stopB = meter.start("b");
  b();
  stopB();
}

module.exports = { workload };
