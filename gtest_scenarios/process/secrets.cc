#include "gtest_scenarios/process/secrets.h"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <cstdlib>
#include <functional>
#include <optional>
#include <ostream>

#include "analysis/support/regex.h"

namespace stackproof {
namespace {

constexpr size_t kShortestSecret = 8;

std::optional<std::string> PasswordIn(const std::string& address) {
  static const Regex kScheme(R"(^(?:\w+://)?(.*)$)");
  static const Regex kPassword(R"(^[^:/\s]*:(\S+)@[\w.\[-])");
  return kPassword.Extract(kScheme.Extract(address, "\\1").value_or(""), "\\1");
}

}  // namespace

Secrets::Secrets(const std::map<std::string, std::string>& variables) {
  for (const auto& [name, value] : variables) {
    if (value.size() >= kShortestSecret) replacements_.emplace_back(value, "[" + name + "]");
    AddPasswordOf(name, value);
  }
  for (const char* name : {"http_proxy", "https_proxy", "all_proxy", "HTTP_PROXY", "HTTPS_PROXY",
                           "ALL_PROXY", "DDTRACE_INSTALL_URL"}) {
    if (const char* address = std::getenv(name)) AddPasswordOf(name, address);
  }
  std::ranges::stable_sort(replacements_, std::greater(),
                           [](const auto& replacement) { return replacement.first.size(); });
}

void Secrets::AddPasswordOf(const std::string& name, const std::string& address) {
  const auto password = PasswordIn(address);
  if (!password) return;
  const std::string mask = "[password of " + name + "]";
  replacements_.emplace_back(":" + *password + "@", ":" + mask + "@");
  if (password->size() >= kShortestSecret) replacements_.emplace_back(*password, mask);
}

std::string Secrets::Hide(std::string text) const {
  for (const auto& [secret, mask] : replacements_)
    text = boost::algorithm::replace_all_copy(text, secret, mask);
  return text;
}

void Secrets::HideIn(const fs::path& file) const {
  std::error_code error;
  if (replacements_.empty() || !fs::is_regular_file(fs::symlink_status(file, error))) return;
  const std::string text = ReadFile(file);
  const std::string hidden = Hide(text);
  if (hidden != text) WriteFile(file, [&](std::ostream& out) { out << hidden; });
}

bool HasPassword(const std::string& address) { return PasswordIn(address).has_value(); }

std::string WithoutPassword(const std::string& address) {
  const auto password = PasswordIn(address);
  return password
             ? boost::algorithm::replace_all_copy(address, ":" + *password + "@", ":[password]@")
             : address;
}

}  // namespace stackproof
