// What the nodes of the syntax tree share: identifiers, literals, and the means to build and inspect a node.
//
// Note [The renamed tree]
// The parser builds the tree and `rename` completes it in place. If it reports no error, then:
//  - Every Ident has its Name. Top-level names are global; local values and all type variables are Name::fresh, one
//    for each binder, so nothing shadows anything (but see Note [Arrow commands]). Built-in names are those of
//    `builtin_names.hpp`.
//  - No `Operators` node is left: `a + b` is two Applications. Parentheses have no node.
//  - Record puns and `..` have become plain fields, each a field of the constructor (in an update, of some
//    constructor) and none repeated. Constructors' arities are not checked.
//  - The clauses of a function form one Binding and have one arity. Signatures and pragmas are on its Binder.
//  - Every type variable has a binder. See Note [Binding type variables].
//  - `mdo`, `rec`, `proc`, monad comprehensions and overloaded lists have become calls of the library.
//  - No variable is bound twice in one clause or group, and each method of an instance belongs to its class.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "compiler/support/arena.hpp"
#include "compiler/support/name.hpp"
#include "compiler/support/span.hpp"

namespace mc::compiler::ast {

// A use or a binder of a name. Before renaming only `name.text` is set, unless the name is built in.
struct Ident {
    Span span;
    Name name;
    Symbol qualifier = {};  // The `M` of `M.x`, as written.

    std::string spelling() const {
        return qualifier.empty() ? name.text.str() : qualifier.str() + "." + name.text.str();
    }
};

// The base of expressions, patterns and types: switch on `kind`, then take `as<T>()`.
template <class Kind>
struct Node {
    Kind kind;
    Span span;

    template <class T>
    T& as() {
        return static_cast<T&>(*this);
    }

    template <class T>
    const T& as() const {
        return static_cast<const T&>(*this);
    }

    // Null if the node is of another kind.
    template <class T>
    T* try_as() {
        return kind == T::kKind ? &as<T>() : nullptr;
    }

    template <class T>
    const T* try_as() const {
        return kind == T::kKind ? &as<T>() : nullptr;
    }
};

template <auto Tag>
struct NodeOf : Node<decltype(Tag)> {
    using Base = NodeOf;
    static constexpr auto kKind = Tag;
};

// For example `make<Application>(arena, span, function, argument)`.
template <class T, class... Fields>
T* make(Arena& arena, const Span& span, Fields&&... fields) {
    return arena.make<T>(typename T::Base{{T::kKind, span}}, std::forward<Fields>(fields)...);
}

enum class LiteralKind : std::uint8_t {
    Integer,
    Fraction,
    Character,
    String,
    UnboxedInt,        // 1#
    UnboxedWord,       // 1##
    UnboxedFloat,      // 1.0#
    UnboxedDouble,     // 1.0##
    UnboxedCharacter,  // 'a'#
    UnboxedString,     // "a"#
};

struct Literal {
    LiteralKind kind = LiteralKind::Integer;
    // A number: decimal digits with no leading zero, after a `-` only in a pattern or an unboxed literal.
    // A String: UTF-8, with NUL as C0 80 and surrogates allowed. An UnboxedString: its bytes.
    std::string text = {};
    std::int64_t exponent = 0;  // A fraction's value is `text` times ten to this power.
    char32_t character = 0;
};

enum class Associativity : std::uint8_t { Left, Right, None };

struct Fixity {
    Associativity associativity = Associativity::Left;
    std::uint8_t precedence = 9;

    bool operator==(const Fixity&) const = default;

    template <class Archive>
    void fields(Archive& archive) {
        archive(associativity, precedence);
    }
};

// Operands and operators as written, before fixities are known. Only the parser and `rename` meet one.
template <class Operand>
struct OperatorChain {
    struct Link {
        Operand* operand;
        Span span;      // With the operand's parentheses.
        Span negation;  // Of a `-` before the operand; line 0 if there is none.
    };

    std::vector<Link> links;
    std::vector<Ident> operators;  // One fewer than the links.
    bool is_parenthesised = false;
};

// Whether a spelling is that of a constructor, type or class.
bool is_constructor_spelling(std::string_view text);
bool is_operator_spelling(std::string_view text);
// `?x`.
inline bool is_implicit_spelling(std::string_view text) {
    return text.size() > 1 && text.front() == '?' && !is_operator_spelling(text.substr(1));
}

}  // namespace mc::compiler::ast
