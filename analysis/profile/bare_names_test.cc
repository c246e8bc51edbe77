#include "analysis/profile/bare_names.h"

#include <gtest/gtest.h>

namespace stackproof {
namespace {

TEST(BareName, IsTheSameInEveryRuntime) {
  for (const char* name :
       {"a", "main.a", "example.org/x/y.(*T).a", "Cpu.a", "org.x.Cpu.a(J)V", "Object#a", "Cpu::a",
        "a(long)", "ns::T<int, std::pair<x, y>>::a(long) const", "cpu.py:a:9", "<string>:a:-1",
        "a (cpu.py:9)", "App\\Cpu::a"}) {
    EXPECT_EQ(BareName(name), "a") << name;
  }
}

TEST(BareName, LeavesWhatHasNoOtherName) {
  for (const char* name : {"<module>", "(anonymous)", "(garbage collector)", "größe"})
    EXPECT_EQ(BareName(name), name);
}

}  // namespace
}  // namespace stackproof
