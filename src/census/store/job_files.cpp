#include "census/store/job_files.hpp"

#include <filesystem>
#include <random>

#include "census/store/exclusive_write.hpp"
#include "census/store/job_folder.hpp"
#include "census/store/journal.hpp"
#include "census/store/measurements.hpp"
#include "census/store/whole_file.hpp"

namespace mc::census {
namespace {

constexpr std::string_view kProfileExtension = ".census";

// The folder keeps its final slash, so that the two parts join to a path.
std::pair<std::string, std::string> folder_and_name(const std::string& given) {
    std::error_code absent;
    const std::string path = std::filesystem::is_symlink(given, absent) ? with_links_followed(given) : given;
    const std::size_t name_start = path.rfind('/') + 1;
    return {path.substr(0, name_start), path.substr(name_start)};
}

// Changes whenever the file is replaced. Empty if there is none.
std::string version_of(const std::string& path) {
    struct stat status {};
    if (::stat(path.c_str(), &status) != 0) return "";
    return std::to_string(status.st_ino) + " " + std::to_string(status.st_size) + " " +
           std::to_string(modified(status).count());
}

Result<WrittenFile> write_special(const std::string& path, std::string_view bytes) {
    if (std::optional<Problem> problem = replace_file(path, bytes)) return std::move(*problem);
    return WrittenFile{path};
}

}  // namespace

JobFiles::JobFiles(std::string profile_path, std::string job_id, std::uint32_t job_size,
                   const std::vector<std::string>& report_paths)
    : profile_path_(std::move(profile_path)),
      stamp_{std::move(job_id), job_size == 1 ? std::random_device()() : 0, this_process()} {
    std::tie(folder_, name_) = folder_and_name(profile_path_);
    const ProfileHead earlier = read_profile_head(profile_path_).value_or(ProfileHead{});
    earlier_profile_ = earlier.fingerprint;
    was_writer_running_ = earlier.stamp && liveness_of(earlier.stamp->writer) == Liveness::Running;
    const Folder folder = Folder::open_following_link(folder_);
    while (folder.status(name_beside(name_, first_number_))) ++first_number_;
    for (const std::string& path : report_paths) earlier_reports_[path] = version_of(path);
}

JobFiles JobFiles::moved_to(std::string profile_path) const {
    JobFiles moved(std::move(profile_path), stamp_.job_id, 1);
    moved.stamp_ = stamp_;
    moved.earlier_reports_ = earlier_reports_;
    return moved;
}

// The job's id goes before the extension.
std::string JobFiles::name_beside(const std::string& name, std::uint32_t number) const {
    const std::string tag = "." + stamp_.job_id + (number == 1 ? "" : "-" + std::to_string(number));
    if (name == name_ && !name.ends_with(kProfileExtension)) return name + tag + std::string(kProfileExtension);
    const std::size_t dot = std::min(name.rfind('.'), name.size());
    return name.substr(0, dot) + tag + name.substr(dot);
}

// A file that was there at the start is not this job's, though an earlier job may have had the same id.
std::optional<JobStamp> JobFiles::own_stamp(const std::string& name) const {
    const ProfileHead head = read_profile_head(folder_ + name).value_or(ProfileHead{});
    if (!head.stamp || head.stamp->job_id != stamp_.job_id || head.stamp->nonce != stamp_.nonce) return std::nullopt;
    return head.fingerprint != earlier_profile_ ? head.stamp : std::nullopt;
}

// Of the name beside the profile that this job has written, or else of the first that is free.
std::uint32_t JobFiles::number_beside() const {
    const Folder folder = Folder::open_following_link(folder_);
    std::uint32_t number = first_number_;
    while (folder.status(name_beside(name_, number)) && !own_stamp(name_beside(name_, number))) ++number;
    return number;
}

// Why the file that has the profile's name must stay. Empty if it need not.
std::string JobFiles::reason_to_keep(uid_t user) const {
    const std::optional<ProfileHead> head = read_profile_head(folder_ + name_);
    if (!head) return "cannot be read";
    if (head->fingerprint == 0 || own_stamp(name_)) return "";
    if (!head->is_profile) return "is not a profile";
    if (struct stat status{}; ::stat(profile_path_.c_str(), &status) == 0 && status.st_uid != user)
        return "belongs to another user";
    return head->fingerprint != earlier_profile_ || was_writer_running_ ? "is of a job that ran at the same time" : "";
}

std::optional<std::string> JobFiles::profile_to_spare() const {
    if (is_special(profile_path_)) return std::nullopt;
    const ProfileHead head = read_profile_head(profile_path_).value_or(ProfileHead{});
    if (!head.is_profile || (head.stamp && head.stamp->is_empty)) {
        const std::optional<JobProfile> journalled = recover_profile(profile_path_);
        if (!journalled || !has_measurements(*journalled)) return std::nullopt;
    }
    return "nothing was recorded, so " + profile_path_ + " is left as it was";
}

Result<WrittenFile> JobFiles::write_profile(const JobProfile& job) const {
    JobStamp stamp = stamp_;
    stamp.is_interim = job.incident && job.incident->kind == IncidentKind::Inquiry;
    stamp.is_empty = !has_measurements(job);
    const std::string bytes = encode_profile(job, stamp);
    if (is_special(profile_path_)) return write_special(profile_path_, bytes);

    WrittenFile written;
    const auto choose = [&](uid_t user) -> std::string {
        const std::optional<std::string> spared = stamp.is_empty ? profile_to_spare() : std::nullopt;
        written = {"", spared.value_or("")};
        if (spared && (!job.incident || stamp.is_interim)) return "";
        const std::string beside = name_beside(name_, number_beside());
        const std::string reason = reason_to_keep(user);
        std::string name = spared || !reason.empty() || own_stamp(beside) ? beside : name_;
        // A report of a job that goes on may take so long that the job has ended meanwhile.
        const std::optional<JobStamp> own = own_stamp(name);
        if (own && !own->is_interim && stamp.is_interim) return "";
        written.is_rewrite = own.has_value();
        written.is_beside = name == beside;
        written.path = written.is_beside ? folder_ + name : profile_path_;
        if (!spared && !reason.empty())
            written.remark = profile_path_ + " " + reason + ", so this profile is in " + written.path;
        return name;
    };
    if (const int error = write_exclusively(Folder::open_following_link(folder_), name_, bytes, choose))
        return file_problem(profile_path_, "write", error);
    return written;
}

// A report has no stamp. One that has changed is taken for this job's own if the job has written its files before.
Result<WrittenFile> JobFiles::write_report(const std::string& path, std::string_view bytes,
                                           const WrittenFile& profile) const {
    if (is_special(path)) return write_special(path, bytes);
    std::string report_folder;
    std::string name;
    std::tie(report_folder, name) = folder_and_name(path);
    const Folder folder = Folder::open_following_link(report_folder);
    const std::string beside = name_beside(name, number_beside());
    WrittenFile written;
    const auto choose = [&](uid_t /*user*/) {
        const std::string version = version_of(path);
        const auto earlier = earlier_reports_.find(path);
        const bool is_new = !version.empty() && (earlier == earlier_reports_.end() || earlier->second != version);
        written.is_beside = profile.is_beside || (is_new && (!profile.is_rewrite || folder.status(beside)));
        written.path = written.is_beside ? report_folder + beside : path;
        return written.is_beside ? beside : name;
    };
    if (const int error = write_exclusively(folder, name, bytes, choose)) return file_problem(path, "write", error);
    return written;
}

std::string JobFiles::written_profile() const {
    for (const std::string& name : {name_beside(name_, number_beside()), name_})
        if (own_stamp(name)) return folder_ + name;
    return "";
}

bool JobFiles::supersedes_journals() const {
    if (is_special(profile_path_)) return true;
    const std::optional<ProfileHead> head = read_profile_head(written_profile());
    return head && head->stamp && !head->stamp->is_empty;
}

}  // namespace mc::census
