# The probe runs in any image, so it is static. Sets `embedded_probe` to a source that holds it.
set(probe_parts
    analysis/check/process_table.cc analysis/support/text_pieces.cc gtest_scenarios/process/cores.cc
    gtest_scenarios/process/escaping_links.cc gtest_scenarios/process/machine_facts.cc
    gtest_scenarios/process/observer.cc gtest_scenarios/process/usage_meter.cc)
list(TRANSFORM probe_parts REPLACE ".+" "#include \"\\0\"\n")
list(JOIN probe_parts "" probe_parts)
file(CONFIGURE OUTPUT probe_parts.cc CONTENT "${probe_parts}")
stackproof_add_program(stackproof_probe "probe_main.cc;${CMAKE_CURRENT_BINARY_DIR}/probe_parts.cc"
                       nlohmann_json::nlohmann_json)
# No sanitizer links statically.
target_compile_options(stackproof_probe PRIVATE -fno-sanitize=all -ffunction-sections)
target_link_options(stackproof_probe PRIVATE -fno-sanitize=all -static -s LINKER:--gc-sections)
# The expression keeps a generator of several configurations from adding a folder.
set(probe "${CMAKE_CURRENT_BINARY_DIR}/stackproof_probe")
set_target_properties(stackproof_probe PROPERTIES RUNTIME_OUTPUT_DIRECTORY "$<1:${CMAKE_CURRENT_BINARY_DIR}>")

set(embedded_probe "${CMAKE_CURRENT_BINARY_DIR}/embedded_probe.cc")
file(CONFIGURE OUTPUT "${embedded_probe}" @ONLY CONTENT [[#include <string_view>
asm(R"asm(.pushsection .rodata
stackproof_probe_begin: .incbin "@probe@"
stackproof_probe_end:
.popsection)asm");
extern "C" __attribute__((visibility("hidden"))) const char stackproof_probe_begin[], stackproof_probe_end[];
namespace stackproof {
std::string_view ProbeProgram() { return {stackproof_probe_begin, stackproof_probe_end}; }
}
]])
set_property(SOURCE "${embedded_probe}" PROPERTY OBJECT_DEPENDS "${probe}")
