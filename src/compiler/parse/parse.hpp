// Source text to syntax tree.
#pragma once

#include "compiler/support/render.hpp"
#include "compiler/syntax/module.hpp"

namespace mc::compiler {

struct ParseOptions {
    Extensions extensions;                         // From the command line; the file's pragmas come on top.
    std::vector<std::string> include_directories;  // For `#include`, after the file's own directory.
    std::vector<std::string> macros;               // For CPP: `NAME` or `NAME=VALUE`.
    bool is_library = false;                       // Permits `foreign import prim` and `foreign import link`.
};

// `text` is the content of the file `path`, which is literate if its name ends in `.lhs`. Adds that file and those
// it includes to `sources`. Returns null after reporting an error.
ast::Module* parse(const std::string& path, std::string text, const ParseOptions& options, Sources& sources,
                   Arena& arena, Diagnostics& diagnostics);

}  // namespace mc::compiler
