// Splits bindings into the groups that refer to each other.
#pragma once

#include "compiler/syntax/expression.hpp"

namespace mc::compiler::types {

struct Component {
    std::vector<const ast::Binding*> bindings;
    bool is_recursive = false;
};

enum class Mentions : std::uint8_t {
    All,
    WithoutSignature,  // The type of a variable with a signature is known without looking at its binding.
};

// The strongly connected components, each after those that it mentions and otherwise in the order given.
std::vector<Component> order_bindings(const std::vector<const ast::Binding*>& bindings, Mentions counted);

}  // namespace mc::compiler::types
