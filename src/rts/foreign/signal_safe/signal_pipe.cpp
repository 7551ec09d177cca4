#include "rts/foreign/signal_safe/signal_pipe.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>

namespace mc::rts {
namespace {

constinit std::atomic<int> signal_pipe_input = -1;

}  // namespace

int open_signal_pipe() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC | O_NONBLOCK) != 0) return -1;
    signal_pipe_input = ends[1];
    return ends[0];
}

void note_signal(int signal) {
    const int saved = errno;
    const auto byte = static_cast<unsigned char>(signal);
    [[maybe_unused]] const ssize_t written = write(signal_pipe_input, &byte, 1);
    errno = saved;
}

}  // namespace mc::rts
