// Three threads sleep, one of them half as long as the others.
"use strict";

const meter = require("../meter");
const { RUN_NS, pause, startThread } = require("../work");

function main_nap() {
  pause(RUN_NS);
}

function long_nap() {
  const stopLong = meter.start("long");
  pause(RUN_NS);
  stopLong();
}

function short_nap() {
  const stopShort = meter.start("short");
  pause(RUN_NS / 2);
  stopShort();
}

function workload() {
  const joins = ["long", "short"].map((name) => startThread(__filename, `${name}_nap`, name));
  const stopMain = meter.start("main");
  main_nap();
  stopMain();
  for (const join of joins) join();
}

module.exports = { workload, long_nap, short_nap };
