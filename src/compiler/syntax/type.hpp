// Types, kinds and constraints as written.
//
// Note [Binding type variables]
// A signature (of a binding, method, foreign import or expression) whose type has free variables is wrapped by
// `rename` in a ForallType that binds them, in order of first occurrence; if the type is already `context => t`, that
// ForallType receives them. The heads of instances and GADT constructors get their `variables` in the same way.
// A pattern signature binds its new variables itself. The `k` of `data Proxy (a :: k)` is among the declaration's
// `kind_variables`, and has one Name throughout it. Only a kind variable may lack a binder.
//
// Scoping is settled by Names alone: an inner type mentions an outer variable exactly when it has that variable's Name.
// With ScopedTypeVariables, the variables of a signature's outermost written `forall` scope over its function or
// expression, and those of a class or instance head over the methods. A module has ScopedTypeVariables if it asks for
// it, or if it uses without asking a `forall`, pattern signature, type application or instance signature, as only a
// GHC2021 program may. The variables of a head always scope over the signatures directly in its body.
#pragma once

#include "compiler/syntax/node.hpp"

namespace mc::compiler::ast {

enum class TypeKind : std::uint8_t {
    Variable,
    Constructor,
    Application,
    Function,
    Tuple,
    Forall,
    Kinded,
    Wildcard,
    Operators,
};

using Type = Node<TypeKind>;
using Context = std::vector<Type*>;  // Each is a class applied to types, or the like.

struct TypeBinder {
    Ident variable;
    Type* kind = nullptr;
    bool is_inferred = false;  // `forall {a}.`: a type application passes it over.
};

struct VariableType : NodeOf<TypeKind::Variable> {
    Ident variable;
};

// A data type, synonym, family or class; also `()`, `[]`, `(->)`, `(,)`, a promoted constructor or a literal.
struct ConstructorType : NodeOf<TypeKind::Constructor> {
    Ident constructor;
};

// `[a]` is `[] a`.
struct ApplicationType : NodeOf<TypeKind::Application> {
    Type* function;
    Type* argument;
};

struct FunctionType : NodeOf<TypeKind::Function> {
    Type* parameter;
    Type* result;
};

// A boxed tuple has two elements or more, which may be constraints.
struct TupleType : NodeOf<TypeKind::Tuple> {
    std::vector<Type*> elements;
    bool is_unboxed = false;
};

// `forall variables. context => body`; either list may be empty.
struct ForallType : NodeOf<TypeKind::Forall> {
    std::vector<TypeBinder> variables;
    Context context;
    Type* body;
    bool is_explicit = false;  // `forall` was written.
};

struct KindedType : NodeOf<TypeKind::Kinded> {
    Type* type;
    Type* annotation;
};

// `_`, which occurs only within a type application or a partial signature.
struct WildcardType : NodeOf<TypeKind::Wildcard> {};

struct OperatorsType : NodeOf<TypeKind::Operators> {
    OperatorChain<Type> chain;
};

}  // namespace mc::compiler::ast
