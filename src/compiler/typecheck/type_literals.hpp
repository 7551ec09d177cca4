// The families of GHC.TypeLits, which compute with numbers and strings.
#pragma once

#include "compiler/typecheck/environment.hpp"

namespace mc::compiler::types {

// Null if it is stuck, or is not one of them.
const Type* reduce_built_in(const FamilyApplication& application, Environment& environment);

// What `application ~ result` says of the arguments, as `x + 2 ~ 5` says that `x` is 3: pairs that must be equal.
std::vector<std::pair<const Type*, const Type*>> invert_built_in(const FamilyApplication& application,
                                                                 const Type* result, Environment& environment);

}  // namespace mc::compiler::types
