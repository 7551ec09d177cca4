#include "native/monitor/heap_snapshot.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <future>

#include "native/monitor/coverage.hpp"
#include "native/monitor/process_memory.hpp"
#include "native/monitor/program_threads.hpp"

namespace mc::native {
namespace {

using Words = std::span<const std::uintptr_t>;

constexpr std::uintptr_t kThreadRecordBytes = 2304;  // The C library's, with the values of pthread_setspecific.
constexpr std::uintptr_t kLargestStackBytes = std::uintptr_t{1} << 34;

// Several threads read a large heap, since the program's cores are idle meanwhile.
constexpr std::uint64_t kLeastBytesOfPart = 1 << 24;
constexpr std::uint64_t kMostParts = 4;

// Cuts the extents at pages into parts of about one size, and gives `read(part)` of each.
auto read_in_parts(const std::vector<Extent>& extents, auto&& read) {
    std::uint64_t bytes = 0;
    for (const Extent extent : extents) bytes += extent.size();
    const std::uint64_t part_bytes = std::max(kLeastBytesOfPart, bytes / kMostParts);
    std::vector<std::vector<Extent>> parts(1);
    std::uint64_t room = part_bytes;
    for (Extent rest : extents) {
        for (; rest.size() > room + Coverage::kPageBytes; room = part_bytes) {
            const std::uintptr_t cut =
                (rest.start + room) / Coverage::kPageBytes * Coverage::kPageBytes + Coverage::kPageBytes;
            parts.back().push_back({std::exchange(rest.start, cut), cut});
            parts.emplace_back();
        }
        parts.back().push_back(rest);
        room -= std::min(room, rest.size());
    }
    using Result = decltype(read(parts[0]));
    std::vector<std::future<Result>> later;
    for (const std::vector<Extent>& part : std::span(parts).subspan(1))
        later.push_back(std::async([&] { return read(part); }));
    std::vector<Result> results;
    results.push_back(read(parts[0]));
    for (std::future<Result>& result : later) results.push_back(result.get());
    return results;
}

struct TablePart {
    Blocks blocks;
    Coverage coverage;
};

// A table starts on a page, so no entry straddles two pieces. Which are in use is too random to branch on.
TablePart read_table_part(ProcessMemory memory, const std::vector<Extent>& extents) {
    TablePart part;
    Blocks& blocks = part.blocks;
    for (const Extent extent : extents) {
        blocks.reserve(blocks.size() + extent.size() / sizeof(Block));
        memory.for_each_piece(extent, [&](std::uintptr_t, Words words) {
            const std::size_t first = blocks.size();
            std::size_t count = first;
            blocks.resize(count + words.size() / 2);
            for (std::size_t at = 0; at + 1 < words.size(); at += 2) {
                std::memcpy(&blocks[count], &words[at], sizeof(Block));
                count += words[at] != 0 ? 1 : 0;
            }
            blocks.resize(count);
            for (const Block& block : std::span(blocks).subspan(first)) part.coverage.add(block.extent());
        });
    }
    return part;
}

class SnapshotTaker {
public:
    SnapshotTaker(pid_t process, int memory, SharedMemory& shared)
        : process_(process), descriptor_(memory), memory_(process, memory), shared_(shared) {}

    HeapSnapshot take(ModuleFiles& modules, StackCatalogue& stacks, EarlierObjects& earlier) && {
        const std::vector<Thread*> threads = stop_threads(process_, shared_);
        const std::uint64_t mapped_bytes = read_mappings();
        read_table(shared_->tables.blocks);
        if (snapshot_.block_count() == 0) return {};
        extents_ = Coverage::joined(std::move(extents_));
        std::ranges::sort(large_blocks_, {}, &Extent::start);
        PointerFilter filter(extents_, {});

        if (has_readable_objects(shared_)) {
            ScannedHeap& heap = snapshot_.objects.emplace();
            Progress progress;
            heap.index = BlockIndex(std::exchange(snapshot_.blocks, {}), heap.blocks, progress);
            heap.mapped_bytes = mapped_bytes;
            scan_objects(heap, descriptor_, memory_, shared_, stacks, earlier);
        } else {
            read_blocks();
        }
        for (std::uint32_t index = 0; index < shared_.module_count(); ++index)
            if (shared_.module(index).is_loaded && modules[index].kind != census::ModuleKind::Preload)
                read_module(index, modules[index], threads, filter);
        const std::vector<Thread*> slots = shared_.threads();
        for (const Thread* const thread : threads)
            read_thread(*thread, std::ranges::find(slots, thread) - slots.begin(), filter.bounds());
        return std::move(snapshot_);
    }

private:
    void read_table(Extent table) {
        const auto read = [&](const std::vector<Extent>& part) {
            return read_table_part({process_, descriptor_}, part);
        };
        for (TablePart& part : read_in_parts({table}, read)) {
            snapshot_.blocks.push_back(std::move(part.blocks));
            part.coverage.append_to(extents_);
            std::ranges::copy(part.coverage.large_blocks(), std::back_inserter(large_blocks_));
        }
    }

    // Gives their bytes.
    std::uint64_t read_mappings() {
        read_table(shared_->tables.mappings);
        std::uint64_t bytes = 0;
        for (const Blocks& part : snapshot_.blocks)
            for (const Block& mapping : part) bytes += mapping.bytes;
        return bytes;
    }

    void read_blocks() {
        snapshot_.in_blocks = read_in_parts(extents_, [&](const std::vector<Extent>& part) {
            ProcessMemory memory(process_, descriptor_);
            PointerFilter filter(extents_, large_blocks_);
            PossiblePointers words;
            words.reserve(snapshot_.block_count() / 2);
            for (const Extent extent : part) words.add(memory, extent, filter);
            return words;
        });
    }

    void read_module(std::uint32_t index, const KnownModule& known, const std::vector<Thread*>& threads,
                     PointerFilter& filter) {
        const Module& module = shared_.module(index);
        const auto& python = shared_->python.interpreter;
        const bool is_of_python = snapshot_.objects && index == python.module && python.is_only_python;
        const auto read = [&](census::SymbolKind kind, Extent extent, std::uintptr_t bias) {
            if (extent.size() == 0) return;
            snapshot_.variables.push_back({known, kind, bias, is_of_python});
            snapshot_.variables.back().words.add(memory_, extent, filter);
        };
        read(census::SymbolKind::Variable, module.data, module.bias);
        for (const Thread* const thread : threads) {
            const std::uintptr_t start = thread->thread_pointer + module.thread_offset;
            read(census::SymbolKind::ThreadLocal, {start, start + module.thread_bytes}, start);
        }
    }

    void read_thread(const Thread& thread, std::ptrdiff_t number, Extent heap) {
        const std::string name = thread.id == process_ ? "main thread" : "thread " + std::to_string(number);
        snapshot_.threads.push_back(thread.is_of_mpi
                                        ? HeapSnapshot::ThreadRoots{mpi_root(), Tier::Library}
                                        : HeapSnapshot::ThreadRoots{{census::StepKind::Thread, name}, Tier::Stack});
        const auto add = [&](std::uintptr_t /*address*/, Words words) {
            std::ranges::copy_if(words, std::back_inserter(snapshot_.threads.back().words),
                                 [&](std::uintptr_t word) { return heap.contains(word); });
        };
        if (thread.stack_top - thread.stack_pointer < kLargestStackBytes)
            memory_.for_each_piece({thread.stack_pointer, thread.stack_top}, add);
        add(0, thread.registers);
        memory_.for_each_piece({thread.thread_pointer, thread.thread_pointer + kThreadRecordBytes}, add);
    }

    pid_t process_;
    int descriptor_;
    ProcessMemory memory_;
    SharedMemory& shared_;
    HeapSnapshot snapshot_;
    std::vector<Extent> extents_;  // That the blocks lie in.
    std::vector<Extent> large_blocks_;
};

}  // namespace

void PossiblePointers::reserve(std::size_t count) {
    offsets_.reserve(count);
    values_.reserve(count);
}

// Which words are pointers is too random to branch on.
void PossiblePointers::add(ProcessMemory& memory, Extent extent, PointerFilter& filter) {
    std::array<std::uint16_t, ProcessMemory::kWindowBytes / sizeof(std::uintptr_t)> found;
    memory.for_each_piece(extent, [&, bounds = filter.bounds()](std::uintptr_t address, Words words) {
        std::size_t candidates = 0;
        for (std::size_t at = 0; at < words.size(); ++at) {
            found[candidates] = static_cast<std::uint16_t>(at);
            candidates += words[at] - bounds.start < bounds.size() ? 1 : 0;
        }
        std::size_t count = 0;
        for (const std::uint16_t at : std::span(found).first(candidates))
            if (filter.keeps(address + at * sizeof(std::uintptr_t), words[at])) found[count++] = at;
        if (count == 0) return;
        const std::size_t first = values_.size();
        offsets_.insert(offsets_.end(), found.begin(), found.begin() + count);
        values_.resize(offsets_.size());
        for (std::size_t at = 0; at < count; ++at) values_[first + at] = words[found[at]];
        pieces_.push_back({address, values_.size()});
    });
}

HeapSnapshot take_snapshot(pid_t process, int memory, SharedMemory& shared, ModuleFiles& modules,
                           StackCatalogue& stacks, EarlierObjects& earlier) {
    return SnapshotTaker(process, memory, shared).take(modules, stacks, earlier);
}

}  // namespace mc::native
