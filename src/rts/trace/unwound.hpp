// The frames that an exception has popped, kept under --snapshot so that a failed thread's stack can be inspected.
//
// They cannot be kept as frames, since their thunks are no longer black holes. So Thread::raised is then an array: the
// trail, the frames' words, the exception, the array from before it was last passed on, and the frames' pointers.
#pragma once

#include <vector>

#include "rts/machine/machine.hpp"

namespace mc::rts {

class UnwoundWriter {
public:
    // `earlier` may be null.
    UnwoundWriter(const Machine& machine, Ref exception, Ref earlier);

    // Newest first. Past a few hundred kilobytes they are left out.
    void add(Frame frame);

    // Allocates, and does not collect.
    Ref finish(Machine& machine, ByteArray& trail);

private:
    std::size_t room_words_;
    std::vector<Word> words_;  // Each frame's, but in the order of popping and with its link first.
    std::vector<Ref> pointers_;
};

// Null if `raised` has none.
ByteArray* trail_of(Ref raised);

// The frames as they were, in a Suspension that is outside the heap and is good until the next collection.
class Unwound {
public:
    Unwound(const Program& program, Ref raised);

    // Null if none were kept.
    Suspension* frames() const { return frames_; }
    Ref exception() const { return exception_; }

private:
    std::vector<Word> memory_;
    Suspension* frames_ = nullptr;
    Ref exception_{};
};

}  // namespace mc::rts
