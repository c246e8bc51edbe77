if(STACKPROOF_STATIC)
  set(CMAKE_FIND_LIBRARY_SUFFIXES .a)
  add_link_options($<$<NOT:$<PLATFORM_ID:Darwin>>:-static>)  # macOS has no static C library.
endif()

if(STACKPROOF_LIBRARY_SOURCES)
  include(LibrariesFromSource)
endif()
include(LinkedLibraries)
if(STACKPROOF_STATIC AND NOT TARGET libprotobuf)  # A static protobuf needs zlib after it, and does not say so.
  target_link_libraries(protobuf::libprotobuf INTERFACE ZLIB::ZLIB)
endif()
find_package(nlohmann_json 3.11 REQUIRED)
find_package(CLI11 REQUIRED)
find_package(Boost 1.81 CONFIG REQUIRED)  # Headers only.
# The name of its CMake target changes from release to release.
find_path(UTFCPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)
if(STACKPROOF_BUILD_PLUGIN AND NOT TARGET GTest::gmock)
  find_package(GTest 1.12 CONFIG REQUIRED)
endif()

find_program(CCACHE_PROGRAM ccache)
if(PROJECT_IS_TOP_LEVEL AND CCACHE_PROGRAM AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # With a base folder, checkouts in different places share their cache entries.
  set(CMAKE_CXX_COMPILER_LAUNCHER env "CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}" "${CCACHE_PROGRAM}")
endif()
