// What the passes know of the modules before the one that they are working on.
#pragma once

#include <unordered_set>

#include "compiler/driver/library_image.hpp"
#include "compiler/kinds/kinds.hpp"
#include "compiler/rename/rename.hpp"
#include "compiler/typecheck/environment.hpp"

namespace mc::compiler {

class Interfaces {
public:
    // Draws on `library` for the modules that it is not given. Null while the library itself is being compiled.
    explicit Interfaces(const LibraryImage* library = nullptr);

    // A module of a package, to be treated as one of the library's. Its bytes must outlive this.
    void add_saved(MappedModule module);
    // Makes a library module ready to import. Does nothing for any other module.
    void require(Symbol module);
    // Null if there is no such module.
    const RenameInterface* exports_of(Symbol module);

    RenameEnvironment names;
    types::Environment types;

private:
    const MappedModule* find_saved(Symbol module) const;
    void load_types(const MappedModule& module);
    std::vector<Symbol> modules_exporting(Symbol text, bool is_type);

    const LibraryImage* library_;
    std::unordered_map<Symbol, MappedModule> saved_;
    std::unordered_set<Symbol> with_types_;
};

}  // namespace mc::compiler
