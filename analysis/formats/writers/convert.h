// A profile in another format, with notes on all that the format does not hold.
//
//   const Conversion conversion = Convert(LoadRecords("profile.pprof"), {.target = "firefox"});
//   out << conversion.files.front().bytes;
#pragma once

#include <string>
#include <vector>

#include "analysis/formats/writers/folder.h"
#include "analysis/profile/profile.h"

namespace stackproof {

struct ConvertRequest {
  std::string target;
  std::string type;  // If empty, all types that the target holds.
  bool split_transactions = false;
  bool split_chunks = false;
};

struct Conversion {
  std::vector<OutputFile> files;  // One, unless split.
  std::vector<std::string> notes;
};

// "firefox, pprof, ...".
std::string TargetNames();

// Fails for a request that no input could satisfy.
void CheckRequest(const ConvertRequest& request);

// The records of one file become one profile. What the target cannot express is an InputError.
Conversion Convert(std::vector<Profile> records, const ConvertRequest& request);

}  // namespace stackproof
