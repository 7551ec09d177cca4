#include "supervisor/server.hpp"

#include "supervisor/messages.hpp"

namespace mc::supervisor {
namespace {

class SocketConnection final : public Connection {
public:
    explicit SocketConnection(mpl::Channel channel) : channel_(std::move(channel)) {}

    void send(Topic topic, std::string_view body) override { post(channel_, topic, body); }
    std::vector<mpl::Message> exchange() override { return channel_.exchange(); }
    bool is_closed() const override { return channel_.is_closed(); }
    pollfd interest() const override { return channel_.interest(); }

private:
    mpl::Channel channel_;
};

class SocketServer final : public Server {
public:
    explicit SocketServer(mpl::Listener listener) : listener_(std::move(listener)) {}

    std::unique_ptr<Connection> accept() override {
        std::optional<mpl::Channel> channel = listener_.accept();
        return channel ? std::make_unique<SocketConnection>(std::move(*channel)) : nullptr;
    }

    pollfd interest() const override { return listener_.interest(); }

private:
    mpl::Listener listener_;
};

}  // namespace

std::unique_ptr<Server> socket_server(mpl::Listener listener) {
    return std::make_unique<SocketServer>(std::move(listener));
}

}  // namespace mc::supervisor
