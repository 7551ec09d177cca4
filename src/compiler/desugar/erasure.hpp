// What is left of the checker's types and constructors in core. See Note [Types in core].
#pragma once

#include <unordered_map>

#include "compiler/core/core.hpp"
#include "compiler/typecheck/environment.hpp"

namespace mc::compiler::desugaring {

// The type constructor at the head of a type, under any foralls that take no dictionaries; null if there is none.
const types::TypeConstructor* outermost_constructor(const types::Type* type);

// Whether that is the one of this name in GHC.Prim or GHC.Types.
bool is_built_in(const types::Type* type, std::string_view name);

// The types of an unboxed tuple's components.
types::Types components_of(const types::Type* unboxed_tuple);

inline bool is_newtype(const types::DataConstructor& constructor) {
    return constructor.parent->sort == types::TypeConstructor::Sort::Newtype;
}

inline bool is_unboxed_tuple(const types::DataConstructor& constructor) {
    return constructor.parent->sort == types::TypeConstructor::Sort::UnboxedTuple;
}

class Erasure {
public:
    explicit Erasure(Arena& arena) : arena_(arena) {}

    core::Type type(const types::Type* type);
    // Not for a newtype's or an unboxed tuple's.
    const core::Constructor* constructor(const types::DataConstructor* source);

private:
    void add_field(const types::Type* type, bool is_strict, std::vector<core::Field>& fields);

    Arena& arena_;
    std::unordered_map<const types::Type*, core::Type> types_;
    std::unordered_map<const types::DataConstructor*, const core::Constructor*> constructors_;
};

}  // namespace mc::compiler::desugaring
