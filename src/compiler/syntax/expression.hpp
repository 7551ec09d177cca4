// Expressions, and the bindings and statements that they contain.
#pragma once

#include "compiler/syntax/pattern.hpp"

namespace mc::compiler::ast {

struct Bindings;

// The last two are `then f by key` and `then group by key using f`, of which none is left after renaming.
enum class StatementKind : std::uint8_t { Bind, Let, Body, Transform, Group };

// A line of a `do`, a qualifier of a comprehension, or a guard.
struct Statement {
    StatementKind kind;
    Span span;
    Expression* expression = nullptr;  // All but Let.
    Pattern* pattern = nullptr;        // Bind.
    Bindings* bindings = nullptr;      // Let.
    Expression* key = nullptr;
    // In a `do` block whose syntax is rebound: the `>>=` or `>>` that is in scope, and `fail` if the pattern may need
    // it.
    Expression* sequencer = nullptr;
    Expression* failure = nullptr;
};

struct GuardedBody {
    Span span;
    std::vector<Statement> guards;  // Empty for a plain `= body`.
    Expression* body;
};

struct RightHandSide {
    std::vector<GuardedBody> bodies;
    Bindings* where = nullptr;
};

// An equation of a function, or an alternative of a `case`, which has one pattern.
struct Clause {
    Span span;
    std::vector<Pattern*> patterns;
    RightHandSide right;
};

enum class Inlining : std::uint8_t { Unspecified, Inline, Inlinable, NoInline };

// A variable that a binding defines, with what was declared of it.
struct Binder {
    Ident variable;
    Type* signature = nullptr;  // Shared by the variables of `f, g :: t`.
    Inlining inlining = Inlining::Unspecified;
    Symbol cost_centre = {};    // The label, if there is an `{-# SCC f #-}` declaration.
    bool is_generated = false;  // For a pattern synonym: it has no cost centre, and no monomorphism restriction.
    bool is_forced = false;     // A local `x = e` under Strict, which is evaluated where it is bound.
    Type* partial_signature = nullptr;  // In place of `signature`, if it has wildcards.
};

// A function binding has one binder and one clause or more; `x = e` is a function whose one clause has no patterns.
// A pattern binding (`(a, b) = e`, `!x = e`) has a pattern, a binder for each of its variables, and one clause with no
// patterns. In an instance or a class, all are function bindings and the binder has the Name of the method.
struct Binding {
    Span span;
    std::vector<Binder> binders;
    std::vector<Clause> clauses;
    Pattern* pattern = nullptr;
    // The variables of the same Bindings that this one mentions at any depth, each once. Empty for methods.
    std::vector<Name> mentions = {};

    bool is_function() const { return pattern == nullptr; }
};

enum class AnnotationKind : std::uint8_t { Signature, DefaultSignature, Fixity, Inlining, CostCentre };

// A declaration that says something of names defined beside it.
struct Annotation {
    AnnotationKind kind;
    std::vector<Ident> names;
    Type* type = nullptr;
    Fixity fixity = {};
    Inlining inlining = Inlining::Unspecified;
    Symbol label = {};
};

// The declarations of a `let`, a `where` or a module, in source order. All may refer to each other.
struct Bindings {
    std::vector<Binding*> items;
    std::vector<Annotation> annotations = {};  // Passes after `rename` read the binders instead.

    // Then each is `?x = e`, and none sees the others.
    bool are_implicit() const {
        return !items.empty() && items.front()->is_function() &&
               is_implicit_spelling(items.front()->binders.front().variable.name.text.view());
    }
};

enum class ExpressionKind : std::uint8_t {
    Variable,
    Constructor,
    Literal,
    Application,
    TypeApplication,
    Negation,
    LeftSection,
    RightSection,
    Lambda,
    LambdaCase,
    Let,
    If,
    MultiWayIf,
    Case,
    Do,
    Tuple,
    List,
    Range,
    Comprehension,
    RecordConstruction,
    RecordUpdate,
    Typed,
    CostCentre,
    Operators,
    Proc,
    ArrowApplication,
    ArrowForm,
};

struct Variable : NodeOf<ExpressionKind::Variable> {
    Ident variable;
};

// Also `[]`, `()`, `(:)` and `(,)`.
struct Constructor : NodeOf<ExpressionKind::Constructor> {
    Ident constructor;
};

// A Variable or a Constructor, as the spelling says.
inline Expression* make_name(Arena& arena, const Ident& name) {
    if (is_constructor_spelling(name.name.text.view())) return make<Constructor>(arena, name.span, name);
    return make<Variable>(arena, name.span, name);
}

struct LiteralExpression : NodeOf<ExpressionKind::Literal> {
    Literal literal;
};

struct Application : NodeOf<ExpressionKind::Application> {
    Expression* function;
    Expression* argument;
};

struct TypeApplication : NodeOf<ExpressionKind::TypeApplication> {
    Expression* function;
    Type* argument;
};

struct Negation : NodeOf<ExpressionKind::Negation> {
    Expression* operand;
};

// `(operand op)`. The function is a Variable or a Constructor.
struct LeftSection : NodeOf<ExpressionKind::LeftSection> {
    Expression* function;
    Expression* operand;
};

// `(op operand)`.
struct RightSection : NodeOf<ExpressionKind::RightSection> {
    Expression* function;
    Expression* operand;
};

struct Lambda : NodeOf<ExpressionKind::Lambda> {
    std::vector<Pattern*> patterns;
    Expression* body;
};

struct LambdaCase : NodeOf<ExpressionKind::LambdaCase> {
    std::vector<Clause> alternatives;
};

struct Let : NodeOf<ExpressionKind::Let> {
    Bindings* bindings;
    Expression* body;
};

struct If : NodeOf<ExpressionKind::If> {
    Expression* condition;
    Expression* then_branch;
    Expression* else_branch;
};

struct MultiWayIf : NodeOf<ExpressionKind::MultiWayIf> {
    std::vector<GuardedBody> bodies;
};

struct Case : NodeOf<ExpressionKind::Case> {
    Expression* scrutinee;
    std::vector<Clause> alternatives;  // May be empty.
};

enum class DoKeyword : std::uint8_t { Do, Mdo, Rec };

// The last statement is a Body.
struct Do : NodeOf<ExpressionKind::Do> {
    std::vector<Statement> statements;
    DoKeyword keyword = DoKeyword::Do;  // Until renaming, a `rec` block is the expression of a Body.
    Symbol qualifier = {};              // The `M` of `M.do`.
};

inline Do* as_rec_block(const Statement& statement) {
    Do* block = statement.kind == StatementKind::Body ? statement.expression->try_as<Do>() : nullptr;
    return block != nullptr && block->keyword == DoKeyword::Rec ? block : nullptr;
}

// A boxed tuple has two elements or more. A null element is a gap in a tuple section.
struct Tuple : NodeOf<ExpressionKind::Tuple> {
    std::vector<Expression*> elements;
    bool is_unboxed = false;
};

// One element or more.
struct List : NodeOf<ExpressionKind::List> {
    std::vector<Expression*> elements;
};

// `[from, then .. to]`.
struct Range : NodeOf<ExpressionKind::Range> {
    Expression* from;
    Expression* then = nullptr;
    Expression* to = nullptr;
};

struct Comprehension : NodeOf<ExpressionKind::Comprehension> {
    Expression* element;
    std::vector<Statement> qualifiers;
    std::vector<std::vector<Statement>> parallel = {};  // The branches after the first; none after renaming.
};

// Fields may be missing.
struct RecordConstruction : NodeOf<ExpressionKind::RecordConstruction> {
    Ident constructor;
    std::vector<RecordField<Expression>> fields;
    bool has_wildcard = false;  // `..`; false after renaming.
};

// One field or more.
struct RecordUpdate : NodeOf<ExpressionKind::RecordUpdate> {
    Expression* record;
    std::vector<RecordField<Expression>> fields;
};

struct Typed : NodeOf<ExpressionKind::Typed> {
    Expression* expression;
    Type* type;
};

// `{-# SCC "label" #-} body`.
struct CostCentre : NodeOf<ExpressionKind::CostCentre> {
    Symbol label;
    Expression* body;
};

struct Operators : NodeOf<ExpressionKind::Operators> {
    OperatorChain<Expression> chain;
};

// `proc pattern -> command`. A command is read as an expression, and none of these three is left after renaming.
struct Proc : NodeOf<ExpressionKind::Proc> {
    Pattern* pattern;
    Expression* command;
};

// `arrow -< input`, or `arrow -<< input`, whose arrow sees the variables of the `proc`.
struct ArrowApplication : NodeOf<ExpressionKind::ArrowApplication> {
    Expression* arrow;
    Expression* input;
    bool is_higher_order;
};

// `(| function commands |)`.
struct ArrowForm : NodeOf<ExpressionKind::ArrowForm> {
    Expression* function;
    std::vector<Expression*> commands;
};

}  // namespace mc::compiler::ast
