# What the headers outside api/include need. Users of the library never see those.
add_library(stackproof_internal INTERFACE)
# Debian has no static fmt.
set(linked stackproof_proto RE2::RE2 $<IF:$<BOOL:${STACKPROOF_STATIC}>,fmt::fmt-header-only,fmt::fmt>)
target_link_libraries(stackproof_internal INTERFACE ${linked} nlohmann_json::nlohmann_json Boost::headers)
target_include_directories(stackproof_internal SYSTEM INTERFACE "${UTFCPP_INCLUDE_DIR}")
set(decoders Libdeflate::Libdeflate LZ4::LZ4 Simdjson::Simdjson ZLIB::ZLIB Zstd::Zstd)
if(STACKPROOF_ELFUTILS AND Elfutils_FOUND)
  set(elfutils Elfutils::Elfutils)
endif()

stackproof_glob(api_sources tests api)
add_library(stackproof_analysis STATIC ${api_sources})
stackproof_target_defaults(stackproof_analysis)
stackproof_publish(stackproof_analysis analysis api/include)
target_link_libraries(stackproof_analysis PRIVATE $<BUILD_INTERFACE:stackproof_internal>
                      ${linked} ${elfutils} ${decoders} Threads::Threads)

# A folder as a library of its own, which may include only the layers that it names. All end up in
# one archive, so that users link one.
function(stackproof_add_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;LIBRARIES;SOURCES")
  stackproof_glob(sources layer_tests ${name})
  file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${name}/*.h)
  set(check "${PROJECT_SOURCE_DIR}/cmake/CheckLayer.cmake")
  add_custom_command(OUTPUT ${name}.checked DEPENDS ${sources} ${headers} "${check}" VERBATIM
                     COMMAND "${CMAKE_COMMAND}" -D LAYER=${name} -D "ALLOWED=support;${arg_USES}"
                             -D "FOLDER=${CMAKE_CURRENT_SOURCE_DIR}/${name}" -P "${check}"
                     COMMAND "${CMAKE_COMMAND}" -E touch ${name}.checked
                     COMMENT "Checking what the layer ${name} includes")
  add_library(stackproof_${name} OBJECT ${sources} ${arg_SOURCES} ${name}.checked)
  stackproof_target_defaults(stackproof_${name})
  stackproof_compile_by_folder(stackproof_${name} "^${name}(/readers|/writers|/validation)?" ${sources})
  target_link_libraries(stackproof_${name} PRIVATE stackproof_internal ${arg_LIBRARIES})
  target_sources(stackproof_analysis PRIVATE $<TARGET_OBJECTS:stackproof_${name}>)
  set(tests ${tests} ${layer_tests} PARENT_SCOPE)
endfunction()

set(page_scripts elements.js band.js call_tree.js flame.js timeline.js run_cards.js set_view.js start.js)
list(TRANSFORM page_scripts PREPEND report/html/page/)
stackproof_embed(page kPageScript ${page_scripts})
stackproof_embed(page kPageStyle report/html/page/colors.css report/html/page/style.css)
stackproof_embed(scoreboard_style kScoreboardStyle report/html/page/colors.css scoreboard/style.css)

# The hooks' templates, so that `stackproof init` needs no catalogue. cli/commands/init.cc has the layout.
string(ASCII 30 separator)
set(hooks "")
file(GLOB runtime_files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/scenarios/_workloads/*/runtime.json")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${runtime_files})
foreach(file IN LISTS runtime_files)
  file(READ "${file}" keys)
  string(JSON hook ERROR_VARIABLE has_no_hook GET "${keys}" hook)
  if(NOT has_no_hook)
    cmake_path(GET file PARENT_PATH folder)
    cmake_path(GET folder FILENAME runtime)
    cmake_path(GET hook FILENAME name)
    file(CONFIGURE OUTPUT hooks/${runtime} CONTENT "${separator}${runtime}/${name}\n")
    list(APPEND hooks "${CMAKE_CURRENT_BINARY_DIR}/hooks/${runtime}" "${folder}/${hook}")
  endif()
endforeach()
stackproof_embed(shipped_hooks kShippedHooks ${hooks})

stackproof_add_layer(support)
stackproof_add_layer(results)
stackproof_add_layer(profile)
stackproof_add_layer(formats USES profile LIBRARIES ${decoders})
stackproof_add_layer(symbols USES profile LIBRARIES ${elfutils})
if(elfutils)
  target_compile_definitions(stackproof_symbols PRIVATE STACKPROOF_HAS_ELFUTILS)
endif()
stackproof_add_layer(expectation USES profile)
stackproof_add_layer(verdict USES expectation profile results)
stackproof_add_layer(run USES expectation formats profile results symbols verdict)
stackproof_add_layer(check USES formats profile results verdict)
stackproof_add_layer(capture USES expectation formats profile run verdict)
stackproof_add_layer(audit USES expectation profile results run verdict)
stackproof_add_layer(assess USES audit expectation results run)
stackproof_add_layer(statistics USES expectation profile results)
stackproof_add_layer(report USES results statistics SOURCES ${page})
stackproof_add_layer(scoreboard USES report results SOURCES ${scoreboard_style})

stackproof_glob(cli_sources cli_tests cli)
add_library(stackproof_cli STATIC ${cli_sources} ${shipped_hooks})
stackproof_target_defaults(stackproof_cli)
stackproof_compile_by_folder(stackproof_cli "^cli(/commands)?" ${cli_sources})
target_link_libraries(stackproof_cli PUBLIC stackproof::analysis stackproof_internal)
stackproof_add_program(stackproof cli/stackproof_main.cc stackproof_cli CLI11::CLI11)
stackproof_add_program(prof-analyze cli/prof_analyze_main.cc stackproof_cli)
stackproof_add_program(prof-dump cli/prof_dump_main.cc stackproof_cli)
if(WIN32)
  enable_language(RC)
  target_sources(stackproof_cli INTERFACE cli/windows.rc)
  target_link_options(stackproof_cli INTERFACE LINKER:--stack,8388608)  # As on Linux.
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    set(widen _ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_)  # std::codecvt<wchar_t, char, int>::do_in
    set_source_files_properties(cli/windows_paths.cc PROPERTIES
                                COMPILE_DEFINITIONS STACKPROOF_WIDEN_PATHS="__wrap_${widen}")
    target_link_options(stackproof_cli INTERFACE LINKER:--wrap=${widen},--undefined=__wrap_${widen})
  endif()
endif()

if(STACKPROOF_BUILD_TESTS)
  stackproof_glob(testing_sources testing_tests testing)
  add_library(stackproof_testing STATIC ${testing_sources})
  stackproof_target_defaults(stackproof_testing)
  target_link_libraries(stackproof_testing PUBLIC stackproof::analysis stackproof_internal
                        GTest::gmock ZLIB::ZLIB Zstd::Zstd LZ4::LZ4)
  stackproof_add_unit_tests(analysis_tests SOURCES ${tests} LIBRARIES stackproof_testing)
endif()
