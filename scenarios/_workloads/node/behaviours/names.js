// Equal time under a Unicode name, one of 300 letters, and two functions that are both twin().
"use strict";

const meter = require("../meter");
const { roundNs } = require("../rounds");
const { spin } = require("../work");
const twinOne = require("./twin_one");
const twinTwo = require("./twin_two");

function größe_测试() {
  spin(roundNs() / 4);
}

function long_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx_end() {
  spin(roundNs() / 4);
}

function one() {
  twinOne.twin(roundNs() / 4);
}

function two() {
  twinTwo.twin(roundNs() / 4);
}

function workload() {
  const stopUnicode = meter.start("unicode");
  größe_测试();
  stopUnicode();
  const stopLong = meter.start("long");
  long_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx_end();
  stopLong();
  const stopOne = meter.start("one");
  one();
  stopOne();
  const stopTwo = meter.start("two");
  two();
  stopTwo();
}

module.exports = { workload };
