// The kernel's number for the calling thread. glibc has `gettid` only from 2.30 on.
#pragma once

#include <sys/syscall.h>
#include <unistd.h>

namespace mc::mpl {

inline pid_t thread_id() { return static_cast<pid_t>(syscall(SYS_gettid)); }

}  // namespace mc::mpl
