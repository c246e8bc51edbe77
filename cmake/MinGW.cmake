# A toolchain file for Windows programs, with Debian's MinGW-w64.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)

# The libraries that are only headers come from the host, whose own C headers must come last.
set(CMAKE_CXX_FLAGS_INIT "-idirafter /usr/include")
file(GLOB Boost_DIR /usr/lib/*/cmake/Boost-*)
file(GLOB fmt_DIR /usr/lib/*/cmake/fmt)
