#include "analysis/support/date.h"

#include <chrono>
#include <string>

#include "analysis/support/match.h"
#include "analysis/support/number.h"

namespace stackproof {

std::optional<int64_t> ParseRfc3339(std::string_view text) {
  static const RE2 kTime(R"((\d{4})-(\d\d)-(\d\d)[Tt ]([01]\d|2[0-3]):([0-5]\d):([0-5]\d|60))"
                         R"((?:\.(\d+))?(?:[Zz]|([-+]\d\d):?(\d\d))?)");
  int year = 0;
  unsigned month = 0;
  unsigned day = 0;
  int64_t hour = 0;
  int64_t minute = 0;
  int64_t second = 0;
  std::string fraction;
  std::string zone_hours;
  std::string zone_minutes;
  const bool matches = FullMatch(text, kTime, &year, &month, &day, &hour, &minute, &second,
                                 &fraction, &zone_hours, &zone_minutes);
  const auto date = std::chrono::year(year) / std::chrono::month(month) / std::chrono::day(day);
  if (!matches || !date.ok() || year < 1678 || year > 2261) return std::nullopt;
  if (!zone_hours.empty()) {
    const int offset = std::abs(std::stoi(zone_hours)) * 60 + std::stoi(zone_minutes);
    minute += zone_hours.starts_with('-') ? offset : -offset;
  }
  fraction.resize(9, '0');
  const int64_t days = std::chrono::sys_days(date).time_since_epoch().count();
  return (((days * 24 + hour) * 60 + minute) * 60 + second) * kNanosPerSecond + std::stol(fraction);
}

}  // namespace stackproof
