// Note [What moves]
// Code may rely on a pointer being evaluated (Note [Evaluated pointers]), so a graph can be cut only at thunks. A thunk
// therefore travels with all the evaluated data that it reaches, which we call its flood. Thunks that a flood meets are
// moved too, nearest first, until enough has been packed; the rest stay, and so does one whose flood meets something
// mutable. A selector is copied instead: it is no work, and moving it would keep its whole subject alive.
#include "rts/remote/packer.hpp"

#include <algorithm>

#include "census/heap/graph.hpp"

namespace mc::rts::remote {
namespace {

constexpr std::size_t kMaxMovedThunks = 4096;
constexpr std::size_t kMaxEffortWords = 64 * 1024;

constexpr std::size_t kLargeFloodWords = 512;
constexpr std::size_t kSummitCount = 12;

bool is_borrowed(const Closure& closure) {
    return (static_cast<census::Label>(closure.birth) & census::kBorrowedBit) != 0;
}

std::size_t visit_index(const Closure& closure) {
    return static_cast<census::Label>(closure.birth) & ~census::kBorrowedBit;
}

}  // namespace

Packer::Packer(Machine& machine, Packet& packet, Packing packing, Word least_block_bytes)
    : machine_(machine),
      program_(machine.program),
      packet_(packet),
      packing_(packing),
      least_block_bytes_(least_block_bytes) {}

Packer::~Packer() { forget_visits(0); }

void Packer::forget_visits(std::size_t kept) {
    for (const Visit& visit : std::span(visits_).subspan(kept)) visit.closure->birth = visit.birth;
    visits_.resize(kept);
}

Code Packer::note(Closure& closure, Code code) {
    visits_.push_back({&closure, closure.birth, code});
    closure.birth = static_cast<StackId>(census::kBorrowedBit | (visits_.size() - 1));
    return code;
}

Code Packer::put_outside(Closure& closure) {
    outside_.push_back(&closure);
    return note(closure, Code::of(Code::Sort::Outside, outside_.size() - 1));
}

void Packer::leave_outside(Closure& closure) {
    put_outside(closure);
    outside_.back() = nullptr;
}

std::optional<std::uint32_t> Packer::index_of(const Closure& closure) const {
    if (!is_borrowed(closure)) return std::nullopt;
    const Code code = visits_[visit_index(closure)].code;
    return code.sort() == Code::Sort::Object ? std::optional(code.index()) : std::nullopt;
}

Closure& Packer::resolve(Ref ref) const {
    if (packing_ == Packing::Evaluated) return *past_indirections(ref);
    while (!ref.is_evaluated() && ref->is(Kind::Indirection) && !machine_.heap.is_static(*ref)) {
        ref = ref.get<Indirection>()->target;
    }
    return *ref;
}

bool Packer::goes_by_name(Closure& closure) const {
    if (!machine_.heap.is_static(closure)) return false;
    const Descriptor& descriptor = program_.describe(closure);
    const bool may_hold_caf = descriptor.kind == Kind::Constructor && descriptor.pointer_count != 0;
    return packing_ != Packing::Evaluated || !may_hold_caf || is_dictionary(descriptor);
}

std::optional<Code> Packer::known_code(Closure& closure) {
    if (is_borrowed(closure)) {
        const Code code = visits_[visit_index(closure)].code;
        if (code.sort() == Code::Sort::Outside) outside_[code.index()] = &closure;
        return code;
    }
    if (!goes_by_name(closure)) return std::nullopt;
    const bool is_nothing = &closure == program_.nothing().get();
    return Code::of(Code::Sort::Static, is_nothing ? program_.statics().size() - 1 : Anchor::of(closure).static_index);
}

std::optional<Obstacle> Packer::obstacle_in(Closure& closure) const {
    switch (program_.kind(closure)) {
    case Kind::Constructor:
    case Kind::Function:
    case Kind::Thunk:
    case Kind::Selector:
    case Kind::PartialApplication:
    case Kind::Failure:
    case Kind::ByteArray:
    case Kind::FrozenArray: break;
    case Kind::BlackHole:
    case Kind::Suspension:
    case Kind::FetchMe: return Obstacle{.busy = Ref::unevaluated(&closure)};
    case Kind::MutableArray: return Obstacle{.name = "a mutable array"};
    case Kind::MutVar: return Obstacle{.name = "an IORef or STRef"};
    case Kind::MVar: return Obstacle{.name = "an MVar, or something made of one such as a Handle or Chan"};
    case Kind::TVar: return Obstacle{.name = "a TVar"};
    case Kind::Weak: return Obstacle{.name = "a weak pointer"};
    case Kind::Thread: return Obstacle{.name = "a ThreadId"};
    case Kind::Indirection:
    case Kind::LoggedRead:
    case Kind::LoggedWrite:
    case Kind::StackChunk:
    case Kind::CMemory:
    case Kind::Mentions: mpl::broken_invariant("a value points to one of the runtime's own objects");
    }
    const std::size_t before_words = is_block(closure, least_block_bytes_) ? 0 : packet_.size();
    // Half of a packet's words are kept for its tables, and that leaves no more objects than a Code can name.
    if (before_words + size_words(program_, closure) > (before_words == 0 ? Transport::kMaxWords : Code::kMaxIndex)) {
        return Obstacle{.name = "more than a message can carry, which is 8 GB, and 16 GB in each unboxed array"};
    }
    return std::nullopt;
}

// Its pointers are left as they are.
Code Packer::copy(Closure& closure) {
    const Descriptor& descriptor = program_.describe(closure);
    std::size_t size = size_words(descriptor, closure);
    if (is_block(closure, least_block_bytes_)) {
        blocks_.push_back(static_cast<ByteArray*>(&closure));
        size = kWordsOf<ByteArray>;
    }
    packet_.insert(packet_.end(), closure.words(), closure.words() + size);
    auto& packed = *reinterpret_cast<Closure*>(&packet_[packet_.size() - size]);
    packed = {closure.descriptor(), static_cast<StackId>(stack_index(closure.birth))};
    for (Word& stack : stack_words(descriptor, packed)) stack = stack_index(static_cast<StackId>(stack));
    return note(closure, Code::of(Code::Sort::Object, object_count_++));
}

// Cheney's algorithm, with the packet as the new space.
std::optional<Obstacle> Packer::flood(Closure& first) {
    if (const auto obstacle = obstacle_in(first)) return obstacle;
    const std::size_t start = packet_.size();
    const std::size_t first_visit = visits_.size();
    copy(first);
    for (std::size_t scan = start; scan != packet_.size();) {
        auto& packed = *reinterpret_cast<Closure*>(&packet_[scan]);
        const std::size_t size =
            is_block(packed, least_block_bytes_) ? kWordsOf<ByteArray> : size_words(program_, packed);
        scan += size;
        slots_.clear();
        for_each_slot(program_, packed, size,
                      [&](Ref& slot) { slots_.push_back(static_cast<std::size_t>(&slot.bits - packet_.data())); });
        for (const std::size_t slot : slots_) {
            Closure& target = resolve(Ref{packet_[slot]});
            if (const std::optional<Code> code = known_code(target)) {
                packet_[slot] = code->bits;
            } else if (const Descriptor& descriptor = program_.describe(target);
                       packing_ == Packing::Moving && descriptor.pointer_tag == 0 &&
                       descriptor.kind != Kind::Selector && descriptor.kind != Kind::Failure) {
                postponed_.push_back({&target, slot});
            } else if (const auto obstacle = obstacle_in(target)) {
                return obstacle;
            } else {
                const Code copied = copy(target);
                packet_[slot] = copied.bits;
            }
        }
    }
    if (packing_ == Packing::Moving && packet_.size() - start >= kLargeFloodWords) {
        for (const Visit& visit :
             std::span(visits_).subspan(first_visit, std::min(visits_.size() - first_visit, kSummitCount))) {
            const Word tag = program_.describe(*visit.closure).pointer_tag;
            if (tag != 0) summits_.push_back(Ref::tagged(visit.closure, tag));
        }
    }
    return std::nullopt;
}

Code Packer::move_or_leave(Closure& closure) {
    if (const std::optional<Code> code = known_code(closure)) return *code;
    if (!is_thunk(program_, closure) || moved_.size() >= kMaxMovedThunks || effort_words_ >= kMaxEffortWords) {
        return put_outside(closure);
    }
    const std::size_t words = packet_.size();
    const std::size_t index = object_count_;
    const std::size_t visits = visits_.size();
    const std::size_t postponed = postponed_.size();
    const bool is_stuck = flood(closure).has_value();
    effort_words_ += packet_.size() - words;
    if (!is_stuck) {
        moved_.push_back({&closure, static_cast<std::uint32_t>(index)});
        return Code::of(Code::Sort::Object, index);
    }
    packet_.resize(words);
    object_count_ = index;
    forget_visits(visits);
    postponed_.resize(postponed);
    return put_outside(closure);
}

std::optional<Obstacle> Packer::pack(Ref root) {
    const std::size_t start = packet_.size();
    packet_.insert(packet_.end(), {0, reinterpret_cast<Word>(program_.texts().begin()), least_block_bytes_, 0, 0});
    const std::size_t objects_start = packet_.size();

    const bool is_moving = packing_ == Packing::Moving;
    Closure& first = is_moving ? *past_indirections(root) : resolve(root);
    const bool moves_first = is_moving && is_thunk(program_, first);  // Even a CAF, if it is the work itself.
    std::optional<Code> code = moves_first ? std::nullopt : known_code(first);
    if (!code && is_moving && first.is(Kind::FetchMe)) code = put_outside(first);
    if (!code) {
        if (const auto obstacle = flood(first)) return obstacle;
        if (moves_first) moved_.push_back({&first, 0});
        code = Code::of(Code::Sort::Object, 0);
    }
    for (; !postponed_.empty(); postponed_.pop_front()) {
        const auto [closure, slot] = postponed_.front();
        const Code placed = move_or_leave(*closure);
        packet_[slot] = placed.bits;
    }

    packet_[objects_start - 2] = code->bits;
    packet_[objects_start - 1] = packet_.size() - objects_start;
    packet_.push_back(stacks_.size());
    packet_.insert(packet_.end(), stacks_.begin(), stacks_.end());
    packet_[start] = packet_.size() - start - 1;
    return std::nullopt;
}

// A stack has no cost centre twice, which bounds the recursion.
std::uint32_t Packer::stack_index(StackId stack) {
    if (const auto known = stack_indices_.find(stack); known != stack_indices_.end()) return known->second;
    const StackNode& node = machine_.stacks[stack];
    const Word parent = stack_index(node.line == 0 ? node.parent : machine_.stacks.without_line(stack));
    stacks_.push_back(parent << 32U | (node.line == 0 ? node.cost_centre : kLineOfStack | node.line));
    return stack_indices_[stack] = static_cast<std::uint32_t>(stacks_.size());
}

}  // namespace mc::rts::remote
