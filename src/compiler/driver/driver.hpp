// The compiler as the command sees it: a main file or a project goes in, an image or error messages come out.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "bytecode/image.hpp"
#include "compiler/desugar/cost_centre_mode.hpp"
#include "compiler/project/plan.hpp"
#include "compiler/syntax/extensions.hpp"

namespace mc::compiler {

// Each prints the user's modules to stderr as a pass leaves them.
struct Dumps {
    bool parsed = false;   // -ddump-parsed
    bool renamed = false;  // -ddump-rn
    bool kinds = false;    // -ddump-kinds
    bool derived = false;  // -ddump-deriv
    bool types = false;    // -ddump-types
    bool core = false;     // -ddump-core
    bool anf = false;      // -ddump-anf
};

struct CompileOptions {
    std::string main_file;  // Or a project, in which the next three apply to the executable's own modules.
    std::vector<std::string> search_directories;  // -i; tried after the main file's folder and the working folder.
    Extensions extensions;                        // -X, -cpp and -fglasgow-exts.
    std::vector<std::string> macros;              // -D
    AutomaticCostCentres cost_centres = AutomaticCostCentres::All;
    bool optimise = true;
    bool lint = false;  // -dcore-lint
    Dumps dumps;
    std::string library_image;  // The path of what compile-library wrote.
    project::ProjectOptions project;
    std::string cache_directory;  // For a project. If it is empty, nothing is kept.
    // Is told of each step in a few words, on another thread.
    std::function<void(const std::string&)> on_progress = [](const std::string&) {};
};

struct CompileResult {
    std::optional<bytecode::Image> image;
    std::string errors;  // Whole lines, ready for stderr; empty exactly when there is an image.
};

// Throws BrokenInvariant on a bug of ours.
CompileResult compile_program(const CompileOptions& options);

}  // namespace mc::compiler
