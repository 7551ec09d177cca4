// The build's tool that compiles the Haskell libraries into the image that `mpicensus run` loads.
#include <algorithm>
#include <array>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <span>

#include "compiler/driver/big_stack.hpp"
#include "compiler/driver/module_graph.hpp"
#include "compiler/driver/pipeline.hpp"
#include "compiler/project/generated.hpp"

namespace mc::compiler {
namespace {

constexpr const char* kLibraryUsage = R"(Usage: compile-library [OPTIONS] IMAGE FILE...

Compiles the .hs files, in dependency order, into IMAGE. Other files, which they include, are passed over.
A module with errors holds back only the modules that import it.

  --stop-after PASS  rename, kinds, typecheck or desugar; IMAGE is then not written
  --only MODULE      compile just this module and what it imports; may be repeated
  --dump MODULE      print this module as each pass leaves it
  --verbose          name each module as it is started
  -O0                do not optimise
  -dcore-lint        check the intermediate form after each pass
  -ddump-anf         print the intermediate form of every module
)";

// Deriving looks at the checked types of imports, so it is no place to stop.
using NamedPass = std::pair<std::string_view, Pass>;
constexpr std::array<NamedPass, 4> kStoppingPlaces = {
    {{"rename", Pass::Rename}, {"kinds", Pass::Kinds}, {"typecheck", Pass::Typecheck}, {"desugar", Pass::Desugar}}};

struct LibraryJob {
    Pass last = Pass::Backend;
    BackendOptions backend = {.for_library = true};
    std::unordered_set<Symbol> only;
    Symbol dumped;
    bool is_verbose = false;
    std::string image;
    std::vector<std::string> files;
};

std::optional<LibraryJob> parse_library_arguments(std::span<char*> words) {
    LibraryJob job;
    for (std::size_t index = 1; index < words.size(); ++index) {
        const std::string_view word = words[index];
        const bool has_value = index + 1 < words.size();
        if (word == "--stop-after" && has_value) {
            const auto* place = std::ranges::find(kStoppingPlaces, words[++index], &NamedPass::first);
            if (place == kStoppingPlaces.end()) return std::nullopt;
            job.last = place->second;
        } else if (word == "--only" && has_value) {
            job.only.emplace(words[++index]);
        } else if (word == "--dump" && has_value) {
            job.dumped = Symbol(words[++index]);
        } else if (word == "--verbose") {
            job.is_verbose = true;
        } else if (word == "-O0") {
            job.backend.optimise = false;
        } else if (word == "-dcore-lint") {
            job.backend.check = true;
        } else if (word == "-ddump-anf") {
            job.backend.dump_anf = true;
        } else if (word.starts_with('-')) {
            return std::nullopt;
        } else if (job.image.empty()) {
            job.image = word;
        } else if (word.ends_with(".hs")) {
            job.files.emplace_back(word);
        }
    }
    // An IMAGE that was left out must not cost the first source file.
    if (job.files.empty() || job.image.ends_with(".hs")) return std::nullopt;
    return job;
}

void keep_only(std::unordered_set<Symbol> wanted, std::vector<ast::Module*>& modules) {
    for (std::size_t left = modules.size(); left > 0; --left) {
        if (!wanted.contains(modules[left - 1]->name)) continue;
        for (const ast::Import& import : modules[left - 1]->imports) wanted.insert(import.module);
    }
    std::erase_if(modules, [&](const ast::Module* module) { return !wanted.contains(module->name); });
}

void write_image(const std::string& path, const std::string& bytes) {
    const std::string draft = path + ".new";  // A running program may have the old one mapped.
    std::ofstream stream;
    stream.exceptions(std::ios::failbit | std::ios::badbit);
    stream.open(draft, std::ios::binary);
    stream << bytes;
    stream.close();
    std::filesystem::rename(draft, path);
}

class LibraryBuild {
public:
    explicit LibraryBuild(const LibraryJob& job) : job_(job) {}

    bool run() {
        for (const std::string& file : job_.files) {
            std::vector<Symbol> read;
            if (ast::Module* module = graph_.parse_file(file, {{}, {}, project::compiler_macros(), true}, read))
                graph_.add(*module);
        }
        std::vector<ast::Module*> modules = graph_.in_dependency_order();
        if (!job_.only.empty()) keep_only(job_.only, modules);
        report(parse_errors_);
        if (job_.last == Pass::Backend) backend_.emplace(job_.backend);
        for (ast::Module* module : modules) compile(*module);
        if (held_back_ > 0) std::fprintf(stderr, "Modules held back by errors in their imports: %zu\n", held_back_);
        if (has_errors_) return false;
        if (backend_) write_image(job_.image, encode_library_image(saved_, backend_->save()));
        return true;
    }

private:
    void compile(ast::Module& module) {
        // What a module exports is known even if it has errors, so its importers can at least be renamed.
        const bool is_held_back = std::ranges::any_of(
            module.imports, [&](const ast::Import& import) { return unfinished_.contains(import.module); });
        if (job_.is_verbose) std::fprintf(stderr, "%s\n", module.name.str().c_str());
        PipelineOptions options{.for_library = true};
        if (module.name == job_.dumped) options.dumps = {true, true, true, true, true, true};
        Pipeline pipeline(options, interfaces_, backend_ ? &*backend_ : nullptr, graph_.arena());
        Diagnostics diagnostics;
        try {
            pipeline.compile(module, diagnostics, is_held_back ? Pass::Rename : job_.last);
        } catch (const BrokenInvariant& bug) {
            diagnostics.error(module.span, std::string("internal error: ") + bug.what());
        }
        report(diagnostics);
        if (is_held_back && job_.last != Pass::Rename) ++held_back_;
        if (is_held_back || diagnostics.has_errors()) unfinished_.insert(module.name);
        saved_.insert(saved_.end(), pipeline.saved().begin(), pipeline.saved().end());
    }

    void report(const Diagnostics& diagnostics) {
        if (!diagnostics.has_errors()) return;
        has_errors_ = true;
        std::fprintf(stderr, "%s\n", render(diagnostics, sources_).c_str());
    }

    const LibraryJob& job_;
    Diagnostics parse_errors_;
    Sources sources_;
    ModuleGraph graph_{sources_, parse_errors_};
    Interfaces interfaces_;
    std::optional<Backend> backend_;
    std::vector<SavedModule> saved_;
    std::unordered_set<Symbol> unfinished_;
    std::size_t held_back_ = 0;
    bool has_errors_ = false;
};

}  // namespace
}  // namespace mc::compiler

int main(int count, char** words) {
    using namespace mc::compiler;
    try {
        const std::optional<LibraryJob> job = parse_library_arguments({words, static_cast<std::size_t>(count)});
        if (!job) {
            std::fputs(kLibraryUsage, stderr);
            return 2;
        }
        bool is_built = false;
        run_on_big_stack([&] { is_built = LibraryBuild(*job).run(); });
        return is_built ? 0 : 1;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "compile-library: %s\n", error.what());
        return 1;
    }
}
