// The mix, with the times of its start and end; or with IDLE_SEC, a sleep.
"use strict";

const meter = require("../meter");
const { mix } = require("../mix");
const { pause } = require("../work");

function workload() {
  const idle = Number(process.env.IDLE_SEC);
  meter.note("from_unix_ms", Date.now());
  if (idle > 0) pause(idle * 1e9);
  else mix();
  meter.note("to_unix_ms", Date.now());
}

module.exports = { workload };
