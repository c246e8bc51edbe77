#pragma once

#include "analysis/results/picture.h"
#include "analysis/verdict/series.h"
#include "analysis/verdict/stack_matches.h"

namespace stackproof {

Picture Draw(const Series& series, const StackMatches& matches, const Block& block,
             std::span<const StackId> impossible);

}  // namespace stackproof
