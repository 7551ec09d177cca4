// The checker's output: a small language with nested patterns, in which classes have become dictionaries.
//
// Class selectors, instances, default methods and record selectors are ordinary bindings here. `do`, `if`, sections,
// enumerations, records and overloaded literals are applications, lambdas and matches. A dictionary expression may be
// shared by several parents; it binds nothing. Read types as Note [Types are never rewritten] says.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "compiler/typecheck/environment.hpp"

namespace mc::compiler::typed {

struct Expression;
struct Pattern;

// Bound in exactly one place, and compared by address. Only variables of top-level bindings have global names.
struct Variable {
    Name name;
    const types::Type* type = nullptr;
    bool is_dictionary = false;
};

// The type of the expression or pattern says which value is meant:
//   Integer    Int, Word, Integer, Double, Float, Int# or Word#. Wraps round if the type is too narrow.
//   Fraction   Double, Float, Double#, Float# or Rational (`Ratio Integer`, in expressions only).
//   Character  Char or Char#.
//   String     [Char] or Addr#.
struct Literal {
    enum class Kind : std::uint8_t { Integer, Fraction, Character, String };

    Kind kind = Kind::Integer;
    // A number is `text * 10^exponent`, where the text is decimal digits after an optional '-'. A string's text is
    // UTF-8 as `unpackCString#` reads it, or the very bytes of an Addr#.
    std::string text;
    std::int64_t exponent = 0;
    char32_t character = 0;
};

// ---- Patterns

struct WildcardPattern {};

// `variable@inner`, or just the variable if `inner` is null.
struct VariablePattern {
    const Variable* variable;
    Pattern* inner = nullptr;
};

// Lists, tuples and unboxed tuples too. `fields` has every field, in the declared order.
struct ConstructorPattern {
    const types::DataConstructor* constructor;
    std::vector<const Variable*> dictionaries;  // One for each predicate of the constructor's context.
    std::vector<Pattern*> fields;
    // The positions of the fields in the order of matching, if a record pattern names them out of the declared one.
    std::vector<std::size_t> order = {};
};

struct BangPattern {
    Pattern* inner;
};

struct LazyPattern {
    Pattern* inner;
};

// Matches `inner` against `function value`. Overloaded literals and n+k patterns become these.
struct ViewPattern {
    Expression* function;
    Pattern* inner;
};

struct Pattern {
    std::variant<WildcardPattern, VariablePattern, ConstructorPattern, Literal, BangPattern, LazyPattern, ViewPattern>
        node;
    const types::Type* type = nullptr;
    Span span;
};

// ---- Bindings and guards

enum class Inlining : std::uint8_t { Default, Always, Never };

// As core::Role describes them.
enum class Role : std::uint8_t { Value, Instance, Selector };

// Has either a variable or a pattern. A pattern is lazy unless it is a BangPattern or binds something unlifted.
struct Binding {
    const Variable* variable = nullptr;
    Pattern* pattern = nullptr;
    Expression* value = nullptr;
    Inlining inlining = Inlining::Default;
    Role role = Role::Value;
    Span span;
    bool is_forced = false;  // The variable is evaluated where it is bound.
};

// In dependency order, as far as strict and unlifted bindings need: such a binding is alone in a group that is not
// recursive, and mentions earlier groups only. A group sees itself and the groups before it.
struct BindingGroup {
    std::vector<Binding*> bindings;
    bool is_recursive = false;
};

using BindingGroups = std::vector<BindingGroup>;

// A guard, or a qualifier of a list comprehension.
struct Qualifier {
    enum class Kind : std::uint8_t { Condition, Bind, Let };

    Kind kind = Kind::Condition;
    Pattern* pattern = nullptr;   // Bind: matches the value in a guard, and each of its items in a comprehension.
    Expression* value = nullptr;  // Condition and Bind.
    BindingGroups groups;         // Let.
};

struct GuardedBody {
    std::vector<Qualifier> guards;  // None if the body is unconditional.
    Expression* body = nullptr;
};

// Falls through to the next clause if a pattern or every body's guards fail.
struct Clause {
    std::vector<Pattern*> patterns;
    BindingGroups where;
    std::vector<GuardedBody> bodies;
};

// ---- Expressions

struct Local {
    const Variable* variable;
};

// A top-level value, of this module or another.
struct Global {
    Name name;
};

// A curried function of its dictionaries and fields. An unboxed tuple's is always applied to all of them.
struct Constructor {
    const types::DataConstructor* constructor;
};

// Dictionaries and the arguments that follow them are given by separate, nested applications.
struct Apply {
    Expression* function;
    std::vector<Expression*> arguments;
};

struct Lambda {
    enum class Origin : std::uint8_t {
        Equations,     // The parameters of a named function.
        Written,       // `\x ->` or `\case`.
        Generated,     // A section, the rest of a `do` block, a selector.
        Dictionaries,  // An abstraction over a context.
    };

    Origin origin = Origin::Generated;
    std::vector<const Variable*> parameters;  // At least one.
    Expression* body = nullptr;
};

struct Let {
    BindingGroups groups;  // May be none.
    Expression* body = nullptr;
};

// Tries the clauses in turn; each has a pattern for each scrutinee, and there may be none of either. A scrutinee is
// evaluated only as patterns demand, unless it is unlifted or there are no clauses.
struct Match {
    std::vector<Expression*> scrutinees;
    std::vector<Clause> clauses;
    // Completes "SPAN: Non-exhaustive patterns in ": `function f`, `case`, `lambda`, `record update`.
    // With no scrutinees, `multi-way if` stands for "Non-exhaustive guards in".
    Symbol description;
};

struct List {
    std::vector<Expression*> items;
};

struct Comprehension {
    std::vector<Qualifier> qualifiers;
    Expression* item = nullptr;
};

// Where a cost centre may go: just inside the parameters of something that the user wrote. The expression's span is
// the centre's. Its lexical path is the labels of the Entries around it, other than Pragmas; generated and derived
// code has no Entries.
struct Entry {
    enum class Kind : std::uint8_t {
        Binding,         // Labelled with the bare name; instance and default methods too.
        PatternBinding,  // `(...)`
        Lambda,          // A backslash.
        Pragma,          // An SCC pragma, with its whole label.
    };

    Kind kind = Kind::Binding;
    Symbol label;
    Expression* body = nullptr;
};

struct Expression {
    std::variant<Local, Global, Constructor, Literal, Apply, Lambda, Let, Match, List, Comprehension, Entry> node;
    const types::Type* type = nullptr;  // A dictionary's is its predicate, and a dictionary abstraction's a Forall.
    Span span;
};

// ---- Modules

struct Foreign {
    enum class Kind : std::uint8_t { Primitive, Link, C };

    Kind kind = Kind::Primitive;
    Name name;
    std::string entity;  // The quoted text.
    const types::Type* type = nullptr;
    Span span;
    bool is_capi = false;
};

struct ForeignExport {
    std::string symbol;
    Expression* value = nullptr;
    const types::Type* type = nullptr;
    Span span;
};

struct Module {
    Symbol name;
    std::vector<Binding*> bindings;  // In any order.
    std::vector<Foreign> foreigns;
    std::vector<ForeignExport> foreign_exports;
    Expression* main = nullptr;  // The program's `main` at a type `IO t`, if this is the main module.
    types::Interface interface;  // Already in the environment; `Environment::save` turns it into bytes.
};

}  // namespace mc::compiler::typed
