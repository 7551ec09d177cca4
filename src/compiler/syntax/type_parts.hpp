// Takes written types apart.
#pragma once

#include <functional>
#include <string>

#include "compiler/syntax/type.hpp"

namespace mc::compiler::ast {

// `head arguments...`, without kind annotations around the head or the whole.
struct TypeSpine {
    const Type* head;
    std::vector<Type*> arguments;
};
TypeSpine spine_of(const Type& type);

// Visits the type and all that is inside it, other than kinds.
void for_each_part(const Type& type, const std::function<void(const Type&)>& visit);
bool mentions(const Type& type, const Name& variable);

Type* make_type(Arena& arena, const Ident& head, const std::vector<Type*>& arguments = {});
// Of a type that `make_type` made.
Ident& head_name(Type& type);

// As a user would write it, for a message.
std::string spell(const Type& type);

}  // namespace mc::compiler::ast
