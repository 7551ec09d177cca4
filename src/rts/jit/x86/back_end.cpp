// The whole program as x86-64 code.
#include "rts/jit/back_end.hpp"

#include <new>

#include "mpl/assert.hpp"
#include "rts/jit/x86/emitter.hpp"
#include "rts/jit/x86/stubs.hpp"

namespace mc::rts::jit {
namespace {

class Complaint final : public asmjit::ErrorHandler {
    void handleError(asmjit::Error error, const char* message, asmjit::BaseEmitter* /*origin*/) override {
        if (error == asmjit::kErrorOutOfMemory) throw std::bad_alloc();
        mpl::broken_invariant(message);
    }
};

// Runs `write`, and notes what it added to each section. The places are within that section for now.
void write_stretches(Writer& out, std::uint32_t procedure, std::array<std::vector<Stretch>, kHeats.size()>& stretches,
                     std::invocable auto&& write) {
    write();
    for (std::size_t heat = 0; heat < kHeats.size(); ++heat) {
        const std::size_t begin = stretches[heat].empty() ? 0 : stretches[heat].back().end;
        const std::size_t end = out.section_of(kHeats[heat])->bufferSize();
        if (end != begin) stretches[heat].push_back({procedure, begin, end});
    }
}

}  // namespace

Generated generate(const Program& program, const CostCentreStacks& stacks, CodeTable& table) {
    const std::size_t count = program.image().procedures.size();
    Complaint complaint;
    asmjit::CodeHolder holder;
    holder.init(asmjit::Environment::host());
    holder.setErrorHandler(&complaint);
    Writer out(holder, table, stacks.first_user_stack());
    Generated generated;
    generated.entry_cells.resize(count);
    Unit unit{out, program, stacks, std::vector<Label>(count), generated};
    for (Label& entry : unit.entries) entry = out.newLabel();

    std::array<std::vector<Stretch>, kHeats.size()> stretches;
    write_stretches(out, bytecode::kNone, stretches, [&] { write_stubs(out); });
    for (std::uint32_t index = 0; index < count; ++index) {
        write_stretches(out, index, stretches, [&] { Emitter(unit, index).run(); });
    }
    write_stretches(out, bytecode::kNone, stretches, [&] { write_apply_stubs(out); });

    holder.flatten();
    holder.resolveUnresolvedLinks();
    MC_ASSERT(!holder.hasUnresolvedLinks() && holder.relocEntries().empty());
    generated.bytes.resize(holder.codeSize());
    holder.copyFlattenedData(generated.bytes.data(), generated.bytes.size());

    const auto place_of = [&](Label label) { return holder.labelOffsetFromBase(label); };
    table.resolve([&](Place label) { return place_of(Label(label)); });
    for (const Label& entry : unit.entries) generated.entries.push_back(place_of(entry));
    generated.start = place_of(out.stubs.start);
    generated.evaluate_indirection = place_of(out.stubs.evaluate_indirection);
    generated.evaluate_others = place_of(out.stubs.evaluate_others);
    for (std::size_t heat = 0; heat < kHeats.size(); ++heat) {
        const std::size_t base = out.section_of(kHeats[heat])->offset();
        for (const auto& [procedure, begin, end] : stretches[heat]) {
            generated.stretches.push_back({procedure, base + begin, base + end});
        }
    }
    generated.unwinding = unwinding_instructions();
    generated.return_address_register = kDwarfReturnAddress;
    return generated;
}

}  // namespace mc::rts::jit
