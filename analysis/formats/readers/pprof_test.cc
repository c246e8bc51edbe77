#include <gmock/gmock.h>

#include "analysis/testing/profiles.h"
#include "pprof.pb.h"

namespace stackproof {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const TestProfile kSpec = {.samples = {{"main;a;leaf", {7}, {{"thread.name", "t"}}, 123}}};

std::string Edited(const std::function<void(pprof::Profile&)>& edit) {
  pprof::Profile file;
  EXPECT_TRUE(file.ParseFromString(MakePprof(kSpec)));
  edit(file);
  return file.SerializeAsString();
}

TEST(Pprof, ReadsStacksRootFirstWithCanonicalLabels) {
  EXPECT_THAT(SampleLines(ReadBytes(MakePprof(kSpec))),
              ElementsAre("main;a;leaf 7 {thread name=t} @123"));
}

TEST(Pprof, KeepsTimestampsOutOfTheLabelSets) {
  TestProfile spec;
  for (int64_t i = 1; i <= 100; ++i) spec.samples.push_back({"a", {1}, {{"k", "v"}}, i});
  const Profile profile = ReadBytes(MakePprof(spec));
  EXPECT_EQ(profile.label_sets.size(), 2);
  EXPECT_EQ(profile.stacks.size(), 2);
}

TEST(Pprof, UnfoldsInlinedFramesAndCountsThoseWithoutASymbol) {
  const Profile profile = ReadBytes(Edited([](pprof::Profile& file) {
    *file.mutable_location(0)->add_line() = file.location(1).line(0);
    file.mutable_location(1)->clear_line();
  }));
  EXPECT_EQ(profile.Folded(profile.segments[0].stacks[0]), "main;a;leaf");
  EXPECT_THAT(profile.losses.at(0).Describe(), HasSubstr("out of their stacks (1 in all)"));
}

TEST(Pprof, RefusesWhatPointsNowhere) {
  const auto refusal = [](const std::function<void(pprof::Profile&)>& edit) {
    return ErrorOf([&] { ReadBytes(Edited(edit)); });
  };
  EXPECT_THAT(refusal([](auto& f) { f.mutable_sample(0)->add_location_id(99); }),
              HasSubstr("pprof: sample at offset 8: no location has id 99"));
  EXPECT_THAT(refusal([](auto& f) { f.mutable_sample(0)->add_value(1); }), HasSubstr("2 values"));
  EXPECT_THAT(refusal([](auto& f) { f.mutable_function(0)->set_name(99); }),
              HasSubstr("string 99"));
  EXPECT_THAT(refusal([](auto& f) { f.mutable_function(0)->set_id(2); }), HasSubstr("used twice"));
  EXPECT_THAT(refusal([](auto& f) { f.mutable_function()->RemoveLast(); }),
              HasSubstr("no function"));
  EXPECT_THAT(refusal([](auto& f) { f.set_duration_nanos(-1); }), HasSubstr("negative duration"));
}

TEST(Pprof, RefusesAFileThatIsCutOrDoubled) {
  const std::string whole = MakePprof(kSpec);
  EXPECT_THAT(ErrorOf([&] { ReadBytes(whole.substr(0, 20)); }), HasSubstr("pprof: cut short"));
  EXPECT_THAT(ErrorOf([&] { ReadBytes(whole + whole); }), HasSubstr("a second profile"));
}

TEST(Pprof, NamesAFunctionByItsSystemNameIfItHasNoOther) {
  const std::string file = Edited([](pprof::Profile& edited) {
    for (pprof::Function& function : *edited.mutable_function()) {
      function.set_system_name(function.name());
      function.clear_name();
    }
  });
  EXPECT_THAT(SampleLines(ReadBytes(file)), ElementsAre("main;a;leaf 7 {thread name=t} @123"));
}

}  // namespace
}  // namespace stackproof
