#include "native/monitor/heap_scan.hpp"

#include <map>

#include "census/heap/graph.hpp"
#include "census/heap/prefetch.hpp"
#include "census/symbols/demangle.hpp"

namespace mc::native {
namespace {

using census::ModuleKind;
using census::StepKind;
using census::SymbolKind;

constexpr std::uintptr_t kNearBytes = 4096;  // What a pointer finds within this is likely to be in the cache.

class Scanner {
public:
    Scanner(ScannedHeap& heap, census::Symboliser& symbols) : heap_(heap), symbols_(symbols) {}

    // The passes allow a block to point to another twice, so only a pointer that repeats the last is dropped.
    MC_HEAP_PASS void scan_blocks(const std::vector<PossiblePointers>& parts, Progress& progress) {
        struct Word {
            BlockId referrer;
            bool is_far;
            std::uintptr_t value;
        };
        const Blocks& blocks = heap_.blocks;
        const auto for_each_word = [&](auto&& visit) {
            BlockId block = 0;
            for (const PossiblePointers& words : parts)
                words.for_each([&](std::uintptr_t address, std::uintptr_t value) {
                    while (block + 1 < blocks.size() && blocks[block + 1].address <= address) ++block;
                    if (address >= blocks[block].address && address + sizeof value <= blocks[block].extent().end)
                        visit(Word{block, value - address + kNearBytes > 2 * kNearBytes, value});
                    progress.step();
                });
        };
        heap_.first_pointers.reserve(blocks.size() + 1);
        heap_.pointers.reserve(blocks.size());
        const auto add = [&](Word word) {
            while (heap_.first_pointers.size() <= word.referrer) heap_.first_pointers.push_back(heap_.pointers.size());
            const BlockId target = heap_.block_at(word.value);
            const bool repeats = heap_.pointers.size() > heap_.first_pointers.back() && heap_.pointers.back() == target;
            if (target != kNoBlock && target != word.referrer && !repeats) heap_.pointers.push_back(target);
        };
        const auto fetch_cell = [&](Word word) {
            if (word.is_far) heap_.index.prefetch_cell(word.value);
        };
        const auto fetch_block = [&](Word word) {
            if (word.is_far) heap_.index.prefetch_block(blocks, word.value);
        };
        census::for_each_prefetched<Word>(
            [&](auto&& visit) { census::for_each_prefetched<Word>(for_each_word, fetch_cell, visit); }, fetch_block,
            add);
        heap_.first_pointers.resize(blocks.size() + 1, heap_.pointers.size());
    }

    void scan_interpreter() {
        for (const auto* const blocks : {&heap_.interpreter_targets, &heap_.interpreter_states})
            for (const BlockId block : *blocks) add_to_root(python_root(), Tier::Library, block);
    }

    // The allocator's own pointers are to headers, which may lie within the block before.
    void scan_variables(const HeapSnapshot::Variables& variables) {
        const KnownModule& known = variables.module;
        variables.words.for_each([&](std::uintptr_t address, std::uintptr_t pointer) {
            const BlockId target = heap_.block_at(pointer);
            if (target == kNoBlock) return;
            if (known.kind == ModuleKind::Mpi) return add_to_root(mpi_root(), Tier::Library, target);
            if (variables.is_of_python) return add_to_root(python_root(), Tier::Library, target);
            if (known.kind == ModuleKind::System) {
                const Extent block = heap_.blocks[target].extent();
                if (pointer == block.start || pointer + sizeof pointer < block.end) add_to_system(target);
                return;
            }
            const census::Symbol* const symbol =
                symbols_.symbol_at(known.file, variables.kind, address - variables.bias);
            add_to_root({variables.kind == SymbolKind::Variable ? StepKind::Global : StepKind::ThreadLocal,
                         symbol != nullptr ? census::source_name(symbol->name)
                                           : "data of " + std::string(census::file_name(known.file.path))},
                        Tier::Variable, target);
        });
    }

    void scan_thread(const HeapSnapshot::ThreadRoots& thread) {
        for (const std::uintptr_t word : thread.words)
            if (const BlockId target = heap_.block_at(word); target != kNoBlock)
                add_to_root(thread.step, thread.tier, target);
    }

    // It keeps them in memory that it took before there was a malloc.
    void add_blocks_of_loader(const SharedMemory& shared, ModuleFiles& modules) {
        std::vector<bool> is_of_loader;
        for (std::uint32_t node = 0; node < shared.node_count(); ++node)
            is_of_loader.push_back(
                census::file_name(modules[shared.node(node).place.module()].file.path).starts_with("ld-linux"));
        for (BlockId id = 0; id < heap_.blocks.size(); ++id)
            if (heap_.blocks[id].node < is_of_loader.size() && is_of_loader[heap_.blocks[id].node]) add_to_system(id);
    }

    void finish() {
        for (auto& [step, root] : roots_) heap_.roots.push_back(std::move(root));
    }

private:
    static census::Step python_root() { return {StepKind::Runtime, "Python's interpreter"}; }

    void add_to_root(const census::Step& step, Tier tier, BlockId target) {
        if (tier != Tier::Library && heap_.is_interpreter_state(target)) return;
        roots_.try_emplace(step, ScannedRoot{step, tier, {}}).first->second.targets.push_back(target);
    }

    void add_to_system(BlockId target) { add_to_root({StepKind::Runtime, "system libraries"}, Tier::Library, target); }

    ScannedHeap& heap_;
    census::Symboliser& symbols_;
    std::map<census::Step, ScannedRoot> roots_;
};

}  // namespace

ScannedHeap scan_heap(HeapSnapshot snapshot, const SharedMemory& shared, ModuleFiles& modules,
                      census::Symboliser& symbols, Progress& progress) {
    ScannedHeap heap = snapshot.objects ? std::move(*snapshot.objects) : ScannedHeap{};
    Scanner scanner(heap, symbols);
    if (!snapshot.objects) {
        heap.index = BlockIndex(std::move(snapshot.blocks), heap.blocks, progress);
        scanner.scan_blocks(std::exchange(snapshot.in_blocks, {}), progress);
    }
    scanner.scan_interpreter();
    for (const HeapSnapshot::Variables& variables : snapshot.variables) scanner.scan_variables(variables);
    for (const HeapSnapshot::ThreadRoots& thread : snapshot.threads) scanner.scan_thread(thread);
    scanner.add_blocks_of_loader(shared, modules);
    scanner.finish();
    return heap;
}

}  // namespace mc::native
