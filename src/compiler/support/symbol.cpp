#include "compiler/support/symbol.hpp"

#include <memory_resource>
#include <unordered_set>

#include "bytecode/archive.hpp"

namespace mc::compiler {
namespace {

class SymbolTable {
public:
    const std::string_view& intern(std::string_view text) {
        if (const auto found = index_.find(text); found != index_.end()) return *found;
        auto* const spelling = static_cast<char*>(memory_.allocate(text.size(), 1));
        return *index_.emplace(spelling, text.copy(spelling, text.size())).first;
    }

private:
    static constexpr std::size_t kSymbolsOfSmallProgram = 8192;

    std::pmr::monotonic_buffer_resource memory_;
    std::pmr::unordered_set<std::string_view> index_{kSymbolsOfSmallProgram, &memory_};
};

}  // namespace

Symbol::Symbol(std::string_view text) {
    if (text.empty()) return;
    static auto* const table = new SymbolTable();  // Never destroyed: static objects hold symbols.
    text_ = &table->intern(text);
}

void Symbol::save(bytecode::Writer& writer) const { writer.text(view()); }

void Symbol::load(bytecode::Reader& reader) { *this = Symbol(reader.text()); }

}  // namespace mc::compiler
