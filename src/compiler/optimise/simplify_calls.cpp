// The simplifier's handling of calls: specialising, raising arities and inlining.
#include "compiler/anf/copy.hpp"
#include "compiler/anf/occurrences.hpp"
#include "compiler/anf/walk.hpp"
#include "compiler/optimise/derived.hpp"
#include "compiler/optimise/inlining.hpp"
#include "compiler/optimise/simplifier.hpp"

namespace mc::compiler::optimise {

using namespace anf;

namespace {

void append_to(std::vector<Atom>& list, const std::vector<Atom>& more) {
    list.insert(list.end(), more.begin(), more.end());
}

bool may_derive_from(const Definition& definition, const Object& function) {
    return function.kind == Object::Kind::Function && definition.role != core::Role::Selector && !function.is_wrapper &&
           !function.diverges && function.inlining != Inlining::Never;
}

}  // namespace

void Simplifier::apply(Call call, const Continuation& then) {
    call.head = resolve(call.head);
    if (is_deferred(call.head) && !is_evaluated(call.head)) {
        return evaluate(call.head, call.place,
                        {.kind = Continuation::Kind::Apply,
                         .outer = &then,
                         .arguments = std::move(call.arguments),
                         .stack = call.stack,
                         .place = call.place});
    }
    for (Atom& argument : call.arguments) argument = resolve(argument);
    const Object* callee = callee_of(call, then);
    if (call.arguments.empty()) return evaluate(call.head, call.place, then);
    if (callee == nullptr || callee->kind != Object::Kind::Function) {
        return write_call(std::move(call), callee != nullptr && callee->diverges ? tail_ : then);
    }
    const std::size_t arity = callee->parameters.size();
    if (call.arguments.size() < arity) return apply_partially(std::move(call), *callee, then);
    if (call.arguments.size() == arity) return call_exactly(std::move(call), *callee, then);
    const Continuation rest{
        .kind = Continuation::Kind::Apply,
        .outer = &then,
        .arguments = Atoms(call.arguments.begin() + static_cast<std::ptrdiff_t>(arity), call.arguments.end()),
        .stack = call.stack,
        .place = call.place};
    call.arguments.resize(arity);
    call_exactly(std::move(call), *callee, rest);
}

// The original of a function that is about to be specialised or raised is left unoptimised: it may never be needed.
const Object* Simplifier::callee_of(Call& call, const Continuation& then) {
    const Object* callee = object_of(call.head);
    while (call.head.global() != nullptr && !call.arguments.empty() && specialise(call, *callee))
        callee = object_of(call.head);
    Definition* global = call.head.global();
    if (global == nullptr || call.arguments.empty()) return callee;
    const std::size_t arity = callee->parameters.size();
    const bool has_extras =
        call.arguments.size() > arity || (call.arguments.size() == arity && then.kind == Continuation::Kind::Apply);
    if (!has_extras || !global->is_users || !callee->has_cost_centre) optimiser_.unfolding(*global);
    return object_of(call.head);
}

bool Simplifier::specialise(Call& call, const Object& function) {
    Definition& original = *call.head.global();
    Atoms& arguments = call.arguments;
    if (!may_derive_from(original, function)) return false;
    std::size_t count = 0;
    const std::size_t limit = std::min(arguments.size(), function.parameters.size());
    while (count < limit && is_dictionary(arguments[count], optimiser_.program())) ++count;
    const bool takes_all = count == function.parameters.size();
    if (count == 0 || (original.role == core::Role::Instance && !takes_all)) return false;
    Definition* version = specialised(original, function, std::span(arguments).first(count), optimiser_.program());
    if (version == nullptr) return false;
    arguments.erase(arguments.begin(), arguments.begin() + static_cast<std::ptrdiff_t>(count));
    if (takes_all && original.role != core::Role::Instance) arguments.insert(arguments.begin(), Number{0});
    call.head = resolve(version);
    ++changes_;
    return true;
}

// The stacks follow the runtime's rule for partial applications.
void Simplifier::apply_partially(Call call, const Object& callee, const Continuation& then) {
    ++changes_;
    if (then.kind == Continuation::Kind::Apply) {
        append_to(call.arguments, then.arguments);
        call.stack = callee.has_cost_centre ? then.stack : adopt(call.stack, then.stack);
        return apply(std::move(call), *then.outer);
    }
    call.arguments = values(std::move(call.arguments));
    Object* function =
        out_.function(out_.variables_like(std::span(callee.parameters).subspan(call.arguments.size())), call.stack);
    function->has_cost_centre = callee.has_cost_centre;
    function->type = callee.type;
    function->span = call.place.span;
    function->site = call.place.site;
    append_to(call.arguments, atoms_of(function->parameters));
    call.head = value(call.head);
    scope(function->body, [&] {
        call.stack = callee.has_cost_centre ? function->caller_stack : adopt(call.stack, function->caller_stack);
        apply(std::move(call), tail_);
    });
    deliver({out_.let(function)}, then);
}

void Simplifier::call_exactly(Call call, const Object& callee, const Continuation& then) {
    if (!std::equal(call.arguments.begin(), call.arguments.end(), callee.parameters.begin(), fits)) {
        return write_call(std::move(call), then);
    }
    if (is_deferred(call.head)) return enter(*call.head.variable()->object, call, then);
    if (callee.diverges) return write_call(std::move(call), tail_);
    const bool has_extras = then.kind == Continuation::Kind::Apply;
    const bool inlines = is_inlinable(call.head, callee) && is_worth_inlining(call, callee, then);
    // With the extra arguments, what looks like a use under a lambda often is not one.
    const auto is_repeatable = [](const Variable* parameter) { return parameter->occurrence.is_repeatable; };
    if (has_extras && (!inlines || std::any_of(callee.parameters.begin(), callee.parameters.end(), is_repeatable))) {
        if (const Atom twin = raised_callee(call, callee, then); !twin.is_void()) {
            ++changes_;
            call.head = twin;
            call.arguments.push_back(then.stack);
            append_to(call.arguments, then.arguments);
            return apply(std::move(call), *then.outer);
        }
    }
    if (inlines) return enter(copy_for(call, callee), call, then);
    write_call(std::move(call), then);
}

// Void if there is none.
Atom Simplifier::raised_callee(const Call& call, const Object& callee, const Continuation& then) {
    if (Definition* global = call.head.global()) {
        Definition* twin =
            may_derive_from(*global, callee) ? raised(*global, callee, then.arguments, optimiser_.program()) : nullptr;
        return twin != nullptr ? Atom(twin) : Atom();
    }
    if (callee.raised == nullptr) return {};
    const auto extras = std::span(callee.raised->object->parameters).subspan(callee.parameters.size() + 1);
    const auto is_alike = [](const Variable* parameter, Atom extra) {
        return parameter->representation == representation_of(extra);
    };
    const bool suits = extras.size() <= then.arguments.size() &&
                       std::equal(extras.begin(), extras.end(), then.arguments.begin(), is_alike);
    return suits ? Atom(callee.raised) : Atom();
}

bool Simplifier::is_inlinable(Atom head, const Object& callee) {
    if (callee.inlining == Inlining::Never) return false;
    const Definition* global = head.global();
    if (global == nullptr) return about(head.variable()).is_inlinable;
    if (global->state != Definition::State::Done || global == &definition_) return false;
    return callee.is_wrapper || (!global->is_recursive && global->role != core::Role::Instance);
}

bool Simplifier::is_worth_inlining(const Call& call, const Object& callee, const Continuation& then) {
    const Definition* global = call.head.global();
    if (callee.is_wrapper || (global != nullptr && global->role == core::Role::Selector)) return true;
    const std::uint32_t size = global != nullptr ? global->size : size_of(callee.body, kMaxInlinedSize);
    if (sweep_ == Sweep::Tidying || size > kMaxInlinedSize || size > inlining_budget_) return false;
    if (callee.inlining == Inlining::Always) return true;
    std::uint32_t allowance = kCallSize;
    for (std::size_t i = 0; i < call.arguments.size(); ++i) {
        const Atom argument = call.arguments[i];
        const Occurrence& use = callee.parameters[i]->occurrence;
        const Object* object = object_of(argument);
        ++allowance;
        if (use.is_applied && object != nullptr && (object->is_value() || is_deferred(argument))) {
            allowance += kKnownFunctionDiscount;
        } else if (use.is_inspected && (constructed(argument) || argument.as<Number>() != nullptr)) {
            allowance += kKnownValueDiscount;
        } else if (use.is_inspected && is_deferred(argument)) {
            allowance += kThunkDiscount;
        }
    }
    const bool is_inspected =
        then.kind == Continuation::Kind::Bind && then.step->variables.back()->occurrence.is_inspected;
    if (is_inspected || then.kind == Continuation::Kind::Apply) allowance += kResultDiscount;
    return size <= allowance;
}

Object& Simplifier::fresh_copy(const Object& object) {
    inlining_budget_ -= size_of(object.body);
    Object& made = *copy(object, out_.arena());
    analyse_occurrences(made, out_.arena());
    return made;
}

// A library's code and a wrapper have no place of their own in the source, so they take that of the call.
Object& Simplifier::copy_for(const Call& call, const Object& callee) {
    Object& made = fresh_copy(callee);
    if (call.place.span.empty() && call.place.site.centre == nullptr) return made;
    const bool takes_span = callee.span.empty() || callee.is_wrapper;
    const auto give_site = [&](Site& site) {
        if (site.centre == nullptr) site = call.place.site;
    };
    for_each_step(made.body, [&](Term& step) {
        Place& place = step.operation.place;
        if (takes_span && place.span.empty()) place.span = call.place.span;
        give_site(place.site);
        if (step.kind != Term::Kind::Let) return;
        for (const Variable* variable : step.variables) give_site(variable->object->site);
    });
    return made;
}

void Simplifier::enter(Object& function, const Call& call, const Continuation& then) {
    ++changes_;
    if (function.caller_stack != nullptr) about(function.caller_stack).replacement = call.stack;
    for (std::size_t i = call.arguments.size(); i-- > 0;) alias(function.parameters[i], call.arguments[i]);
    term(function.body, then);
}

void Simplifier::write_call(Call call, const Continuation& then) {
    const Continuation* rest = &then;
    for (; rest->kind == Continuation::Kind::Apply && rest->stack == call.stack; rest = rest->outer) {
        append_to(call.arguments, rest->arguments);
    }
    const Atoms arguments = values(std::move(call.arguments));
    Operation operation = applying(value(call.head), arguments, call.stack);
    operation.place = call.place;
    write(std::move(operation), *rest);
}

}  // namespace mc::compiler::optimise
