// Takes one module through the passes, in their order.
#pragma once

#include <optional>

#include "compiler/backend.hpp"
#include "compiler/core/c_export.hpp"
#include "compiler/driver/driver.hpp"
#include "compiler/driver/interfaces.hpp"

namespace mc::compiler {

enum class Pass : std::uint8_t { Rename, Kinds, Derive, Typecheck, Desugar, Backend };

struct PipelineOptions {
    bool for_library = false;  // Also for a package that is not profiled.
    AutomaticCostCentres cost_centres = AutomaticCostCentres::All;
    Dumps dumps = {};
    Symbol main_module = {};                              // Empty for the library.
    std::span<const core::CExport> earlier_exports = {};  // Those of the modules before this one.
    bool wraps_capi = false;
};

class Pipeline {
public:
    // `arena` holds the modules' syntax. The back end may be null if no module is taken that far.
    Pipeline(const PipelineOptions& options, Interfaces& interfaces, Backend* backend, Arena& arena)
        : options_(options), interfaces_(interfaces), backend_(backend), arena_(arena) {}

    // Its imports must have been compiled, or be in the library. Returns the pass that reported errors, if one did.
    std::optional<Pass> compile(ast::Module& module, Diagnostics& diagnostics, Pass last = Pass::Backend);

    // For the library: the modules that were checked, in order.
    const std::vector<SavedModule>& saved() const { return saved_; }
    // Of the last module.
    const std::vector<core::CExport>& c_exports() const { return c_exports_; }
    const std::string& c_wrappers() const { return c_wrappers_; }

private:
    void check_main(ast::Module& module, Diagnostics& diagnostics) const;
    void save(const ast::Module& module, const types::Interface& types);

    PipelineOptions options_;
    Interfaces& interfaces_;
    Backend* backend_;
    Arena& arena_;
    std::vector<SavedModule> saved_;
    std::vector<core::CExport> c_exports_;
    std::string c_wrappers_;
};

}  // namespace mc::compiler
