#include "compiler/optimise/derived.hpp"

#include "compiler/anf/builder.hpp"
#include "compiler/anf/copy.hpp"
#include "compiler/anf/walk.hpp"

namespace mc::compiler::optimise {

using namespace anf;

namespace {

// Polymorphic recursion and functions like `printf` would otherwise have no end of versions.
constexpr std::uint32_t kMaxGeneration = 10;
constexpr std::uint32_t kMaxSpecialisations = 400;
constexpr std::size_t kMaxStaticParts = 64;

Name derived_name(const Definition& original, const std::string& how) {
    return {original.name.module, Symbol(original.name.text.str() + "{" + how + "}")};
}

template <class Make>
Definition* version_of(Definition& original, const std::string& how, std::uint32_t generation, Program& program,
                       Make make) {
    if (generation > kMaxGeneration) return nullptr;
    const Name name = derived_name(original, how);
    if (Definition* known = program.find(name)) return known;
    if (++original.specialisation_count > kMaxSpecialisations) return nullptr;
    Definition& version = program.definition(name);
    version.is_users = original.is_users;
    version.origin = &original;
    version.generation = generation;
    version.source = make(version);
    return &version;
}

void copy_description(const Object& from, Object& to) {
    to.type = from.type;
    to.span = from.span;
    to.site = from.site;
    to.inlining = from.inlining;
    to.has_cost_centre = from.has_cost_centre;
}

// `function` with a copy of `original` in scope, for the simplifier to inline.
Variable* open_around(const Object& original, Object& function, Builder& out) {
    copy_description(original, function);
    out.move_to(&function.body);
    Object* inner = copy(original, out.arena());
    inner->inlining = Inlining::Default;
    return out.let(inner);
}

}  // namespace

Definition& new_part_of(Definition& whole, const std::string& how, Program& program) {
    Name name;
    do {
        name = derived_name(whole, how + std::to_string(++whole.part_count));
    } while (program.find(name) != nullptr);
    Definition& part = program.definition(name);
    part.is_users = whole.is_users;
    part.generation = whole.generation;
    return part;
}

bool is_dictionary(Atom atom, Program& program) {
    Definition* global = atom.global();
    return global != nullptr && program.require(*global).role == core::Role::Instance &&
           global->source->kind != Object::Kind::Function;
}

Definition* specialised(Definition& original, const Object& function, std::span<const Atom> dictionaries,
                        Program& program) {
    std::string how;
    std::uint32_t generation = original.generation;
    for (const Atom dictionary : dictionaries) {
        how += dictionary.global()->name.qualified() + " ";
        generation = std::max(generation, dictionary.global()->generation);
    }
    how += std::to_string(function.parameters.size());
    return version_of(original, how, generation + 1, program, [&](Definition& version) {
        Substitution given;
        for (std::size_t i = 0; i < dictionaries.size(); ++i) given[function.parameters[i]] = dictionaries[i];
        Object partial = function;
        partial.parameters.erase(partial.parameters.begin(), partial.parameters.begin() + std::ssize(dictionaries));
        if (partial.parameters.empty() && original.role == core::Role::Instance) {
            version.role = core::Role::Instance;
            partial.kind = Object::Kind::Thunk;
            given[std::exchange(partial.caller_stack, nullptr)] = partial.birth;
        } else if (partial.parameters.empty()) {
            partial.parameters.push_back(Builder(program.arena()).variable(Representation::Word));
        }
        return copy(partial, program.arena(), given);
    });
}

Object* with_more_parameters(const Object& function, std::span<const Atom> extras, Arena& arena) {
    Builder out(arena);
    std::vector<Variable*> parameters = out.variables_like(function.parameters);
    const std::vector<Atom> arguments = atoms_of(parameters);
    Variable* const stack = parameters.emplace_back(out.stack_variable());
    std::vector<Atom> more;
    for (const Atom extra : extras)
        more.push_back(atom_of(parameters.emplace_back(out.variable(representation_of(extra)))));

    Object* made = out.function(std::move(parameters), function.birth);
    Variable* const inner = open_around(function, *made, out);
    Variable* const result = out.evaluated_variable();
    out.bind({result}, applying(inner, arguments, made->caller_stack));
    out.tail(applying(result, more, stack));
    return made;
}

Definition* raised(Definition& original, const Object& function, std::span<const Atom> extras, Program& program) {
    std::string how = std::to_string(function.parameters.size()) + "+";
    for (const Atom extra : extras) how += "puwdv"[static_cast<std::size_t>(representation_of(extra))];
    return version_of(original, how, original.generation + 1, program,
                      [&](Definition&) { return with_more_parameters(function, extras, program.arena()); });
}

Definition& run_once(Definition& action, Program& program) {
    Builder out(program.arena());
    Object* function = out.function({out.variable(Representation::Void)}, action.source->birth);
    Variable* const thunk = open_around(*action.source, *function, out);
    const Atom token;
    out.tail(applying(thunk, {&token, 1}, function->caller_stack));
    Definition& version = new_part_of(action, "once", program);
    version.source = function;
    return version;
}

Object* lay_out_statically(Definition& definition, Object* thunk, Program& program) {
    std::vector<Variable*> parts;
    const Term* step = thunk->body;
    for (; step->kind == Term::Kind::Let && !step->binds_blocks(); step = step->next) {
        parts.insert(parts.end(), step->variables.begin(), step->variables.end());
    }
    const std::optional<Atom> result = yielded_by(*step);
    if (!result || (parts.size() > kMaxStaticParts && definition.role != core::Role::Instance)) return thunk;
    const Variable* whole = result->variable();
    const Object* value = whole != nullptr ? whole->object : result->constant();
    if (value == nullptr || !value->is_value()) return thunk;

    Substitution statics;
    for (const Variable* part : parts)
        statics[part] = part == whole ? &definition : &new_part_of(definition, "part", program);
    const auto make_static = [&](const Object& object) {
        Object* made = copy(object, program.arena(), statics);
        made->birth = thunk->birth;
        return made;
    };
    for (const Variable* part : parts) {
        if (part != whole) statics[part].global()->source = make_static(*part->object);
    }
    Object* made = make_static(*value);
    made->inlining = thunk->inlining;
    return made;
}

}  // namespace mc::compiler::optimise
