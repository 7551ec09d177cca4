#include "compiler/derive/declarations.hpp"

#include <algorithm>

#include "compiler/support/components.hpp"
#include "compiler/syntax/builtin_names.hpp"
#include "compiler/typecheck/environment.hpp"

namespace mc::compiler::deriving {
namespace {

using Sort = types::TypeConstructor::Sort;

// The type checker reports the others; here they are just never expanded.
std::vector<const ast::SynonymDeclaration*> acyclic_synonyms(const std::vector<ast::SynonymDeclaration>& synonyms) {
    std::unordered_map<Name, std::size_t> positions;
    for (const ast::SynonymDeclaration& synonym : synonyms) positions.emplace(synonym.name.name, positions.size());
    std::vector<std::vector<std::size_t>> edges;
    for (const ast::SynonymDeclaration& synonym : synonyms) {
        std::vector<std::size_t>& used = edges.emplace_back();
        ast::for_each_part(*synonym.type, [&](const ast::Type& part) {
            const auto* use = part.try_as<ast::ConstructorType>();
            if (use != nullptr && positions.contains(use->constructor.name))
                used.push_back(positions[use->constructor.name]);
        });
    }
    std::vector<const ast::SynonymDeclaration*> acyclic;
    for (const std::vector<std::size_t>& component : strongly_connected_components(edges)) {
        const std::size_t only = component.front();
        if (component.size() == 1 && std::ranges::count(edges[only], only) == 0) acyclic.push_back(&synonyms[only]);
    }
    return acyclic;
}

}  // namespace

Declarations::Declarations(const ast::Module& module, const ImportedTypes& imported, Arena& arena)
    : module_(module), imported_(imported), arena_(arena) {
    for (const ast::DataDeclaration& data : module.data_types) data_types_[data.name.name] = &data;
    for (const ast::SynonymDeclaration* synonym : acyclic_synonyms(module.synonyms))
        synonyms_[synonym->name.name] = synonym;
}

const ast::DataDeclaration* Declarations::find_data(const ast::Type& type) {
    const auto [head, arguments] = expand(type);
    const auto* named = head->try_as<ast::ConstructorType>();
    if (named == nullptr) return nullptr;
    ast::Type* whole = ast::make_type(arena_, named->constructor, arguments);
    const auto matches = [&](const ast::Type* pattern) {
        Arguments bindings;
        return pattern != nullptr && match(*pattern, *whole, bindings);
    };
    for (const ast::DataDeclaration& data : module_.data_types) {
        if (matches(data.instance_head)) return &data;
    }
    const types::Family* family = imported_.environment.declare_type(named->constructor.name).family;
    if (family == nullptr) return find_data(named->constructor.name);
    for (const types::TypeConstructor* instance : family->instances) {
        if (matches(to_syntax(instance->instance_head))) return find_data(instance->name);
    }
    return nullptr;
}

bool Declarations::is_plain_container(const ast::DataDeclaration& data) const {
    const types::Type* kind = imported_.environment.declare_type(data.name.name).own_kind;
    const std::optional<types::Arrow> arrow = kind != nullptr ? types::as_function(kind) : std::nullopt;
    return data.instance_head == nullptr && arrow && arrow->parameter == imported_.environment.type_kind() &&
           arrow->result == arrow->parameter;
}

bool Declarations::match(const ast::Type& pattern, ast::Type& type, Arguments& bindings) {
    const ast::TypeSpine left = expand(pattern);
    if (const auto* variable = left.head->try_as<ast::VariableType>(); variable != nullptr && left.arguments.empty()) {
        bindings.emplace(variable->variable.name, &type);
        return true;
    }
    const ast::TypeSpine right = expand(type);
    const auto* first = left.head->try_as<ast::ConstructorType>();
    const auto* second = right.head->try_as<ast::ConstructorType>();
    if (first == nullptr || second == nullptr || first->constructor.name != second->constructor.name) return false;
    for (std::size_t index = 0; index < std::min(left.arguments.size(), right.arguments.size()); ++index) {
        if (!match(*left.arguments[index], *right.arguments[index], bindings)) return false;
    }
    return true;
}

ast::Type* Declarations::result_of(const ast::DataDeclaration& data, const ast::ConstructorDeclaration& constructor) {
    if (constructor.result != nullptr) return constructor.result;
    if (data.instance_head != nullptr) return data.instance_head;
    std::vector<ast::Type*> parameters;
    for (const ast::TypeBinder& binder : data.parameters)
        parameters.push_back(ast::make<ast::VariableType>(arena_, data.span, binder.variable));
    return ast::make_type(arena_, data.name, parameters);
}

std::pair<ast::Type*, ast::Type*> Declarations::split_last(const ast::Type& type) {
    const auto [head, arguments] = expand(type);
    if (arguments.empty()) return {};
    const auto* variable = head->try_as<ast::VariableType>();
    const auto* named = head->try_as<ast::ConstructorType>();
    if (variable == nullptr && named == nullptr) return {};
    ast::Type* function = named != nullptr ? ast::make_type(arena_, named->constructor)
                                           : ast::make<ast::VariableType>(arena_, type.span, variable->variable);
    for (ast::Type* argument : std::span(arguments).first(arguments.size() - 1))
        function = ast::make<ast::ApplicationType>(arena_, type.span, function, argument);
    return {function, arguments.back()};
}

const ast::DataDeclaration* Declarations::find_data(const Name& name) {
    const auto [entry, is_new] = data_types_.try_emplace(name);
    const types::TypeConstructor* type =
        is_new && name.module != module_.name ? imported_.environment.find_type(name) : nullptr;
    if (type == nullptr || name.module == "GHC.Prim") return entry->second;
    if (type->sort != Sort::Data && type->sort != Sort::Newtype && type->sort != Sort::Tuple &&
        type->sort != Sort::List) {
        return nullptr;
    }
    auto* data = arena_.make<ast::DataDeclaration>(Span(), ast::Ident{{}, name});
    data->is_newtype = type->sort == Sort::Newtype;
    for (const types::DataConstructor* constructor : type->constructors)
        data->constructors.push_back(to_syntax(*constructor));
    return entry->second = data;
}

bool Declarations::has_visible_constructors(const ast::DataDeclaration& data) const {
    const Symbol home = data.name.name.module;
    if (home == module_.name || home == ast::list_name().module) return true;
    return std::ranges::all_of(data.constructors, [&](const ast::ConstructorDeclaration& constructor) {
        return exported_constructor(constructor.name.name) != nullptr;
    });
}

const ast::SynonymDeclaration* Declarations::find_synonym(const Name& name) {
    const auto [entry, is_new] = synonyms_.try_emplace(name);
    const types::TypeConstructor* type =
        is_new && name.module != module_.name ? imported_.environment.find_type(name) : nullptr;
    if (type == nullptr || type->sort != Sort::Synonym) return entry->second;
    auto* synonym = arena_.make<ast::SynonymDeclaration>(Span(), ast::Ident{{}, name});
    for (const types::TypeVariable* parameter : type->parameters)
        synonym->parameters.push_back({to_syntax(*parameter)});
    synonym->type = to_syntax(type->expansion);
    return entry->second = synonym;
}

ast::TypeSpine Declarations::prefix_form(const ast::Type& type) {
    ast::TypeSpine spine = ast::spine_of(type);
    const auto named = [&](const Name& name) {
        return ast::make<ast::ConstructorType>(arena_, type.span, ast::Ident{type.span, name});
    };
    if (const auto* function = spine.head->try_as<ast::FunctionType>()) {
        return {named(ast::arrow_name()), {function->parameter, function->result}};
    }
    if (const auto* tuple = spine.head->try_as<ast::TupleType>()) {
        const std::size_t size = tuple->elements.size();
        return {named(tuple->is_unboxed ? ast::unboxed_tuple_name(size) : ast::tuple_name(size)), tuple->elements};
    }
    return spine;
}

ast::TypeSpine Declarations::expand(const ast::Type& type) {
    ast::TypeSpine spine = prefix_form(type);
    const auto* head = spine.head->try_as<ast::ConstructorType>();
    const ast::SynonymDeclaration* synonym = head != nullptr ? find_synonym(head->constructor.name) : nullptr;
    if (synonym == nullptr || spine.arguments.size() < synonym->parameters.size()) return spine;
    Arguments arguments;
    std::size_t next = 0;
    for (const ast::TypeBinder& parameter : synonym->parameters)
        arguments[parameter.variable.name] = spine.arguments[next++];
    ast::Type* expansion = substitute(synonym->type, arguments);
    for (; next < spine.arguments.size(); ++next) {
        expansion = ast::make<ast::ApplicationType>(arena_, type.span, expansion, spine.arguments[next]);
    }
    return expand(*expansion);
}

ast::Type* Declarations::substitute(ast::Type* type, const Arguments& arguments) {
    const auto in_all = [&](std::vector<ast::Type*> types) {
        for (ast::Type*& each : types) each = substitute(each, arguments);
        return types;
    };
    if (const auto* variable = type->try_as<ast::VariableType>()) {
        const auto found = arguments.find(variable->variable.name);
        return found != arguments.end() ? found->second : type;
    }
    if (const auto* application = type->try_as<ast::ApplicationType>()) {
        return ast::make<ast::ApplicationType>(arena_, type->span, substitute(application->function, arguments),
                                               substitute(application->argument, arguments));
    }
    if (const auto* function = type->try_as<ast::FunctionType>()) {
        return ast::make<ast::FunctionType>(arena_, type->span, substitute(function->parameter, arguments),
                                            substitute(function->result, arguments));
    }
    if (const auto* tuple = type->try_as<ast::TupleType>()) {
        return ast::make<ast::TupleType>(arena_, type->span, in_all(tuple->elements), tuple->is_unboxed);
    }
    if (const auto* forall = type->try_as<ast::ForallType>()) {
        return ast::make<ast::ForallType>(arena_, type->span, forall->variables, in_all(forall->context),
                                          substitute(forall->body, arguments), forall->is_explicit);
    }
    if (const auto* kinded = type->try_as<ast::KindedType>()) return substitute(kinded->type, arguments);
    return type;
}

const Entity* Declarations::exported_constructor(const Name& name) const {
    const RenameInterface* interface = imported_.exports_of(name.module);
    if (interface == nullptr) return nullptr;
    const auto found = std::ranges::find_if(interface->exports, [&](const Entity& entity) {
        return entity.kind == EntityKind::Constructor && entity.name == name;
    });
    return found != interface->exports.end() ? &*found : nullptr;
}

ast::ConstructorDeclaration Declarations::to_syntax(const types::DataConstructor& constructor) {
    ast::ConstructorDeclaration declaration{{}, {{}, constructor.name}};
    for (const types::Field& field : constructor.fields) {
        declaration.fields.push_back({to_syntax(field.type), field.is_strict, {{}, field.label}});
        declaration.is_record = !field.label.text.empty();
    }
    declaration.result = to_syntax(constructor.result);
    if (const Entity* entity = exported_constructor(constructor.name)) {
        declaration.is_infix = entity->is_infix;
        declaration.fixity = entity->fixity;
    }
    return declaration;
}

ast::Type* Declarations::to_syntax(const types::Type* type) {
    type = types::resolve(type);
    if (const auto* constructor = type->as<types::TypeConstructor>()) {
        return ast::make<ast::ConstructorType>(arena_, {}, ast::Ident{{}, constructor->name});
    }
    if (const auto* variable = type->as<types::TypeVariable>()) {
        return ast::make<ast::VariableType>(arena_, {}, to_syntax(*variable));
    }
    if (const auto* application = type->as<types::Application>()) {
        return ast::make<ast::ApplicationType>(arena_, {}, to_syntax(application->function),
                                               to_syntax(application->argument));
    }
    if (const auto* family = type->as<types::FamilyApplication>()) {
        std::vector<ast::Type*> arguments;
        for (const types::Type* argument : family->arguments) arguments.push_back(to_syntax(argument));
        return ast::make_type(arena_, {{}, family->constructor->name}, arguments);
    }
    if (const auto* forall = type->as<types::Forall>()) return to_syntax(forall->body);
    broken_invariant("an imported declaration has a type that is not known");
}

ast::Ident Declarations::to_syntax(const types::TypeVariable& variable) {
    const auto [entry, is_new] = variables_.try_emplace(&variable);
    if (is_new) entry->second = Name::fresh(variable.name.text);
    return {{}, entry->second};
}

}  // namespace mc::compiler::deriving
