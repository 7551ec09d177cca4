#include "compiler/driver/find_modules.hpp"

#include <algorithm>
#include <deque>
#include <filesystem>

#include "compiler/rename/rename.hpp"
#include "compiler/rename/spelling.hpp"

namespace mc::compiler {
namespace {

namespace fs = std::filesystem;

std::string relative_path_of(Symbol module) {
    std::string path = module.str();
    std::ranges::replace(path, '.', '/');
    return path;
}

class ModuleFinder {
public:
    ModuleFinder(const LibraryImage& library, ModuleGraph& graph, Diagnostics& diagnostics)
        : library_(library), graph_(graph), diagnostics_(diagnostics) {}

    ast::Module* run(const CompileOptions& options) {
        ast::Module* main = graph_.add_file(options.main_file);
        if (main == nullptr) return nullptr;
        add_directory(fs::path(options.main_file).parent_path());
        add_directory("");
        for (const std::string& directory : options.search_directories) add_directory(directory);
        adopt(*main);
        for (; !waiting_.empty(); waiting_.pop_front()) {
            for (ast::Import& import : waiting_.front()->imports) import.module = resolve(import);
        }
        return main;
    }

private:
    void add_directory(const fs::path& directory) {
        const fs::path plain = directory == "." ? fs::path() : directory;
        if (std::ranges::count(directories_, plain) == 0) directories_.push_back(plain);
    }

    void adopt(ast::Module& module) {
        const Symbol written = module.name;
        if (library_.find(written) != nullptr) module.name = Symbol(std::string(kShadowingPrefix) + written.str());
        resolved_[written] = module.name;
        waiting_.push_back(&module);
    }

    Symbol resolve(const ast::Import& import) {
        if (!resolved_.try_emplace(import.module, import.module).second) return resolved_[import.module];
        const std::optional<std::string> path = file_of(import.module);
        if (!path) {
            if (library_.find(import.module) == nullptr) report_unknown(import);
        } else if (ast::Module* module = graph_.add_file(*path)) {
            module->name == import.module ? adopt(*module) : report_misnamed(import, *module, *path);
        }
        return resolved_[import.module];
    }

    std::optional<std::string> file_of(Symbol module) const {
        for (const fs::path& directory : directories_) {
            for (const char* suffix : {".hs", ".lhs"}) {
                const fs::path path = directory / (relative_path_of(module) + suffix);
                std::error_code ignored;
                if (fs::exists(path, ignored)) return path.string();
            }
        }
        return std::nullopt;
    }

    void report_misnamed(const ast::Import& import, const ast::Module& module, const std::string& path) {
        diagnostics_
            .error(import.span, "the file " + quote(path) + " holds the module " + quote(module.name.view()) +
                                    ", not " + quote(import.module.view()))
            .add_hint(module.span, "the file should start with: module " + import.module.str() + " where");
    }

    void report_unknown(const ast::Import& import) {
        Diagnostic& error = diagnostics_.error(import.span, "cannot find the module " + quote(import.module.view()));
        ClosestSpelling closest(import.module);
        for (const auto& [name, module] : library_.modules()) {
            if (is_public_module(name)) closest.consider(name);
        }
        closest.add_hint_to(error);
        for (const auto& [name, module] : library_.modules()) {  // Haskell 98 had `List` for `Data.List`, and so on.
            for (const char* prefix : {"Data.", "Control.", "System."}) {
                if (name == prefix + import.module.str()) error.add_hint("did you mean " + quote(name.view()) + "?");
            }
        }
        std::string places;
        for (const fs::path& directory : directories_) {
            places += (places.empty() ? "" : " or ") + (directory / relative_path_of(import.module)).string() + ".hs";
        }
        error.add_hint("it is not in the libraries, and there is no " + places + "; -iDIR adds a folder to search");
        error.add_hint("docs/libraries.md lists the modules that come with mpicensus");
        error.add_hint(std::string(kWayRoundByGhc));
    }

    const LibraryImage& library_;
    ModuleGraph& graph_;
    Diagnostics& diagnostics_;
    std::vector<fs::path> directories_;
    std::unordered_map<Symbol, Symbol> resolved_;  // From a module's name as written to its name in the compiler.
    std::deque<ast::Module*> waiting_;
};

}  // namespace

ast::Module* find_modules(const CompileOptions& options, const LibraryImage& library, ModuleGraph& graph,
                          Diagnostics& diagnostics) {
    return ModuleFinder(library, graph, diagnostics).run(options);
}

}  // namespace mc::compiler
