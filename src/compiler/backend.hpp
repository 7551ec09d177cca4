// The way from core to an image: lowering, optimising, linking and emitting.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "compiler/support/name.hpp"

namespace mc::bytecode {
struct Image;
}

namespace mc::compiler {

namespace core {
struct Module;
}

struct BackendOptions {
    bool for_library = false;  // The modules added are our own, so they keep no source spans.
    bool optimise = true;
    bool check = false;     // Check the intermediate form after each pass.
    bool dump_anf = false;  // Print each added module to stderr, as lowered and as optimised.
};

class Backend {
public:
    explicit Backend(BackendOptions options);
    ~Backend();

    // Makes what `save` wrote available. Definitions are decoded when first needed, so `saved` must outlive this.
    void load(std::string_view saved);

    // Modules come in dependency order. Nothing in `desugared` is referred to afterwards.
    void add(const core::Module& desugared);

    // Every module that was added, optimised, for the library image.
    std::string save();

    // The one module that was added, as it was lowered: a package's code is optimised with the program that reaches it.
    std::string save_module();
    // Makes what `save_module` wrote available. `saved` must outlive this.
    void load_module(Symbol module, std::string_view saved);

    // The program that runs `GHC.TopHandler.runMainIO main`, with only the definitions that it reaches.
    bytecode::Image link(const Name& main);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace mc::compiler
