// A crash record in words: how a process is about to end, if it does.
#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <vector>

#include "census/symbols/symboliser.hpp"
#include "native/monitor/module_files.hpp"
#include "supervisor/watchdog.hpp"

namespace mc::native {

struct Ending {
    CrashRecord::Kind kind = CrashRecord::Kind::None;
    int number = 0;  // Of the signal, or the status.
    pid_t thread = 0;
    bool is_certain = false;  // Nothing that the program does can now prevent it.
    bool is_failure = false;  // Even in a process that has no use for MPI.
    bool is_mpi_error = false;
    bool follows_exception = false;  // Python is shutting down after one, which stays the cause.
    std::string cause;
    census::Backtrace stack;
    std::uintptr_t innermost_address = 0;
    std::vector<census::Backtrace> other_threads;

    bool is_exit() const { return kind == CrashRecord::Kind::Exit || kind == CrashRecord::Kind::SanitizerError; }
};

census::Backtrace backtrace_in(const Trace& trace, ModuleFiles& modules);

// The process must still be waiting in the call that brought the crash record. What a handler does about a fault is no
// new cause, so if it is still inside the handler of `earlier`, the cause and the stack stay those of that.
Ending read_crash_record(const SharedState& shared, ModuleFiles& modules, census::Symboliser& symbols,
                         const Ending& earlier);

// Whether a Python traceback starts at an import statement. One that is empty is of a script that did not compile.
bool is_at_imports(const census::Backtrace& traceback);

struct Verdict {
    int status = 0;
    int termination = 0;  // SIGTERM or SIGINT, if that is what ended the rank.
    std::optional<supervisor::Failure> failure;
};

// Once the monitor's child has ended with `wait_status`. If that is not the rank but a wrapper, its status still
// stands.
Verdict verdict_on(int wait_status, const Ending& ending, bool is_rank_the_child, bool is_mpi_running);

}  // namespace mc::native
