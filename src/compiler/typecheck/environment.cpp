#include "compiler/typecheck/environment.hpp"

#include <algorithm>

#include "compiler/syntax/builtin_names.hpp"

namespace mc::compiler::types {
namespace {

using Sort = TypeConstructor::Sort;

Name name_beside(const Name& owner, const std::string& text) { return {owner.module, Symbol(text), 0}; }

const Type* applied_to_parameters(Arena& arena, const TypeConstructor& constructor) {
    const Types arguments(constructor.parameters.begin(), constructor.parameters.end());
    return make_application(arena, &constructor, arguments);
}

DataConstructor plain_constructor(Arena& arena, const TypeConstructor& parent, const Name& name, const Types& fields) {
    DataConstructor constructor;
    constructor.name = name;
    constructor.variables = parent.parameters;
    for (const Type* type : fields) constructor.fields.push_back({type, false, Name()});
    constructor.result = applied_to_parameters(arena, parent);
    return constructor;
}

}  // namespace

Name Instance::method_name(const Method& method) const {
    return name_beside(name, name.text.str() + "$" + method.name.text.str());
}

Name Class::superclass_selector(std::size_t index) const {
    return name_beside(constructor->name, "$p" + std::to_string(index + 1) + constructor->name.text.str());
}

Name Class::default_name(const Method& method) const {
    return name_beside(constructor->name, "$dm" + method.name.text.str());
}

Environment::Environment() {
    TypeConstructor& type = declare_built_in(ast::type_kind_name(), Sort::Data, 0);
    TypeConstructor& constraint = declare_built_in(ast::constraint_kind_name(), Sort::Data, 0);
    type.own_kind = constraint.own_kind = type_kind_ = &type;
    constraint_kind_ = &constraint;
    plain_kinds_ = {&type};
    TypeConstructor& arrow = declare_built_in(ast::arrow_name(), Sort::Function, 2);
    arrow_ = &arrow;
    arrow.own_kind = function_kind(&type, function_kind(&type, &type));
    TypeConstructor& equality = declare_built_in(ast::equality_name(), Sort::Equality, 2);
    equality_ = &equality;
    equality.own_kind =
        function_type(equality.parameters.front(), function_type(equality.parameters.front(), &constraint));
    TypeConstructor& list = declare_built_in(ast::list_name(), Sort::List, 1);
    list_ = &list;
    list.own_kind = function_kind(&type, &type);
    const Type* element = list.parameters.front();
    add_constructor(list, plain_constructor(arena_, list, ast::list_name(), {}));
    add_constructor(list, plain_constructor(arena_, list, ast::cons_name(), {element, list_type(element)}));
}

TypeConstructor& Environment::declare_built_in(const Name& name, Sort sort, std::size_t parameter_count) {
    auto* constructor =
        arena_.make<TypeConstructor>(TypeConstructor{{Type::Kind::Constructor, true}, name, sort, {}, {}});
    for (std::size_t index = 0; index < parameter_count; ++index) {
        constructor->parameters.push_back(make_variable(arena_, {Symbol(), Symbol("a"), 0}));
    }
    types_[name] = constructor;
    return *constructor;
}

const TypeConstructor* Environment::declare_tuple(const Name& name, Sort sort, std::size_t size) {
    if (const auto found = types_.find(name); found != types_.end()) return found->second;
    TypeConstructor& tuple = declare_built_in(name, sort, size);
    tuple.own_kind = type_kind_;
    for (std::size_t index = 0; index < size; ++index) tuple.own_kind = function_kind(type_kind_, tuple.own_kind);
    const Types fields(tuple.parameters.begin(), tuple.parameters.end());
    add_constructor(tuple, plain_constructor(arena_, tuple, name, fields));
    return &tuple;
}

const TypeConstructor* Environment::tuple(std::size_t size) {
    return declare_tuple(ast::tuple_name(size), Sort::Tuple, size);
}

const TypeConstructor* Environment::unboxed_tuple(std::size_t size) {
    return declare_tuple(ast::unboxed_tuple_name(size), Sort::UnboxedTuple, size);
}

const TypeConstructor* Environment::find_type(const Name& name) {
    if (const auto found = types_.find(name); found != types_.end()) return found->second;
    const std::string_view text = name.text.view();
    if (!text.starts_with('(')) return nullptr;
    const auto commas = static_cast<std::size_t>(std::count(text.begin(), text.end(), ','));
    const std::size_t size = commas > 0 || name == ast::unboxed_tuple_name(1) ? commas + 1 : 0;
    return text.starts_with("(#") ? unboxed_tuple(size) : tuple(size);
}

const DataConstructor* Environment::find_constructor(const Name& name) {
    if (const auto found = constructors_.find(name); found != constructors_.end()) return found->second;
    return name.text.view().starts_with('(') ? find_type(name)->constructors.front() : nullptr;
}

const Value* Environment::find_value(const Name& name) const {
    const auto found = values_.find(name);
    return found != values_.end() ? &found->second : nullptr;
}

TypeConstructor& Environment::declare_type(const Name& name) {
    if (find_type(name) != nullptr) return *types_.at(name);
    TypeConstructor& declared = declare_built_in(name, Sort::Data, 0);
    if (ast::is_natural(name)) declared.own_kind = &declare_type(ast::builtin_name("Nat"));
    if (ast::is_symbol(name)) declared.own_kind = &declare_type(ast::builtin_name("Symbol"));
    if (ast::is_promoted(name)) {
        declared.is_poly_kinded = true;
        unsettled_promoted_.push_back(&declared);
        settle_promoted_kinds();
    }
    return declared;
}

// The kind of a promoted constructor is the type of the constructor.
void Environment::settle_promoted_kinds() {
    std::erase_if(unsettled_promoted_, [&](TypeConstructor* promoted) {
        if (const DataConstructor* constructor = find_constructor(ast::demoted_name(promoted->name)))
            promoted->own_kind = under_foralls(constructor->type);
        return promoted->own_kind != nullptr;
    });
}

Family& Environment::declare_family(const Name& name) {
    TypeConstructor& constructor = declare_type(name);
    if (constructor.family == nullptr) constructor.family = arena_.make<Family>(this);
    return *constructor.family;
}

void Environment::add_equation(const Equation* equation) {
    declare_family(equation->family->name).equations.push_back(equation);
    note_progress();
}

const Type* Environment::function_kind(const Type* parameter, const Type* result) {
    const auto position = static_cast<std::size_t>(std::ranges::find(plain_kinds_, result) - plain_kinds_.begin());
    if (parameter != type_kind_ || position == plain_kinds_.size()) return function_type(parameter, result);
    if (position + 1 == plain_kinds_.size()) plain_kinds_.push_back(function_type(parameter, result));
    return plain_kinds_[position + 1];
}

Class& Environment::declare_class(const Name& name) {
    TypeConstructor& constructor = declare_type(name);
    if (constructor.type_class == nullptr) {
        constructor.sort = Sort::Class;
        constructor.type_class = arena_.make<Class>();
        constructor.type_class->constructor = &constructor;
    }
    return *constructor.type_class;
}

const DataConstructor* Environment::add_constructor(TypeConstructor& parent, DataConstructor constructor) {
    constructor.parent = &parent;
    constructor.tag = static_cast<std::uint32_t>(parent.constructors.size());
    const Type* type = constructor.result;
    for (auto field = constructor.fields.rbegin(); field != constructor.fields.rend(); ++field) {
        type = function_type(field->type, type);
    }
    TypeVariables variables = constructor.variables;
    if (!variables.empty() && !parent.parameters.empty() && variables.front() == parent.parameters.front())
        variables = with_kind_variables(parent, variables);
    constructor.type = make_forall(arena_, std::move(variables), constructor.context, type);

    const auto* added = arena_.make<DataConstructor>(std::move(constructor));
    parent.constructors.push_back(added);
    constructors_[added->name] = added;
    return added;
}

void Environment::complete_class(TypeConstructor& constructor) {
    const Class& type_class = *constructor.type_class;
    const Type* predicate = applied_to_parameters(arena_, constructor);
    Types fields = type_class.superclasses;
    for (std::uint32_t index = 0; index < type_class.methods.size(); ++index) {
        const Method& method = type_class.methods[index];
        fields.push_back(method.type);
        const Type* type =
            make_forall(arena_, with_kind_variables(constructor, constructor.parameters), {predicate}, method.type);
        add_value(method.name, {type, &type_class, index, nullptr});
    }
    const Name name = name_beside(constructor.name, "C:" + constructor.name.text.str());
    add_constructor(constructor, plain_constructor(arena_, constructor, name, fields));
}

void Environment::add_instance(const Instance* instance) {
    const TypeConstructor* head = instance->arguments.empty() ? nullptr : head_constructor(instance->arguments.front());
    std::vector<const Instance*>& bucket = instance->type_class->constructor->type_class->instances[head];
    std::erase_if(bucket, [&](const Instance* other) { return other->name == instance->name; });
    bucket.push_back(instance);
}

const Type* Environment::function_type(const Type* parameter, const Type* result) {
    return make_application(arena_, make_application(arena_, arrow_, parameter), result);
}

}  // namespace mc::compiler::types
