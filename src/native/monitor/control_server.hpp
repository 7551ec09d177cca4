// The monitor's end of native/protocol/control_socket.hpp.
#pragma once

#include <sys/types.h>

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "mpl/channel.hpp"
#include "native/protocol/control_socket.hpp"

namespace mc::native {

// To let it go without a reply is to reply 0.
struct IncomingCall {
    mpl::Descriptor socket;
    pid_t caller;
    Call call;
    std::int32_t argument;
    mpl::Descriptor enclosure;

    void reply(Message message) const { send_message(socket.number(), message); }
};

class ControlServer {
public:
    // Throws std::system_error if it can have no socket.
    ControlServer();

    const std::string& name() const { return name_; }

    // What to wait for before the next `take_call`.
    std::vector<pollfd> interests() const;

    // Does not wait. Only this user's processes are heard.
    std::optional<IncomingCall> take_call();

private:
    std::string name_;
    mpl::Descriptor socket_;
    std::deque<IncomingCall> connected_;  // That have not yet said what they want, oldest first.
};

}  // namespace mc::native
