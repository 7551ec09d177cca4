#include "mpl/assert.hpp"

#include <unistd.h>

#include <cstdlib>
#include <new>
#include <string>

#include "mpl/abort_hook.hpp"
#include "mpl/backtrace.hpp"
#include "mpl/launcher.hpp"
#include "mpl/process.hpp"
#include "mpl/standard_error.hpp"

namespace mc::mpl {
namespace {

std::string location_text(const void* return_address) {
    const LaunchPosition position = launch_position();
    return "Backtrace of rank " + std::to_string(position.rank) + " of " + std::to_string(position.size) +
           " (process " + std::to_string(getpid()) + " on " + host_name() + "):\n" +
           format_backtrace(stack_from(return_address));
}

AbortHook abort_hook = nullptr;

// Death by signal makes the launcher end every rank on every host, which a plain exit does not. Unlike MPI_Abort it
// also works before MPI_Init, from any thread and from inside an MPI call.
[[noreturn]] void abort_job(const std::string& headline, const void* return_address) {
    if (abort_hook != nullptr) {
        abort_hook(headline);
        std::abort();
    }
    try {
        write_standard_error(headline + location_text(return_address));
    } catch (const std::bad_alloc&) {
        write_standard_error(headline);
    }
    drain_standard_error();
    std::abort();
}

}  // namespace

void set_abort_hook(AbortHook hook) { abort_hook = hook; }

[[gnu::noinline]] void broken_invariant(std::string_view what) noexcept {
    abort_job("Broken invariant: " + std::string(what) + "\n", __builtin_return_address(0));
}

[[gnu::noinline]] void assertion_failed(const char* file, int line, const char* condition) noexcept {
    abort_job(
        "Assertion failed in file " + std::string(file) + " at line " + std::to_string(line) + ": " + condition + "\n",
        __builtin_return_address(0));
}

}  // namespace mc::mpl
