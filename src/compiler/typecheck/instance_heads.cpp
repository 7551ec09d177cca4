// The heads of instances: their names, and whether they may stand beside the others.
#include <algorithm>

#include "compiler/typecheck/declarations.hpp"
#include "compiler/typecheck/instance_lookup.hpp"

namespace mc::compiler::types {
namespace {

bool covers(const Instance& general, const Instance& specific) {
    Substitution bindings;
    return instance_matches(general, specific.arguments, bindings);
}

// Whether the two agree on what determines but could never agree on what is determined.
bool breaks_dependency(const Dependency& dependency, const Instance& first, const Instance& second) {
    Types left;
    Types right;
    const auto could_agree_on = [&](const std::vector<std::uint32_t>& positions) {
        for (const std::uint32_t position : positions) {
            left.push_back(first.arguments[position]);
            right.push_back(second.arguments[position]);
        }
        return could_unify(left, right, true);
    };
    return could_agree_on(dependency.determining) && !could_agree_on(dependency.determined);
}

}  // namespace

DeclaredInstance Declarations::declare_instance(const ast::InstanceDeclaration& written, const ast::Module& module) {
    auto* instance = arena_.make<Instance>();
    instance->type_class = &environment_.declare_class(written.type_class.name);
    instance->variables = source_.bind(written.variables);
    instance->context = source_.convert_context(written.context);
    instance->arguments = source_.convert(written.arguments);
    instance->span = written.span;
    instance->name = instance_name(*instance, module.name);

    using ast::Overlap;
    const bool overlaps_freely = written.overlap == Overlap::Overlaps || written.overlap == Overlap::Incoherent ||
                                 module.extensions.has(Extension::OverlappingInstances) ||
                                 module.extensions.has(Extension::IncoherentInstances);
    instance->may_overlap = overlaps_freely || written.overlap == Overlap::Overlapping;
    instance->may_be_overlapped = overlaps_freely || written.overlap == Overlap::Overlappable;

    instance->is_incoherent = written.overlap == Overlap::Incoherent;

    const TypeConstructor* type_class = instance->type_class->constructor;
    reject_families(instance->arguments, written.span);
    if (type_class == known_.typeable || type_class == known_.has_call_stack || type_class == known_.coercible ||
        type_class == known_.implicit || type_class == known_.known_natural || type_class == known_.known_symbol) {
        reporter_.error(written.span, "the class " + quote(type_class->name.text.view()) +
                                          " cannot have instances: the compiler provides them");
    }
    reject_clashes(*instance);
    environment_.add_instance(instance);
    interface_.instances.push_back(instance);
    if (written.via != nullptr) {
        Types arguments = instance->arguments;
        arguments.back() = source_.convert(*written.via);
        return {&written, instance, make_application(arena_, type_class, arguments)};
    }
    const bool borrows = written.derived_by == ast::DerivingStrategy::Newtype;
    return {&written, instance, borrows ? borrowed_constraint(*instance) : nullptr};
}

Name Declarations::instance_name(const Instance& instance, Symbol module) {
    std::string stem = "$f" + instance.type_class->constructor->name.text.str();
    for (const Type* argument : instance.arguments) {
        const TypeConstructor* head = head_constructor(argument);
        stem += head != nullptr ? head->name.text.str() : "_";
    }
    Symbol text(stem);
    if (instance_names_.contains(text)) text = Symbol(stem + "." + std::to_string(instance_names_.size()));
    instance_names_.insert(text);
    return {module, text, 0};
}

void Declarations::reject_clashes(const Instance& instance) {
    const auto report = [&](const std::string& what, const Instance& other) {
        TypePrinter printer;
        reporter_.error(instance.span, what + printer.quoted(head_predicate(arena_, instance)))
            .add_hint(other.span, "the other instance, " + printer.quoted(head_predicate(arena_, other)) + ", is in " +
                                      quote(other.name.module.view()));
    };
    const Class& type_class = *instance.type_class;
    for (const Instance* other : possible_instances(type_class, instance.arguments)) {
        if (other->name != instance.name && covers(instance, *other) && covers(*other, instance))
            return report("duplicate instance declarations for ", *other);
    }
    for (const Dependency& dependency : type_class.dependencies) {
        for (const auto& [head, others] : type_class.instances) {
            for (const Instance* other : others) {
                if (!breaks_dependency(dependency, instance, *other)) continue;
                return report("a functional dependency conflicts with the instance ", *other);
            }
        }
    }
}

// `newtype T a b = T (R a b)` takes `C (T a)` from `C (R a)`.
const Type* Declarations::borrowed_constraint(const Instance& instance) {
    const Spine spine = spine_of(instance.arguments.back());
    const Types& given = spine.arguments;
    const DataConstructor& constructor = *data_declaration_of(spine)->constructors.front();
    Types parameters = spine_of(constructor.result).arguments;
    const Type* representation = constructor.fields.front().type;
    for (; parameters.size() > given.size(); parameters.pop_back()) {
        const auto* last = resolve(parameters.back())->as<TypeVariable>();
        const auto* application = resolve(representation)->as<Application>();
        if (application == nullptr || resolve(application->argument) != last || mentions(application->function, last)) {
            TypePrinter printer;
            reporter_.error(instance.span, "cannot derive " + printer.quoted(head_predicate(arena_, instance)) +
                                               ": the representation " +
                                               printer.quoted(constructor.fields.front().type) +
                                               " does not end with just the newtype's last parameter");
            return nullptr;
        }
        representation = application->function;
    }
    Substitution bindings;
    for (std::size_t index = 0; index < parameters.size(); ++index)
        match_type(parameters[index], given[index], bindings);
    Types arguments = instance.arguments;
    arguments.back() = bindings.apply(arena_, representation);
    return make_application(arena_, instance.type_class->constructor, arguments);
}

}  // namespace mc::compiler::types
