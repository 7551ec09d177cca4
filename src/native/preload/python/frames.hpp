// The calling thread's Python frames. A fault in reading them only cuts the stack short.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "native/preload/python/interpreter.hpp"
#include "native/protocol/python_splice.hpp"

namespace mc::native::python {

// As a `PythonStack` gives them. Empty until the interpreter has been identified.
std::span<const Place> own_frames(std::span<Place> room);

// It is the same whenever those are, and takes less time.
std::uint64_t digest_of_own_frames();

// Room for mixing one stack. `Frame` is a `Place`, or an aggregate that starts with its `place`.
template <class Frame>
class MixedStack {
public:
    // The result lasts until the next call. It is `native` itself if that has nothing to do with Python.
    std::span<const Frame> of(std::span<const Frame> native) {
        const auto may_be_pythons = [](const Frame& frame) {
            return place_of(frame).module() == interpreter.code.module || place_of(frame) == Place::omitted();
        };
        if (!is_identified() || std::ranges::none_of(native, may_be_pythons)) return native;
        const std::span<const Place> python = own_frames(python_);
        has_python_ = !python.empty();
        std::size_t depth = 0;
        const auto add = [&](const Frame& frame) {
            if (depth < mixed_.size()) {
                mixed_[depth++] = frame;
            } else {
                mixed_.back() = frame_at(Place::omitted());
            }
        };
        splice_python(
            native, python, interpreter.code, [](const Frame& frame) { return place_of(frame); }, add,
            [&](Place place) { add(frame_at(place)); });
        return std::span(mixed_).first(depth);
    }

    bool has_python() const { return has_python_; }

private:
    static Place place_of(const Frame& frame) {
        if constexpr (std::is_same_v<Frame, Place>) {
            return frame;
        } else {
            return frame.place;
        }
    }

    static Frame frame_at(Place place) {
        if constexpr (std::is_same_v<Frame, Place>) {
            return place;
        } else {
            Frame frame{};
            frame.place = place;
            return frame;
        }
    }

    bool has_python_ = false;
    std::array<Place, 1024> python_;
    std::array<Frame, 512> mixed_;
};

}  // namespace mc::native::python
