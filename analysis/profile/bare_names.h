// Function names as they are in every runtime: without package, class, arguments, file or address.
#pragma once

#include <string>
#include <string_view>

#include "analysis/profile/profile.h"

namespace stackproof {

// "main.a", "Cpu.a", "Object#a", "a(long)" and "cpu.py:a:9" all give "a".
std::string BareName(std::string_view name);

// The class or module just before that name: "main", "Cpu" and "Object". Empty if there is none.
std::string OwnerIn(std::string_view name);

// All ids stay as they are. Frames without a symbol keep their names.
Profile WithBareNames(Profile profile);

}  // namespace stackproof
