#include "native/monitor/resident_pages.hpp"

#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <fstream>

namespace mc::native {
namespace {

constexpr std::uint64_t kPagesPerProbe = 512;

// The bits of an entry, from the kernel's Documentation/admin-guide/mm/pagemap.rst.
constexpr std::uint64_t kPresent = std::uint64_t{1} << 63;
constexpr std::uint64_t kOfFile = std::uint64_t{1} << 61;
constexpr std::uint64_t kExclusive = std::uint64_t{1} << 56;

// An anonymous page that is not exclusive is either the kernel's page of zeros, which stands in for one that has only
// been read and is not resident, or is shared with a child.
enum class PageKind { Absent, Own, Shared, ZeroOrInherited };

struct PageRun {
    Extent extent;
    PageKind kind;
};

class PageWalk {
public:
    PageWalk(int page_map, std::uint64_t most_probes, const Progress& progress)
        : page_map_(page_map), most_probes_(most_probes), progress_(progress) {}

    void add(const KernelMapping& mapping) {
        mapping_ = &mapping;
        const std::uint64_t first = mapping.extent.start / probe_bytes();
        const std::uint64_t last = (mapping.extent.end - 1) / probe_bytes();
        stride_ = 1 + (last - first) / (mapping.is_accessible ? most_probes_ : kProbesOfReserve);
        Probe low = probe(first);
        append(low.runs);
        while (low.number < last) {
            Probe high = probe(std::min(low.number + stride_, last));
            fill_between(low, high);
            append(high.runs);
            low = std::move(high);
        }
    }

    std::vector<PageRun> take() { return std::move(runs_); }

private:
    static constexpr std::uint64_t kProbesOfReserve = 4;

    struct Probe {
        std::uint64_t number;
        std::vector<PageRun> runs;  // Absent ones too.
    };

    std::uint64_t probe_bytes() const { return kPagesPerProbe * page_bytes_; }

    PageKind kind_of(std::uint64_t entry) const {
        if ((entry & kPresent) == 0) return PageKind::Absent;
        if ((entry & kExclusive) != 0) return PageKind::Own;
        return (entry & kOfFile) != 0 && !mapping_->name.empty() && mapping_->name != "[heap]"
                   ? PageKind::Shared
                   : PageKind::ZeroOrInherited;
    }

    Probe probe(std::uint64_t number) {
        const Extent extent{std::max(number * probe_bytes(), mapping_->extent.start),
                            std::min((number + 1) * probe_bytes(), mapping_->extent.end)};
        const std::span<std::uint64_t> entries(entries_.data(), extent.size() / page_bytes_);
        if (::pread(page_map_, entries.data(), entries.size_bytes(), extent.start / page_bytes_ * sizeof entries[0]) !=
            static_cast<ssize_t>(entries.size_bytes()))
            std::ranges::fill(entries, 0);
        progress_.check();
        Probe found{number, {}};
        std::uintptr_t page = extent.start;
        for (const std::uint64_t entry : entries) {
            const PageKind kind = kind_of(entry);
            if (found.runs.empty() || found.runs.back().kind != kind) found.runs.push_back({{page, page}, kind});
            found.runs.back().extent.end = page += page_bytes_;
        }
        return found;
    }

    // What lies between two probes that are all alike is taken to be the same.
    void fill_between(const Probe& low, const Probe& high) {
        if (high.number - low.number < 2) return;
        if (low.runs.size() == 1 && high.runs.size() == 1 && low.runs[0].kind == high.runs[0].kind)
            return append({{{{low.runs[0].extent.end, high.runs[0].extent.start}, low.runs[0].kind}}});
        const Probe middle = probe(low.number + (high.number - low.number) / 2);
        fill_between(low, middle);
        append(middle.runs);
        fill_between(middle, high);
    }

    void append(const std::vector<PageRun>& runs) {
        for (const PageRun& run : runs) {
            if (run.kind == PageKind::Absent) continue;
            if (!runs_.empty() && runs_.back().kind == run.kind && runs_.back().extent.end == run.extent.start) {
                runs_.back().extent.end = run.extent.end;
            } else {
                runs_.push_back(run);
            }
        }
    }

    int page_map_;
    std::uint64_t most_probes_;
    const Progress& progress_;
    std::uint64_t page_bytes_ = ::getpagesize();
    std::vector<std::uint64_t> entries_ = std::vector<std::uint64_t>(kPagesPerProbe);
    const KernelMapping* mapping_ = nullptr;
    std::uint64_t stride_ = 1;
    std::vector<PageRun> runs_;
};

// Takes a number, and the character after it, from the start of `text`.
std::uint64_t take_number(std::string_view& text, int base) {
    std::uint64_t number = 0;
    const char* const end = std::from_chars(text.begin(), text.end(), number, base).ptr;
    text.remove_prefix(std::min<std::size_t>(end - text.begin() + 1, text.size()));
    return number;
}

}  // namespace

std::vector<KernelMapping> kernel_mappings(pid_t process, const Progress& progress) {
    constexpr std::size_t kPermissionLetters = 5;
    std::vector<KernelMapping> mappings;
    std::ifstream file("/proc/" + std::to_string(process) + "/maps");
    for (std::string line; std::getline(file, line);) {
        std::string_view rest = line;
        KernelMapping mapping;
        mapping.extent.start = take_number(rest, 16);
        mapping.extent.end = take_number(rest, 16);
        // The process runs on between two reads, and the kernel then goes back to the start of a mapping.
        if (!mappings.empty()) mapping.extent.start = std::max(mapping.extent.start, mappings.back().extent.end);
        if (rest.size() < kPermissionLetters || mapping.extent.start >= mapping.extent.end) continue;
        mapping.is_accessible = !rest.starts_with("---");
        mapping.is_shared = rest[3] == 's';
        rest.remove_prefix(kPermissionLetters);
        mapping.offset = take_number(rest, 16);
        mapping.device = take_number(rest, 16) << 32;
        mapping.device |= take_number(rest, 16);
        mapping.inode = take_number(rest, 10);
        mapping.name = rest.substr(std::min(rest.find_first_not_of(' '), rest.size()));
        mappings.push_back(std::move(mapping));
        progress.check();
    }
    return mappings;
}

ResidentPages::ResidentPages(std::vector<Run> runs) : runs_(std::move(runs)) {
    for (const Run& run : runs_) bytes_before_.push_back(bytes_before_.back() + run.extent.size());
}

ResidentPages ResidentPages::read(int page_map, std::span<const KernelMapping> mappings, std::uint64_t kernel_bytes,
                                  std::uint64_t most_probes, const Progress& progress) {
    PageWalk walk(page_map, most_probes, progress);
    for (const KernelMapping& mapping : mappings) walk.add(mapping);
    const std::vector<PageRun> found = walk.take();

    std::uint64_t certain_bytes = 0;
    std::uint64_t doubtful_bytes = 0;
    for (const auto& [extent, kind] : found)
        (kind == PageKind::ZeroOrInherited ? doubtful_bytes : certain_bytes) += extent.size();
    const bool are_inherited = kernel_bytes > certain_bytes + doubtful_bytes / 2;
    std::vector<Run> runs;
    for (const auto& [extent, kind] : found)
        if (kind != PageKind::ZeroOrInherited || are_inherited) runs.push_back({extent, kind == PageKind::Shared});
    return ResidentPages(std::move(runs));
}

std::uint64_t ResidentPages::bytes_below(std::uintptr_t address) const {
    const auto run = std::ranges::partition_point(runs_, [&](const Run& each) { return each.extent.end <= address; });
    const std::uint64_t part = run != runs_.end() && run->extent.start < address ? address - run->extent.start : 0;
    return bytes_before_[run - runs_.begin()] + part;
}

std::span<const ResidentPages::Run> ResidentPages::runs_in(Extent extent) const {
    return {std::ranges::partition_point(runs_, [&](const Run& run) { return run.extent.end <= extent.start; }),
            std::ranges::partition_point(runs_, [&](const Run& run) { return run.extent.start < extent.end; })};
}

}  // namespace mc::native
