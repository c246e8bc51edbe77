// One thread computes for a third of its time in a(), and sleeps for two thirds in b().
"use strict";

const meter = require("../meter");
const { roundNs } = require("../rounds");
const { spin, pause } = require("../work");

function a() {
  spin(roundNs() / 3);
}

function b() {
  pause((2 * roundNs()) / 3);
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
