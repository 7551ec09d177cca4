#include "compiler/driver/missing_module.hpp"

#include <algorithm>
#include <filesystem>

#include "compiler/rename/spelling.hpp"
#include "compiler/syntax/extensions.hpp"

namespace mc::compiler {
namespace {

constexpr std::pair<std::string_view, std::string_view> kPreprocessors[] = {
    {".x", "alex"}, {".y", "happy"}, {".ly", "happy"}, {".chs", "c2hs"}};

bool explain_ungenerated(Symbol module, const project::Unit& unit, Diagnostic& error) {
    for (const std::string& directory : unit.source_directories) {
        for (const auto& [suffix, tool] : kPreprocessors) {
            const std::string path = module_path(directory, module).append(suffix);
            std::error_code ignored;
            if (!std::filesystem::exists(path, ignored)) continue;
            error.add_hint("its .hs file is made by a tool that mpicensus does not run: " + std::string(tool) + " " +
                           path);
            return true;
        }
    }
    return false;
}

bool explain_hidden(Symbol module, const project::Plan& plan, const project::Unit& importer, Diagnostic& error) {
    for (const project::Unit& unit : plan.units) {
        if (&unit == &importer || std::ranges::count(unit.modules, module.view()) == 0) continue;
        error.add_hint("the package " + quote(unit.package) +
                       " has it, but either hides it or is not in this component's build-depends");
        return true;
    }
    return false;
}

void suggest_library_modules(Symbol module, const LibraryImage& library, Diagnostic& error) {
    ClosestSpelling closest(module);
    for (const auto& [name, saved] : library.modules()) {
        if (is_public_module(name)) closest.consider(name);
    }
    closest.add_hint_to(error);
    for (const auto& [name, saved] : library.modules()) {  // Haskell 98 had `List` for `Data.List`, and so on.
        for (const char* prefix : {"Data.", "Control.", "System."}) {
            if (name == prefix + module.str()) error.add_hint("did you mean " + quote(name.view()) + "?");
        }
    }
}

}  // namespace

std::string module_path(const std::string& directory, Symbol module) {
    std::string relative = module.str();
    std::ranges::replace(relative, '.', '/');
    return std::filesystem::path(directory) / relative;
}

void report_missing_module(Symbol module, const Span& import, const project::Plan& plan, std::size_t unit,
                           const LibraryImage& library, Diagnostics& diagnostics) {
    const project::Unit& searched = plan.units[unit];
    Diagnostic& error = diagnostics.error(import, "cannot find the module " + quote(module.view()));
    if (explain_ungenerated(module, searched, error) || explain_hidden(module, plan, searched, error)) return;
    suggest_library_modules(module, library, error);
    std::string places;
    for (const std::string& directory : searched.source_directories) {
        places += (places.empty() ? "" : " or ") + module_path(directory, module) + ".hs";
    }
    error.add_hint("it is not in the libraries" +
                   (searched.package.empty()
                        ? ", and there is no " + places + "; -iDIR adds a folder to search"
                        : " or in the build-depends of " + quote(searched.package) + ", and there is no " + places));
    error.add_hint("docs/libraries.md lists the modules that come with mpicensus");
    error.add_hint(std::string(kWayRoundByGhc));
}

}  // namespace mc::compiler
