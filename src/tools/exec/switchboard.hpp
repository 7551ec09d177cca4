// The keeper's end of native/signal_safe/channel.hpp.
#pragma once

#include <sys/types.h>

#include <optional>
#include <string>

#include "mpl/channel.hpp"
#include "native/signal_safe/channel.hpp"

namespace mc::tools {

// To let it go without a reply is to reply 0.
struct IncomingCall {
    mpl::Descriptor socket;
    pid_t caller;
    native::Call call;
    mpl::Descriptor enclosure;

    void reply(native::Message message) const { native::send_message(socket.number(), message); }
};

class Switchboard {
public:
    // Throws std::system_error if it can have no socket.
    Switchboard();

    const std::string& name() const { return name_; }

    // Readable when there is a call.
    int news() const { return socket_.number(); }

    // Does not wait. Only this user's processes are heard.
    std::optional<IncomingCall> take_call();

private:
    std::string name_;
    mpl::Descriptor socket_;
};

}  // namespace mc::tools
