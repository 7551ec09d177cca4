// Which bindings get a cost centre without a pragma.
#pragma once

#include <cstdint>

namespace mc::compiler {

enum class AutomaticCostCentres : std::uint8_t {
    None,      // -fno-prof-auto
    TopLevel,  // -fprof-auto-top
    All,       // -fprof-auto
};

}  // namespace mc::compiler
