#include <gmock/gmock.h>

#include "analysis/testing/conversions.h"
#include "otlp_old.pb.h"

namespace stackproof {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

// A sound message with one sample, for a test to break.
class ValidateOtlp : public testing::Test {
 protected:
  static otlp::ProfilesData Sound() {
    otlp::ProfilesData data;
    EXPECT_TRUE(data.ParseFromString(
        BytesAs("otlp", MakeProfile({{{"main", {1000}, {{"k", "v"}, {"service", "s"}}, kTestDate}},
                                     {{"cpu", "nanoseconds"}},
                                     1,
                                     kTestDate}))));
    return data;
  }

  std::vector<std::string> Findings() const { return FindingsOf(data_.SerializeAsString()); }

  otlp::ProfilesData data_ = Sound();
  otlp::Dictionary& tables_ = *data_.mutable_dictionary();
  otlp::ResourceProfiles& resource_ = *data_.mutable_resource_profiles(0);
  otlp::Profile& profile_ = *resource_.mutable_scope_profiles(0)->mutable_profiles(0);
  otlp::Sample& sample_ = *profile_.mutable_samples(0);
};

TEST_F(ValidateOtlp, ASoundMessageHasNoFindings) { EXPECT_THAT(Findings(), IsEmpty()); }

TEST_F(ValidateOtlp, TablesStartWithTheirZeroValue) {
  tables_.mutable_link_table(0)->set_trace_id(std::string(16, '\0'));
  tables_.mutable_attribute_table(0)->mutable_value();
  EXPECT_THAT(Findings(), IsEmpty());
  tables_.clear_mapping_table();
  tables_.mutable_function_table(0)->set_name_strindex(1);
  EXPECT_THAT(Findings(),
              ElementsAre("error: a table of the dictionary does not have its zero value "
                          "at index 0 (2 times; first: mapping_table)"));
}

TEST_F(ValidateOtlp, KeysAreUnique) {
  sample_.add_attribute_indices(sample_.attribute_indices(0));
  const otlp::KeyValue service = resource_.resource().attributes(0);
  *resource_.mutable_resource()->add_attributes() = service;
  EXPECT_THAT(Findings(),
              ElementsAre("error: a list of attributes has a key twice (2 times; first: "
                          "resource 0, \"service.name\")"));
}

TEST_F(ValidateOtlp, OtherMusts) {
  resource_.mutable_resource()->mutable_attributes(0)->set_key_strindex(1);
  profile_.set_profile_id(std::string(16, '\0'));
  profile_.set_original_payload("x");
  tables_.mutable_location_table(1)->add_attribute_indices(99);
  tables_.mutable_function_table(1)->clear_name_strindex();
  tables_.add_link_table()->set_span_id("short");
  sample_.set_link_index(1);
  EXPECT_THAT(
      Findings(),
      ElementsAre(StartsWith("error: an attribute has both key and key_strindex"),
                  StartsWith("error: a profile_id"), StartsWith("error: original_payload"),
                  "error: an index is not in attribute_table (location_table[1] has 99)",
                  StartsWith("error: a function has no name"), StartsWith("error: a link's ids"),
                  HasSubstr("repeats another (function_table[1])"),
                  StartsWith("warning: an entry of the dictionary is not used")));
}

TEST_F(ValidateOtlp, ValuesPairUpWithTimestamps) {
  sample_.add_values(1);
  EXPECT_THAT(Findings(), ElementsAre(AllOf(StartsWith("error"), HasSubstr("do not pair up"))));
}

TEST_F(ValidateOtlp, ShouldsAreWarnings) {
  otlp::Sample twin = sample_;
  twin.clear_timestamps_unix_nano();
  *profile_.add_samples() = twin;
  sample_.set_timestamps_unix_nano(0, kTestDate + kNanosPerSecond);
  tables_.add_string_table("main");
  EXPECT_THAT(Findings(),
              ElementsAre(AllOf(StartsWith("warning: a timestamp"), HasSubstr("0 ns past its end")),
                          StartsWith("warning: samples differ in whether"),
                          StartsWith("warning: samples with the same stack"),
                          StartsWith("warning: an entry of the dictionary repeats"),
                          StartsWith("warning: an entry of the dictionary is not used")));
}

TEST_F(ValidateOtlp, RulesFollowTheLayoutOfV9) {
  otlp_old::SampleV9 old;
  old.set_stack_index(1);
  old.add_values(1000);
  old.add_attribute_indices(1);
  const auto findings = [&] {
    profile_.clear_samples();
    otlp::Profile::GetReflection()->MutableUnknownFields(&profile_)->Clear();
    // Named, since Clang cannot link to the overload for temporaries in a protobuf that GCC built.
    const std::string sample = old.SerializeAsString();
    otlp::Profile::GetReflection()->MutableUnknownFields(&profile_)->AddLengthDelimited(
        otlp::Profile::kSamplesFieldNumber, sample);
    return Findings();
  };
  EXPECT_THAT(findings(), IsEmpty());
  old.add_attribute_indices(1);
  EXPECT_THAT(findings(), ElementsAre(HasSubstr("has a key twice (profile 0, sample 0, \"k\")")));
}

TEST(ValidateOldOtlp, HasNoZeroValuesButUniqueKeys) {
  const auto findings = [](const std::string& attributes) {
    return FindingsOf(R"({"resourceProfiles": [{"scopeProfiles": [{"profiles": [{
        "sampleType": [{"typeStrindex": 1, "unitStrindex": 2}], "locationIndices": [0],
        "sample": [{"locationsLength": 1, "value": ["1"], "attributeIndices": )" +
                      attributes +
                      R"(}]}]}]}], "dictionary": {"stringTable": ["", "samples", "count", "main"],
        "functionTable": [{"nameStrindex": 3}], "locationTable": [{"line": [{}]}],
        "attributeTable": [{"key": "k", "value": {"stringValue": "v"}}]}})");
  };
  EXPECT_THAT(findings("[0]"), IsEmpty());
  EXPECT_THAT(findings("[0, 0]"), ElementsAre(HasSubstr("has a key twice")));
}

TEST_F(ValidateOtlp, NamesTheRecordAndComparesConsecutiveOnes) {
  const auto framed = [&] {
    const std::string message = data_.SerializeAsString();
    return std::string{0, 0, static_cast<char>(message.size() >> 8U),
                       static_cast<char>(message.size())} +
           message;
  };
  const std::string first = framed();
  profile_.set_time_unix_nano(kTestDate + 5 * kNanosPerSecond);
  EXPECT_THAT(FindingsOf(first + framed()),
              AllOf(Contains(HasSubstr("(record 2, profile 0, sample 0, 5000000000 ns before it)")),
                    Contains(HasSubstr("gap after the previous profile (record 2, 4 s"))));
}

}  // namespace
}  // namespace stackproof
