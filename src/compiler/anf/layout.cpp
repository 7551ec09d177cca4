#include "compiler/anf/layout.hpp"

namespace mc::compiler::anf {
namespace {

struct NumericBox {
    std::string_view type;
    std::string_view constructor;
    Representation contents;
};

constexpr std::string_view kBoxModule = "GHC.Types";

constexpr NumericBox kNumericBoxes[] = {
    {"Int", "I#", Representation::Word},     {"Word", "W#", Representation::Word},
    {"Char", "C#", Representation::Word},    {"Double", "D#", Representation::Double},
    {"Float", "F#", Representation::Double},
};

}  // namespace

const Constructor* unpacked_box(const core::Field& field, Program& program) {
    if (!field.is_strict || !field.type_constructor || field.type_constructor->module != kBoxModule) return nullptr;
    for (const NumericBox& box : kNumericBoxes) {
        if (field.type_constructor->text != box.type) continue;
        return program.constructor({Name::global(kBoxModule, box.constructor), Symbol(box.type), 0, 1, {box.contents}});
    }
    return nullptr;
}

const Constructor* stored_constructor(const core::Constructor& constructor, Program& program) {
    Constructor stored{constructor.name,         constructor.type_name, constructor.tag, constructor.family_size, {},
                       constructor.refines_types};
    // A class and a data constructor may share a name.
    if (constructor.is_dictionary) stored.name.text = Symbol("C:" + constructor.type_name.str());
    for (const core::Field& field : constructor.fields) {
        const Constructor* box = unpacked_box(field, program);
        stored.fields.push_back(box != nullptr ? box->fields.front() : field.type.representation);
    }
    return program.constructor(std::move(stored));
}

}  // namespace mc::compiler::anf
