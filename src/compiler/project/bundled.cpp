#include "compiler/project/bundled.hpp"

#include <algorithm>

namespace mc::compiler::project {
namespace {

constexpr BundledPackage kBundledPackages[] = {
    {"array", "0.5.4.0"},
    {"base", "4.15.1.0"},
    {"bytestring", "0.10.12.1"},
    {"containers", "0.6.4.1"},
    {"deepseq", "1.4.5.0"},
    {"directory", "1.3.6.2"},
    {"exceptions", "0.10.4"},
    {"filepath", "1.4.2.1"},
    {"ghc-bignum", "1.1"},
    {"ghc-boot-th", "9.0.2"},
    {"ghc-prim", "0.7.0"},
    {"haskeline", "0.8.2"},
    {"haskell-mpi", "1.4.0"},
    {"integer-gmp", "1.1"},
    {"mtl", "2.2.2"},
    {"parallel", "3.2.2.0"},
    {"parsec", "3.1.14.0"},
    {"pretty", "1.1.3.6"},
    {"process", "1.6.13.2"},
    {"random", "1.2.1.1", true},
    {"rts", "1.0.2"},
    {"split", "0.2.3.5", true},
    {"stm", "2.5.0.0"},
    {"template-haskell", "2.17.0.0"},
    {"text", "1.2.5.0"},
    {"time", "1.9.3"},
    {"transformers", "0.5.6.2"},
    {"unix", "2.7.2.2"},
    {"vector", "0.12.3.1", true},
};

}  // namespace

std::span<const BundledPackage> bundled_packages() { return kBundledPackages; }

const BundledPackage* find_bundled(std::string_view name) {
    const auto* found = std::ranges::find(kBundledPackages, name, &BundledPackage::name);
    return found != std::end(kBundledPackages) ? found : nullptr;
}

}  // namespace mc::compiler::project
