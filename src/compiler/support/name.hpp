// The identity of a value, constructor, type or class, once scopes are resolved.
#pragma once

#include <cstdint>

#include "compiler/support/symbol.hpp"

namespace mc::compiler {

// A top-level name has its defining module and no number; a local one has a number and no module.
// Types and values may share a Name, so tables keep the two apart.
struct Name {
    Symbol module;
    Symbol text;
    std::uint32_t unique = 0;

    static Name global(std::string_view module, std::string_view text) { return {Symbol(module), Symbol(text), 0}; }

    static Name fresh(Symbol text) {
        static std::uint32_t last = 0;
        return {Symbol(), text, ++last};
    }

    bool is_global() const { return !module.empty(); }
    std::string qualified() const { return is_global() ? module.str() + "." + text.str() : text.str(); }

    auto operator<=>(const Name&) const = default;

    template <class Archive>
    void fields(Archive& archive) {
        archive(module, text, unique);
    }
};

}  // namespace mc::compiler

template <>
struct std::hash<mc::compiler::Name> {
    std::size_t operator()(const mc::compiler::Name& name) const noexcept {
        return (name.module.hash() * 31 + name.text.hash()) * 31 + name.unique;
    }
};
