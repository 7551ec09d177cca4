#include "compiler/driver/driver.hpp"

#include <system_error>

#include "compiler/desugar/desugar.hpp"
#include "compiler/driver/big_stack.hpp"
#include "compiler/driver/find_modules.hpp"
#include "compiler/driver/pipeline.hpp"

namespace mc::compiler {
namespace {

CompileResult compile_against(const LibraryImage& library, const CompileOptions& options) {
    Diagnostics diagnostics;
    ModuleGraph graph({options.extensions, options.search_directories, options.macros}, diagnostics);
    const auto failure = [&] { return CompileResult{std::nullopt, render(diagnostics, graph.sources())}; };

    const ast::Module* main = find_modules(options, library, graph, diagnostics);
    if (diagnostics.has_errors()) return failure();
    const std::vector<ast::Module*> modules = graph.in_dependency_order();
    if (diagnostics.has_errors()) return failure();

    Interfaces interfaces(&library);
    Backend backend({.optimise = options.optimise, .check = options.lint, .dump_anf = options.dumps.anf});
    backend.load(library.code());
    Pipeline pipeline({.cost_centres = options.cost_centres, .dumps = options.dumps, .main_module = main->name},
                      interfaces, &backend, graph.arena());
    for (ast::Module* module : modules) {
        if (pipeline.compile(*module, diagnostics)) return failure();
    }
    return {backend.link(entry_point(main->name)), ""};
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
