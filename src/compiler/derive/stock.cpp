#include "compiler/derive/stock.hpp"

#include <algorithm>
#include <array>

namespace mc::compiler::deriving {
namespace {

struct Box {
    std::string_view content;
    std::string_view constructor;
    std::string_view literal_suffix;
};

constexpr std::array<Box, 5> kBoxes = {{
    {"Int#", "I#", "#"},
    {"Word#", "W#", "##"},
    {"Char#", "C#", "#"},
    {"Float#", "F#", "#"},
    {"Double#", "D#", "##"},
}};

const Box* box_for(const ast::FieldDeclaration& field, Declarations& declarations) {
    const auto* head = declarations.expand(*field.type).head->try_as<ast::ConstructorType>();
    if (head == nullptr || head->constructor.name.module != "GHC.Prim") return nullptr;
    const auto* box = std::ranges::find(kBoxes, head->constructor.name.text.view(), &Box::content);
    return box != kBoxes.end() ? box : nullptr;
}

}  // namespace

bool Derivation::is_enumeration() const {
    return !data.constructors.empty() &&
           std::ranges::all_of(data.constructors, [](const Constructor& each) { return each.fields.empty(); });
}

ast::Expression* Derivation::lifted(const ast::FieldDeclaration& field, const Name& variable) const {
    const Box* box = box_for(field, declarations);
    if (box == nullptr) return code.use(variable);
    return code.call({code.known.boxed_int.module, Symbol(box->constructor)}, {code.use(variable)});
}

std::string Derivation::literal_suffix(const ast::FieldDeclaration& field) const {
    const Box* box = box_for(field, declarations);
    return box != nullptr ? std::string(box->literal_suffix) : "";
}

}  // namespace mc::compiler::deriving
