// Which entries become cost centres, what they are called, and which stack each function starts on.
#include "compiler/desugar/desugarer.hpp"

namespace mc::compiler::desugaring {
namespace {

// A label spells out this many of the entries around it and leaves out the others, so that labels take linear space.
// Spans still tell the cost centres apart.
constexpr std::size_t kLongestPath = 64;

// The lambda that is all there is to a binding, as in `f = \x -> ...`.
bool is_only_a_lambda(const typed::Expression& body) {
    if (const auto* lambda = std::get_if<typed::Lambda>(&body.node)) {
        return lambda->origin == typed::Lambda::Origin::Written;
    }
    const auto* entry = std::get_if<typed::Entry>(&body.node);
    return entry != nullptr && entry->kind == typed::Entry::Kind::Pragma && is_only_a_lambda(*entry->body);
}

// Makes the calls of such a lambda show as calls of the binding. The binding's own entry is its evaluation.
void charge_calls_to(const core::CostCentre* centre, core::Expression& value, Builder& out) {
    core::Expression* function = &value;
    while (const auto* annotated = std::get_if<core::Annotated>(&function->node)) function = annotated->body;
    auto& lambda = std::get<core::Lambda>(function->node);
    lambda.runs_on = core::RunsOn::Caller;
    if (centre != nullptr) lambda.body = out.node(core::Annotated{centre, false, lambda.body}, lambda.body->type);
}

}  // namespace

core::Expression* Desugarer::translate(const typed::Entry& entry, const typed::Expression& source) {
    const Place outer = place_;
    const core::CostCentre* centre = enter(entry, source.span);
    core::Expression* body = expression(*entry.body);
    place_ = outer;
    const bool is_named = entry.kind == typed::Entry::Kind::Binding && (centre != nullptr || outer.entry_depth == 0);
    if (is_named && is_only_a_lambda(*entry.body)) charge_calls_to(centre, *body, out_);
    return centre != nullptr ? out_.node(core::Annotated{centre, true, body}, erase_.type(source.type)) : body;
}

// Moves `place_` inside the entry, and gives its cost centre if it has one.
const core::CostCentre* Desugarer::enter(const typed::Entry& entry, const Span& span) {
    const auto centre = [&](Symbol label) { return arena_.make<core::CostCentre>(label, source_.name, span); };
    if (entry.kind == typed::Entry::Kind::Pragma) return options_.for_library ? nullptr : centre(entry.label);

    const std::size_t depth = place_.entry_depth++;
    const AutomaticCostCentres mode = options_.cost_centres;
    const bool is_wanted = mode == AutomaticCostCentres::All || (mode == AutomaticCostCentres::TopLevel && depth == 0);
    if (options_.for_library || place_.is_inlined || !is_wanted) return nullptr;
    const char* separator = depth > kLongestPath ? "..." : ".";
    const Symbol label = depth == 0 ? entry.label : Symbol(place_.path.str() + separator + entry.label.str());
    if (depth < kLongestPath) place_.path = label;
    return centre(label);
}

core::RunsOn Desugarer::runs_on(const typed::Lambda& lambda, const core::Expression& body) const {
    const bool is_top_level = place_.entry_depth == 0 && !place_.is_in_lambda;
    const bool has_own_centre =
        lambda.origin == typed::Lambda::Origin::Equations && std::holds_alternative<core::Annotated>(body.node);
    const bool takes_dictionaries = lambda.origin == typed::Lambda::Origin::Dictionaries;
    return is_top_level || has_own_centre || takes_dictionaries ? core::RunsOn::Caller : core::RunsOn::Birth;
}

}  // namespace mc::compiler::desugaring
