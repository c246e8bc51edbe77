// Equal time under a Unicode name, one of 300 letters, and two functions that are both twin().
"use strict";

const meter = require("../meter");
const { RUN_NS, spin } = require("../work");
const twinOne = require("./twin_one");
const twinTwo = require("./twin_two");

function größe_测试() {
  spin(RUN_NS / 4);
}

function long_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx_end() {
  spin(RUN_NS / 4);
}

function one() {
  twinOne.twin(RUN_NS / 4);
}

function two() {
  twinTwo.twin(RUN_NS / 4);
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
