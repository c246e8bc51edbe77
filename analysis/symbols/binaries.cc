#include "analysis/symbols/binaries.h"

#include <algorithm>
#include <set>
#include <unordered_map>
#include <utility>

#include "analysis/profile/rewrite.h"
#include "analysis/support/error.h"
#include "analysis/support/text.h"

namespace stackproof {
namespace {

std::vector<SourceFrame> LookUp(const std::vector<ElfFile*>& files, const Module& module,
                                uint64_t address) {
  // Without a mapping's start, the address is taken for an offset in the file, as perf gives it.
  const uint64_t offset = address - module.start + module.file_offset;
  std::vector<SourceFrame> best;
  for (const ElfFile* program : files) {
    const auto own = program->AddressOfOffset(offset);
    if (!own) continue;
    for (ElfFile* file : files) {
      std::vector<SourceFrame> frames = file->FramesAt(*own);
      if (!frames.empty() && (best.empty() || frames.back().line > 0)) best = std::move(frames);
    }
    break;
  }
  return best;
}

// What an old unwinder leaves of gperftools' own signal handler.
bool IsSignalFrame(const std::string& name) {
  return name == "__restore_rt" || name.starts_with("CpuProfiler::prof_handler") ||
         name.starts_with("ProfileHandler::SignalHandler");
}

void CountWhatIsLeft(Profile& profile) {
  std::erase_if(profile.losses,
                [](const Loss& loss) { return loss.kind.name == loss::kNoSymbol.name; });
  std::set<FrameId> left;
  std::set<std::string> modules;
  for (uint32_t i = 0; i < profile.stacks.size(); ++i) {
    for (const FrameId frame : profile.stacks[StackId{i}]) {
      if (profile.At(frame).naming == Naming::kSymbol || !left.insert(frame).second) continue;
      const std::string& file = profile.Text(profile.ModuleOf(frame).file);
      modules.insert(file.empty() ? "no known module" : fs::path(file).filename().string());
    }
  }
  if (left.empty()) return;
  profile.losses.push_back({loss::kNoSymbol,
                            "addresses have no symbol in the binaries; they are in " +
                                ListSome(std::vector(modules.begin(), modules.end())),
                            left.size()});
}

}  // namespace

Binaries::Binaries(const fs::path& folder) {
  std::set<fs::path> paths;
  std::error_code error;
  for (fs::recursive_directory_iterator it(folder, error), end; !error && it != end;
       it.increment(error))
    paths.insert(it->path());
  if (error) Fail("{}: cannot list: {}", folder.string(), error.message());
  for (const fs::path& path : paths) {
    std::unique_ptr<ElfFile> file = ElfFile::Open(path);
    if (!file) continue;
    if (!file->build_id().empty()) by_build_id_[file->build_id()].push_back(file.get());
    by_name_[path.filename().string()].push_back(file.get());
    files_.push_back(std::move(file));
  }
  if (files_.empty()) Fail("{}: has no ELF file", folder.string());
}

Binaries::Files Binaries::FilesOf(const Profile& profile, const Module& module) const {
  std::string id = ToLower(profile.Text(module.build_id));
  if (id.empty()) {
    const std::string name = fs::path(profile.Text(module.file)).filename().string();
    const auto named = by_name_.find(name);
    if (named == by_name_.end()) return {};
    id = named->second.front()->build_id();
    if (std::ranges::any_of(named->second,
                            [&](const ElfFile* file) { return file->build_id() != id; })) {
      Fail("several different binaries are called {}, and the profile has no build id to choose by",
           name);
    }
    if (id.empty()) return named->second;
  }
  const auto found = by_build_id_.find(id);
  return found == by_build_id_.end() ? Files() : found->second;
}

Profile Binaries::Symbolize(const Profile& profile) const {
  const std::scoped_lock lock(reading_);
  std::unordered_map<FrameId, std::vector<FrameId>> done;
  bool has_read_any = false;
  const auto replace = [&](ProfileBuilder& builder, FrameId id) {
    Frame frame = profile.At(id);
    std::vector<FrameId> frames;
    if (frame.naming == Naming::kSymbol || frame.address == 0) return std::vector{id};
    for (const SourceFrame& source :
         LookUp(FilesOf(profile, profile.ModuleOf(id)), profile.ModuleOf(id), frame.address)) {
      if (profile.format == "gperftools-cpu" && IsSignalFrame(source.name))
        return std::vector<FrameId>();
      frame.function =
          builder.AddFunction({builder.String(source.name), builder.String(source.system_name),
                               builder.String(source.file)});
      frame.line = ValidLine(source.line);
      frame.naming = Naming::kSymbol;
      frame.is_inlined = !frames.empty();
      frames.push_back(builder.AddFrame(frame));
      has_read_any |= source.line > 0;
    }
    return frames.empty() ? std::vector{id} : frames;
  };
  Profile result =
      RewriteStacks(profile, [&](ProfileBuilder& builder, std::vector<FrameId>& stack) {
        for (const FrameId frame : std::exchange(stack, {})) {
          const auto [known, is_new] = done.try_emplace(frame);
          if (is_new) known->second = replace(builder, frame);
          stack.insert(stack.end(), known->second.begin(), known->second.end());
          CheckStackDepth(stack.size());
        }
      });
  result.marks_inlining |= has_read_any;
  CountWhatIsLeft(result);
  return result;
}

}  // namespace stackproof
