// A third of the time is in early(), and the rest in code that is loaded only after that.

#include <dlfcn.h>

#include <filesystem>

#include "../work.h"

FRAME void early() { spin(RoundNanos() / 3); }

FRAME void workload() {
  MeasureRounds("early", early);
  const auto path =
      std::filesystem::path(program_invocation_name).replace_filename("loaded_late.so");
  void* library = dlopen(path.c_str(), RTLD_NOW);
  truth::Check(library != nullptr, path.c_str());
  auto* late = reinterpret_cast<void (*)(int64_t, int64_t&)>(dlsym(library, "late"));
  MeasureRounds("late", [late] { late(2 * RoundNanos() / 3, truth::instructions); });
}
