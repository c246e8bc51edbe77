# Builds the libraries whose sources lie in STACKPROOF_LIBRARY_SOURCES, for platforms that have no
# static package of them. The folders are named and laid out as Debian 12's source packages.
enable_language(C)

# Defines `target` from some files of the folder `package`, if that is there.
function(stackproof_library_from_source target package)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "FILES;INCLUDES;DEFINITIONS")
  set(root "${STACKPROOF_LIBRARY_SOURCES}/${package}")
  if(NOT EXISTS "${root}")
    return()
  endif()
  list(TRANSFORM arg_FILES PREPEND "${root}/")
  list(TRANSFORM arg_INCLUDES PREPEND "${root}/")
  file(GLOB sources ${arg_FILES})
  add_library(${package}_from_source STATIC EXCLUDE_FROM_ALL ${sources})
  target_compile_features(${package}_from_source PRIVATE cxx_std_17)
  target_compile_definitions(${package}_from_source PRIVATE ${arg_DEFINITIONS})
  target_include_directories(${package}_from_source SYSTEM PUBLIC ${arg_INCLUDES})
  # Imported, so that an install of our own libraries only names it.
  add_library(${target} INTERFACE IMPORTED GLOBAL)
  target_link_libraries(${target} INTERFACE ${package}_from_source)
endfunction()

stackproof_library_from_source(Simdjson::Simdjson simdjson FILES src/simdjson.cpp INCLUDES include src)
stackproof_library_from_source(RE2::RE2 re2 FILES re2/*.cc util/rune.cc util/strutil.cc INCLUDES .)
stackproof_library_from_source(Libdeflate::Libdeflate libdeflate FILES lib/*.c lib/*/*.c INCLUDES .)
stackproof_library_from_source(LZ4::LZ4 lz4 FILES lib/*.c INCLUDES lib)
stackproof_library_from_source(Zstd::Zstd libzstd FILES lib/common/*.c lib/decompress/*.c INCLUDES lib
                               DEFINITIONS ZSTD_DISABLE_ASM)
# Under Xcode 16.3 or later, zlib 1.2.13 defines fdopen away unless it is a macro, which breaks <stdio.h>.
stackproof_library_from_source(ZLIB::ZLIB zlib FILES adler32.c crc32.c deflate.c inf*.c trees.c zutil.c INCLUDES .
                               DEFINITIONS $<$<PLATFORM_ID:Darwin>:fdopen=fdopen>)

if(EXISTS "${STACKPROOF_LIBRARY_SOURCES}/protobuf")
  # protoc must be of the same release. Where it cannot be built for this machine, it is found.
  set(protobuf_BUILD_PROTOC_BINARIES ON)
  if(CMAKE_CROSSCOMPILING)
    set(protobuf_BUILD_PROTOC_BINARIES OFF)
    find_program(PROTOC_PROGRAM protoc REQUIRED)
    add_executable(protobuf::protoc IMPORTED GLOBAL)
    set_target_properties(protobuf::protoc PROPERTIES IMPORTED_LOCATION "${PROTOC_PROGRAM}")
  endif()
  set(protobuf_BUILD_TESTS OFF)
  set(protobuf_INSTALL OFF)
  set(protobuf_WITH_ZLIB OFF)  # It would look for an installed one.
  set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
  set(CMAKE_POLICY_VERSION_MINIMUM 3.5)
  add_subdirectory("${STACKPROOF_LIBRARY_SOURCES}/protobuf" protobuf EXCLUDE_FROM_ALL SYSTEM)
  target_compile_definitions(libprotobuf PRIVATE HAVE_ZLIB)
  target_link_libraries(libprotobuf ZLIB::ZLIB)
  find_package(Protobuf MODULE QUIET)  # For protobuf_generate. It keeps the targets above.
endif()
