#include "analysis/testing/profiles.h"

#include <zlib.h>

#include <algorithm>

#include "analysis/formats/load.h"
#include "analysis/profile/builder.h"
#include "analysis/profile/labels.h"
#include "analysis/profile/rewrite.h"
#include "analysis/support/error.h"
#include "analysis/support/temp_folder.h"
#include "analysis/support/text.h"
#include "pprof.pb.h"

namespace stackproof {
namespace {

std::vector<std::pair<std::string_view, std::string_view>> NamesAndFiles(std::string_view stack) {
  std::vector<std::pair<std::string_view, std::string_view>> frames;
  if (stack.empty()) return frames;
  for (const std::string_view frame : Split(stack, ';')) {
    const auto parts = Split(frame, '@');
    frames.emplace_back(parts[0], parts.size() > 1 ? parts[1] : "");
  }
  return frames;
}

}  // namespace

Profile MakeProfile(const TestProfile& spec) {
  ProfileBuilder builder;
  Segment& segment = builder.AddSegment(
      {}, {.start_ns = spec.start_ns, .duration_ns = spec.seconds * kNanosPerSecond});
  for (const SampleType& type : spec.types) {
    segment.types.push_back(builder.AddType(type.name, type.unit));
  }
  for (const TestSample& sample : spec.samples) {
    std::vector<FrameId> frames;
    for (const auto& [name, file] : NamesAndFiles(sample.stack)) {
      frames.push_back(builder.Frame(name, file));
    }
    std::vector<Label> labels;
    labels.reserve(sample.labels.size());
    for (const auto& [key, value] : sample.labels) labels.push_back(builder.TextLabel(key, value));
    segment.Add(builder.Stack(frames), builder.LabelSet(labels), sample.values, sample.timestamp);
  }
  return std::move(builder).Finish();
}

std::string MakePprof(const TestProfile& spec) {
  pprof::Profile file;
  const auto text = [&](std::string_view string) {
    file.add_string_table(std::string(string));
    return file.string_table_size() - 1;
  };
  text("");
  file.set_time_nanos(spec.start_ns);
  file.set_duration_nanos(spec.seconds * kNanosPerSecond);
  for (const SampleType& type : spec.types) {
    pprof::ValueType* added = file.add_sample_type();
    added->set_type(text(type.name));
    added->set_unit(text(type.unit));
  }
  for (const TestSample& sample : spec.samples) {
    pprof::Sample* added = file.add_sample();
    for (const int64_t value : sample.values) added->add_value(value);
    auto frames = NamesAndFiles(sample.stack);
    std::ranges::reverse(frames);
    for (const auto& [name, source] : frames) {
      const auto id = static_cast<uint64_t>(file.function_size()) + 1;
      pprof::Function* function = file.add_function();
      function->set_id(id);
      function->set_name(text(name));
      function->set_filename(text(source));
      pprof::Location* location = file.add_location();
      location->set_id(id);
      location->add_line()->set_function_id(id);
      added->add_location_id(id);
    }
    for (const auto& [key, value] : sample.labels) {
      pprof::Label* label = added->add_label();
      label->set_key(text(key));
      label->set_str(text(value));
    }
    if (sample.timestamp != kNoTimestamp) {
      pprof::Label* label = added->add_label();
      label->set_key(text(kTimestampKey));
      label->set_num(sample.timestamp);
    }
  }
  return file.SerializeAsString();
}

Profile ReadBytes(std::string bytes, std::string_view format) {
  bytes = Unwrap(std::move(bytes));
  return MergeRecords(ReadRecords(Content(bytes), format));
}

std::vector<std::string> SampleLines(const Profile& profile) {
  std::vector<std::string> lines;
  for (const Segment& segment : profile.segments) {
    for (size_t row = 0; row < segment.size(); ++row) {
      std::string line = profile.Folded(segment.stacks[row]);
      for (const int64_t value : segment.Values(row)) line += fmt::format(" {}", value);
      const std::string labels = profile.DescribeLabels(segment.label_sets[row]);
      if (!labels.empty()) line += fmt::format(" {{{}}}", labels);
      if (segment.Timestamp(row) != kNoTimestamp) {
        line += fmt::format(" @{}", segment.Timestamp(row));
      }
      lines.push_back(line);
    }
  }
  return lines;
}

std::vector<std::string> TypeNames(const Profile& profile) {
  std::vector<std::string> names;
  names.reserve(profile.types.size());
  for (const SampleType& type : profile.types) names.push_back(type.name + "/" + type.unit);
  return names;
}

std::string ErrorOf(const std::function<void()>& body) {
  try {
    body();
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

std::string Gzip(const std::string& bytes) {
  const TempFolder folder;
  const fs::path path = folder.path() / "file";
  gzFile file = gzopen(path.c_str(), "wb");
  gzwrite(file, bytes.data(), static_cast<unsigned>(bytes.size()));
  gzclose(file);
  return ReadFile(path);
}

}  // namespace stackproof
