#include "analysis/report/html/page.h"

#include <algorithm>
#include <ostream>
#include <set>

#include "analysis/report/html/page_data.h"
#include "analysis/results/stored_files.h"
#include "analysis/support/error.h"
#include "analysis/support/stored_json.h"

namespace stackproof {

// Made by the build from the files in page/.
extern const std::string_view kPageStyle;
extern const std::string_view kPageScript;

namespace {

// A later release must still draw the data of this version, or migrate it.
constexpr int kDataVersion = 1;
constexpr std::string_view kDataOpening = R"(<script id="data" type="application/json">)";

constexpr std::string_view kPageHead = R"(<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>stackproof</title>
)";

void Write(Json sets, const fs::path& path) {
  WritePageOf({{"version", kDataVersion}, {"sets", std::move(sets)}}, kPageScript, path);
}

Json SetsOf(std::string_view page) {
  const size_t from = page.find(kDataOpening);
  if (!page.starts_with(kPageOpening) || from == std::string_view::npos) {
    Fail("is not an HTML report of stackproof");
  }
  page.remove_prefix(from + kDataOpening.size());

  try {
    Json data = ParseStoredJson(page.substr(0, page.find('<')));
    if (data.at("version").get<int>() > kDataVersion) Fail("was written by a later stackproof");
    for (const Json& set : data.at("sets")) {
      static_cast<void>(set.at("passed").get<bool>());
      for (const Json& run : set.at("runs")) static_cast<void>(run.at("folder").get<std::string>());
    }
    return std::move(data["sets"]);
  } catch (const Json::exception& error) {
    Fail("its data is damaged: {}", std::string_view(error.what()).substr(0, 200));
  }
}

}  // namespace

void DrawPage(const Json& json, const PageParts& parts, std::ostream& out) {
  const std::string data = Serialize(json, -1);
  out << parts.opening << kPageHead << "<style>\n" << parts.style << "</style>\n";
  out << "<body>\n<noscript>This report needs JavaScript.</noscript>\n" << kDataOpening;
  // In JSON a < stands only inside strings, and without one nothing can end the element.
  std::string_view rest = data;
  for (size_t at = 0; (at = rest.find('<')) != std::string_view::npos; rest.remove_prefix(at + 1))
    out << rest.substr(0, at) << "\\u003c";
  out << rest << "</script>\n<script>\n\"use strict\";\n" << parts.script << "</script>\n</html>\n";
}

void WritePageOf(const Json& json, std::string_view script, const fs::path& path) {
  WriteFile(path,
            [&](std::ostream& out) { DrawPage(json, {kPageOpening, kPageStyle, script}, out); });
}

void WritePage(std::span<const RunSet> sets, const fs::path& path) {
  Json data = Json::array();
  for (const RunSet& set : sets) data.push_back(PageData(set));
  Write(std::move(data), path);
}

bool CombinePages(std::span<const fs::path> pages, const fs::path& path) {
  std::vector<Json> sets;
  for (const fs::path& page : pages) {
    const std::string bytes = ReadFile(page);
    for (Json& set : WithContext(page.string(), [&] { return SetsOf(bytes); })) {
      sets.push_back(std::move(set));
    }
  }
  std::ranges::stable_sort(sets, std::greater(),
                           [](const Json& set) { return set["runs"].size(); });
  std::set<std::string> shown;
  Json kept = Json::array();
  bool passed = true;
  for (Json& set : sets) {
    bool is_new = set["runs"].empty();
    for (const Json& run : set["runs"]) {
      // One folder may have been judged against two expectations, with two results.
      Json identity = {set["name"], run["folder"], run.at("passed"), run.at("problems")};
      for (const Json& block_result : run.at("judgements"))
        identity.push_back(block_result.at("checks"));
      is_new |= shown.insert(Serialize(identity, -1)).second;
    }
    if (!is_new) continue;
    passed &=
        set["passed"].get<bool>() || set["outcome"] == std::string(NameOf(CellOutcome::kUndecided));
    kept.push_back(std::move(set));
  }
  Write(std::move(kept), path);
  return passed;
}

}  // namespace stackproof
