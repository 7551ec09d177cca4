// A Haskell function that C knows by name.
//
// Note [Exports to C]
// `foreign export` defines an action that makes a callback, as a "wrapper" import does, and records its address under
// the name. The actions of all modules run before `main`. An import of that name finds the record. If the program has C
// code, that is given a function of the name, which calls through a pointer that the action sets.
#pragma once

#include <string>
#include <vector>

#include "compiler/support/name.hpp"

namespace mc::compiler::core {

struct CExport {
    Name action;
    std::string symbol;
    std::vector<std::string> c_types;  // As HsFFI.h names them: the result's, and then each parameter's.

    std::string pointer_symbol() const { return "mpicensus_export_" + symbol; }

    template <class Archive>
    void fields(Archive& archive) {
        archive(action, symbol, c_types);
    }
};

}  // namespace mc::compiler::core
