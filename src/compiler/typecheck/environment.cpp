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
    arrow_ = &declare_built_in(ast::arrow_name(), Sort::Function, 2);
    equality_ = &declare_built_in(ast::equality_name(), Sort::Equality, 2);
    TypeConstructor& list = declare_built_in(ast::list_name(), Sort::List, 1);
    list_ = &list;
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
    return find_type(name) != nullptr ? *types_.at(name) : declare_built_in(name, Sort::Data, 0);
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
    constructor.type = make_forall(arena_, constructor.variables, constructor.context, type);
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
        const Type* type = make_forall(arena_, constructor.parameters, {predicate}, method.type);
        add_value(method.name, {type, &type_class, index, nullptr});
    }
    const Name name = name_beside(constructor.name, "C:" + constructor.name.text.str());
    add_constructor(constructor, plain_constructor(arena_, constructor, name, fields));
}

void Environment::add_instance(const Instance* instance) {
    const TypeConstructor* head = instance->arguments.empty() ? nullptr : head_constructor(instance->arguments.front());
    instance->type_class->constructor->type_class->instances[head].push_back(instance);
}

const Type* Environment::function_type(const Type* parameter, const Type* result) {
    return make_application(arena_, make_application(arena_, arrow_, parameter), result);
}

}  // namespace mc::compiler::types
