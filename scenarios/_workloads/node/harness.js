// Runs a behaviour's workload() between the start() and stop() that an adapter's hook.js exports.
// In a worker, it runs the function that work.js asked for.
"use strict";

const fs = require("node:fs");
const path = require("node:path");
const { isMainThread, workerData } = require("node:worker_threads");

const meter = require("./meter");
const { inRounds } = require("./rounds");

async function main() {
  const file = path.join(process.env.STACKPROOF_ADAPTER, "hook.js");
  const hook = fs.existsSync(file) ? require(file) : null;
  const { workload } = require(process.argv[2]);
  await hook?.start(process.env.STACKPROOF_MODE);
  await (process.env.STACKPROOF_REPEAT ? inRounds(workload) : workload());
  await hook?.stop();
  meter.write();
}

if (isMainThread) {
  main();
} else {
  const { file, body, argument, done } = workerData;
  try {
    require(file)[body](argument);
    meter.write();
  } finally {
    Atomics.store(done, 0, 1);
    Atomics.notify(done, 0);
  }
}
