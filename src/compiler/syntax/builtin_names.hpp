// The names that are part of the syntax. Their home is GHC.Types, and no module declares them.
#pragma once

#include <cstddef>
#include <string>

#include "compiler/support/name.hpp"

namespace mc::compiler::ast {

inline constexpr std::size_t kLargestTuple = 62;

inline Name builtin_name(std::string_view text) { return Name::global("GHC.Types", text); }

inline Name arrow_name() { return builtin_name("->"); }
inline Name list_name() { return builtin_name("[]"); }  // The type and the empty list.
inline Name cons_name() { return builtin_name(":"); }
inline Name equality_name() { return builtin_name("~"); }
inline Name type_kind_name() { return builtin_name("Type"); }  // Also written `*`.
inline Name constraint_kind_name() { return builtin_name("Constraint"); }

// `()`, `(,)`, `(,,)`...: the type and its constructor.
inline Name tuple_name(std::size_t size) {
    return builtin_name("(" + std::string(size == 0 ? 0 : size - 1, ',') + ")");
}

// `(##)`, `(#_#)`, `(#,#)`, `(#,,#)`...
inline Name unboxed_tuple_name(std::size_t size) {
    return builtin_name("(#" + (size == 1 ? "_" : std::string(size == 0 ? 0 : size - 1, ',')) + "#)");
}

// See Note [Pattern synonyms].
inline Name matcher_name(const Name& synonym) { return {synonym.module, Symbol("pattern " + synonym.text.str())}; }
inline Name maybe_name(std::string_view text) { return Name::global("GHC.Maybe", text); }

}  // namespace mc::compiler::ast
