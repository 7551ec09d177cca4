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
    const StoredLibrary* library = library_of(name);
    const bool exists = definitions_.contains(name) || (library != nullptr && library->has(name));
    return exists ? &definition(name) : nullptr;
}

bool Program::is_defined(Definition& definition) {
    if (definition.source != nullptr) return true;
    StoredLibrary* library = library_of(definition.name);
    return library != nullptr && library->decode(definition);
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

void Program::load_module(Symbol module, std::string_view saved) {
    modules_[module] = std::make_unique<StoredLibrary>(saved, *this);
}

StoredLibrary* Program::library_of(const Name& name) const {
    const auto found = modules_.find(name.module);
    return found != modules_.end() ? found->second.get() : library_.get();
}

}  // namespace mc::compiler::anf
