#include "census/symbols/named_profile.hpp"

#include <algorithm>
#include <set>

#include "census/profile/measures.hpp"
#include "census/profile/recorder.hpp"
#include "census/symbols/demangle.hpp"
#include "census/symbols/module_kind.hpp"

namespace mc::census {
namespace {

// `std::vector<double>` for `std::vector<double, std::allocator<double> >::resize`.
std::string container_of(const Frame& frame) {
    std::string name(scope_of(frame.label));
    if (name.starts_with("std::basic_string<char,")) return "std::string";
    for (const std::string_view policy : {", std::allocator<", ", std::less<", ", std::hash<"})
        if (const std::size_t at = name.find(policy); at != std::string::npos) {
            name.erase(at);
            name.append(std::ranges::count(name, '<') - std::ranges::count(name, '>'), '>');
        }
    return name == "std" ? frame.label.substr(0, frame.label.find('<')) : name;
}

// A function's own frame, whatever line it was at.
Frame function_of(Frame frame) {
    frame.span = frame.span.substr(0, frame.span.rfind(':'));
    return frame;
}

class Renaming {
public:
    Renaming(const RawProfile& unnamed, const FrameNames& names) : unnamed_(unnamed) {
        const Catalogue& catalogue = unnamed.catalogue;
        for (StackId stack = 1; stack < catalogue.stacks.size(); ++stack) {
            const Frame& frame = catalogue.top_frame(stack);
            const auto found = names.find(frame);
            Birth birth = births_[catalogue.stacks[stack].parent];
            const std::span<const Frame> calls = found != names.end() ? std::span(found->second) : std::span(&frame, 1);
            for (auto call = calls.rbegin(); call != calls.rend(); ++call) descend(birth, *call);
            births_.push_back(std::move(birth));
        }
    }

    RankProfile profile() && {
        add_censuses();
        Retention retention = unnamed_.retention;
        for (auto& holder : retention) name_maker(holder.step);
        recorder_.add_retention(retention);

        std::vector<StackId> stacks;
        stacks.reserve(births_.size());
        for (const Birth& birth : births_) stacks.push_back(birth.stack);
        std::vector<MetricValues> metrics;  // Live bytes come with the censuses.
        for (const auto& [metric, values] : unnamed_.metrics)
            if (metric.name != kLive)
                metrics.push_back({metric, placed_values(values, stacks, recorder_.stack_count())});
        RankProfile named = std::move(recorder_).finish(unnamed_.totals, std::move(metrics));
        named.marks = unnamed_.marks;
        merge_lines_of_functions(named);
        return named;
    }

private:
    struct Birth {
        StackId whole = kRootStack;
        StackId stack = kRootStack;  // Without the C++ library's frames at its top.
        FrameId top = kRootFrame;    // Of that.
        std::string type = "block";
    };

    void descend(Birth& birth, const Frame& call) {
        const auto [frame, is_new_frame] = frame_ids_.try_emplace(call);
        if (is_new_frame) frame->second = recorder_.add_frame(*frames_.emplace_back(&frame->first));
        const auto [stack, is_new_stack] = stack_ids_.try_emplace({birth.whole, frame->second});
        if (is_new_stack) stack->second = recorder_.add_stack(stack->first);

        if (!is_standard_frame(call) || birth.whole == kRootStack) {
            birth = {stack->second, stack->second, frame->second, call.module == kMpiModule ? "MPI's block" : "block"};
            return;
        }
        if (std::string container = container_of(call); birth.type == "block" && !container.empty())
            birth.type = std::move(container);
        birth.whole = stack->second;
    }

    void name_maker(Step& step) const {
        if (step.kind != StepKind::Data || step.maker.offset >= births_.size()) return;
        const Birth& birth = births_[step.maker.offset];
        step.name = birth.type;
        step.maker = birth.top == kRootFrame ? Frame{} : *frames_[birth.top];
    }

    void add_readings(std::vector<Reading>& readings, Band band, std::uint64_t bytes) const {
        if (band.breakdown == Breakdown::Stack && band.stacks.empty())
            readings.push_back({Band::other(Breakdown::Type), bytes});
        if (band.breakdown == Breakdown::Stack && !band.stacks.empty())
            readings.push_back({{.breakdown = Breakdown::Type, .name = births_[band.stacks[0]].type}, bytes});
        for (StackId& stack : band.stacks) stack = births_[stack].stack;
        if (!band.stacks.empty()) std::sort(band.stacks.begin() + 1, band.stacks.end());
        readings.push_back({std::move(band), bytes});
    }

    std::vector<Reading> readings_of(const std::vector<Amount>& amounts) const {
        std::vector<Reading> readings;
        for (const auto& [id, bytes] : amounts) add_readings(readings, unnamed_.catalogue.bands[id], bytes);
        return readings;
    }

    std::vector<Reading> peak_readings() const {
        std::vector<Reading> readings = readings_of(unnamed_.peak);
        const std::span<const std::uint64_t> live = unnamed_.values_of(kLive);
        for (StackId stack = 0; stack < live.size(); ++stack)
            if (live[stack] > 0) add_readings(readings, {.stacks = {stack}}, live[stack]);
        return readings;
    }

    // The timeline has only the largest bands. The peak has all, and takes its place among the others. Their own errors
    // of sampling and of timing can put them above it, and they are then scaled down.
    void add_censuses() {
        const RankTotals& totals = unnamed_.totals;
        auto census = unnamed_.timeline.begin();
        const auto end = unnamed_.timeline.end();
        const auto add_at_most = [&](std::uint64_t bytes) {
            std::vector<Amount> amounts = census->amounts;
            if (census->live_bytes > bytes)
                for (Amount& amount : amounts)
                    amount.bytes = static_cast<std::uint64_t>(__uint128_t{amount.bytes} * bytes / census->live_bytes);
            recorder_.add_census(census->time_nanoseconds, readings_of(amounts));
        };
        for (; census != end && census->time_nanoseconds < totals.peak_nanoseconds; ++census)
            add_at_most(std::max<std::uint64_t>(totals.peak_bytes, 1) - 1);
        recorder_.add_census(totals.peak_nanoseconds, peak_readings());
        for (; census != end; ++census) add_at_most(totals.peak_bytes);
    }

    static void merge_lines_of_functions(RankProfile& profile) {
        Catalogue& catalogue = profile.catalogue;
        std::map<Frame, FrameId> function_ids;
        std::vector<FrameId> functions{kRootFrame};  // By frame.
        for (FrameId frame = 1, count = catalogue.frames.size(); frame < count; ++frame) {
            const auto [function, is_new] =
                function_ids.try_emplace(function_of(catalogue.frames[frame]), catalogue.frames.size());
            if (is_new) catalogue.frames.push_back(function->first);
            functions.push_back(function->second);
        }

        std::map<FrameId, std::uint64_t> bytes_by_function;
        const std::span<const std::uint64_t> bytes = profile.values_of(kLive);
        for (StackId top = 1; top < bytes.size(); ++top) {
            if (bytes[top] == 0) continue;
            std::set<FrameId> on_stack;
            for (StackId stack = top; stack != kRootStack; stack = catalogue.stacks[stack].parent)
                on_stack.insert(functions[catalogue.stacks[stack].frame]);
            for (const FrameId function : on_stack) bytes_by_function[function] += bytes[top];
        }

        std::erase_if(profile.peak, [&](const Amount& amount) {
            return catalogue.bands[amount.band].breakdown == Breakdown::Function;
        });
        for (const auto& [function, function_bytes] : bytes_by_function) {
            profile.peak.push_back({static_cast<BandId>(catalogue.bands.size()), function_bytes});
            catalogue.bands.push_back({.breakdown = Breakdown::Function, .frame = function});
        }
    }

    const RawProfile& unnamed_;
    Recorder recorder_;
    std::map<Frame, FrameId> frame_ids_;
    std::vector<const Frame*> frames_{nullptr};
    std::map<Stack, StackId> stack_ids_;
    std::vector<Birth> births_{Birth{}};  // By unnamed stack.
};

}  // namespace

void add_unnamed_frames(FrameNames& names, const RawProfile& profile) {
    for (const Frame& frame : profile.catalogue.frames)
        if (is_unnamed(frame)) names.try_emplace(frame);
}

void find_names(FrameNames& names, Symboliser& symboliser) {
    for (auto& [frame, calls] : names) calls = symboliser.calls_at(frame);
}

RankProfile named_profile(RawProfile profile, const FrameNames& names) {
    if (std::ranges::none_of(profile.catalogue.frames, is_unnamed)) return {std::move(profile)};
    return Renaming(profile, names).profile();
}

std::vector<RankProfile> named_profiles(std::vector<RawProfile> profiles) {
    FrameNames names;
    for (const RawProfile& profile : profiles) add_unnamed_frames(names, profile);
    if (!names.empty()) {
        Symboliser symboliser;
        find_names(names, symboliser);
    }
    std::vector<RankProfile> named;
    named.reserve(profiles.size());
    for (RawProfile& profile : profiles) named.push_back(named_profile(std::move(profile), names));
    return named;
}

}  // namespace mc::census
