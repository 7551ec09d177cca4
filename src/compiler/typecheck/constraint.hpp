// What passes from the checker to the solver: constraints, the scopes that they arise in, and their evidence.
//
// Note [Implications]
// A signature, or a pattern with existentials or a context, opens a Scope: rigid variables and the predicates given
// about them. Each wanted constraint points at its scope, and scopes at their parents, so the wanted constraints stay
// one flat list although they mean a tree of implications. Those of a binding are the list's tail from a mark onwards.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "compiler/support/diagnostics.hpp"
#include "compiler/typecheck/typed.hpp"

namespace mc::compiler::types {

struct Scope;

// How a predicate is proved. `Dictionaries` turns these into code once the module is solved.
struct Evidence {
    enum class Kind : std::uint8_t {
        Unsolved,
        Same,         // As `arguments[0]`.
        Parameter,    // The dictionary `parameter`, which `scope` binds.
        Superclass,   // Number `index` of `arguments[0]`, a dictionary of the class `constructor`.
        Instance,     // `instance`, applied to `arguments`.
        Equality,     // Carries nothing.
        Primitive,    // For a literal, whose type `constructor` needs no dictionary.
        TypeRep,      // Of `constructor`, or else of `arguments[0]` applied to `arguments[1]`.
        CallStack,    // The call of `function` at `span`, if any, on top of `arguments[0]`, if any.
        Literal,      // KnownNat or KnownSymbol, of the literal type `constructor`.
        Field,        // HasField, of the field `function` of the record type `constructor`.
        Abstraction,  // Of a quantified constraint: `arguments[0]`, as a function of the parameters of `scope`.
        Application,  // The quantified constraint `arguments[0]`, applied to the other arguments.
        Deferred,     // There is none, and what needs it is never run. See Note [Deferred errors].
    };

    const Type* predicate = nullptr;
    Kind kind = Kind::Unsolved;
    bool is_recursive = false;  // Is among its own arguments, at some depth.
    std::uint32_t index = 0;
    std::uint32_t depth = 0;   // The length of the chain of goals above.
    Evidence* goal = nullptr;  // Whose instance asked for this.
    std::vector<Evidence*> arguments = {};
    const Instance* instance = nullptr;
    const TypeConstructor* constructor = nullptr;
    const typed::Variable* parameter = nullptr;
    Scope* scope = nullptr;
    std::string_view function = {};
    Span span = {};

    void become(Evidence* other) {
        kind = Kind::Same;
        arguments = {other};
    }

    Evidence* settled() { return kind == Kind::Same ? arguments.front()->settled() : this; }
};

struct Scope {
    Scope* parent = nullptr;
    Level level = 0;
    std::vector<Evidence*> parameters = {};
    std::vector<Evidence*> givens = {};  // The parameters and all their superclasses.
    std::vector<std::pair<const Type*, const Type*>> equalities = {};
    const Scope* refining = nullptr;         // The innermost scope with equalities: this one, an ancestor or null.
    const Instance* own_instance = nullptr;  // If this is inside the declaration of one.

    // The body of the lambda that binds the parameters, if dictionaries built from them can be bound around it.
    typed::Expression** body = nullptr;
    typed::BindingGroups dictionaries = {};

    std::vector<Evidence*> quantified = {};  // The givens that are Foralls.
    std::vector<Evidence*> opaque = {};      // Those headed by a variable or a family, which an equality may reveal.
    bool is_inferring = false;               // It is that of a binding which may yet take implicit parameters.
    Scope* last_child = nullptr;
    Scope* previous_sibling = nullptr;
};

// Says where an error is, in words.
struct Site {
    enum class Kind : std::uint8_t { Definition, Argument, Field, Pattern, Condition, Statement };

    Kind kind;
    std::string_view subject = {};
    std::size_t position = 0;  // Of an argument, from 1.
    const Site* parent = nullptr;
};

// An expression that may be replaced by its error. See Note [Deferred errors] in deferred_errors.cpp.
struct Deferral {
    const Type* type = nullptr;
    const Scope* scope = nullptr;
    Deferral* outermost = nullptr;  // Of those around it in the same scope, itself included.
    typed::Expression* expression = nullptr;
    std::optional<Diagnostic> error = {};
};

// Why a constraint must hold.
struct Origin {
    enum class Cause : std::uint8_t {
        Expression,
        Use,  // Of the variable or constructor `subject`.
        Literal,
        Pattern,
        Statement,
        FailablePattern,
        Range,
        Negation,
        Signature,
        Superclass,
        Deriving,
    };

    Cause cause = Cause::Expression;
    Span span = {};
    std::string_view subject = {};
    const Site* site = nullptr;
    Deferral* deferral = nullptr;  // Null if a failure ends the compilation.
};

struct Wanted {
    const Type* predicate;
    Evidence* evidence;  // Null for `expected ~ actual`, if that could not be decided when it arose, and for a kind.
    Scope* scope;
    Origin origin;
};

}  // namespace mc::compiler::types
