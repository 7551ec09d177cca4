// The functions that a declaration defines without anyone writing them.
#pragma once

#include "compiler/typecheck/builder.hpp"

namespace mc::compiler::types {

// One for each field of a record, or for each superclass and method of a class.
std::vector<typed::Binding*> make_selectors(const TypeConstructor& declared, const Span& span, Environment& environment,
                                            const Known& known, Builder& builder);

}  // namespace mc::compiler::types
