// Building objects, and reading and writing their fields and elements.
#include <algorithm>
#include <bit>

#include "rts/jit/x86/emitter.hpp"

namespace mc::rts::jit {
namespace {

struct ElementAccess {
    Primitive index;
    Primitive read;
    std::optional<Primitive> write;
    std::uint32_t size_bytes;
    char type;  // Signed, unsigned, or floating.
};

constexpr ElementAccess kElementAccesses[] = {
    {Primitive::IndexInt8, Primitive::ReadInt8, Primitive::WriteInt8, 1, 's'},
    {Primitive::IndexInt16, Primitive::ReadInt16, Primitive::WriteInt16, 2, 's'},
    {Primitive::IndexInt32, Primitive::ReadInt32, Primitive::WriteInt32, 4, 's'},
    {Primitive::IndexInt64, Primitive::ReadInt64, Primitive::WriteInt64, 8, 's'},
    {Primitive::IndexWord8, Primitive::ReadWord8, std::nullopt, 1, 'u'},
    {Primitive::IndexWord16, Primitive::ReadWord16, std::nullopt, 2, 'u'},
    {Primitive::IndexWord32, Primitive::ReadWord32, std::nullopt, 4, 'u'},
    {Primitive::IndexFloat, Primitive::ReadFloat, Primitive::WriteFloat, 4, 'f'},
    {Primitive::IndexDouble, Primitive::ReadDouble, Primitive::WriteDouble, 8, 'f'},
    {Primitive::ArrayIndex, Primitive::ArrayRead, std::nullopt, 8, 'u'},
};

constexpr ElementAccess kAddressAccesses[] = {
    {Primitive::AddressIndexInt8, Primitive::AddressReadInt8, Primitive::AddressWriteInt8, 1, 's'},
    {Primitive::AddressIndexInt16, Primitive::AddressReadInt16, Primitive::AddressWriteInt16, 2, 's'},
    {Primitive::AddressIndexInt32, Primitive::AddressReadInt32, Primitive::AddressWriteInt32, 4, 's'},
    {Primitive::AddressIndexInt64, Primitive::AddressReadInt64, Primitive::AddressWriteInt64, 8, 's'},
    {Primitive::AddressIndexByte, Primitive::AddressReadWord8, std::nullopt, 1, 'u'},
    {Primitive::AddressIndexWord16, Primitive::AddressReadWord16, std::nullopt, 2, 'u'},
    {Primitive::AddressIndexWord32, Primitive::AddressReadWord32, std::nullopt, 4, 'u'},
    {Primitive::AddressIndexFloat, Primitive::AddressReadFloat, Primitive::AddressWriteFloat, 4, 'f'},
    {Primitive::AddressIndexDouble, Primitive::AddressReadDouble, Primitive::AddressWriteDouble, 8, 'f'},
};

const ElementAccess* find_access(std::span<const ElementAccess> accesses, Primitive primitive) {
    const auto found = std::ranges::find_if(accesses, [&](const ElementAccess& access) {
        return primitive == access.index || primitive == access.read || primitive == access.write;
    });
    return found != accesses.end() ? &*found : nullptr;
}

Gp low_bytes(const Gp& whole, std::uint32_t count) {
    if (count == 1) return whole.r8();
    if (count == 2) return whole.r16();
    return count == 4 ? Gp(whole.r32()) : whole;
}

}  // namespace

void Emitter::unpack() {
    const std::uint32_t holder = reader_.word();
    const Gp object = homes_.read(in_register(holder), rax);
    const Word tag = program_.descriptor_for(reader_.word()).pointer_tag;
    const List words = reader_.list();
    const List registers = reader_.list();
    for (const bool is_last : {false, true}) {  // The object's own register is overwritten last.
        for (std::size_t index = 0; index < words.size(); ++index) {
            if ((registers[index] == holder) != is_last) continue;
            homes_.define(registers[index], word_at(object, 1 + words[index], tag),
                          is_wanted_as_double(registers[index]));
        }
    }
}

void Emitter::reserve() {
    const std::uint32_t layout = Program::layout_for(reader_.word());
    const std::uint32_t words = reader_.word();
    unit_.generated.largest_reserve_words = std::max<std::size_t>(unit_.generated.largest_reserve_words, words);
    reserved_words_ = words;

    const Label again = out_.here();
    const Label is_full = out_.newLabel();
    out_.add(kHeap, in_bytes(words));
    out_.cmp(kHeap, saved(&Registers::heap_limit));
    out_.ja(is_full);
    const Detour detour(*this, Heat::Rare, is_full);
    out_.sub(kHeap, in_bytes(words));
    pause(layout, step_->live_before, again, in_bytes(words));
}

void Emitter::allocate() {
    const std::uint32_t to = reader_.word();
    const std::uint32_t description = reader_.word();
    const Descriptor& descriptor = program_.descriptor_for(description);
    const std::int64_t start = -reserved_words_;
    reserved_words_ -= descriptor.size_words;
    uncounted_words_ += descriptor.size_words;

    out_.mov(low_half(word_at(kHeap, start)), Program::header_for(description));
    out_.mov(high_half(word_at(kHeap, start)), kStack);
    std::int64_t word = start + descriptor.first_pointer;
    for (const std::uint32_t value : reader_.list()) homes_.store(word_at(kHeap, word++), Value(value), rax);
    out_.lea(Homes::target(to), x86::ptr(kHeap, in_bytes(start) + descriptor.pointer_tag));
    homes_.define(to, Homes::target(to));

    if (step_[1].opcode != Opcode::Allocate) {
        out_.add(in_stack_table(&unit_.stacks.allocated_words(StackId::Main), kStack),
                 std::exchange(uncounted_words_, 0));
    }
}

void Emitter::foresee() {
    const std::uint32_t to = reader_.word();
    const std::int32_t tag = program_.descriptor_for(reader_.word()).pointer_tag;
    out_.lea(Homes::target(to), x86::ptr(kHeap, in_bytes(reader_.word() - reserved_words_) + tag));
    homes_.define(to, Homes::target(to));
}

// Of one of the runtime's unlifted objects. See Note [Generations].
void Emitter::record_write(const Gp& object) {
    const Label done = out_.newLabel();
    const Label is_old = out_.newLabel();
    out_.test(field(object, &Closure::descriptor_and_flags, kUnliftedTag), Closure::kRemembered);
    out_.jnz(done);
    out_.jump_unless_in_nursery(object, is_old);
    out_.bind(done);
    const Detour detour(*this, Heat::Rare, is_old);
    out_.lea(rax, word_at(object, 0, kUnliftedTag));
    out_.call(out_.stubs.record_write);
    out_.jmp(done);
}

// It does not use rcx.
Mem Emitter::element(Value array, Value index, std::uint32_t size_bytes, bool is_address) {
    static_assert(sizeof(Array) == sizeof(ByteArray));
    constexpr std::int32_t kFirst = sizeof(Array) - kUnliftedTag;
    const Gp base = homes_.read(array, rax);
    const Mem found =
        x86::ptr(base, homes_.read(index, rcx), std::countr_zero(size_bytes), is_address ? 0 : kFirst, size_bytes);
    if (found.indexId() != rcx.id()) return found;
    out_.lea(rax, found);
    return x86::ptr(rax, 0, size_bytes);
}

void Emitter::read_element(std::uint32_t to, const Mem& from, char type) {
    if (from.size() == kWordBytes) return homes_.define(to, from, is_wanted_as_double(to));
    if (type == 'f') {
        out_.movss(Homes::vector_target(to), from);
        out_.cvtss2sd(Homes::vector_target(to), Homes::vector_target(to));
        return homes_.define(to, Homes::vector_target(to));
    }
    const Gp value = Homes::target(to);
    if (from.size() == 4) {
        type == 's' ? out_.movsxd(value, from) : out_.mov(value.r32(), from);
    } else {
        type == 's' ? out_.movsx(value, from) : out_.movzx(value, from);
    }
    homes_.define(to, value);
}

// Says whether the primitive was one of these.
bool Emitter::access_memory(List results, Primitive primitive, List operands) {
    const auto operand = [&](std::size_t index) { return Value(operands[index]); };
    const ElementAccess* const by_address = find_access(kAddressAccesses, primitive);
    if (const ElementAccess* found = by_address != nullptr ? by_address : find_access(kElementAccesses, primitive)) {
        const ElementAccess& access = *found;
        const auto place = [&] { return element(operand(0), operand(1), access.size_bytes, by_address != nullptr); };
        if (primitive != access.write) {
            read_element(results[0], place(), access.type);
            return true;
        }
        if (access.type == 'f' && access.size_bytes != kWordBytes)
            out_.cvtsd2ss(kVectorScratch, homes_.read_double(operand(2), kVectorScratch));
        const Mem to = place();
        if (access.size_bytes == kWordBytes) {
            homes_.store(to, operand(2), rcx);
        } else {
            access.type == 'f' ? out_.movss(to, kVectorScratch)
                               : out_.mov(to, low_bytes(homes_.read(operand(2), rcx), access.size_bytes));
        }
        return true;
    }
    if (primitive == Primitive::MutVarRead || primitive == Primitive::ArraySize || primitive == Primitive::BytesSize) {
        homes_.define(results[0], word_at(homes_.read(operand(0), rax), 1, kUnliftedTag), false);
    } else if (primitive == Primitive::MutVarWrite) {
        const Gp variable = homes_.read(operand(0), rax);
        homes_.store(field(variable, &MutVar::value, kUnliftedTag), operand(1), rcx);
        record_write(variable);
    } else if (primitive == Primitive::ArrayWrite) {
        homes_.store(element(operand(0), operand(1), kWordBytes), operand(2), rcx);
        const Gp array = homes_.read(operand(0), rax);
        out_.mov(rcx, field(array, &Array::count, kUnliftedTag));
        out_.lea(rcx, x86::ptr(array, rcx, 3, sizeof(Array) - kUnliftedTag));
        homes_.load(rax, operand(1));
        out_.shr(rax, std::countr_zero(Array::kCardElements));
        out_.mov(x86::byte_ptr(rcx, rax), 1);
        record_write(homes_.read(operand(0), rax));
    } else {
        return false;
    }
    return true;
}

}  // namespace mc::rts::jit
