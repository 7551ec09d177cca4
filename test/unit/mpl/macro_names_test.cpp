#include "mpl/macro_names.hpp"

#include <gtest/gtest.h>

#include <cerrno>
#include <csignal>
#include <cstring>

namespace mc::mpl {
namespace {

TEST(MacroNames, AreEmptyForNumbersThatHaveNone) {
    EXPECT_EQ(signal_macro(SIGSEGV), "SIGSEGV");
    EXPECT_EQ(signal_macro(SIGRTMIN), "");
    EXPECT_EQ(error_macro(EWOULDBLOCK), "EAGAIN");
    EXPECT_EQ(error_macro(-1), "");
}

#if __GLIBC_PREREQ(2, 32)
TEST(MacroNames, AreThoseOfGlibc) {
    for (int number = 1; number <= EHWPOISON; ++number) {
        const char* const error = strerrorname_np(number);
        const char* const signal = sigabbrev_np(number);
        EXPECT_EQ(error_macro(number), error != nullptr ? error : "");
        EXPECT_EQ(signal_macro(number), signal != nullptr ? std::string("SIG") + signal : "");
    }
}
#endif

}  // namespace
}  // namespace mc::mpl
