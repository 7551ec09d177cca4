// There is no backtracking. A package is chosen when it is first needed, by the bounds seen so far. If a later bound
// rules it out and another would do, the search starts again with that bound known, so it ends.
#include "compiler/project/solver.hpp"

#include <algorithm>
#include <set>

#include "compiler/project/bundled.hpp"

namespace mc::compiler::project {
namespace {

constexpr std::size_t kMostAutomaticFlags = 10;

bool is_set_by(const Project& project, const Package& package, const std::string& flag) {
    return std::ranges::any_of(project.scopes_of(package), [&](const std::string& scope) {
        return project.flags.contains(scope) && project.flags.at(scope).contains(flag);
    });
}

Version version_of(const BundledPackage& bundled) { return parse_version(bundled.version).value_or(Version()); }

class Solver {
public:
    Solver(const Project& project, const Package& root, const Field& program, Catalogue& catalogue)
        : project_(project), root_(root), program_(program), catalogue_(catalogue) {
        for (const Dependency& constraint : project.constraints)
            bounds_[constraint.package][constraint.range] = {constraint};
    }

    Solution run() {
        do {
            must_restart_ = false;
            solution_.clear();
            visited_.clear();
            missing_.clear();
            solution_[root_.name] = configured(root_).choice;
            visit(root_, program_);
        } while (must_restart_);
        if (!missing_.empty()) report_missing();
        return solution_;
    }

private:
    struct Bound {
        Dependency dependency;
        // Stated by the project. The bounds in a released package are often relaxed later, outside its archive.
        bool is_firm = false;
    };

    struct Configured {
        Choice choice;
        std::size_t unmet = 0;  // How many of its dependencies have no version within their bounds.
    };

    void visit(const Package& package, const Field& section) {
        if (!visited_.insert(&section).second) return;
        const std::vector<Dependency> dependencies =
            package.dependencies(package.component(section, solution_.at(package.name).flags));
        const bool is_own = project_.owns(package);
        for (const Dependency& dependency : dependencies) {
            const auto [bound, is_new] = bounds_[dependency.package].try_emplace(dependency.range, Bound{dependency});
            bound->second.is_firm |= is_own && !project_.relaxes_bounds;
            const bool is_newly_shared = !is_own && needed_by_packages_.insert(dependency.package).second;
            if (is_new || is_newly_shared) reconsider(dependency.package);
        }
        for (const Dependency& dependency : dependencies) {
            if (!must_restart_) require(dependency, package);
        }
    }

    void reconsider(const std::string& name) {
        const auto chosen = solution_.find(name);
        if (chosen == solution_.end() || name == root_.name) return;
        const std::optional<Choice> now = choose(name);
        must_restart_ |= !now || now->package != chosen->second.package;
    }

    void require(const Dependency& dependency, const Package& user) {
        if (!solution_.contains(dependency.package)) {
            const std::optional<Choice> choice = choose(dependency.package);
            if (!choice) {
                missing_[dependency.package].insert(user.name);
                return;
            }
            solution_[dependency.package] = *choice;
        }
        const Package* package = solution_.at(dependency.package).package;
        if (package == nullptr) return;
        for (const std::string& name : dependency.libraries) {
            const Field* library = package->library(name);
            if (library == nullptr) {
                project_error(dependency.span, "the package " + quote(package->name) + " has no library" +
                                                   (name == package->name ? "" : " named " + quote(name)));
            }
            visit(*package, *library);
        }
    }

    // Where ours can be replaced, it is by one that the user gave. Cabal's copy replaces it only for the sake of other
    // packages, which tend to use the parts that ours lacks; and our vector has a PrimMonad of its own, not
    // primitive's.
    std::vector<Catalogue::Candidate*> sources_of(const std::string& name) {
        const BundledPackage* bundled = find_bundled(name);
        std::vector<Catalogue::Candidate*> usable;
        for (Catalogue::Candidate& candidate : catalogue_.candidates(name)) {
            const bool is_own = candidate.package != nullptr && project_.owns(*candidate.package);
            const bool is_wanted = !candidate.is_downloaded || needed_by_packages_.contains(name) ||
                                   (name == "vector" && bounds_.contains("primitive"));
            if (bundled == nullptr || is_own || (bundled->is_replaceable && is_wanted)) usable.push_back(&candidate);
        }
        return usable;
    }

    std::optional<Choice> choose(const std::string& name) {
        std::optional<Choice> best;
        std::pair<std::size_t, std::size_t> least_faults;
        for (Catalogue::Candidate* candidate : sources_of(name)) {
            std::size_t broken = 0;
            bool is_excluded = false;
            for (const auto& [range, bound] : bounds_[name]) {
                if (bound.dependency.allows(candidate->version)) continue;
                ++broken;
                is_excluded |= bound.is_firm;
            }
            if (is_excluded || (best && broken > least_faults.first)) continue;
            const Configured found = configured(catalogue_.open(*candidate));
            const std::pair faults(broken, found.unmet);
            if (best && faults >= least_faults) continue;
            best = found.choice;
            least_faults = faults;
            if (broken + found.unmet == 0) break;
        }
        const BundledPackage* bundled = find_bundled(name);
        if (!best && bundled != nullptr) return Choice{nullptr, version_of(*bundled)};
        return best;
    }

    bool can_be_met(const Dependency& dependency) {
        const BundledPackage* bundled = find_bundled(dependency.package);
        return (bundled != nullptr && dependency.allows(version_of(*bundled))) ||
               std::ranges::any_of(sources_of(dependency.package),
                                   [&](const auto* candidate) { return dependency.allows(candidate->version); });
    }

    // A missing package weighs more than all the bounds, since a bound may only be out of date.
    std::size_t count_unmet(const Package& package, const Flags& flags) {
        constexpr std::size_t kWeightOfMissing = 1000;
        std::size_t count = 0;
        for (const Field& section : package.fields) {
            if (!section.is_section || (section.name != "library" && &section != &program_)) continue;
            for (const Dependency& dependency : package.dependencies(package.component(section, flags))) {
                if (dependency.package == package.name || can_be_met(dependency)) continue;
                const bool is_missing =
                    find_bundled(dependency.package) == nullptr && sources_of(dependency.package).empty();
                count += is_missing ? kWeightOfMissing : 1;
            }
        }
        return count;
    }

    // As in Cabal, a flag that is not manual is flipped if that lets more dependencies be met.
    Configured configured(const Package& package) {
        const Flags initial = initial_flags(project_, package);
        std::vector<std::string> automatic;
        for (const Flag& flag : package.flags) {
            const bool is_free = !flag.is_manual && !is_set_by(project_, package, flag.name);
            if (is_free && automatic.size() < kMostAutomaticFlags) automatic.push_back(flag.name);
        }
        Configured best{{&package, package.version, initial}, count_unmet(package, initial)};
        for (std::size_t flips = 1; best.unmet > 0 && flips < std::size_t{1} << automatic.size(); ++flips) {
            Flags flags = initial;
            for (std::size_t index = 0; index < automatic.size(); ++index) {
                if ((flips >> index & 1) != 0) flags[automatic[index]] = !flags[automatic[index]];
            }
            const std::size_t unmet = count_unmet(package, flags);
            if (unmet < best.unmet) best = {{&package, package.version, flags}, unmet};
        }
        return best;
    }

    // All its bounds as one, as in `aeson >=2 && <3`.
    std::string with_bounds(const std::string& name) {
        std::string ranges;
        for (const auto& [range, bound] : bounds_[name]) {
            if (range.empty()) continue;
            const bool needs_brackets = range.find("||") != std::string::npos;
            ranges.append(ranges.empty() ? " " : " && ").append(needs_brackets ? "(" + range + ")" : range);
        }
        return name + ranges;
    }

    [[noreturn]] void report_missing() {
        std::string message = "the project needs packages that are not on this machine:";
        std::string targets;
        for (const auto& [name, users] : missing_) {
            const std::string target = with_bounds(name);
            targets += " " + (target == name ? name : quote(target));
            message += "\n    " + target + ", for";
            for (const std::string& user : users) message += (user == *users.begin() ? " " : " and ") + user;
            for (const auto* other : sources_of(name)) message += "; " + show_version(other->version) + " will not do";
        }
        Diagnostic error{{}, message, {}};
        error.add_hint("this gets them, with what they need in turn: cabal fetch" + targets);
        error.add_hint("or unpack them in a folder, as 'cabal get -d DIR NAME' does, and add --packages DIR");
        throw ProjectError{std::move(error)};
    }

    const Project& project_;
    const Package& root_;
    const Field& program_;
    Catalogue& catalogue_;

    // These two outlast a restart.
    std::map<std::string, std::map<std::string, Bound>> bounds_;  // By package and range.
    std::set<std::string> needed_by_packages_;                    // By some that is not the project's own.

    bool must_restart_ = false;
    Solution solution_;
    std::set<const Field*> visited_;
    std::map<std::string, std::set<std::string>> missing_;  // With the packages that need each.
};

}  // namespace

Flags initial_flags(const Project& project, const Package& package) {
    Flags flags;
    for (const Flag& flag : package.flags) {
        // What such a flag adds to a dependency is of use only in a splice.
        const bool is_for_splices = flag.name == "templatehaskell" || flag.name == "template-haskell";
        flags[flag.name] = flag.is_on && (!is_for_splices || project.owns(package));
        for (const std::string& scope : project.scopes_of(package)) {
            const auto set = project.flags.find(scope);
            if (set != project.flags.end() && set->second.contains(flag.name))
                flags[flag.name] = set->second.at(flag.name);
        }
    }
    return flags;
}

Solution solve(const Project& project, const Package& package, const Field& program, Catalogue& catalogue) {
    return Solver(project, package, program, catalogue).run();
}

}  // namespace mc::compiler::project
