// The texts by which an expectation picks samples and figures.
#pragma once

#include <functional>
#include <string>

#include "analysis/expectation/expectation.h"

namespace stackproof {

enum class TextRole : uint8_t {
  kFunctions,  // A regex for the names in a stack.
  kLabelKey,
  kOther,
};

void EditTexts(Expectation& expectation, const std::function<void(std::string&, TextRole)>& edit);

}  // namespace stackproof
