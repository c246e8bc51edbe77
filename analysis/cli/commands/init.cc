#include <algorithm>
#include <array>
#include <iostream>
#include <memory>

#include "analysis/cli/command.h"
#include "analysis/cli/program.h"
#include "analysis/support/error.h"
#include "analysis/support/file.h"
#include "analysis/support/regex.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

struct HookTemplate {
  std::string_view runtime;
  std::string_view file;
  std::string_view text;
};

// Each fails until it is filled in, and says what is missing.
constexpr auto kHooks = std::to_array<HookTemplate>({
    {"python", "hook.py", R"("""Called on the main thread, around the workload."""


def start(mode: str) -> None:
    raise NotImplementedError("hook.py: start the profiler here")


def stop() -> None:
    raise NotImplementedError("hook.py: stop it, and write $DATA_DIR/profile.*")
)"},
    {"go", "hook.go",
     R"(// Called on the main thread, around the workload. A go.mod beside this file is used.
package main

func start(mode string) { panic("hook.go: start the profiler here") }

func stop() { panic("hook.go: stop it, and write $DATA_DIR/profile.*") }
)"},
    {"native", "hook.cc",
     R"(// Called on the main thread, around the workload. Link with "build_flags" in profiler.json.
#include <stdexcept>

void start(const char* mode) { throw std::logic_error("hook.cc: start the profiler here"); }

void stop() { throw std::logic_error("hook.cc: stop it, and write $DATA_DIR/profile.*"); }
)"},
    {"ruby", "hook.rb", R"rb(# Called on the main thread, around the workload.

def start(mode) = raise("hook.rb: start the profiler here")

def stop = raise("hook.rb: stop it, and write $DATA_DIR/profile.*")
)rb"},
    {"node", "hook.js", R"(// Called on the main thread, around the workload. Either may be async.

exports.start = (mode) => {
  throw new Error("hook.js: start the profiler here");
};

exports.stop = () => {
  throw new Error("hook.js: stop it, and write $DATA_DIR/profile.*");
};
)"},
    {"java", "hook.java",
     R"(/** Called on the main thread, around the workload. Jars beside this file are on the class path. */
final class Hook {
  static void start(String mode) throws Exception {
    throw new UnsupportedOperationException("hook.java: start the profiler here");
  }

  static void stop() throws Exception {
    throw new UnsupportedOperationException("hook.java: stop it, and write $DATA_DIR/profile.*");
  }
}
)"},
    {"php", "hook.php", R"(<?php
// Called around the workload.

function start(string $mode): void
{
    throw new LogicException('hook.php: start the profiler here');
}

function stop(): void
{
    throw new LogicException('hook.php: stop it, and write $DATA_DIR/profile.*');
}
)"},
    {"dotnet", "hook.cs",
     R"(// Called on the main thread, around the workload. Assemblies beside this file are referenced.
static class Hook
{
    public static void Start(string mode) => throw new System.Exception("hook.cs: start the profiler here");

    public static void Stop() => throw new System.Exception("hook.cs: stop it, and write $DATA_DIR/profile.*");
}
)"},
    {"rust", "hook.rs",
     R"(//! Called on the main thread, around the workload. `extern crate` finds what `cargo-add` built.

pub fn start(_mode: &str) {
    panic!("hook.rs: start the profiler here");
}

pub fn stop() {
    panic!("hook.rs: stop it, and write $DATA_DIR/profile.*");
}
)"},
    {"perl", "hook.pl", R"(# Called around the workload.
use v5.36;

sub start ($mode) { die 'hook.pl: start the profiler here' }

sub stop () { die 'hook.pl: stop it, and write $DATA_DIR/profile.*' }

1;
)"},
});

constexpr std::string_view kAdapter = R"({{
  "runtime": "{}",
  "modes": ["cpu"],
  "features": [],
  "version": ""
}}
)";

constexpr std::string_view kNextSteps = R"(wrote {0}/profiler.json and {1}
Next:
  1. In {1}, start your profiler and write its profile. If it works from outside, delete
     that file and write an executable `run`, which is called as: run MODE COMMAND...
  2. In profiler.json, give its modes, the features that its docs claim, its rate_hz, and a command
     that prints its version. adapters.md in the installed docs lists them.
  3. stackproof-scenarios --gtest_filter='{2}_cpu.*'
  4. stackproof-scenarios && stackproof scoreboard data
)";

struct InitArguments {
  std::string runtime;
  std::string name;
};

std::string Runtimes() {
  std::vector<std::string> names(kHooks.size());
  std::ranges::transform(kHooks, names.begin(), &HookTemplate::runtime);
  return Join(names);
}

int RunInit(const InitArguments& arguments) {
  const auto* hook = std::ranges::find(kHooks, arguments.runtime, &HookTemplate::runtime);
  if (hook == kHooks.end())
    Fail("--runtime: there is no \"{}\"; there are: {}", arguments.runtime, Runtimes());
  if (!Regex(R"([A-Za-z0-9][\w.+-]{0,99})").MatchesAllOf(arguments.name))
    Fail(
        "\"{}\" is no name: it takes up to 100 letters, digits and _.+-, and starts with a letter "
        "or digit",
        arguments.name);
  const fs::path folder = fs::path("scenarios/_profilers") / arguments.name;
  std::error_code error;
  if (!fs::create_directories(folder, error))
    Fail("{}: {}", folder.string(),
         error ? "cannot create: " + error.message() : "already exists, and is left as it is");
  WriteFile(folder / "profiler.json",
            [&](std::ostream& out) { out << fmt::format(kAdapter, hook->runtime); });
  WriteFile(folder / hook->file, [&](std::ostream& out) { out << hook->text; });
  std::string prefix = arguments.runtime + "_" + arguments.name;
  std::ranges::replace_if(prefix, [](char c) { return c == '-' || c == '+'; }, '_');
  std::cout << fmt::format(kNextSteps, folder.string(), hook->file, prefix);
  return kExitHolds;
}

}  // namespace

Command InitCommand() {
  const auto arguments = std::make_shared<InitArguments>();
  return {
      .name = "init",
      .description = "Write an adapter for your profiler, to fill in, under ./scenarios/_profilers",
      .example = "stackproof init --runtime python myprofiler",
      .options =
          {
              {"NAME", "NAME", "The profiler's name", &arguments->name, true},
              {"--runtime", "NAME", Runtimes(), &arguments->runtime, true},
          },
      .run = [arguments] { return RunInit(*arguments); },
  };
}

}  // namespace stackproof
