#include "rts/remote/unpacker.hpp"

#include <algorithm>
#include <optional>
#include <stdexcept>
#include <string>

#include "rts/remote/graph.hpp"

namespace mc::rts::remote {
namespace {

std::uint32_t sender_frame(const Machine& machine, const Link& link, Rank sender) {
    const std::size_t first = machine.program.image().cost_centres.size() - link.size();
    return static_cast<std::uint32_t>(first + static_cast<std::size_t>(sender));
}

struct GraphParts {
    explicit GraphParts(Reader reader)
        : texts(reader.next()),
          least_block_bytes(reader.next()),
          root{reader.next<std::uint32_t>()},
          objects(reader.counted_words()),
          stacks(reader.counted_words()) {}

    // With the size that the object has in a heap.
    void for_each_object(const Program& program, auto&& visit) const {
        for (std::size_t at = 0; at < objects.size();) {
            auto& packed = *reinterpret_cast<Closure*>(&objects[at]);
            const std::size_t size = size_words(program, packed);
            const bool is_apart = is_block(packed, least_block_bytes);
            at += is_apart ? kWordsOf<ByteArray> : size;
            visit(packed, size, is_apart);
        }
    }

    Word texts;
    Word least_block_bytes;
    Code root;
    std::span<Word> objects;
    std::span<Word> stacks;
};

// This rank's stacks for the sender's. Each is made when it is first asked for. See Note [Sender frames].
class StackTranslation {
public:
    StackTranslation(Machine& machine, const Link& link, Rank sender, std::span<const Word> paths)
        : stacks_(machine.stacks), frame_(sender_frame(machine, link, sender)) {
        const std::uint32_t first_frame = sender_frame(machine, link, Rank{0});
        const std::uint32_t own_frame = sender_frame(machine, link, link.rank());
        entries_.push_back({.is_root = true, .plain = StackId::Main});
        for (const Word path : paths) {
            const auto parent = static_cast<std::uint32_t>(path >> 32U);
            const auto centre = static_cast<std::uint32_t>(path);
            if ((centre & kLineOfStack) != 0) {
                entries_.push_back({.parent = parent, .line = centre & ~kLineOfStack});
                continue;
            }
            entries_.push_back({.parent = parent,
                                .cost_centre = centre == own_frame ? frame_ : centre,
                                .is_root = stacks_.root(centre) != StackId::Main,
                                .names_sender = centre >= first_frame || entries_[parent].names_sender});
        }
    }

    StackId plain(std::size_t index) {
        Entry& entry = entries_[index];
        if (entry.line != 0) return CostCentreStacks::with_line(plain(entry.parent), entry.line);
        if (!entry.plain) entry.plain = stacks_.push(plain(entry.parent), entry.cost_centre);
        return *entry.plain;
    }

    StackId framed(std::size_t index) {
        Entry& entry = entries_[index];
        if (entry.line != 0) return CostCentreStacks::with_line(framed(entry.parent), entry.line);
        if (entry.names_sender) return plain(index);
        if (!entry.framed) {
            entry.framed = entry.is_root ? stacks_.push(plain(index), frame_)
                                         : stacks_.push(framed(entry.parent), entry.cost_centre);
        }
        return *entry.framed;
    }

private:
    struct Entry {
        std::uint32_t parent = 0;
        std::uint32_t cost_centre = 0;
        std::uint32_t line = 0;  // If not 0, it is that line of its parent.
        bool is_root = false;    // MAIN, or MAIN and a CAF.
        bool names_sender = false;
        std::optional<StackId> plain{};
        std::optional<StackId> framed{};
    };

    CostCentreStacks& stacks_;
    std::uint32_t frame_;
    std::vector<Entry> entries_;
};

bool is_data(Kind kind) { return kind == Kind::Constructor || kind == Kind::ByteArray || kind == Kind::FrozenArray; }

}  // namespace

void add_sender_frames(bytecode::Image& image, std::size_t rank_count) {
    for (std::size_t rank = 0; rank < rank_count; ++rank) {
        image.cost_centres.push_back({"from_rank_" + std::to_string(rank), "MPI", "<built-in>", false});
    }
}

StackId sender_stack(Machine& machine, const Link& link, Rank sender) {
    return machine.stacks.push(StackId::Main, sender_frame(machine, link, sender));
}

StackId with_own_frame(Machine& machine, const Link& link, StackId stack) {
    std::vector<Word> paths;
    for (; stack != StackId::Main; stack = machine.stacks[stack].parent)
        paths.push_back(machine.stacks[stack].cost_centre);
    std::ranges::reverse(paths);
    for (std::size_t index = 0; index < paths.size(); ++index) paths[index] |= index << 32U;
    return StackTranslation(machine, link, link.rank(), paths).framed(paths.size());
}

Unpacked unpack(Machine& machine, const Link& link, Rank sender, std::span<Word> graph, Framing framing,
                std::span<const Ref> outside) {
    const Program& program = machine.program;
    const GraphParts parts{Reader(graph)};
    const bool has_same_texts = parts.texts == reinterpret_cast<Word>(program.texts().begin());
    StackTranslation stacks(machine, link, sender, parts.stacks);

    Unpacked unpacked{};
    parts.for_each_object(program, [&](Closure& packed, std::size_t size, bool is_apart) {
        const Descriptor& descriptor = program.describe(packed);
        if (!has_same_texts && !is_data(descriptor.kind)) {
            throw std::runtime_error("code cannot go between ranks whose address spaces differ in size");
        }
        const bool is_framed = framing == Framing::Everything || is_data(descriptor.kind);
        const auto translate = [&](auto stack) {
            const auto index = static_cast<std::size_t>(stack);
            return is_framed ? stacks.framed(index) : stacks.plain(index);
        };
        Closure& closure = *machine.heap.allocate(size);
        std::copy_n(packed.words(), is_apart ? kWordsOf<ByteArray> : size, closure.words());
        closure.birth = translate(packed.birth);
        for (Word& stack : stack_words(descriptor, closure)) stack = static_cast<Word>(translate(stack));
        machine.stacks.allocated_words(closure.birth) += size;
        unpacked.objects.push_back(Ref::tagged(&closure, descriptor.pointer_tag));
        if (is_apart) unpacked.blocks.push_back(static_cast<ByteArray*>(&closure));
    });

    const auto decode = [&](Code code) {
        if (code.sort() == Code::Sort::Object) return unpacked.objects[code.index()];
        return code.sort() == Code::Sort::Static ? program.statics()[code.index()] : outside[code.index()];
    };
    // All of them are young, so there is no write barrier.
    for (const Ref object : unpacked.objects) {
        for_each_slot(program, *object, size_words(program, *object),
                      [&](Ref& slot) { slot = decode(Code{static_cast<std::uint32_t>(slot.bits)}); });
    }
    unpacked.root = decode(parts.root);
    return unpacked;
}

std::vector<std::size_t> block_sizes_words(const Program& program, std::span<Word> graph) {
    std::vector<std::size_t> sizes;
    GraphParts(Reader(graph)).for_each_object(program, [&](Closure& /*packed*/, std::size_t size, bool is_apart) {
        if (is_apart) sizes.push_back(size - kWordsOf<ByteArray>);
    });
    return sizes;
}

}  // namespace mc::rts::remote
