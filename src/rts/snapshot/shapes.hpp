// What a snapshot calls each kind of closure and frame, and their fields.
#pragma once

#include <optional>

#include "rts/program/program.hpp"
#include "rts/snapshot/snapshot.hpp"

namespace mc::rts::snapshot {

// Its pointers are those that `for_each_pointer` visits, nulls too, after the `untraced_pointer` if it has one. Its
// words are those that follow its pointers.
Shape shape_of(const Program& program, const Descriptor& descriptor);
Shape shape_of(const Program& program, Frame frame);

// One that the collector does not follow: a black hole's owner or a weak pointer's key.
std::optional<Ref> untraced_pointer(Closure& closure);

}  // namespace mc::rts::snapshot
