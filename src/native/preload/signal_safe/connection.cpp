#include "native/preload/signal_safe/connection.hpp"

#include <sched.h>

#include "native/preload/signal_safe/kernel_signals.hpp"
#include "native/preload/signal_safe/state.hpp"

// The name under which a sanitizer does not intercept it.
extern "C" int clone_task(int (*)(void*), void*, int, void*, ...) asm("__clone");

namespace mc::native {

Connection::Connection(Call call, std::int32_t argument, int descriptor)
    : request_{static_cast<std::int32_t>(call), argument, descriptor} {
    if (!try_to_call() && errno == EMFILE) call_with_own_descriptors();
}

Connection::~Connection() {
    if (socket_ >= 0) syscall(SYS_close, socket_);
    errno = saved_errno_;
}

// Says whether there was a socket.
bool Connection::try_to_call() {
    socket_ = static_cast<int>(syscall(SYS_socket, AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
    if (socket_ < 0) return false;
    if (mpl::connect_to(socket_, mpl::abstract_address(this_process.monitor.data())) && send_message(socket_, request_))
        receive_message(socket_, reply_);
    return true;
}

// A thread that has its own copy of the table of descriptors can close one without the program's noticing. This thread
// is suspended until that one has ended, so it lends its stack and its thread-local variables.
[[gnu::noinline]] void Connection::call_with_own_descriptors() {
    const auto call = [](void* self) {
        syscall(SYS_close, STDIN_FILENO);
        static_cast<Connection*>(self)->try_to_call();
        return 0;
    };
    alignas(16) std::array<std::byte, 2048> stack;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    const SignalSet mask = exchange_signal_mask(kAllSignals);
    clone_task(call, stack.data() + stack.size(), CLONE_VM | CLONE_SIGHAND | CLONE_THREAD | CLONE_VFORK, this);
    exchange_signal_mask(mask);
    socket_ = -1;
}

}  // namespace mc::native
