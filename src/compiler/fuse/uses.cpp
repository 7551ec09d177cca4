#include "compiler/fuse/uses.hpp"

#include <algorithm>
#include <unordered_set>

namespace mc::compiler::fuse {

UseTable::UseTable(const core::Module& module) {
    // Other modules may use the names of any module but Main.
    const std::size_t other_uses = module.name == "Main" ? 0 : 1;
    for (const core::Binding& binding : module.bindings)
        globals_[binding.name] = {binding.value, binding.inlining != core::Inlining::Never, 0, other_uses};
    for (const core::Binding& binding : module.bindings)
        visit(*binding.value, {0, binding.name.text == "main" ? 0 : next_order_});
}

const Uses* UseTable::of(const Expression& atom) const {
    if (const auto* local = as<core::Local>(atom)) {
        const auto found = locals_.find(local->variable);
        return found != locals_.end() ? &found->second : nullptr;
    }
    const auto* global = as<core::Global>(atom);
    const auto found = global != nullptr ? globals_.find(global->name) : globals_.end();
    return found != globals_.end() ? &found->second : nullptr;
}

bool UseTable::is_recursive(const Uses& binding) const {
    std::unordered_set<const Uses*> reached;
    std::vector<const Expression*> pending{binding.value};
    while (!pending.empty()) {
        const Expression& expression = *pending.back();
        pending.pop_back();
        const Uses* used = of(expression);
        if (used == &binding) return true;
        if (used != nullptr && used->value != nullptr && reached.insert(used).second) pending.push_back(used->value);
        for_each_child(expression, [&](const Expression& child, bool /*is_tail*/) { pending.push_back(&child); });
    }
    return false;
}

void UseTable::visit(const Expression& expression, Scope scope, const Expression* call) {
    if (auto* uses = const_cast<Uses*>(of(expression))) {
        ++uses->count;
        uses->is_repeatable |= uses->order < scope.repeatable;
        uses->call = call;
        return;
    }
    if (as<core::Apply>(expression) != nullptr) return visit_call(expression, scope);
    if (const auto* lambda = as<core::Lambda>(expression)) return visit_lambda(*lambda, {next_order_, next_order_});
    if (const auto* let = as<core::Let>(expression)) {
        for (const core::LocalBinding& binding : let->bindings) {
            Uses& uses = locals_[binding.variable];
            uses.value = binding.value;
            uses.may_inline = binding.inlining != core::Inlining::Never;
            uses.order = next_order_++;
        }
    }
    for_each_child(expression, [&](const Expression& child, bool is_tail) {
        visit(child, {scope.repeatable, is_tail ? scope.in_sequence : next_order_});
    });
}

// As GHC does, this takes the rest of a `do` block in IO to run once for each evaluation of the block.
void UseTable::visit_call(const Expression& expression, Scope scope) {
    const Call call(expression);
    const bool is_sequence = call.arguments.size() == 2 &&
                             (call.is_of("GHC.Base", "$fMonadIO$>>=") || call.is_of("GHC.Base", "$fMonadIO$>>"));
    visit(*call.head, {scope.repeatable, next_order_});
    for (const Expression* const& argument : call.arguments) {
        const auto* lambda = as<core::Lambda>(*argument);
        if (!is_sequence || &argument != &call.arguments.back()) {
            visit(*argument, {scope.repeatable, next_order_}, &expression);
        } else if (lambda != nullptr) {
            visit_lambda(*lambda, {std::max(scope.repeatable, scope.in_sequence), scope.in_sequence});
        } else {
            visit(*argument, scope);
        }
    }
}

void UseTable::visit_lambda(const core::Lambda& lambda, Scope scope) {
    for (const core::Variable* parameter : lambda.parameters) locals_[parameter].order = next_order_++;
    visit(*lambda.body, scope);
}

}  // namespace mc::compiler::fuse
