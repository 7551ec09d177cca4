#include "native/monitor/endings.hpp"

#include <fmt/format.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>

#include "census/backtrace/backtraces.hpp"
#include "census/profile/sources.hpp"
#include "census/symbols/demangle.hpp"
#include "supervisor/causes.hpp"

namespace mc::native {
namespace {

using Kind = CrashRecord::Kind;

std::span<const std::uintptr_t> addresses_in(const Trace& trace) {
    return std::span(trace.addresses).first(std::min<std::size_t>(trace.depth, trace.addresses.size()));
}

// Whether one of the innermost calls is of a function whose symbol starts in one of these ways.
bool is_inside(const census::Backtrace& stack, census::Symboliser& symbols, std::initializer_list<const char*> starts) {
    constexpr std::size_t kInnermostCalls = 16;
    return std::ranges::any_of(std::span(stack).first(std::min(stack.size(), kInnermostCalls)), [&](const auto& call) {
        const census::Symbol* const symbol = symbols.function_at(call.frame);
        return symbol != nullptr &&
               std::ranges::any_of(starts, [&](const char* start) { return symbol->name.starts_with(start); });
    });
}

std::string exception_cause(const std::string& type, const CrashRecord& crash) {
    const std::string message = text_in(crash.message);
    return "Uncaught exception " + type + (message.empty() ? "" : ": " + message);
}

void explain_exception(Ending& ending, const CrashRecord& crash, ModuleFiles& modules) {
    ending.cause = exception_cause(census::type_name(text_in(crash.exception_type)), crash);
    std::vector<census::Frame> site;
    for (const Place place :
         std::span(crash.throw_site).first(std::min<std::size_t>(crash.throw_depth, crash.throw_site.size()))) {
        if (place == Place::omitted()) return;  // The stack as it is now will have to do.
        site.push_back(modules.frame_at(place));
    }
    if (!site.empty()) ending.stack = census::backtrace_of(site);
}

void explain_signal(Ending& ending, const CrashRecord& crash, ModuleFiles& modules, census::Symboliser& symbols) {
    const bool has_exception = crash.exception_type[0] != '\0';
    if (has_exception && is_inside(ending.stack, symbols, {"_ZSt9terminatev", "__gxx_personality", "__cxa_call_term"}))
        return explain_exception(ending, crash, modules);

    supervisor::CrashNote note{crash.number, crash.signal_code, crash.sender, crash.is_stack_overflow};
    note.address = crash.fault_address;
    if (!has_exception) std::ranges::copy(crash.message, note.abort_message.begin());
    ending.cause = supervisor::crash_cause(note);
}

void explain_mpi_error(Ending& ending) {
    ending.cause = "MPI found an error and aborted the job; its own message says which";
    ending.is_mpi_error = true;
}

void explain_exit(Ending& ending, bool has_world, census::Symboliser& symbols) {
    if (is_inside(ending.stack, symbols, {"ompi_mpi_errors_"})) return explain_mpi_error(ending);  // Open MPI exits.
    const char* const finaliser = has_world ? "MPI_Finalize" : "MPI_Session_finalize";
    const bool is_error_stop = ending.number != 0 && is_inside(ending.stack, symbols, {"_gfortran_error_stop"});
    const bool is_runtime_error = ending.number != 0 && !is_error_stop &&
                                  is_inside(ending.stack, symbols, {"_gfortran_runtime_error", "_gfortran_os_error"});
    ending.is_failure = is_error_stop || is_runtime_error;
    ending.cause = is_error_stop ? fmt::format("ERROR STOP with status {}", ending.number)
                   : is_runtime_error
                       ? fmt::format("Fortran runtime error, with status {}", ending.number)
                       : fmt::format("Exited with status {} without calling {}", ending.number, finaliser);

    // After a return from main, nothing of the program's is left.
    const auto is_of_program = [](const census::Call& call) {
        return census::module_kind(call.frame.module) == census::ModuleKind::Program;
    };
    if (std::ranges::count_if(ending.stack, is_of_program) > 1) return;
    ending.stack.clear();
    ending.cause = fmt::format("Returned {} from main without calling {}", ending.number, finaliser);
}

}  // namespace

census::Backtrace backtrace_in(const Trace& trace, ModuleFiles& modules) {
    const std::span<const std::uintptr_t> addresses = addresses_in(trace);
    const auto python = std::span(trace.python).first(std::min<std::size_t>(trace.python_depth, trace.python.size()));
    if (trace.omitted == 0) return modules.backtrace_of(addresses, python);
    const std::size_t before_gap = std::min(addresses.size(), trace.kCapacity / 2);
    std::vector<std::uintptr_t> inner(addresses.begin(), addresses.begin() + static_cast<std::ptrdiff_t>(before_gap));
    if (!python.empty()) inner.push_back(0);
    census::Backtrace stack = modules.backtrace_of(inner, python);
    if (!python.empty()) return stack;
    stack.push_back({{census::FrameKind::Runtime, "", fmt::format("... {} more calls", trace.omitted), ""}});
    std::ranges::move(modules.backtrace_of(addresses.subspan(before_gap)), std::back_inserter(stack));
    return stack;
}

Ending read_crash_record(const SharedState& shared, ModuleFiles& modules, census::Symboliser& symbols,
                         const Ending& earlier) {
    const CrashRecord& crash = shared.crash;
    const std::span<const std::uintptr_t> addresses = addresses_in(crash.trace);
    const bool follows_signal = earlier.kind != Kind::None && earlier.is_failure && earlier.thread == crash.thread &&
                                std::ranges::count(addresses, earlier.innermost_address) > 0;
    const bool keeps_cause = follows_signal || (earlier.follows_exception && crash.kind != Kind::Signal);
    Ending ending = keeps_cause ? earlier : Ending{};
    ending.kind = crash.kind;
    ending.number = crash.number;
    ending.thread = crash.thread;
    ending.is_certain =
        crash.kind == Kind::Signal ? crash.is_certain : crash.kind == Kind::MpiAbort || crash.kind == Kind::MpiError;
    if (keeps_cause) return ending;

    ending.is_failure = true;
    ending.stack = backtrace_in(crash.trace, modules);
    if (crash.kind == Kind::Signal && !addresses.empty()) ending.innermost_address = addresses.front();
    switch (crash.kind) {
    case Kind::Signal: explain_signal(ending, crash, modules, symbols); break;
    case Kind::MpiAbort: ending.cause = fmt::format("MPI_Abort with code {}", crash.number); break;
    case Kind::MpiError: explain_mpi_error(ending); break;
    case Kind::SanitizerError: ending.cause = "A sanitizer found an error; its own report says which"; break;
    case Kind::Exit: explain_exit(ending, shared.has_world, symbols); break;
    case Kind::PythonException:
        ending.cause = exception_cause(text_in(crash.exception_type), crash);
        ending.follows_exception = true;
        break;
    case Kind::None: break;
    }
    return ending;
}

bool is_at_imports(const census::Backtrace& traceback) {
    if (traceback.empty()) return true;
    const std::string& span = traceback.back().frame.span;
    const std::string line = census::quoted_line(census::read_sources({span}), span);
    return line.starts_with("import ") || line.starts_with("from ");
}

Verdict verdict_on(int wait_status, const Ending& ending, bool is_rank_the_child, bool is_mpi_running) {
    int signal = WIFSIGNALED(wait_status) ? WTERMSIG(wait_status) : 0;
    int status = signal != 0 ? supervisor::status_for_signal(signal) : WEXITSTATUS(wait_status);
    if (!is_rank_the_child && !ending.is_exit()) {
        const int told_by_shell = status - supervisor::status_for_signal(0);
        if (ending.kind == Kind::Signal && ending.is_certain) {
            signal = ending.number;
        } else if (told_by_shell > 0 && told_by_shell < NSIG) {
            signal = told_by_shell;
        }
    }
    if (status == 0 && !is_mpi_running) return {};
    if (signal == SIGTERM || signal == SIGINT) return {status, signal, std::nullopt};
    if (signal == 0 && !is_mpi_running && !(ending.is_exit() && ending.is_failure)) return {status, 0, std::nullopt};

    const bool was_foreseen = signal != 0 ? ending.kind == Kind::Signal && ending.number == signal : ending.is_exit();
    if (status == 0 && (signal != 0 || !was_foreseen)) status = signal != 0 ? supervisor::status_for_signal(signal) : 1;
    supervisor::Failure failure{ending.cause, static_cast<std::uint32_t>(status), ending.stack, "",
                                was_foreseen && ending.is_mpi_error};
    if (!was_foreseen) {
        failure.cause = signal != 0 ? supervisor::death_cause(signal) : "Vanished without calling MPI_Finalize";
        failure.stack.clear();
    }
    return {status, 0, std::move(failure)};
}

}  // namespace mc::native
