// What the rules of a Haskell heap ask of a profile. No answer depends on a time, so a verdict repeats.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "report/findings/findings.hpp"
#include "report/query/holders.hpp"

namespace mc::report {

// What a program may need for itself is a finding only from this size on.
inline constexpr std::uint64_t kLargeBytes = 10'000'000;

// Holders that are one fault, such as the thunks that one function leaves in several fields.
struct HolderGroup {
    census::HolderId leader = census::kWholeHeap;  // The one that a finding names.
    census::Figure retained_bytes;
    std::uint64_t objects = 0;  // This and the next are those of the rank that has most.
    std::uint64_t longest_chain = 0;
};

class HeapEvidence : public Holders {
public:
    using Test = std::function<bool(census::HolderId)>;

    explicit HeapEvidence(const census::JobProfile& job) : Holders(job), profile_(job) {}

    const census::JobProfile& job() const { return profile_; }
    const census::Step& step(census::HolderId id) const { return (*this)[id].step; }

    // Whether some rank has that much, and that share of its heap.
    bool has_share(const census::Figure& bytes, std::uint64_t least_bytes, double least_percent) const;

    // The whole heap if there is none.
    census::HolderId nearest_above(census::HolderId id, const Test& test) const;

    // How much of what it retains is in holders that pass, itself included.
    double percent_in(census::HolderId id, const Test& test) const;

    // Those that pass, but for any below another that does.
    HolderGroup group_of(const Test& test) const;

    // Whether the source line on which a span starts has this name, bare or qualified.
    bool line_has(const std::string& span, std::string_view name) const;

    // The rest are of the rank on which the holder retains most.
    std::uint64_t counter(census::HolderId id, std::string_view name) const;
    std::uint64_t allocated_bytes(census::HolderId id) const;

    // How much of the run the heap's rise to its peak took, by allocation.
    double rise_percent(census::HolderId id) const;

    // The heap, and a function's part of it, at each census up to the peak. Empty unless the rank was kept whole.
    struct Level {
        std::uint64_t heap_bytes = 0;
        std::uint64_t bytes = 0;
    };
    std::vector<Level> levels(census::HolderId id, const census::Frame& function) const;

    // The function's share of all that the job allocated.
    double allocation_percent(const census::Frame& function) const;

    // `step (Main.hs:8)`: the function that made it, at the line of its own code.
    std::string author(census::HolderId id) const;

    // `8.0 MB on rank 2`, or `at least 8.0 MB` if the heap grew on.
    std::string amount_text(const census::Figure& bytes) const;

    // That, and `made by f (Main.hs:3)` if another function made most of it.
    std::string contents(census::HolderId id, const census::Figure& bytes) const;
    std::string contents(census::HolderId id) const { return contents(id, (*this)[id].retained_bytes); }

private:
    const census::JobProfile& profile_;
};

// Says whether a holder is at fault in one way. The caller sees to it that the amount is notable.
using HeapRule = std::optional<Finding>(const HeapEvidence& heap, census::HolderId id);

// Whatever their lines.
bool is_same_function(const census::Frame& a, const census::Frame& b);

bool is_list(const census::Step& step);

// `the IORef that main (Main.hs:3) made`
std::string variable_text(const census::Step& step);

}  // namespace mc::report
