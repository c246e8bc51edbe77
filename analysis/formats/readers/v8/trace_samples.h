// The trace event format's own samples, as Hermes writes them: each names a node of "stackFrames".
//
//   "stackFrames": {"1": {"name": "main"}, "2": {"name": "work", "parent": 1}},
//   "samples": [{"ts": "1000", "pid": 1, "tid": 2, "sf": 2, "weight": "1"}]
#pragma once

#include <functional>
#include <vector>

#include "analysis/formats/readers/common/json.h"
#include "analysis/profile/builder.h"

namespace stackproof {

// Adds a segment for each thread and each name that the samples have.
void AddTraceSamples(const JsonValue& stack_frames, const std::vector<JsonValue>& samples,
                     const std::function<LabelSetId(const JsonValue&)>& labels_of,
                     ProfileBuilder& builder);

}  // namespace stackproof
