// Three threads sleep, one of them half as long as the others.
"use strict";

const { measureRounds, roundNs } = require("../rounds");
const { pause, startThread } = require("../work");

function main_nap() {
  pause(roundNs());
}

function long_nap() {
  pause(roundNs());
}

function short_nap() {
  pause(roundNs() / 2);
}

function workload() {
  const joins = ["long", "short"].map((name) => startThread(__filename, name, name));
  measureRounds("main", main_nap);
  for (const join of joins) join();
}

module.exports = {
  workload,
  long: () => measureRounds("long", long_nap),
  short: () => measureRounds("short", short_nap),
};
