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
  const std::vector<v8::Node> nodes = v8::Flatten(document.root()["head"]);
  ProfileBuilder builder;
  CallTree tree = v8::MakeTree(nodes, builder);
  Segment& segment = builder.AddSegment({builder.Type("inuse_space", "bytes")});
  for (size_t i = 0; i < nodes.size(); ++i) {
    const int64_t bytes = RoundWithLoss(nodes[i].json["selfSize"].Number(), builder);
    if (bytes != 0) segment.Add(tree.StackOf(i), {}, {&bytes, 1});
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
