// What passes between a monitor and the relay in its rank. Both sides use this file.
#pragma once

#include <cstdint>
#include <exception>
#include <span>
#include <string>
#include <string_view>

#include "mpl/signal_safe/sockets.hpp"

namespace mc::native {

enum class Word : std::uint64_t {
    Loaded,  // From the relay, at first.
    Agreed,  // From the monitor, if all ranks are to reduce. If not, it closes the connection.

    // From the monitor: one for each operation of census::Collectives.
    Barrier,
    Broadcast,
    Fold,
    MergeFigures,
    AddUp,
    Leave,  // The last.

    Ready,   // From the relay, once every rank has come. It brings the rank and the size, as two numbers.
    Absorb,  // From the relay during a fold.
    Emit,    // Likewise. The monitor answers with `Done`.
    Done,    // Brings the result.
};

struct Parcel {
    Word word;
    std::string bytes;
};

struct OtherEndClosed : std::exception {};

template <class T>
std::string_view as_text(std::span<T> items) {
    return {reinterpret_cast<const char*>(items.data()), items.size_bytes()};
}

inline void send_parcel(int socket, Word word, std::string_view bytes = {}) {
    if (!mpl::send_framed(socket, static_cast<std::uint64_t>(word), bytes.data(), bytes.size())) throw OtherEndClosed();
}

inline Parcel receive_parcel(int socket) {
    const auto fill = [&](void* place, std::size_t size) {
        if (mpl::receive_bytes(socket, place, size) != size) throw OtherEndClosed();
    };
    mpl::MessageHeader header{};
    fill(&header, sizeof header);
    Parcel parcel{static_cast<Word>(header.topic), std::string(header.size_bytes, '\0')};
    fill(parcel.bytes.data(), parcel.bytes.size());
    return parcel;
}

}  // namespace mc::native
