// A set of parsed modules, and the order in which to compile them.
#pragma once

#include "compiler/parse/parse.hpp"

namespace mc::compiler {

class ModuleGraph {
public:
    ModuleGraph(ParseOptions options, Diagnostics& diagnostics)
        : options_(std::move(options)), diagnostics_(diagnostics) {}

    // Reads and parses a file, and adds its module. Null after an error.
    ast::Module* add_file(const std::string& path);

    // Each module comes after those of the set that it imports. The members of a cycle are reported and left out.
    std::vector<ast::Module*> in_dependency_order() const;

    const Sources& sources() const { return sources_; }
    // Owns the modules' trees.
    Arena& arena() { return arena_; }

private:
    void report_cycle(const std::vector<std::size_t>& members) const;

    ParseOptions options_;
    Diagnostics& diagnostics_;
    Sources sources_;
    Arena arena_;
    std::vector<ast::Module*> modules_;
};

}  // namespace mc::compiler
