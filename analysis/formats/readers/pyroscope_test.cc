#include <gmock/gmock.h>

#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>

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

TEST(Pyroscope, ReadsARequestInJson) {
  namespace iterators = boost::archive::iterators;
  using Digits = iterators::base64_from_binary<iterators::transform_width<const char*, 6, 8>>;
  const std::string base64(Digits(kPprof.data()), Digits(kPprof.data() + kPprof.size()));
  const std::string request = R"({"series":[{"labels":[{"name":"__name__","value":"cpu"},
      {"name":"k","value":"1"}],"samples":[{"ID":"1","rawProfile":")" +
                              base64 + R"("}]}]})";
  EXPECT_THAT(SampleLines(ReadBytes(request)), ElementsAre("main;a 7 {k=1, own=x}"));
  EXPECT_THAT(ReadError(Replaced(request, base64, "?")),
              HasSubstr("$.series[0].samples[0].rawProfile: expected base64"));
}

}  // namespace
}  // namespace stackproof
