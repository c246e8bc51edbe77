// What a cell's container may do only if its adapter or its behaviour asks for it.
#pragma once

#include <array>
#include <string_view>

namespace stackproof {

// The system calls that need no capability, and that an engine's own filter may refuse.
inline constexpr auto kGuardedSystemCalls =
    std::to_array<std::string_view>({"add_key",          "bpf",
                                     "fanotify_init",    "get_mempolicy",
                                     "io_uring_enter",   "io_uring_register",
                                     "io_uring_setup",   "kcmp",
                                     "keyctl",           "mbind",
                                     "migrate_pages",    "modify_ldt",
                                     "move_pages",       "name_to_handle_at",
                                     "perf_event_open",  "personality",
                                     "pidfd_getfd",      "process_madvise",
                                     "process_vm_readv", "process_vm_writev",
                                     "ptrace",           "request_key",
                                     "set_mempolicy",    "setns",
                                     "syslog",           "unshare",
                                     "userfaultfd",      "vmsplice"});

// Those that Docker gives a container by default. Any other takes a privileged run.
inline constexpr auto kOrdinaryCapabilities = std::to_array<std::string_view>(
    {"AUDIT_WRITE", "CHOWN", "DAC_OVERRIDE", "FOWNER", "FSETID", "KILL", "MKNOD",
     "NET_BIND_SERVICE", "NET_RAW", "SETFCAP", "SETGID", "SETPCAP", "SETUID", "SYS_CHROOT"});

}  // namespace stackproof
