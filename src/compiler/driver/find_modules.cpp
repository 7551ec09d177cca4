#include "compiler/driver/find_modules.hpp"

#include <algorithm>

#include "compiler/driver/c_sources.hpp"
#include "compiler/driver/missing_module.hpp"
#include "compiler/rename/rename.hpp"

namespace mc::compiler {
namespace {

// The modules that an import may mean among those that the unit's dependencies expose, each once.
std::vector<const project::Provider*> providers_of(const project::Unit& unit, const ImportRequest& import) {
    std::vector<const project::Provider*> found;
    for (const auto& entry : unit.imports) {
        const project::Provider& provider = entry.second;
        if (import.module != entry.first || !(import.package.empty() || import.package == provider.package)) continue;
        const auto is_same = [&](const auto* other) {
            return other->unit == provider.unit && other->module == provider.module;
        };
        if (std::ranges::none_of(found, is_same)) found.push_back(&provider);
    }
    return found;
}

}  // namespace

ModuleFinder::ModuleFinder(const project::Plan& plan, const CompileOptions& options, const LibraryImage& library,
                           const Cache& cache, ModuleGraph& graph, Diagnostics& diagnostics)
    : plan_(plan),
      options_(options),
      library_(library),
      cache_(cache),
      graph_(graph),
      diagnostics_(diagnostics),
      own_names_(plan.units.size()) {}

const ast::Module* ModuleFinder::run() {
    FoundModule& main = modules_.emplace_back();
    main.unit = plan_.units.size() - 1;
    main.path = plan_.main_file;
    main.syntax = parse_module(main);
    if (main.syntax == nullptr) return nullptr;
    const Symbol name = unused_name(main.unit, main.syntax->name);
    own_names_[main.unit][main.syntax->name] = name;
    adopt(main, name);
    // Each turn may add modules.
    for (std::size_t index = 0; index < modules_.size(); ++index) {
        if (modules_[index].syntax != nullptr) resolve_imports(modules_[index]);
    }
    return main.syntax;
}

bool ModuleFinder::parse_cached(FoundModule& module) {
    ast::Module* parsed = parse_module(module);
    if (parsed == nullptr) return false;
    parsed->name = module.syntax->name;
    *module.syntax = std::move(*parsed);
    module.cached.clear();
    resolve_imports(module);
    return true;
}

Inputs ModuleFinder::inputs() const {
    Inputs all;
    for (const FoundModule& module : modules_) all.add(module.inputs);
    for (const std::string& path : absent_files_) all.add(path);
    return all;
}

ParseOptions ModuleFinder::parse_options(const FoundModule& module) const {
    if (module.generated_text != nullptr) return {};
    const project::Unit& unit = plan_.units[module.unit];
    ParseOptions options{module.unit + 1 == plan_.units.size() ? options_.extensions : Extensions(),
                         unit.include_directories, unit.macros};
    for (const std::string& extension : unit.extensions) options.extensions.apply(extension);
    options.include_directories.push_back(header_directory(options_.library_image));
    return options;
}

ast::Module* ModuleFinder::parse_module(FoundModule& module) {
    options_.on_progress("reading " + module.path);
    std::vector<Symbol> files;
    module.inputs = {};
    module.imports.clear();
    ast::Module* syntax = nullptr;
    if (module.generated_text != nullptr) {
        syntax = graph_.parse_text(module.path, *module.generated_text, parse_options(module), files);
    } else if (!module.path.ends_with(".hsc")) {
        syntax = graph_.parse_file(module.path, parse_options(module), files);
    } else if (auto text = expand_hsc(module.path, plan_.units[module.unit], options_, module.inputs, diagnostics_)) {
        syntax = graph_.parse_text(module.path, std::move(*text), parse_options(module), files);
    }
    if (syntax == nullptr) return nullptr;
    if (cache_.is_in_use()) {
        for (const Symbol file : files) module.inputs.add(file.str());
    }
    for (const ast::Import& import : syntax->imports)
        module.imports.push_back({import.span, import.package, import.module});
    return syntax;
}

void ModuleFinder::adopt(FoundModule& module, Symbol name) {
    module.syntax->name = name;
    by_name_[name] = &module;
    graph_.add(*module.syntax);
}

Symbol ModuleFinder::unused_name(std::size_t unit, Symbol written) const {
    const bool is_taken = library_.find(written) != nullptr || by_name_.contains(written);
    return is_taken ? Symbol(plan_.units[unit].name + ":" + written.str()) : written;
}

void ModuleFinder::resolve_imports(FoundModule& module) {
    for (std::size_t index = 0; index < module.imports.size(); ++index) {
        module.syntax->imports[index].module = resolve(module.unit, module.imports[index]);
    }
}

Symbol ModuleFinder::resolve(std::size_t unit, const ImportRequest& import) {
    const project::Unit& importer = plan_.units[unit];
    const std::vector<const project::Provider*> providers = providers_of(importer, import);
    const bool may_be_own =
        import.package.empty() || import.package == "this" || (providers.empty() && import.package == importer.package);
    if (const auto own = may_be_own ? find_in_unit(unit, import) : std::nullopt) return *own;
    if (providers.size() > 1) {
        diagnostics_
            .error(import.span, "the module " + quote(import.module.view()) + " is in both the packages " +
                                    quote(providers[0]->package) + " and " + quote(providers[1]->package))
            .add_hint("name one, as in: import \"" + providers[0]->package + "\" " + import.module.str());
        return import.module;
    }
    const project::Provider provider =
        providers.empty() ? project::Provider{"", {}, import.module.str()} : *providers[0];
    const ImportRequest wanted{import.span, {}, Symbol(provider.module)};
    if (provider.unit) {
        if (const std::optional<Symbol> name = find_in_unit(*provider.unit, wanted)) return *name;
    } else if (library_.find(wanted.module) != nullptr) {
        return wanted.module;
    }
    if (reported_.insert(wanted.module).second) {
        report_missing_module(wanted.module, import.span, plan_, provider.unit.value_or(unit), library_, diagnostics_);
    }
    return wanted.module;
}

std::optional<Symbol> ModuleFinder::find_in_unit(std::size_t unit, const ImportRequest& import) {
    const auto [entry, is_new] = own_names_[unit].try_emplace(import.module);
    std::optional<FoundModule> located = is_new ? locate(unit, import.module) : std::nullopt;
    if (located) {
        Symbol name = unused_name(unit, import.module);
        // A boot file is named after its module, which is part of the program even if nothing else imports it.
        if (const Symbol plain = ast::without_boot_suffix(import.module); plain != import.module) {
            name = Symbol(resolve(unit, {import.span, {}, plain}).str() + std::string(ast::kBootSuffix));
        }
        own_names_[unit][import.module] = name;
        load(modules_.emplace_back(std::move(*located)), name, import);
        return name;
    }
    return entry->second;
}

std::optional<FoundModule> ModuleFinder::locate(std::size_t unit, Symbol written) {
    FoundModule module;
    module.unit = unit;
    for (const auto& [name, text] : plan_.units[unit].generated_modules) {
        if (written != name) continue;
        module.path = name + ".hs";
        module.generated_text = &text;
        return module;
    }
    for (const std::string& directory : plan_.units[unit].source_directories) {
        for (const char* suffix : {".hs", ".lhs", ".hsc"}) {
            const Symbol plain = ast::without_boot_suffix(written);
            module.path = module_path(directory, plain) + suffix + (plain != written ? "-boot" : "");
            std::error_code ignored;
            if (std::filesystem::exists(module.path, ignored)) return module;
            absent_files_.push_back(module.path);
        }
    }
    return std::nullopt;
}

void ModuleFinder::load(FoundModule& module, Symbol name, const ImportRequest& import) {
    const project::Unit& unit = plan_.units[module.unit];
    if (cache_.is_in_use()) {
        module.key = archived(name, module.path, std::filesystem::absolute(module.path).string(), unit.extensions,
                              unit.include_directories, unit.macros, unit.c_options,
                              module.generated_text != nullptr ? *module.generated_text : "");
    }
    if (std::optional<Cache::Entry> entry = unit.is_profiled ? std::nullopt : cache_.find(module.key)) {
        module.inputs = std::move(entry->inputs);
        module.cached = std::move(entry->result);
        module.imports = bytecode::Reader(module.cached).read<CachedModuleOf<std::string_view>>().imports;
        module.syntax = graph_.arena().make<ast::Module>();
        for (const ImportRequest& each : module.imports) module.syntax->imports.push_back({each.span, each.module});
        return adopt(module, name);
    }
    ast::Module* parsed = parse_module(module);
    if (parsed == nullptr) return;
    if (parsed->name != import.module) {
        diagnostics_
            .error(import.span, "the file " + quote(module.path) + " holds the module " + quote(parsed->name.view()) +
                                    ", not " + quote(import.module.view()))
            .add_hint(parsed->span, "the file should start with: module " + import.module.str() + " where");
        return;
    }
    module.syntax = parsed;
    adopt(module, name);
}

}  // namespace mc::compiler
