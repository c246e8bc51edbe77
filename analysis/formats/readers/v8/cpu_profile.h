// V8's CPU samples, which a .cpuprofile holds alone, and a trace for each thread.
#pragma once

#include "analysis/formats/readers/common/json.h"
#include "analysis/profile/builder.h"

namespace stackproof::v8 {

// With the types `samples` and `wall`.
Segment& AddCpuSegment(int64_t start_ns, int64_t end_ns, ProfileBuilder& builder);

// `file` is what a .cpuprofile holds. `missing` is as for ReadListedNodes.
Segment& AddCpuProfile(const JsonValue& file, LabelSetId labels, ProfileBuilder& builder,
                       uint64_t* missing = nullptr);

}  // namespace stackproof::v8
