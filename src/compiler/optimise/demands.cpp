// Strictness analysis: which variables a term is sure to evaluate before it returns or does anything visible.
#include <span>

#include "compiler/anf/liveness.hpp"
#include "compiler/anf/walk.hpp"
#include "compiler/optimise/passes.hpp"

namespace mc::compiler::optimise {

using namespace anf;

namespace {

struct Demand {
    bool diverges = false;  // Then it counts as evaluating everything.
    VariableSet evaluated;

    bool operator==(const Demand&) const = default;
    bool includes(const Variable* variable) const { return diverges || contains(evaluated, variable); }

    void then(const Demand& later) {
        diverges |= later.diverges;
        evaluated = diverges ? VariableSet() : united(evaluated, later.evaluated);
    }

    void or_else(const Demand& other) {
        if (other.diverges) return;
        evaluated = diverges ? other.evaluated : intersected(evaluated, other.evaluated);
        diverges = false;
    }
};

// Nothing is evaluated ahead of an action that could be seen to have run. Plain use of memory does not count.
bool is_barrier(const Operation& operation) {
    if (operation.kind != Operation::Kind::Primitive) return is_effect(operation);
    const bool uses_memory =
        operation.primitive >= bytecode::Primitive::ArrayNew && operation.primitive <= bytecode::Primitive::MutVarWrite;
    return is_effect(operation) && !uses_memory;
}

class DemandAnalysis {
public:
    DemandAnalysis(const Definition& definition, Object& root, bool may_reorder)
        : definition_(definition), root_(root), may_reorder_(may_reorder) {}

    bool run() {
        if (root_.kind == Object::Kind::Function) demands_[&root_].diverges = true;
        while (revise(root_) && is_self_called_) {
        }
        bool changed = false;
        for (const auto& [object, demand] : demands_) {
            object->diverges = demand.diverges && object->kind != Object::Kind::Block;
            for (Variable* parameter : object->parameters) {
                parameter->is_strict = may_reorder_ && parameter->representation == Representation::Lifted &&
                                       contains(demand.evaluated, parameter);
            }
        }
        for (const auto& [thunk, is_demanded] : thunks_) changed |= thunk->is_demanded = is_demanded && may_reorder_;
        return changed;
    }

private:
    // Whether the object's demand changed. It only ever weakens, so an inner loop starts from its last answer.
    bool revise(Object& object) {
        Demand found = term(object.body);
        Demand& known = demands_[&object];
        if (found == known) return false;
        known = std::move(found);
        return true;
    }

    Demand term(Term* step) {
        std::vector<Term*> steps;
        for (; step->next != nullptr; step = step->next) {
            steps.push_back(step);
            if (step->kind == Term::Kind::Let) analyse_objects(*step);
        }
        Demand demand = step->kind == Term::Kind::Tail ? operation(step->operation) : Demand{true, {}};
        for (const Alternative& alternative : step->alternatives) {
            Demand inside = term(alternative.body);
            remove_from(inside.evaluated, alternative.fields);
            demand.or_else(inside);
        }
        for (auto earlier = steps.rbegin(); earlier != steps.rend(); ++earlier) step_back(**earlier, demand);
        return demand;
    }

    void analyse_objects(const Term& let) {
        for (const Variable* member : let.variables) {
            if (let.is_recursive && member->object->takes_arguments())
                demands_.try_emplace(member->object, Demand{true, {}});
        }
        for (bool changed = true; changed;) {
            changed = false;
            for (const Variable* member : let.variables) {
                if (member->object->body != nullptr)
                    changed |= revise(*member->object) && let.is_recursive && member->object->takes_arguments();
            }
        }
    }

    void step_back(const Term& step, Demand& demand) {
        if (step.kind == Term::Kind::Bind) {
            if (is_barrier(step.operation)) demand = {};
            demand.then(operation(step.operation));
        } else if (Object* thunk = step.variables.front()->object;
                   thunk->kind == Object::Kind::Thunk && !step.is_recursive) {
            thunks_[thunk] = contains(demand.evaluated, step.variables.front()) && thunk->inlining != Inlining::Never;
            // One that only fails is left until it is wanted, as the source has it.
            if (demands_[thunk].diverges) thunks_[thunk] = false;
            if (thunks_[thunk]) demand.then(demands_[thunk]);
        }
        remove_from(demand.evaluated, step.variables);
    }

    Demand operation(const Operation& operation) {
        Demand demand;
        switch (operation.kind) {
        case Operation::Kind::Primitive:
            demand.diverges = info(operation.primitive).purity == bytecode::Purity::Raises;
            break;
        case Operation::Kind::Evaluate:
        case Operation::Kind::Apply:
        case Operation::Kind::Jump: return call(operation.operands.front(), std::span(operation.operands).subspan(1));
        case Operation::Kind::Return:
        case Operation::Kind::Push:
        case Operation::Kind::Adopt: break;
        }
        return demand;
    }

    Demand call(Atom head, std::span<const Atom> arguments) {
        Demand demand;
        const Definition* global = head.global();
        const bool is_self = global == &definition_ && root_.kind == Object::Kind::Function;
        is_self_called_ |= is_self;
        Object* local = is_self ? &root_ : head.variable() != nullptr ? head.variable()->object : nullptr;
        if (local != nullptr && local->takes_arguments()) {
            if (arguments.size() < local->parameters.size()) return demand;
            const Demand& inside = demands_[local];
            demand = inside;
            remove_from(demand.evaluated, local->parameters);
            for (std::size_t i = 0; i < local->parameters.size() && !demand.diverges; ++i) {
                if (inside.includes(local->parameters[i])) add_to(demand.evaluated, arguments[i]);
            }
        } else if (const Object* done = global != nullptr ? global->object : nullptr) {
            if (arguments.size() < done->parameters.size()) return demand;
            demand.diverges = done->diverges;
            for (std::size_t i = 0; i < done->parameters.size() && !demand.diverges; ++i) {
                if (done->parameters[i]->is_strict) add_to(demand.evaluated, arguments[i]);
            }
        } else {
            add_to(demand.evaluated, head);
        }
        return demand;
    }

    const Definition& definition_;
    Object& root_;
    const bool may_reorder_;
    bool is_self_called_ = false;
    std::unordered_map<Object*, Demand> demands_;  // Parameters included.
    std::unordered_map<Object*, bool> thunks_;
};

}  // namespace

bool analyse_demands(const Definition& definition, Object& object, bool may_reorder) {
    return DemandAnalysis(definition, object, may_reorder).run();
}

}  // namespace mc::compiler::optimise
