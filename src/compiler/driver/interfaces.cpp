#include "compiler/driver/interfaces.hpp"

#include <algorithm>
#include <tuple>

#include "bytecode/archive.hpp"

namespace mc::compiler {

Interfaces::Interfaces(const LibraryImage* library) : library_(library) {
    if (library == nullptr) return;
    names.modules_exporting = [this](Symbol text, bool is_type) { return modules_exporting(text, is_type); };
    // Literals, `do`, records and the like refer to these, whatever a module imports.
    for (const char* name : {"Prelude", "Control.Exception.Base", "Data.String"}) {
        if (const MappedModule* module = library->find(Symbol(name))) load_types(*module);
    }
}

void Interfaces::add_saved(MappedModule module) {
    const Symbol name = module.name;
    saved_.emplace(name, std::move(module));
}

const MappedModule* Interfaces::find_saved(Symbol module) const {
    if (const auto found = saved_.find(module); found != saved_.end()) return &found->second;
    return library_ != nullptr ? library_->find(module) : nullptr;
}

void Interfaces::require(Symbol module) {
    const MappedModule* saved = find_saved(module);
    if (saved == nullptr) return;
    exports_of(module);
    load_types(*saved);
}

const RenameInterface* Interfaces::exports_of(Symbol module) {
    const MappedModule* saved = find_saved(module);
    if (saved != nullptr && names.find(module) == nullptr) {
        names.add(bytecode::Reader(saved->exports).read<RenameInterface>());
    }
    return names.find(module);
}

void Interfaces::load_types(const MappedModule& module) {
    if (!with_types_.insert(module.name).second) return;
    for (const Symbol import : module.imports) {
        if (const MappedModule* saved = find_saved(import)) load_types(*saved);
    }
    types.load(module.types);
}

// The module that people know best tends to have the shortest name. Lists come before other containers.
std::vector<Symbol> Interfaces::modules_exporting(Symbol text, bool is_type) {
    std::vector<Symbol> found;
    const auto is_wanted = [&](const Entity& entity) {
        return entity.name.text == text && entity.is_type() == is_type;
    };
    for (const auto& [name, module] : library_->modules()) {
        if (is_public_module(name) && std::ranges::any_of(exports_of(name)->exports, is_wanted)) found.push_back(name);
    }
    const auto obscurity = [&](Symbol name) {
        return std::tuple(std::ranges::count(name.view(), '.'), name != "Data.List", name.view().size());
    };
    std::ranges::stable_sort(found, {}, obscurity);
    return found;
}

}  // namespace mc::compiler
