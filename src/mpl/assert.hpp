// Reporting our own bugs. No input should reach these; a user's mistake travels as a value instead.
#pragma once

#include <string_view>

// Checked in every build. On failure it prints the condition, the rank and a backtrace, and aborts the job.
#define MC_ASSERT(...) \
    (__builtin_expect(!(__VA_ARGS__), 0) ? ::mc::mpl::assertion_failed(__FILE__, __LINE__, #__VA_ARGS__) : void())

namespace mc::mpl {

// Prints `what`, the rank and a backtrace, and aborts the job.
[[noreturn, gnu::cold]] void broken_invariant(std::string_view what) noexcept;

[[noreturn, gnu::cold]] void assertion_failed(const char* file, int line, const char* condition) noexcept;

}  // namespace mc::mpl
