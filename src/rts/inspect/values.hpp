// A value in Haskell's syntax, as far as it has been evaluated.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "rts/snapshot/snapshot.hpp"

namespace mc::rts::inspect {

using snapshot::ObjectId;
using snapshot::Snapshot;

// After about `budget` constructors the rest is `...`. What has no syntax stands as `<THUNK Main.f @12>`.
std::string value_text(const Snapshot& snapshot, ObjectId id, std::size_t budget);

// `THUNK Main.f`
std::string shape_text(const snapshot::Shape& shape);

// `1f 00`, or the text in quotes if it is printable.
std::string bytes_text(std::string_view bytes, std::size_t limit);

std::string word_text(std::uint64_t word, snapshot::Field::Kind kind);

}  // namespace mc::rts::inspect
