#include "analysis/expectation/call_graph.h"

#include <set>

#include "analysis/support/regex.h"

namespace stackproof {
namespace {

class CallGraphReader {
 public:
  ProgramCalls Read(const JsonNode& root) && {
    ObjectReader keys(root, warnings_);
    const JsonNode* functions = keys.Find("functions");
    const JsonNode* roots = keys.Find("roots");
    const JsonNode* work = keys.Find("work");
    ProgramCalls graph = {.anywhere = ReadFramesAnywhere(keys.Find("anywhere")),
                          .max_depth = keys.Count("max_depth")};
    Finish(keys);
    if (functions == nullptr || roots == nullptr || roots->AsArray().empty())
      root.Refuse(R"(needs "functions", and at least one of them in "roots")");
    for (const JsonNode* function : FunctionsIn(*functions)) {
      if (!names_.insert(function->key).second) function->Refuse("is given twice");
    }
    for (const JsonNode& name : roots->AsArray()) graph.roots.push_back(KnownName(name));
    if (work != nullptr) graph.work = KnownName(*work);
    for (const JsonNode* function : FunctionsIn(*functions))
      graph.functions[function->key] = ReadFunction(*function);
    return graph;
  }

 private:
  // A function may well be called _run, so there the value decides what is free text.
  static std::vector<const JsonNode*> FunctionsIn(const JsonNode& object) {
    std::vector<const JsonNode*> functions;
    for (const JsonNode& member : object.AsObject()) {
      if (!IsCommentKey(member.key) || member.kind == JsonNode::Kind::kObject)
        functions.push_back(&member);
    }
    return functions;
  }

  void Finish(ObjectReader& keys) {
    keys.WarnOfUnknownKeys();
    RefuseDoubts(warnings_);
  }

  const std::string& KnownName(const JsonNode& node) const {
    if (!names_.contains(node.AsString()))
      RequireKnown(node, node.AsString(), "function", {names_.begin(), names_.end()});
    return node.AsString();
  }

  ProgramCalls::Call ReadCall(const JsonNode& node) {
    if (node.kind != JsonNode::Kind::kObject) return {KnownName(node)};
    ObjectReader keys(node, warnings_);
    const JsonNode* to = keys.Find("to");
    const uint64_t line = keys.Count("line").value_or(0);
    Finish(keys);
    if (to == nullptr) node.Refuse(R"("to" is missing)");
    return {KnownName(*to), line};
  }

  ProgramCalls::Function ReadFunction(const JsonNode& node) {
    ObjectReader keys(node, warnings_);
    ProgramCalls::Function function = {.name = keys.String("name"),
                                       .owners = keys.Strings("owners"),
                                       .file = keys.String("file"),
                                       .through = ReadFramesBetween(keys.Find("through")),
                                       .construct = keys.String("construct"),
                                       .is_open = keys.Bool("open").value_or(false),
                                       .may_be_inlined = keys.Bool("inlined").value_or(false),
                                       .is_common = keys.Bool("common").value_or(false)};
    if (function.name.empty()) function.name = node.key;
    if (function.name.empty()) node.Refuse("a function needs a name");
    if (const JsonNode* lines = keys.Find("lines")) {
      ObjectReader bounds(*lines, warnings_);
      function.lines = {bounds.Count("min"), bounds.Count("max")};
      Finish(bounds);
      if (function.lines.max && function.lines.min > function.lines.max)
        lines->Refuse("min is above max");
    }
    if (const JsonNode* calls = keys.Find("calls")) {
      for (const JsonNode& call : calls->AsArray()) function.calls.push_back(ReadCall(call));
    }
    Finish(keys);
    return function;
  }

  std::vector<Warning> warnings_;
  std::set<std::string> names_;
};

}  // namespace

ProgramCalls ReadCallGraph(const JsonNode& root) { return CallGraphReader().Read(root); }

std::string ReadFramesBetween(const JsonNode* node) {
  if (node == nullptr) return "";
  WithContext(node->place.Describe(), [&] {
    if (Regex(node->AsString()).FoundIn("")) Fail("would allow every frame");
  });
  return node->AsString();
}

void AllowThrough(const std::string& regex, ProgramCalls::Function& caller) {
  if (regex.empty()) return;
  caller.through += (caller.through.empty() ? "(?:" : "|(?:") + regex + ")";
}

std::map<std::string, std::string> ReadFramesAnywhere(const JsonNode* node) {
  std::map<std::string, std::string> regexes;
  if (node == nullptr) return regexes;
  for (const JsonNode* member : node->Members()) regexes[member->key] = ReadFramesBetween(member);
  return regexes;
}

Json CallGraphJson(const ProgramCalls& graph) {
  Json json = {{"roots", graph.roots}, {"anywhere", graph.anywhere}};
  if (graph.max_depth) json["max_depth"] = *graph.max_depth;
  if (!graph.work.empty()) json["work"] = graph.work;
  for (const auto& [key, function] : graph.functions) {
    Json& own = json["functions"][key] = Json::object();
    if (function.name != key) own["name"] = function.name;
    if (!function.owners.empty()) own["owners"] = function.owners;
    if (!function.file.empty()) own["file"] = function.file;
    if (function.lines.is_set())
      own["lines"] = {{"min", OrNull(function.lines.min)}, {"max", OrNull(function.lines.max)}};
    for (const auto& [to, line] : function.calls)
      own["calls"].push_back(line == 0 ? Json(to) : Json{{"to", to}, {"line", line}});
    if (!function.through.empty()) own["through"] = function.through;
    if (!function.construct.empty()) own["construct"] = function.construct;
    if (function.is_common) own["common"] = true;
    if (function.is_open) own["open"] = true;
    if (function.may_be_inlined) own["inlined"] = true;
  }
  return json;
}

}  // namespace stackproof
