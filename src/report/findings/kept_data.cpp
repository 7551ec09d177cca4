#include "report/findings/kept_data.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "report/query/units.hpp"

namespace mc::report {
namespace {

using census::HolderId;
using census::kWholeHeap;
using census::Step;
using census::StepKind;
using census::Trait;

constexpr std::uint64_t kLeastKeptListBytes = 4'000'000;
constexpr double kKeptListPercent = 60;  // Below that, the program's other data would make the peak anyway.

// A list that serves many passes is working data, and then making it is a small part of the run. Reading input is
// cheap beside parsing it, so that may be a smaller part.
constexpr double kLeastRisePercentOfTwoPasses = 15;
constexpr double kLeastRisePercentOfInput = 2;

constexpr std::uint64_t kMostKeepers = 4;

constexpr double kHeldByThunksPercent = 35;
constexpr std::uint64_t kLeastHeldBytesPerThunkByte = 20;
constexpr std::uint64_t kLeastOfManyThunks = 8;

constexpr std::array<std::string_view, 4> kLazyReaders{"readFile", "getContents", "hGetContents", "interact"};

bool is_kept_list(const Step& step) { return step.trait == Trait::KeptList || step.trait == Trait::UnfinishedList; }

bool is_users_thunk(const Step& step) { return step.kind == StepKind::Thunk && !step.span.empty(); }

bool is_seldom_used(const HeapEvidence& heap, HolderId list, double least_rise_percent) {
    return heap.step(list).trait == Trait::UnfinishedList || heap.rise_percent(list) >= least_rise_percent;
}

// Whoever is going over a list points into it, and so cuts it into pieces with different dominators.
HolderGroup whole_list(const HeapEvidence& heap, HolderId piece) {
    return heap.group_of([&](HolderId other) { return heap.step(other) == heap.step(piece); });
}

// The CAF whose value the list is, or else the whole heap. What the value of `main` holds is the program's local data.
HolderId caf_of(const HeapEvidence& heap, HolderId piece) {
    const HolderId owner = heap.nearest_above(piece, [&](HolderId above) { return !is_list(heap.step(above)); });
    return heap.step(owner).kind == StepKind::Caf && heap.step(owner).name != "main" ? owner : kWholeHeap;
}

// The line that read the characters or the chunks below a list, if they are a good part of it. Null if none did.
const census::Frame* lazy_reader(const HeapEvidence& heap, HolderId list) {
    for (HolderId part = list; part < heap.size(); ++part) {
        const Step& step = heap.step(part);
        if (!heap.is_within(part, list) || (step.name != "Char" && step.name != "byte array")) continue;
        if (percent(heap[part].own_bytes.sum, heap[list].retained_bytes.sum) < 20) continue;
        if (std::ranges::any_of(kLazyReaders,
                                [&](std::string_view name) { return heap.line_has(step.maker.span, name); }))
            return &step.maker;
    }
    return nullptr;
}

std::string slice_cure(const HeapEvidence& heap, HolderId id) {
    const std::string& slice = heap.step(heap[id].parent).name;
    const char* const copy = slice.starts_with("BS ") ? "Data.ByteString.copy"
                             : slice == "Text"        ? "Data.Text.copy"
                             : slice == "Vector"      ? "the vector module's force"
                                                      : "copy, or for a vector with force";
    return fmt::format("A slice shares its whole buffer. Keep only an evaluated copy of it, made with {}.", copy);
}

// Thunks that were made as their data was keep it from dying. Those that were made for data that was there already
// are only the next stage of the program.
bool came_with_their_data(const HeapEvidence& heap, HolderId id) {
    const std::vector<HeapEvidence::Level> levels = heap.levels(id, heap.step(id).maker);
    return std::ranges::any_of(levels, [&](const HeapEvidence::Level& level) {
        return percent(level.heap_bytes, levels.back().heap_bytes) <= 70 &&
               percent(level.bytes, levels.back().bytes) >= 10;
    });
}

// The data was complete, and stayed as it was while the heap grew on top of it.
bool lies_under_later_data(const HeapEvidence& heap, HolderId id, const census::Frame& maker) {
    const std::vector<HeapEvidence::Level> levels = heap.levels(id, maker);
    return std::ranges::any_of(levels, [&](const HeapEvidence::Level& level) {
        return percent(level.heap_bytes, levels.back().heap_bytes) <= 80 && level.bytes == levels.back().bytes;
    });
}

}  // namespace

// Copying helps only if the program would then peak lower, and it needs one buffer at a time in any case.
std::optional<Finding> sliced_arrays(const HeapEvidence& heap, HolderId id) {
    const Step& step = heap.step(id);
    if (step.kind != StepKind::Buffer) return std::nullopt;
    const HolderGroup group = heap.group_of([&](HolderId other) {
        return heap.step(other).kind == StepKind::Buffer && heap.step(other).name == step.name;
    });
    const census::Figure& bytes = group.retained_bytes;
    const std::uint64_t heap_bytes = heap.explained_bytes(bytes.max_rank);
    if (group.leader != id || group.objects == 0 ||
        percent(bytes.max / group.objects, heap_bytes) > 100 - kNotablePercent)
        return std::nullopt;
    const std::string buffers = group.objects == 1 ? "a buffer" : "at least " + counted(group.objects, "buffer");
    return Finding{.kind = FindingKind::Slices,
                   .headline = fmt::format(
                       "Small slices that {} takes keep {} alive: {}{}.", name_at(step.name, step.span), buffers,
                       heap.amount_text(bytes),
                       is_function(step.maker) ? " made by " + name_at(step.maker.label, step.maker.span) : ""),
                   .cure = slice_cure(heap, id),
                   .span = step.span,
                   .amount = bytes};
}

// A table at the top level is there to be kept. A list that is walked as it is produced could have been let go.
std::optional<Finding> large_caf(const HeapEvidence& heap, HolderId id) {
    const Step& step = heap.step(id);
    if (step.kind != StepKind::Caf) return std::nullopt;
    const auto is_its_list = [&](HolderId part) { return is_kept_list(heap.step(part)) && caf_of(heap, part) == id; };
    const HolderId list = heap.group_of(is_its_list).leader;
    if (list == kWholeHeap || !is_seldom_used(heap, list, kLeastRisePercentOfTwoPasses)) return std::nullopt;
    const census::Figure bytes = whole_list(heap, list).retained_bytes;
    if (bytes.max < kLeastKeptListBytes) return std::nullopt;
    return Finding{
        .kind = FindingKind::LargeCaf,
        .headline =
            fmt::format("The top-level constant {} holds {}.", name_at(step.name, step.span), heap.contents(id, bytes)),
        .cure = "A CAF lives while code that may still run mentions it. Make it a function, or go over it only once.",
        .span = step.span,
        .amount = bytes};
}

std::optional<Finding> list_used_twice(const HeapEvidence& heap, HolderId id) {
    if (!is_kept_list(heap.step(id))) return std::nullopt;
    const HolderGroup list = whole_list(heap, id);
    const census::Figure& bytes = list.retained_bytes;
    if (list.leader != id || !heap.has_share(bytes, kLeastKeptListBytes, kKeptListPercent)) return std::nullopt;
    // Many lists in one container are a table, whatever happened to one of them on the way.
    const census::Holder<census::Figure>& parent = heap[heap[id].parent];
    if (parent.step.kind != StepKind::Frame && parent.objects.max > kMostKeepers) return std::nullopt;
    const auto is_in_a_caf = [&](HolderId piece) {
        return heap.step(piece) == heap.step(id) && caf_of(heap, piece) != kWholeHeap;
    };
    if (heap.group_of(is_in_a_caf).leader != kWholeHeap) return std::nullopt;
    const HolderId keeper = heap.nearest_above(id, [&](HolderId above) {
        return is_users_thunk(heap.step(above)) || heap.step(above).kind == StepKind::Mutable;
    });
    if (heap.step(keeper).kind == StepKind::Mutable) return std::nullopt;
    const bool is_in_thunk = keeper != kWholeHeap;

    if (const census::Frame* const reader = lazy_reader(heap, id)) {
        if (!is_in_thunk && !is_seldom_used(heap, id, kLeastRisePercentOfInput)) return std::nullopt;
        return Finding{
            .kind = FindingKind::ListUsedTwice,
            .headline = fmt::format("The input that {} reads lazily is used twice, so all of it stays in memory: {}.",
                                    name_at(reader->label, reader->span), heap.amount_text(bytes)),
            .cure =
                "Compute all the results in one pass, or read the file again for each. If all of it is "
                "needed at once, read it into a strict ByteString or Text.",
            .span = reader->span,
            .amount = bytes};
    }
    if (is_in_thunk) {
        return Finding{.kind = FindingKind::HeldByThunk,
                       .headline = fmt::format("An unevaluated thunk of {} holds {}.", heap.author(keeper),
                                               heap.contents(keeper, bytes)),
                       .cure =
                           "It keeps the list while other code goes over it. Compute both results in one pass, with a "
                           "strict fold.",
                       .span = span_of(heap.step(keeper)),
                       .amount = bytes};
    }
    if (bytes.max < kLargeBytes || !is_seldom_used(heap, id, kLeastRisePercentOfTwoPasses)) return std::nullopt;
    const Step& user = heap.step(heap[id].parent);
    const bool is_passed_on =
        user.kind == StepKind::Frame && !user.span.empty() && !heap.step(id).maker.label.starts_with(user.name);
    return Finding{.kind = FindingKind::ListUsedTwice,
                   .headline = fmt::format("The list that {} makes is used twice{}, so all of it stays in memory: {}.",
                                           heap.author(id), is_passed_on ? " by " + name_at(user.name, user.span) : "",
                                           heap.amount_text(bytes)),
                   .cure = "Compute both results in one pass, with a strict fold, or make the list again for each.",
                   .span = is_passed_on ? user.span : span_of(heap.step(id)),
                   .amount = bytes};
}

std::optional<Finding> held_by_thunks(const HeapEvidence& heap, HolderId id) {
    const census::Holder<census::Figure>& holder = heap[id];
    if (holder.step.kind != StepKind::Thunk || !is_function(holder.step.maker) ||
        !heap.has_share(holder.retained_bytes, kLeastKeptListBytes, kHeldByThunksPercent))
        return std::nullopt;
    const census::Frame* const maker = heap.main_maker(id);
    if (maker == nullptr || holder.retained_bytes.sum < kLeastHeldBytesPerThunkByte * holder.own_bytes.sum)
        return std::nullopt;
    // Of thunks that hold each other, the last is the one that wants the data.
    const auto takes_it = [&](HolderId part) {
        return is_users_thunk(heap.step(part)) && heap[part].retained_bytes.sum > holder.retained_bytes.sum / 4 * 3;
    };
    if (std::ranges::any_of(heap.children(id), takes_it) || heap.thunk_percent(id) >= 50) return std::nullopt;

    // One thunk of a library's is how far a consumer has got.
    const bool is_one = holder.objects.max == 1;
    const bool is_at_fault = is_one ? is_users_thunk(holder.step) && lies_under_later_data(heap, id, *maker)
                                    : holder.objects.max >= kLeastOfManyThunks && holder.longest_chain.max == 1 &&
                                          came_with_their_data(heap, id);
    if (!is_at_fault) return std::nullopt;
    return Finding{
        .kind = FindingKind::HeldByThunk,
        .headline = is_one ? fmt::format("An unevaluated thunk of {} holds {}.", heap.author(id), heap.contents(id))
                           : fmt::format("At least {} unevaluated thunks of {} hold {}.",
                                         grouped_digits(holder.objects.max), heap.author(id), heap.contents(id)),
        .cure = "Evaluate the result at once, with $!, evaluate or a bang pattern, so that its input can be freed.",
        .span = span_of(holder.step),
        .amount = holder.retained_bytes};
}

std::optional<Finding> remote_reference(const HeapEvidence& heap, HolderId id) {
    if (heap.step(id).kind != StepKind::Remote) return std::nullopt;
    const census::Frame* const maker = heap.main_maker(id);
    return Finding{.kind = FindingKind::Hoard,
                   .headline = fmt::format("A reference from {} holds {}.", heap.step(id).name, heap.contents(id)),
                   .cure = "It can be freed only once that rank evaluates or drops its reference.",
                   .span = maker != nullptr ? maker->span : "",
                   .amount = heap[id].retained_bytes};
}

}  // namespace mc::report
