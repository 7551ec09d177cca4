// The types of everything that the modules checked or loaded so far have declared.
#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "compiler/typecheck/families.hpp"
#include "compiler/typecheck/type.hpp"

namespace mc::compiler::types {

struct Field {
    const Type* type = nullptr;
    bool is_strict = false;
    Name label;  // Has no text if the constructor is not a record's.
};

// `forall variables. context => fields -> result`. A value stores the context's dictionaries before its fields.
struct DataConstructor {
    Name name;
    const TypeConstructor* parent = nullptr;  // A Newtype's constructor is erased; a Class's makes its dictionaries.
    std::uint32_t tag = 0;
    TypeVariables variables;
    Types context;
    std::vector<Field> fields;
    const Type* result = nullptr;
    const Type* type = nullptr;  // All of the above as one type.
};

struct Method {
    Name name;
    const Type* type = nullptr;          // In terms of the class's parameters, and without the class's own predicate.
    const Type* default_type = nullptr;  // Likewise, for the default definition; null if there is none.
};

// `determining -> determined`, as positions among the class's parameters.
struct Dependency {
    std::vector<std::uint32_t> determining;
    std::vector<std::uint32_t> determined;

    template <class Archive>
    void fields(Archive& archive) {
        archive(determining, determined);
    }
};

struct Instance {
    Name name;  // Of the function from the context's dictionaries to this one.
    const Class* type_class = nullptr;
    TypeVariables variables;
    Types context;
    Types arguments;
    bool may_overlap = false;
    bool may_be_overlapped = false;
    bool is_incoherent = false;
    Span span;

    // The top-level definition of one of its methods, which takes the context's dictionaries.
    Name method_name(const Method& method) const;
};

// Its parameters are those of `constructor`, whose one data constructor holds the superclasses and then the methods.
struct Class {
    const TypeConstructor* constructor = nullptr;
    Types superclasses;
    std::vector<Method> methods;
    std::vector<Dependency> dependencies;
    std::vector<const TypeConstructor*> families;  // The associated type families.
    // By the constructor at the head of the first argument; null stands for a variable there, or for no argument.
    std::unordered_map<const TypeConstructor*, std::vector<const Instance*>> instances;

    Name superclass_selector(std::size_t index) const;
    Name default_name(const Method& method) const;
};

// The declaration's kind variables, and then those given.
inline TypeVariables with_kind_variables(const TypeConstructor& declared, TypeVariables variables) {
    variables.insert(variables.begin(), declared.kind_variables.begin(), declared.kind_variables.end());
    return variables;
}

// A top-level variable.
struct Value {
    const Type* type = nullptr;
    const Class* method_of = nullptr;
    std::uint32_t method_index = 0;
    const TypeConstructor* field_of = nullptr;
};

// A value or an instance that a boot file declares. See Note [Boot files].
struct Promise {
    Name name;
    const Type* type;
    Span span;
    bool is_instance = false;
};

// What one module adds to the environment.
struct Interface {
    std::vector<const TypeConstructor*> type_constructors;
    std::vector<const Instance*> instances;
    std::vector<Name> values;
    std::vector<const Equation*> equations;
};

class Environment {
public:
    Environment();

    // Owns every type, of any module.
    Arena& arena() { return arena_; }

    // Null if there is none. Lists, tuples and the other built-in types are always found.
    const TypeConstructor* find_type(const Name& name);
    const DataConstructor* find_constructor(const Name& name);
    const Value* find_value(const Name& name) const;

    // Makes an empty one at the first mention, so that declarations may refer to each other.
    TypeConstructor& declare_type(const Name& name);
    // Likewise, since an instance may be loaded before its class.
    Class& declare_class(const Name& name);
    Family& declare_family(const Name& name);
    void add_equation(const Equation* equation);
    // Completes the constructor's `parent`, `tag` and `type`.
    const DataConstructor* add_constructor(TypeConstructor& parent, DataConstructor constructor);
    // Gives the class its dictionary constructor, and its methods their values.
    void complete_class(TypeConstructor& constructor);
    // Takes the place of a boot file's instance of the same name.
    void add_instance(const Instance* instance);
    void add_value(const Name& name, const Value& value) { values_[name] = value; }

    const TypeConstructor* arrow() const { return arrow_; }
    const TypeConstructor* list() const { return list_; }
    const TypeConstructor* equality() const { return equality_; }
    const TypeConstructor* tuple(std::size_t size);  // Of size 0, the unit type.
    const TypeConstructor* unboxed_tuple(std::size_t size);

    const Type* function_type(const Type* parameter, const Type* result);
    const Type* list_type(const Type* element) { return make_application(arena_, list_, element); }

    const TypeConstructor* type_kind() const { return type_kind_; }
    const TypeConstructor* constraint_kind() const { return constraint_kind_; }
    // Like `function_type`, but the commonest kinds are made once.
    const Type* function_kind(const Type* parameter, const Type* result);

    std::unordered_map<Symbol, std::vector<Promise>> promises;  // By module.
    // From `kinds`: the kinds of a module's type variables, by their Names, where those may matter.
    std::unordered_map<Name, const Type*> variable_kinds;
    // Once a reduction has gone too deep, no family is reduced, since a branching one takes exponential time.
    const Equation* endless_equation = nullptr;

    std::string save(const Interface& interface) const;
    // Interfaces may be loaded in any order, each once. The bytes are not needed afterwards.
    void load(std::string_view saved_interface);

private:
    TypeConstructor& declare_built_in(const Name& name, TypeConstructor::Sort sort, std::size_t parameter_count);
    const TypeConstructor* declare_tuple(const Name& name, TypeConstructor::Sort sort, std::size_t size);

    void settle_promoted_kinds();

    Arena arena_;
    std::unordered_map<Name, TypeConstructor*> types_;
    std::unordered_map<Name, const DataConstructor*> constructors_;
    std::unordered_map<Name, Value> values_;
    const TypeConstructor* arrow_ = nullptr;
    const TypeConstructor* list_ = nullptr;
    const TypeConstructor* equality_ = nullptr;
    const TypeConstructor* type_kind_ = nullptr;
    const TypeConstructor* constraint_kind_ = nullptr;
    Types plain_kinds_;                                 // `Type`, `Type -> Type` and so on.
    std::vector<TypeConstructor*> unsettled_promoted_;  // Mentioned before their constructors were loaded.
};

}  // namespace mc::compiler::types
