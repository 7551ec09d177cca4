// Types, and the predicates of contexts, which are types too: a class applied to its arguments.
//
// Note [Types are never rewritten]
// Inference fills in Unknowns where they stand, and a use of a synonym keeps its spelling for messages. Nothing walks
// the program afterwards to remove either, so look at a type only through `resolve` or the functions built on it.
// That also reduces type families: see Note [Reducing families] in families.hpp.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <functional>
#include "compiler/support/arena.hpp"
#include "compiler/support/name.hpp"
#include "compiler/support/span.hpp"

namespace mc::compiler::types {

struct Class;
struct DataConstructor;
struct Family;

// How many generalisations and rigid scopes enclose a point of the program. See Note [Levels] in unifier.hpp.
using Level = std::uint32_t;

struct Type {
    enum class Kind : std::uint8_t { Constructor, Application, Variable, Unknown, Forall, Alias, Family };

    Kind kind;
    bool is_ground = false;           // Has no variable, unknown, forall or family inside, so walks may skip it.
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
    mutable const Type* own_kind =
        nullptr;                       // Null if it is not known. See Note [Kinds in the checker] in type_kinds.hpp.
    mutable bool is_inferred = false;  // A type application passes it over.
    // An existential, or a variable of the instance being checked: no instance waits to see what type it stands for.
    mutable bool is_abstract = false;
};

using TypeVariables = std::vector<const TypeVariable*>;

// From the most permissive to the least.
enum class Role : std::uint8_t { Phantom, Representational, Nominal };

// There is one for each name, so they too are compared by address.
struct TypeConstructor : Type {
    static constexpr Kind kKind = Kind::Constructor;
    enum class Sort : std::uint8_t {
        Data,
        Newtype,
        Synonym,
        Class,
        Function,
        List,
        Tuple,
        UnboxedTuple,
        Equality,
        TypeFamily,
        DataFamily
    };

    Name name;
    Sort sort = Sort::Data;
    TypeVariables parameters;
    std::vector<const DataConstructor*> constructors;
    const Type* expansion = nullptr;  // Of a synonym.
    Class* type_class = nullptr;
    Family* family = nullptr;
    const Type* instance_head = nullptr;  // If it holds the constructors of a data family's instance: `F [a] b`.
    const Type* own_kind = nullptr;       // Its variables may be any kind.
    bool is_poly_kinded = false;          // Otherwise `Typeable` takes those variables as `Type`.
    TypeVariables kind_variables =
        {};  // Those written in its parameters' kinds, which a type application chooses first.
    std::vector<Role> roles = {};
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

// A type family with as many arguments as it has parameters. While it is stuck, it is as opaque as a variable.
struct FamilyApplication : Type {
    static constexpr Kind kKind = Kind::Family;
    const TypeConstructor* constructor;
    Types arguments;
    std::uint32_t depth = 0;  // How many reductions led to it.
    mutable const Type* reduct = nullptr;
    mutable std::uint64_t stamp = 0;  // Says for how long `reduct`, or the lack of one, holds.
};

// What the type stands for: never an Alias, a solved Unknown, a refined variable or a family that can be reduced.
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

// Null if the head is a variable, an unknown, a stuck family or a Forall.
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
const Type* make_family_application(Arena& arena, const TypeConstructor* family, Types arguments,
                                    std::uint32_t depth = 0);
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
    // Makes `apply` copy every family application, and give it this depth.
    void set_depth(std::uint32_t depth) { depth_ = depth; }

private:
    std::vector<std::pair<const TypeVariable*, const Type*>> pairs_;
    std::uint32_t depth_ = 0;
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

// The first stuck family application in the type, from the outside in, that passes the test; null if there is none.
const FamilyApplication* find_family(const Type* type, const std::function<bool(const FamilyApplication&)>& test);

// A value for `Type::visit` that no walk has used.
std::uint32_t next_visit();

}  // namespace mc::compiler::types
