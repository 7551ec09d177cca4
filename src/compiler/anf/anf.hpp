// A-normal form: core with every intermediate value named, so that a term is a straight line of steps that ends in a
// branch or a transfer of control. The optimiser rewrites it, the library image stores it, and the emitter reads it.
//
// Note [Explicit stacks]
// Cost-centre stacks are values here. Push makes one from another, and every call and allocation names the stack that
// it happens on. Moving or inlining code therefore cannot change what it is charged to, and no pass needs a special
// rule for cost centres beyond this one: a Push that counts an entry is an effect. The emitter maps stack variables
// back onto the machine's one current stack.
//
// Note [Results]
// An unboxed tuple keeps its state tokens, and gains one if it has a single component. So a lone lifted result is
// always an ordinary function's, and is evaluated.
#pragma once

#include <cstdint>
#include <variant>
#include <vector>

#include "bytecode/primitives.hpp"
#include "compiler/core/core.hpp"
#include "compiler/support/name.hpp"

namespace mc::compiler::anf {

using core::Inlining;
using core::Representation;

struct Definition;
struct Object;
struct Term;
struct Variable;

struct CostCentre {
    Symbol label;
    Symbol module;
    Symbol span;
    std::uint32_t first_line = 0;
};

// The line that an allocation or a call is charged to, if it runs on a stack with this cost centre on top. No pass
// depends on it. See Note [Lines].
struct Site {
    const CostCentre* centre = nullptr;  // Null in code that is under none.
    std::uint32_t line = 0;
};

// Where the user's source has an operation.
struct Place {
    Symbol span{};  // For backtraces.
    Site site{};
};

struct Void {
    bool operator==(const Void&) const = default;
};

struct Number {
    std::uint64_t bits = 0;
    bool operator==(const Number&) const = default;
};

struct Text {
    Symbol bytes;
    bool operator==(const Text&) const = default;
};

// The stack that a module's CAFs run on.
struct RootStack {
    Symbol module;
    bool operator==(const RootStack&) const = default;
};

// A `const Object*` is a constant: a constructor whose fields hold no variables.
class Atom {
public:
    Atom() = default;
    template <class T>
    Atom(T value) : value_(value) {}  // NOLINT(google-explicit-constructor): each alternative is an atom.

    template <class T>
    const T* as() const {
        return std::get_if<T>(&value_);
    }

    Variable* variable() const { return pointer<Variable*>(); }
    Definition* global() const { return pointer<Definition*>(); }
    const Object* constant() const { return pointer<const Object*>(); }
    bool is_void() const { return as<Void>() != nullptr; }

    bool operator==(const Atom&) const = default;

private:
    template <class T>
    T pointer() const {
        const T* found = as<T>();
        return found != nullptr ? *found : nullptr;
    }

    std::variant<Void, Variable*, Definition*, const Object*, Number, Text, RootStack> value_;
};

// How a variable is used. Filled in by `analyse_occurrences`, and stale after any rewrite.
struct Occurrence {
    std::uint32_t count = 0;
    bool is_inspected = false;  // Some use evaluates it, switches on it or applies it.
    bool is_applied = false;
    bool is_repeatable = false;   // Some use is in a function or loop that the binding is outside of.
    bool is_suspended = false;    // Some use is in such a thunk.
    bool is_past_effect = false;  // An IO action may run between the binding and some use.
};

// Bound in exactly one place.
struct Variable {
    Symbol name;
    Representation representation = Representation::Lifted;
    Symbol type;  // See Note [Types in core].
    bool is_stack = false;
    bool is_evaluated = false;  // Of a parameter, result or field. Let-bound variables tell by their object.
    bool is_strict = false;     // A parameter that its function always evaluates.
    std::uint32_t id = 0;       // Orders variables without regard to their addresses.
    Object* object = nullptr;   // What a Let binds it to.
    Occurrence occurrence;

    // Scratch for whichever pass is running, where a table on the side would be too slow.
    std::uint32_t slot = 0;
};

// The stored form of a data constructor, after strict numeric fields are unpacked.
struct Constructor {
    Name name;
    Symbol type;
    std::uint32_t tag = 0;
    std::uint32_t family_size = 1;
    std::vector<Representation> fields;
    bool refines_types = false;

    bool is_dictionary() const { return name.text.view().starts_with("C:"); }
};

struct Object {
    enum class Kind : std::uint8_t {
        Construct,
        Function,
        Thunk,
        Block,  // A join point: a label with parameters, reached only by Jump. It is never allocated.
    };

    Kind kind = Kind::Thunk;
    Atom birth;  // A stack; void for blocks, constants, and a box that is only built again.
    Site site;

    const Constructor* constructor = nullptr;
    std::vector<Atom> fields;

    std::vector<Variable*> parameters;
    Variable* caller_stack = nullptr;  // Of a function.
    Term* body = nullptr;
    Symbol type;
    Symbol span;  // Empty in library code.

    Inlining inlining = Inlining::Default;
    bool has_cost_centre = false;  // Decides the stack of a partial application; see bytecode::PartialStack.
    bool is_wrapper = false;       // Only unpacks its arguments for a worker.
    bool is_demanded = false;      // A thunk that is sure to be evaluated.
    bool diverges = false;         // Never returns, once evaluated or given all its arguments.
    Variable* raised = nullptr;    // The same function with more parameters. See `raise_arities`.

    bool takes_arguments() const { return kind == Kind::Function || kind == Kind::Block; }
    bool is_value() const { return kind == Kind::Construct || kind == Kind::Function; }
};

struct Operation {
    enum class Kind : std::uint8_t {
        Return,     // The operands are the results.
        Evaluate,   // One operand.
        Apply,      // A function and its arguments, on `stack`.
        Primitive,  // On `stack` if it may collect. The operands include state tokens.
        Push,       // `centre` on `stack`.
        Adopt,      // Gives its operand, a birth stack, if that holds a user's cost centre; otherwise `stack`.
        Jump,       // A block and its arguments. Only in a Tail.
    };

    Kind kind = Kind::Return;
    std::vector<Atom> operands;
    Atom stack;
    bytecode::Primitive primitive{};
    bool counts_entry = false;
    const CostCentre* centre = nullptr;
    Place place;
};

struct Alternative {
    enum class Kind : std::uint8_t { Constructor, Number, Default };

    Kind kind = Kind::Default;
    const Constructor* constructor = nullptr;
    std::uint64_t number = 0;
    std::vector<Variable*> fields;
    Term* body = nullptr;
};

struct Term {
    enum class Kind : std::uint8_t {
        Let,     // Binds `variables` to their objects, in `next`. One variable, unless the group is recursive.
        Bind,    // Binds `variables` to the results of `operation`, in `next`.
        Tail,    // The results of `operation` are those of the enclosing function or thunk.
        Switch,  // On `subject`, an evaluated constructor or a word. A value that matches nothing cannot occur.
        Unreachable,
    };

    Kind kind = Kind::Unreachable;
    bool is_recursive = false;
    std::vector<Variable*> variables;
    Operation operation;
    Atom subject;
    std::vector<Alternative> alternatives;
    Term* next = nullptr;

    bool binds_blocks() const { return kind == Kind::Let && variables.front()->object->kind == Object::Kind::Block; }
};

// A top-level value.
struct Definition {
    enum class State : std::uint8_t { Pending, InProgress, Done };

    Name name;
    State state = State::Pending;
    core::Role role = core::Role::Value;
    bool is_users = false;
    bool is_recursive = false;     // Part of a cycle of calls, which inlining stops at.
    std::uint32_t generation = 0;  // How many derivations lie between it and the source; they are bounded.
    std::uint32_t specialisation_count = 0;
    std::uint32_t part_count = 0;
    std::uint32_t size = 0;  // Of `object`, once done.

    const Definition* origin = nullptr;  // What it is a version of. It is not stored.
    const Object* source = nullptr;      // As lowered. In a loaded library it is `object`.
    const Object* object = nullptr;      // Once done.

    // The optimiser names what it derives from `f` as `f{how}`. Users see only `f`.
    Name source_name() const {
        const std::string_view text = name.text.view();
        return {name.module, Symbol(text.substr(0, text.find('{')))};
    }
};

inline bool is_pointer(Representation representation) {
    return representation == Representation::Lifted || representation == Representation::Unlifted;
}

}  // namespace mc::compiler::anf
