#include "report/query/line_matching.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <map>
#include <utility>

#include "census/profile/excerpts.hpp"
#include "census/symbols/module_kind.hpp"

namespace mc::report {
namespace {

using Positions = std::vector<std::size_t>;

const std::string* text_of_file(const ProfiledLine& line) {
    const auto file = std::ranges::find(*line.sources, line.place.path, &census::SourceFile::path);
    return file != line.sources->end() ? &file->text : nullptr;
}

class LineMatcher {
public:
    LineMatcher(const std::vector<ProfiledLine>& earlier, const std::vector<ProfiledLine>& later)
        : earlier_(earlier), later_(later), matches_(later.size()), is_taken_(earlier.size(), false) {}

    std::vector<std::optional<std::size_t>> matches() && {
        // Builds may be in different folders.
        std::map<std::pair<std::string_view, std::string_view>, std::pair<Positions, Positions>> functions;
        const auto function_of = [&](const ProfiledLine& line) -> auto& {
            return functions[{census::file_name(line.place.path), line.name}];
        };
        for (std::size_t at = 0; at < earlier_.size(); ++at) function_of(earlier_[at]).first.push_back(at);
        for (std::size_t at = 0; at < later_.size(); ++at) function_of(later_[at]).second.push_back(at);
        for (auto& [name, lines] : functions) match_function(std::move(lines.first), std::move(lines.second));

        // A template's line may be named after another of its instances.
        std::map<std::pair<std::string_view, std::uint32_t>, std::size_t> left;
        for (std::size_t at = 0; at < earlier_.size(); ++at)
            if (!is_taken_[at]) left[{earlier_[at].place.path, earlier_[at].place.line}] = at;
        for (std::size_t at = 0; at < later_.size(); ++at) {
            const auto found = left.find({later_[at].place.path, later_[at].place.line});
            if (found != left.end() && is_instance_of_same(earlier_[found->second], later_[at]))
                match(found->second, at);
        }
        return std::move(matches_);
    }

private:
    void match(std::size_t old, std::size_t now) {
        if (is_taken_[old] || matches_[now]) return;
        is_taken_[old] = true;
        matches_[now] = old;
    }

    bool is_file_unchanged(const ProfiledLine& old, const ProfiledLine& now) {
        const auto [verdict, is_new] = is_unchanged_.try_emplace({text_of_file(old), text_of_file(now)});
        const auto [before, after] = verdict->first;
        if (is_new)
            verdict->second = before != nullptr && after != nullptr && census::are_of_same_text(*before, *after);
        return verdict->second;
    }

    static bool is_instance_of_same(const ProfiledLine& old, const ProfiledLine& now) {
        const std::size_t bracket = old.name.find('<');
        return bracket != std::string::npos && now.name.starts_with(old.name.substr(0, bracket + 1));
    }

    std::int64_t distance(std::size_t old, std::size_t now) const {
        return std::int64_t{later_[now].place.line} - earlier_[old].place.line;
    }

    void match_function(Positions olds, Positions nows) {
        if (olds.empty() || nows.empty()) return;
        std::ranges::sort(olds, {}, [&](std::size_t at) { return earlier_[at].place.line; });
        std::ranges::sort(nows, {}, [&](std::size_t at) { return later_[at].place.line; });
        const auto match_if = [&](const auto& is_same) {
            for (const std::size_t now : nows)
                for (const std::size_t old : olds)
                    if (is_same(old, now)) match(old, now);
        };
        if (is_file_unchanged(earlier_[olds[0]], later_[nows[0]]))
            return match_if([&](std::size_t old, std::size_t now) { return distance(old, now) == 0; });

        const auto texts_of = [](const std::vector<ProfiledLine>& lines, const Positions& positions) {
            std::map<std::size_t, std::string> texts;
            for (const std::size_t at : positions)
                texts[at] =
                    quoted_line(*lines[at].sources, lines[at].place.path + ":" + std::to_string(lines[at].place.line));
            return texts;
        };
        const auto old_texts = texts_of(earlier_, olds);
        const auto new_texts = texts_of(later_, nows);
        match_if([&](std::size_t old, std::size_t now) {
            return !old_texts.at(old).empty() && old_texts.at(old) == new_texts.at(now);
        });

        std::map<std::int64_t, std::int64_t> votes;
        for (const std::size_t now : nows)
            for (const std::size_t old : olds)
                if (!is_taken_[old] && !matches_[now]) ++votes[distance(old, now)];
        if (votes.empty()) return;
        const auto strength = [](const auto& vote) { return std::pair(vote.second, -std::abs(vote.first)); };
        const std::int64_t moved = std::ranges::max_element(votes, {}, strength)->first;
        match_if([&](std::size_t old, std::size_t now) { return distance(old, now) == moved; });
    }

    const std::vector<ProfiledLine>& earlier_;
    const std::vector<ProfiledLine>& later_;
    std::vector<std::optional<std::size_t>> matches_;
    std::vector<bool> is_taken_;
    std::map<std::pair<const std::string*, const std::string*>, bool> is_unchanged_;
};

}  // namespace

std::vector<std::optional<std::size_t>> match_lines(const std::vector<ProfiledLine>& earlier,
                                                    const std::vector<ProfiledLine>& later) {
    return LineMatcher(earlier, later).matches();
}

}  // namespace mc::report
