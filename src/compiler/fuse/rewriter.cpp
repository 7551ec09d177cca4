#include "compiler/fuse/rewriter.hpp"

namespace mc::compiler::fuse {
namespace {

// `Node` is Expression::node, perhaps const.
template <class Node>
void for_each_slot(Node& node, const auto& visit) {
    const auto visit_all = [&](auto& slots) {
        for (auto& slot : slots) visit(slot, false);
    };
    if (auto* primitive = std::get_if<core::PrimitiveCall>(&node)) {
        visit_all(primitive->arguments);
    } else if (auto* apply = std::get_if<core::Apply>(&node)) {
        visit(apply->function, false);
        visit_all(apply->arguments);
    } else if (auto* lambda = std::get_if<core::Lambda>(&node)) {
        visit(lambda->body, false);
    } else if (auto* let = std::get_if<core::Let>(&node)) {
        for (auto& binding : let->bindings) visit(binding.value, false);
        visit(let->body, true);
    } else if (auto* choice = std::get_if<core::Case>(&node)) {
        visit(choice->scrutinee, false);
        for (auto& alternative : choice->alternatives) visit(alternative.body, true);
    } else if (auto* results = std::get_if<core::Results>(&node)) {
        visit_all(results->values);
    } else if (auto* attempt = std::get_if<core::Attempt>(&node)) {
        visit(attempt->body, true);
        visit(attempt->fallback, true);
    } else if (auto* annotated = std::get_if<core::Annotated>(&node)) {
        visit(annotated->body, true);
    }
}

}  // namespace

Call::Call(const Expression& expression) : head(&expression) {
    while (const auto* apply = as<core::Apply>(*head)) {
        arguments.insert(arguments.begin(), apply->arguments.begin(), apply->arguments.end());
        head = apply->function;
    }
}

bool Call::is_of(std::string_view module, std::string_view name) const {
    const auto* global = as<core::Global>(*head);
    return global != nullptr && global->name.text.view() == name && global->name.module.view() == module;
}

void for_each_child(const Expression& expression, const VisitChild& visit) {
    for_each_slot(expression.node, [&](const Expression* child, bool is_tail) { visit(*child, is_tail); });
}

Expression* Rewriter::copy(const Expression& expression, const RewriteChild& rewrite) {
    auto* made = arena_.make<Expression>(expression);
    if (as<core::Attempt>(expression) != nullptr) attempts_[&expression] = made;
    if (auto* fail = std::get_if<core::Fail>(&made->node)) fail->attempt = attempts_.at(fail->attempt);
    for_each_slot(made->node, [&](Expression*& child, bool is_tail) { child = rewrite(*child, is_tail); });
    return made;
}

Expression* Rewriter::node(decltype(Expression::node) node, const Expression& like) {
    return arena_.make<Expression>(std::move(node), like.type, like.span);
}

Expression* Rewriter::call(const Name& function, std::vector<Expression*> arguments, const Expression& like) {
    return node(core::Apply{node(core::Global{function}, {}), std::move(arguments)}, like);
}

}  // namespace mc::compiler::fuse
