// Types, and the predicates of contexts, which are types too: a class applied to its arguments.
//
// Note [Types are never rewritten]
// Inference fills in Unknowns where they stand, and a use of a synonym keeps its spelling for messages. Nothing walks
// the program afterwards to remove either, so look at a type only through `resolve` or the functions built on it.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "compiler/support/arena.hpp"
#include "compiler/support/name.hpp"
#include "compiler/support/span.hpp"

namespace mc::compiler::types {

struct Class;
struct DataConstructor;

// How many generalisations and rigid scopes enclose a point of the program. See Note [Levels] in unifier.hpp.
using Level = std::uint32_t;

struct Type {
    enum class Kind : std::uint8_t { Constructor, Application, Variable, Unknown, Forall, Alias };

    Kind kind;
    bool is_ground = false;           // Has no variable, unknown or forall inside, so that walks may skip it.
    mutable std::uint32_t visit = 0;  // Lets a walk see a shared part once.

    template <class Node>
    const Node* as() const {
        return kind == Node::kKind ? static_cast<const Node*>(this) : nullptr;
    }
};

using Types = std::vector<const Type*>;

// Bound by a Forall or a declaration, or rigid within a scope. Compared by address.
struct TypeVariable : Type {
    static constexpr Kind kKind = Kind::Variable;

    Name name;  // As the renamer gave it, if the source binds the variable.
    Level level = 0;
    Span span;                                 // Of the signature or pattern that binds it.
    mutable const Type* refinement = nullptr;  // See Note [Refinement] in unifier.hpp.
};

using TypeVariables = std::vector<const TypeVariable*>;

// There is one for each name, so they too are compared by address.
struct TypeConstructor : Type {
    static constexpr Kind kKind = Kind::Constructor;
    enum class Sort : std::uint8_t { Data, Newtype, Synonym, Class, Function, List, Tuple, UnboxedTuple, Equality };

    Name name;
    Sort sort = Sort::Data;
    TypeVariables parameters;
    std::vector<const DataConstructor*> constructors;
    const Type* expansion = nullptr;  // Of a synonym.
    Class* type_class = nullptr;
};

struct Application : Type {
    static constexpr Kind kKind = Kind::Application;

    const Type* function;
    const Type* argument;
};

// A type that inference has yet to find. One that is left at the end could be any lifted type.
struct Unknown : Type {
    static constexpr Kind kKind = Kind::Unknown;

    std::uint32_t number = 0;  // In order of creation.
    mutable Level level = 0;
    mutable bool is_hole = false;  // Stands for an inferred result, and so may have foralls inside.
    mutable const Type* solution = nullptr;
};

// `forall variables. context => body`. A value of this type takes one dictionary for each predicate.
struct Forall : Type {
    static constexpr Kind kKind = Kind::Forall;

    TypeVariables variables;
    Types context;
    const Type* body;
};

// A saturated use of a synonym.
struct Alias : Type {
    static constexpr Kind kKind = Kind::Alias;

    const Type* written;
    const Type* expansion;
};

// What the type stands for: never an Alias, a solved Unknown or a refined variable.
const Type* resolve(const Type* type);
// Follows solved Unknowns only.
const Type* follow_solutions(const Type* type);

// `head arguments...`, where the head is resolved and is not an Application.
struct Spine {
    const Type* head;
    Types arguments;
};
Spine spine_of(const Type* type);
const Type* head_of(const Type* type);

// Null if the head is a variable, an unknown or a Forall.
inline const TypeConstructor* head_constructor(const Type* type) { return head_of(type)->as<TypeConstructor>(); }

struct Arrow {
    const Type* parameter;
    const Type* result;
};
std::optional<Arrow> as_function(const Type* type);

// The resolved body under any leading Foralls.
const Type* under_foralls(const Type* type);

const TypeVariable* make_variable(Arena& arena, const Name& name, Level level = 0, Span span = {});
const Type* make_application(Arena& arena, const Type* function, const Type* argument);
const Type* make_application(Arena& arena, const Type* function, std::span<const Type* const> arguments);
const Type* make_alias(Arena& arena, const Type* written, const Type* expansion);
// Just the body, if there is nothing to bind.
const Type* make_forall(Arena& arena, TypeVariables variables, Types context, const Type* body);

// Types for variables. Few variables are bound at once, so a list is the fastest map.
class Substitution {
public:
    Substitution() = default;
    // Pairs them in order, as far as both go.
    Substitution(const TypeVariables& variables, const Types& types);

    void bind(const TypeVariable* variable, const Type* type) { pairs_.emplace_back(variable, type); }
    const Type* find(const TypeVariable* variable) const;
    const Type* apply(Arena& arena, const Type* type) const;
    Types apply(Arena& arena, const Types& types) const;

private:
    std::vector<std::pair<const TypeVariable*, const Type*>> pairs_;
};

// The free variables and unsolved unknowns of some types, each once, from left to right.
struct FreeParts {
    TypeVariables variables;
    std::vector<const Unknown*> unknowns;
};
FreeParts free_parts(std::span<const Type* const> types);
inline FreeParts free_parts(const Type* type) { return free_parts(std::span(&type, 1)); }
bool mentions(const Type* type, const TypeVariable* variable);

// Whether the two are the same as they stand, with no unknown being solved.
bool same_type(const Type* left, const Type* right);
// Equal for types that are the same.
std::size_t hash_type(const Type* type);

// Extends `bindings` so that `pattern`, with its variables replaced, is the same as `target`, if that can be done.
bool match_type(const Type* pattern, const Type* target, Substitution& bindings);

// A value for `Type::visit` that no walk has used.
std::uint32_t next_visit();

}  // namespace mc::compiler::types
