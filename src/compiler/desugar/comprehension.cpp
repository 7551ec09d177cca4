// List comprehensions, as loops that make no list but the result.
//
// Each part is written in terms of `rest`, the list that follows its own items. That is the empty list or a call of an
// enclosing loop, so it is small, binds nothing and may be used in several places. A loop is only ever called from the
// stack on which it was made, so it can run on its caller's.
#include "compiler/desugar/desugarer.hpp"

namespace mc::compiler::desugaring {
namespace {

core::Type loop_type(std::string_view description) { return {core::Representation::Lifted, Symbol(description)}; }

}  // namespace

core::Expression* Desugarer::translate(const typed::Comprehension& comprehension, const typed::Expression& /*source*/) {
    return qualified(comprehension.qualifiers, *comprehension.item, nil());
}

core::Expression* Desugarer::qualified(std::span<const typed::Qualifier> qualifiers, const typed::Expression& item,
                                       core::Expression* rest) {
    if (qualifiers.empty()) return cons(expression(item), rest);
    const typed::Qualifier& first = qualifiers.front();
    const auto others = qualifiers.subspan(1);
    switch (first.kind) {
    case typed::Qualifier::Kind::Let:
        return with_bindings(first.groups, rest->type, [&] { return qualified(others, item, rest); });
    case typed::Qualifier::Kind::Condition: {
        core::Expression* condition = expression(*first.value);
        return branch(condition, qualified(others, item, rest), rest);
    }
    case typed::Qualifier::Kind::Bind: break;
    }
    const auto iteration = [&](core::Expression* element, core::Expression* next) {
        const auto matched = [&](Failure& failure) {
            return match_one({element, first.pattern->type}, first.pattern, failure,
                             [&] { return qualified(others, item, next); });
        };
        return attempt(next->type, matched, [&] { return next; });
    };
    const typed::Apply* range = as_int_range(*first.value);
    return range != nullptr ? counting_loop(*range, rest, iteration) : list_loop(first, rest, iteration);
}

// let loop list = case list of { [] -> rest; element : others -> ITERATION (loop others) } in loop GENERATOR
core::Expression* Desugarer::list_loop(const typed::Qualifier& generator, core::Expression* rest,
                                       const Iteration& iteration) {
    core::Expression* source = expression(*generator.value);
    core::Expression* loop = out_.fresh_local(Symbol("comprehension"), loop_type("->[]"));
    core::Expression* list = out_.fresh_local(Symbol(), rest->type);
    core::Expression* element = fresh_atom(generator.pattern->type);
    core::Expression* others = out_.fresh_local(Symbol(), rest->type);
    core::Expression* next = out_.apply(loop, {others}, rest->type);
    next->span = generator.value->span;

    const auto& constructors = environment_.list()->constructors;
    core::Expression* body =
        out_.choose(list, {on_constructor(erase_.constructor(constructors.front()), {}, rest),
                           on_constructor(erase_.constructor(constructors.back()), variables_of({element, others}),
                                          iteration(element, next))});
    return out_.bind(loop, out_.lambda({list}, body, core::RunsOn::Caller, loop->type),
                     out_.apply(loop, {source}, rest->type));
}

// let loop i done = if done then rest else ITERATION (loop (i + 1) (i >= last)) in loop first (first > last)
// The flag lets a range end at the largest Int.
core::Expression* Desugarer::counting_loop(const typed::Apply& range, core::Expression* rest,
                                           const Iteration& iteration) {
    using bytecode::Primitive;
    const core::Constructor* box = erase_.constructor(known_constructor(known_.boxed_int));
    const auto fresh_word = [&] { return out_.fresh_local(Symbol(), kWordType); };
    const auto unbox = [&](core::Expression* value, core::Expression* word, core::Expression* body) {
        return out_.choose(value, {on_constructor(box, variables_of({word}), body)});
    };
    core::Expression* boxed_first = expression(*range.arguments.front());
    core::Expression* boxed_last = expression(*range.arguments.back());
    core::Expression* first = fresh_word();
    core::Expression* last = fresh_word();
    core::Expression* counter = fresh_word();
    core::Expression* is_done = fresh_word();
    core::Expression* loop = out_.fresh_local(Symbol("comprehension"), loop_type("->>[]"));

    core::Expression* next = out_.apply(loop,
                                        {out_.primitive(Primitive::IntAdd, {counter, out_.word(1)}),
                                         out_.primitive(Primitive::IntGreaterEqual, {counter, last})},
                                        rest->type);
    next->span = range.function->span;
    core::Expression* boxed = out_.construct(box, {counter});
    core::Expression* element = out_.fresh_local(Symbol(), boxed->type);
    core::Expression* body = out_.test(is_done, out_.bind(element, boxed, iteration(element, next)), rest);
    core::Expression* start =
        out_.bind(loop, out_.lambda({counter, is_done}, body, core::RunsOn::Caller, loop->type),
                  out_.apply(loop, {first, out_.primitive(Primitive::IntGreater, {first, last})}, rest->type));
    return unbox(boxed_first, first, unbox(boxed_last, last, start));
}

// The call, if the list is `[first .. last]` at Int.
const typed::Apply* Desugarer::as_int_range(const typed::Expression& list) {
    const auto* call = std::get_if<typed::Apply>(&list.node);
    if (call == nullptr || call->arguments.size() != 2) return nullptr;
    const auto* function = std::get_if<typed::Global>(&call->function->node);
    const types::Type* bound_type = call->arguments.front()->type;
    const types::TypeConstructor* enumeration = environment_.find_type(known_.enumeration);
    if (function == nullptr || !is_built_in(bound_type, "Int") || enumeration == nullptr ||
        enumeration->type_class == nullptr) {
        return nullptr;
    }
    const auto& instances = enumeration->type_class->instances;
    const auto found = instances.find(outermost_constructor(bound_type));
    if (found == instances.end() || found->second.empty()) return nullptr;
    for (const types::Method& method : enumeration->type_class->methods) {
        if (method.name.text == "enumFromTo" && found->second.front()->method_name(method) == function->name)
            return call;
    }
    return nullptr;
}

}  // namespace mc::compiler::desugaring
