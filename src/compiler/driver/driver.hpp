// The compiler as the command sees it: a main file goes in, an image or error messages come out.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bytecode/image.hpp"
#include "compiler/desugar/cost_centre_mode.hpp"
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
    std::string main_file;
    std::vector<std::string> search_directories;  // -i; tried after the main file's folder and the working folder.
    Extensions extensions;                        // -X, -cpp and -fglasgow-exts.
    std::vector<std::string> macros;              // -D
    AutomaticCostCentres cost_centres = AutomaticCostCentres::All;
    bool optimise = true;
    bool lint = false;  // -dcore-lint
    Dumps dumps;
    std::string library_image;  // The path of what compile-library wrote.
};

struct CompileResult {
    std::optional<bytecode::Image> image;
    std::string errors;  // Whole lines, ready for stderr; empty exactly when there is an image.
};

// Throws BrokenInvariant on a bug of ours.
CompileResult compile_program(const CompileOptions& options);

}  // namespace mc::compiler
