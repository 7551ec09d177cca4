// Infers declarations a group at a time, in dependency order, and leaves polymorphic whatever their uses do not settle.
#include "compiler/kinds/kind_checker.hpp"
#include "compiler/support/components.hpp"
#include "compiler/syntax/module.hpp"
#include "compiler/syntax/type_parts.hpp"

namespace mc::compiler {
namespace kinds {
namespace {

// A data type, synonym or class, as the types that it writes and the kind that each must have.
struct KindProblem {
    Name name;
    Kind* kind;
    std::vector<std::pair<const ast::Type*, Kind*>> demands = {};
};

class ModuleKinds {
public:
    ModuleKinds(KindEnvironment& environment, Diagnostics& diagnostics)
        : environment_(environment), diagnostics_(diagnostics), checker_(environment, table_, diagnostics) {}

    KindInterface run(ast::Module& module) {
        for (const ast::DataDeclaration& data : module.data_types) pose(data);
        for (const ast::SynonymDeclaration& synonym : module.synonyms) pose(synonym);
        for (const ast::ClassDeclaration& declared : module.classes) pose(declared);
        for (const std::vector<std::size_t>& group : strongly_connected_components(dependencies())) solve(group);
        // A mistake in a declaration would be blamed again on each use of it.
        if (diagnostics_.errors().size() == earlier_errors_) check_uses(module);
        return std::move(interface_);
    }

private:
    void demand(const ast::Type* type, Kind* kind) {
        if (type != nullptr) problems_.back().demands.emplace_back(type, kind);
    }

    void demand(const ast::Context& context) {
        for (const ast::Type* predicate : context) demand(predicate, table_.constraint());
    }

    void pose(const ast::DataDeclaration& data) {
        Kind* rest = data.kind != nullptr ? checker_.written_kind(*data.kind) : table_.type();
        if (unify(final_result(rest), table_.type()) != Unified::Yes) {
            diagnostics_.error(data.kind->span, "the kind of a data type must end in '*'");
        }
        problems_.push_back({data.name.name, checker_.abstract(data.parameters, rest)});
        demand(data.context);
        for (const ast::ConstructorDeclaration& constructor : data.constructors) {
            checker_.bind(constructor.variables);
            demand(constructor.context);
            for (const ast::FieldDeclaration& field : constructor.fields) demand(field.type, table_.type());
            demand(constructor.result, table_.type());
        }
    }

    void pose(const ast::SynonymDeclaration& synonym) {
        Kind* result = table_.unknown();
        problems_.push_back({synonym.name.name, checker_.abstract(synonym.parameters, result)});
        demand(synonym.type, result);
    }

    void pose(const ast::ClassDeclaration& declared) {
        problems_.push_back({declared.name.name, checker_.abstract(declared.parameters, table_.constraint())});
        demand(declared.context);
        for (const ast::MethodDeclaration& method : declared.methods) {
            demand(method.type, table_.type());
            demand(method.default_type, table_.type());
        }
    }

    std::vector<std::vector<std::size_t>> dependencies() const {
        std::unordered_map<Name, std::size_t> positions;
        for (const KindProblem& problem : problems_) positions.emplace(problem.name, positions.size());
        std::vector<std::vector<std::size_t>> edges;
        for (const KindProblem& problem : problems_) {
            std::vector<std::size_t>& used = edges.emplace_back();
            const auto note = [&](const ast::Type& part) {
                const auto* use = part.try_as<ast::ConstructorType>();
                const auto found = use != nullptr ? positions.find(use->constructor.name) : positions.end();
                if (found != positions.end()) used.push_back(found->second);
            };
            for (const auto& [type, kind] : problem.demands) ast::for_each_part(*type, note);
        }
        return edges;
    }

    void solve(const std::vector<std::size_t>& group) {
        for (const std::size_t member : group) checker_.assume(problems_[member].name, problems_[member].kind);
        for (const std::size_t member : group) {
            for (const auto& [type, kind] : problems_[member].demands) checker_.check(*type, kind);
        }
        for (const std::size_t member : group) {
            const KindProblem& problem = problems_[member];
            checker_.forget(problem.name);
            environment_[problem.name] =
                interface_.emplace_back(problem.name, KindTable::generalise(problem.kind)).second;
        }
    }

    void check_uses(ast::Module& module) {
        for (ast::DataDeclaration& data : module.data_types) {
            for (ast::Deriving& deriving : data.derivings) check_deriving(data, deriving);
        }
        for (const ast::InstanceDeclaration& instance : module.instances) check_head(instance);
        for (const ast::StandaloneDeriving& deriving : module.derivings) check_head(deriving.instance);
        for (const ast::Type* signature : module.signatures) checker_.check(*signature, table_.type());
        for (const ast::Type* argument : module.type_arguments) checker_.infer(*argument);
        if (!module.defaults) return;
        for (const ast::Type* type : module.defaults->types) checker_.check(*type, table_.type());
    }

    void check_head(const ast::InstanceDeclaration& instance) {
        checker_.bind(instance.variables);
        checker_.check_application(instance.type_class, instance.arguments, table_.constraint());
        checker_.check_context(instance.context);
    }

    // The class decides how many of the data type's parameters are left off.
    void check_deriving(const ast::DataDeclaration& data, ast::Deriving& deriving) {
        const Span& span = deriving.type_class->span;
        const std::string class_text = quote(ast::spell(*deriving.type_class));
        Kind* class_kind = checker_.infer(*deriving.type_class);
        Kind* wanted = table_.unknown();
        if (unify(class_kind, table_.arrow(wanted, table_.constraint())) != Unified::Yes) {
            diagnostics_.error(span, "cannot derive " + class_text + ", which is not a class of one more argument")
                .add_hint("it has kind " + quote(KindPrinter()(class_kind)));
            return;
        }
        Kind* whole = checker_.kind_of_constructor(data.name.name);
        Kind* rest = whole;
        for (; arity_of(rest) > arity_of(wanted); rest = resolve(rest)->result) ++deriving.argument_count;
        if (unify(rest, wanted) == Unified::Yes) return;
        const std::string name = quote(data.name.spelling());
        KindPrinter print;
        const std::string message =
            "cannot derive " + class_text + " for " + name + ", which has kind " + quote(print(whole));
        diagnostics_.error(span, message).add_hint(class_text + " is a class of types of kind " + quote(print(wanted)));
    }

    KindEnvironment& environment_;
    Diagnostics& diagnostics_;
    const std::size_t earlier_errors_ = diagnostics_.errors().size();
    KindTable table_;
    KindChecker checker_;
    std::vector<KindProblem> problems_;
    KindInterface interface_;
};

}  // namespace
}  // namespace kinds

KindInterface check_kinds(ast::Module& module, KindEnvironment& environment, Diagnostics& diagnostics) {
    return kinds::ModuleKinds(environment, diagnostics).run(module);
}

std::string dump(const KindInterface& interface) {
    kinds::KindTable table;
    std::string text;
    for (const auto& [name, scheme] : interface) {
        text += name.text.str() + " :: " + kinds::KindPrinter()(table.instantiate(scheme)) + "\n";
    }
    return text;
}

}  // namespace mc::compiler
