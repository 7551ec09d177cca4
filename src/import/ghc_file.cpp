#include "import/ghc_file.hpp"

#include <algorithm>
#include <array>

namespace mc::import {
namespace {

// Under -hr, GHC writes such lines before the report.
constexpr std::array<std::string_view, 3> kRetainerLines{"Retainer Profiling:", "Max auxiliary stack size",
                                                         "Average number of visits"};

bool is_retainer_line(std::string_view line) {
    return std::any_of(kRetainerLines.begin(), kRetainerLines.end(),
                       [&](std::string_view start) { return line.starts_with(start); });
}

std::string_view without_byte_order_mark(std::string_view text) {
    return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

}  // namespace

bool is_heap_profile(std::string_view text) {
    Lines lines("", without_byte_order_mark(text));
    return lines.advance() && trimmed(lines.line()).starts_with("JOB ");
}

void add_eventlog(const EventlogReader& reader, ImportedRank& rank) {
    rank.eventlog = reader.log();
    if (std::optional<census::Problem> warning = reader.warning())
        rank.eventlog->is_whole ? rank.warnings.push_back(std::move(*warning)) : rank.note_cut(std::move(*warning));
}

std::optional<census::Problem> read_ghc_file(const std::string& path, std::string_view text, ImportedRank& rank) {
    if (text.starts_with(kEventlogStart)) {
        EventlogReader reader(path);
        std::optional<census::Problem> problem = reader.add(text);
        add_eventlog(reader, rank);
        return problem;
    }
    Lines lines(path, without_byte_order_mark(text));
    bool has_retainer_lines = false;
    while (lines.advance()) {
        const std::string_view line = trimmed(lines.line());
        if (line.starts_with("JOB ")) return read_hp(lines, rank);
        if (line.starts_with('{')) return read_json_prof(lines, rank);
        if (line.find("Time and Allocation Profiling Report") != std::string_view::npos) return read_prof(lines, rank);
        if (is_retainer_line(line)) {
            has_retainer_lines = true;
        } else if (has_retainer_lines && (line.starts_with("Retainer sets") || lines.is_unfinished())) {
            break;
        } else {
            return lines.problem(
                "this is neither a .census profile nor an eventlog of GHC's, nor a .prof or .hp file in UTF-8");
        }
    }
    rank.note_cut(lines.problem(
        has_retainer_lines ? "the file has no report of costs; it is cut short, or its program ran without +RTS -p"
                           : "the file is empty, as GHC leaves it when its program is killed"));
    return std::nullopt;
}

}  // namespace mc::import
