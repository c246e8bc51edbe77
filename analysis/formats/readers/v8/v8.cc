// V8's .cpuprofile and .heapprofile, from Node and Chrome. Both are call trees.

#include "analysis/formats/reader.h"
#include "analysis/formats/readers/common/values.h"
#include "analysis/formats/readers/v8/cpu_profile.h"
#include "analysis/formats/readers/v8/nodes.h"

namespace stackproof {
namespace {

std::vector<Profile> ReadCpuProfile(const Content& content) {
  const JsonDocument document(content.bytes());
  ProfileBuilder builder;
  v8::AddCpuProfile(document.root(), {}, builder);
  return OneRecord(std::move(builder).Finish());
}

// `samples`, where there is one, describes the same allocations again.
std::vector<Profile> ReadHeapProfile(const Content& content) {
  const JsonDocument document(content.bytes());
  ProfileBuilder builder;
  std::vector<int64_t> sizes;
  v8::Nodes nodes = v8::ReadNestedNodes(
      document.root()["head"], false, builder, [&](size_t, const JsonValue& node) {
        sizes.push_back(RoundWithLoss(node["selfSize"].Number(), builder));
      });
  Segment& segment = builder.AddSegment({builder.Type("inuse_space", "bytes")});
  for (size_t i = 0; i < sizes.size(); ++i) {
    if (sizes[i] != 0) segment.Add(nodes.tree.StackOf(i), {}, {&sizes[i], 1});
  }
  return OneRecord(std::move(builder).Finish());
}

bool Mentions(const Content& content, std::string_view text) {
  return content.bytes().find(text) != std::string_view::npos;
}

bool LooksLikeHeapProfile(const Content& content) {
  return content.HasJsonKey("head") && Mentions(content, "\"selfSize\"");
}

bool LooksLikeCpuProfile(const Content& content) {
  return (content.HasJsonKey("nodes") || content.HasJsonKey("head")) &&
         (Mentions(content, "\"functionName\"") || content.HasJsonKey("timeDeltas")) &&
         !LooksLikeHeapProfile(content);
}

}  // namespace

extern const Reader kCpuProfileReader = {
    .name = "cpuprofile",
    .looks_like = LooksLikeCpuProfile,
    .read = ReadCpuProfile,
};

extern const Reader kHeapProfileReader = {
    .name = "heapprofile",
    .looks_like = LooksLikeHeapProfile,
    .read = ReadHeapProfile,
};

}  // namespace stackproof
