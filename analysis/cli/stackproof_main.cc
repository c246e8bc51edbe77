#include <CLI/CLI.hpp>
#include <algorithm>
#include <type_traits>

#include "analysis/cli/command.h"
#include "analysis/cli/completion.h"
#include "analysis/cli/program.h"
#include "analysis/support/error.h"
#include "analysis/support/text.h"

namespace stackproof {

// Each is defined by its file in commands/.
Command AnalyzeCommand();
Command AuditCommand();
Command CalibrateCommand();
Command CaptureCommand();
Command CheckCommand();
Command CompareCommand();
Command ConvertCommand();
Command DumpCommand();
Command InitCommand();
Command LintCommand();
Command ReportCommand();
Command ScoreboardCommand();
Command ValidateCommand();
Command TryCommand();  // But this one is the plugin's, since it starts adapters.

namespace {

void AddOption(const CommandOption& option, CLI::App& app) {
  std::visit(
      [&]<typename Target>(Target* target) {
        if constexpr (std::is_same_v<Target, bool>) {
          app.add_flag(option.name, *target, option.help);
        } else {
          app.add_option(option.name, *target, option.help)
              ->type_name(option.value_name)
              ->required(option.required);
        }
      },
      option.target);
}

void RefuseUnknownCommand(std::string_view word, const std::vector<Command>& commands) {
  std::vector<std::string_view> names(commands.size());
  std::ranges::transform(commands, names.begin(),
                         [](const Command& command) -> std::string_view { return command.name; });
  if (word.starts_with('-') || std::ranges::count(names, word) > 0) return;
  const auto nearest = NearestWord(word, names);
  Fail(R"(unknown command "{}"; {})", word,
       nearest ? fmt::format(R"(did you mean "{}"?)", *nearest) : "--help lists them");
}

int Main(int argc, char** argv) {
  std::vector<Command> commands = {
      AnalyzeCommand(), CheckCommand(),      DumpCommand(),    CaptureCommand(),   LintCommand(),
      AuditCommand(),   ValidateCommand(),   ConvertCommand(), CalibrateCommand(), CompareCommand(),
      ReportCommand(),  ScoreboardCommand(), InitCommand(),
  };
#ifdef STACKPROOF_HAS_PLUGIN
  commands.push_back(TryCommand());
#endif
  std::string shell;
  commands.push_back({.name = "completion",
                      .description = "Print a script that completes these commands in a shell",
                      .example = "stackproof completion bash >> ~/.bash_completion",
                      .options = {{"SHELL", "NAME", "bash, zsh or fish", &shell, true}},
                      .run = [&] {
                        std::cout << CompletionScript(shell, commands);
                        return kExitHolds;
                      }});
  if (argc > 1) RefuseUnknownCommand(argv[1], commands);
  CLI::App app("The test bench for profilers.", "stackproof");
  app.set_version_flag("--version", "stackproof " STACKPROOF_VERSION);
  app.require_subcommand(0, 1);
  app.allow_extras();  // The parser would list them backwards.
  for (const Command& command : commands) {
    CLI::App* subcommand = app.add_subcommand(command.name, command.description);
    subcommand->footer("Example:\n  " + command.example);
    for (const CommandOption& option : command.options) AddOption(option, *subcommand);
  }
  app.footer(
      "Exit codes: 0 passed, 1 failed, 2 bad usage or input.\nExample:\n  stackproof analyze "
      "--expected expected_profile.json --profiles data/run");
  // The parser would read a word in brackets as a list.
  for (const Command& command : commands) {
    if (command.rest == nullptr || argc < 2 || command.name != argv[1]) continue;
    char** dashes = std::find(argv, argv + argc, std::string_view("--"));
    command.rest->assign(std::min(dashes + 1, argv + argc), argv + argc);
    argc = static_cast<int>(dashes - argv);
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? kExitHolds : kExitBadUsage;
  }
  if (app.remaining_size(true) > 0)
    Fail("unexpected arguments: {}; see --help", Join(app.remaining(true), " "));
  for (const Command& command : commands) {
    if (app.got_subcommand(command.name)) return command.run();
  }
  std::cerr << app.help();
  return kExitBadUsage;
}

}  // namespace
}  // namespace stackproof

int main(int argc, char** argv) {
  return stackproof::RunProgram("stackproof", stackproof::kExitBadUsage,
                                [&] { return stackproof::Main(argc, argv); });
}
