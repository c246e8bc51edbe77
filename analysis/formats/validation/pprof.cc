// The rules of profile.proto. The reader has refused what makes a sample unreadable: bad ids of
// locations and functions, and values that do not match the types.

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <map>
#include <set>

#include "analysis/formats/protobuf/pprof_label.h"
#include "analysis/formats/protobuf/wire.h"
#include "analysis/formats/validation/validator.h"
#include "analysis/support/encoding.h"
#include "pprof.pb.h"

namespace stackproof {
namespace {

class PprofChecker {
 public:
  PprofChecker(std::string_view bytes, Findings& findings) : bytes_(bytes), findings_(findings) {
    Decode({WithoutField({bytes}, pprof::Profile::kSampleFieldNumber)}, file_);
  }

  void Check() {
    if (findings_.wants_warnings()) CheckStrings();
    CheckHeader();
    CheckSymbols();
    // One at a time: decoded, they take ten times the file's size.
    pprof::Sample sample;
    size_t i = 0;
    for (FieldReader fields({bytes_}); const auto field = fields.Next();) {
      if (field->number != pprof::Profile::kSampleFieldNumber) continue;
      const Slice slice = field->Bytes();
      if (findings_.wants_warnings() || MayHaveLabelError(slice)) {
        Decode(slice, sample);
        CheckLabels(sample, i);
      }
      ++i;
    }
  }

 private:
  bool IsText(int64_t index) const { return index >= 0 && index < file_.string_table_size(); }

  // For fields that the reader also resolves, and so has complained about.
  std::string_view Text(int64_t index) const {
    return IsText(index) ? std::string_view(file_.string_table(static_cast<int>(index))) : "";
  }

  std::string_view CheckedText(int64_t index, std::string_view place) {
    if (index != 0 && !IsText(index)) {
      findings_.Error("dangling_index", "a string index is not in the string table",
                      fmt::format("{} is {}", place, index));
    }
    return Text(index);
  }

  void CheckStrings() {
    for (int i = 0; i < file_.string_table_size(); ++i) {
      if (ToValidUtf8(Text(i)) != Text(i)) {
        findings_.Warning("not_utf8", "a string is not UTF-8, which strict protobuf parsers refuse",
                          fmt::format("string {}", i));
      }
    }
  }

  void CheckFrameFilter(int64_t index, std::string_view field) {
    const RE2 filter(std::string(CheckedText(index, field)), RE2::Quiet);
    if (!filter.ok()) {
      findings_.Error("frame_filter", "a frame filter is not a regular expression",
                      fmt::format("{}: {}", field, filter.error()));
    }
  }

  void CheckHeader() {
    std::set<std::string_view> names;
    for (const pprof::ValueType& type : file_.sample_type()) {
      if (!names.insert(Text(type.type())).second) {
        findings_.Warning("repeated_type", "two sample types have one name", Text(type.type()));
      }
    }
    const auto default_type = CheckedText(file_.default_sample_type(), "default_sample_type");
    if (!default_type.empty() && !names.contains(default_type)) {
      findings_.Warning("default_type", "default_sample_type names no sample type", default_type);
    }
    CheckFrameFilter(file_.drop_frames(), "drop_frames");
    CheckFrameFilter(file_.keep_frames(), "keep_frames");
    if (file_.keep_frames() != 0 && file_.drop_frames() == 0) {
      findings_.Warning("keep_frames", "keep_frames does nothing without drop_frames");
    }
    for (const int64_t comment : file_.comment()) CheckedText(comment, "comment");
    CheckedText(file_.doc_url(), "doc_url");
  }

  void CheckSymbols() {
    std::map<uint64_t, const pprof::Mapping*> mappings;
    for (const pprof::Mapping& mapping : file_.mapping()) {
      mappings[mapping.id()] = &mapping;
      CheckedText(mapping.build_id(), fmt::format("build_id of mapping {}", mapping.id()));
      if (mapping.memory_start() > mapping.memory_limit()) {
        findings_.Warning("reversed_mapping", "a mapping ends before it starts",
                          fmt::format("mapping {}", mapping.id()));
      }
    }
    for (const pprof::Function& function : file_.function()) {
      if (!IsText(function.system_name()))
        CheckedText(function.system_name(),
                    fmt::format("system_name of function {}", function.id()));
    }
    for (const pprof::Location& location : file_.location()) {
      if (location.mapping_id() == 0) continue;
      const auto place = [&] {
        return fmt::format("location {}, mapping {}", location.id(), location.mapping_id());
      };
      const auto found = mappings.find(location.mapping_id());
      if (found == mappings.end()) {
        findings_.Error("dangling_index", "a location refers to a mapping that does not exist",
                        place());
      } else if (IsOutside(location.address(), *found->second)) {
        findings_.Warning("address_outside_mapping", "an address is outside its mapping", place());
      }
    }
  }

  // Every run asks for the errors, and this is several times quicker than decoding.
  bool MayHaveLabelError(const Slice& sample) const {
    for (FieldReader fields(sample); const auto field = fields.Next();) {
      if (field->number != pprof::Sample::kLabelFieldNumber) continue;
      const PprofLabel label =
          ReadPprofLabel(field->Bytes(), [](const WireField& part) { return part.scalar; });
      const bool is_number = label.number != 0 || label.unit != 0;
      if ((is_number && label.text != 0) || !IsText(label.unit)) return true;
    }
    return false;
  }

  void CheckLabels(const pprof::Sample& sample, size_t number) {
    std::vector<std::string_view> keys;
    for (const pprof::Label& label : sample.label()) {
      const std::string_view key = Text(label.key());
      const auto place = [&] { return fmt::format("sample {}, label \"{}\"", number, key); };
      if (label.str() != 0 && label.num() != 0) {
        findings_.Error("label_value", "a label has both a string and a number", place());
      } else if (label.str() != 0 && label.num_unit() != 0) {
        findings_.Error("label_unit", "a string label has a unit", place());
      }
      if (key.empty()) findings_.Warning("label_key", "a label has no key", place());
      if (std::ranges::find(keys, key) != keys.end()) {
        findings_.Warning("repeated_label",
                          "a sample repeats a label key, which most tools do not expect", place());
      }
      keys.push_back(key);
      if (label.num_unit() == 0) continue;
      const std::string_view unit = CheckedText(label.num_unit(), "num_unit of " + place());
      if (units_.try_emplace(key, unit).first->second != unit) {
        findings_.Warning("label_units", "a label key has several units, and pprof uses the first",
                          place());
      }
    }
  }

  std::string_view bytes_;
  Findings& findings_;
  pprof::Profile file_;  // Without its samples.
  std::map<std::string_view, std::string_view> units_;
};

}  // namespace

extern const Validator kPprofValidator = {
    .serves = [](std::string_view format) { return format == "pprof"; },
    .check = [](const Content& content, std::string_view,
                Findings& findings) { PprofChecker(content.bytes(), findings).Check(); },
};

}  // namespace stackproof
