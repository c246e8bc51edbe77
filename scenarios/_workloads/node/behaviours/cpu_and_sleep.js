// One thread computes while another sleeps.
"use strict";

const { measureRounds, roundNs } = require("../rounds");
const { spin, pause, startThread } = require("../work");

function compute() {
  spin(roundNs());
}

function doze() {
  pause(roundNs());
}

function workload() {
  const join = startThread(__filename, "sleeper", "sleeper");
  measureRounds("compute", compute);
  join();
}

module.exports = { workload, sleeper: () => measureRounds("doze", doze) };
