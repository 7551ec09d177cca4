// A set of parsed modules, and the order in which to compile them.
#pragma once

#include "compiler/parse/parse.hpp"

namespace mc::compiler {

class ModuleGraph {
public:
    ModuleGraph(Sources& sources, Diagnostics& diagnostics) : sources_(sources), diagnostics_(diagnostics) {}

    // Null after an error. `files` gets the file and those that it includes.
    ast::Module* parse_file(const std::string& path, const ParseOptions& options, std::vector<Symbol>& files);
    ast::Module* parse_text(const std::string& path, std::string text, const ParseOptions& options,
                            std::vector<Symbol>& files);

    void add(ast::Module& module) { modules_.push_back(&module); }

    // Each module comes after those of the set that it imports. The members of a cycle are reported and left out.
    std::vector<ast::Module*> in_dependency_order() const;

    // Owns the modules' trees.
    Arena& arena() { return arena_; }

private:
    void report_cycle(const std::vector<std::size_t>& members) const;

    Sources& sources_;
    Diagnostics& diagnostics_;
    Arena arena_;
    std::vector<ast::Module*> modules_;
};

}  // namespace mc::compiler
