#include "compiler/anf/lower.hpp"

#include <algorithm>

#include "compiler/anf/builder.hpp"
#include "compiler/anf/layout.hpp"
#include "compiler/anf/occurrences.hpp"
#include "compiler/support/diagnostics.hpp"

namespace mc::compiler::anf {
namespace {

template <class Node>
const Node* node_of(const core::Expression& expression) {
    return std::get_if<Node>(&expression.node);
}

// An application, with those in its function position joined to it.
struct Spine {
    const core::Expression* head;
    std::vector<const core::Expression*> arguments;

    explicit Spine(const core::Expression& expression) : head(&expression) {
        while (const auto* apply = node_of<core::Apply>(*head)) {
            arguments.insert(arguments.begin(), apply->arguments.begin(), apply->arguments.end());
            head = apply->function;
        }
    }

    const core::Constructor* saturated_constructor() const {
        const auto* use = node_of<core::ConstructorUse>(*head);
        return use != nullptr && use->constructor->fields.size() == arguments.size() ? use->constructor : nullptr;
    }
};

// Where an expression's results go: to the function's caller, to a block, or to variables for the steps that follow.
struct Destination {
    Variable* label = nullptr;
    const std::vector<Variable*>* variables = nullptr;
};

class Lowering {
public:
    Lowering(Symbol module, bool is_users, Program& program, MentionCounts& mentions)
        : program_(program),
          out_(program.arena()),
          mentions_(mentions),
          root_(RootStack{module}),
          is_users_(is_users) {}

    void define(const core::Binding& binding) {
        stack_ = root_;
        place_ = &binding.span;
        const auto* lambda = node_of<core::Lambda>(*binding.value);
        Object* object = lambda != nullptr ? function(*lambda, *binding.value) : thunk(*binding.value);
        object->inlining = binding.inlining;
        if (is_users_) object->span = Symbol(binding.span.describe());
        analyse_occurrences(*object, program_.arena());
        Definition& definition = program_.definition(binding.name);
        definition.source = object;
        definition.role = binding.role;
        definition.is_users = is_users_;
    }

private:
    struct Centre {
        const CostCentre* centre = nullptr;
        const Span* span = nullptr;
    };

    // Strict contexts

    void lower(const core::Expression& expression, Destination to) {
        const Span* const outer = std::exchange(place_, expression.span.file.empty() ? place_ : &expression.span);
        lower_node(expression, to);
        place_ = outer;
    }

    void lower_node(const core::Expression& expression, Destination to) {
        if (const auto* let = node_of<core::Let>(expression)) return lower_let(*let, to);
        if (const auto* choice = node_of<core::Case>(expression)) return lower_case(*choice, to);
        if (const auto* annotated = node_of<core::Annotated>(expression)) return lower_annotated(*annotated, to);
        if (node_of<core::Attempt>(expression) != nullptr) return lower_attempt(expression, to);
        if (const auto* fail = node_of<core::Fail>(expression))
            return out_.tail(jumping(labels_.at(fail->attempt), {}));
        Operation operation = operation_for(expression);
        if (is_users_ && operation.kind != Operation::Kind::Return && !place_->file.empty()) {
            operation.place = {Symbol(place_->describe()), site_at(*place_)};
        }
        deliver(std::move(operation), to);
    }

    Operation operation_for(const core::Expression& expression) {
        if (const auto* results = node_of<core::Results>(expression)) {
            std::vector<Atom> values = arguments({results->values.begin(), results->values.end()});
            if (values.size() == 1) values.emplace_back();  // See Note [Results].
            return returning(std::move(values));
        }
        if (const auto* call = node_of<core::PrimitiveCall>(expression)) return primitive(*call, expression);
        const Spine spine(expression);
        if (const core::Constructor* constructor = spine.saturated_constructor()) {
            return returning({allocate(construct(*constructor, spine.arguments))});
        }
        if (spine.arguments.empty()) {
            const Atom atom = suspend(expression);
            const Variable* variable = atom.variable();
            const bool is_lifted = variable != nullptr && variable->representation == Representation::Lifted;
            return is_lifted || atom.global() != nullptr ? evaluating(atom) : returning({atom});
        }
        const std::vector<Atom> atoms = arguments(spine.arguments);
        return applying(is_atomic(*spine.head) ? suspend(*spine.head) : force(*spine.head), atoms, stack_);
    }

    Operation primitive(const core::PrimitiveCall& call, const core::Expression& expression) {
        using bytecode::Primitive;
        std::vector<Atom> operands = arguments({call.arguments.begin(), call.arguments.end()});
        if (call.primitive == Primitive::RealWorld) return returning({Atom()});
        if (call.primitive == Primitive::Coerce && expression.type.representation == Representation::Lifted) {
            return evaluating(operands.front());
        }
        Operation operation = returning(std::move(operands));
        const bool is_free = call.primitive == Primitive::Coerce || call.primitive == Primitive::SameWord ||
                             call.primitive == Primitive::SameDouble;
        if (is_free) return operation;
        operation.kind = Operation::Kind::Primitive;
        operation.primitive = call.primitive;
        if (info(call.primitive).may_collect) operation.stack = stack_;
        return operation;
    }

    void deliver(Operation operation, Destination to) {
        if (to.variables != nullptr) {
            out_.bind(*to.variables, std::move(operation));
            return;
        }
        if (to.label == nullptr) return out_.tail(std::move(operation));
        if (operation.kind == Operation::Kind::Return) return out_.tail(jumping(to.label, operation.operands));
        const std::vector<Variable*> results = out_.variables_like(to.label->object->parameters);
        out_.bind(results, std::move(operation));
        out_.tail(jumping(to.label, atoms_of(results)));
    }

    Atom force(const core::Expression& expression) {
        const std::vector<Variable*> result{result_variable(expression.type)};
        lower(expression, {nullptr, &result});
        return atom_of(result.front());
    }

    // Runs `write` for an expression with several exits, which meet again in a block if steps follow.
    template <class Write>
    void with_exits(Destination to, Write write) {
        if (to.variables == nullptr) return write(to);
        Variable* label = out_.block(*to.variables);
        out_.let({label});
        write(Destination{label, nullptr});
        out_.move_to(&label->object->body);
    }

    void lower_annotated(const core::Annotated& annotated, Destination to) {
        const core::CostCentre& centre = *annotated.centre;
        Operation push;
        push.kind = Operation::Kind::Push;
        push.stack = stack_;
        push.counts_entry = annotated.counts_entry;
        push.centre = program_.arena().make<CostCentre>(centre.label, centre.module, Symbol(centre.span.describe()),
                                                        centre.span.first.line);
        const Centre outer_centre = std::exchange(centre_, {push.centre, &centre.span});
        Variable* pushed = out_.stack_variable();
        out_.bind({pushed}, std::move(push));
        const Atom outer = std::exchange(stack_, pushed);
        lower(*annotated.body, to);
        centre_ = outer_centre;
        stack_ = outer;
    }

    void lower_attempt(const core::Expression& expression, Destination outer) {
        const auto& attempt = *node_of<core::Attempt>(expression);
        with_exits(outer, [&](Destination to) {
            Variable* label = labels_[&expression] = out_.block({});
            out_.let({label});
            lower(*attempt.body, to);
            out_.move_to(&label->object->body);
            lower(*attempt.fallback, to);
        });
    }

    void lower_let(const core::Let& let, Destination to) {
        std::vector<Variable*> group;
        for (const core::LocalBinding& binding : let.bindings) group.push_back(declare(*binding.variable));
        std::vector<Variable*>* outer = std::exchange(group_, &group);
        for (std::size_t i = 0; i < let.bindings.size(); ++i) {
            Object* object = object_for(*let.bindings[i].value);
            object->inlining = let.bindings[i].inlining;
            group[i]->object = object;
        }
        group_ = outer;
        if (!group.empty()) out_.let(std::move(group), true);
        lower(*let.body, to);
    }

    void lower_case(const core::Case& choice, Destination outer) {
        using Kind = core::Alternative::Kind;
        const std::vector<core::Alternative>& alternatives = choice.alternatives;
        if (!alternatives.empty() && alternatives.front().kind == Kind::Results) {
            std::vector<Variable*> results;
            for (const core::Variable* field : alternatives.front().fields) results.push_back(declare(*field));
            if (results.size() == 1) results.push_back(out_.variable(Representation::Void));  // See Note [Results].
            lower(*choice.scrutinee, {nullptr, &results});
            return lower(*alternatives.front().body, outer);
        }
        const Atom subject = force(*choice.scrutinee);
        if (choice.binder != nullptr) atoms_[choice.binder] = subject;
        if (alternatives.size() == 1 && alternatives.front().kind == Kind::Default) {
            return lower(*alternatives.front().body, outer);
        }
        if (alternatives.size() == 1) return lower_alternatives(subject, alternatives, outer);
        with_exits(outer, [&](Destination to) { lower_alternatives(subject, alternatives, to); });
    }

    void lower_alternatives(Atom subject, const std::vector<core::Alternative>& sources, Destination to) {
        if (sources.empty()) return out_.unreachable();
        Term* branch = out_.branch(subject, std::vector<Alternative>(sources.size()));
        for (std::size_t i = 0; i < sources.size(); ++i) {
            Alternative& alternative = branch->alternatives[i];
            out_.move_to(&alternative.body);
            if (sources[i].kind == core::Alternative::Kind::Literal) {
                alternative.kind = Alternative::Kind::Number;
                alternative.number = sources[i].literal;
            } else if (sources[i].kind == core::Alternative::Kind::Constructor) {
                match_constructor(sources[i], alternative);
            }
            lower(*sources[i].body, to);
        }
    }

    void match_constructor(const core::Alternative& source, Alternative& alternative) {
        alternative.kind = Alternative::Kind::Constructor;
        alternative.constructor = stored_constructor(*source.constructor, program_);
        for (std::size_t i = 0; i < source.fields.size(); ++i) {
            const core::Field& field = source.constructor->fields[i];
            Variable* variable = declare(*source.fields[i]);
            if (const Constructor* box = unpacked_box(field, program_)) {
                Variable* contents = out_.variable(box->fields.front(), variable->name);
                variable->object = constructed(box, {contents});
                out_.let({variable});
                variable = contents;
            }
            variable->is_evaluated = field.is_strict;
            alternative.fields.push_back(variable);
        }
    }

    // Lazy contexts

    static bool is_atomic(const core::Expression& expression) {
        return node_of<core::Local>(expression) != nullptr || node_of<core::Global>(expression) != nullptr ||
               node_of<core::Literal>(expression) != nullptr;
    }

    std::vector<Atom> arguments(const std::vector<const core::Expression*>& expressions) {
        std::vector<Atom> atoms(expressions.size());
        const auto is_strict = [&](std::size_t i) { return !is_suspendable(*expressions[i]); };
        for (std::size_t i = 0; i < atoms.size(); ++i) {
            if (is_strict(i)) atoms[i] = force(*expressions[i]);
        }
        // Last first, so that a long list is built from its end and few values are live at once.
        for (std::size_t i = atoms.size(); i-- > 0;) {
            if (!is_strict(i)) atoms[i] = suspend(*expressions[i]);
        }
        return atoms;
    }

    static bool is_suspendable(const core::Expression& expression) {
        return is_atomic(expression) || expression.type.representation == Representation::Lifted;
    }

    Atom suspend(const core::Expression& expression) {
        if (const auto* local = node_of<core::Local>(expression)) return bound_atom(*local->variable);
        if (const auto* global = node_of<core::Global>(expression)) {
            ++mentions_[global->name];
            return &program_.definition(global->name);
        }
        if (const auto* literal = node_of<core::Literal>(expression)) {
            if (expression.type.representation == Representation::Void) return {};
            return literal->bytes ? Atom(Text{Symbol(*literal->bytes)}) : Atom(Number{literal->bits});
        }
        return allocate(object_for(expression));
    }

    Atom allocate(Object* object) {
        const auto is_variable = [](Atom field) { return field.variable() != nullptr; };
        if (object->kind == Object::Kind::Construct &&
            std::none_of(object->fields.begin(), object->fields.end(), is_variable)) {
            object->birth = Atom();
            return static_cast<const Object*>(object);
        }
        if (group_ == nullptr) return out_.let(object);
        Variable* variable = group_->emplace_back(out_.variable());
        variable->object = object;
        return variable;
    }

    Object* object_for(const core::Expression& expression) {
        const Span* const outer = std::exchange(place_, expression.span.file.empty() ? place_ : &expression.span);
        Object* object = object_for_node(expression);
        object->site = site_at(*place_);
        place_ = outer;
        return object;
    }

    Object* object_for_node(const core::Expression& expression) {
        if (const auto* lambda = node_of<core::Lambda>(expression)) return function(*lambda, expression);
        const Spine spine(expression);
        if (const core::Constructor* constructor = spine.saturated_constructor()) {
            const auto is_strict = [](const core::Field& field) { return field.is_strict; };
            const auto is_lazy = [](const core::Expression* argument) { return is_suspendable(*argument); };
            if (std::none_of(constructor->fields.begin(), constructor->fields.end(), is_strict) &&
                std::all_of(spine.arguments.begin(), spine.arguments.end(), is_lazy)) {
                return construct(*constructor, spine.arguments);
            }
        } else if (const auto* use = node_of<core::ConstructorUse>(expression)) {
            return constructor_function(*use->constructor);
        }
        return thunk(expression);
    }

    // Runs `write` for the body of `object`, starting on `stack`.
    template <class Write>
    Object* with_body(Object* object, Atom stack, Write write) {
        Term** const resume = out_.move_to(&object->body);
        std::vector<Variable*>* const group = std::exchange(group_, nullptr);
        const Atom outer = std::exchange(stack_, stack);
        write();
        stack_ = outer;
        group_ = group;
        out_.move_to(resume);
        return object;
    }

    Object* thunk(const core::Expression& expression) {
        Object* object = out_.object(Object::Kind::Thunk, stack_);
        object->type = expression.type.head;
        object->span = span_of(expression);
        return with_body(object, stack_, [&] { lower(expression, {}); });
    }

    // Dictionaries and the parameters that follow them make one function.
    Object* function(const core::Lambda& outermost, const core::Expression& expression) {
        std::vector<Variable*> parameters;
        const core::Lambda* inner = &outermost;
        for (;; inner = node_of<core::Lambda>(*inner->body)) {
            for (const core::Variable* parameter : inner->parameters) parameters.push_back(declare(*parameter));
            if (!inner->parameters.back()->is_dictionary || node_of<core::Lambda>(*inner->body) == nullptr) break;
        }
        Object* object = out_.function(std::move(parameters), stack_);
        object->type = expression.type.head;
        object->span = span_of(expression);
        object->has_cost_centre = node_of<core::Annotated>(*inner->body) != nullptr;
        return with_body(object, object->caller_stack, [&] {
            if (outermost.runs_on == core::RunsOn::Birth && object->birth.as<RootStack>() == nullptr) {
                Variable* adopted = out_.stack_variable();
                out_.bind({adopted}, adopting(object->birth, stack_));
                stack_ = adopted;
            }
            lower(*inner->body, {});
        });
    }

    // Constructors

    Object* constructed(const Constructor* constructor, std::vector<Atom> fields) {
        Object* object = out_.object(Object::Kind::Construct, stack_);
        object->site = site_at(*place_);
        object->constructor = constructor;
        object->type = constructor->type;
        object->fields = std::move(fields);
        return object;
    }

    Object* construct(const core::Constructor& constructor, const std::vector<const core::Expression*>& expressions) {
        // Methods are born under no user's cost centre, so that they run on their callers' stacks.
        const Atom outer = std::exchange(stack_, constructor.is_dictionary ? root_ : stack_);
        std::vector<Atom> fields = arguments(expressions);
        stack_ = outer;
        return construct_from(constructor, std::move(fields));
    }

    Object* construct_from(const core::Constructor& constructor, std::vector<Atom> fields) {
        for (std::size_t i = 0; i < fields.size(); ++i) {
            const core::Field& field = constructor.fields[i];
            if (!field.is_strict || field.type.representation != Representation::Lifted) continue;
            fields[i] = out_.evaluate(fields[i]);
            if (const Constructor* box = unpacked_box(field, program_)) {
                Variable* contents = out_.variable(box->fields.front());
                out_.unpack(fields[i], box, {contents});
                fields[i] = contents;
            }
        }
        return constructed(stored_constructor(constructor, program_), std::move(fields));
    }

    Object* constructor_function(const core::Constructor& constructor) {
        std::vector<Variable*> parameters;
        for (const core::Field& field : constructor.fields) parameters.push_back(typed_variable(field.type));
        Object* object = out_.function(parameters, stack_);
        object->type = Symbol("->" + constructor.type_name.str());
        return with_body(object, object->caller_stack,
                         [&] { out_.tail(returning({out_.let(construct_from(constructor, atoms_of(parameters)))})); });
    }

    // Variables

    Variable* typed_variable(const core::Type& type, Symbol name = Symbol()) {
        if (type.representation == Representation::Multiple) broken_invariant("a variable holds an unboxed tuple");
        Variable* variable = out_.variable(type.representation, name);
        variable->type = type.head;
        return variable;
    }

    Variable* result_variable(const core::Type& type) {
        // Only a call that never returns is forced at such a type.
        Variable* variable = type.representation == Representation::Multiple ? out_.variable() : typed_variable(type);
        variable->is_evaluated = true;
        return variable;
    }

    Variable* declare(const core::Variable& source) {
        Variable* variable = typed_variable(source.type, source.name);
        atoms_[&source] = atom_of(variable);
        return variable;
    }

    Atom bound_atom(const core::Variable& source) const {
        const auto found = atoms_.find(&source);
        if (found == atoms_.end()) broken_invariant("core uses " + quote(source.name.view()) + " outside its scope");
        return found->second;
    }

    Symbol span_of(const core::Expression& expression) const {
        return is_users_ && !expression.span.file.empty() ? Symbol(expression.span.describe()) : Symbol();
    }

    Site site_at(const Span& span) const {
        if (centre_.centre == nullptr) return {};
        const Span& whole = *centre_.span;
        const std::uint32_t line = span.first.line;
        const bool is_inside = span.file == whole.file && line >= whole.first.line && line <= whole.last.line;
        return {centre_.centre, is_inside ? line : whole.first.line};
    }

    Program& program_;
    Builder out_;
    MentionCounts& mentions_;
    const Atom root_;
    const bool is_users_;
    Atom stack_;
    Centre centre_;                            // The innermost around the expression in hand.
    const Span* place_ = nullptr;              // Of the innermost expression that has one.
    std::vector<Variable*>* group_ = nullptr;  // The recursive Let whose right-hand sides are being lowered.
    std::unordered_map<const core::Variable*, Atom> atoms_;
    std::unordered_map<const core::Expression*, Variable*> labels_;
};

}  // namespace

void lower(const core::Module& module, bool is_users, Program& program, MentionCounts& mentions) {
    for (const core::Binding& binding : module.bindings)
        Lowering(module.name, is_users, program, mentions).define(binding);
}

}  // namespace mc::compiler::anf
