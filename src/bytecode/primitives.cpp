#include "bytecode/primitives.hpp"

#include <iterator>

namespace mc::bytecode {

std::optional<Primitive> find_primitive(std::string_view spelling) {
    for (std::size_t row = 0; row < std::size(kPrimitives); ++row) {
        if (kPrimitives[row].spelling == spelling) return static_cast<Primitive>(row);
    }
    return std::nullopt;
}

}  // namespace mc::bytecode
