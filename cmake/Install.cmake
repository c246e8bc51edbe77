# cmake --install, find_package(stackproof), and the .deb.
include(CMakePackageConfigHelpers)
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/stackproof")
set(catalogue_folder "${CMAKE_INSTALL_DATADIR}/stackproof")

# The component `programs` is all that the tarball holds.
install(TARGETS stackproof prof-analyze prof-dump COMPONENT programs)
install(TARGETS stackproof_analysis stackproof_proto EXPORT analysis)
install(EXPORT analysis NAMESPACE stackproof:: DESTINATION "${package_folder}")
install(DIRECTORY analysis/api/include/ TYPE INCLUDE)
if(STACKPROOF_BUILD_PLUGIN)
  install(TARGETS stackproof-scenarios stackproof-generate list-scenarios COMPONENT programs)
  # Without the local builds of profilers that a checkout may hold.
  install(DIRECTORY scenarios DESTINATION "${catalogue_folder}" COMPONENT programs USE_SOURCE_PERMISSIONS
          REGEX "/(_binaries|__pycache__|[^/]*_test\\.py)$" EXCLUDE)
  install(FILES scenarios/_binaries/README.md DESTINATION "${catalogue_folder}/scenarios/_binaries" COMPONENT programs)
  install(FILES .dockerignore packaging/Dockerfile DESTINATION "${catalogue_folder}" COMPONENT programs)
  install(DIRECTORY examples DESTINATION "${catalogue_folder}" COMPONENT programs USE_SOURCE_PERMISSIONS
          REGEX "/(data|build|\\.stackproof-cache|__pycache__)$" EXCLUDE)
  install(PROGRAMS pipelines/shard pipelines/judge pipelines/keep DESTINATION "${catalogue_folder}/pipelines"
          COMPONENT programs)
  install(TARGETS stackproof_gtest stackproof_gtest_main EXPORT gtest)
  install(EXPORT gtest NAMESPACE stackproof:: DESTINATION "${package_folder}")
  install(DIRECTORY gtest_scenarios/include/ TYPE INCLUDE)
endif()

configure_package_config_file(cmake/stackproofConfig.cmake.in stackproofConfig.cmake
                              INSTALL_DESTINATION "${package_folder}" PATH_VARS catalogue_folder)
# A program written against one release works with every later one.
write_basic_package_version_file(stackproofConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
file(GLOB find_modules cmake/Find*.cmake)
install(FILES ${find_modules} cmake/AddScenarios.cmake cmake/LinkedLibraries.cmake
              "${PROJECT_BINARY_DIR}/stackproofConfig.cmake"
              "${PROJECT_BINARY_DIR}/stackproofConfigVersion.cmake"
        DESTINATION "${package_folder}")

install(FILES schema/calls.schema.json schema/expected_profile.schema.json schema/profiler.schema.json
        DESTINATION "${catalogue_folder}" COMPONENT programs)
install(FILES README.md CHANGELOG.md TYPE DOC COMPONENT programs)
install(DIRECTORY docs TYPE DOC COMPONENT programs)
# The program prints its own completions, so these cannot fall out of step with it.
file(WRITE "${PROJECT_BINARY_DIR}/completions/stackproof" "eval \"$(stackproof completion bash)\"\n")
file(WRITE "${PROJECT_BINARY_DIR}/completions/stackproof.fish" "stackproof completion fish | source\n")
install(FILES "${PROJECT_BINARY_DIR}/completions/stackproof"
        DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
install(FILES "${PROJECT_BINARY_DIR}/completions/stackproof.fish"
        DESTINATION "${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d")

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_PACKAGE_CONTACT "The stackproof project")
  set(CPACK_PACKAGE_DESCRIPTION "Runs programs of known behaviour under real profilers, and asserts on the profiles.")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # For the libraries; the programs run without them.
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libdeflate-dev, libdw-dev, libfmt-dev, libgmock-dev, liblz4-dev, libprotobuf-dev, libre2-dev, libsimdjson-dev, libzstd-dev, pkg-config, zlib1g-dev")
  include(CPack)
endif()
