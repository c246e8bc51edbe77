// A third of the time is in early(), and the rest in code that is compiled only after that.
"use strict";

const { measureRounds, roundNs } = require("../rounds");
const { spin } = require("../work");

function early() {
  spin(roundNs() / 3);
}

function workload() {
  measureRounds("early", early);
  const { late } = require("./loaded_late");
  measureRounds("late", () => late((2 * roundNs()) / 3));
}

module.exports = { workload };
