#include "census/store/census_file.hpp"

#include <sys/stat.h>

#include <cerrno>
#include <filesystem>

#include "census/store/compression.hpp"
#include "census/store/consistency.hpp"
#include "census/store/folder.hpp"
#include "census/store/journal.hpp"
#include "census/store/protobuf.hpp"
#include "census/store/rank_totals.hpp"
#include "census/store/upgrade.hpp"
#include "census/store/whole_file.hpp"

namespace mc::census {

template <>
struct Schema<JobStamp> {
    static void visit(auto& stamp, auto&& field) {
        field(1, stamp.job_id);
        field(2, stamp.nonce);
        field(3, stamp.writer);
        field(4, stamp.is_interim);
        field(5, stamp.is_empty);
    }
};

namespace {

// As in PNG's signature, the first byte and the line ends show a copy that was made in text mode.
constexpr std::string_view kMagic = "\x89mpicensus\r\n\x1a\n";

// Raised only for a change that an older release could not read. New fields and new sections need none.
constexpr unsigned char kFormatVersion = 2;

// The first byte of each compressed frame.
enum class Section : char { End = 0, Job = 1, WholeRank = 2, Stamp = 3, Totals = 4 };

// A stamp is the first section, and lies within these.
constexpr std::size_t kHeadBytes = 4096;

void add_section(std::string& file, Section section, const auto& record) {
    file += compress_frame(protobuf::encode(record, {static_cast<char>(section)}));
}

// They are most of a very large job's file, so room is made for them all by the size of the first section.
void add_totals(std::string& file, std::span<const RankTotals> ranks) {
    constexpr std::size_t kRanksOfSection = 4096;
    for (std::size_t first = 0; first < ranks.size(); first += kRanksOfSection) {
        std::string content{static_cast<char>(Section::Totals)};
        encode_totals(ranks.subspan(first, std::min(kRanksOfSection, ranks.size() - first)), content);
        const std::string frame = compress_frame(content, Effort::Least);  // More saves 2% in bench-merge.
        if (first == 0) file.reserve(file.size() + frame.size() * (ranks.size() / kRanksOfSection * 17 / 16 + 2));
        file += frame;
    }
}

Problem damaged(const std::string& how) { return {"the profile is damaged: " + how}; }

Result<JobProfile> decode_sections(std::string_view frames) {
    JobProfile job;
    while (!frames.empty()) {
        Result<std::string> content = take_frame(frames);
        if (!content) return damaged(content.problem().message);
        if (content->empty()) return damaged("a section has no kind");
        const std::string_view message = std::string_view(*content).substr(1);
        switch (static_cast<Section>(content->front())) {
        case Section::Job: job = decode_job(message); break;
        case Section::WholeRank: job.roster.wholes.push_back({decode_rank(message, job.invocation)}); break;
        case Section::Totals: decode_totals(message, job.roster.totals); break;
        case Section::Stamp: break;
        case Section::End:
            if (!frames.empty()) return damaged("other data follows its end");
            if (!is_consistent(job)) return damaged("its tables do not agree");
            complete_totals(job);
            return job;
        }
    }
    return damaged("it is cut short");
}

// FNV-1a, since the value is stored and so must not depend on the build.
std::uint64_t fingerprint_of(std::string_view bytes) {
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const char byte : bytes) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
    return hash;
}

}  // namespace

std::string encode_profile(const JobProfile& profile, const std::optional<JobStamp>& stamp) {
    std::string file(kMagic);
    file += static_cast<char>(kFormatVersion);
    if (stamp) add_section(file, Section::Stamp, *stamp);
    add_section(file, Section::Job, profile);
    for (const RankProfile& rank : profile.roster.wholes) add_section(file, Section::WholeRank, rank);
    add_totals(file, profile.roster.totals);
    file += compress_frame(std::string{static_cast<char>(Section::End)});
    return file;
}

std::optional<ProfileHead> read_profile_head(const std::string& path) {
    const std::filesystem::path file = with_links_followed(path);
    const std::optional<std::string> bytes =
        Folder::open_following_link(file.parent_path()).read(file.filename(), kHeadBytes);
    if (struct stat status{}; !bytes && (::stat(path.c_str(), &status) == 0 || errno != ENOENT)) return std::nullopt;
    if (!bytes || bytes->empty()) return ProfileHead{};
    ProfileHead head{bytes->starts_with(kMagic), std::nullopt, fingerprint_of(*bytes)};
    if (!head.is_profile || bytes->size() == kMagic.size()) return head;
    std::string_view frames = std::string_view(*bytes).substr(kMagic.size() + 1);
    if (Result<std::string> first = take_frame(frames); first && first->starts_with(static_cast<char>(Section::Stamp)))
        head.stamp = protobuf::if_well_formed<JobStamp>(std::string_view(*first).substr(1));
    return head;
}

Result<JobProfile> decode_profile(std::string_view bytes) {
    if (bytes.empty()) return Problem{"the file is empty"};
    if (!bytes.starts_with(kMagic)) return Problem{"this is not a .census profile"};
    bytes.remove_prefix(kMagic.size());
    if (bytes.empty()) return damaged("it is cut short");
    const auto version = static_cast<unsigned char>(bytes.front());
    if (version == 0 || version > kFormatVersion) {
        return Problem{"the profile has format version " + std::to_string(version) +
                       ", and this mpicensus reads versions 1 to " + std::to_string(kFormatVersion)};
    }
    try {
        return decode_sections(bytes.substr(1));
    } catch (const protobuf::Malformed&) {
        return damaged("a message is malformed");
    }
}

Result<JobProfile> load_profile(const std::string& path) {
    if (std::optional<JobProfile> recovered = recover_profile(path)) return std::move(*recovered);
    Result<std::string> bytes = read_whole_file(path, kMagic);
    if (!bytes) return bytes.problem();
    Result<JobProfile> profile = decode_profile(*bytes);
    if (!profile) return Problem{path + ": " + profile.problem().message};
    return profile;
}

}  // namespace mc::census
