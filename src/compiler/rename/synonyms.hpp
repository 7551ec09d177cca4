// The library's one pattern synonym, which the renamer expands. See Note [ErrorCall].
#pragma once

#include "compiler/syntax/expression.hpp"
#include "compiler/syntax/pattern.hpp"

namespace mc::compiler {

inline bool is_error_call(const ast::Ident& constructor) {
    static const Name kSynonym = Name::global("GHC.Exception", "ErrorCall");
    return constructor.name == kSynonym;
}

inline void expand_synonym(ast::Ident& constructor) {
    if (is_error_call(constructor)) constructor.name.text = Symbol("ErrorCallWithLocation");
}

// With the wrong number of arguments it stays, so that the error names what the user wrote.
inline void expand_synonym(Arena& arena, ast::ConstructorPattern& pattern) {
    if (!is_error_call(pattern.constructor) || pattern.arguments.size() != 1) return;
    expand_synonym(pattern.constructor);
    pattern.arguments.push_back(ast::make<ast::WildcardPattern>(arena, pattern.constructor.span));
}

inline ast::Expression* expand_synonym(Arena& arena, ast::Constructor& use) {
    if (!is_error_call(use.constructor)) return &use;
    return ast::make_name(arena, {use.span, Name::global("GHC.Exception", "errorCall")});
}

}  // namespace mc::compiler
