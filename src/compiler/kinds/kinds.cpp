// Infers declarations a group at a time, in dependency order, and leaves polymorphic whatever their uses do not settle.
// One whose kind is written in full has it from the start, so it may be used at several kinds within its own group.
#include "compiler/kinds/kinds.hpp"
#include <algorithm>
#include "compiler/kinds/kind_checker.hpp"
#include "compiler/support/components.hpp"
#include "compiler/syntax/module.hpp"
#include "compiler/syntax/type_parts.hpp"

namespace mc::compiler {
namespace kinds {
namespace {

// A data type, synonym, family or class, as the types that it writes and the kind that each must have.
struct KindProblem {
    Name name;
    Kind* kind;
    std::vector<std::pair<const ast::Type*, Kind*>> demands = {};
    bool is_complete = false;
    Name partner = {};  // The class of an associated family, which is inferred with it.
};

bool are_all_annotated(const std::vector<ast::TypeBinder>& binders) {
    return std::ranges::all_of(binders, [](const ast::TypeBinder& binder) { return binder.kind != nullptr; });
}

class ModuleKinds {
public:
    ModuleKinds(ast::Module& module, types::Environment& environment, Diagnostics& diagnostics)
        : module_(module),
          environment_(environment),
          diagnostics_(diagnostics),
          table_(environment),
          checker_(module, environment, table_, diagnostics) {}

    void run() {
        for (const ast::KindSignature& signature : module_.kind_signatures)
            signatures_[signature.name.name] = signature.kind;
        for (const ast::DataDeclaration& data : module_.data_types) pose(data);
        for (const ast::SynonymDeclaration& synonym : module_.synonyms) pose(synonym);
        for (const ast::ClassDeclaration& declared : module_.classes) pose(declared);
        for (const ast::FamilyDeclaration& family : module_.families) pose(family);
        for (const std::vector<std::size_t>& group : strongly_connected_components(dependencies())) solve(group);
        // A mistake in a declaration would be blamed again on each use of it.
        if (diagnostics_.errors().size() == earlier_errors_) check_uses(module_);
        if (has(Extension::DataKinds) || has(Extension::PolyKinds)) checker_.export_variable_kinds();
    }

private:
    bool has(Extension extension) const { return module_.extensions.has(extension); }

    void publish(const Name& name, Kind* kind) {
        types::TypeConstructor& declared = environment_.declare_type(name);
        declared.own_kind = table_.generalise(kind);
        declared.is_poly_kinded = has(Extension::PolyKinds);
    }

    void add_problem(const ast::Ident& name, Kind* kind, bool is_complete) {
        const auto signature = signatures_.find(name.name);
        if (signature != signatures_.end()) {
            Kind* declared = checker_.written.of_signature(*signature->second);
            if (unify(kind, declared) != Unified::Yes) {
                diagnostics_
                    .error(name.span, "the parameters of " + quote(name.spelling()) + " do not fit its kind signature")
                    .add_hint(signature->second->span, "it is here");
            }
        }
        problems_.push_back({name.name, kind, {}, is_complete || signature != signatures_.end()});
        if (problems_.back().is_complete) publish(name.name, kind);
    }

    void demand(const ast::Equation& equation) {
        checker_.bind(equation.variables);
        Kind* common = table_.unknown();
        demand(equation.left, common);
        demand(equation.right, common);
    }

    void demand(const ast::Type* type, Kind* kind) {
        if (type != nullptr) problems_.back().demands.emplace_back(type, kind);
    }

    void demand(const ast::Context& context) {
        for (const ast::Type* predicate : context) demand(predicate, table_.constraint());
    }

    void pose(const ast::DataDeclaration& data) {
        const bool is_open_ended =
            signatures_.contains(data.name.name) || (data.instance_head != nullptr && !data.constructors.empty() &&
                                                     data.constructors.front().result != nullptr);
        Kind* rest = data.kind != nullptr ? checker_.written.of_annotation(*data.kind)
                     : is_open_ended      ? table_.unknown()
                                          : table_.type();
        const bool is_complete =
            has(Extension::PolyKinds) && are_all_annotated(data.parameters) && data.instance_head == nullptr;
        add_problem(data.name, checker_.abstract(data.parameters, rest), is_complete);
        if (data.instance_head != nullptr) {
            demand(data.instance_head, rest);
        } else if (unify(final_result(rest), table_.type()) != Unified::Yes) {
            diagnostics_.error(data.kind != nullptr ? data.kind->span : data.name.span,
                               "the kind of a data type must end in '*'");
        }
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
        add_problem(synonym.name, checker_.abstract(synonym.parameters, result), false);
        demand(synonym.type, result);
    }

    void pose(const ast::ClassDeclaration& declared) {
        add_problem(
            declared.name,
            checker_.abstract(declared.parameters,
                              signatures_.contains(declared.name.name) ? table_.unknown() : table_.constraint()),
            has(Extension::PolyKinds) && are_all_annotated(declared.parameters));
        demand(declared.context);
        for (const ast::MethodDeclaration& method : declared.methods) {
            demand(method.type, table_.type());
            demand(method.default_type, table_.type());
        }
    }

    // Nothing says what the kinds of an open family's parameters and result are, so they are `*` unless they are
    // written.
    void pose(const ast::FamilyDeclaration& family) {
        const bool is_defaulted = !family.is_closed && !signatures_.contains(family.name.name);
        Kind* result = family.kind != nullptr ? checker_.written.of_annotation(*family.kind)
                       : is_defaulted         ? table_.type()
                                              : table_.unknown();
        const auto owner = std::ranges::find_if(
            module_.classes, [&](const auto& declared) { return declared.name.name == family.owner.name; });
        for (const ast::TypeBinder& binder : family.parameters) {
            const auto is_same = [&](const ast::TypeBinder& other) {
                return other.variable.name == binder.variable.name;
            };
            const bool is_shared = owner != module_.classes.end() && std::ranges::any_of(owner->parameters, is_same);
            if (is_defaulted && binder.kind == nullptr && !is_shared)
                unify(checker_.kind_of_variable(binder.variable.name), table_.type());
        }
        const bool is_complete = family.is_closed ? are_all_annotated(family.parameters) && family.kind != nullptr
                                                  : owner == module_.classes.end();
        add_problem(family.name, checker_.abstract(family.parameters, result), is_complete);
        problems_.back().partner = family.owner.name;
        for (const ast::Equation& equation : family.equations) demand(equation);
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
        for (std::size_t index = 0; index < problems_.size(); ++index) {
            const auto partner = positions.find(problems_[index].partner);
            if (partner == positions.end()) continue;
            edges[index].push_back(partner->second);
            edges[partner->second].push_back(index);
        }
        return edges;
    }

    void solve(const std::vector<std::size_t>& group) {
        for (const std::size_t member : group) {
            if (!problems_[member].is_complete) checker_.assume(problems_[member].name, problems_[member].kind);
        }
        for (const std::size_t member : group) {
            for (const auto& [type, kind] : problems_[member].demands) checker_.check(*type, kind);
        }
        for (const std::size_t member : group) {
            const KindProblem& problem = problems_[member];
            checker_.forget(problem.name);
            if (!problem.is_complete) publish(problem.name, problem.kind);
        }
    }

    void check_uses(ast::Module& module) {
        for (ast::DataDeclaration& data : module.data_types) {
            for (ast::Deriving& deriving : data.derivings) check_deriving(data, deriving);
        }
        for (const ast::Equation& equation : module.equations) {
            checker_.bind(equation.variables);
            checker_.check(*equation.right, checker_.infer(*equation.left));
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
        if (instance.via != nullptr && !instance.arguments.empty())
            checker_.check(*instance.via, checker_.infer(*instance.arguments.back()));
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
        if (deriving.via != nullptr) checker_.check(*deriving.via, wanted);
        const ast::Ident& type = data.instance_head != nullptr ? ast::head_name(*data.instance_head) : data.name;
        Kind* whole = checker_.kind_of_constructor(type.name);
        Kind* rest = whole;
        for (; arity_of(rest) > arity_of(wanted); rest = resolve(rest)->result) ++deriving.argument_count;
        if (unify(rest, wanted) == Unified::Yes) return;
        const std::string name = quote(type.spelling());
        KindPrinter print;
        const std::string message =
            "cannot derive " + class_text + " for " + name + ", which has kind " + quote(print(whole));
        diagnostics_.error(span, message).add_hint(class_text + " is a class of types of kind " + quote(print(wanted)));
    }

    ast::Module& module_;
    types::Environment& environment_;
    Diagnostics& diagnostics_;
    const std::size_t earlier_errors_ = diagnostics_.errors().size();
    KindTable table_;
    KindChecker checker_;
    std::vector<KindProblem> problems_;
    std::unordered_map<Name, const ast::Type*> signatures_;
};

}  // namespace
}  // namespace kinds

void check_kinds(ast::Module& module, types::Environment& environment, Diagnostics& diagnostics) {
    kinds::ModuleKinds(module, environment, diagnostics).run();
}

std::string dump_kinds(const ast::Module& module, types::Environment& environment) {
    kinds::KindTable table(environment);
    std::string text;
    const auto add = [&](const auto& declarations) {
        for (const auto& declaration : declarations) {
            const Name& name = declaration.name.name;
            text += name.text.str() +
                    " :: " + kinds::KindPrinter()(table.instantiate(environment.find_type(name)->own_kind)) + "\n";
        }
    };
    add(module.data_types);
    add(module.synonyms);
    add(module.families);
    add(module.classes);
    return text;
}

}  // namespace mc::compiler
