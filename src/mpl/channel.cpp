#include "mpl/channel.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>

#include "mpl/signal_safe/sockets.hpp"

namespace mc::mpl {
namespace {

constexpr int kSocketFlags = SOCK_NONBLOCK | SOCK_CLOEXEC;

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

std::optional<Channel> Channel::if_trusted(Descriptor socket) {
    const std::optional<pid_t> peer = trusted_peer(socket.number());
    return peer ? std::optional(Channel(std::move(socket), *peer)) : std::nullopt;
}

// A blocking call is woken as soon as there is room, where one that tried again and again might never find any.
std::optional<Channel> Channel::connect(const std::string& name, std::chrono::milliseconds patience) {
    Descriptor socket = new_socket();
    const timeval limit{patience.count() / 1000, patience.count() % 1000 * 1000 + 1};  // Zero would mean for ever.
    setsockopt(socket.number(), SOL_SOCKET, SO_SNDTIMEO, &limit, sizeof limit);
    fcntl(socket.number(), F_SETFL, 0);
    const auto deadline = std::chrono::steady_clock::now() + patience;
    const sockaddr_un address = abstract_address(name.c_str());
    while (::connect(socket.number(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0)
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
    const MessageHeader header{topic, body.size()};
    outbox_.append(reinterpret_cast<const char*>(&header), sizeof header).append(body);
    flush();
}

void Channel::flush() {
    sent_bytes_ += send_bytes(socket_.number(), outbox_.data() + sent_bytes_, outbox_.size() - sent_bytes_);
    // On any other error the peer has gone, but what it sent can still be read.
    if (sent_bytes_ < outbox_.size() && errno == EAGAIN) return;
    outbox_ = {};
    sent_bytes_ = 0;
}

std::vector<Message> Channel::exchange() {
    flush();
    while (!is_closed_) {
        std::array<char, 16384> block;  // NOLINT(cppcoreguidelines-pro-type-member-init)
        const std::size_t size = receive_bytes(socket_.number(), block.data(), block.size());
        is_closed_ = size < block.size() && errno != EAGAIN;
        inbox_.append(block.data(), size);
        if (size < block.size()) break;
    }
    std::vector<Message> messages;
    std::string_view rest = inbox_;
    while (rest.size() >= sizeof(MessageHeader)) {
        MessageHeader header{};
        std::memcpy(&header, rest.data(), sizeof header);
        if (rest.size() - sizeof header < header.size_bytes) break;
        messages.push_back({header.topic, std::string(rest.substr(sizeof header, header.size_bytes))});
        rest.remove_prefix(sizeof header + header.size_bytes);
    }
    if (!messages.empty()) inbox_ = std::string(rest);
    return messages;
}

void Channel::shut_down() { shutdown(socket_.number(), SHUT_RDWR); }

std::optional<Listener> Listener::claim(const std::string& name) {
    Descriptor socket = new_socket();
    if (!listen_at(socket.number(), abstract_address(name.c_str()))) return std::nullopt;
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
