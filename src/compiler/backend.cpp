#include "compiler/backend.hpp"

#include <cstdio>

#include "compiler/anf/builder.hpp"
#include "compiler/anf/check.hpp"
#include "compiler/anf/lower.hpp"
#include "compiler/anf/print.hpp"
#include "compiler/anf/store.hpp"
#include "compiler/anf/walk.hpp"
#include "compiler/emit/emit.hpp"

namespace mc::compiler {
namespace {

constexpr std::string_view kTopHandler = "GHC.TopHandler";

}  // namespace

struct Backend::State {
    BackendOptions options;
    anf::Program program;
    anf::MentionCounts mentions;

    const anf::Object& finish(anf::Definition& definition) {
        if (program.require(definition).object == nullptr) definition.object = definition.source;
        return *definition.object;
    }

    // `\token -> runMainIO main token`
    anf::Definition& entry_for(const Name& main) {
        anf::Builder out(program.arena());
        anf::Object* function = out.function({out.variable(anf::Representation::Void)}, anf::RootStack{main.module});
        out.move_to(&function->body);
        const std::vector<anf::Atom> arguments{&program.definition(main), anf::Atom()};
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

void Backend::add(const core::Module& module) {
    anf::lower(module, !state_->options.for_library, state_->program, state_->mentions);
    for (const core::Binding& binding : module.bindings) {
        const anf::Object& object = *state_->program.definition(binding.name).source;
        if (state_->options.dump_anf) std::fputs(anf::print(binding.name, object).c_str(), stderr);
        if (state_->options.check || state_->options.for_library) anf::check(binding.name, object, "lowering");
    }
}

std::string Backend::save() {
    // Finishing one definition may add others.
    const std::vector<anf::Definition*>& all = state_->program.definitions();
    for (std::size_t done = 0; done < all.size(); ++done) state_->finish(*all[done]);
    return anf::store({all.begin(), all.end()});
}

bytecode::Image Backend::link(const Name& main) {
    std::vector<anf::Definition*> well_known;
#define MC_ROW(name, binding) well_known.push_back(&state_->program.definition(Name::global(kTopHandler, binding)));
    MC_WELL_KNOWN(MC_ROW)
#undef MC_ROW
    return emit::emit_image(
        state_->entry_for(main), well_known,
        [&](anf::Definition& definition) -> const anf::Object& { return state_->finish(definition); });
}

}  // namespace mc::compiler
