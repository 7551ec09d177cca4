// Patterns.
#pragma once

#include "compiler/syntax/type.hpp"

namespace mc::compiler::ast {

enum class ExpressionKind : std::uint8_t;
using Expression = Node<ExpressionKind>;

enum class PatternKind : std::uint8_t {
    Wildcard,
    Variable,
    Literal,
    Constructor,
    Record,
    Tuple,
    List,
    As,
    Lazy,
    Bang,
    View,
    NPlusK,
    Typed,
    Operators,
};

using Pattern = Node<PatternKind>;

template <class Value>
struct RecordField {
    Ident field;
    Value* value;  // Before renaming, null for a pun.
};

struct WildcardPattern : NodeOf<PatternKind::Wildcard> {};

struct VariablePattern : NodeOf<PatternKind::Variable> {
    Ident variable;
};

struct LiteralPattern : NodeOf<PatternKind::Literal> {
    Literal literal;
};

// Also `[]`, `()` and `x : xs`.
struct ConstructorPattern : NodeOf<PatternKind::Constructor> {
    Ident constructor;
    std::vector<Pattern*> arguments = {};
};

// With no fields, `C {}`, the constructor need not be a record.
struct RecordPattern : NodeOf<PatternKind::Record> {
    Ident constructor;
    std::vector<RecordField<Pattern>> fields = {};
    bool has_wildcard = false;  // `..`; false after renaming.
    bool is_resolved = false;
};

// A boxed tuple has two elements or more.
struct TuplePattern : NodeOf<PatternKind::Tuple> {
    std::vector<Pattern*> elements;
    bool is_unboxed = false;
};

// One element or more.
struct ListPattern : NodeOf<PatternKind::List> {
    std::vector<Pattern*> elements;
};

struct AsPattern : NodeOf<PatternKind::As> {
    Ident variable;
    Pattern* pattern;
};

struct LazyPattern : NodeOf<PatternKind::Lazy> {
    Pattern* pattern;
};

struct BangPattern : NodeOf<PatternKind::Bang> {
    Pattern* pattern;
};

// The function may mention variables bound to its left.
struct ViewPattern : NodeOf<PatternKind::View> {
    Expression* function;
    Pattern* pattern;
};

struct NPlusKPattern : NodeOf<PatternKind::NPlusK> {
    Ident variable;
    Literal amount;
};

struct TypedPattern : NodeOf<PatternKind::Typed> {
    Pattern* pattern;
    Type* type;
    std::vector<TypeBinder> variables = {};  // Those that this signature brings into scope.
};

struct OperatorsPattern : NodeOf<PatternKind::Operators> {
    OperatorChain<Pattern> chain;
};

}  // namespace mc::compiler::ast
