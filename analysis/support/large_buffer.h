#pragma once

#include <string>

namespace stackproof {

// As reserve(), for room that is about to be filled. Linux is asked to back it with huge pages,
// since a fault for each small page takes longer than reading a file into it.
void ReserveToFill(std::string& bytes, size_t size);

}  // namespace stackproof
