// Interned text: equal spellings are one pointer, for the life of the process.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

namespace mc::bytecode {
class Reader;
class Writer;
}  // namespace mc::bytecode

namespace mc::compiler {

class Symbol {
public:
    Symbol() = default;
    explicit Symbol(std::string_view text);

    std::string_view view() const { return text_ != nullptr ? *text_ : std::string_view(); }
    std::string str() const { return std::string(view()); }
    bool empty() const { return text_ == nullptr; }
    std::size_t hash() const { return std::hash<const void*>()(text_); }

    bool operator==(const Symbol&) const = default;
    bool operator==(std::string_view text) const { return view() == text; }
    // By spelling, so that no output depends on addresses.
    auto operator<=>(const Symbol& other) const { return view() <=> other.view(); }

    void save(bytecode::Writer& writer) const;
    void load(bytecode::Reader& reader);

private:
    const std::string_view* text_ = nullptr;
};

}  // namespace mc::compiler

template <>
struct std::hash<mc::compiler::Symbol> {
    std::size_t operator()(mc::compiler::Symbol symbol) const noexcept { return symbol.hash(); }
};
