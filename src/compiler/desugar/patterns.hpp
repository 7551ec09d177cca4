// Questions about a pattern as it is written.
#pragma once

#include <string>
#include <vector>

#include "compiler/typecheck/typed.hpp"

namespace mc::compiler::desugaring {

// From left to right, without dictionaries.
std::vector<const typed::Variable*> bound_variables(const typed::Pattern& pattern);

// Whether it only names fields of a boxed type's one constructor, so that each variable can be a selector thunk.
bool only_selects(const typed::Pattern& pattern);

// As GHC shows the pattern of a binding that fails.
std::string pattern_text(const typed::Pattern& pattern);

}  // namespace mc::compiler::desugaring
