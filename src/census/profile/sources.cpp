#include "census/profile/sources.hpp"

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <set>

namespace mc::census {
namespace {

// The line of `8`, `8:1-12` or `(3,1)-(4,9)`.
std::optional<std::uint32_t> first_line(std::string_view position) {
    if (position.find_first_not_of("0123456789(),:-") != std::string_view::npos) return std::nullopt;
    if (position.starts_with('(')) position.remove_prefix(1);
    std::uint32_t line = 0;
    std::from_chars(position.data(), position.data() + position.size(), line);
    return line > 0 ? std::optional(line) : std::nullopt;
}

}  // namespace

// The file's name may have colons of its own.
std::optional<SourcePlace> start_of_span(std::string_view span) {
    for (std::size_t colon = span.find(':'); colon != std::string_view::npos; colon = span.find(':', colon + 1))
        if (const auto line = first_line(span.substr(colon + 1)))
            return SourcePlace{std::string(span.substr(0, colon)), *line};
    return std::nullopt;
}

std::string line_text(std::string_view span) {
    const std::optional<SourcePlace> place = start_of_span(span);
    return place ? place->path + ":" + std::to_string(place->line) : "";
}

std::vector<SourceFile> read_sources(const std::vector<std::string>& spans) {
    std::vector<SourceFile> sources;
    std::set<std::string> tried;
    std::size_t room_bytes = kMaxSourceBytes;
    for (const std::string& span : spans) {
        const std::optional<SourcePlace> place = start_of_span(span);
        if (!place || !tried.insert(place->path).second) continue;
        std::error_code unreadable;
        const std::uintmax_t size = std::filesystem::file_size(place->path, unreadable);
        if (unreadable || size > std::min(kMaxSourceFileBytes, room_bytes)) continue;
        std::string text(size, '\0');
        if (!std::ifstream(place->path, std::ios::binary).read(text.data(), std::ssize(text))) continue;
        room_bytes -= size;
        if (text.starts_with("\xef\xbb\xbf")) text.erase(0, 3);
        // With bare carriage returns, the whole file would be kept as its first line.
        if (text.find('\n') == std::string::npos) std::ranges::replace(text, '\r', '\n');
        sources.push_back({place->path, std::move(text)});
    }
    return sources;
}

std::string quoted_line(const std::vector<SourceFile>& sources, std::string_view span) {
    const std::optional<SourcePlace> place = start_of_span(span);
    if (!place) return "";
    const auto file = std::find_if(sources.begin(), sources.end(),
                                   [&](const SourceFile& source) { return source.path == place->path; });
    if (file == sources.end()) return "";

    std::string_view rest = file->text;
    for (std::uint32_t line = 1; line < place->line; ++line) {
        const std::size_t end = rest.find('\n');
        if (end == std::string_view::npos) return "";
        rest.remove_prefix(end + 1);
    }
    std::string line(rest.substr(0, rest.find('\n')));
    std::replace_if(
        line.begin(), line.end(), [](unsigned char byte) { return byte < ' '; }, ' ');
    line.erase(line.find_last_not_of(' ') + 1);
    return line.erase(0, line.find_first_not_of(' '));
}

}  // namespace mc::census
