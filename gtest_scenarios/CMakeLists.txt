stackproof_check_layer(process)
stackproof_check_layer(plan process)
stackproof_check_layer(engines plan process)
stackproof_check_layer(programs plan)
stackproof_check_layer(suite plan programs)
stackproof_check_layer(cells plan programs suite)
stackproof_check_layer(runner engines plan process programs suite)
stackproof_check_layer(hunt engines plan process programs runner suite)
stackproof_check_layer(pass plan process suite)
stackproof_check_layer(gtest cells engines hunt pass plan process runner suite)
stackproof_check_layer(matchers plan process)
stackproof_check_layer(tryout cells plan process)

set(layers process plan engines programs suite cells runner hunt pass gtest matchers tryout)
stackproof_glob(sources tests ${layers})
list(TRANSFORM layers APPEND .checked)
set(page_scripts elements.js call_tree.js flame.js tryout_view.js)
list(TRANSFORM page_scripts PREPEND "${PROJECT_SOURCE_DIR}/analysis/report/html/page/")
stackproof_embed(tryout_page kTryoutScript ${page_scripts})
include(probe.cmake)
add_library(stackproof_gtest STATIC ${sources} ${layers} ${tryout_page} "${embedded_probe}")
add_dependencies(stackproof_gtest stackproof_probe)
stackproof_target_defaults(stackproof_gtest)
list(REMOVE_ITEM sources process/process.cc)  # Boost.Process is kept to that one file.
stackproof_compile_by_folder(stackproof_gtest "^[a-z]+" ${sources})
stackproof_publish(stackproof_gtest gtest include)
target_link_libraries(stackproof_gtest
                      PUBLIC stackproof::analysis GTest::gmock
                      PRIVATE $<BUILD_INTERFACE:stackproof_internal> $<BUILD_INTERFACE:Boost::headers>)

add_library(stackproof_gtest_main STATIC gtest/gtest_main.cc)
stackproof_target_defaults(stackproof_gtest_main)
stackproof_publish(stackproof_gtest_main gtest_main include)
target_link_libraries(stackproof_gtest_main PUBLIC stackproof::gtest)

# A package is built without the path of its checkout, and knows where it will be installed instead.
set(catalogue "${CMAKE_INSTALL_FULL_DATADIR}/stackproof")
file(RELATIVE_PATH from_bin "${CMAKE_INSTALL_FULL_BINDIR}" "${catalogue}")
if(STACKPROOF_BUILT_IN_ROOT)
  set(catalogue "${PROJECT_SOURCE_DIR}")
endif()
set_property(SOURCE plan/catalogue.cc PROPERTY COMPILE_DEFINITIONS
             "STACKPROOF_CATALOGUE_FROM_BIN=\"${from_bin}\"" "STACKPROOF_BUILT_IN_CATALOGUE=\"${catalogue}\"")

set_property(GLOBAL PROPERTY STACKPROOF_CATALOGUE "${PROJECT_SOURCE_DIR}")

target_link_libraries(stackproof PRIVATE stackproof::gtest)
target_compile_definitions(stackproof PRIVATE STACKPROOF_HAS_PLUGIN)

stackproof_add_program(stackproof-scenarios scenarios_main.cc stackproof::gtest)
target_compile_definitions(stackproof-scenarios PRIVATE "STACKPROOF_BUILT_IN_ROOT=\"${STACKPROOF_BUILT_IN_ROOT}\"")
stackproof_add_program(list-scenarios list_scenarios_main.cc stackproof::gtest stackproof_cli)
stackproof_add_program(stackproof-generate generate_main.cc stackproof::gtest stackproof_cli)
stackproof_optimize_lightly(stackproof_gtest list-scenarios stackproof-generate)

if(PROJECT_IS_TOP_LEVEL)
  _stackproof_discover_scenarios(stackproof-scenarios "${PROJECT_SOURCE_DIR}")
endif()

if(STACKPROOF_BUILD_TESTS)
  stackproof_add_unit_tests(plugin_tests SOURCES ${tests}
                            LIBRARIES stackproof::gtest stackproof_testing)
  set_property(SOURCE hunt/reduce_test.cc PROPERTY COMPILE_DEFINITIONS
               "SHIPPED_WORKLOADS=\"${PROJECT_SOURCE_DIR}/scenarios/_workloads\"")
endif()
