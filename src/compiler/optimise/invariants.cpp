// What is the same at every call of a local function or block need not be passed or worked out again.
#include <optional>
#include <unordered_set>

#include "compiler/anf/builder.hpp"
#include "compiler/anf/walk.hpp"
#include "compiler/optimise/call_sites.hpp"
#include "compiler/optimise/passes.hpp"

namespace mc::compiler::optimise {

using namespace anf;

namespace {

class Invariants {
public:
    Invariants(Object& object, Arena& arena) : sites_(object), arena_(arena) {
        number(object);
        for_each_step(object.body, [&](Term& step) {
            for (Variable* variable : step.variables) {
                variable->slot = ++count_;
                if (step.operation.kind == Operation::Kind::Adopt) adoptions_[variable] = &step.operation;
                if (step.operation.kind == Operation::Kind::Evaluate)
                    forced_[variable] = step.operation.operands.front();
            }
            for (const Variable* variable : step.variables) {
                if (step.kind == Term::Kind::Let) number(*variable->object);
            }
            for (const Alternative& alternative : step.alternatives) {
                for (Variable* field : alternative.fields) field->slot = ++count_;
            }
        });
    }

    bool remove() {
        bool changed = false;
        for (const Variable* callee : sites_.callees()) {
            const Uses& uses = sites_.of(*callee->object);
            if (uses.escapes || callee->object->is_wrapper) continue;
            changed |= remove_adoption(*callee->object, uses);
            for (std::size_t i = 0; i < callee->object->parameters.size(); ++i)
                changed |= remove_parameter(*callee, i, uses);
        }
        return changed;
    }

private:
    // A variable in scope at a call is in scope at the callee's Let if it has the lower number.
    void number(Object& object) {
        for (Variable* parameter : object.parameters) parameter->slot = ++count_;
        if (object.caller_stack != nullptr) object.caller_stack->slot = ++count_;
    }

    // Adopting `birth` on a stack that has adopted it already changes nothing. `own` is the callee's caller's stack.
    bool has_adopted(Atom stack, Atom birth, Atom own) const {
        if (stack == birth || stack == own) return true;
        const auto found = adoptions_.find(stack.variable());
        return found != adoptions_.end() && has_adopted(found->second->operands.front(), birth, own);
    }

    bool remove_adoption(Object& callee, const Uses& uses) {
        Operation& adoption = callee.body->operation;
        if (adoption.kind != Operation::Kind::Adopt || adoption.operands.empty()) return false;
        const auto parameter = std::find(callee.parameters.begin(), callee.parameters.end(), adoption.stack.variable());
        const bool is_block = callee.kind == Object::Kind::Block;
        if (is_block ? parameter == callee.parameters.end() : adoption.stack != Atom(callee.caller_stack)) return false;
        const Atom birth = adoption.operands.front();
        if (std::count(callee.parameters.begin(), callee.parameters.end(), birth.variable()) != 0) return false;
        const auto keeps_it = [&](const Term* call) {
            const auto index = static_cast<std::size_t>(parameter - callee.parameters.begin());
            return has_adopted(is_block ? call->operation.operands[index + 1] : call->operation.stack, birth,
                               adoption.stack);
        };
        if (!std::all_of(uses.calls.begin(), uses.calls.end(), keeps_it)) return false;
        adoption = returning({adoption.stack});
        return true;
    }

    // A function takes only constants this way: capturing a variable would cost as much, and keep it alive for longer.
    bool remove_parameter(const Variable& callee, std::size_t index, const Uses& uses) {
        Object& object = *callee.object;
        Variable*& parameter = object.parameters[index];
        std::optional<Atom> only;
        bool is_passed_on_evaluated = false;
        for (const Term* call : uses.calls) {
            const Atom argument = call->operation.operands[index + 1];
            if (argument == Atom(parameter)) continue;
            if (const auto origin = forced_.find(argument.variable());
                origin != forced_.end() && origin->second == Atom(parameter)) {
                is_passed_on_evaluated = true;
                continue;
            }
            if (only && argument != *only) return false;
            only = argument;
        }
        if (!only || only->is_void() || parameter->occurrence.count == 0 || !fits(*only, parameter)) return false;
        const Variable* variable = only->variable();
        if (variable != nullptr && is_passed_on_evaluated && !variable->is_evaluated) return false;
        if (variable != nullptr && (object.kind != Object::Kind::Block || variable->slot >= callee.slot)) return false;
        Term* body = object.body;
        Builder out(arena_, &object.body);
        // The token keeps a value that may be a thunk from passing for an evaluated result.
        out.bind({parameter, out.variable(Representation::Void)}, returning({*only, Atom()}))->next = body;
        parameter = out.variable_like(*parameter);
        return true;
    }

    CallSites sites_;
    Arena& arena_;
    std::uint32_t count_ = 0;
    std::unordered_map<const Variable*, const Operation*> adoptions_;
    std::unordered_map<const Variable*, Atom> forced_;  // What each result of an Evaluate is the value of.
};

}  // namespace

bool remove_invariants(Object& object, Arena& arena) { return Invariants(object, arena).remove(); }

}  // namespace mc::compiler::optimise
