// The dispatch loop: one label for each handler, with the instruction's code inlined at it.
#include "rts/interpreter/interpreter.hpp"

#include "rts/interpreter/fusions.hpp"
#include "rts/interpreter/primitive_instructions.hpp"

namespace mc::rts {
namespace {

template <Handler kHandler>
MC_INLINE bool execute(Engine& engine);

#define MC_ROW(name, ...)                                    \
    template <>                                              \
    MC_INLINE bool execute<Handler::name>(Engine & engine) { \
        return instruction::__VA_ARGS__(engine);             \
    }
MC_HANDLERS(MC_ROW)
#undef MC_ROW

// See Note [Fusion].
template <Handler... kHandlers>
MC_INLINE void execute_run(Engine& engine) {
    (void)(execute<kHandlers>(engine) && ...);
}

// With no machine it only gives the addresses of its labels, which cannot be taken from outside.
// NOLINTNEXTLINE(readability-function-size, readability-function-cognitive-complexity)
[[gnu::noinline]] std::span<const void* const> run(Machine* machine) {
#define MC_ONE(name, ...) &&name,
#define MC_TWO(a, b) &&a##_##b,
#define MC_THREE(a, b, c) &&a##_##b##_##c,
#define MC_FOUR(a, b, c, d) &&a##_##b##_##c##_##d,
    static const void* const kAddresses[] = {MC_HANDLERS(MC_ONE) && Leave, MC_FUSIONS(MC_TWO, MC_THREE, MC_FOUR)};
#undef MC_ONE
#undef MC_TWO
#undef MC_THREE
#undef MC_FOUR
    if (machine == nullptr) return kAddresses;

    Engine engine{.ip = nullptr,
                  .fp = machine->thread().chunk().top,
                  .hp = machine->registers.heap_pointer,
                  .machine = *machine,
                  .code = machine->program.code()};
    engine.return_value(0);
    goto* load<void*>(engine.ip);

#define MC_LABEL(label, ...)          \
    label:                            \
    execute_run<__VA_ARGS__>(engine); \
    goto* load<void*>(engine.ip);
#define MC_ONE(name, ...) MC_LABEL(name, Handler::name)
#define MC_TWO(a, b) MC_LABEL(a##_##b, Handler::a, Handler::b)
#define MC_THREE(a, b, c) MC_LABEL(a##_##b##_##c, Handler::a, Handler::b, Handler::c)
#define MC_FOUR(a, b, c, d) MC_LABEL(a##_##b##_##c##_##d, Handler::a, Handler::b, Handler::c, Handler::d)
    MC_HANDLERS(MC_ONE)
    MC_FUSIONS(MC_TWO, MC_THREE, MC_FOUR)

Leave:
    machine->registers.heap_pointer = engine.hp;
    return {};
}

}  // namespace

void interpret(Machine& machine) { run(&machine); }

std::span<const void* const> handler_addresses() { return run(nullptr); }

}  // namespace mc::rts
