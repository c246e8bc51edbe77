#include "analysis/formats/validation/validate.h"

#include <gmock/gmock.h>

#include "analysis/testing/conversions.h"
#include "pprof.pb.h"

namespace stackproof {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

TestProfile Sound() {
  return {{{"main;work", {kNanosPerSecond}}}, {{"cpu", "nanoseconds"}}, 10, kTestDate};
}

std::vector<std::string> FindingsAfter(const std::function<void(pprof::Profile&)>& edit) {
  pprof::Profile file;
  EXPECT_TRUE(file.ParseFromString(MakePprof(Sound())));
  edit(file);
  return FindingsOf(file.SerializeAsString());
}

// Ten seconds from `second`.
OutputFile Stretch(const std::string& name, double second, const std::string& pid = "") {
  TestProfile profile = Sound();
  profile.start_ns += static_cast<int64_t>(second * 1e9);
  if (!pid.empty()) profile.samples[0].labels = {{"process_id", pid}};
  return {name, MakePprof(profile)};
}

TEST(Validate, ASoundProfileHasNoFindings) {
  EXPECT_THAT(FindingsOf(MakePprof(Sound())), IsEmpty());
}

TEST(Validate, ADamagedFileIsAFindingButAnUnknownOneIsBadInput) {
  const std::string whole = MakePprof(Sound());
  EXPECT_THAT(FindingsOf(whole.substr(0, whole.size() - 3)),
              ElementsAre(StartsWith("error: pprof")));
  EXPECT_THAT(FindingsOf(BytesAs("pprof", MakeProfile(Sound())).substr(0, 30)),
              ElementsAre(AllOf(StartsWith("error"), HasSubstr("gzip"))));
  EXPECT_THAT(ErrorOf([] { FindingsOf(R"({"a": 1})"); }), HasSubstr("none of the formats"));
  EXPECT_THAT(ErrorOf([] { ValidateFiles({"no/such/file"}); }), HasSubstr("cannot read"));
}

TEST(ValidatePprof, DanglingReferencesAreErrorsCountedOnce) {
  EXPECT_THAT(FindingsAfter([](pprof::Profile& file) {
                for (auto& location : *file.mutable_location()) location.set_mapping_id(9);
              }),
              ElementsAre("error: a location refers to a mapping that does not exist (2 times; "
                          "first: location 1, mapping 9)"));
  EXPECT_THAT(FindingsAfter([](auto& file) { file.add_comment(99); }),
              ElementsAre("error: a string index is not in the string table (comment is 99)"));
  EXPECT_THAT(FindingsAfter([](auto& file) { file.mutable_sample(0)->add_location_id(77); }),
              ElementsAre(AllOf(StartsWith("error"), HasSubstr("no location has id 77"))));
}

TEST(ValidatePprof, ChecksLabelsFiltersAndAddresses) {
  EXPECT_THAT(
      FindingsAfter([](pprof::Profile& file) {
        pprof::Label& label = *file.mutable_sample(0)->add_label();
        label.set_key(1);
        label.set_str(1);
        label.set_num(5);
        file.set_drop_frames(file.string_table_size());
        file.add_string_table("(");
        pprof::Mapping& mapping = *file.add_mapping();
        mapping.set_id(1);
        mapping.set_memory_limit(100);
        file.mutable_location(0)->set_mapping_id(1);
        file.mutable_location(0)->set_address(200);
      }),
      ElementsAre(StartsWith("error: a frame filter is not a regular expression"),
                  R"(error: a label has both a string and a number (sample 0, label "cpu"))",
                  "warning: an address is outside its mapping (location 1, mapping 1)"));
}

TEST(ValidateSanity, NamesTheUnitThatATimeIn1970IsIn) {
  EXPECT_THAT(FindingsAfter([](auto& file) { file.set_time_nanos(1'700'000'000'000); }),
              ElementsAre("warning: the start time is in 1970; it may be in milliseconds rather "
                          "than nanoseconds (1700000000000 ns)"));
}

TEST(ValidateSanity, RelativeTimesAreNotIn1970) {
  EXPECT_THAT(FindingsOf(R"({"shared": {"frames": [{"name": "a"}]}, "profiles": [{"type": "sampled",
      "unit": "seconds", "startValue": 5, "endValue": 6, "samples": [[0]], "weights": [1]}]})"),
              ElementsAre(HasSubstr("CPU or wall time")));
}

TEST(ValidateSanity, FindsTimestampsOutsideTheProfile) {
  TestProfile profile = Sound();
  for (const int64_t second : {-2, 0, 10, 13}) {
    profile.samples.push_back({"main", {1000}, {}, kTestDate + second * kNanosPerSecond});
  }
  EXPECT_THAT(FindingsOf(MakePprof(profile)),
              ElementsAre("warning: a timestamp is outside the profile (2 times; first: sample 1, "
                          "2 s before its start)"));
}

TEST(ValidateSanity, LiveMemoryMayBeOlderThanTheProfile) {
  const TestProfile profile = {{{"main", {0, 64}, {}, kTestDate - 60 * kNanosPerSecond}},
                               {{"cpu", "nanoseconds"}, {"heap-space", "bytes"}},
                               10,
                               kTestDate};
  EXPECT_THAT(FindingsOf(MakePprof(profile)), IsEmpty());
}

TEST(ValidateSanity, FindsImplausibleUnits) {
  EXPECT_THAT(FindingsAfter([](auto& file) { file.set_duration_nanos(10); }),
              ElementsAre(HasSubstr("far more time than fits the duration")));
  EXPECT_THAT(FindingsAfter([](auto& file) { file.set_duration_nanos(kTestDate); }),
              ElementsAre(HasSubstr("over a year")));
  EXPECT_THAT(FindingsAfter([](auto& file) { file.set_string_table(2, "bytes"); }),
              ElementsAre(HasSubstr("a unit does not fit its sample type")));
  EXPECT_THAT(FindingsAfter([](pprof::Profile& file) {
                *file.mutable_period_type() = file.sample_type(0);
                file.set_period(100);
              }),
              ElementsAre(HasSubstr("the period is under a microsecond")));
  TestProfile in_milliseconds = Sound();
  in_milliseconds.samples.assign(20, {"main", {10}});
  EXPECT_THAT(FindingsOf(MakePprof(in_milliseconds)), ElementsAre(HasSubstr("under 100 ns")));
}

TEST(ValidateSanity, ListsWhatTheReaderLost) {
  EXPECT_THAT(FindingsAfter([](auto& file) { file.mutable_location(0)->clear_line(); }),
              ElementsAre(StartsWith("warning: frames have no symbol")));
}

TEST(ValidateSeries, FindsGapsAndOverlapsInAnyOrderOfFiles) {
  EXPECT_THAT(
      FindingsOf({Stretch("c", 21), Stretch("a", 0), Stretch("b", 13), Stretch("d", 31.01)}),
      ElementsAre(StartsWith("c: warning: it overlaps the previous profile (2 s"),
                  StartsWith("b: warning: there is a gap after the previous profile (3 s")));
}

TEST(ValidateSeries, ConcurrentProcessesAreNoOverlap) {
  EXPECT_THAT(FindingsOf({Stretch("a", 0, "1"), Stretch("b", 5, "2")}), IsEmpty());
  EXPECT_THAT(FindingsOf({Stretch("p.71.1.pprof", 0), Stretch("p.72.1.pprof", 5)}), IsEmpty());
  EXPECT_THAT(FindingsOf({Stretch("a", 0), Stretch("b", 0.2)}), IsEmpty());
}

TEST(ValidateSeries, OneProcessCannotRunBesideItself) {
  EXPECT_THAT(FindingsOf({Stretch("a", 0, "1"), Stretch("b", 0.2, "1")}),
              ElementsAre(HasSubstr("overlaps")));
  EXPECT_THAT(FindingsOf({Stretch("a", 0), Stretch("b", 0)}), ElementsAre(HasSubstr("overlaps")));
}

}  // namespace
}  // namespace stackproof
