// A module and its top-level declarations. Including this gives the whole tree.
#pragma once

#include <optional>

#include <unordered_map>
#include "compiler/syntax/expression.hpp"
#include "compiler/syntax/extensions.hpp"

namespace mc::compiler::ast {

struct FieldDeclaration {
    Type* type;
    bool is_strict = false;  // By `!` or by StrictData.
    Ident label = {};        // In a record. Constructors of one type that share a field share its Name.
};

struct ConstructorDeclaration {
    Span span;
    Ident name;
    // The existential variables; in GADT syntax all the variables, since the type's parameters are then not in scope.
    std::vector<TypeBinder> variables = {};
    Context context = {};
    std::vector<FieldDeclaration> fields = {};
    Type* result = nullptr;  // In GADT syntax only.
    bool is_record = false;
    bool is_infix = false;  // Declared between its two fields.
    Fixity fixity = {};
};

enum class DerivingStrategy : std::uint8_t { Unspecified, Stock, Newtype, AnyClass, Via };

// One class of a `deriving` clause, lacking its last argument: `Eq`, `MonadState Int`.
struct Deriving {
    Type* type_class;
    DerivingStrategy strategy = DerivingStrategy::Unspecified;
    std::vector<TypeBinder> variables = {};  // Those it mentions that are not the data type's parameters.
    // Set by `kinds`: how many arguments the data type takes in the instance's head.
    std::size_t argument_count = 0;
    Type* via = nullptr;
};

struct DataDeclaration {
    Span span;
    Ident name;
    std::vector<TypeBinder> parameters = {};
    Type* kind = nullptr;  // `data T a :: kind where`.
    Context context = {};  // Haskell 2010's `data Eq a => T a`.
    std::vector<ConstructorDeclaration> constructors = {};
    std::vector<Deriving> derivings = {};
    bool is_newtype = false;  // Then it has one constructor, with one lazy field.
    std::vector<TypeBinder> kind_variables = {};

    // Of an instance of a data family: the family applied to its arguments. The parameters are then the variables of
    // this, and the name is one that no source can mention.
    Type* instance_head = nullptr;
    Ident owner = {};  // The class, if that instance is inside one of a class.
};

struct SynonymDeclaration {
    Span span;
    Ident name;
    std::vector<TypeBinder> parameters = {};
    Type* type = nullptr;
};

// `left = right`, where `left` is a type family applied to its arguments.
struct Equation {
    Span span;
    std::vector<TypeBinder> variables = {};
    Type* left = nullptr;
    Type* right = nullptr;
    Ident owner = {};         // The class, if this is inside its declaration or an instance of it.
    bool is_default = false;  // It is inside the declaration.
};

struct FamilyDeclaration {
    Span span;
    Ident name;
    std::vector<TypeBinder> parameters = {};  // Those that are also the owner's have the same Names.
    Type* kind = nullptr;                     // Of the result.
    std::vector<Ident> determined = {};       // `= r | r -> a b`.
    Ident owner = {};                         // The class, if it is associated with one.
    bool is_data = false;
    bool is_closed = false;
    std::vector<Equation> equations = {};  // If it is closed.
};

// `type T :: kind`.
struct KindSignature {
    Ident name;
    Type* kind;
};

// From the most permissive to the least.
enum class Role : std::uint8_t { Phantom, Representational, Nominal };

struct RoleAnnotation {
    Ident name;
    std::vector<std::optional<Role>> roles = {};
};

struct MethodDeclaration {
    Ident name;
    Type* type;                    // Its Forall, if any, binds only variables other than the class's.
    Type* default_type = nullptr;  // `default name :: type`.
};

struct FunctionalDependency {
    std::vector<Ident> from;
    std::vector<Ident> to;
};

struct ClassDeclaration {
    Span span;
    Ident name;
    std::vector<TypeBinder> parameters = {};
    Context context = {};
    std::vector<FunctionalDependency> dependencies = {};
    std::vector<MethodDeclaration> methods = {};
    Bindings defaults = {};  // Their binders have no signatures.
    std::vector<TypeBinder> kind_variables = {};
};

enum class Overlap : std::uint8_t { None, Overlappable, Overlapping, Overlaps, Incoherent };

struct InstanceDeclaration {
    Span span;  // Of the head: `Eq a => Eq [a]`.
    std::vector<TypeBinder> variables = {};
    Context context = {};
    Ident type_class = {};
    std::vector<Type*> arguments = {};
    Bindings methods = {};
    Overlap overlap = Overlap::None;
    // `derive` sets these on the instances that it adds.
    DerivingStrategy derived_by = DerivingStrategy::Unspecified;
    bool infers_context = false;  // It comes from a `deriving` clause.

    Type* via = nullptr;
    std::vector<Symbol> associated = {};  // The families for which it has an instance inside it.
};

// `deriving instance ...`: the instance has no methods.
struct StandaloneDeriving {
    InstanceDeclaration instance;
    DerivingStrategy strategy = DerivingStrategy::Unspecified;
};

// Its matcher and builder are among the module's bindings. See Note [Pattern synonyms].
struct PatternSynonym {
    Ident name;
    std::size_t arity;
    bool has_builder;
    std::vector<Ident> fields = {};
    bool has_own_result = false;
};

struct DefaultDeclaration {
    Span span;
    std::vector<Type*> types;
};

enum class ForeignKind : std::uint8_t { Primitive, Link, C };

// `foreign import ccall "entity" name :: type`. Only library modules have `prim` and `link`.
struct ForeignDeclaration {
    Span span;
    ForeignKind kind;
    std::string entity;
    Ident name;
    Type* type;
    bool is_capi = false;
};

// `foreign export ccall "symbol" value :: type`.
struct ForeignExport {
    Span span;
    std::string symbol;
    Expression* value;
    Type* type;
};

enum class ItemKind : std::uint8_t { Value, Type, Module };

// An entry in a list of imports or exports: `x`, `T`, `T(..)`, `T(A, b)` or `module M`.
struct Item {
    ItemKind kind;
    Ident name;
    std::vector<Ident> members = {};
    bool has_all_members = false;
};

// The module of `M.hs-boot`, which `import {-# SOURCE #-} M` names, is `M` with this after it. See Note [Boot files].
inline constexpr std::string_view kBootSuffix = "[boot]";
inline Symbol without_boot_suffix(Symbol module) {
    const std::string_view text = module.view();
    return text.ends_with(kBootSuffix) ? Symbol(text.substr(0, text.size() - kBootSuffix.size())) : module;
}

struct Import {
    Span span;  // Of the module's name.
    Symbol module;
    Symbol alias = {};  // The qualifier: the module's own name unless there is an `as`.
    bool is_qualified = false;
    bool is_hiding = false;
    std::optional<std::vector<Item>> items = {};
    Symbol package = {};  // Of `import "package" M`.
};

struct Module {
    Span span;    // Of the name in the header, or of the first token.
    Symbol name;  // `Main` if there is no header.
    Extensions extensions;
    bool is_boot = false;  // It comes from an `.hs-boot` file, and its signatures are among the `foreigns`.
    std::optional<std::vector<Item>> exports;
    std::vector<Import> imports;  // With the implicit import of Prelude.

    std::vector<DataDeclaration> data_types;
    std::vector<SynonymDeclaration> synonyms;
    std::vector<FamilyDeclaration> families;  // These two lists, and the data types, have the associated ones too.
    std::vector<Equation> equations;
    std::vector<KindSignature> kind_signatures;
    std::vector<RoleAnnotation> roles;
    std::vector<ClassDeclaration> classes;
    std::vector<InstanceDeclaration> instances;
    std::vector<StandaloneDeriving> derivings;
    std::vector<PatternSynonym> pattern_synonyms;
    std::optional<DefaultDeclaration> defaults;
    std::vector<ForeignDeclaration> foreigns;
    std::vector<ForeignExport> foreign_exports;
    Bindings bindings;

    // Set by `rename`, for `kinds`: the signatures of all bindings, methods, expressions and patterns, and the types of
    // all type applications.
    std::vector<const Type*> signatures;
    std::vector<const Type*> type_arguments;

    // Set by `rename`, for `typecheck`: a label that may mean several fields gets a fresh Name, and these are they.
    std::unordered_map<Name, std::vector<Name>> ambiguous_fields;

    // Set by `rename` if an unqualified `main` is in scope, whether defined here or imported. The driver then clears
    // it in all but the program's main module.
    std::optional<Name> main;
};

}  // namespace mc::compiler::ast
