// A capture is a profile written out as an expectation file, which that profile passes.
#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "analysis/profile/profile.h"

namespace stackproof {

struct CaptureSource {
  std::string file_name;
  std::string test_name;
  bool pin_file_name = false;  // Write a pprof-regex that selects this file alone.
};

// An InputError if the capture would assert nothing.
void RequireSamples(const std::vector<Profile>& records);

// `records` are as CountOnce gives them.
void WriteCapture(const std::vector<Profile>& records, const CaptureSource& source,
                  std::ostream& out);

// The bytes with which every capture of a file of this name starts.
std::string CaptureOpening(const std::string& file_name);

}  // namespace stackproof
