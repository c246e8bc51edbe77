// The images that an engine has, from one question, and the inputs that ours were built from.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "analysis/support/file.h"

namespace stackproof {

class ImageStore {
 public:
  // An engine that does not answer is an InputError.
  ImageStore(fs::path engine_program, fs::path records_folder);

  // Empty if the engine does not have the image.
  std::string IdOf(const std::string& name) const;
  // The same, but a name with variables in it gives those of all images that it could mean.
  std::string IdsMeantBy(const std::string& name) const;

  // The id of `tag`. Calls `build`, unless the image is there and was built from `inputs`. That
  // returns the inputs as they then were. Empty inputs are unknown.
  std::string Provide(const std::string& tag, const std::string& inputs,
                      const std::function<std::string()>& build);

  void Alias(const std::string& id, const std::string& name);
  // Asks the engine again.
  void List();

 private:
  fs::path program_;
  fs::path records_;
  std::map<std::string, std::string> ids_;
};

}  // namespace stackproof
