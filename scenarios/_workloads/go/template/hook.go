// Called on the main thread, around the workload. A go.mod beside this file is used.
package main

func start(mode string) { panic("hook.go: start the profiler here") }

func stop() { panic("hook.go: stop it, and write $DATA_DIR/profile.*") }
