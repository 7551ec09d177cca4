// All the definitions and constructors of a program, the library's among them.
#pragma once

#include <memory>
#include <string_view>
#include <unordered_map>

#include "compiler/anf/anf.hpp"
#include "compiler/support/arena.hpp"

namespace mc::compiler::anf {

class StoredLibrary;

class Program {
public:
    Program();
    ~Program();

    Arena& arena() { return arena_; }

    // The one Definition of this name. It may be mentioned before it is defined.
    Definition& definition(const Name& name);
    // Null if the name has not been mentioned and the library lacks it.
    Definition* find(const Name& name);
    // Whether it has a source, decoding it from the library if need be.
    bool is_defined(Definition& definition);
    // The definition, which must have a source by now.
    Definition& require(Definition& definition);
    const std::vector<Definition*>& definitions() const { return in_order_; }

    // The one Constructor of this name.
    const Constructor* constructor(Constructor description);

    // `saved` must outlive the program.
    void load_library(std::string_view saved);
    // Likewise, for the definitions of one module of a package.
    void load_module(Symbol module, std::string_view saved);

private:
    StoredLibrary* library_of(const Name& name) const;

    Arena arena_;
    std::unordered_map<Name, Definition*> definitions_;
    std::vector<Definition*> in_order_;
    std::unordered_map<Name, const Constructor*> constructors_;
    std::unique_ptr<StoredLibrary> library_;
    std::unordered_map<Symbol, std::unique_ptr<StoredLibrary>> modules_;
};

}  // namespace mc::compiler::anf
