#include "compiler/fuse/compositions.hpp"

#include <algorithm>
#include <span>

#include "compiler/fuse/stages.hpp"

namespace mc::compiler::fuse {
namespace {

bool is_composition(const Call& call) { return call.is_of("GHC.Base", ".") && call.arguments.size() >= 2; }

// Outermost first.
void add_links(const Expression& function, std::vector<const Expression*>& links) {
    const Call call(function);
    if (!is_composition(call) || call.arguments.size() != 2) return links.push_back(&function);
    add_links(*call.arguments[0], links);
    add_links(*call.arguments[1], links);
}

// Whether it is a stage that waits for its last argument, which is a vector or gives one.
bool is_open_stage(const Expression* link) {
    const Call call(*link);
    const auto* global = as<core::Global>(*call.head);
    const std::optional<Stage> stage = global != nullptr ? stage_named(global->name) : std::nullopt;
    return stage && stage->takes_vector.size() == call.arguments.size() + 1;
}

bool is_atom(const Expression& expression) {
    return as<core::Local>(expression) != nullptr || as<core::Global>(expression) != nullptr;
}

class Compositions {
public:
    explicit Compositions(Rewriter& out) : out_(out) {}

    Expression* rewrite(const Expression& expression) {
        const Call call(expression);
        const std::vector<const Expression*>& arguments = call.arguments;
        if (call.is_of("Data.Function", "&") && arguments.size() == 2)
            return applied(*arguments[1], rewrite(*arguments[0]), expression);
        const bool maps_vector = call.is_of("Data.Functor", "<$>") && arguments.size() == 3 &&
                                 Call(*arguments[0]).is_of("Data.Vector", "$fFunctorVector");
        if (maps_vector) {
            return out_.call(Name::global("Data.Vector", "$fFunctorVector$fmap"),
                             {rewrite(*arguments[1]), rewrite(*arguments[2])}, expression);
        }
        if (is_composition(call) && arguments.size() == 3)
            return applied(*arguments[0], applied(*arguments[1], rewrite(*arguments[2]), untyped(*arguments[1])),
                           expression);
        std::vector<const Expression*> links;
        if (!arguments.empty()) add_links(expression, links);
        if (std::ranges::any_of(links, is_open_stage) && links.size() > 1) return expanded(links, expression);
        return out_.copy(expression, [&](const Expression& child, bool /*is_tail*/) { return rewrite(child); });
    }

private:
    static Expression untyped(const Expression& like) { return {{}, {}, like.span}; }

    Expression* applied(const Expression& function, Expression* argument, const Expression& like) {
        std::vector<const Expression*> links;
        add_links(function, links);
        for (std::size_t index = links.size(); index-- > 0;) {
            argument =
                out_.node(core::Apply{rewrite(*links[index]), {argument}}, index == 0 ? like : untyped(*links[index]));
        }
        return argument;
    }

    Expression* expanded(std::span<const Expression* const> links, const Expression& whole) {
        std::vector<core::LocalBinding> bindings;
        const auto shared = [&](const Expression& value) {
            if (is_atom(value)) return rewrite(value);
            bindings.push_back({out_.variable(), rewrite(value)});
            return out_.node(core::Local{bindings.back().variable}, value);
        };
        const core::Variable* parameter = out_.variable();
        Expression* body = out_.node(core::Local{parameter}, {});
        for (auto link = links.rbegin(); link != links.rend(); ++link) {
            const Call call(**link);
            const bool is_stage = is_open_stage(*link);
            core::Apply apply{shared(is_stage ? *call.head : **link), {}};
            for (std::size_t index = 0; is_stage && index < call.arguments.size(); ++index)
                apply.arguments.push_back(shared(*call.arguments[index]));
            apply.arguments.push_back(body);
            body = out_.node(std::move(apply), untyped(**link));
        }
        return out_.node(core::Let{std::move(bindings), out_.node(core::Lambda{{parameter}, body}, whole)}, whole);
    }

    Rewriter& out_;
};

}  // namespace

Expression* without_compositions(const Expression& expression, Rewriter& out) {
    return Compositions(out).rewrite(expression);
}

}  // namespace mc::compiler::fuse
