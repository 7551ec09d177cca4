#include "compiler/typecheck/roles.hpp"

#include <algorithm>

namespace mc::compiler::types {
namespace {

// Raises the roles of a type's parameters to what one of its constructors needs.
class RoleWalk {
public:
    RoleWalk(TypeConstructor& declared, const DataConstructor& constructor)
        : roles_(declared.roles), indices_(spine_of(constructor.result).arguments) {
        roles_.resize(std::max(roles_.size(), indices_.size()), Role::Phantom);
        for (std::size_t index = 0; index < indices_.size(); ++index) {
            const auto is_same = [&](const Type* other) { return same_type(other, indices_[index]); };
            if (resolve(indices_[index])->kind == Type::Kind::Variable && std::ranges::count_if(indices_, is_same) == 1)
                continue;
            roles_[index] = Role::Nominal;
            walk(indices_[index], Role::Nominal);
        }
        for (const Type* predicate : constructor.context) walk(predicate, Role::Representational);
        for (const Field& field : constructor.fields) walk(field.type, Role::Representational);
    }

private:
    void walk(const Type* type, Role role) {
        if (type->is_ground || role == Role::Phantom) return;
        const auto [head, arguments] = spine_of(type);
        for (std::size_t index = 0; index < indices_.size(); ++index) {
            if (resolve(indices_[index]) == head) roles_[index] = std::max(roles_[index], role);
        }
        if (const auto* forall = head->as<Forall>()) {
            for (const Type* predicate : forall->context) walk(predicate, role);
            walk(forall->body, role);
        } else if (const auto* family = head->as<FamilyApplication>()) {
            for (const Type* argument : family->arguments) walk(argument, Role::Nominal);
        }
        const auto* constructor = role == Role::Nominal ? nullptr : head->as<TypeConstructor>();
        for (std::size_t index = 0; index < arguments.size(); ++index)
            walk(arguments[index], constructor != nullptr ? role_of(*constructor, index) : Role::Nominal);
    }

    std::vector<Role>& roles_;
    Types indices_;
};

void apply_annotation(const ast::RoleAnnotation& annotation, TypeConstructor& declared, Reporter& reporter) {
    const std::string name = quote(annotation.name.spelling());
    if (declared.sort == TypeConstructor::Sort::Synonym || declared.family != nullptr) {
        reporter.error(annotation.name.span, name + " cannot have roles: it is not a data type, newtype or class");
    } else if (annotation.roles.size() < declared.parameters.size()) {
        reporter.error(annotation.name.span,
                       name + " needs a role for each of its " + count_of(declared.parameters.size(), "parameter"));
    }
    const Role unspecified = declared.type_class != nullptr ? Role::Nominal : Role::Phantom;
    declared.roles.clear();
    for (const std::optional<ast::Role>& role : annotation.roles)
        declared.roles.push_back(role ? static_cast<Role>(*role) : unspecified);
}

}  // namespace

Role role_of(const TypeConstructor& constructor, std::size_t position) {
    using Sort = TypeConstructor::Sort;
    const bool is_built_in = constructor.sort == Sort::Function || constructor.sort == Sort::List ||
                             constructor.sort == Sort::Tuple || constructor.sort == Sort::UnboxedTuple;
    if (is_built_in || constructor.name.module == "GHC.Prim") return Role::Representational;
    return position < constructor.roles.size() ? constructor.roles[position] : Role::Nominal;
}

void infer_roles(const ast::Module& module, Environment& environment, Reporter& reporter) {
    std::vector<TypeConstructor*> inferred;
    for (const ast::DataDeclaration& data : module.data_types) {
        TypeConstructor& declared = environment.declare_type(data.name.name);
        if (data.instance_head != nullptr ||
            (declared.parameters.empty() && data.kind == nullptr && module.kind_signatures.empty()))
            continue;
        declared.roles.assign(declared.parameters.size(),
                              module.is_boot && data.constructors.empty() ? Role::Representational : Role::Phantom);
        inferred.push_back(&declared);
    }
    for (const ast::RoleAnnotation& annotation : module.roles)
        apply_annotation(annotation, environment.declare_type(annotation.name.name), reporter);
    for (bool has_changed = true; std::exchange(has_changed, false);) {
        for (TypeConstructor* declared : inferred) {
            const std::vector<Role> before = declared->roles;
            for (const DataConstructor* constructor : declared->constructors) RoleWalk(*declared, *constructor);
            has_changed = has_changed || declared->roles != before;
        }
    }
    for (const ast::RoleAnnotation& annotation : module.roles) {
        const TypeConstructor& declared = *environment.find_type(annotation.name.name);
        for (std::size_t index = 0; index < annotation.roles.size(); ++index) {
            const std::optional<ast::Role>& written = annotation.roles[index];
            if (!written || declared.roles[index] == static_cast<Role>(*written)) continue;
            reporter.error(annotation.name.span,
                           "the role of parameter " + std::to_string(index + 1) + " of " +
                               quote(annotation.name.spelling()) + " must be " +
                               (declared.roles[index] == Role::Nominal ? "nominal" : "representational") +
                               ", as its constructors use it");
        }
    }
}

}  // namespace mc::compiler::types
