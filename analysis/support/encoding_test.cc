#include "analysis/support/encoding.h"

#include <gmock/gmock.h>

#include "analysis/testing/profiles.h"

namespace stackproof {
namespace {

using namespace std::string_literals;

TEST(Encoding, GivesOneMarkForEachByteThatIsNoUtf8) {
  EXPECT_EQ(ToValidUtf8("a\xE2\x82z\xED\xA0\x80é\xF0"), "a��z���é�");
}

TEST(Encoding, Utf16GoesThereAndBack) {
  for (const std::string& bytes : {"\xFF\xFEx\0\x3D\xD8\0\xDE"s, "\xFE\xFF\0x\xD8\x3D\xDE\0"s}) {
    EXPECT_EQ(DecodeText(bytes), "x😀");
    EXPECT_EQ(EncodeLike("x😀", bytes), bytes);
  }
  EXPECT_EQ(DecodeText("\xFF\xFE"), "");
}

TEST(Encoding, SaysWhereUtf16IsDamaged) {
  for (const std::string& bytes :
       {"\xFF\xFEx\0y"s, "\xFF\xFEx\0\x3D\xD8"s, "\xFF\xFEx\0\0\xDEy\0"s})
    EXPECT_EQ(ErrorOf([&] { DecodeText(bytes); }), "invalid UTF-16 at offset 4");
}

TEST(Encoding, ReadsHexAndBase64) {
  EXPECT_EQ(ToHex("\0\xAB"s), "00ab");
  EXPECT_EQ(FromHex("00aB"), "\0\xAB"s);
  for (const char* wrong : {"0", "0g", "-1"}) EXPECT_EQ(FromHex(wrong), std::nullopt);
  for (const char* text : {"+/8=", "-_8"}) EXPECT_EQ(FromBase64(text), "\xFB\xFF");
  EXPECT_EQ(FromBase64("YWJj"), "abc");
  EXPECT_EQ(FromBase64("YQ=="), "a");
  EXPECT_EQ(FromBase64(""), "");
  for (const char* wrong : {"YW!j", "Yé", "Y=Jj", "YWJj!"})
    EXPECT_EQ(FromBase64(wrong), std::nullopt);
}

}  // namespace
}  // namespace stackproof
