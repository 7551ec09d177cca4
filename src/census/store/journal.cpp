#include "census/store/journal.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <map>

#include "census/store/compression.hpp"
#include "census/store/consistency.hpp"
#include "census/store/protobuf.hpp"
#include "census/store/whole_file.hpp"
#include "census/symbols/named_profile.hpp"

namespace mc::census {

template <>
struct Schema<JournalPart> {
    static void visit(auto& part, auto&& field) {
        field(1, part.invocation);
        field(2, part.job_size);
        field(3, part.profile);
        field(4, part.is_whole);
    }
};

namespace {

namespace fs = std::filesystem;

// The last byte is the format's version. One compressed frame follows.
constexpr std::string_view kPartMagic = "\x89mpicensus-part\r\n\x1a\n\x01";
constexpr std::string_view kPartExtension = ".part";
constexpr std::string_view kJournalExtension = ".parts";
constexpr std::uint32_t kLargestJob = 1U << 24U;

std::string part_path(const std::string& folder, Rank rank) {
    return folder + "/" + std::to_string(number_of(rank)) + std::string(kPartExtension);
}

std::vector<fs::path> entries_of(const fs::path& folder) {
    std::vector<fs::path> entries;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
         entry.increment(error))
        entries.push_back(entry->path());
    return entries;
}

template <class Record>
std::optional<Record> if_well_formed(std::string_view message) {
    try {
        return protobuf::decode<Record>(message);
    } catch (const protozero::exception&) {
        return std::nullopt;
    }
}

std::optional<JournalPart> read_part(const std::string& path) {
    Result<std::string> bytes = read_whole_file(path, kPartMagic);
    if (!bytes || !bytes->starts_with(kPartMagic)) return std::nullopt;
    std::string_view frames = std::string_view(*bytes).substr(kPartMagic.size());
    Result<std::string> message = take_frame(frames);
    return message ? if_well_formed<JournalPart>(*message) : std::nullopt;
}

// Of the newest part in a job's folder.
std::optional<fs::file_time_type> last_journalled(const fs::path& job_folder) {
    std::optional<fs::file_time_type> newest;
    for (const fs::path& entry : entries_of(job_folder)) {
        std::error_code gone;
        if (entry.extension() != kPartExtension) continue;
        if (const fs::file_time_type time = fs::last_write_time(entry, gone); !gone && time > newest) newest = time;
    }
    return newest;
}

}  // namespace

Journal::Journal(const std::string& profile_path, const std::string& job_id)
    : folder_(profile_path + std::string(kJournalExtension) + "/" + job_id) {}

std::optional<Problem> Journal::make_folder() const {
    const std::string parent = fs::path(folder_).parent_path();
    for (const std::string* const folder : {&parent, &folder_})
        if (::mkdir(folder->c_str(), ACCESSPERMS) != 0 && errno != EEXIST)
            return Problem{*folder + ": cannot write: " + std::strerror(errno)};
    return std::nullopt;
}

std::optional<Problem> Journal::write(Rank rank, const JournalPart& part) const {
    return replace_file(part_path(folder_, rank), std::string(kPartMagic) + compress_frame(protobuf::encode(part)));
}

std::optional<JournalPart> Journal::read(Rank rank) const { return read_part(part_path(folder_, rank)); }

void Journal::remove(Rank rank) const {
    ::unlink(part_path(folder_, rank).c_str());
    remove_if_empty();
}

void Journal::remove_all() const {
    std::error_code ignored;
    for (const fs::path& entry : entries_of(folder_)) fs::remove(entry, ignored);
    remove_if_empty();
}

void Journal::remove_if_empty() const {
    if (::rmdir(folder_.c_str()) == 0 || errno == ENOENT) ::rmdir(fs::path(folder_).parent_path().c_str());
}

void Journal::remove_predecessors(std::uint64_t start_unix_seconds) const {
    const std::chrono::sys_seconds start{std::chrono::seconds(start_unix_seconds)};
    for (const fs::path& other : entries_of(fs::path(folder_).parent_path())) {
        const std::optional<fs::file_time_type> time = other == folder_ ? std::nullopt : last_journalled(other);
        if (!time || std::chrono::floor<std::chrono::seconds>(std::chrono::file_clock::to_sys(*time)) > start) continue;
        Journal predecessor = *this;
        predecessor.folder_ = other;
        predecessor.remove_all();
    }
}

std::optional<JobProfile> merge_parts(std::vector<JournalPart> parts) {
    std::vector<RankProfile> ranks;
    std::vector<bool> is_whole;
    Invocation invocation;
    for (JournalPart& part : parts) {
        std::optional<RankProfile> profile = if_well_formed<RankProfile>(std::exchange(part.profile, {}));
        if (!profile || !is_consistent_rank(*profile) || part.job_size > kLargestJob) continue;
        const std::uint32_t number = number_of(profile->totals.rank);
        if (number >= part.job_size) continue;
        if (ranks.empty() || number == 0) invocation = std::move(part.invocation);
        ranks.resize(std::max<std::size_t>(ranks.size(), part.job_size));
        is_whole.resize(ranks.size());
        ranks[number] = std::move(*profile);
        is_whole[number] = part.is_whole;
    }
    if (ranks.empty()) return std::nullopt;
    name_profiles(ranks);

    std::vector<Rank> partial_ranks;
    for (std::uint32_t number = 0; number < ranks.size(); ++number) {
        ranks[number].totals.rank = Rank{number};
        if (!is_whole[number]) partial_ranks.push_back(Rank{number});
    }
    JobProfile job = merge_ranks(std::move(invocation), ranks);
    job.partial_ranks = std::move(partial_ranks);
    return job;
}

std::optional<JobProfile> recover_profile(const std::string& path) {
    std::error_code absent;
    const bool names_folder = fs::is_directory(path, absent);
    std::vector<fs::path> folders = entries_of(names_folder ? path : path + std::string(kJournalExtension));
    if (names_folder) folders.emplace_back(path);
    // This is the earliest time there is if the file is absent.
    const fs::file_time_type written = names_folder ? fs::file_time_type::min() : fs::last_write_time(path, absent);

    std::multimap<fs::file_time_type, fs::path, std::greater<>> newest_first;
    for (const fs::path& folder : folders)
        if (const auto time = last_journalled(folder); time > written) newest_first.emplace(*time, folder);
    for (const auto& [time, folder] : newest_first) {
        std::vector<JournalPart> parts;
        for (const fs::path& entry : entries_of(folder))
            if (std::optional<JournalPart> part = entry.extension() == kPartExtension ? read_part(entry) : std::nullopt)
                parts.push_back(std::move(*part));
        if (std::optional<JobProfile> job = merge_parts(std::move(parts))) return job;
    }
    return std::nullopt;
}

}  // namespace mc::census
