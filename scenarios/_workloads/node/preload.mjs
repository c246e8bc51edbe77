// Runs the user's program between the start and stop of an adapter's hook.js. Its children are left alone.

import { createRequire } from "node:module";
import { isMainThread } from "node:worker_threads";

const { env } = process;

function enterRunFolder() {
  env.DATA_DIR = env.STACKPROOF_DATA_DIR;
  process.chdir(env.DATA_DIR);
}

if (isMainThread && process.pid === Number(env.STACKPROOF_PID)) {
  enterRunFolder();
  const hook = createRequire(import.meta.url)(`${env.STACKPROOF_ADAPTER}/hook.js`);
  await hook.start(env.STACKPROOF_MODE);
  process.chdir(env.STACKPROOF_CWD);
  if (env.STACKPROOF_OWN_DATA_DIR) env.DATA_DIR = env.STACKPROOF_OWN_DATA_DIR;
  else Reflect.deleteProperty(env, "DATA_DIR");

  // After the program's own listeners, which must run in its own folder. The event loop has ended
  // by then, so stop() cannot wait for a timer or for I/O.
  const emit = process.emit;
  process.emit = function (event, ...rest) {
    const hadListeners = emit.call(this, event, ...rest);
    if (event === "exit") {
      enterRunFolder();
      hook.stop();
    }
    return hadListeners;
  };
}
