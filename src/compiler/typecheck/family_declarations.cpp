// The declarations of families, and their instances.
#include <algorithm>

#include "compiler/syntax/type_parts.hpp"
#include "compiler/typecheck/declarations.hpp"

namespace mc::compiler::types {
namespace {

// From 1; zero if it is not among them.
std::uint32_t parameter_number(const std::vector<ast::TypeBinder>& parameters, const ast::Ident& variable) {
    const auto found = std::ranges::find_if(
        parameters, [&](const ast::TypeBinder& binder) { return binder.variable.name == variable.name; });
    return found != parameters.end() ? static_cast<std::uint32_t>(found - parameters.begin()) + 1 : 0;
}

std::string left_side(const Equation& equation) {
    Arena scratch;
    return TypePrinter().quoted(make_application(scratch, equation.family, equation.arguments));
}

}  // namespace

void Declarations::declare_family(const ast::FamilyDeclaration& written, const ast::Module& module) {
    Family& family = environment_.declare_family(written.name.name);
    family.is_closed = written.is_closed;
    for (const ast::Ident& variable : written.determined) {
        if (const std::uint32_t number = parameter_number(written.parameters, variable))
            family.determined.push_back(number - 1);
    }
    for (const ast::ClassDeclaration& owner : module.classes) {
        if (owner.name.name != written.owner.name || written.is_data) continue;
        environment_.declare_class(owner.name.name).families.push_back(environment_.find_type(written.name.name));
        for (const ast::TypeBinder& binder : written.parameters)
            family.class_positions.push_back(parameter_number(owner.parameters, binder.variable));
    }
}

// All are converted before any is added, so that a closed family is never reduced with only some of its equations.
void Declarations::declare_equations(const ast::Module& module) {
    std::vector<const Equation*> equations;
    for (const ast::FamilyDeclaration& family : module.families) {
        for (const ast::Equation& written : family.equations) equations.push_back(convert_equation(written));
    }
    for (const ast::Equation& written : module.equations) {
        const Equation* equation = convert_equation(written);
        if (equation == nullptr) continue;
        if (equation->family->family->is_closed) {
            reporter_.error(written.span, "the closed family " + quote(equation->family->name.text.view()) +
                                              " cannot have more equations");
        } else if (written.is_default) {
            equation->family->family->default_equation = equation;
        } else {
            equations.push_back(equation);
        }
    }
    if (reporter_.has_errors()) return;
    for (const Equation* equation : equations) add_equation(equation);
}

// Null after an error.
const Equation* Declarations::convert_equation(const ast::Equation& written) {
    const TypeConstructor& family = environment_.declare_type(ast::head_name(*written.left).name);
    const std::string name = quote(family.name.text.view());
    const std::vector<ast::Type*> arguments = ast::spine_of(*written.left).arguments;
    if (family.sort != TypeConstructor::Sort::TypeFamily) {
        reporter_.error(written.span,
                        name + " is a data family, so its instances are declared with 'data' or 'newtype'");
        return nullptr;
    }
    if (arguments.size() != family.parameters.size()) {
        reporter_.error(written.left->span,
                        "an equation of " + name + " must have " + count_of(family.parameters.size(), "argument"));
        return nullptr;
    }
    auto* equation = arena_.make<Equation>();
    equation->family = &family;
    equation->variables = source_.bind(written.variables);
    equation->arguments = source_.convert(arguments);
    equation->result = source_.convert(std::vector{written.right}).front();
    equation->span = written.span;
    reject_families(equation->arguments, written.left->span);
    return equation;
}

void Declarations::add_equation(const Equation* equation) {
    const Family& family = *equation->family->family;
    const auto rival =
        family.is_closed ? family.equations.end() : std::ranges::find_if(family.equations, [&](const Equation* other) {
            return !are_compatible(*other, *equation);
        });
    if (rival != family.equations.end()) {
        reporter_.error(equation->span, "conflicting family instances for " + left_side(*equation))
            .add_hint((*rival)->span, "the other is for " + left_side(**rival));
        return;
    }
    environment_.add_equation(equation);
    interface_.equations.push_back(equation);
}

// The head is given a variable for each argument that its constructors take beyond those written.
void Declarations::declare_data_instance(const ast::DataDeclaration& data) {
    TypeConstructor& instance = environment_.declare_type(data.name.name);
    const TypeConstructor& family = environment_.declare_type(ast::head_name(*data.instance_head).name);
    if (family.sort != TypeConstructor::Sort::DataFamily) {
        reporter_.error(
            data.span, quote(family.name.text.view()) + " is a type family, so its instances are declared with 'type'");
        return;
    }
    Types arguments = source_.convert(ast::spine_of(*data.instance_head).arguments);
    reject_families(arguments, data.instance_head->span);
    const ast::Type* result = data.constructors.empty() ? nullptr : data.constructors.front().result;
    while (result != nullptr && arguments.size() < ast::spine_of(*result).arguments.size()) {
        arguments.push_back(instance.parameters.emplace_back(make_variable(arena_, Name::fresh(Symbol("t")))));
    }
    instance.instance_head = make_application(arena_, &family, arguments);
    for (const TypeConstructor* other : family.family->instances) {
        if (!could_unify({other->instance_head}, {instance.instance_head}, true)) continue;
        reporter_
            .error(data.instance_head->span,
                   "conflicting family instances for " + TypePrinter().quoted(instance.instance_head))
            .add_hint("the other is for " + TypePrinter().quoted(other->instance_head));
    }
    family.family->instances.push_back(&instance);
}

// An associated type that an instance does not define is that of the type it is derived from, or else the default.
void Declarations::supply_associated_types(const DeclaredInstance& declared) {
    const Instance& instance = *declared.instance;
    for (const TypeConstructor* constructor : instance.type_class->families) {
        const Family& family = *constructor->family;
        if (std::ranges::count(declared.syntax->associated, constructor->name.text) > 0 ||
            (declared.borrowed == nullptr && family.default_equation == nullptr))
            continue;
        auto* equation = arena_.make<Equation>(constructor, instance.variables, Types(), nullptr, instance.span);
        Types borrowed;
        for (const std::uint32_t number : family.class_positions) {
            if (number == 0) equation->variables.push_back(make_variable(arena_, Name::fresh(Symbol("t"))));
            equation->arguments.push_back(number > 0 ? instance.arguments[number - 1] : equation->variables.back());
            if (declared.borrowed != nullptr)
                borrowed.push_back(number > 0 ? spine_of(declared.borrowed).arguments[number - 1]
                                              : equation->variables.back());
        }
        if (declared.borrowed != nullptr) {
            equation->result = make_family_application(arena_, constructor, borrowed);
        } else {
            Substitution bindings;
            for (std::size_t index = 0; index < equation->arguments.size(); ++index)
                match_type(family.default_equation->arguments[index], equation->arguments[index], bindings);
            equation->result = bindings.apply(arena_, family.default_equation->result);
        }
        add_equation(equation);
    }
}

void Declarations::reject_families(const Types& arguments, const Span& span) {
    for (const Type* argument : arguments) {
        const FamilyApplication* found = find_family(argument, [](const FamilyApplication&) { return true; });
        if (found != nullptr)
            reporter_.error(span, "the type family application " + TypePrinter().quoted(found) +
                                      " cannot stand in the head of an instance");
    }
}

}  // namespace mc::compiler::types
