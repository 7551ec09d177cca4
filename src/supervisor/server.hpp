// How a node coordinator or a vote counter reaches the supervisors that it serves. Nothing here waits.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "mpl/channel.hpp"
#include "supervisor/signal_safe/topics.hpp"

namespace mc::supervisor {

// The members are as in `mpl::Channel`.
class Connection {
public:
    virtual ~Connection() = default;

    virtual void send(Topic topic, std::string_view body) = 0;
    virtual std::vector<mpl::Message> exchange() = 0;
    virtual bool is_closed() const = 0;
    virtual pollfd interest() const = 0;
};

class Server {
public:
    virtual ~Server() = default;

    // Null if no client is waiting.
    virtual std::unique_ptr<Connection> accept() = 0;
    virtual pollfd interest() const = 0;
};

std::unique_ptr<Server> socket_server(mpl::Listener listener);

}  // namespace mc::supervisor
