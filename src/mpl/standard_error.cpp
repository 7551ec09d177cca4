#include "mpl/standard_error.hpp"

#include <poll.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>

namespace mc::mpl {
namespace {

constexpr int kPatienceMilliseconds = 1000;

bool becomes_writable(int descriptor) {
    pollfd request{descriptor, POLLOUT, 0};
    return poll(&request, 1, kPatienceMilliseconds) > 0;
}

void drain(int descriptor) {
    // On a file or a terminal FIONREAD counts something other than our unread output.
    struct stat status {};
    if (fstat(descriptor, &status) != 0 || !S_ISFIFO(status.st_mode)) return;
    for (int waited = 0; waited < kPatienceMilliseconds; ++waited) {
        int unread_bytes = 0;
        if (ioctl(descriptor, FIONREAD, &unread_bytes) != 0 || unread_bytes == 0) return;
        usleep(1000);
    }
}

// While it exists, a write of this thread past `ulimit -f` only fails. What the process does on SIGXFSZ is unchanged.
class FileSizeSignalBlock {
public:
    FileSizeSignalBlock() {
        sigemptyset(&signal_);
        sigaddset(&signal_, SIGXFSZ);
        pthread_sigmask(SIG_BLOCK, &signal_, &earlier_mask_);
    }
    FileSizeSignalBlock(const FileSizeSignalBlock&) = delete;
    FileSizeSignalBlock& operator=(const FileSizeSignalBlock&) = delete;
    ~FileSizeSignalBlock() { pthread_sigmask(SIG_SETMASK, &earlier_mask_, nullptr); }

    void discard_signal() const {
        const timespec no_wait{};
        sigtimedwait(&signal_, nullptr, &no_wait);
    }

private:
    sigset_t signal_{};
    sigset_t earlier_mask_{};
};

}  // namespace

void write_standard_error(std::string_view text) {
    const FileSizeSignalBlock block;
    while (!text.empty()) {
        const ssize_t written = write(STDERR_FILENO, text.data(), text.size());
        if (written >= 0) {
            text.remove_prefix(static_cast<std::size_t>(written));
        } else if (errno == EFBIG) {
            return block.discard_signal();
        } else if (errno != EINTR && !(errno == EAGAIN && becomes_writable(STDERR_FILENO))) {
            return;
        }
    }
}

void drain_standard_error() { drain(STDERR_FILENO); }
void drain_standard_output() { drain(STDOUT_FILENO); }

}  // namespace mc::mpl
