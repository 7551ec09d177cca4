// Messages between processes of one user on one host. The sockets have abstract names, which need no folder and vanish
// with their process.
#pragma once

#include <poll.h>
#include <sys/types.h>

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace mc::mpl {

// Owns a file descriptor.
class Descriptor {
public:
    explicit Descriptor(int number = -1) : number_(number) {}
    Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept;
    ~Descriptor();

    int number() const { return number_; }

private:
    int number_;
};

struct Message {
    std::uint64_t topic;
    std::string body;
};

// Only `connect` waits. On the wire a message is its topic and the size of its body, as two words, and then the body.
class Channel {
public:
    // Any user can fill a listener's backlog, so this waits for room in it, for at most `patience`.
    static std::optional<Channel> connect(const std::string& name,
                                          std::chrono::milliseconds patience = std::chrono::seconds(5));

    // Two ends that need no name. Both are closed if the process is out of descriptors.
    static std::pair<Channel, Channel> pair();

    pid_t peer() const { return peer_; }
    bool is_closed() const { return is_closed_; }
    bool has_unsent() const { return !outbox_.empty(); }

    // What to wait for before the next `exchange`.
    pollfd interest() const;

    // What the socket has no room for goes with a later `flush` or `exchange`.
    void send(std::uint64_t topic, std::string_view body);
    void flush();

    // Flushes, and gives the messages that have arrived whole.
    std::vector<Message> exchange();

    // Ends a wait in either process.
    void shut_down();

private:
    friend class Listener;
    Channel(Descriptor socket, pid_t peer) : socket_(std::move(socket)), peer_(peer) {}
    static std::optional<Channel> if_trusted(Descriptor socket);

    Descriptor socket_;
    pid_t peer_;
    bool is_closed_ = false;
    std::string inbox_;
    std::string outbox_;
    std::size_t sent_bytes_ = 0;  // Of the outbox.
};

class Listener {
public:
    // Of all the processes that claim a name, one gets it.
    static std::optional<Listener> claim(const std::string& name);

    // One that only `connect_own` reaches.
    static Listener unnamed() { return Listener(Descriptor()); }

    // A connection from this process, which does not pass through the backlog. The next `accept` gives its other end.
    Channel connect_own();

    pollfd interest() const { return {socket_.number(), POLLIN, 0}; }

    // Drops other users' connections, but returns even if they never stop coming.
    std::optional<Channel> accept();

private:
    explicit Listener(Descriptor socket) : socket_(std::move(socket)) {}

    Descriptor socket_;
    std::optional<Channel> own_;
};

}  // namespace mc::mpl
