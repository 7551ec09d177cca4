#include "compiler/fuse/fuse.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <unordered_set>

#include "compiler/fuse/compositions.hpp"
#include "compiler/fuse/stages.hpp"
#include "compiler/fuse/uses.hpp"

namespace mc::compiler::fuse {
namespace {

// A longer chain of bindings is cut, which bounds the depth of the recursion.
constexpr std::size_t kMaxChain = 200;

bool mentions_stage(const Expression& expression) {
    const auto* global = as<core::Global>(expression);
    bool is_found = global != nullptr && stage_named(global->name);
    for_each_child(expression, [&](const Expression& child, bool) { is_found = is_found || mentions_stage(child); });
    return is_found;
}

// The lambda that an expression comes to after its cost centres and local bindings, or null.
const core::Lambda* lambda_under(const Expression& expression) {
    if (const auto* annotated = as<core::Annotated>(expression)) return lambda_under(*annotated->body);
    if (const auto* let = as<core::Let>(expression)) return lambda_under(*let->body);
    return as<core::Lambda>(expression);
}

// What a stage or a binding can do with streams. Each Symbol is the module of the streams of one kind of vector, and is
// empty where there can be no stream.
struct Signature {
    std::vector<Symbol> parameters{};
    Symbol result{};
    std::optional<Name> stage{};
    const Uses* binding = nullptr;
};

class Fusion {
public:
    Fusion(const core::Module& module, Rewriter& out) : module_(module), out_(out), uses_(module) {}

    core::Module run() {
        core::Module result{module_.name, module_.bindings};
        for (core::Binding& binding : result.bindings) binding.value = value(*binding.value);
        for (bool is_changed = true; is_changed;) {
            is_changed = false;
            for (const core::Binding& binding : module_.bindings) {
                for (const auto& [name, version] : new_versions(*uses_.of({core::Global{binding.name}, {}, {}}))) {
                    result.bindings.push_back(
                        {as<core::Global>(*name)->name, version, binding.role, binding.inlining, binding.span});
                    is_changed = true;
                }
            }
        }
        return result;
    }

private:
    struct Version {
        Expression* name = nullptr;  // Null until it is called.
        bool is_written = false;
    };

    // Analysis

    // Null unless the call has exactly the arguments of something that can take or give a stream.
    const Signature* signature_of(const Call& call) {
        const Signature* found = nullptr;
        if (const Uses* binding = uses_.of(*call.head)) {
            found = &signature_of(*binding);
        } else if (const auto* global = as<core::Global>(*call.head)) {
            found = &signature_of(global->name);
        }
        const bool exists = found != nullptr && (found->stage || found->binding != nullptr);
        return exists && found->parameters.size() == call.arguments.size() ? found : nullptr;
    }

    const Signature& signature_of(const Name& function) {
        const auto [entry, is_new] = stages_.try_emplace(function);
        Signature& signature = entry->second;
        if (const std::optional<Stage> stage = is_new ? stage_named(function) : std::nullopt) {
            const Symbol streams = stage->on_streams.module;
            for (const bool is_vector : stage->takes_vector)
                signature.parameters.push_back(is_vector ? streams : Symbol());
            signature.result = stage->gives_vector ? streams : Symbol();
            signature.stage = stage->on_streams;
        }
        return signature;
    }

    // While it is being worked out, a binding's signature is empty.
    const Signature& signature_of(const Uses& binding) {
        const auto [entry, is_new] = bindings_.try_emplace(&binding);
        Signature& known = entry->second;
        if (!is_new || binding.value == nullptr || !binding.may_inline || chain_ == kMaxChain) return known;
        ++chain_;
        Signature signature{.binding = &binding};
        const Expression* body = binding.value;
        for (; const core::Lambda* lambda = lambda_under(*body); body = lambda->body) {
            for (const core::Variable* parameter : lambda->parameters)
                signature.parameters.push_back(consumer_of(*parameter));
        }
        signature.result = producer_in(*body);
        --chain_;
        // A second version of anything but a function would repeat its work.
        const bool may_copy = as<core::Lambda>(*binding.value) != nullptr ||
                              (signature.parameters.empty() ? binding.is_single() : binding.count == 1);
        const bool has_streams =
            !signature.result.empty() || !std::ranges::all_of(signature.parameters, &Symbol::empty);
        if (may_copy && has_streams && !uses_.is_recursive(binding)) known = std::move(signature);
        return known;
    }

    Symbol consumer_of(const core::Variable& parameter) {
        const Uses& uses = uses_.of(&parameter);
        if (!uses.is_single() || uses.call == nullptr) return {};
        const Call call(*uses.call);
        const Signature* signature = signature_of(call);
        for (std::size_t index = 0; signature != nullptr && index < call.arguments.size(); ++index)
            if (uses_.of(*call.arguments[index]) == &uses) return signature->parameters[index];
        return {};
    }

    // Not empty if some branch of the expression can give a stream.
    Symbol producer_in(const Expression& expression) {
        if (const Signature* signature = signature_of(Call(expression))) return signature->result;
        Symbol found;
        for_each_child(expression, [&](const Expression& child, bool is_tail) {
            if (is_tail && found.empty()) found = producer_in(child);
        });
        return found;
    }

    bool is_stream_parameter(const Expression& expression) const {
        const auto* local = as<core::Local>(expression);
        return local != nullptr && stream_parameters_.contains(local->variable);
    }

    bool is_given_stream(const Call& call, const Signature& signature) {
        for (std::size_t index = 0; index < call.arguments.size(); ++index) {
            const Expression& argument = *call.arguments[index];
            if (!signature.parameters[index].empty() &&
                (is_stream_parameter(argument) || !producer_in(argument).empty()))
                return true;
        }
        return false;
    }

    // Rewriting

    Expression* value(const Expression& expression) {
        const Call call(expression);
        const Signature* signature = signature_of(call);
        if (signature == nullptr || !is_given_stream(call, *signature))
            return copy(expression, [&](const Expression& tail) { return value(tail); });
        Expression* result = on_streams(call, *signature, false, expression);
        if (!signature->stage || signature->result.empty()) return result;
        return out_.call({signature->result, Symbol("toVector")}, {result}, expression);
    }

    Expression* stream(const Expression& expression, Symbol streams) {
        const Call call(expression);
        if (const Signature* signature = signature_of(call); signature != nullptr && !signature->result.empty())
            return on_streams(call, *signature, true, expression);
        if (is_stream_parameter(expression) || as<core::Fail>(expression) != nullptr) return value(expression);
        bool has_tails = false;
        for_each_child(expression, [&](const Expression&, bool is_tail) { has_tails |= is_tail; });
        if (has_tails) return copy(expression, [&](const Expression& tail) { return stream(tail, streams); });
        return out_.call({streams, Symbol("whole")}, {value(expression)}, expression);
    }

    Expression* on_streams(const Call& call, const Signature& signature, bool gives_stream, const Expression& like) {
        std::vector<Expression*> arguments;
        for (std::size_t index = 0; index < call.arguments.size(); ++index) {
            const Symbol streams = signature.parameters[index];
            arguments.push_back(streams.empty() ? value(*call.arguments[index])
                                                : stream(*call.arguments[index], streams));
        }
        if (signature.stage) return out_.call(*signature.stage, std::move(arguments), like);
        Expression*& name = versions_[signature.binding][gives_stream ? 1 : 0].name;
        if (const auto* global = as<core::Global>(*call.head); name == nullptr && global != nullptr) {
            const Symbol text(global->name.text.str() + (gives_stream ? "{to stream}" : "{from stream}"));
            name = out_.node(core::Global{{global->name.module, text}}, *call.head);
        } else if (name == nullptr) {
            name = out_.node(core::Local{out_.variable(as<core::Local>(*call.head)->variable->name)}, *call.head);
        }
        return arguments.empty() ? name : out_.node(core::Apply{name, std::move(arguments)}, like);
    }

    // A copy in which a Let also has the versions that its scope has called.
    Expression* copy(const Expression& expression, const std::function<Expression*(const Expression&)>& rewrite_tail) {
        Expression* made = out_.copy(expression, [&](const Expression& child, bool is_tail) {
            return is_tail ? rewrite_tail(child) : value(child);
        });
        const auto* let = as<core::Let>(expression);
        if (let == nullptr) return made;
        std::vector<core::LocalBinding>& bindings = std::get<core::Let>(made->node).bindings;
        for (std::size_t before = 0; std::exchange(before, bindings.size()) != bindings.size();) {
            for (const core::LocalBinding& binding : let->bindings) {
                for (const auto& [name, version] : new_versions(uses_.of(binding.variable)))
                    bindings.push_back({as<core::Local>(*name)->variable, version, binding.inlining});
            }
        }
        for (const core::LocalBinding& binding : let->bindings) versions_.erase(&uses_.of(binding.variable));
        return made;
    }

    // The names and values of those that have been called but not written.
    std::vector<std::pair<Expression*, Expression*>> new_versions(const Uses& binding) {
        std::vector<std::pair<Expression*, Expression*>> written;
        if (!versions_.contains(&binding)) return written;
        for (const bool gives_stream : {false, true}) {
            Version& version = versions_[&binding][gives_stream ? 1 : 0];
            if (version.name == nullptr || std::exchange(version.is_written, true)) continue;
            const Signature& signature = signature_of(binding);
            written.emplace_back(version.name, taking_streams(*binding.value, signature.parameters,
                                                              gives_stream ? signature.result : Symbol()));
        }
        return written;
    }

    Expression* taking_streams(const Expression& function, std::span<const Symbol> parameters, Symbol result) {
        if (parameters.empty()) return result.empty() ? value(function) : stream(function, result);
        const auto* lambda = as<core::Lambda>(function);
        if (lambda == nullptr)
            return copy(function, [&](const Expression& tail) { return taking_streams(tail, parameters, result); });
        for (std::size_t index = 0; index < lambda->parameters.size(); ++index)
            if (!parameters[index].empty()) stream_parameters_.insert(lambda->parameters[index]);
        Expression* made = out_.copy(function, [&](const Expression& body, bool /*is_tail*/) {
            return taking_streams(body, parameters.subspan(lambda->parameters.size()), result);
        });
        for (const core::Variable* parameter : lambda->parameters) stream_parameters_.erase(parameter);
        return made;
    }

    const core::Module& module_;
    Rewriter& out_;
    const UseTable uses_;
    std::unordered_map<Name, Signature> stages_;
    std::unordered_map<const Uses*, Signature> bindings_;
    std::unordered_map<const Uses*, std::array<Version, 2>> versions_;  // The second gives a stream.
    std::unordered_set<const core::Variable*> stream_parameters_;
    std::size_t chain_ = 0;
};

}  // namespace

core::Module fused(const core::Module& module, Arena& arena) {
    if (std::ranges::none_of(module.bindings, [](const core::Binding& each) { return mentions_stage(*each.value); }))
        return module;
    Rewriter out(arena);
    core::Module plain = module;
    for (core::Binding& binding : plain.bindings) binding.value = without_compositions(*binding.value, out);
    return Fusion(plain, out).run();
}

}  // namespace mc::compiler::fuse
