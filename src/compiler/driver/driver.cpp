#include "compiler/driver/driver.hpp"

#include <algorithm>
#include <system_error>

#include "compiler/desugar/desugar.hpp"
#include "compiler/driver/big_stack.hpp"
#include "compiler/driver/c_sources.hpp"
#include "compiler/driver/find_modules.hpp"
#include "compiler/driver/pipeline.hpp"
#include "compiler/rename/rename.hpp"

namespace mc::compiler {
namespace {

class ProgramBuild {
public:
    ProgramBuild(const project::Plan& plan, const CompileOptions& options, const LibraryImage& library,
                 const Cache& cache, Sources& sources, Diagnostics& diagnostics)
        : plan_(plan),
          options_(options),
          cache_(cache),
          diagnostics_(diagnostics),
          graph_(sources, diagnostics),
          finder_(plan, options, library, cache, graph_, diagnostics),
          interfaces_(&library),
          backend_({.optimise = options.optimise, .check = options.lint, .dump_anf = options.dumps.anf}) {
        backend_.load(library.code());
    }

    // Nothing after an error.
    std::optional<bytecode::Image> run(Inputs& inputs) {
        const ast::Module* main = finder_.run();
        if (diagnostics_.has_errors()) return std::nullopt;
        const std::vector<ast::Module*> modules = graph_.in_dependency_order();
        if (diagnostics_.has_errors()) return std::nullopt;

        for (std::size_t index = 0; index < modules.size(); ++index) {
            options_.on_progress("compiling " + written_name(modules[index]->name).str() + " (" +
                                 std::to_string(index + 1) + " of " + std::to_string(modules.size()) + ")");
            if (!compile(finder_.module(modules[index]->name), main->name)) return std::nullopt;
        }
        std::string shared_object =
            build_shared_object(plan_, c_exports_, c_wrappers_, options_, cache_, inputs, diagnostics_);
        if (diagnostics_.has_errors()) return std::nullopt;
        if (cache_.is_in_use()) inputs.add(finder_.inputs());

        options_.on_progress("optimising");
        bytecode::Image image = backend_.link(entry_point(main->name));
        image.shared_object = std::move(shared_object);
        return image;
    }

private:
    bool compile(FoundModule& module, Symbol main) {
        const std::uint64_t fingerprint = fingerprints_[module.syntax->name] = fingerprint_of(module);
        if (plan_.units[module.unit].is_profiled) {
            const PipelineOptions settings{.cost_centres = options_.cost_centres,
                                           .dumps = options_.dumps,
                                           .main_module = main,
                                           .earlier_exports = c_exports_,
                                           .wraps_capi = !plan_.units[module.unit].package.empty()};
            Pipeline pipeline(settings, interfaces_, &backend_, graph_.arena());
            if (pipeline.compile(*module.syntax, diagnostics_)) return false;
            c_exports_.insert(c_exports_.end(), pipeline.c_exports().begin(), pipeline.c_exports().end());
            add_wrappers(module, pipeline.c_wrappers());
            return true;
        }
        if (!module.cached.empty() && cached(module).fingerprint == fingerprint) {
            interfaces_.add_saved(cached(module).interface);
        } else if (!compile_dependency(module, fingerprint)) {
            return false;
        }
        // Fresh code too is loaded from its bytes, so that the program is the same whatever the cache held.
        const CachedModuleOf<std::string_view> saved = cached(module);
        backend_.load_module(module.syntax->name, saved.code);
        c_exports_.insert(c_exports_.end(), saved.c_exports.begin(), saved.c_exports.end());
        add_wrappers(module, saved.c_wrappers);
        return true;
    }

    void add_wrappers(const FoundModule& module, const std::string& source) {
        if (!source.empty()) c_wrappers_.push_back({module.path, source, plan_.units[module.unit].c_options});
    }

    bool compile_dependency(FoundModule& module, std::uint64_t fingerprint) {
        if (!module.cached.empty() && !finder_.parse_cached(module)) return false;
        Backend backend({.for_library = true});
        Pipeline pipeline({.for_library = true, .wraps_capi = true}, interfaces_, &backend, graph_.arena());
        if (pipeline.compile(*module.syntax, diagnostics_)) return false;
        module.cached =
            archived(CachedModuleOf<std::string>{module.imports, fingerprint, pipeline.saved().back(),
                                                 backend.save_module(), pipeline.c_exports(), pipeline.c_wrappers()});
        cache_.store(module.key, module.inputs, module.cached);
        return true;
    }

    static CachedModuleOf<std::string_view> cached(const FoundModule& module) {
        return bytecode::Reader(module.cached).read<CachedModuleOf<std::string_view>>();
    }

    // That of a library module is 0.
    std::uint64_t fingerprint_of(const FoundModule& module) {
        std::string bytes = archived(module.key, module.inputs);
        for (const ast::Import& import : module.syntax->imports)
            bytes += archived(import.module, fingerprints_[import.module]);
        return hash_of(bytes);
    }

    const project::Plan& plan_;
    const CompileOptions& options_;
    const Cache& cache_;
    Diagnostics& diagnostics_;
    ModuleGraph graph_;
    ModuleFinder finder_;
    Interfaces interfaces_;
    Backend backend_;
    std::unordered_map<Symbol, std::uint64_t> fingerprints_;
    std::vector<core::CExport> c_exports_;
    std::vector<CWrappers> c_wrappers_;
};

void add_command_line(const CompileOptions& options, project::Unit& program) {
    for (const std::string& directory : options.search_directories) {
        const std::string plain = directory == "." ? "" : directory;
        if (std::ranges::count(program.source_directories, plain) == 0) program.source_directories.push_back(plain);
        program.include_directories.push_back(directory);
    }
    program.macros.insert(program.macros.end(), options.macros.begin(), options.macros.end());
}

bool shows_its_work(const CompileOptions& options) {
    const auto [parsed, renamed, kinds, derived, types, core, anf] = options.dumps;
    return options.lint || parsed || renamed || kinds || derived || types || core || anf;
}

CompileResult compile_against(const LibraryImage& library, const CompileOptions& options) {
    Sources sources;
    Diagnostics diagnostics;
    const bool is_project = project::is_project(options.main_file);
    std::optional<project::Plan> plan = is_project ? project::make_plan(options.main_file, options.project,
                                                                        options.cache_directory, sources, diagnostics)
                                                   : project::plan_for_file(options.main_file);
    if (!plan) return {std::nullopt, render(diagnostics, sources)};
    add_command_line(options, plan->units.back());

    const Cache cache(is_project ? options.cache_directory : "", options.library_image);
    std::string key;
    if (cache.is_in_use()) {
        static_assert(std::has_unique_object_representations_v<Extensions>);
        const std::string_view extensions(reinterpret_cast<const char*>(&options.extensions), sizeof(Extensions));
        key = archived(std::filesystem::current_path().string(), *plan, extensions, options.cost_centres,
                       options.optimise);
    }
    if (const std::optional<Cache::Entry> entry = shows_its_work(options) ? std::nullopt : cache.find(key)) {
        return {bytecode::decode(entry->result), ""};
    }
    Inputs inputs;
    std::optional<bytecode::Image> image =
        ProgramBuild(*plan, options, library, cache, sources, diagnostics).run(inputs);
    if (image && cache.is_in_use()) cache.store(key, inputs, bytecode::encode(*image));
    return {std::move(image), render(diagnostics, sources)};
}

}  // namespace

CompileResult compile_program(const CompileOptions& options) {
    CompileResult result;
    try {
        const LibraryImage library(options.library_image);
        run_on_big_stack([&] { result = compile_against(library, options); });
    } catch (const BadLibraryImage& error) {
        result.errors = std::string("mpicensus: ") + error.what() + "\n";
    } catch (const std::system_error& error) {
        result.errors = std::string("mpicensus: ") + error.what() + "\n";
    }
    return result;
}

}  // namespace mc::compiler
