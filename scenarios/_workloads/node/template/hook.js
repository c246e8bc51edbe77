// Called on the main thread, around the workload. Either may be async.

exports.start = (_mode) => {
  throw new Error("hook.js: start the profiler here");
};

exports.stop = () => {
  throw new Error("hook.js: stop it, and write $DATA_DIR/profile.*");
};
