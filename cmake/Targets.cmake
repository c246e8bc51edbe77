# Helpers that give every target the same language level, warnings and layout.

if(STACKPROOF_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fsanitize=fuzzer-no-link)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()

function(stackproof_target_defaults target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}")
  target_compile_definitions(${target} PRIVATE STACKPROOF_VERSION="${PROJECT_VERSION}")
  # Designated initializers leave fields at their defaults on purpose.
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Wno-missing-field-initializers
                         $<$<BOOL:${STACKPROOF_WERROR}>:-Werror>)
  # libstdc++ 12 uses what it has itself deprecated, in std::stable_sort, and Clang says so.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
endfunction()

# Compiles a target's sources folder by folder, so that headers are read and templates are made once
# for each. A source's group is the start of its path that `regex` matches, and one without stays
# alone. The files of a group share their unnamed namespace.
function(stackproof_compile_by_folder target regex)
  if(NOT STACKPROOF_UNITY)
    return()
  endif()
  foreach(source IN LISTS ARGN)
    if(source MATCHES "${regex}")
      string(MAKE_C_IDENTIFIER "${CMAKE_MATCH_0}" group)
      set_source_files_properties("${source}" PROPERTIES UNITY_GROUP "${group}")
    endif()
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  # GCC takes a source that is included for a header.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endfunction()

# For code that never loops over samples, where optimizing is a third of the compile time and gains nothing.
function(stackproof_optimize_lightly)
  foreach(target IN LISTS ARGN)
    target_compile_options(${target} PRIVATE $<$<NOT:$<CONFIG:Debug,>>:-Og>)
  endforeach()
endfunction()

# Adds the rule for NAME.checked, which fails if the folder NAME includes a layer that is not named.
function(stackproof_check_layer name)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${name}/*.cc ${name}/*.h)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME own)
  set(check "${PROJECT_SOURCE_DIR}/cmake/CheckLayer.cmake")
  add_custom_command(OUTPUT ${name}.checked DEPENDS ${files} "${check}" VERBATIM
                     COMMAND "${CMAKE_COMMAND}" -D OWN=${own} -D LAYER=${name} -D "ALLOWED=${ARGN}"
                             -D "FOLDER=${CMAKE_CURRENT_SOURCE_DIR}/${name}" -P "${check}"
                     COMMAND "${CMAKE_COMMAND}" -E touch ${name}.checked
                     COMMENT "Checking what the layer ${name} includes")
endfunction()

# Makes a library a part of the API, as stackproof::NAME, whether it is installed or fetched.
function(stackproof_publish target name headers)
  add_library(stackproof::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  target_include_directories(${target} PUBLIC
                             "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/${headers}>"
                             "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
endfunction()

# Sets `sources` and `tests` to the C++ files under the given folders. A new file needs no edit here.
function(stackproof_glob sources tests)
  list(TRANSFORM ARGN APPEND "/*.cc")
  file(GLOB_RECURSE all CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" ${ARGN})
  set(test_files ${all})
  list(FILTER test_files INCLUDE REGEX "_test\\.cc$")
  list(FILTER all EXCLUDE REGEX "(_test|main)\\.cc$")
  set(${sources} ${all} PARENT_SCOPE)
  set(${tests} ${test_files} PARENT_SCOPE)
endfunction()

# Appends to `list` a file that defines the string_view `name` as the given files' text.
function(stackproof_embed list name)
  set(text "")
  foreach(file IN LISTS ARGN)
    file(READ "${file}" part)
    string(APPEND text "${part}")
  endforeach()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  file(CONFIGURE OUTPUT "${name}.cc" @ONLY CONTENT [[#include <string_view>
namespace stackproof {
extern const std::string_view @name@ = R"embedded(@text@)embedded";
}
]])
  set(${list} ${${list}} "${CMAKE_CURRENT_BINARY_DIR}/${name}.cc" PARENT_SCOPE)
endfunction()

function(stackproof_add_program name source)
  add_executable(${name} ${source})
  stackproof_target_defaults(${name})
  target_link_libraries(${name} PRIVATE ${ARGN})
endfunction()

function(stackproof_add_unit_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name} ${arg_SOURCES})
  stackproof_target_defaults(${name})
  target_link_libraries(${name} PRIVATE ${arg_LIBRARIES} GTest::gmock GTest::gtest_main)
  # Test code is most of the compile time and none of the run time.
  target_compile_options(${name} PRIVATE -O0)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
  include(GoogleTest)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES PROPERTIES LABELS selftest)
endfunction()

# A CTest test for each *_test.py. They use the built programs as a user would.
function(stackproof_add_python_tests)
  list(TRANSFORM ARGN APPEND "/*_test.py")
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" ${ARGN})
  foreach(file IN LISTS files)
    # In capitals, so that `ctest -R go` finds only scenarios.
    get_filename_component(name "${file}" NAME_WE)
    string(TOUPPER "${name}" name)
    add_test(NAME "Pytest.${name}" COMMAND "${PROJECT_SOURCE_DIR}/.venv/bin/pytest" -rs "${file}"
             WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
    set_tests_properties("Pytest.${name}" PROPERTIES LABELS selftest
                         ENVIRONMENT "STACKPROOF_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
  endforeach()
endfunction()
