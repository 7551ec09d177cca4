#include "compiler/optimise/optimiser.hpp"

#include "compiler/anf/check.hpp"
#include "compiler/anf/copy.hpp"
#include "compiler/anf/occurrences.hpp"
#include "compiler/anf/walk.hpp"
#include "compiler/optimise/derived.hpp"
#include "compiler/optimise/passes.hpp"

namespace mc::compiler::optimise {

using namespace anf;

namespace {

constexpr int kMaxRounds = 4;
constexpr int kMaxSweeps = 4;

// A mention of what a definition is a version of counts too: once inlined, that may become this version again.
bool mentions_itself(Object& object, const Definition& definition) {
    bool found = false;
    for (const Definition* self = &definition; self != nullptr; self = self->origin) {
        for_each_step(object.body,
                      [&](Term& step) { for_each_atom(step, [&](Atom atom) { found |= atom.global() == self; }); });
    }
    return found;
}

}  // namespace

const Object& Optimiser::finish(Definition& definition) {
    unfolding(definition);
    if (incomplete_.erase(&definition) != 0 && !definition.object->is_wrapper && definition.object->body != nullptr) {
        Object* object = copy(*definition.object, program_.arena());
        in_progress_.push_back(&definition);
        improve(definition, *object);
        tidy(definition, object);
        in_progress_.pop_back();
    }
    return *definition.object;
}

const Object* Optimiser::unfolding(Definition& definition) {
    if (program_.require(definition).state == Definition::State::Pending) optimise(definition);
    if (definition.state == Definition::State::Done) return definition.object;
    if (&definition != in_progress_.back()) {
        definition.is_recursive = true;
        incomplete_.insert(in_progress_.back());
    }
    return nullptr;
}

Definition& Optimiser::resolve(Definition& definition) {
    if (program_.require(definition).source->kind != Object::Kind::Thunk) return definition;
    const Object* object = unfolding(definition);
    if (object == nullptr || object->kind != Object::Kind::Thunk || object->inlining == Inlining::Never)
        return definition;
    const std::optional<Atom> result = yielded_by(*object->body);
    return result && result->global() != nullptr ? *result->global() : definition;
}

void Optimiser::optimise(Definition& definition) {
    definition.state = Definition::State::InProgress;
    in_progress_.push_back(&definition);
    Object* object = copy(*definition.source, program_.arena());
    if (object->kind == Object::Kind::Thunk) {
        // A dictionary is laid out before its methods are looked at, since they use it.
        if (definition.role != core::Role::Instance) simplify_fully(definition, *object);
        object = lay_out_statically(definition, object, program_);
    }
    if (object->body != nullptr) improve(definition, *object);
    if (object->kind == Object::Kind::Function) {
        definition.is_recursive |= mentions_itself(*object, definition);
        object = split_off_worker(definition, object, program_);
    }
    tidy(definition, object);
    definition.state = Definition::State::Done;
    in_progress_.pop_back();
}

void Optimiser::improve(Definition& definition, Object& object) {
    Arena& arena = program_.arena();
    const bool may_reorder = !definition.is_users || !options_.keeps_users_order;
    for (int round = 1;; ++round) {
        simplify_fully(definition, object);
        if (round == 1 && raise_arities(object, arena)) {
            simplify_fully(definition, object);
            forget_raised(object);
            simplify_fully(definition, object);
        }
        bool changed = make_loops(definition, object, arena);
        changed |= remove_invariants(object, arena);
        check(definition, object, "making loops");
        if (changed) simplify_fully(definition, object);
        changed |= analyse_demands(definition, object, may_reorder);
        if (round == kMaxRounds) return;
        changed |= split_local_workers(object, arena);
        check(definition, object, "splitting workers");
        if (raise_arities(object, arena)) {
            simplify_fully(definition, object);
            forget_raised(object);
        } else if (!changed) {
            return;
        }
    }
}

void Optimiser::simplify_fully(Definition& definition, Object& object) {
    bool changed = true;
    for (int sweep = 0; changed && sweep < kMaxSweeps; ++sweep) {
        analyse_occurrences(object, program_.arena());
        changed = simplify(definition, object, *this, Sweep::Exploring);
        check(definition, object, "simplifying");
    }
    analyse_occurrences(object, program_.arena());
    simplify(definition, object, *this, Sweep::Tidying);
    analyse_occurrences(object, program_.arena());
    check(definition, object, "simplifying");
}

void Optimiser::tidy(Definition& definition, Object* object) {
    if (object->body != nullptr) {
        lift_closed_functions(definition, *object, program_);
        object = sink_allocations(*object, program_.arena());
        analyse_occurrences(*object, program_.arena());
        check(definition, *object, "sinking allocations");
    }
    definition.object = object;
    definition.size = size_of(object->body);
}

void Optimiser::check(const Definition& definition, const Object& object, std::string_view pass) const {
    if (options_.check) anf::check(definition.name, object, pass);
}

}  // namespace mc::compiler::optimise
