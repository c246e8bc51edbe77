#include "analysis/cli/clean_input.h"

#include <iostream>
#include <set>

#include "analysis/formats/damage.h"
#include "analysis/formats/dump.h"
#include "analysis/formats/load.h"
#include "analysis/formats/validation/validate.h"
#include "analysis/support/error.h"

namespace stackproof {

std::vector<Profile> LoadValidated(const std::string& file, const std::string& format) {
  // No format that is read as a stream has rules beyond its reader's.
  return LoadRecords(file, format, CountFormatErrors);
}

void RefuseDamage(const std::string& file, const std::vector<Profile>& records,
                  const std::string& allowed) {
  const Loss* damage = FindDamage(records, allowed);
  if (damage == nullptr) return;
  Fail(
      "{0}: {1} [{2}]. The output would look clean, so nothing is written. To look at the rest, "
      "give --allow {3}{2}",
      file, damage->Describe(), damage->kind.name, allowed.empty() ? "" : allowed + ",");
}

void PrintLosses(const std::vector<Profile>& records) {
  std::set<std::string> shown;
  for (const Profile& record : records) {
    for (const Loss& loss : record.losses) {
      const auto [line, is_new] = shown.insert(LossLine(loss));
      if (is_new) std::cerr << *line << '\n';
    }
  }
}

}  // namespace stackproof
