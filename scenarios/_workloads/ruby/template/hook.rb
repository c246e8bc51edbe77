# Called on the main thread, around the workload.

def start(mode) = raise("hook.rb: start the profiler here")

def stop = raise("hook.rb: stop it, and write $DATA_DIR/profile.*")
