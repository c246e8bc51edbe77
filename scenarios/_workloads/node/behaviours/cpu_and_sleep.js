// One thread computes while another sleeps.
"use strict";

const meter = require("../meter");
const { RUN_NS, spin, pause, startThread } = require("../work");

function compute() {
  spin(RUN_NS);
}

function doze() {
  const stopDoze = meter.start("doze");
  pause(RUN_NS);
  stopDoze();
}

function workload() {
  const join = startThread(__filename, "doze", "sleeper");
  const stopCompute = meter.start("compute");
  compute();
  stopCompute();
  join();
}

module.exports = { workload, doze };
