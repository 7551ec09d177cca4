// The pass itself: turns a checked module into core, with its cost centres in place.
#pragma once

#include <span>

#include "compiler/core/core.hpp"
#include "compiler/desugar/cost_centre_mode.hpp"
#include "compiler/support/arena.hpp"
#include "compiler/support/diagnostics.hpp"

namespace mc::compiler {

namespace typed {
struct Module;
}
namespace types {
class Environment;
}

struct DesugarOptions {
    AutomaticCostCentres cost_centres = AutomaticCostCentres::All;
    bool for_library = false;  // Our own modules have no cost centres at all, whatever `cost_centres` says.
    std::span<const core::CExport> earlier_exports = {};  // Those of other modules, which `main` sets up too.
    bool wraps_capi = false;                              // See Note [Imports through a header].
};

// The result lives in `arena`. After an error (a literal too large to hold, a foreign import that names nothing) it is
// fit only to be thrown away.
core::Module desugar(const typed::Module& module, types::Environment& environment, const DesugarOptions& options,
                     Arena& arena, Diagnostics& diagnostics);

// The binding that holds `typed::Module::main`, which is what the back end should link.
inline Name entry_point(Symbol main_module) { return {main_module, Symbol("$main"), 0}; }

}  // namespace mc::compiler
