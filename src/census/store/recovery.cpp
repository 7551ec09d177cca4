// Making a job's profile from its journal.
#include <algorithm>
#include <filesystem>
#include <map>

#include "census/store/census_file.hpp"
#include "census/store/consistency.hpp"
#include "census/store/job_folder.hpp"
#include "census/store/journal.hpp"
#include "census/store/measurements.hpp"
#include "census/store/protobuf.hpp"
#include "census/store/upgrade.hpp"
#include "census/symbols/named_profile.hpp"

namespace mc::census {
namespace {

constexpr std::uint32_t kLargestJob = 1U << 24U;

// Whether another job wrote the file while this one ran. This one would not replace it, so neither does its journal.
bool is_concurrent_with(const Folder& job, const ProfileHead& file) {
    for (const std::string& name : job.names())
        if (const auto lock = kind_of_name(name) == JournalFile::Lock ? read_rank_lock(job, name) : std::nullopt)
            return file.stamp && file.stamp->job_id != lock->job_id && file.fingerprint != lock->earlier_profile;
    return false;
}

// A rank that has recorded nothing yet leaves an empty message, which has no metrics.
std::optional<RawProfile> take_profile(JournalPart& part) {
    try {
        RawProfile profile = decode_rank(std::exchange(part.profile, {}), part.invocation);
        if (profile.metrics.empty() || !is_consistent_rank(profile)) return std::nullopt;
        return profile;
    } catch (const protobuf::Malformed&) {
        return std::nullopt;
    }
}

}  // namespace

std::optional<JobProfile> merge_parts(std::vector<JournalPart> parts) {
    std::vector<RawProfile> ranks;
    std::vector<bool> is_whole;
    Invocation invocation;
    for (JournalPart& part : parts) {
        part.invocation = upgraded(std::move(part.invocation));
        std::optional<RawProfile> profile = take_profile(part);
        if (!profile || part.job_size > kLargestJob) continue;
        const std::uint32_t number = number_of(profile->totals.rank);
        if (number >= part.job_size) continue;
        if (ranks.empty() || number == 0) invocation = std::move(part.invocation);
        ranks.resize(std::max<std::size_t>(ranks.size(), part.job_size));
        is_whole.resize(ranks.size());
        ranks[number] = std::move(*profile);
        is_whole[number] = part.is_whole;
    }
    if (ranks.empty()) return std::nullopt;

    std::vector<Rank> partial_ranks;
    for (std::uint32_t number = 0; number < ranks.size(); ++number) {
        ranks[number].totals.rank = Rank{number};
        if (!is_whole[number]) partial_ranks.push_back(Rank{number});
    }
    JobProfile job = merge_ranks(std::move(invocation), named_profiles(std::move(ranks)));
    job.partial_ranks = std::move(partial_ranks);
    return job;
}

std::optional<JobProfile> recover_profile(const std::string& path) {
    std::error_code absent;
    const bool names_folder = std::filesystem::is_directory(path, absent);
    const Folder journals = Folder::open_following_link(names_folder ? path : path + std::string(kJournalExtension));
    std::vector<std::string> jobs = journals.names();
    if (names_folder) jobs.emplace_back(".");
    if (jobs.empty()) return std::nullopt;
    struct stat status {};
    const auto written =
        !names_folder && ::stat(path.c_str(), &status) == 0 ? std::optional(modified(status)) : std::nullopt;
    const ProfileHead file = written ? read_profile_head(path).value_or(ProfileHead{}) : ProfileHead{};

    std::multimap<std::chrono::nanoseconds, std::string, std::greater<>> newest_first;
    for (const std::string& name : jobs)
        if (const auto time = last_journalled(journals.subfolder(name)); time && time > written)
            newest_first.emplace(*time, name);
    std::optional<JobProfile> unmeasured;
    for (const auto& [time, job_name] : newest_first) {
        const Folder folder = journals.subfolder(job_name);
        if (is_concurrent_with(folder, file)) continue;
        std::optional<JobProfile> job = merge_parts(read_parts(folder));
        if (job && has_measurements(*job)) return job;
        if (!unmeasured && !file.is_profile) unmeasured = std::move(job);
    }
    return unmeasured;
}

}  // namespace mc::census
