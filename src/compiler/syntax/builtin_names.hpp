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
// The type that a matcher returns if `Maybe` will not do, or one of its constructors: `Match`, `Matched` or `Missed`.
inline Name match_name(std::string_view stem, const Name& synonym) {
    return {synonym.module, Symbol(std::string(stem) + " " + synonym.text.str())};
}

// A constructor that is used as a type has a tick before its name. A literal type is named as it is written.
inline Name promoted_name(const Name& constructor) {
    return {constructor.module, Symbol("'" + constructor.text.str())};
}
inline bool is_promoted(const Name& type) { return type.text.view().starts_with('\''); }
inline Name demoted_name(const Name& type) { return {type.module, Symbol(type.text.view().substr(1))}; }
inline Name symbol_name(std::string_view text) { return builtin_name('"' + std::string(text) + '"'); }
inline bool is_symbol(const Name& type) { return type.text.view().starts_with('"'); }
inline std::string_view symbol_text(const Name& type) {
    return type.text.view().substr(1, type.text.view().size() - 2);
}
inline bool is_natural(const Name& type) { return type.text.view().find_first_of("0123456789") == 0; }

// `?x :: t` is the constraint `IP "x" t`.
inline Name implicit_class_name() { return builtin_name("IP"); }

// Note [Unboxed sums]
// The parser turns `(# a | b #)` into the unboxed tuple `(# Int#, a, b #)`: the number of the alternative, and a slot
// for each. The slots that are not in use hold this, which the checker replaces by a zero if their type is unlifted.
inline Name absent_name() { return builtin_name("absent#"); }

// Under DuplicateRecordFields, the fields after a module's first of one label are named `$sel:label:number`.
inline constexpr std::string_view kDuplicateFieldPrefix = "$sel:";
inline Symbol label_of(Symbol field) {
    const std::string_view text = field.view();
    if (!text.starts_with(kDuplicateFieldPrefix)) return field;
    return Symbol(text.substr(kDuplicateFieldPrefix.size(), text.rfind(':') - kDuplicateFieldPrefix.size()));
}

}  // namespace mc::compiler::ast
