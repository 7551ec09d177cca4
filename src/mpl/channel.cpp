#include "mpl/channel.hpp"

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>

namespace mc::mpl {
namespace {

constexpr int kSocketFlags = SOCK_NONBLOCK | SOCK_CLOEXEC;

struct Envelope {
    std::uint64_t topic;
    std::uint64_t size;
};

// The name is padded with zeros to the whole length of the address.
int reach(int (*call)(int, const sockaddr*, socklen_t), const Descriptor& socket, const std::string& name) {
    sockaddr_un address{};
    address.sun_family = AF_UNIX;
    name.copy(address.sun_path + 1, sizeof address.sun_path - 1);
    return call(socket.number(), reinterpret_cast<const sockaddr*>(&address), sizeof address);
}

// A program may count on which descriptors it gets, or write to one that it believes closed.
Descriptor new_socket() {
    constexpr int kOutOfTheWay = 256;
    Descriptor socket(::socket(AF_UNIX, SOCK_STREAM | kSocketFlags, 0));
    const int moved = fcntl(socket.number(), F_DUPFD_CLOEXEC, kOutOfTheWay);
    return moved >= 0 ? Descriptor(moved) : std::move(socket);
}

}  // namespace

Descriptor& Descriptor::operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
}

Descriptor::~Descriptor() {
    if (number_ >= 0) close(number_);
}

// An abstract name has no permissions.
std::optional<Channel> Channel::if_trusted(Descriptor socket) {
    ucred peer{};
    socklen_t size = sizeof peer;
    if (getsockopt(socket.number(), SOL_SOCKET, SO_PEERCRED, &peer, &size) != 0 || peer.uid != geteuid())
        return std::nullopt;
    return Channel(std::move(socket), peer.pid);
}

// A blocking call is woken as soon as there is room, where one that tried again and again might never find any.
std::optional<Channel> Channel::connect(const std::string& name, std::chrono::milliseconds patience) {
    Descriptor socket = new_socket();
    const timeval limit{patience.count() / 1000, patience.count() % 1000 * 1000 + 1};  // Zero would mean for ever.
    setsockopt(socket.number(), SOL_SOCKET, SO_SNDTIMEO, &limit, sizeof limit);
    fcntl(socket.number(), F_SETFL, 0);
    const auto deadline = std::chrono::steady_clock::now() + patience;
    while (reach(::connect, socket, name) != 0)
        if (errno != EINTR || std::chrono::steady_clock::now() >= deadline) return std::nullopt;
    fcntl(socket.number(), F_SETFL, O_NONBLOCK);
    return if_trusted(std::move(socket));
}

std::pair<Channel, Channel> Channel::pair() {
    std::array ends{-1, -1};
    socketpair(AF_UNIX, SOCK_STREAM | kSocketFlags, 0, ends.data());
    return {Channel(Descriptor(ends[0]), getpid()), Channel(Descriptor(ends[1]), getpid())};
}

pollfd Channel::interest() const {
    return {is_closed_ ? -1 : socket_.number(), static_cast<short>(has_unsent() ? POLLIN | POLLOUT : POLLIN), 0};
}

void Channel::send(std::uint64_t topic, std::string_view body) {
    const Envelope envelope{topic, body.size()};
    outbox_.append(reinterpret_cast<const char*>(&envelope), sizeof envelope).append(body);
    flush();
}

void Channel::flush() {
    while (sent_bytes_ < outbox_.size()) {
        const ssize_t sent =
            ::send(socket_.number(), outbox_.data() + sent_bytes_, outbox_.size() - sent_bytes_, MSG_NOSIGNAL);
        if (sent < 0 && errno == EAGAIN) return;
        if (sent < 0) break;  // The peer has gone, but what it sent can still be read.
        sent_bytes_ += static_cast<std::size_t>(sent);
    }
    outbox_ = {};
    sent_bytes_ = 0;
}

std::vector<Message> Channel::exchange() {
    flush();
    while (!is_closed_) {
        std::array<char, 16384> block;  // NOLINT(cppcoreguidelines-pro-type-member-init)
        const ssize_t size = recv(socket_.number(), block.data(), block.size(), 0);
        if (size < 0 && errno == EAGAIN) break;
        if (size > 0) inbox_.append(block.data(), static_cast<std::size_t>(size));
        is_closed_ = size <= 0;
    }
    std::vector<Message> messages;
    std::string_view rest = inbox_;
    while (rest.size() >= sizeof(Envelope)) {
        Envelope envelope{};
        std::memcpy(&envelope, rest.data(), sizeof envelope);
        if (rest.size() - sizeof envelope < envelope.size) break;
        messages.push_back({envelope.topic, std::string(rest.substr(sizeof envelope, envelope.size))});
        rest.remove_prefix(sizeof envelope + envelope.size);
    }
    if (!messages.empty()) inbox_ = std::string(rest);
    return messages;
}

void Channel::shut_down() { shutdown(socket_.number(), SHUT_RDWR); }

std::optional<Listener> Listener::claim(const std::string& name) {
    Descriptor socket = new_socket();
    if (reach(::bind, socket, name) != 0 || listen(socket.number(), SOMAXCONN) != 0) return std::nullopt;
    return Listener(std::move(socket));
}

Channel Listener::connect_own() {
    std::pair<Channel, Channel> ends = Channel::pair();
    own_ = std::move(ends.first);
    return std::move(ends.second);
}

// The bound is the backlog's length, so every connection that was waiting at the call is reached.
std::optional<Channel> Listener::accept() {
    if (own_) return std::exchange(own_, std::nullopt);
    for (int dropped = 0; dropped <= SOMAXCONN; ++dropped) {
        const int socket = accept4(socket_.number(), nullptr, nullptr, kSocketFlags);
        if (socket < 0) break;
        if (std::optional<Channel> channel = Channel::if_trusted(Descriptor(socket))) return channel;
    }
    return std::nullopt;
}

}  // namespace mc::mpl
