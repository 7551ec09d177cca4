// The walk over a procedure's bytecode, and the instructions that stay within its frame.
#include "rts/interpreter/translate.hpp"

#include <algorithm>
#include <utility>

#include "mpl/assert.hpp"
#include "rts/interpreter/translator.hpp"

namespace mc::rts {
namespace {

using bytecode::kNone;
using bytecode::Opcode;

constexpr Label kNoLabel{kNone};

}  // namespace

Translator::Translator(Program& program, Assembler& assembler, std::span<const Label> entries, std::uint32_t procedure)
    : program_(program),
      assembler_(assembler),
      entries_(entries),
      procedure_(program.image().procedures[procedure]),
      reader_(procedure_.code),
      labels_(procedure_.code.size() + 1, kNoLabel),
      extent_(std::max(procedure_.register_count, procedure_.arity + 1) + 1) {
    if (procedure_.arity != 0) assembler_.return_point(Program::layout_for(procedure_.entry_frame));
    assembler_.bind(entries[procedure]);
}

std::uint32_t Translator::run() {
    find_labels();
    for (;;) {
        if (const Label label = labels_[reader_.offset()]; label != kNoLabel) {
            flush_moves();
            assembler_.bind(label);
        }
        if (reader_.at_end()) break;
        next_spare_ = procedure_.register_count;
        instruction(reader_.opcode());
    }
    assembler_.flush();
    return extent_;
}

void Translator::find_labels() {
    for (bytecode::CodeReader reader(procedure_.code); !reader.at_end();) {
        reader.operands(reader.opcode(), [&](char letter, std::uint32_t word) {
            if (letter == 'l' && labels_[word] == kNoLabel) labels_[word] = assembler_.new_label();
        });
    }
}

void Translator::instruction(Opcode opcode) {
    switch (opcode) {
    case Opcode::Move: {
        const std::uint32_t to = reader_.word();
        return copy(to, reader_.value());
    }
    case Opcode::Unpack: return unpack();
    case Opcode::Reserve: return reserve();
    case Opcode::Allocate: return allocate();
    case Opcode::Foresee: {
        begin(Handler::Foresee).slot(reader_.word());
        const Word tag = program_.descriptor_for(reader_.word()).pointer_tag;
        assembler_.cell(reader_.word() * kWordBytes + tag);
        return;
    }
    case Opcode::Evaluate: {
        const std::uint32_t layout = Program::layout_for(reader_.word());
        const std::uint32_t result = reader_.word();
        return evaluate({layout, List(&result, 1)}, reader_.value());
    }
    case Opcode::Call: return call(read_continuation());
    case Opcode::Apply: return apply(read_continuation());
    case Opcode::Compute: {
        const List results = reader_.list();
        const auto primitive = static_cast<bytecode::Primitive>(reader_.word());
        return compute(results, primitive, reader_.list());
    }
    case Opcode::Invoke: return invoke(read_continuation());
    case Opcode::TailEvaluate: return evaluate({}, reader_.value());
    case Opcode::TailCall: return call({});
    case Opcode::TailApply: return apply({});
    case Opcode::TailInvoke: return invoke({});
    case Opcode::Return: return return_values();
    case Opcode::Jump: return jump(reader_.word());
    case Opcode::Loop: {
        const std::uint32_t layout = Program::layout_for(reader_.word());
        const Label head = target(reader_.word());
        begin(Handler::Loop).label(head).label(assembler_.resumption(layout, head));
        return;
    }
    case Opcode::JumpUnless: return jump_unless();
    case Opcode::SwitchTag: return switch_tag();
    case Opcode::SwitchWord: return switch_word();
    case Opcode::Push: begin(Handler::Push).cell(reader_.word()); return;
    case Opcode::PushSilently: begin(Handler::PushSilently).cell(reader_.word()); return;
    case Opcode::ShiftLine: begin(Handler::ShiftLine).cell(reader_.word()); return;
    case Opcode::GetStack: begin(Handler::GetStack).slot(reader_.word()); return;
    case Opcode::SetStack: begin(Handler::SetStack).slot(reader_.word()); return;
    case Opcode::SetRootStack: begin(Handler::SetRootStack).cell(reader_.word()); return;
    case Opcode::AdoptStack: begin(Handler::AdoptStack).slot(reader_.word()); return;
    case Opcode::AdoptBirth: begin(Handler::AdoptBirth).slot(reader_.word()); return;
    case Opcode::GetBirth:
        begin(Handler::GetBirth).slot(reader_.word());
        assembler_.slot(reader_.word());
        return;
    case Opcode::Unreachable: begin(Handler::Unreachable); return;
    }
    mpl::broken_invariant("unknown opcode");
}

// Moves between registers wait, so that neighbours become one instruction.
void Translator::copy(std::uint32_t to, Value from) {
    if (from.is_register()) {
        if (from.index() != to) pending_moves_.push_back({to, from.index()});
    } else if (from.kind() != Value::Kind::Void) {
        const auto mentions = [to](const Move& move) { return move.to == to || move.from == to; };
        if (pending_moves_.size() > kMaxMoves || std::ranges::any_of(pending_moves_, mentions)) flush_moves();
        assembler_.begin(Handler::Constant).slot(to).wide(program_.constant(from));
    }
}

void Translator::flush_moves() {
    for (std::span<const Move> rest = pending_moves_; !rest.empty();) {
        const std::size_t count = (rest.size() - 1) % kMaxMoves + 1;
        assembler_.begin(with_count(Handler::Move1, count));
        for (const Move& move : rest.first(count)) assembler_.slot(move.to).slot(move.from);
        rest = rest.subspan(count);
    }
    pending_moves_.clear();
}

Assembler& Translator::begin(Handler handler) {
    flush_moves();
    return assembler_.begin(handler);
}

std::uint32_t Translator::spare() {
    extent_ = std::max(extent_, next_spare_ + 1);
    return next_spare_++;
}

std::uint32_t Translator::in_register(Value value) {
    if (value.is_register()) return value.index();
    const std::uint32_t holder = spare();
    copy(holder, value);
    return holder;
}

void Translator::unpack() {
    const std::uint32_t object = reader_.word();
    reader_.word();  // Its description: the tag is masked off instead.
    const List fields = reader_.list();
    const List registers = reader_.list();
    std::vector<std::pair<std::uint32_t, std::uint32_t>> loads;
    for (std::size_t index = 0; index < fields.size(); ++index) loads.emplace_back(registers[index], fields[index]);
    // The object's own register is overwritten last.
    std::stable_partition(loads.begin(), loads.end(), [object](const auto& load) { return load.first != object; });
    for (std::span rest(loads); !rest.empty();) {
        const std::size_t count = std::min(rest.size(), kMaxFields);
        begin(with_count(Handler::Unpack1, count)).slot(object);
        for (const auto& [to, field] : rest.first(count)) assembler_.slot(to).slot(1 + field);
        rest = rest.subspan(count);
    }
}

void Translator::reserve() {
    const std::uint32_t layout = Program::layout_for(reader_.word());
    const std::size_t words = reader_.word();
    program_.largest_reserve_words = std::max(program_.largest_reserve_words, words);
    flush_moves();
    const Label again = assembler_.new_label();
    assembler_.bind(again);
    begin(Handler::Reserve).cell(words * kWordBytes).label(assembler_.resumption(layout, again));
}

// A constant's field is first filled from register 0, whatever that holds.
void Translator::allocate() {
    const std::uint32_t to = reader_.word();
    const std::uint32_t description = reader_.word();
    const List payload = reader_.list();
    const Descriptor& descriptor = program_.descriptor_for(description);
    MC_ASSERT(descriptor.first_pointer + payload.size() == descriptor.size_words);
    const bool is_thunk = descriptor.first_pointer == 2;
    const std::uint32_t header = Program::header_for(description);
    if (payload.empty() || payload.size() > kMaxFields) {
        begin(Handler::AllocateAny).slot(to).cell(header).cell(descriptor.pointer_tag).cell(descriptor.size_words - 1);
        if (is_thunk) assembler_.slot(0);
    } else if (is_thunk) {
        begin(with_count(Handler::Suspend1, payload.size())).slot(to).cell(header);
    } else {
        begin(with_count(Handler::Allocate1, payload.size())).slot(to).cell(header).cell(descriptor.pointer_tag);
    }
    for (const std::uint32_t field : payload) assembler_.slot(Value(field).is_register() ? Value(field).index() : 0);
    for (std::size_t index = 0; index < payload.size(); ++index) {
        const Value field(payload[index]);
        if (!field.is_register()) begin(Handler::SetField).slot(payload.size() - index).wide(program_.constant(field));
    }
}

void Translator::jump(std::uint32_t offset) {
    if (offset != reader_.offset()) begin(Handler::Jump).label(target(offset));
}

void Translator::switch_tag() {
    const std::uint32_t object = reader_.word();
    const List offsets = reader_.list();
    // Where one constructor goes one way and the rest another, a test is quicker than a table.
    for (const bool must_be_next : {true, false}) {
        for (std::size_t tag = 0; tag < std::min<std::size_t>(offsets.size(), kLargeTag - 1); ++tag) {
            const std::uint32_t other = offsets[(tag + 1) % offsets.size()];
            if (must_be_next && offsets[tag] != reader_.offset()) continue;
            if (offsets.size() == 1) return jump(other);
            if (offsets[tag] == other || std::ranges::count(offsets, other) + 1 != std::ssize(offsets)) continue;
            begin(Handler::JumpUnlessTag).slot(object).cell(tag + 1).label(target(other));
            return jump(offsets[tag]);
        }
    }
    begin(offsets.size() <= kLargeTag ? Handler::SwitchSmall : Handler::SwitchLarge).slot(object);
    for (const std::uint32_t offset : offsets) assembler_.label(target(offset));
}

void Translator::switch_word() {
    constexpr std::size_t kMostTests = 3;
    constexpr std::size_t kCellsPerKey = 8;
    const std::uint32_t subject = reader_.word();
    const List keys = reader_.list();
    const List offsets = reader_.list();
    const std::uint32_t otherwise = reader_.word();
    const auto key = [&](std::size_t index) { return program_.constant(Value(keys[index])); };

    if (keys.size() <= kMostTests) {
        const auto next = static_cast<std::size_t>(std::ranges::find(offsets, reader_.offset()) - offsets.begin());
        for (std::size_t index = 0; index < keys.size(); ++index) {
            if (index != next)
                begin(Handler::IntNotEqualK).slot(subject).wide(key(index)).label(target(offsets[index]));
        }
        if (next == keys.size()) return jump(otherwise);
        begin(Handler::IntEqualK).slot(subject).wide(key(next)).label(target(otherwise));
    } else if (const Word range = key(keys.size() - 1) - key(0); range < kCellsPerKey * keys.size()) {
        begin(Handler::SwitchDense).slot(subject).wide(key(0)).cell(range + 1);
        for (std::size_t index = 0, step = 0; step <= range; ++step) {
            assembler_.label(target(key(index) - key(0) == step ? offsets[index++] : otherwise));
        }
        assembler_.label(target(otherwise));
    } else {
        begin(Handler::SwitchSparse).slot(subject).cell(keys.size()).label(target(otherwise));
        for (std::size_t index = 0; index < keys.size(); ++index) {
            assembler_.wide(key(index)).label(target(offsets[index]));
        }
    }
}

void translate(Program& program) {
    const std::vector<bytecode::Procedure>& procedures = program.image().procedures;
    Assembler assembler(program);
    std::vector<Label> entries(procedures.size());
    for (Label& entry : entries) entry = assembler.new_label();

    std::size_t extent = 0;
    for (std::uint32_t index = 0; index < procedures.size(); ++index) {
        extent = std::max<std::size_t>(extent, Translator(program, assembler, entries, index).run());
    }
    assembler.finish();
    program.set_frame_room(extent);

    std::vector<std::uint32_t> cells(entries.size());
    std::ranges::transform(entries, cells.begin(), [&](Label entry) { return assembler.cell_of(entry); });
    program.set_entry_points(cells);
}

}  // namespace mc::rts
