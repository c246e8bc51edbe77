#include <gmock/gmock.h>

#include "analysis/profile/rewrite.h"
#include "analysis/testing/reading.h"

namespace stackproof {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string Field(unsigned number, const std::string& bytes) {
  return std::string{static_cast<char>(number << 3U | 2U), static_cast<char>(bytes.size() | 128U),
                     static_cast<char>(bytes.size() >> 7U)} +
         bytes;
}

std::string Series(const std::string& tag, const std::string& pprof) {
  return Field(1, Field(1, Field(1, "__name__") + Field(2, "process_cpu")) +
                      Field(1, Field(1, "k") + Field(2, tag)) + Field(2, Field(1, pprof)));
}

const std::string kPprof = MakePprof({.samples = {{"main;a", {7}, {{"own", "x"}}}}});

TEST(Pyroscope, GivesEachSeriesItsLabels) {
  const Profile profile = ReadBytes(Gzip(Series("1", kPprof) + Series("2", Gzip(kPprof))));
  EXPECT_EQ(profile.format, "pyroscope");
  EXPECT_THAT(SampleLines(profile), ElementsAre("main;a 7 {k=1, own=x}", "main;a 7 {k=2, own=x}"));
}

TEST(Pyroscope, KeepsTheSeriesOfMergedRequestsApart) {
  const Profile request = ReadBytes(Series("1", kPprof) + Series("2", kPprof));
  const Profile merged = MergeRecords({request, request});
  std::vector<uint32_t> records(merged.segments.size());
  for (size_t i = 0; i < records.size(); ++i) records[i] = merged.segments[i].span.record;
  EXPECT_THAT(records, ElementsAre(0, 1, 2, 3));
}

TEST(Pyroscope, SaysWhichFileIsDamaged) {
  EXPECT_THAT(ReadError(Series("1", kPprof.substr(0, 20))),
              HasSubstr("pyroscope: the pprof file at offset"));
}

}  // namespace
}  // namespace stackproof
