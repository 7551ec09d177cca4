#include "census/profile/excerpts.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <unordered_set>

namespace mc::census {
namespace {

constexpr std::size_t kLinesOfContext = 2;

// The incident's come first, since `read_sources` may run out of room.
std::vector<std::string> spans_pointed_to(const JobProfile& job) {
    std::vector<std::string> spans;
    std::unordered_set<std::string_view> seen;
    const auto add = [&](const std::string& span) {
        if (seen.insert(span).second) spans.push_back(span);
    };
    if (job.incident) {
        for (const FailureGroup& group : job.incident->failures)
            for (const Call& call : group.stack) add(call.frame.span);
        for (const Branch& branch : job.incident->tree) add(branch.call.frame.span);
    }
    // A Python program's imports alone pass through more of the libraries' files than there is room for.
    const auto add_if_own = [&](const Frame& frame) {
        if (frame.owner != FrameOwner::Library && frame.owner != FrameOwner::Interpreter) add(frame.span);
    };
    const auto add_profile = [&](const auto& profile) {
        const Catalogue& catalogue = profile.catalogue;
        for (const Stack& stack : catalogue.stacks) add_if_own(catalogue.frames[stack.frame]);
        for (const Band& band : catalogue.bands) {
            add_if_own(catalogue.frames[band.frame]);
            if (band.breakdown == Breakdown::Line) add(band.name);
        }
        for (const auto& holder : profile.retention) {
            add(holder.step.span);
            add(holder.step.maker.span);
        }
    };
    add_profile(job);
    for (const RankProfile& rank : job.roster.wholes) add_profile(rank);
    return spans;
}

std::string text_of_lines(const std::vector<std::string_view>& lines) {
    std::string text;
    for (const std::string_view line : lines) text.append(line).append("\n");
    return text;
}

std::string excerpt_of(std::string_view text, const std::set<std::size_t>& numbers) {
    std::vector<std::string_view> lines = lines_of(text);
    for (std::size_t number = 1; number <= lines.size(); ++number) {
        const auto nearest = numbers.lower_bound(number - std::min(number, kLinesOfContext));
        if (nearest == numbers.end() || *nearest > number + kLinesOfContext) lines[number - 1] = kOmittedLine;
    }
    return text_of_lines(lines);
}

}  // namespace

std::vector<std::string_view> lines_of(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        lines.push_back(text.substr(0, text.find('\n')));
        text.remove_prefix(std::min(text.size(), lines.back().size() + 1));
    }
    return lines;
}

bool are_of_same_text(std::string_view a, std::string_view b) {
    return std::ranges::equal(lines_of(a), lines_of(b), [](std::string_view one, std::string_view other) {
        return one == other || one == kOmittedLine || other == kOmittedLine;
    });
}

void add_source(std::vector<SourceFile>& sources, SourceFile file) {
    const auto known = std::ranges::find(sources, file.path, &SourceFile::path);
    if (known == sources.end()) return sources.push_back(std::move(file));
    if (known->text == file.text || !are_of_same_text(known->text, file.text)) return;
    std::vector<std::string_view> lines = lines_of(known->text);
    std::ranges::transform(lines, lines_of(file.text), lines.begin(), [](std::string_view own, std::string_view other) {
        return own == kOmittedLine ? other : own;
    });
    known->text = text_of_lines(lines);
}

void keep_sources(JobProfile& job, SourceExtent extent) {
    if (extent == SourceExtent::None) return job.sources.clear();
    const std::vector<std::string> spans = spans_pointed_to(job);
    for (SourceFile& file : read_sources(spans)) add_source(job.sources, std::move(file));
    if (extent == SourceExtent::All) return;

    std::map<std::string, std::set<std::size_t>> numbers;
    for (const std::string& span : spans)
        if (const std::optional<SourcePlace> place = start_of_span(span)) numbers[place->path].insert(place->line);
    std::erase_if(job.sources, [&](const SourceFile& file) { return !numbers.contains(file.path); });
    for (SourceFile& file : job.sources) file.text = excerpt_of(file.text, numbers[file.path]);
}

}  // namespace mc::census
