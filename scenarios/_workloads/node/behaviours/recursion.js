// Two chains of ten functions take turns, and each returns at once. No two depths have one function,
// and no depth always has the same, so a stack that changes while it is read cannot look whole.
"use strict";

const meter = require("../meter");
const { roundNs } = require("../rounds");

// Or both chains would become one piece of straight code.
require("node:v8").setFlagsFromString("--no-turbo-inlining --no-maglev-inlining");

let state = 1;

function ping_10() {
  state = (state * 31 + 7) & 0xffffff;
}

function ping_9() {
  ping_10();
  state = (state * 31 + 7) & 0xffffff;
}

function ping_8() {
  ping_9();
  state = (state * 31 + 7) & 0xffffff;
}

function ping_7() {
  ping_8();
  state = (state * 31 + 7) & 0xffffff;
}

function ping_6() {
  ping_7();
  state = (state * 31 + 7) & 0xffffff;
}

function ping_5() {
  ping_6();
  state = (state * 31 + 7) & 0xffffff;
}

function ping_4() {
  ping_5();
  state = (state * 31 + 7) & 0xffffff;
}

function ping_3() {
  ping_4();
  state = (state * 31 + 7) & 0xffffff;
}

function ping_2() {
  ping_3();
  state = (state * 31 + 7) & 0xffffff;
}

function ping_1() {
  ping_2();
  state = (state * 31 + 7) & 0xffffff;
}

function pong_10() {
  state = (state * 31 + 7) & 0xffffff;
}

function pong_9() {
  pong_10();
  state = (state * 31 + 7) & 0xffffff;
}

function pong_8() {
  pong_9();
  state = (state * 31 + 7) & 0xffffff;
}

function pong_7() {
  pong_8();
  state = (state * 31 + 7) & 0xffffff;
}

function pong_6() {
  pong_7();
  state = (state * 31 + 7) & 0xffffff;
}

function pong_5() {
  pong_6();
  state = (state * 31 + 7) & 0xffffff;
}

function pong_4() {
  pong_5();
  state = (state * 31 + 7) & 0xffffff;
}

function pong_3() {
  pong_4();
  state = (state * 31 + 7) & 0xffffff;
}

function pong_2() {
  pong_3();
  state = (state * 31 + 7) & 0xffffff;
}

function pong_1() {
  pong_2();
  state = (state * 31 + 7) & 0xffffff;
}

function a() {
  const end = meter.cpuNs() + roundNs();
  while (meter.cpuNs() < end) {
    for (let i = 0; i < 100_000; i++) {
      ping_1();
      pong_1();
    }
  }
}

function workload() {
  const stopA = meter.start("a");
  a();
  stopA();
}

module.exports = { workload };
