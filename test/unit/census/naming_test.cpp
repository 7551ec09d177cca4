#include "census/backtrace/naming.hpp"

#include <gtest/gtest.h>

#include <sstream>

#include "census/symbols/module_kind.hpp"

namespace mc::census {
namespace {

// Outermost first. A name that starts with `c_` is the C library's, and one with `MPI` in it is MPI's.
Backtrace calls_named(const std::string& names) {
    Backtrace stack;
    std::istringstream words(names);
    for (std::string name; words >> name;) {
        const bool is_of_mpi = name.find("MPI") != std::string::npos;
        const std::string module(name.starts_with("c_") ? "libc.so.6" : is_of_mpi ? kMpiModule : "program");
        stack.insert(stack.begin(), Call{Frame{FrameKind::Code, module, name, ""}});
    }
    return stack;
}

Backtrace trimmed(const Backtrace& stack) { return BacktraceNamer(nullptr).named(stack); }

TEST(ABacktrace, LosesTheStartUpAndTheInsideOfTheLastLibraryCall) {
    EXPECT_EQ(trimmed(calls_named("_start c_start main c_qsort compare c_abort c_raise")),
              calls_named("main c_qsort compare c_abort"));
}

TEST(ABacktrace, KeepsTheLibraryIfThereIsNothingElse) {
    EXPECT_EQ(trimmed(calls_named("_start c_start c_exit")), calls_named("c_start c_exit"));
    EXPECT_EQ(trimmed(calls_named("_start")), calls_named("_start"));
    EXPECT_EQ(trimmed({}), Backtrace());
}

TEST(ABacktrace, KeepsEveryCallOfARecursionThroughTheLibrary) {
    Backtrace stack = calls_named("main compare c_qsort c_merge");
    stack[2].cycle = 3;
    stack[2].repeats = 9;
    EXPECT_EQ(trimmed(stack), stack);
}

TEST(ABacktrace, OfAWaitingRankEndsAtItsOutermostMpiCall) {
    EXPECT_EQ(without_inside_of_mpi(calls_named("main MPI_Barrier MPIR_wait MPI_Test c_poll")),
              calls_named("main MPI_Barrier"));
    EXPECT_EQ(without_inside_of_mpi(calls_named("MPIR_progress c_poll")), calls_named("MPIR_progress c_poll"));
}

}  // namespace
}  // namespace mc::census
