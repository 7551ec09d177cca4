#include "compiler/typecheck/reporter.hpp"

#include <algorithm>
#include <array>
#include <unordered_map>

#include "compiler/syntax/builtin_names.hpp"
#include "compiler/typecheck/instance_lookup.hpp"
#include "compiler/typecheck/solver.hpp"

namespace mc::compiler::types {
namespace {

using Cause = Origin::Cause;

constexpr std::size_t kMostOtherUses = 2;

std::string ordinal(std::size_t position) {
    constexpr std::array kWords = {"first", "second",  "third",  "fourth", "fifth",
                                   "sixth", "seventh", "eighth", "ninth"};
    return position <= kWords.size() ? std::string("the ") + kWords[position - 1] + " argument"
                                     : "argument " + std::to_string(position);
}

std::string describe(const Site& site) {
    switch (site.kind) {
    case Site::Kind::Definition:
        return site.subject.empty() ? "in a pattern binding" : "in the definition of " + quote(site.subject);
    case Site::Kind::Argument:
        return "in " + ordinal(site.position) + " of " + (site.subject.empty() ? "a function" : quote(site.subject));
    case Site::Kind::Field: return "in the field " + quote(site.subject) + " of a record";
    case Site::Kind::Pattern: return "in a pattern";
    case Site::Kind::Condition: return "in a condition";
    case Site::Kind::Statement: return "in a statement of a 'do' block";
    }
    broken_invariant("a site has no known kind");
}

std::string arising_from(const Origin& origin) {
    switch (origin.cause) {
    case Cause::Expression: return "";
    case Cause::Use: return " arising from a use of " + quote(origin.subject);
    case Cause::Literal: return " arising from a literal";
    case Cause::Pattern: return " arising from a pattern";
    case Cause::Statement: return " arising from a 'do' statement";
    case Cause::FailablePattern: return " arising from a pattern that can fail in a 'do' block";
    case Cause::Range: return " arising from an arithmetic sequence";
    case Cause::Negation: return " arising from a negation";
    case Cause::Signature: return " arising from a type signature";
    case Cause::Superclass: return " arising from the superclasses of an instance";
    case Cause::Deriving: return " arising from deriving " + quote(origin.subject);
    }
    broken_invariant("a constraint has no known cause");
}

void explain_rigid(Diagnostic& error, const Type* type, TypePrinter& printer) {
    const auto* variable = type->as<TypeVariable>();
    if (variable == nullptr || variable->span.file.empty()) return;
    error.add_hint(variable->span,
                   printer.quoted(variable) + " is a rigid type variable, bound here: it may stand for any type");
}

std::string headline(const Type* expected, const Type* actual, const Conflict& conflict, TypePrinter& printer) {
    switch (conflict.kind) {
    case Conflict::Kind::Infinite:
        return "cannot construct the infinite type " + printer.show(conflict.left) + " ~ " +
               printer.show(conflict.right);
    case Conflict::Kind::Escape:
        return "the rigid type variable " + printer.quoted(conflict.right) + " would escape its scope";
    case Conflict::Kind::Polymorphic:
        return "cannot instantiate a type variable with the polymorphic type " + printer.quoted(conflict.right);
    case Conflict::Kind::Different:
    case Conflict::Kind::Stuck:
    case Conflict::Kind::Untouchable: break;
    }
    const std::string first = printer.quoted(expected);
    return "couldn't match expected type " + first + " with actual type " + printer.quoted(actual);
}

std::size_t arrow_count(const Type* type) {
    std::size_t count = 0;
    for (auto arrow = as_function(type); arrow; arrow = as_function(arrow->result)) ++count;
    return count;
}

bool is_stock_class(std::string_view name) {
    constexpr std::array kNames = {"Eq",   "Ord",  "Enum",    "Bounded",  "Ix",
                                   "Show", "Read", "Functor", "Foldable", "Traversable"};
    return std::find(kNames.begin(), kNames.end(), name) != kNames.end();
}

// A type of the kind `ErrorMessage`, as lines.
void add_message(const Type* message, std::vector<std::string>& lines) {
    const auto [head, parts] = spine_of(message);
    const auto* constructor = head->as<TypeConstructor>();
    const std::string_view name = constructor != nullptr ? constructor->name.text.view() : "";
    const auto* text = name == "'Text" ? resolve(parts.front())->as<TypeConstructor>() : nullptr;
    if (parts.size() == 2) {
        add_message(parts[0], lines);
        if (name == "':$$:") lines.emplace_back();
        add_message(parts[1], lines);
    } else if (text != nullptr && ast::is_symbol(text->name)) {
        lines.back() += ast::symbol_text(text->name);
    } else {
        lines.back() += TypePrinter().show(parts.empty() ? message : resolve(parts.front()));
    }
}

std::string instance_head(const Instance& instance) {
    Arena scratch;
    return TypePrinter().quoted(make_application(scratch, instance.type_class->constructor, instance.arguments));
}

}  // namespace

std::string count_of(std::size_t count, const std::string& noun) {
    return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

Diagnostic& Reporter::error(const Origin& origin, std::string message) {
    if (origin.deferral == nullptr) return error(origin.span, std::move(message));
    return origin.deferral->error.emplace(Diagnostic{origin.span, std::move(message), {}});
}

Diagnostic& Reporter::equality_error(Origin origin, std::string message) {
    if (origin.deferral != nullptr) origin.deferral = origin.deferral->outermost;
    return error(origin, std::move(message));
}

void Reporter::describe_site(Diagnostic& error, const Site* site) {
    if (site == nullptr) return;
    error.add_hint(describe(*site));
    const Site* definition = site;
    while (definition != nullptr && definition->kind != Site::Kind::Definition) definition = definition->parent;
    if (definition != nullptr && definition != site) error.add_hint(describe(*definition));
}

void Reporter::mismatch(const Type* expected, const Type* actual, const Conflict& conflict, const Origin& origin) {
    TypePrinter printer;
    Diagnostic& report = equality_error(origin, headline(expected, actual, conflict, printer));
    if (conflict.kind == Conflict::Kind::Stuck) {
        report.add_hint("no equation reduces " + printer.quoted(resolve(conflict.left)->kind == Type::Kind::Family
                                                                    ? conflict.left
                                                                    : conflict.right));
    } else if (conflict.kind != Conflict::Kind::Different) {
        report.add_hint("expected type " + printer.quoted(expected) + ", actual type " + printer.quoted(actual));
    } else if (printer.show(conflict.left) != printer.show(expected) ||
               printer.show(conflict.right) != printer.show(actual)) {
        report.add_hint(printer.quoted(conflict.left) + " is not " + printer.quoted(conflict.right));
    }
    if (origin.cause == Cause::Use && arrow_count(actual) > arrow_count(expected)) {
        report.add_hint(quote(origin.subject) + " may be applied to too few arguments");
    }
    describe_site(report, origin.site);
    if (conflict.kind == Conflict::Kind::Infinite) return;
    explain_rigid(report, conflict.left, printer);
    explain_rigid(report, conflict.right, printer);
}

bool Reporter::custom_error(const Type* type, const Origin& origin) {
    const FamilyApplication* found = find_family(type, [](const FamilyApplication& part) {
        return part.constructor->name == Name::global("GHC.TypeLits", "TypeError");
    });
    if (found == nullptr) return false;
    std::vector<std::string> lines(1);
    add_message(found->arguments.front(), lines);
    Diagnostic& report = error(origin, lines.front());
    for (const std::string& line : std::span(lines).subspan(1)) report.add_hint(line);
    describe_site(report, origin.site);
    return true;
}

void Reporter::unsolved(const Wanted& wanted) {
    TypePrinter printer;
    const std::string predicate = printer.quoted(wanted.predicate);
    const bool is_deferred = wanted.origin.deferral != nullptr;
    if (!is_deferred && !reported_predicates_.emplace(wanted.origin.span.first.line, predicate).second) return;
    const Class* type_class = class_of(wanted.predicate);
    InstanceChoice choice;
    if (type_class != nullptr) choice = choose_instance(*type_class, spine_of(wanted.predicate).arguments);
    const bool overlaps = !choice.rivals.empty();
    Diagnostic& report = error(wanted.origin, (overlaps ? "overlapping instances for " : "no instance for ") +
                                                  predicate + arising_from(wanted.origin));
    const Evidence* root = wanted.evidence;
    while (root->goal != nullptr) root = root->goal;
    if (root != wanted.evidence) report.add_hint("it is needed for " + printer.quoted(root->predicate));
    describe_site(report, wanted.origin.site);
    if (!overlaps) return suggest_instance(report, wanted, printer);
    report.add_hint(choice.instance->span, instance_head(*choice.instance) + " matches");
    for (const Instance* rival : choice.rivals) report.add_hint(rival->span, "so may " + instance_head(*rival));
    report.add_hint("an {-# OVERLAPPING #-} pragma on the more specific instance prefers it, once the types are known");
}

void Reporter::suggest_instance(Diagnostic& error, const Wanted& wanted, TypePrinter& printer) const {
    const auto [head, arguments] = spine_of(wanted.predicate);
    const auto* type_class = head->as<TypeConstructor>();
    if (type_class == nullptr || arguments.empty()) return;
    const std::string name = type_class->name.text.str();
    const Type* subject = arguments.back();
    const TypeConstructor* constructor = head_constructor(subject);
    if (type_class->name == ast::implicit_class_name()) {
        error.add_hint("bind it with 'let', or add it to the context of the enclosing signature");
    } else if (type_class->name == Name::global("Data.Coerce", "Coercible")) {
        error.add_hint("the two types may differ only by newtypes, in places that the roles of their parameters allow");
    } else if (type_class->type_class == nullptr) {
        error.add_hint("import " + quote(type_class->name.module.view()) + ", which declares the class");
    } else if (const auto* variable = head_of(subject)->as<TypeVariable>()) {
        const std::string predicate = printer.quoted(wanted.predicate);
        if (wanted.origin.cause == Cause::Deriving) {
            error.add_hint("write a standalone 'deriving instance' with " + predicate + " in its context");
        } else {
            error.add_hint(variable->span,
                           "add " + predicate + " to the context where " + printer.quoted(variable) + " is bound");
        }
    } else if (as_function(subject)) {
        error.add_hint("a function may be applied to too few arguments, or a value to too many");
    } else if (name == "Num" && wanted.origin.cause == Cause::Literal) {
        error.add_hint("a number is written where " + printer.quoted(subject) + " is expected");
    } else if (constructor != nullptr && constructor->name.module == module_) {
        const std::string type = quote(constructor->name.text.view());
        error.add_hint(is_stock_class(name) ? "add 'deriving " + name + "' to the declaration of " + type
                                            : "declare an instance of " + quote(name) + " for " + type);
    } else if (name == "Fractional" || name == "Floating" || name == "RealFrac") {
        error.add_hint("convert a whole number with 'fromIntegral', or divide it with 'div'");
    } else if (name == "Integral") {
        error.add_hint("convert a fraction with 'round' or 'floor', or divide it with '/'");
    }
}

void Reporter::endless_search(const Wanted& wanted, std::uint32_t limit) {
    if (std::exchange(has_given_up_, true)) return;
    const Evidence* root = wanted.evidence;
    while (root->goal != nullptr) root = root->goal;
    Diagnostic& report = error(wanted.origin.span,
                               "the search for an instance " + TypePrinter().quoted(root->predicate) +
                                   arising_from(wanted.origin) + " goes more than " + std::to_string(limit) + " deep");
    if (const Instance* instance = wanted.evidence->goal->instance)
        report.add_hint(instance->span, "this instance's context may ask for ever larger types");
}

bool Reporter::is_ambiguous(const Wanted& wanted) {
    if (free_parts(wanted.predicate).unknowns.empty()) return false;
    const Class* type_class = class_of(wanted.predicate);
    const Types arguments = spine_of(wanted.predicate).arguments;
    if (type_class != nullptr && type_class->constructor->name == ast::implicit_class_name()) return false;
    const auto is_unknown = [](const Type* type) {
        return head_of(type)->kind == Type::Kind::Unknown || head_of(type)->kind == Type::Kind::Family;
    };
    if (type_class == nullptr || std::all_of(arguments.begin(), arguments.end(), is_unknown)) return true;
    const std::vector<const Instance*> possible = possible_instances(*type_class, arguments);
    return !possible.empty() && (type_class->dependencies.empty() || free_parts(arguments).variables.empty());
}

void Reporter::ambiguities(const std::vector<Wanted>& constraints) {
    if (has_errors()) return;
    std::unordered_map<const Unknown*, std::vector<const Wanted*>> uses;
    std::vector<const Unknown*> unknowns;
    for (const Wanted& wanted : constraints) {
        const Unknown* unknown = free_parts(wanted.predicate).unknowns.front();
        if (!uses.contains(unknown)) unknowns.push_back(unknown);
        uses[unknown].push_back(&wanted);
    }
    for (const Unknown* unknown : unknowns) {
        const std::vector<const Wanted*>& all = uses[unknown];
        TypePrinter printer;
        const auto need = [&](const Wanted& use) { return printer.quoted(use.predicate) + arising_from(use.origin); };
        const std::string name = printer.quoted(unknown);
        const auto report_at = [&](const Wanted& use) -> Diagnostic& {
            return error(use.origin, "ambiguous type variable " + name + " in " + need(use));
        };
        if (std::ranges::any_of(all, [](const Wanted* use) { return use->origin.deferral != nullptr; })) {
            for (const Wanted* use : all) report_at(*use);
            continue;
        }
        Diagnostic& report = report_at(*all.front());
        describe_site(report, all.front()->origin.site);
        for (const Wanted* other : std::span(all).subspan(1, std::min(kMostOtherUses, all.size() - 1))) {
            report.add_hint(other->origin.span, "it is also in " + need(*other));
        }
        report.add_hint("add a type annotation to say what " + name + " should be");
    }
}

void Reporter::deliver(Diagnostics& diagnostics) const {
    std::vector<Diagnostic> sorted(errors_.errors().begin(), errors_.errors().end());
    std::stable_sort(sorted.begin(), sorted.end(),
                     [](const Diagnostic& a, const Diagnostic& b) { return a.span.first < b.span.first; });
    for (Diagnostic& report : sorted) {
        diagnostics.error(report.span, std::move(report.message)).hints = std::move(report.hints);
    }
}

}  // namespace mc::compiler::types
