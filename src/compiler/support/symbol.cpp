#include "compiler/support/symbol.hpp"

#include <deque>
#include <unordered_set>

#include "bytecode/archive.hpp"

namespace mc::compiler {
namespace {

struct SymbolTable {
    std::deque<std::string> spellings;
    std::unordered_set<std::string_view> index;
};

}  // namespace

Symbol::Symbol(std::string_view text) {
    if (text.empty()) return;
    static auto* const table = new SymbolTable();  // Never destroyed: static objects hold symbols.
    auto found = table->index.find(text);
    if (found == table->index.end()) found = table->index.insert(table->spellings.emplace_back(text)).first;
    text_ = &*found;
}

void Symbol::save(bytecode::Writer& writer) const { writer.text(view()); }

void Symbol::load(bytecode::Reader& reader) { *this = Symbol(reader.text()); }

}  // namespace mc::compiler
