#include "supervisor/causes.hpp"

#include <fmt/format.h>

#include <csignal>
#include <cstring>

#include "census/text/units.hpp"
#include "mpl/macro_names.hpp"

namespace mc::supervisor {

std::string signal_name(int signal) {
    const std::string_view macro = mpl::signal_macro(signal);
    return macro.empty() ? fmt::format("signal {}", signal) : std::string(macro);
}

std::string crash_cause(const CrashNote& note) {
    std::string message(note.abort_message.data(), strnlen(note.abort_message.data(), note.abort_message.size()));
    while (message.ends_with('\n')) message.pop_back();
    if (note.signal == SIGABRT && !message.empty()) return message;

    std::string cause = fmt::format("{} ({})", strsignal(note.signal), signal_name(note.signal));
    if (note.is_stack_overflow) return cause + ": stack overflow";
    if (note.sender != 0) return fmt::format("{}, sent by process {}", cause, note.sender);
    if (note.code <= 0) return cause;
    if (note.signal == SIGFPE && note.code == FPE_INTDIV) return cause + ": integer division by zero";
    const bool has_address = (note.signal == SIGSEGV || note.signal == SIGBUS) && note.code != SI_KERNEL;
    return has_address ? fmt::format("{} at address {:#x}", cause, note.address) : cause;
}

std::string death_cause(int signal) {
    if (signal == SIGKILL) return "Killed by SIGKILL, which is what the out-of-memory killer sends";
    return fmt::format("Killed by {} ({})", signal_name(signal), strsignal(signal));
}

std::string kill_cause(const mpl::LimitReached& limit) {
    using Kind = mpl::LimitReached::Kind;
    const std::string by_killer = "Killed by SIGKILL from the out-of-memory killer: ";
    switch (limit.kind) {
    case Kind::Group:
        return fmt::format("{}the cgroup's limit of {} was reached (cgroup {})", by_killer,
                           census::size_text(limit.bytes), limit.group);
    case Kind::Host:
        return fmt::format("{}the host's {}memory ran out", by_killer,
                           limit.bytes > 0 ? census::size_text(limit.bytes) + " of " : "");
    case Kind::None:
        return "Killed by SIGKILL, but not by the kernel for lack of memory: neither the cgroup's limit nor the host's "
               "was reached";
    case Kind::Unknown: break;
    }
    return death_cause(SIGKILL);
}

bool is_kill_cause(const std::string& cause) { return cause.starts_with("Killed by SIGKILL"); }

}  // namespace mc::supervisor
