// Which of a block's merged files could be missed. Trying each would take quadratic time.
#pragma once

#include <set>
#include <string>

#include "analysis/audit/mutant.h"

namespace stackproof {

// The heaviest files of the block's total, and of each part of it that an entry takes a share of.
// Losing any other moves no total by 20% and no share by 10 points. None if there is only one file.
std::set<std::string> FilesWorthLosing(const AuditedRun& subject, const Block& block);

}  // namespace stackproof
