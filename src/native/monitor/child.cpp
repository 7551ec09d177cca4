#include "native/monitor/child.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <cstring>
#include <system_error>

#include "census/symbols/module_kind.hpp"
#include "mpl/standard_error.hpp"
#include "native/protocol/control_socket.hpp"
#include "supervisor/messages.hpp"

namespace mc::native {
namespace {

constexpr int kCannotExecute = 126;  // As in a shell.

void put_in_front(const char* variable, const std::string& item) {
    const char* const others = std::getenv(variable);
    ::setenv(variable, (others != nullptr ? item + ":" + others : item).c_str(), /*overwrite=*/1);
}

[[noreturn]] void execute(const std::string& path, std::vector<std::string> command) {
    std::vector<char*> arguments;
    arguments.reserve(command.size() + 1);
    for (std::string& word : command) arguments.push_back(word.data());
    arguments.push_back(nullptr);
    ::execvp(path.c_str(), arguments.data());
    mpl::write_standard_error("mpicensus: " + path + ": cannot run: " + std::strerror(errno) + "\n");
    ::_exit(kCannotExecute);
}

}  // namespace

Child::Child(const std::string& path, std::vector<std::string> command, const std::string& preload_folder,
             const std::string& monitor_name) {
    // LD_PRELOAD is split at blanks and colons, and has no way to quote them.
    std::string folder = preload_folder;
    if (folder.find_first_of(" :") != std::string::npos) {
        preload_folder_ = mpl::Descriptor(::open(folder.c_str(), O_PATH | O_CLOEXEC));
        folder = "/proc/" + std::to_string(::getpid()) + "/fd/" + std::to_string(preload_folder_.number());
    }

    sigset_t signals;
    sigset_t first_mask;
    sigfillset(&signals);
    ::sigprocmask(SIG_BLOCK, &signals, &first_mask);
    const auto first_child_action = std::signal(SIGCHLD, SIG_DFL);

    id_ = ::fork();
    if (id_ < 0) throw std::system_error(errno, std::generic_category(), "cannot start " + path);
    if (id_ == 0) {
        ::prctl(PR_SET_PDEATHSIG, SIGKILL);
        std::signal(SIGCHLD, first_child_action);
        ::sigprocmask(SIG_SETMASK, &first_mask, nullptr);
        put_in_front("LD_PRELOAD", folder + "/" + std::string(census::kPreloadName));
        put_in_front("ASAN_OPTIONS", std::string(kSanitizerOption));
        ::setenv(kMonitorVariable, monitor_name.c_str(), /*overwrite=*/1);
        ::unsetenv(supervisor::kSupervisorVariable);
        execute(path, std::move(command));
    }
    sigemptyset(&signals);
    sigaddset(&signals, SIGCHLD);
    signals_ = mpl::Descriptor(::signalfd(-1, &signals, SFD_NONBLOCK | SFD_CLOEXEC));
}

std::optional<int> Child::reap() {
    for (signalfd_siginfo signal{}; ::read(news(), &signal, sizeof signal) > 0;) continue;
    if (int status = 0; !status_ && ::waitpid(id_, &status, WNOHANG) == id_) status_ = status;
    return status_;
}

}  // namespace mc::native
