#include "native/monitor/object_scan.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "native/monitor/object_claims.hpp"

namespace mc::native {
namespace {

// Less than this, over all the objects that go by one name and all that they hold, does not get a row of its own.
constexpr std::uint64_t kLeastShapeBytes = 16 << 10;

// Likewise for a root. The code of a library's module often takes some hundred kilobytes.
constexpr std::uint64_t kLeastRootBytes = 64 << 10;
constexpr std::uint64_t kLeastModuleBytes = 1 << 20;

census::Step modules_root() { return {census::StepKind::Runtime, "imported modules"}; }

// MPI's blocks stay MPI's, and the interpreter's states are left to its own variables.
std::vector<bool> barred_blocks(const ScannedHeap& heap, const ObjectRoots& roots, StackCatalogue& stacks) {
    std::vector<bool> is_barred;
    std::unordered_map<std::uint32_t, bool> is_of_mpi;
    for (const Block& block : heap.blocks) {
        const auto [known, is_new] = is_of_mpi.try_emplace(block.node);
        if (is_new) known->second = stacks.is_of_mpi(stacks.stack_of(block.node));
        is_barred.push_back(known->second);
    }
    for (const BlockId state : roots.states) is_barred[state] = true;
    return is_barred;
}

class ObjectScan {
public:
    ObjectScan(ScannedHeap& heap, ObjectGraph& graph, ObjectReader& reader, const ObjectRoots& roots,
               StackCatalogue& stacks, EarlierObjects& earlier)
        : heap_(heap),
          graph_(graph),
          reader_(reader),
          roots_(roots),
          earlier_(earlier),
          names_(earlier.names),
          claims_(graph, barred_blocks(heap, roots, stacks)) {}

    void run(ObjectScans& interpreter) {
        claims_.reserve(roots_.namespaces);
        for (const RootGroup& group : roots_.groups) claims_.add_group(group);
        claims_.add_reserved(modules_root(), roots_.namespaces);
        claim_cycles();
        claims_.follow_possible_references();
        for (const NamedTarget& target : roots_.leaving) claims_.add_if_unclaimed(target);
        if (interpreter.is_dropping) claim_for_earlier_holders();
        for (const NamedTarget& target : roots_.temporaries) claims_.add_if_unclaimed(target);

        weigh();
        write_pointers();
        write_roots();
        write_shapes();
        plan_next_scan(interpreter);
        remember_holdings();
    }

private:
    bool is_free_object(BlockId block) const { return claims_.is_free(block) && graph_.type_of(block) != nullptr; }

    // As the collector finds them: an object with more references than other unclaimed objects account for is held from
    // outside, as by C.
    std::vector<bool> find_held_from_outside() {
        std::vector<std::uint32_t> inner_counts(graph_.size(), 0);
        for (BlockId block = 0; block < graph_.size(); ++block)
            if (is_free_object(block) && reader_.reference_count(graph_.object_in(block)) != 0)
                for (const Reference reference : graph_.references_of(block)) ++inner_counts[reference.target];
        std::vector<bool> is_held(graph_.size(), false);
        std::vector<BlockId> unvisited;
        for (BlockId block = 0; block < graph_.size(); ++block) {
            if (!is_free_object(block)) continue;
            const std::uint32_t count = reader_.reference_count(graph_.object_in(block));
            if (count == 0 || count > inner_counts[block]) is_held[block] = true;
            if (count > inner_counts[block]) unvisited.push_back(block);
        }
        while (!unvisited.empty()) {
            const BlockId block = unvisited.back();
            unvisited.pop_back();
            for (const Reference reference : graph_.references_of(block))
                if (is_free_object(reference.target) && !is_held[reference.target]) {
                    is_held[reference.target] = true;
                    unvisited.push_back(reference.target);
                }
        }
        return is_held;
    }

    // A cycle is entered at an instance of a class if it has one, which says most about it.
    void claim_cycles() {
        const std::vector<bool> is_held = find_held_from_outside();
        const census::Step root{census::StepKind::Runtime, "cycles not yet collected"};
        for (const std::uint64_t flags : {type_flag::kHeapType | type_flag::kCollected, type_flag::kCollected})
            for (BlockId block = 0; block < graph_.size(); ++block)
                if (is_free_object(block) && !is_held[block] && (graph_.type_of(block)->flags & flags) == flags)
                    claims_.add_if_unclaimed({root, block});
    }

    BlockId block_from(Address start) const {
        const auto early = std::ranges::find(heap_.blocks.begin() + heap_.recorded_count(), heap_.blocks.end(), start,
                                             &Block::address);
        return early != heap_.blocks.end() ? early - heap_.blocks.begin() : heap_.block_starting_at(start);
    }

    void claim_for_earlier_holders() {
        for (const EarlierObjects::Holding& holding : earlier_.holdings) {
            const BlockId block = block_from(holding.block.address);
            if (block == kNoBlock || !claims_.is_free(block) || heap_.blocks[block].node != holding.block.node)
                continue;
            if (holding.holder == 0) {
                claims_.add_if_unclaimed({holding.root, block, holding.name});
            } else if (const BlockId holder = block_from(holding.holder);
                       holder != kNoBlock && claims_[holder].group != ObjectClaims::kUnclaimed) {
                claims_.add_if_unclaimed(holder, {block, holding.name, holding.hold});
                restored_.emplace(holder, block);
            }
        }
    }

    // What a block dominates is among what was first reached through it, so this is no less than it retains.
    void weigh() {
        for (const Block& block : heap_.blocks) weights_.push_back(block.bytes);
        for (auto block = claims_.in_order().rbegin(); block != claims_.in_order().rend(); ++block)
            if (const BlockId holder = claims_[*block].holder; holder != kNoBlock) weights_[holder] += weights_[*block];
    }

    // A pointer to one of MPI's blocks is kept, as a handle.
    void write_pointers() {
        heap_.interpreter_states = roots_.states;
        std::ranges::sort(heap_.interpreter_states);
        std::vector<BlockId> last_holders(graph_.size(), kNoBlock);
        for (BlockId block = 0; block < graph_.size(); ++block) {
            heap_.first_pointers.push_back(heap_.pointers.size());
            const bool is_claimed = claims_[block].group != ObjectClaims::kUnclaimed;
            for (const Reference reference : graph_.references_of(block)) {
                const BlockId target = reference.target;
                const bool is_kept = claims_[target].is_barred ? !heap_.is_interpreter_state(target)
                                                               : !is_claimed || claims_.holds(block, reference);
                if (is_claimed && reference.hold == Hold::Faint && claims_.is_free(target))
                    heap_.interpreter_targets.push_back(target);
                if (is_kept && target != block && std::exchange(last_holders[target], block) != block)
                    heap_.pointers.push_back(target);
            }
            for (auto [pair, end] = restored_.equal_range(block); pair != end; ++pair)
                heap_.pointers.push_back(pair->second);
        }
        heap_.first_pointers.push_back(heap_.pointers.size());
    }

    // A small object may share a large one that another reached first, and its name then matters as much.
    std::vector<std::uint64_t> weights_with_shared() const {
        std::vector<std::uint64_t> weights = weights_;
        for (auto block = claims_.in_order().rbegin(); block != claims_.in_order().rend(); ++block)
            for (std::size_t at = heap_.first_pointers[*block]; at < heap_.first_pointers[*block + 1]; ++at)
                weights[*block] = std::max(weights[*block], weights[heap_.pointers[at]]);
        return weights;
    }

    void write_roots() {
        const std::vector<std::uint64_t> weights = weights_with_shared();
        std::map<census::Step, std::vector<BlockId>> targets;
        for (const NamedTarget& target : claims_.root_targets()) targets[target.root].push_back(target.block);
        std::vector<ScannedRoot> small{{modules_root(), Tier::Named, std::move(targets[modules_root()])},
                                       {{census::StepKind::Runtime, "small variables"}, Tier::Named, {}}};
        targets.erase(modules_root());
        for (auto& [step, blocks] : targets) {
            std::uint64_t bytes = 0;
            for (const BlockId block : blocks) bytes += weights[block];
            const bool is_module = step.name.starts_with(kModuleRootPrefix);
            if (bytes >= (is_module ? kLeastModuleBytes : kLeastRootBytes)) {
                heap_.roots.push_back({step, Tier::Named, std::move(blocks)});
            } else {
                std::ranges::copy(blocks, std::back_inserter(small[is_module ? 0 : 1].targets));
            }
        }
        std::ranges::move(small, std::back_inserter(heap_.roots));
    }

    struct Shape {
        NameId name;
        NameId description;

        std::uint64_t key() const { return std::uint64_t{name} << 32 | description; }
    };

    std::uint32_t shape_id(Shape shape) {
        const auto [known, is_new] = shape_ids_.try_emplace(shape.key(), heap_.shape_names.size());
        if (!is_new) return known->second;
        const char* const colon = shape.name != kNoName && shape.description != kNoName ? ": " : "";
        heap_.shape_names.push_back(names_[shape.name] + colon + names_[shape.description]);
        return known->second;
    }

    bool is_part(BlockId block) const { return claims_[block].hold == Hold::Part; }

    // An item whose key holds little goes with the other items, and then all that holds little goes together.
    void write_shapes() {
        std::vector<Shape> shapes;
        for (BlockId block = 0; block < graph_.size(); ++block)
            shapes.push_back({claims_[block].name, graph_.type_of(block) ? graph_.description_of(block) : kNoName});
        const auto weigh_shapes = [&] {
            std::unordered_map<std::uint64_t, std::uint64_t> bytes;
            for (const BlockId block : claims_.in_order()) bytes[shapes[block].key()] += weights_[block];
            return bytes;
        };
        std::unordered_map<std::uint64_t, std::uint64_t> bytes = weigh_shapes();
        const NameId any_item = names_.id_of(kAnyItem);
        for (Shape& shape : shapes)
            if (names_[shape.name].starts_with("['") && bytes[shape.key()] < kLeastShapeBytes) shape.name = any_item;
        bytes = weigh_shapes();

        heap_.shape_names = {"", "small objects"};
        shape_ids_ = {{Shape{}.key(), ScannedHeap::kPlainShape}};
        heap_.shapes.assign(graph_.size(), ScannedHeap::kPlainShape);
        heap_.owners.resize(graph_.size());
        std::iota(heap_.owners.begin(), heap_.owners.end(), BlockId{0});
        for (const BlockId block : claims_.in_order()) {
            const BlockId holder = claims_[block].holder;
            const bool is_below_small = holder != kNoBlock && heap_.shapes[holder] == ScannedHeap::kSmallShape;
            if (is_part(block)) {
                heap_.owners[block] = heap_.owners[holder];
                heap_.shapes[block] = heap_.shapes[holder];
            } else if (is_below_small || bytes[shapes[block].key()] < kLeastShapeBytes) {
                heap_.shapes[block] = ScannedHeap::kSmallShape;
            } else {
                heap_.shapes[block] = shape_id(shapes[block]);
            }
        }
        for (BlockId block = 0; block < graph_.size(); ++block) {
            if (!claims_.is_free(block)) continue;
            if (const ObjectType* const type = graph_.type_of(block))
                heap_.shapes[block] = shape_id({kNoName, names_.id_of(type->name)});
            if (graph_.is_hardly_touched(block))
                heap_.shapes[block] = shape_id({kNoName, names_.id_of("mostly untouched block")});
        }
    }

    // The shares are of what malloc and Python gave, since a BLAS maps hundreds of megabytes that it may never touch.
    // The time of a scan goes by its blocks, so a heap of large arrays can afford more of them.
    void plan_next_scan(ObjectScans& interpreter) {
        constexpr std::uint64_t kGrowthForEachBlock = 128;
        std::uint64_t live_bytes = 0;
        std::uint64_t unnamed_bytes = 0;
        for (BlockId block = 0; block < graph_.size(); ++block) {
            live_bytes += heap_.blocks[block].bytes;
            if (claims_.is_free(block)) unnamed_bytes += heap_.blocks[block].bytes;
        }
        const std::uint64_t bytes = live_bytes - heap_.mapped_bytes;
        interpreter.margin_bytes = std::max<std::uint64_t>(bytes / 100, 64 << 10);
        interpreter.growth_bytes = std::max({std::clamp(kGrowthForEachBlock * graph_.size(), bytes / 10, bytes / 3),
                                             live_bytes / 100, std::uint64_t{1} << 20});

        const std::uint64_t notable_bytes = std::max(bytes / 20, std::uint64_t{1} << 20);
        std::vector<WatchedWord> watches;
        for (const NamedTarget& target : claims_.root_targets())
            if (weights_[target.block] >= notable_bytes)
                std::ranges::copy_if(target.watches, std::back_inserter(watches), &WatchedWord::address);
        if (unnamed_bytes >= std::exchange(earlier_.unnamed_bytes, unnamed_bytes) + notable_bytes)
            watches.insert(watches.end(), roots_.running.begin(), roots_.running.end());
        watches.resize(interpreter.watches.size());
        std::ranges::copy(watches, interpreter.watches.begin());

        // Of two scans that saw about as much, the later has the better names.
        if (live_bytes + 3 * interpreter.margin_bytes >= earlier_.most_bytes)
            heap_.standing_bytes = earlier_.most_bytes = std::max(earlier_.most_bytes, live_bytes);
    }

    void remember_holdings() {
        constexpr std::uint64_t kLeastRememberedBytes = 4 << 10;
        std::unordered_map<BlockId, const census::Step*> roots;
        for (const NamedTarget& target : claims_.root_targets())
            if (weights_[target.block] >= kLeastRememberedBytes) roots.try_emplace(target.block, &target.root);
        earlier_.holdings.clear();
        earlier_.early_objects.clear();
        for (const BlockId block : claims_.in_order()) {
            const ObjectClaims::Claim& claim = claims_[block];
            if (weights_[block] < kLeastRememberedBytes) continue;
            if (block >= heap_.recorded_count()) earlier_.early_objects.push_back(graph_.object_in(block));
            const bool has_holder = claim.holder != kNoBlock;
            earlier_.holdings.push_back({heap_.blocks[block], has_holder ? heap_.blocks[claim.holder].address : 0,
                                         has_holder ? census::Step{} : *roots.at(block), claim.name, claim.hold});
        }
    }

    ScannedHeap& heap_;
    ObjectGraph& graph_;
    ObjectReader& reader_;
    const ObjectRoots& roots_;
    EarlierObjects& earlier_;
    NameTable& names_;
    ObjectClaims claims_;
    std::multimap<BlockId, BlockId> restored_;  // From each holder, the references that it had in the scan before.
    std::vector<std::uint64_t> weights_;
    std::unordered_map<std::uint64_t, std::uint32_t> shape_ids_;
};

}  // namespace

bool has_readable_objects(const SharedMemory& shared) {
    return python_layout(shared->objects.minor_version) != nullptr &&
           shared->python.interpreter.module < shared.module_count();
}

void scan_objects(ScannedHeap& heap, int memory, ProcessMemory& pieces, SharedMemory& shared, StackCatalogue& stacks,
                  EarlierObjects& earlier) {
    ObjectScans& interpreter = shared->objects;
    ObjectReader reader(memory, interpreter);
    ObjectGraph graph(heap, reader, earlier.names);
    if (interpreter.is_dropping)
        for (const Address object : earlier.early_objects) graph.expect_dying(object);
    const ObjectRoots roots = find_object_roots(heap, graph, reader, earlier.names, interpreter);
    std::vector<Extent> own_data{shared.module(shared->python.interpreter.module).data};
    for (const BlockId state : roots.states) own_data.push_back(heap.blocks[state].extent());
    for (const Extent extent : own_data)
        pieces.for_each_piece(extent, [&](Address, std::span<const Address> words) {
            for (const Address word : words)
                if (const BlockId block = extent.contains(word) ? kNoBlock : graph.block_of_object(word);
                    block != kNoBlock && block >= heap.recorded_count())
                    heap.interpreter_targets.push_back(block);
        });
    graph.finish(pieces);
    ObjectScan(heap, graph, reader, roots, stacks, earlier).run(interpreter);
}

}  // namespace mc::native
