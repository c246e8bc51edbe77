#pragma once

#include <string>
#include <vector>

#include "analysis/formats/protobuf/wire.h"
#include "analysis/profile/builder.h"
#include "otlp.pb.h"

namespace stackproof {

// The tables of one OTLP message, interned. Every lookup checks its index.
class OtlpDictionary {
 public:
  // Protobuf allows a message to come in several parts, whose lists are then joined.
  OtlpDictionary(const std::vector<Slice>& parts, ProfileBuilder& builder);

  struct Stack {
    StackId id{};
    uint32_t bare_frames = 0;  // Those without a symbol.
  };

  StringId String(int32_t index) const;
  const std::string& Text(int32_t index) const;
  const Stack& StackAt(int32_t index) const;

  // An attribute gives a label for each of its values.
  void AppendAttribute(int32_t index, std::vector<Label>& labels) const;
  void AppendKeyValue(const otlp::KeyValue& pair, std::vector<Label>& labels) const;
  void AppendLink(int32_t index, std::vector<Label>& labels) const;

 private:
  struct Location {
    std::vector<FrameId> frames;  // Innermost first.
    bool is_bare = false;
  };

  void AppendValue(StringId key, const otlp::AnyValue& value, std::vector<Label>& labels) const;
  StringId KeyOf(const otlp::KeyValue& pair) const;
  std::vector<Label> ReadLink(const otlp::Link& link) const;
  ModuleId ReadMapping(const otlp::Mapping& mapping) const;
  Location ReadLocation(const otlp::Location& location) const;
  Stack ReadStack(const otlp::Stack& stack) const;

  ProfileBuilder& builder_;
  std::vector<StringId> strings_;
  std::vector<ModuleId> modules_;
  std::vector<FunctionId> functions_;
  std::vector<Location> locations_;
  std::vector<Stack> stacks_;
  std::vector<std::vector<Label>> attributes_;
  std::vector<std::vector<Label>> links_;
};

}  // namespace stackproof
