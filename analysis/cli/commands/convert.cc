#include "analysis/formats/writers/convert.h"

#include <iostream>
#include <memory>

#include "analysis/cli/clean_input.h"
#include "analysis/cli/command.h"
#include "analysis/cli/program.h"
#include "analysis/formats/writers/folder.h"
#include "analysis/run/count_once.h"
#include "analysis/support/error.h"
#include "analysis/support/text.h"
#include "analysis/symbols/binaries.h"

namespace stackproof {
namespace {

struct ConvertOptions {
  std::string input;
  std::string output;
  std::string format;
  std::string binaries;
  std::string allowed;
  ConvertRequest request;
};

int RunConvert(const ConvertOptions& options) {
  CheckRequest(options.request);
  RefuseToOverwrite(options.output, {options.input});
  std::vector<Profile> records =
      CountOnce(PiecesOf(options.input, LoadValidated(options.input, options.format)),
                OneTypeOrAll(options.request.type));
  RefuseDamage(options.input, records, options.allowed);
  if (!options.binaries.empty()) {
    const Binaries binaries(options.binaries);
    for (Profile& record : records) record = binaries.Symbolize(record);
  }
  const Conversion conversion =
      WithContext(options.input, [&] { return Convert(std::move(records), options.request); });
  if (options.request.split_transactions || options.request.split_chunks) {
    WriteFolder(options.output, conversion.files);
  } else {
    WriteFile(options.output, [&](std::ostream& out) { out << conversion.files.front().bytes; });
  }
  for (const std::string& note : conversion.notes) std::cerr << "note: " << Printable(note) << '\n';
  return kExitHolds;
}

}  // namespace

Command ConvertCommand() {
  const auto options = std::make_shared<ConvertOptions>();
  return {
      .name = "convert",
      .description = "Write a profile in another format, and say what that format cannot store",
      .example = "stackproof convert --to firefox --type wall-time profile.pprof -o profile.json",
      .options =
          {
              {"IN", "", "The profile", &options->input, true},
              {"--to", "TARGET", "One of: " + TargetNames(), &options->request.target, true},
              {"-o,--output", "OUT", "The file to write", &options->output, true},
              {"--type", "T", "Write only this type (default: all that fit, else the file's own)",
               &options->request.type},
              {"--split-transactions", "",
               "For sentry: OUT is a new folder, with a v1 profile for each transaction",
               &options->request.split_transactions},
              {"--split-chunks", "",
               "For sentry: OUT is a new folder, with an envelope for each chunk",
               &options->request.split_chunks},
              AllowOption(options->allowed),
              BinariesOption(options->binaries),
              FormatOption(options->format),
          },
      .run = [options] { return RunConvert(*options); },
  };
}

}  // namespace stackproof
