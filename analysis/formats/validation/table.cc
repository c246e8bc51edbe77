#include "analysis/formats/validation/validator.h"

namespace stackproof {

// Each is defined by its file in this folder.
extern const Validator kOtlpValidator, kPprofValidator, kSentryValidator;

const Validator* ValidatorOf(std::string_view format) {
  for (const Validator* validator : {&kOtlpValidator, &kPprofValidator, &kSentryValidator}) {
    if (validator->serves(format)) return validator;
  }
  return nullptr;
}

}  // namespace stackproof
