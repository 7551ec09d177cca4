// What the checker knows of kinds.
//
// Note [Kinds in the checker]
// `kinds` has checked every written type, and types here take no kind arguments. But a program can choose an instance
// or an equation by kind, and can use a kind variable as a type. So constructors carry their kinds, and variables do
// where theirs is written or known in full. A variable then matches no type that is plainly of another kind, and
// choosing a type for `a :: k` asks the solver to find `k` if it can.
#pragma once

#include "compiler/typecheck/type.hpp"

namespace mc::compiler::types {

// False unless both kinds are known well enough to tell them apart.
bool kinds_differ(const Type* first, const Type* second);

// A rigid copy of a bound variable, given those of the variables that are bound with it.
const TypeVariable* make_rigid(Arena& arena, const TypeVariable& variable, const Substitution& others, Level level,
                               const Span& span);

// The constructor's kind, as `Data.Typeable.Internal` reads it: words in prefix order. `*` is Type, `>` a function,
// `@` an application and `?n` a variable, and anything else is a module and then a name.
std::string describe_kind(const TypeConstructor& constructor);

}  // namespace mc::compiler::types
