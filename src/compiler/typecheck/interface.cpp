// The byte form of a module's interface.
//
// Each part of a type is written once and numbered as it is finished; later mentions give the number. That keeps the
// identity of variables, and interns each constructor's name once for the module.
#include "bytecode/archive.hpp"
#include "compiler/typecheck/environment.hpp"

namespace mc::compiler::types {
namespace {

// Codes from `FirstNumbered` up refer to parts already written.
enum class PartCode : std::uint8_t {
    Absent,
    Unit,
    Constructor,
    Application,
    Variable,
    Forall,
    Alias,
    Family,
    AnnotatedVariable,
    FirstNumbered
};

constexpr auto kFirstNumberedPart = static_cast<std::uint64_t>(PartCode::FirstNumbered);

class InterfaceWriter {
public:
    void declaration(const TypeConstructor& constructor) {
        writer_(constructor.name, constructor.sort);
        types(constructor.parameters);
        type(constructor.expansion);
        type(constructor.instance_head);
        type(constructor.own_kind);
        types(constructor.kind_variables);
        writer_(constructor.is_poly_kinded, constructor.roles, constructor.family != nullptr);
        if (constructor.family != nullptr) family(*constructor.family);
        if (constructor.type_class != nullptr) return class_members(*constructor.type_class);
        writer_(constructor.constructors.size());
        for (const DataConstructor* member : constructor.constructors) data_constructor(*member);
    }

    void instance(const Instance& instance) {
        writer_(instance.name, instance.type_class->constructor->name);
        types(instance.variables);
        types(instance.context);
        types(instance.arguments);
        writer_(instance.may_overlap, instance.may_be_overlapped, instance.is_incoherent, instance.span);
    }

    void equation(const Equation& equation) {
        type(equation.family);
        types(equation.variables);
        types(equation.arguments);
        type(equation.result);
        writer_(equation.span);
    }

    void value(const Name& name, const Value& value) {
        writer_(name);
        type(value.type);
        type(value.field_of);
    }

    void count(std::size_t count) { writer_(count); }
    std::string take() { return writer_.take(); }

private:
    void family(const Family& family) {
        writer_(family.is_closed, family.determined, family.class_positions, family.default_equation != nullptr);
        if (family.default_equation != nullptr) equation(*family.default_equation);
    }

    void class_members(const Class& type_class) {
        types(type_class.families);
        types(type_class.superclasses);
        writer_(type_class.dependencies, type_class.methods.size());
        for (const Method& method : type_class.methods) {
            writer_(method.name);
            type(method.type);
            type(method.default_type);
        }
    }

    void data_constructor(const DataConstructor& constructor) {
        writer_(constructor.name);
        types(constructor.variables);
        types(constructor.context);
        writer_(constructor.fields.size());
        for (const Field& field : constructor.fields) {
            type(field.type);
            writer_(field.is_strict, field.label);
        }
        type(constructor.result);
    }

    template <class Node>
    void types(const std::vector<const Node*>& list) {
        writer_(list.size());
        for (const Type* item : list) type(item);
    }

    void type(const Type* type) {
        if (type == nullptr) return writer_(PartCode::Absent);
        type = follow_solutions(type);
        if (type->kind == Type::Kind::Unknown) return writer_(PartCode::Unit);  // Nothing constrains it.
        if (const auto found = numbers_.find(type); found != numbers_.end()) return writer_(found->second);
        new_part(*type);
        numbers_.emplace(type, kFirstNumberedPart + numbers_.size());
    }

    void new_part(const Type& part) {
        if (const auto* constructor = part.as<TypeConstructor>()) {
            writer_(PartCode::Constructor, constructor->name);
        } else if (const auto* variable = part.as<TypeVariable>()) {
            const bool is_plain = variable->own_kind == nullptr && !variable->is_inferred;
            writer_(is_plain ? PartCode::Variable : PartCode::AnnotatedVariable, variable->name.text);
            if (is_plain) return;
            writer_(variable->is_inferred);
            type(variable->own_kind);
        } else if (const auto* family = part.as<FamilyApplication>()) {
            writer_(PartCode::Family);
            type(family->constructor);
            types(family->arguments);
        } else if (const auto* application = part.as<Application>()) {
            writer_(PartCode::Application);
            type(application->function);
            type(application->argument);
        } else if (const auto* alias = part.as<Alias>()) {
            writer_(PartCode::Alias);
            type(alias->written);
            type(alias->expansion);
        } else if (const auto* forall = part.as<Forall>()) {
            writer_(PartCode::Forall);
            types(forall->variables);
            types(forall->context);
            type(forall->body);
        }
    }

    bytecode::Writer writer_;
    std::unordered_map<const Type*, std::uint64_t> numbers_;
};

class InterfaceReader {
public:
    InterfaceReader(Environment& environment, std::string_view bytes)
        : environment_(environment), arena_(environment.arena()), reader_(bytes) {}

    void declaration() {
        TypeConstructor& constructor = environment_.declare_type(reader_.read<Name>());
        reader_(constructor.sort);
        constructor.constructors.clear();  // A boot file may have declared some.
        constructor.parameters = types<TypeVariable>();
        constructor.expansion = type();
        constructor.instance_head = type();
        constructor.own_kind = type();
        constructor.kind_variables = types<TypeVariable>();
        reader_(constructor.is_poly_kinded, constructor.roles);
        if (reader_.read<bool>()) family(environment_.declare_family(constructor.name));
        if (constructor.instance_head != nullptr)
            environment_.declare_family(head_constructor(constructor.instance_head)->name)
                .instances.push_back(&constructor);
        if (constructor.sort == TypeConstructor::Sort::Class) {
            class_members(environment_.declare_class(constructor.name));
            return environment_.complete_class(constructor);
        }
        for (std::size_t left = count(); left > 0; --left)
            environment_.add_constructor(constructor, data_constructor());
    }

    void instance() {
        auto* instance = arena_.make<Instance>();
        reader_(instance->name);
        instance->type_class = &environment_.declare_class(reader_.read<Name>());
        instance->variables = types<TypeVariable>();
        instance->context = types<Type>();
        instance->arguments = types<Type>();
        reader_(instance->may_overlap, instance->may_be_overlapped, instance->is_incoherent, instance->span);
        environment_.add_instance(instance);
    }

    const Equation* equation() {
        auto* equation = arena_.make<Equation>();
        equation->family = type()->as<TypeConstructor>();
        equation->variables = types<TypeVariable>();
        equation->arguments = types<Type>();
        equation->result = type();
        reader_(equation->span);
        return equation;
    }

    void value() {
        const auto name = reader_.read<Name>();
        Value value;
        value.type = type();
        value.field_of = static_cast<const TypeConstructor*>(type());
        environment_.add_value(name, value);
    }

    std::size_t count() { return reader_.number(); }

private:
    void family(Family& family) {
        reader_(family.is_closed, family.determined, family.class_positions);
        if (reader_.read<bool>()) family.default_equation = equation();
    }

    void class_members(Class& type_class) {
        type_class.families = types<TypeConstructor>();
        type_class.superclasses = types<Type>();
        reader_(type_class.dependencies);
        type_class.methods.resize(count());
        for (Method& method : type_class.methods) {
            reader_(method.name);
            method.type = type();
            method.default_type = type();
        }
    }

    DataConstructor data_constructor() {
        DataConstructor constructor;
        reader_(constructor.name);
        constructor.variables = types<TypeVariable>();
        constructor.context = types<Type>();
        constructor.fields.resize(count());
        for (Field& field : constructor.fields) {
            field.type = type();
            reader_(field.is_strict, field.label);
        }
        constructor.result = type();
        return constructor;
    }

    template <class Node>
    std::vector<const Node*> types() {
        std::vector<const Node*> list(count());
        for (const Node*& item : list) item = static_cast<const Node*>(type());
        return list;
    }

    const Type* type() {
        const std::uint64_t code = reader_.number();
        if (code >= kFirstNumberedPart) return parts_.at(code - kFirstNumberedPart);
        switch (static_cast<PartCode>(code)) {
        case PartCode::Absent:
        case PartCode::FirstNumbered: break;
        case PartCode::Unit: return environment_.tuple(0);
        case PartCode::Constructor: return numbered(&environment_.declare_type(reader_.read<Name>()));
        case PartCode::Variable: return numbered(make_variable(arena_, {Symbol(), reader_.read<Symbol>(), 0}));
        case PartCode::AnnotatedVariable: {
            const TypeVariable* variable = make_variable(arena_, {Symbol(), reader_.read<Symbol>(), 0});
            reader_(variable->is_inferred);
            variable->own_kind = type();
            return numbered(variable);
        }
        case PartCode::Family: {
            const auto* family = type()->as<TypeConstructor>();
            return numbered(make_family_application(arena_, family, types<Type>()));
        }
        case PartCode::Application: {
            const Type* function = type();
            return numbered(make_application(arena_, function, type()));
        }
        case PartCode::Alias: {
            const Type* written = type();
            return numbered(make_alias(arena_, written, type()));
        }
        case PartCode::Forall: {
            TypeVariables variables = types<TypeVariable>();
            Types context = types<Type>();
            return numbered(make_forall(arena_, std::move(variables), std::move(context), type()));
        }
        }
        return nullptr;
    }

    const Type* numbered(const Type* part) { return parts_.emplace_back(part); }

    Environment& environment_;
    Arena& arena_;
    bytecode::Reader reader_;
    Types parts_;
};

}  // namespace

std::string Environment::save(const Interface& interface) const {
    InterfaceWriter writer;
    writer.count(interface.type_constructors.size());
    for (const TypeConstructor* constructor : interface.type_constructors) writer.declaration(*constructor);
    writer.count(interface.equations.size());
    for (const Equation* equation : interface.equations) writer.equation(*equation);
    writer.count(interface.instances.size());
    for (const Instance* instance : interface.instances) writer.instance(*instance);
    writer.count(interface.values.size());
    for (const Name& name : interface.values) writer.value(name, values_.at(name));
    return writer.take();
}

void Environment::load(std::string_view saved_interface) {
    InterfaceReader reader(*this, saved_interface);
    for (std::size_t left = reader.count(); left > 0; --left) reader.declaration();
    for (std::size_t left = reader.count(); left > 0; --left) add_equation(reader.equation());
    for (std::size_t left = reader.count(); left > 0; --left) reader.instance();
    for (std::size_t left = reader.count(); left > 0; --left) reader.value();
    settle_promoted_kinds();
}

}  // namespace mc::compiler::types
