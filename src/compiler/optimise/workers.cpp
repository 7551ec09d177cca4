// Splits functions and blocks into a wrapper and a worker.
#include "compiler/anf/builder.hpp"
#include "compiler/anf/walk.hpp"
#include "compiler/optimise/call_sites.hpp"
#include "compiler/optimise/derived.hpp"
#include "compiler/optimise/inlining.hpp"
#include "compiler/optimise/passes.hpp"

namespace mc::compiler::optimise {

using namespace anf;

namespace {

constexpr std::size_t kMaxWorkerParameters = 12;
constexpr std::uint32_t kMaxWorkerGeneration = 12;

// How a worker takes one of the wrapper's parameters.
struct Passing {
    bool is_omitted = false;
    const Constructor* unpacked = nullptr;
};

class WorkerPlanner {
public:
    WorkerPlanner(Object& object, const Definition* self) : sites(object, self) {
        for_each_step(object.body, [&](Term& step) {
            if (step.kind == Term::Kind::Bind && step.operation.kind == Operation::Kind::Evaluate) {
                if (Variable* forced = step.operation.operands.front().variable())
                    origins_[step.variables.front()] = forced;
                return;
            }
            if (step.kind == Term::Kind::Switch) return note_switch(step);
            for_each_atom(step, [&](Atom atom) {
                if (atom.variable() != nullptr) ++needs_[origin_of(atom)].whole_uses;
            });
        });
    }

    CallSites sites;

    // Empty if a worker would gain nothing.
    std::vector<Passing> plan(const Object& callee) {
        if (callee.is_wrapper || callee.diverges || callee.inlining != Inlining::Default) return {};
        std::vector<Passing> passings;
        std::size_t count = callee.parameters.size();
        bool gains = false;
        for (std::size_t i = 0; i < callee.parameters.size(); ++i) {
            Passing passing = plan_parameter(callee, i);
            if (passing.unpacked != nullptr && count + passing.unpacked->fields.size() > kMaxWorkerParameters + 1)
                passing = {};
            if (passing.unpacked != nullptr) count += passing.unpacked->fields.size() - 1;
            // A function keeps a parameter, and so would never be rid of its last.
            const bool is_last_omitted = passing.is_omitted && --count == 0 && callee.kind == Object::Kind::Function;
            if (is_last_omitted) passing = {};
            gains |= passing.is_omitted || passing.unpacked != nullptr;
            passings.push_back(passing);
        }
        return gains ? passings : std::vector<Passing>();
    }

private:
    struct Need {
        const Constructor* constructor = nullptr;
        bool is_switched_otherwise = false;
        std::size_t whole_uses = 0;
    };

    const Variable* origin_of(Atom atom) const {
        const auto found = origins_.find(atom.variable());
        return found != origins_.end() ? found->second : atom.variable();
    }

    void note_switch(const Term& step) {
        Need& need = needs_[origin_of(step.subject)];
        for (const Alternative& alternative : step.alternatives) {
            const Constructor* constructor = alternative.constructor;
            refines_types_ |= constructor != nullptr && constructor->refines_types;
            const bool is_product =
                constructor != nullptr && constructor->family_size == 1 && !constructor->fields.empty();
            need.is_switched_otherwise |=
                !is_product || (need.constructor != nullptr && need.constructor != constructor);
            need.constructor = constructor;
        }
    }

    Passing plan_parameter(const Object& callee, std::size_t index) {
        const Variable* parameter = callee.parameters[index];
        const Need& need = needs_[parameter];
        const Uses& uses = sites.of(callee);
        std::size_t passed_on = 0;
        std::size_t passed_unchanged = 0;
        std::size_t built = 0;
        for (const Term* call : uses.calls) {
            const Atom argument = call->operation.operands[index + 1];
            const Object* object = argument.variable() != nullptr ? argument.variable()->object : argument.constant();
            passed_on += origin_of(argument) == parameter ? 1U : 0U;
            passed_unchanged += argument.variable() == parameter ? 1U : 0U;
            built += object != nullptr && object->constructor == need.constructor ? 1U : 0U;
        }
        if (parameter->occurrence.count == passed_unchanged)
            return {parameter->representation != Representation::Void, nullptr};
        if (need.constructor == nullptr || need.is_switched_otherwise || need.constructor->is_dictionary()) return {};

        const bool is_block = callee.kind == Object::Kind::Block;
        if (is_block && built + passed_on == uses.calls.size() &&
            (need.whole_uses == passed_on || uses.let->is_recursive)) {
            return {false, need.constructor};
        }
        // Under a GADT match, a parameter may have one type in one branch and another in the next.
        const bool is_one_type = !refines_types_ || parameter->type == need.constructor->type;
        // Boxing again what the caller had in a box would cost time, and credit the wrong stack with it.
        const bool is_number = need.constructor->fields.size() == 1 && !is_pointer(need.constructor->fields.front());
        const bool saves_a_box = need.whole_uses == passed_on || (built > 0 && is_number);
        const bool is_evaluated = parameter->is_strict || parameter->is_evaluated;
        return {false, is_evaluated && is_one_type && saves_a_box ? need.constructor : nullptr};
    }

    std::unordered_map<const Variable*, const Variable*> origins_;
    std::unordered_map<const Variable*, Need> needs_;
    bool refines_types_ = false;
};

// Makes `worker` take its arguments as planned, and gives the wrapper that calls it as `name`.
Object* make_wrapper(Object& worker, Atom name, const std::vector<Passing>& plan, Arena& arena) {
    Builder outer(arena);
    Object* wrapper = arena.make<Object>(worker);
    wrapper->is_wrapper = true;
    wrapper->parameters = outer.variables_like(worker.parameters);
    if (worker.caller_stack != nullptr) wrapper->caller_stack = outer.stack_variable();
    outer.move_to(&wrapper->body);

    Term* const body = worker.body;
    Builder inner(arena, &worker.body);
    std::vector<Variable*> parameters;
    std::vector<Atom> arguments;
    for (std::size_t i = 0; i < plan.size(); ++i) {
        Variable* original = worker.parameters[i];
        if (plan[i].is_omitted) {
            // It is at most passed on to the wrapper, which drops it.
            const Atom nothing = original->is_stack                     ? Atom(RootStack{})
                                 : is_pointer(original->representation) ? Atom()
                                                                        : Atom(Number{0});
            inner.bind({original, inner.variable(Representation::Void)}, returning({nothing, Atom()}));
        } else if (const Constructor* constructor = plan[i].unpacked) {
            std::vector<Variable*> fields;
            for (const Representation field : constructor->fields)
                fields.push_back(inner.variable(field, original->name));
            original->object = inner.object(Object::Kind::Construct);
            original->object->constructor = constructor;
            original->object->fields = atoms_of(fields);
            inner.let({original});
            parameters.insert(parameters.end(), fields.begin(), fields.end());
            fields = outer.variables_like(fields);
            outer.unpack(outer.evaluate(wrapper->parameters[i]), constructor, fields);
            for (Variable* field : fields) arguments.push_back(atom_of(field));
        } else {
            parameters.push_back(original);
            arguments.push_back(atom_of(wrapper->parameters[i]));
        }
    }
    *inner.move_to(nullptr) = body;
    worker.parameters = std::move(parameters);
    outer.tail(worker.kind == Object::Kind::Block ? jumping(name.variable(), arguments)
                                                  : applying(name, arguments, wrapper->caller_stack));
    return wrapper;
}

}  // namespace

bool split_local_workers(Object& object, Arena& arena) {
    WorkerPlanner planner(object, nullptr);
    std::vector<std::pair<Variable*, std::vector<Passing>>> plans;
    for (Variable* callee : planner.sites.callees()) {
        if (planner.sites.of(*callee->object).calls.empty()) continue;
        if (std::vector<Passing> plan = planner.plan(*callee->object); !plan.empty())
            plans.emplace_back(callee, std::move(plan));
    }
    for (const auto& [callee, plan] : plans) {
        Term& let = *planner.sites.of(*callee->object).let;
        Variable* worker = Builder(arena).variable_like(*callee);
        worker->object = callee->object;
        callee->object = make_wrapper(*worker->object, worker, plan, arena);
        let.variables.push_back(worker);
        let.is_recursive = true;
    }
    return !plans.empty();
}

Object* split_off_worker(Definition& definition, Object* function, Program& program) {
    const bool is_always_inlined = !definition.is_recursive && size_of(function->body, kCallSize) <= kCallSize;
    if (is_always_inlined || definition.role != core::Role::Value || definition.generation >= kMaxWorkerGeneration)
        return function;
    const std::vector<Passing> plan = WorkerPlanner(*function, &definition).plan(*function);
    if (plan.empty()) return function;
    Definition& worker = new_part_of(definition, "worker", program);
    ++worker.generation;
    worker.source = function;
    return make_wrapper(*function, &worker, plan, program.arena());
}

}  // namespace mc::compiler::optimise
