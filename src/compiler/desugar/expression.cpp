// Variables, applications, lambdas and lists.
#include <algorithm>

#include "compiler/desugar/desugarer.hpp"

namespace mc::compiler::desugaring {
namespace {

// A longer list is cut into pieces of this many items, so that later passes do not recurse along the whole of it.
constexpr std::size_t kListPieceLength = 256;

bool needs_unpacking(const core::Expression& argument) {
    return argument.type.representation == core::Representation::Multiple &&
           !std::holds_alternative<core::Results>(argument.node);
}

}  // namespace

core::Expression* Desugarer::expression(const typed::Expression& source) {
    core::Expression* result = std::visit([&](const auto& node) { return translate(node, source); }, source.node);
    if (result->span.file.empty() && !is_atom(*result)) result->span = source.span;
    return result;
}

core::Expression* Desugarer::translate(const typed::Local& local, const typed::Expression& /*source*/) {
    const auto found = atoms_.find(local.variable);
    if (found == atoms_.end()) broken_invariant(quote(local.variable->name.text.view()) + " is used outside its scope");
    core::Expression* atom = found->second;
    return std::holds_alternative<core::Results>(atom->node) ? out_.results({atom}) : atom;
}

core::Expression* Desugarer::translate(const typed::Global& global, const typed::Expression& source) {
    const core::Type type = erase_.type(source.type);
    if (core::Expression* code = built_in(global.name, source)) return code;
    if (is_lifted(type)) return out_.node(core::Global{global.name}, type);
    // A value of every type, used at an unlifted one, never returns.
    return out_.node(core::Case{out_.node(core::Global{global.name}, {}), nullptr, {}}, type);
}

core::Expression* Desugarer::translate(const typed::Constructor& use, const typed::Expression& source) {
    const core::Type type = erase_.type(source.type);
    if (is_unboxed_tuple(*use.constructor)) return out_.results({out_.state_token()});
    if (!is_newtype(*use.constructor))
        return out_.node(core::ConstructorUse{erase_.constructor(use.constructor)}, type);
    core::Expression* value = fresh_atom(use.constructor->fields.front().type);
    return out_.lambda({value}, value, core::RunsOn::Caller, type);
}

core::Expression* Desugarer::translate(const typed::Apply& /*apply*/, const typed::Expression& source) {
    std::vector<const typed::Expression*> reversed;
    const typed::Expression* head = &source;
    while (const auto* apply = std::get_if<typed::Apply>(&head->node)) {
        reversed.insert(reversed.end(), apply->arguments.rbegin(), apply->arguments.rend());
        head = apply->function;
    }
    const auto* global = std::get_if<typed::Global>(&head->node);
    if (global != nullptr && global->name == known_.seq && reversed.size() == 2) {
        return out_.choose(expression(*reversed[1]), {on_default(expression(*reversed[0]))});
    }

    Expressions arguments;
    std::vector<std::pair<core::Expression*, core::Expression*>> unpacked;  // See Note [Atoms].
    for (auto argument = reversed.rbegin(); argument != reversed.rend(); ++argument) {
        core::Expression* value = expression(**argument);
        if (needs_unpacking(*value)) value = unpacked.emplace_back(fresh_atom((*argument)->type), value).first;
        flatten(value, arguments);
    }
    core::Expression* result = application(*head, std::move(arguments), erase_.type(source.type));
    for (auto pair = unpacked.rbegin(); pair != unpacked.rend(); ++pair) {
        result = out_.evaluate(pair->first, pair->second, result);
    }
    return result;
}

core::Expression* Desugarer::application(const typed::Expression& head, Expressions arguments, const core::Type& type) {
    if (const auto* use = std::get_if<typed::Constructor>(&head.node)) {
        if (is_unboxed_tuple(*use->constructor)) return out_.results(arguments);
        if (is_newtype(*use->constructor) && arguments.size() == 1) return arguments.front();
    }
    return out_.apply(expression(head), std::move(arguments), type);
}

core::Expression* Desugarer::translate(const typed::Lambda& lambda, const typed::Expression& source) {
    Expressions parameters;
    for (const typed::Variable* parameter : lambda.parameters) parameters.push_back(declare(parameter));
    const bool was_in_lambda = place_.is_in_lambda;
    place_.is_in_lambda = was_in_lambda || lambda.origin != typed::Lambda::Origin::Dictionaries;
    core::Expression* body = expression(*lambda.body);
    place_.is_in_lambda = was_in_lambda;
    return out_.lambda(parameters, body, runs_on(lambda, *body),
                       {core::Representation::Lifted, erase_.type(source.type).head});
}

core::Expression* Desugarer::translate(const typed::Let& let, const typed::Expression& source) {
    return with_bindings(let.groups, erase_.type(source.type), [&] { return expression(*let.body); });
}

core::Expression* Desugarer::translate(const typed::List& list, const typed::Expression& /*source*/) {
    Expressions items;
    for (const typed::Expression* item : list.items) items.push_back(expression(*item));
    LocalBindings pieces;
    core::Expression* rest = nil();
    for (std::size_t index = items.size(); index-- > 0;) {
        rest = cons(items[index], rest);
        if (index == 0 || index % kListPieceLength != 0) continue;
        core::Expression* piece = out_.fresh_local(Symbol(), rest->type);
        pieces.push_back({variables_of({piece}).front(), std::exchange(rest, piece), core::Inlining::Default});
    }
    return out_.let(std::move(pieces), rest);
}

core::Expression* Desugarer::nil() {
    return out_.construct(erase_.constructor(environment_.list()->constructors.front()), {});
}

core::Expression* Desugarer::cons(core::Expression* head, core::Expression* tail) {
    return out_.construct(erase_.constructor(environment_.list()->constructors.back()), {head, tail});
}

}  // namespace mc::compiler::desugaring
