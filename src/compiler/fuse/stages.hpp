// The functions of `vector` that have a version on streams.
#pragma once

#include <optional>
#include <vector>

#include "compiler/support/name.hpp"

namespace mc::compiler::fuse {

struct Stage {
    Name on_streams;                 // Its module also has `whole` and `toVector`.
    std::vector<bool> takes_vector;  // For each parameter, dictionaries included.
    bool gives_vector = false;
};

std::optional<Stage> stage_named(const Name& function);

}  // namespace mc::compiler::fuse
