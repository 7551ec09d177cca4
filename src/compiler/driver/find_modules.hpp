// Finds the modules of a program and its packages by following imports from its main file.
#pragma once

#include <deque>
#include <set>

#include "compiler/core/c_export.hpp"
#include "compiler/driver/cache.hpp"
#include "compiler/driver/driver.hpp"
#include "compiler/driver/library_image.hpp"
#include "compiler/driver/module_graph.hpp"

namespace mc::compiler {

// An import as it is written.
struct ImportRequest {
    Span span;
    Symbol package;
    Symbol module;

    template <class Archive>
    void fields(Archive& archive) {
        archive(span, package, module);
    }
};

// What the cache holds for a module of a package that is not profiled.
template <class Bytes>
struct CachedModuleOf {
    std::vector<ImportRequest> imports;
    std::uint64_t fingerprint = 0;  // Of its key, its inputs and the fingerprints of its imports.
    SavedModuleOf<Bytes> interface;
    Bytes code;  // For `Backend::load_module`.
    std::vector<core::CExport> c_exports;
    std::string c_wrappers;

    template <class Archive>
    void fields(Archive& archive) {
        archive(imports, fingerprint, interface, code, c_exports, c_wrappers);
    }
};

struct FoundModule {
    std::size_t unit = 0;
    std::string path;
    const std::string* generated_text = nullptr;
    std::string key;  // In the cache.
    Inputs inputs;
    std::vector<ImportRequest> imports;
    // If the cache has the module, it is not parsed, and its syntax has only its name and imports.
    std::string cached;
    ast::Module* syntax = nullptr;
};

class ModuleFinder {
public:
    ModuleFinder(const project::Plan& plan, const CompileOptions& options, const LibraryImage& library,
                 const Cache& cache, ModuleGraph& graph, Diagnostics& diagnostics);

    // Adds the modules to the graph, each under a name that no other has: see `written_name`. Returns the main one, or
    // null if that cannot be parsed. A unit's own file is preferred to a dependency's module, and that to one of ours.
    const ast::Module* run();

    FoundModule& module(Symbol name) { return *by_name_.at(name); }
    // For a module whose entry in the cache is of no use after all. False after an error.
    bool parse_cached(FoundModule& module);
    // The files that were read, and those that were looked for in vain.
    Inputs inputs() const;

private:
    ParseOptions parse_options(const FoundModule& module) const;
    ast::Module* parse_module(FoundModule& module);
    void adopt(FoundModule& module, Symbol name);
    Symbol unused_name(std::size_t unit, Symbol written) const;
    void resolve_imports(FoundModule& module);
    Symbol resolve(std::size_t unit, const ImportRequest& import);
    std::optional<Symbol> find_in_unit(std::size_t unit, const ImportRequest& import);
    std::optional<FoundModule> locate(std::size_t unit, Symbol written);
    void load(FoundModule& module, Symbol name, const ImportRequest& import);

    const project::Plan& plan_;
    const CompileOptions& options_;
    const LibraryImage& library_;
    const Cache& cache_;
    ModuleGraph& graph_;
    Diagnostics& diagnostics_;
    std::deque<FoundModule> modules_;
    std::unordered_map<Symbol, FoundModule*> by_name_;
    // For each unit, from a module's name as written to its name in the compiler, if the unit has such a module.
    std::vector<std::unordered_map<Symbol, std::optional<Symbol>>> own_names_;
    std::set<Symbol> reported_;
    std::vector<std::string> absent_files_;
};

}  // namespace mc::compiler
