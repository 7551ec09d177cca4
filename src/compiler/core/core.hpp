// Core: the small language that desugaring produces. Classes are dictionaries, newtypes are erased, patterns are flat.
//
// Note [Types in core]
// Once a program is checked, later passes ask two things of a type: how its values are held (for registers and the
// collector) and the name at its head (for `-hy`). Core keeps just those, on every variable and expression.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "bytecode/primitives.hpp"
#include "compiler/core/c_export.hpp"
#include "compiler/support/name.hpp"
#include "compiler/support/span.hpp"

namespace mc::compiler::core {

enum class Representation : std::uint8_t {
    Lifted,    // A pointer, perhaps to a thunk.
    Unlifted,  // A pointer to an array, a mutable cell or the like.
    Word,
    Double,
    Void,      // The state token.
    Multiple,  // An unboxed tuple: only expressions have it, never variables.
};

struct Type {
    Representation representation = Representation::Lifted;
    Symbol head;  // `Int`, `[]`, `(,)`; `->Int` and `->>IO` for functions; empty for a type variable.

    template <class Archive>
    void fields(Archive& archive) {
        archive(representation, head);
    }
};

// Bound in exactly one place, and compared by address.
struct Variable {
    Symbol name;
    Type type;
    bool is_dictionary = false;
};

struct Field {
    Type type;
    bool is_strict = false;
    std::optional<Name> type_constructor;  // At the head of the field's type, newtypes looked through.
};

// As the source declares it. Lowering evaluates strict fields, so desugaring makes no wrapper.
// Dictionaries that the constructor stores (existential or GADT contexts) are its first fields.
struct Constructor {
    Name name;
    Symbol type_name;
    std::uint32_t tag = 0;
    std::uint32_t family_size = 1;
    std::vector<Field> fields;
    bool is_dictionary = false;  // A class's record: superclasses, then methods.
    bool refines_types = false;  // A GADT's: matching it makes two types equal.
};

struct CostCentre {
    Symbol label;
    Symbol module;
    Span span;
};

struct Expression;

enum class Inlining : std::uint8_t { Default, Always, Never };

struct Local {
    const Variable* variable;
};

// A top-level value of any module, even one that is compiled later.
struct Global {
    Name name;
};

// Unboxed. `bits` holds an integer, a code point or a double; an Addr# literal has `bytes` instead.
struct Literal {
    std::uint64_t bits = 0;
    std::optional<std::string> bytes;
};

// A curried function of its fields.
struct ConstructorUse {
    const Constructor* constructor;
};

// The arguments are atoms (Local or Literal) and include state tokens; `Expression::type` gives the result.
// A `foreign import prim` becomes a Lambda around one of these, under a Case that takes its results apart and a
// Results that returns them, so that their representations are known.
struct PrimitiveCall {
    bytecode::Primitive primitive;
    std::vector<Expression*> arguments;
};

// An argument that is not Lifted is evaluated first, from left to right. The others are suspended.
struct Apply {
    Expression* function;
    std::vector<Expression*> arguments;
};

// Which cost-centre stack a function's body starts on. See docs/profiling.md.
enum class RunsOn : std::uint8_t {
    Caller,  // Top-level functions, functions with a cost centre of their own, and abstractions over dictionaries.
    Birth,   // Any other lambda: the stack on which the source evaluates it.
};

// Nested lambdas are kept apart: the parameters that the source writes together are the function's arity.
struct Lambda {
    std::vector<const Variable*> parameters;
    Expression* body;
    RunsOn runs_on = RunsOn::Birth;
};

struct LocalBinding {
    const Variable* variable;  // Lifted. An unlifted `let` is a Case.
    Expression* value;
    Inlining inlining = Inlining::Default;
};

// The bindings may refer to each other; lowering finds the groups that really are recursive.
struct Let {
    std::vector<LocalBinding> bindings;
    Expression* body;
};

struct Alternative {
    enum class Kind : std::uint8_t { Constructor, Literal, Results, Default };

    Kind kind = Kind::Default;
    const Constructor* constructor = nullptr;
    std::uint64_t literal = 0;            // A word. Doubles are compared with a primitive instead.
    std::vector<const Variable*> fields;  // Of the constructor, or of the unboxed tuple with its state tokens.
    Expression* body = nullptr;
};

// Evaluates the scrutinee. The alternatives are exhaustive, with any Default last; there may be none if the scrutinee
// never returns.
struct Case {
    Expression* scrutinee;
    const Variable* binder;  // The evaluated value; null if unused, and for an unboxed tuple.
    std::vector<Alternative> alternatives;
};

// An unboxed tuple. Its components are treated as arguments are.
struct Results {
    std::vector<Expression*> values;
};

// Runs `body`; a Fail in one of its tail positions runs `fallback` instead. Tail positions are those of Let bodies,
// Case alternatives, and both parts of an inner Attempt. The fallback runs on the stack that the Attempt began on.
struct Attempt {
    Expression* body;
    Expression* fallback;
};

struct Fail {
    const Expression* attempt;
};

// Pushes a cost centre around `body`. Its body is a tail position too.
struct Annotated {
    const CostCentre* centre;
    bool counts_entry = true;
    Expression* body;
};

struct Expression {
    std::variant<Local, Global, Literal, ConstructorUse, PrimitiveCall, Apply, Lambda, Let, Case, Results, Attempt,
                 Fail, Annotated>
        node;
    Type type;
    Span span;  // Where the source has it, for applications, lambdas and right-hand sides; otherwise it may be empty.
};

enum class Role : std::uint8_t {
    Value,
    // `\dictionaries -> Constructor field...`, without the lambda if the instance has no context. Each method field is
    // a Global of its own, applied to those dictionaries.
    Instance,
    // `\dictionary -> case dictionary of Constructor ... field ... -> field`, for a method or a superclass.
    Selector,
};

struct Binding {
    Name name;
    Expression* value;  // Lifted.
    Role role = Role::Value;
    Inlining inlining = Inlining::Default;
    Span span;
};

struct Module {
    Symbol name;
    std::vector<Binding> bindings;  // In any order.
    std::vector<CExport> exports = {};
    std::string c_wrappers = {};  // C source. See Note [Imports through a header].
};

}  // namespace mc::compiler::core
