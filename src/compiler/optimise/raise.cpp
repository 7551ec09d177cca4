// Arity raising for local functions. The original stays for any use that shares its result, so no work is repeated.
#include "compiler/anf/builder.hpp"
#include "compiler/anf/walk.hpp"
#include "compiler/optimise/call_sites.hpp"
#include "compiler/optimise/derived.hpp"
#include "compiler/optimise/passes.hpp"

namespace mc::compiler::optimise {

using namespace anf;

namespace {

constexpr std::uint32_t kMaxRaisedSize = 3000;
constexpr std::size_t kMaxRaisedArity = 16;

// The arguments that the result of this call is at once applied to.
std::span<const Atom> extras_of(const Term& call, std::size_t arity) {
    const std::span<const Atom> extras = std::span(call.operation.operands).subspan(arity + 1);
    if (!extras.empty() || call.variables.size() != 1 || call.variables.front()->occurrence.count != 1) return extras;
    const Operation& use = call.next->operation;
    const bool applies = use.kind == Operation::Kind::Apply && use.operands.front() == Atom(call.variables.front());
    return applies ? std::span(use.operands).subspan(1) : extras;
}

}  // namespace

bool raise_arities(Object& object, Arena& arena) {
    CallSites sites(object);
    bool changed = false;
    for (Variable* variable : sites.callees()) {
        Object& function = *variable->object;
        if (function.kind != Object::Kind::Function || function.is_wrapper || function.inlining == Inlining::Never)
            continue;
        const Uses& uses = sites.of(function);
        std::span<const Atom> fewest;
        for (const Term* call : uses.calls) {
            const std::span<const Atom> extras = extras_of(*call, function.parameters.size());
            if (!extras.empty() && (fewest.empty() || extras.size() < fewest.size())) fewest = extras;
        }
        if (fewest.empty() || function.parameters.size() + fewest.size() >= kMaxRaisedArity ||
            size_of(function.body, kMaxRaisedSize) > kMaxRaisedSize) {
            continue;
        }
        Variable* twin = Builder(arena).variable_like(*variable);
        twin->object = with_more_parameters(function, fewest, arena);
        function.raised = twin;
        uses.let->variables.push_back(twin);
        uses.let->is_recursive = changed = true;
    }
    return changed;
}

void forget_raised(Object& object) {
    for_each_step(object.body, [](Term& step) {
        for (const Variable* variable : step.variables) {
            if (variable->object != nullptr) variable->object->raised = nullptr;
        }
    });
}

}  // namespace mc::compiler::optimise
