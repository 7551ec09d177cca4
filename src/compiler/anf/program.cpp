#include "compiler/anf/program.hpp"

#include "compiler/anf/store.hpp"
#include "compiler/support/diagnostics.hpp"

namespace mc::compiler::anf {

Program::Program() = default;
Program::~Program() = default;

Definition& Program::definition(const Name& name) {
    Definition*& entry = definitions_[name];
    if (entry == nullptr) {
        entry = in_order_.emplace_back(arena_.make<Definition>());
        entry->name = name;
    }
    return *entry;
}

Definition* Program::find(const Name& name) {
    const bool exists = definitions_.contains(name) || (library_ != nullptr && library_->find(name) != nullptr);
    return exists ? &definition(name) : nullptr;
}

bool Program::is_defined(Definition& definition) {
    return definition.source != nullptr || (library_ != nullptr && library_->decode(definition));
}

Definition& Program::require(Definition& definition) {
    if (!is_defined(definition)) broken_invariant(definition.name.qualified() + " is used but has no definition");
    return definition;
}

const Constructor* Program::constructor(Constructor description) {
    const Constructor*& entry = constructors_[description.name];
    if (entry == nullptr) entry = arena_.make<Constructor>(std::move(description));
    return entry;
}

void Program::load_library(std::string_view saved) { library_ = std::make_unique<StoredLibrary>(saved, *this); }

}  // namespace mc::compiler::anf
