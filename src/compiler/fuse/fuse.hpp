// Note [Fusion of vectors]
// A stage is a function of `vector` that has a version on streams. Where one stage is given the result of another, both
// are replaced by those versions, and no vector is built between them. A stream is an ordinary value, so this holds
// whatever the optimiser then makes of it, and entries and stacks do not depend on the optimiser.
//
// A stream keeps nothing that it has made, so it must have one consumer. It may pass through a name that is used once,
// and into and out of a function of the same module that is not recursive. Such a binding gains a second version.
#pragma once

#include "compiler/core/core.hpp"
#include "compiler/support/arena.hpp"

namespace mc::compiler::fuse {

// What is new in the result is in `arena`.
core::Module fused(const core::Module& module, Arena& arena);

}  // namespace mc::compiler::fuse
