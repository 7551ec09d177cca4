#include "compiler/backend.hpp"

#include <algorithm>
#include <array>
#include <cstdio>

#include "bytecode/archive.hpp"
#include "compiler/anf/builder.hpp"
#include "compiler/anf/check.hpp"
#include "compiler/anf/lower.hpp"
#include "compiler/anf/print.hpp"
#include "compiler/anf/store.hpp"
#include "compiler/emit/emit.hpp"
#include "compiler/fuse/fuse.hpp"
#include "compiler/optimise/derived.hpp"
#include "compiler/optimise/optimiser.hpp"

namespace mc::compiler {
namespace {

constexpr std::string_view kTopHandler = "GHC.TopHandler";

// Whether the program can carry on after a pure exception.
bool catches_exceptions(const anf::MentionCounts& mentions) {
    constexpr std::array<std::string_view, 7> kCatchers = {"catch",      "catches", "catchJust", "handle",
                                                           "handleJust", "try",     "tryJust"};
    return std::any_of(mentions.begin(), mentions.end(), [&](const auto& mention) {
        const std::string_view module = mention.first.module.view();
        return (module.starts_with("GHC.") || module.starts_with("Control.Exception")) &&
               std::find(kCatchers.begin(), kCatchers.end(), mention.first.text.view()) != kCatchers.end();
    });
}

}  // namespace

struct Backend::State {
    BackendOptions options;
    anf::Program program;
    anf::MentionCounts mentions;
    bool package_catches = false;  // Whether a module that was loaded catches exceptions.

    std::optional<optimise::Optimiser> optimiser;

    void start_finishing() {
        if (!options.optimise) return;
        const bool catches = package_catches || catches_exceptions(mentions);
        optimiser.emplace(program, optimise::Options{options.check, !options.for_library && catches});
    }

    const anf::Object& finish(anf::Definition& definition) {
        if (optimiser) return optimiser->finish(definition);
        if (program.require(definition).object == nullptr) definition.object = definition.source;
        return *definition.object;
    }

    anf::Definition& action_for(const Name& main) {
        anf::Definition& action = program.require(program.definition(main));
        const bool runs_once = !mentions.contains(main) && action.source->kind == anf::Object::Kind::Thunk;
        return optimiser && runs_once ? optimise::run_once(action, program) : action;
    }

    void dump_optimised() {
        for (const anf::Definition* definition : program.definitions()) {
            const bool is_new = definition->object != nullptr && definition->object != definition->source;
            if (is_new) std::fputs(anf::print(definition->name, *definition->object).c_str(), stderr);
        }
    }

    // `\token -> runMainIO main token`
    anf::Definition& entry_for(const Name& main) {
        anf::Builder out(program.arena());
        anf::Object* function = out.function({out.variable(anf::Representation::Void)}, anf::RootStack{main.module});
        out.move_to(&function->body);
        const std::vector<anf::Atom> arguments{&action_for(main), anf::Atom()};
        out.tail(anf::applying(&program.definition(Name::global(kTopHandler, "runMainIO")), arguments,
                               function->caller_stack));
        anf::Definition& entry = program.definition({main.module, Symbol(main.text.str() + "{entry}")});
        entry.source = entry.object = function;
        entry.state = anf::Definition::State::Done;
        return entry;
    }
};

Backend::Backend(BackendOptions options) : state_(std::make_unique<State>()) { state_->options = options; }
Backend::~Backend() = default;

void Backend::load(std::string_view saved) { state_->program.load_library(saved); }

void Backend::add(const core::Module& desugared) {
    Arena arena;
    const core::Module module = state_->options.for_library ? desugared : fuse::fused(desugared, arena);
    anf::lower(module, !state_->options.for_library, state_->program, state_->mentions);
    for (const core::Binding& binding : module.bindings) {
        const anf::Object& object = *state_->program.definition(binding.name).source;
        if (state_->options.dump_anf) std::fputs(anf::print(binding.name, object).c_str(), stderr);
        if (state_->options.check || state_->options.for_library) anf::check(binding.name, object, "lowering");
    }
}

std::string Backend::save() {
    state_->start_finishing();
    // Finishing one definition may add others.
    const std::vector<anf::Definition*>& all = state_->program.definitions();
    for (std::size_t done = 0; done < all.size(); ++done) state_->finish(*all[done]);
    if (state_->options.dump_anf) state_->dump_optimised();
    return anf::store({all.begin(), all.end()});
}

std::string Backend::save_module() {
    const std::vector<anf::Definition*>& all = state_->program.definitions();
    bytecode::Writer writer;
    writer(catches_exceptions(state_->mentions), anf::store({all.begin(), all.end()}));
    return writer.take();
}

void Backend::load_module(Symbol module, std::string_view saved) {
    bytecode::Reader reader(saved);
    state_->package_catches |= reader.read<bool>();
    state_->program.load_module(module, reader.text());
}

bytecode::Image Backend::link(const Name& main) {
    state_->start_finishing();
    std::vector<anf::Definition*> well_known;
#define MC_ROW(name, binding) well_known.push_back(&state_->program.definition(Name::global(kTopHandler, binding)));
    MC_WELL_KNOWN(MC_ROW)
#undef MC_ROW
    bytecode::Image image =
        emit::emit_image(state_->entry_for(main), well_known,
                         [&](anf::Definition& definition) -> const anf::Object& { return state_->finish(definition); });
    if (state_->options.dump_anf) state_->dump_optimised();
    return image;
}

}  // namespace mc::compiler
