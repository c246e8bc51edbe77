# cmake -D OWN=analysis -D LAYER=run -D "ALLOWED=formats;verdict" -D FOLDER=analysis/run -P CheckLayer.cmake
#
# Fails if a file of a layer includes one of a layer that it does not declare. Its tests may.
# The plugin may use any layer of the analyzer, and the analyzer nothing of the plugin.
cmake_minimum_required(VERSION 3.25)
file(GLOB_RECURSE files "${FOLDER}/*.cc" "${FOLDER}/*.h")
list(FILTER files EXCLUDE REGEX "_test\\.cc$")
foreach(file IN LISTS files)
  file(STRINGS "${file}" lines REGEX "^#include \"(${OWN}|gtest_scenarios)/")
  foreach(line IN LISTS lines)
    string(REGEX REPLACE "^#include \"(${OWN}/)?([a-z_]+)/.*" "\\2" used "${line}")
    if(NOT used STREQUAL LAYER AND NOT used IN_LIST ALLOWED)
      message(SEND_ERROR "${file}: the layer ${LAYER} may not use ${used}: ${line}")
    endif()
  endforeach()
endforeach()
