// Core to A-normal form. This is where the rules for cost-centre stacks become code.
#pragma once

#include <unordered_map>

#include "compiler/anf/program.hpp"

namespace mc::compiler::anf {

// How often the lowered code mentions each top-level name.
using MentionCounts = std::unordered_map<Name, std::size_t>;

// Gives each binding of `module` a pending Definition in `program`.
void lower(const core::Module& module, bool is_users, Program& program, MentionCounts& mentions);

}  // namespace mc::compiler::anf
