#include "import/input_file.hpp"

#include <cerrno>
#include <filesystem>

#include "census/store/whole_file.hpp"
#include "import/ghc_file.hpp"

namespace mc::import {

Stream open_stream(const std::string& path) { return {std::fopen(path.c_str(), "rbe"), &std::fclose}; }

FileKind InputFile::kind() const {
    if (text.empty()) return FileKind::Empty;
    if (text.starts_with(kEventlogStart)) return FileKind::Eventlog;
    return is_heap_profile(text) ? FileKind::HeapProfile : FileKind::Report;
}

std::optional<census::Problem> InputFile::add_to(ImportedRank& rank) && {
    if (kind() != FileKind::Eventlog) return read_ghc_file(path, text, rank);
    EventlogReader reader(path);
    std::optional<census::Problem> problem = reader.add(text);
    if (!problem) problem = reader.add_rest_of(rest.get());
    add_eventlog(reader, rank);
    return problem;
}

census::Result<InputFile> read_input_file(const std::string& path) {
    InputFile file{path, std::string(kEventlogStart.size(), '\0'), open_stream(path)};
    if (!file.rest) return census::file_problem(path, "read", errno);
    file.text.resize(std::fread(file.text.data(), 1, file.text.size(), file.rest.get()));
    if (file.text == kEventlogStart || file.text.starts_with('\x89')) return file;
    if (std::optional<census::Problem> problem = census::append_rest_of_file(file.rest.get(), path, "", file.text))
        return *problem;
    return file;
}

// The first sample tells whether the two are of one run. Another run's log may be of another build.
void find_info_tables(const std::string& heap_profile_path, ImportedRank& rank) {
    const std::string path = std::filesystem::path(heap_profile_path).replace_extension(".eventlog");
    const auto lack = [&](const std::string& reason) {
        rank.warnings.push_back({heap_profile_path + ": the bands are addresses, since " + reason});
    };
    const Stream file = census::is_special(path) ? Stream(nullptr, &std::fclose) : open_stream(path);
    if (!file) return lack("their names are in " + path + ", which cannot be read; run with +RTS -hi -l");
    EventlogReader reader(path);
    if (const std::optional<census::Problem> problem = reader.add_rest_of(file.get()))
        return lack("the eventlog cannot be read: " + problem->message);
    const Eventlog& log = *reader.log();
    if (log.samples.count() > 0 && log.samples.first_total_bytes() != rank.heap_profile.first_total_bytes())
        return lack(path + " is of another run");
    if (log.info_tables.is_empty())
        return lack(path + (log.is_whole ? " has no info tables; build with -finfo-table-map" : " is cut short"));
    rank.info_table_log = reader.log();
}

}  // namespace mc::import
