#include "mpl/proc_files.hpp"

#include <gtest/gtest.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <cmath>
#include <csignal>
#include <ctime>
#include <limits>
#include <thread>

#include "mpl/signal_safe/thread_id.hpp"

namespace mc::mpl {
namespace {

double seconds_since_boot() {
    timespec time{};
    clock_gettime(CLOCK_BOOTTIME, &time);
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

TEST(ProcFiles, DescribeAThreadWhateverItsName) {
    const double before = seconds_since_boot();
    std::thread([&] {
        prctl(PR_SET_NAME, "a) Z 1 (b");
        const TaskStatus status = task_status(getpid(), thread_id());
        EXPECT_EQ(status.state, 'R');
        EXPECT_EQ(status.parent, getppid());
        const double start = static_cast<double>(status.start_ticks) / static_cast<double>(sysconf(_SC_CLK_TCK));
        EXPECT_GE(start, std::floor(before));
        EXPECT_LE(start, seconds_since_boot());
    }).join();
}

TEST(ProcFiles, GiveEachThreadsOwnSignalMask) {
    std::thread([] {
        sigset_t only;
        sigemptyset(&only);
        sigaddset(&only, SIGUSR2);
        pthread_sigmask(SIG_SETMASK, &only, nullptr);
        EXPECT_EQ(blocked_signals_of(getpid(), thread_id()), 1U << (SIGUSR2 - 1));
        EXPECT_EQ(blocked_signals_of(getpid(), getpid()) >> (SIGUSR2 - 1) & 1U, 0U);
    }).join();
}

TEST(ProcFiles, GiveNothingForAProcessThatDoesNotExist) {
    constexpr pid_t kAbsent = std::numeric_limits<pid_t>::max();
    EXPECT_FALSE(task_status(kAbsent).is_alive());
    EXPECT_EQ(task_status(kAbsent).parent, 0);
    EXPECT_EQ(executable_of(kAbsent), "");
    EXPECT_FALSE(sleep_of(kAbsent, kAbsent));
}

}  // namespace
}  // namespace mc::mpl
