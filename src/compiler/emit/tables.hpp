// The image's tables as they fill. Asking for a thing's index adds it, and queues whatever work it still needs.
#pragma once

#include <deque>
#include <map>
#include <span>
#include <unordered_map>

#include "bytecode/image.hpp"
#include "compiler/anf/liveness.hpp"
#include "compiler/emit/emit.hpp"

namespace mc::compiler::emit {

// A function or thunk whose code is wanted.
struct Code {
    const anf::Object* object = nullptr;
    anf::Variable* self = nullptr;  // Null at the top level.
    const anf::Definition* within = nullptr;
    std::uint32_t procedure = bytecode::kNone;
    std::uint32_t description = bytecode::kNone;
    std::vector<anf::Variable*> captures;  // In the order of the payload.
    bool needs_closure = false;
};

// Where a field lies in a payload, which has its pointers first.
std::uint32_t payload_index(const anf::Constructor& constructor, std::size_t field);
std::vector<anf::Atom> payload_of(const anf::Object& construct);

class Tables {
public:
    explicit Tables(const FinishDefinition& finish) : finish_(finish) {}

    bytecode::Image image;
    anf::Liveness liveness;

    const anf::Object& object_of(anf::Definition& definition) { return finish_(definition); }

    // Of anything but a variable or a stack.
    bytecode::Value constant(anf::Atom atom);
    std::uint32_t static_of(anf::Definition& definition);
    std::uint32_t description_of(const anf::Constructor& constructor);
    const Code& code_of(const anf::Object& closure, anf::Variable* self, const anf::Definition& within);
    std::uint32_t cost_centre(const anf::CostCentre& centre);
    std::uint32_t caf_cost_centre(Symbol module);

    // See Note [Lines of stack variables]. A stack's top is null if it is not known, and then every site gives 0.
    void set_top(const anf::Variable* stack, const anf::CostCentre* centre) { tops_[stack] = centre; }
    const anf::CostCentre* top_of(anf::Atom stack) const;
    std::int32_t line_index(anf::Atom stack, const anf::Site& site);

    std::uint32_t add_frame(bytecode::Frame frame);

    // Fills in the static objects asked for so far, then gives the next code to write, or null at the end.
    const Code* next_code();

private:
    bytecode::StaticObject constructed(const anf::Object& construct);
    std::uint32_t static_of(const anf::Object& constant);
    bytecode::Description describe(const Code& code) const;
    void fill(std::uint32_t index, anf::Definition& definition);

    const FinishDefinition& finish_;
    std::deque<anf::Definition*> unfilled_;
    std::deque<const Code*> unwritten_;
    std::unordered_map<const anf::Definition*, std::uint32_t> definitions_;
    std::unordered_map<const anf::Object*, std::uint32_t> constants_;
    std::map<std::pair<std::uint32_t, std::vector<std::uint32_t>>, std::uint32_t> constants_by_content_;
    std::unordered_map<const anf::Constructor*, std::uint32_t> constructors_;
    std::unordered_map<const anf::Object*, Code> codes_;
    std::map<std::tuple<Symbol, Symbol, Symbol>, std::uint32_t> cost_centres_;
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::size_t> line_indexes_;  // By cost centre and line.
    std::unordered_map<Symbol, std::uint32_t> caf_cost_centres_;
    std::unordered_map<const anf::Variable*, const anf::CostCentre*> tops_;
    std::unordered_map<std::uint64_t, std::uint32_t> numbers_;
    std::unordered_map<Symbol, std::uint32_t> texts_;
};

}  // namespace mc::compiler::emit
