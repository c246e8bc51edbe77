#pragma once

#include <span>

#include "analysis/formats/reader.h"

namespace stackproof {

// Every format that we read, in the order in which they are tried.
std::span<const Reader* const> Readers();

}  // namespace stackproof
