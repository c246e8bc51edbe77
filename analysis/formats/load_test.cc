#include <gmock/gmock.h>
#include <lz4frame.h>
#include <zstd.h>

#include "analysis/testing/profiles.h"

namespace stackproof {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

std::string Zstd(const std::string& bytes) {
  std::string out(ZSTD_compressBound(bytes.size()), '\0');
  out.resize(ZSTD_compress(out.data(), out.size(), bytes.data(), bytes.size(), 1));
  return out;
}

std::string Lz4(const std::string& bytes) {
  std::string out(LZ4F_compressFrameBound(bytes.size(), nullptr), '\0');
  out.resize(LZ4F_compressFrame(out.data(), out.size(), bytes.data(), bytes.size(), nullptr));
  return out;
}

TEST(Load, TakesOffNestedCompression) {
  EXPECT_THAT(SampleLines(ReadBytes(Gzip(Lz4(Zstd("a;b 1\n"))))), ElementsAre("a;b 1"));
}

TEST(Load, ReadsEveryFrameOfAStreamOfAnySize) {
  std::string large;
  while (large.size() < 1'000'000) large += "a;b 1\n";
  for (const auto compress : {Gzip, Zstd, Lz4}) {
    EXPECT_EQ(ReadBytes(compress(large) + compress("a;c 2\n")).segments[0].size(),
              large.size() / 6 + 1);
  }
}

TEST(Load, RefusesAStreamThatIsCutAnywhere) {
  for (const auto compress : {Gzip, Zstd, Lz4}) {
    const std::string whole = compress("a;b 1\na;c 2\n");
    for (size_t size = 4; size < whole.size(); ++size) {
      EXPECT_THAT(ErrorOf([&] { ReadBytes(whole.substr(0, size)); }), HasSubstr("offset")) << size;
    }
  }
}

TEST(Load, NeverTakesAnUnknownFileForAnEmptyProfile) {
  for (const char* bytes : {"{}", R"({"a": 1})", "[1, 2]", "hello\n", "\x7f\x45LF\x02\x01\x01"}) {
    EXPECT_THAT(ErrorOf([&] { ReadBytes(bytes); }),
                AllOf(HasSubstr("none of the formats"), HasSubstr("pprof")))
        << bytes;
  }
  EXPECT_THAT(ErrorOf([] { ReadBytes(Gzip("")); }), HasSubstr("empty"));
  EXPECT_THAT(ErrorOf([] { ReadBytes("a;b 1\n", "fold"); }), HasSubstr("no format is called"));
}

TEST(Load, NamesLineEndsOfCarriageReturnsAlone) {
  EXPECT_THAT(ErrorOf([] { ReadBytes("--- mutex:\rcycles/second=1\r400 3 @ 0x11\r"); }),
              testing::HasSubstr("carriage return"));
  EXPECT_EQ(ErrorOf([] { ReadBytes("main;a 1\r\nmain;b 2\r\n"); }), "no error");
}

}  // namespace
}  // namespace stackproof
