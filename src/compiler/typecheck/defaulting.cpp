// Chooses types for ambiguous unknowns, by section 4.3.4 of the Haskell 2010 report.
#include <algorithm>
#include <array>
#include <unordered_map>

#include "compiler/typecheck/instance_lookup.hpp"
#include "compiler/typecheck/solver.hpp"

namespace mc::compiler::types {
namespace {

using namespace std::string_view_literals;

constexpr std::array kNumericClasses = {"GHC.Num.Num"sv,
                                        "GHC.Real.Real"sv,
                                        "GHC.Real.Integral"sv,
                                        "GHC.Real.Fractional"sv,
                                        "GHC.Real.RealFrac"sv,
                                        "GHC.Float.Class.Floating"sv,
                                        "GHC.Float.Class.RealFloat"sv};
// Under ExtendedDefaultRules one of these is reason enough to default.
constexpr std::array kInteractiveClasses = {"GHC.Classes.Eq"sv, "GHC.Classes.Ord"sv, "GHC.Show.Show"sv,
                                            "Data.Foldable.Foldable"sv, "Data.Traversable.Traversable"sv};
constexpr std::array kOtherStandardClasses = {"GHC.Enum.Enum"sv, "GHC.Enum.Bounded"sv, "GHC.Read.Read"sv,
                                              "GHC.Ix.Ix"sv};

// What is asked of one unknown.
struct Demands {
    const Unknown* unknown;
    std::vector<const Class*> classes = {};  // Those applied to the unknown alone.
    bool is_in_other_constraint = false;
};

std::vector<Demands> gather_demands(const std::vector<Wanted>& constraints, const Known& known) {
    std::vector<Demands> demands;
    std::unordered_map<const Unknown*, std::size_t> positions;
    for (const Wanted& wanted : constraints) {
        if (head_of(wanted.predicate) == known.has_kind) continue;
        const Class* type_class = class_of(wanted.predicate);
        const Types arguments = spine_of(wanted.predicate).arguments;
        for (const Unknown* unknown : free_parts(wanted.predicate).unknowns) {
            const auto [position, is_new] = positions.try_emplace(unknown, demands.size());
            if (is_new) demands.push_back({unknown});
            Demands& own = demands[position->second];
            if (type_class == nullptr || arguments.size() != 1 || resolve(arguments.front()) != unknown) {
                own.is_in_other_constraint = true;
            } else if (std::find(own.classes.begin(), own.classes.end(), type_class) == own.classes.end()) {
                own.classes.push_back(type_class);
            }
        }
    }
    return demands;
}

bool is_defaultable(const Demands& demands, const DefaultingRules& rules, const Known& known) {
    bool has_reason = false;
    bool is_all_standard = !demands.is_in_other_constraint;
    for (const Class* type_class : demands.classes) {
        const std::string name = type_class->constructor->name.qualified();
        const auto is_among = [&](const auto& names) { return std::count(names.begin(), names.end(), name) > 0; };
        const bool is_numeric =
            is_among(kNumericClasses) || (rules.overloads_strings && type_class->constructor == known.is_string);
        const bool is_interactive = is_among(kInteractiveClasses);
        has_reason = has_reason || is_numeric || (rules.is_extended && is_interactive);
        is_all_standard = is_all_standard && (is_numeric || is_interactive || is_among(kOtherStandardClasses));
    }
    return has_reason && (is_all_standard || rules.is_extended);
}

}  // namespace

bool Solver::apply_defaults(const DefaultingRules& rules) {
    bool has_defaulted = false;
    for (const Demands& demands : gather_demands(wanted_, known_)) {
        if (!is_defaultable(demands, rules, known_)) continue;
        for (const Type* candidate : rules.candidates) {
            const auto has_instance = [&](const Class* type_class) {
                return choose_instance(*type_class, {candidate}).instance != nullptr;
            };
            if (!std::all_of(demands.classes.begin(), demands.classes.end(), has_instance)) continue;
            set_solution(*demands.unknown, candidate);
            has_defaulted = true;
            break;
        }
    }
    return has_defaulted;
}

}  // namespace mc::compiler::types
