#include "supervisor/native_stacks.hpp"

#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <thread>

#include "census/backtrace/backtraces.hpp"
#include "census/symbols/module_kind.hpp"
#include "mpl/backtrace.hpp"
#include "mpl/proc_files.hpp"
#include "supervisor/signal_safe/sampling.hpp"

namespace mc::supervisor {
namespace {

// The first thread is still listed after pthread_exit.
bool can_be_sampled(pid_t thread) {
    return mpl::task_status(getpid(), thread).is_alive() && !mpl::blocks_signal(getpid(), thread, sampling_signal());
}

bool takes_sample(pid_t thread, Deadline deadline) {
    if (!request_sample(thread)) return false;
    while (!is_sample_ready() && std::chrono::steady_clock::now() < deadline)
        std::this_thread::sleep_for(std::chrono::microseconds(200));
    return is_sample_ready();
}

// MPI's progress threads and OpenMP's idle workers say nothing about the program.
bool is_housekeeping(const census::Backtrace& stack) {
    return std::none_of(stack.begin(), stack.end(), [](const census::Call& call) {
        return census::module_kind(call.frame.module) == census::ModuleKind::Program;
    });
}

}  // namespace

census::Backtrace native_stack_from(const void* return_address) {
    return census::backtrace_of(mpl::stack_from(return_address), mpl::ModuleMap(getpid()));
}

std::vector<census::Backtrace> native_threads(Deadline deadline) {
    const mpl::ModuleMap modules(getpid());
    std::vector<census::Backtrace> stacks;
    std::error_code unreadable;
    for (const auto& task : std::filesystem::directory_iterator("/proc/self/task", unreadable)) {
        const pid_t thread = std::stoi(task.path().filename());
        if (thread == gettid() || !can_be_sampled(thread) || !takes_sample(thread, deadline)) continue;
        census::Backtrace stack = census::backtrace_of(sampled_stack(), modules);
        if (thread == getpid() || !is_housekeeping(stack)) stacks.push_back(std::move(stack));
    }
    return stacks;
}

}  // namespace mc::supervisor
