# stackproof_add_scenarios(NAME my_tests ROOT dir)
#
# Builds the GoogleTest program NAME, which runs the scenarios in dir/scenarios/, and makes each of
# them a CTest test. Runs are kept in dir/data/.
function(stackproof_add_scenarios)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "NAME;ROOT" "")
  if(NOT arg_NAME OR NOT arg_ROOT OR arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "usage: stackproof_add_scenarios(NAME my_tests ROOT dir)")
  endif()
  cmake_path(ABSOLUTE_PATH arg_ROOT NORMALIZE OUTPUT_VARIABLE root)
  if(NOT IS_DIRECTORY "${root}/scenarios")
    message(FATAL_ERROR "stackproof_add_scenarios: ROOT is the folder that holds scenarios/, and "
                        "${root} does not")
  endif()
  _stackproof_add_runner(${arg_NAME} "${root}")
  _stackproof_discover_scenarios(${arg_NAME} "${root}")
endfunction()

function(_stackproof_add_runner target root)
  set(main "${CMAKE_CURRENT_BINARY_DIR}/${target}_main.cc")
  get_property(catalogue GLOBAL PROPERTY STACKPROOF_CATALOGUE)
  file(CONFIGURE OUTPUT "${main}" @ONLY CONTENT [[#include <stackproof/scenarios.h>
#include <cstdlib>
int main(int argc, char** argv) {
  setenv("STACKPROOF_CATALOGUE", R"path(@catalogue@)path", 0);
  return stackproof::ScenarioMain(argc, argv, R"path(@root@)path");
}
]])
  add_executable(${target} "${main}")
  target_link_libraries(${target} PRIVATE stackproof::gtest)
endfunction()

# Makes CTest ask `target` for its scenarios on every run, so that a new folder needs no rebuild.
# gtest_discover_tests would cache the list, give all tests one set of labels, and take the word
# "SKIPPED" in a failing workload's output for a skip.
function(_stackproof_discover_scenarios target root)
  set(script "${CMAKE_CURRENT_BINARY_DIR}/${target}_scenarios")
  file(GENERATE OUTPUT "${script}-$<CONFIG>.cmake" CONTENT
"set(program [==[$<TARGET_FILE:${target}>]==])
if(NOT EXISTS \"\${program}\")
  add_test(${target}_NOT_BUILT ${target}_NOT_BUILT)
  set_tests_properties(${target}_NOT_BUILT PROPERTIES LABELS scenario)
  return()
endif()
execute_process(COMMAND \"\${program}\" --stackproof_list_for_ctest
                WORKING_DIRECTORY [==[${root}]==]
                OUTPUT_VARIABLE tests ERROR_VARIABLE error RESULT_VARIABLE result)
if(NOT result EQUAL 0)
  message(FATAL_ERROR \"Cannot list the scenarios: \${error}\")
endif()
cmake_language(EVAL CODE \"\${tests}\")
")
  get_property(has_several_configs GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
  set(config "${CMAKE_BUILD_TYPE}")
  if(has_several_configs)
    set(config "\${CTEST_CONFIGURATION_TYPE}")
  endif()
  set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES "${script}-${config}.cmake")
endfunction()
