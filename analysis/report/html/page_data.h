// A run set as the JSON that the page's script draws. Wording is done here, so that the page and
// the terminal agree.
#pragma once

#include "analysis/results/picture.h"
#include "analysis/results/run_set.h"
#include "analysis/support/json_output.h"

namespace stackproof {

Json PageData(const RunSet& set);
Json PictureData(const Picture& picture);

}  // namespace stackproof
