#include "native/monitor/heap_scan.hpp"

#include <algorithm>
#include <cstring>
#include <map>

#include "census/symbols/demangle.hpp"
#include "native/monitor/process_memory.hpp"
#include "native/monitor/program_threads.hpp"

namespace mc::native {
namespace {

using census::ModuleKind;
using census::StepKind;
using census::SymbolKind;
using Words = std::span<const std::uintptr_t>;

constexpr std::uintptr_t kThreadRecordBytes = 2304;  // The C library's, with the values of pthread_setspecific.
constexpr std::uintptr_t kLargestStackBytes = std::uintptr_t{1} << 34;

class Scanner {
public:
    Scanner(pid_t process, int memory, SharedMemory& shared, ModuleFiles& modules, census::Symboliser& symbols)
        : process_(process), memory_(process, memory), shared_(shared), modules_(modules), symbols_(symbols) {}

    ScannedHeap scan(int memory, StackCatalogue& stacks, EarlierObjects& earlier) && {
        const std::vector<Thread*> threads = stop_threads(process_, shared_);
        read_table(shared_->tables.mappings);
        for (const Block& mapping : heap_.blocks) heap_.mapped_bytes += mapping.bytes;
        read_table(shared_->tables.blocks);
        std::ranges::sort(heap_.blocks, {}, &Block::address);
        if (heap_.blocks.empty()) return {};
        for (const Block& block : heap_.blocks) heap_.starts.push_back(block.address);

        const bool has_objects = scan_objects(heap_, memory, memory_, shared_, stacks, earlier);
        if (!has_objects) scan_blocks();
        for (const auto* const blocks : {&heap_.interpreter_targets, &heap_.interpreter_states})
            for (const BlockId block : *blocks) add_to_root(python_root(), Tier::Library, block);
        for (std::uint32_t index = 0; index < shared_.module_count(); ++index) {
            const Module& module = shared_.module(index);
            const KnownModule& known = modules_[index];
            if (!module.is_loaded || known.kind == ModuleKind::Preload) continue;
            is_of_python_ = has_objects && index == shared_->python.interpreter.module &&
                            shared_->python.interpreter.is_only_python;
            scan_variables(known, SymbolKind::Variable, module.data, module.bias);
            for (const Thread* const thread : threads) {
                const std::uintptr_t start = thread->thread_pointer + module.thread_offset;
                scan_variables(known, SymbolKind::ThreadLocal, {start, start + module.thread_bytes}, start);
            }
        }
        const std::vector<Thread*> slots = shared_.threads();
        for (const Thread* const thread : threads)
            scan_thread(*thread, std::ranges::find(slots, thread) - slots.begin());
        add_blocks_of_loader();
        for (auto& [step, root] : roots_) heap_.roots.push_back(std::move(root));
        return std::move(heap_);
    }

private:
    // A table starts on a page, so no entry straddles two pieces.
    void read_table(Extent table) {
        memory_.for_each_piece(table, [&](std::uintptr_t, Words words) {
            for (std::size_t at = 0; at + 1 < words.size(); at += 2)
                if (words[at] != 0) std::memcpy(&heap_.blocks.emplace_back(), &words[at], sizeof(Block));
        });
    }

    static census::Step python_root() { return {StepKind::Runtime, "Python's interpreter"}; }

    void for_each_pointer(Extent extent, auto&& visit) {
        const Extent heap = heap_.extent();
        memory_.for_each_piece(extent, [&](std::uintptr_t address, Words words) {
            for (const std::uintptr_t *word = words.data(), *end = word + words.size(); word != end; ++word) {
                if (*word - heap.start >= heap.end - heap.start) continue;
                if (const BlockId target = heap_.block_at(*word); target != kNoBlock)
                    visit(address + (word - words.data()) * sizeof *word, *word, target);
            }
        });
    }

    void scan_blocks() {
        std::vector<BlockId> last_referrers(heap_.blocks.size(), kNoBlock);
        for (BlockId id = 0; id < heap_.blocks.size(); ++id) {
            heap_.first_pointers.push_back(heap_.pointers.size());
            for_each_pointer({heap_.starts[id], heap_.starts[id] + heap_.blocks[id].bytes},
                             [&](auto, auto, BlockId target) {
                                 if (target != id && std::exchange(last_referrers[target], id) != id)
                                     heap_.pointers.push_back(target);
                             });
        }
        heap_.first_pointers.push_back(heap_.pointers.size());
    }

    void add_to_root(const census::Step& step, Tier tier, BlockId target) {
        if (tier != Tier::Library && heap_.is_interpreter_state(target)) return;
        roots_.try_emplace(step, ScannedRoot{step, tier, {}}).first->second.targets.push_back(target);
    }

    void add_to_system(BlockId target) { add_to_root({StepKind::Runtime, "system libraries"}, Tier::Library, target); }

    // The allocator's own pointers are to headers, which may lie within the block before.
    void scan_variables(const KnownModule& known, SymbolKind kind, Extent extent, std::uintptr_t bias) {
        for_each_pointer(extent, [&](std::uintptr_t address, std::uintptr_t pointer, BlockId target) {
            if (known.kind == ModuleKind::Mpi) return add_to_root(mpi_root(), Tier::Library, target);
            if (is_of_python_) return add_to_root(python_root(), Tier::Library, target);
            if (known.kind == ModuleKind::System) {
                const bool may_be_header =
                    pointer + sizeof pointer >= heap_.starts[target] + heap_.blocks[target].bytes;
                if (pointer == heap_.starts[target] || !may_be_header) add_to_system(target);
                return;
            }
            const census::Symbol* const symbol = symbols_.symbol_at(known.file, kind, address - bias);
            add_to_root({kind == SymbolKind::Variable ? StepKind::Global : StepKind::ThreadLocal,
                         symbol != nullptr ? census::source_name(symbol->name)
                                           : "data of " + std::string(census::file_name(known.file.path))},
                        Tier::Variable, target);
        });
    }

    void scan_thread(const Thread& thread, std::ptrdiff_t number) {
        const std::string name = thread.id == process_ ? "main thread" : "thread " + std::to_string(number);
        const auto add = [&](auto, auto, BlockId target) {
            thread.is_of_mpi ? add_to_root(mpi_root(), Tier::Library, target)
                             : add_to_root({StepKind::Thread, name}, Tier::Stack, target);
        };
        if (thread.stack_top - thread.stack_pointer < kLargestStackBytes)
            for_each_pointer({thread.stack_pointer, thread.stack_top}, add);
        for (const std::uintptr_t word : thread.registers)
            if (const BlockId target = heap_.block_at(word); target != kNoBlock) add(0, 0, target);
        for_each_pointer({thread.thread_pointer, thread.thread_pointer + kThreadRecordBytes}, add);
    }

    // It keeps them in memory that it took before there was a malloc.
    void add_blocks_of_loader() {
        std::vector<bool> is_of_loader;
        for (std::uint32_t node = 0; node < shared_.node_count(); ++node)
            is_of_loader.push_back(
                census::file_name(modules_[shared_.node(node).place.module()].file.path).starts_with("ld-linux"));
        for (BlockId id = 0; id < heap_.blocks.size(); ++id)
            if (heap_.blocks[id].node < is_of_loader.size() && is_of_loader[heap_.blocks[id].node]) add_to_system(id);
    }

    pid_t process_;
    ProcessMemory memory_;
    SharedMemory& shared_;
    ModuleFiles& modules_;
    census::Symboliser& symbols_;
    ScannedHeap heap_;
    bool is_of_python_ = false;  // The module whose variables are being scanned.
    std::map<census::Step, ScannedRoot> roots_;
};

}  // namespace

ScannedHeap scan_heap(pid_t process, int memory, SharedMemory& shared, ModuleFiles& modules,
                      census::Symboliser& symbols, StackCatalogue& stacks, EarlierObjects& earlier) {
    return Scanner(process, memory, shared, modules, symbols).scan(memory, stacks, earlier);
}

}  // namespace mc::native
