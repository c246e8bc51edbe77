// The mix, and then blocking calls, signals, a timer and a child, none of which a profiler may disturb.
"use strict";

const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const { setTimeout } = require("node:timers/promises");

const { note, wallNs } = require("../meter");
const { mix } = require("../mix");
const { pause, spin } = require("../work");

const ROUNDS = 20;
const BLOCK_MS = 10;
// SIGUSR1 starts the inspector.
const OWN_SIGNALS = ["SIGUSR2", "SIGALRM"];

/** @returns {number} Negative if the listing failed. */
function countEntries() {
  try {
    return fs.readdirSync("/usr/bin").length;
  } catch {
    return -1;
  }
}

// Before the hook starts the profiler.
const entries = countEntries();
const timer = setTimeout(BLOCK_MS, true);
let received = 0;
for (const name of OWN_SIGNALS) process.on(name, () => received++);

/**
 * @param {() => unknown} block
 * @returns {Promise<boolean>}
 */
async function endsEarly(block) {
  const start = wallNs();
  await block();
  return wallNs() - start < (BLOCK_MS * 1e6) / 2;
}

async function block() {
  for (let round = 0; round < ROUNDS; round++) {
    note("rounds", true);
    note("cut_sleeps", await endsEarly(() => pause(BLOCK_MS * 1e6)));
    note("cut_waits", await endsEarly(() => setTimeout(BLOCK_MS)));
    note("cut_reads", `${spawnSync("sh", ["-c", "sleep 0.01; echo x"]).stdout}` !== "x\n");
    note("bad_listings", countEntries() !== entries);
  }
}

/** @returns {Promise<boolean>} */
async function areSignalsWrong() {
  for (const name of OWN_SIGNALS) process.kill(process.pid, name);
  // Counted in pauses, since time may pass with no core for the handler.
  for (let left = 2000; received < OWN_SIGNALS.length && left > 0; left--) await setTimeout(1);
  return received !== OWN_SIGNALS.length;
}

async function workload() {
  if (process.env.STACKPROOF_BRIEF) {
    spin(100e6);
  } else {
    mix();
    await block();
    const child = spawnSync(`${process.env.STACKPROOF_WORKLOADS}/child`);
    note("bad_children", `${child.stdout}` !== "counted\n" || child.status !== 7);
    note("wrong_signals", await areSignalsWrong());
    note("lost_timers", !(await Promise.race([timer, setTimeout(BLOCK_MS, false)])));
  }
  console.log("the workload has ended");
}

module.exports = { workload };
