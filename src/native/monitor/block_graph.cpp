#include "native/monitor/block_graph.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <optional>

#include "census/heap/deep_pass.hpp"
#include "census/heap/retainers.hpp"

namespace mc::native {
namespace {

using census::Label;
using census::StackId;

constexpr std::size_t kLargestRetainerSet = 8;

class BlockGraph {
public:
    using Object = BlockId;

    BlockGraph(ScannedHeap heap, StackCatalogue& stacks, census::Symboliser& symbols, Progress& progress)
        : heap_(std::move(heap)), stacks_(stacks), symbols_(symbols), progress_(progress), tiers_(heap_.blocks.size()) {
        heap_.index = {};
        labels_.reserve(block_count());
        for (const Block& block : heap_.blocks) labels_.push_back(stacks.stack_of(block.node));
        for (const Tier tier : {Tier::Named, Tier::Variable, Tier::Stack}) claim_for(tier);
        give_handles_to_mpi();
        claim_for(Tier::Library);
        drop_pointers_between_tiers();
        for (const ScannedRoot& root : heap_.roots) roots_.push_back({root.step});
    }

    std::size_t block_count() const { return heap_.blocks.size(); }
    bool is_reachable(BlockId block) const { return tiers_[block].has_value(); }
    std::uint64_t bytes(BlockId block) const { return heap_.blocks[block].bytes; }
    Label label(BlockId block) const { return labels_[block]; }
    void set_label(BlockId block, Label label) { labels_[block] = label; }
    void prefetch(BlockId block) const { census::prefetch(&labels_[block]); }
    std::span<const census::Root> roots() const { return roots_; }
    std::size_t shape(BlockId block) const {
        return heap_.shapes.empty() ? ScannedHeap::kPlainShape : heap_.shapes[block];
    }

    void for_each_object(auto&& visit) const {
        for (BlockId block = 0; block < block_count(); ++block)
            if (!has_joined_parts_ || heap_.owners[block] == block) visit(block, bytes(block));
    }

    void for_each_pointer(BlockId block, auto&& visit) const {
        for (const BlockId target : targets_of(block)) visit(target);
    }

    void for_each_pointer_of_root(census::RootId root, auto&& visit) const {
        for (const BlockId target : heap_.roots[root].targets)
            if (tiers_[target] == heap_.roots[root].tier) visit(target);
    }

    void for_each_root_pointer(auto&& visit) const {
        for (census::RootId root = 0; root < roots_.size(); ++root)
            for_each_pointer_of_root(root, [&](BlockId target) { visit(root, target); });
    }

    // Blocks that one line of the program made are one step, whatever called that line: the first such stack stands for
    // them all. See Note [Unnamed profiles].
    census::Step step(std::size_t shape, StackId birth) {
        if (shape != ScannedHeap::kPlainShape)
            return {census::StepKind::Data, heap_.shape_names[shape], "",
                    shape != ScannedHeap::kSmallShape ? python_maker(birth) : census::Frame{}};
        const census::Catalogue& catalogue = stacks_.catalogue();
        StackId maker = birth;
        while (catalogue.stacks[maker].parent != census::kRootStack &&
               allocates_for_caller(catalogue.stacks[maker].frame))
            maker = catalogue.stacks[maker].parent;
        census::Step step{census::StepKind::Data};
        step.maker.offset = births_by_maker_.try_emplace(catalogue.stacks[maker].frame, birth).first->second;
        return step;
    }

    // From here on an object stands for its parts too. It counts as born where the largest was, which for a list is
    // where it last grew.
    void join_parts() {
        if (heap_.owners.empty()) return;
        std::vector<std::uint64_t> largest_bytes;
        for (const Block& block : heap_.blocks) largest_bytes.push_back(block.bytes);
        mpl::HugeVector<std::size_t> firsts(block_count() + 1, 0);
        for (BlockId block = 0; block < block_count(); ++block) {
            const BlockId owner = heap_.owners[block];
            firsts[owner] +=
                std::ranges::count_if(targets_of(block), [&](BlockId target) { return heap_.owners[target] != owner; });
            if (owner == block) continue;
            if (bytes(block) > largest_bytes[owner])
                std::tie(largest_bytes[owner], labels_[owner]) = std::pair(bytes(block), labels_[block]);
            heap_.blocks[owner].bytes += bytes(block);
        }
        std::partial_sum(firsts.begin(), firsts.end(), firsts.begin());
        mpl::HugeVector<BlockId> pointers(firsts.back());
        for (BlockId block = 0; block < block_count(); ++block)
            for (const BlockId target : targets_of(block))
                if (const BlockId owner = heap_.owners[block]; heap_.owners[target] != owner)
                    pointers[--firsts[owner]] = heap_.owners[target];
        heap_.first_pointers = std::move(firsts);
        heap_.pointers = std::move(pointers);
        for (ScannedRoot& root : heap_.roots)
            for (BlockId& target : root.targets) target = heap_.owners[target];
        has_joined_parts_ = true;
        drop_pointers_between_tiers();
    }

private:
    // The innermost of the user's lines, or else of an installed package's. Python's frames have their names already.
    census::Frame python_maker(StackId birth) const {
        const census::Catalogue& catalogue = stacks_.catalogue();
        for (const census::FrameOwner owner : {census::FrameOwner::User, census::FrameOwner::Uncertain})
            for (StackId stack = birth; stack != census::kRootStack; stack = catalogue.stacks[stack].parent)
                if (catalogue.top_frame(stack).owner == owner) return catalogue.top_frame(stack);
        return {};
    }

    std::span<const BlockId> targets_of(BlockId block) const {
        progress_.step();
        const BlockId* const pointers = heap_.pointers.data();
        return {pointers + heap_.first_pointers[block], pointers + heap_.first_pointers[block + 1]};
    }

    // Whether it is all wrappers and the C++ library, the calls inlined into it included.
    bool allocates_for_caller(census::FrameId id) {
        const auto [verdict, is_new] = allocates_for_caller_.try_emplace(id, false);
        if (const census::Frame& frame = stacks_.catalogue().frames[id]; is_new && is_unnamed(frame))
            verdict->second = std::ranges::all_of(symbols_.calls_at(frame), [](const census::Frame& call) {
                return call.is_wrapper || is_standard_frame(call);
            });
        return verdict->second;
    }

    void give_handles_to_mpi() {
        const census::Step mpi = mpi_root();
        auto root = std::ranges::find(heap_.roots, mpi, &ScannedRoot::step);
        if (root == heap_.roots.end()) root = heap_.roots.insert(root, {mpi, Tier::Library, {}});
        root->targets.insert(root->targets.end(), handles_.begin(), handles_.end());
    }

    void claim_for(Tier tier) {
        census::WorkQueue<BlockId> unvisited;
        const auto claim = [&](std::span<const BlockId> targets) {
            for (const BlockId target : targets) {
                if (tiers_[target]) continue;
                if (tier != Tier::Library && stacks_.is_of_mpi(labels_[target])) {
                    handles_.push_back(target);
                    continue;
                }
                tiers_[target] = tier;
                unvisited.push(target);
            }
        };
        for (const ScannedRoot& root : heap_.roots)
            if (root.tier == tier) claim(root.targets);
        while (!unvisited.empty()) claim(targets_of(unvisited.pop()));
    }

    void drop_pointers_between_tiers() {
        std::size_t kept = 0;
        for (BlockId block = 0; block < block_count(); ++block) {
            const std::span<const BlockId> targets = targets_of(block);
            heap_.first_pointers[block] = kept;
            for (const BlockId target : targets)
                if (tiers_[target] == tiers_[block]) heap_.pointers[kept++] = target;
        }
        if (block_count() > 0) heap_.first_pointers.back() = kept;
    }

    ScannedHeap heap_;
    StackCatalogue& stacks_;
    census::Symboliser& symbols_;
    Progress& progress_;
    mpl::HugeVector<std::optional<Tier>> tiers_;
    mpl::HugeVector<Label> labels_;
    bool has_joined_parts_ = false;
    std::vector<BlockId> handles_;  // MPI's blocks that the program points to.
    std::vector<census::Root> roots_;
    std::map<census::FrameId, StackId> births_by_maker_;
    std::map<census::FrameId, bool> allocates_for_caller_;
};

// For the retainer pass the roots are objects too, numbered after the blocks, and they are the only retainers.
class RootsAsRetainers {
public:
    using Object = BlockId;

    RootsAsRetainers(BlockGraph& blocks, StackCatalogue& stacks)
        : blocks_(blocks), stacks_(stacks), nothing_(stacks.stack_named("nothing")) {
        for (const census::Root& root : blocks.roots())
            root_labels_.push_back(stacks.stack_named(step_name(root.step)));
    }

    bool is_retainer(Object object) const { return object >= blocks_.block_count(); }
    static StackId retainer_name(Object /*root*/, StackId name) { return name; }
    StackId root_holder() const { return nothing_; }
    std::size_t stack_count() const { return stacks_.catalogue().stacks.size(); }
    static std::size_t shape(Object /*object*/) { return 0; }
    static std::size_t shape_count() { return 1; }

    Label label(Object object) const {
        return is_retainer(object) ? root_labels_[root_of(object)] : blocks_.label(object);
    }

    void set_label(Object object, Label label) {
        if (!is_retainer(object)) return blocks_.set_label(object, label);
        root_labels_[root_of(object)] = label;
    }

    void for_each_root(auto&& visit) const {
        for (Object root = 0; root < root_labels_.size(); ++root)
            visit(static_cast<Object>(blocks_.block_count() + root));
    }

    void for_each_object(auto&& visit) const {
        blocks_.for_each_object(visit);
        for_each_root([&](Object root) { visit(root, 0); });
    }

    void for_each_pointer(Object object, auto&& visit) const {
        is_retainer(object) ? blocks_.for_each_pointer_of_root(root_of(object), visit)
                            : blocks_.for_each_pointer(object, visit);
    }

private:
    census::RootId root_of(Object object) const { return static_cast<census::RootId>(object - blocks_.block_count()); }

    BlockGraph& blocks_;
    StackCatalogue& stacks_;
    StackId nothing_;
    std::vector<Label> root_labels_;
};

std::vector<census::Reading> holdings_of(BlockGraph& blocks, StackCatalogue& stacks) {
    RootsAsRetainers graph(blocks, stacks);
    std::vector<census::Reading> readings;
    for (const census::Holding& holding : census::find_holdings(graph, kLargestRetainerSet)) {
        census::Band band{census::Breakdown::Holding,
                          holding.retainers.empty() ? census::BandKind::Many : census::BandKind::Plain};
        band.stacks.push_back(holding.birth);
        band.stacks.insert(band.stacks.end(), holding.retainers.begin(), holding.retainers.end());
        readings.push_back({std::move(band), holding.bytes});
    }
    return readings;
}

}  // namespace

ScanResults find_holders(ScannedHeap heap, StackCatalogue& stacks, census::Symboliser& symbols, Progress& progress) {
    const std::uint64_t standing_bytes = heap.standing_bytes;
    BlockGraph graph(std::move(heap), stacks, symbols, progress);
    ScanResults results;
    std::map<StackId, std::uint64_t> lost_bytes;
    graph.for_each_object([&](BlockId block, std::uint64_t bytes) {
        results.live_bytes += bytes;
        if (!graph.is_reachable(block) && bytes > 0) lost_bytes[graph.label(block)] += bytes;
    });
    for (const auto& [stack, bytes] : lost_bytes)
        results.lost.push_back({{.breakdown = census::Breakdown::Lost, .stacks = {stack}}, bytes});
    results.holdings = holdings_of(graph, stacks);
    results.live_bytes = std::max(results.live_bytes, standing_bytes);
    graph.join_parts();
    results.retention = census::find_retention(graph);
    return results;
}

}  // namespace mc::native
