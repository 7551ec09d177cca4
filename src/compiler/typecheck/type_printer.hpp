// Types as a Haskell programmer writes them.
#pragma once

#include <string>
#include <unordered_map>
#include <unordered_set>

#include "compiler/typecheck/type.hpp"

namespace mc::compiler::types {

// Use one printer for a whole message: it gives distinct variables and unknowns distinct names.
class TypePrinter {
public:
    std::string show(const Type* type);
    std::string quoted(const Type* type) { return "'" + show(type) + "'"; }

private:
    enum class Place : std::uint8_t { Alone, LeftOfArrow, Argument };

    void print(const Type* type, Place place);
    void print_forall(const Forall& forall, Place place);
    void print_application(const Type* head, const Types& arguments, Place place);
    void print_between(const char* open, const Types& items, const char* close);
    void print_infix(const Types& operands, const std::string& symbol, Place right, bool needs_parentheses);
    const std::string& name_of(const Type* type);

    std::string text_;
    std::unordered_map<const Type*, std::string> names_;
    std::unordered_set<std::string> taken_;
};

}  // namespace mc::compiler::types
