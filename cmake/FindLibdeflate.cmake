# Defines Libdeflate::Libdeflate.
include("${CMAKE_CURRENT_LIST_DIR}/FindThroughPkgConfig.cmake")
stackproof_find_through_pkg_config(Libdeflate libdeflate)
