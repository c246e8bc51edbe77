// Threads start one after another, and end: a light one after 200 ms, a heavy one after 400 ms.
"use strict";

const { measureRound } = require("../rounds");
const { RUN_NS, spin, startThread } = require("../work");

const LIGHT_NS = 200e6;

function light() {
  spin(LIGHT_NS);
}

function heavy() {
  spin(2 * LIGHT_NS);
}

function workload() {
  for (let turn = 0; turn < Math.floor(RUN_NS / (3 * LIGHT_NS)); turn++) {
    for (const name of ["light", "heavy"]) startThread(__filename, `${name}Thread`, name, turn)();
  }
}

module.exports = {
  workload,
  lightThread: (turn) => measureRound(turn, "light", light),
  heavyThread: (turn) => measureRound(turn, "heavy", heavy),
};
