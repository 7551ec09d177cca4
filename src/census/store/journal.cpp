#include "census/store/journal.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>

#include "census/store/census_file.hpp"
#include "census/store/job_folder.hpp"
#include "census/store/whole_file.hpp"
#include "mpl/launcher.hpp"

namespace mc::census {

struct Journal::State {
    std::string journals_path;  // PROFILE.parts
    RankLock lock;
    std::optional<Rank> locked_rank{};
    mpl::Descriptor lock_file{};
    uid_t user = ::geteuid();  // The owner that our files get, which a file server may choose.

    Folder open_journals() const { return Folder::open_following_own_link(journals_path); }
    Folder open_job() const { return open_journals().subfolder(lock.job_id); }

    void unlock() {
        lock_file = mpl::Descriptor();
        locked_rank.reset();
    }

    void remove_folder_if_empty(const std::string& job_id) const {
        const Folder journals = open_journals();
        const std::optional<struct stat> status = journals.status(job_id);
        if (status && (status->st_uid != user || ::unlinkat(journals.descriptor(), job_id.c_str(), AT_REMOVEDIR) != 0))
            return;
        if (const auto parent = journals.status("."); parent && parent->st_uid == user) ::rmdir(journals_path.c_str());
    }
};

namespace {

// One lock of each job is looked at, to keep the start quick. They all are before a journal is removed.
std::vector<std::string> jobs_not_running(const Folder& journals) {
    std::vector<std::string> jobs = journals.names();
    std::erase_if(jobs, [&, name = lock_name(Rank{0})](const std::string& job_id) {
        const Folder job = journals.subfolder(job_id);
        const std::optional<RankLock> lock = read_rank_lock(job, name);
        return job.error() != 0 || (lock && liveness_of_holder(job, name, *lock) != Liveness::Ended);
    });
    return jobs;
}

}  // namespace

Journal::Journal(const std::string& profile_path, const std::string& job_id)
    : folder_(profile_path + std::string(kJournalExtension) + "/" + job_id),
      state_(std::make_shared<State>(State{profile_path + std::string(kJournalExtension), {job_id}})) {
    state_->lock.earlier_profile = read_profile_head(profile_path).value_or(ProfileHead{}).fingerprint;
    if (mpl::launch_position().rank == 0)
        state_->lock.earlier_jobs = jobs_not_running(Folder::open(state_->journals_path));
}

std::optional<Problem> Journal::make_folder() const {
    if (::mkdir(state_->journals_path.c_str(), ACCESSPERMS) != 0 && errno != EEXIST)
        return file_problem(state_->journals_path, "write", errno);
    const Folder journals = state_->open_journals();
    if (journals.error() != 0) return file_problem(state_->journals_path, "write", journals.error());
    if (::mkdirat(journals.descriptor(), state_->lock.job_id.c_str(), ACCESSPERMS) != 0 && errno != EEXIST)
        return file_problem(folder_, "write", errno);
    const int error = journals.subfolder(state_->lock.job_id).error();
    return error == 0 ? std::nullopt : std::optional(file_problem(folder_, "write", error));
}

std::optional<Problem> Journal::write(Rank rank, const JournalPart& part) const {
    const Folder job = state_->open_job();
    const bool is_first = state_->locked_rank != rank;
    if (is_first) {
        state_->lock.job_size = part.job_size;
        if (const int error = take_rank_lock(job, lock_name(rank), state_->lock, state_->lock_file))
            return file_problem(folder_ + "/" + lock_name(rank), "write", error);
        state_->locked_rank = rank;
        if (const std::optional<struct stat> status = job.status(lock_name(rank))) state_->user = status->st_uid;
    }
    const int error = job.replace(part_name(rank), encode_part(part));
    if (error == 0) return std::nullopt;
    if (is_first) {
        state_->unlock();
        job.remove(lock_name(rank));
    }
    return file_problem(folder_ + "/" + part_name(rank), "write", error);
}

std::optional<JournalPart> Journal::read(Rank rank) const { return read_part(state_->open_job(), part_name(rank)); }

std::set<Rank> Journal::ranks() const {
    std::set<Rank> ranks;
    for (const std::string& name : state_->open_job().names())
        if (kind_of_name(name) == JournalFile::Part)
            ranks.insert(static_cast<Rank>(std::strtoul(name.c_str(), nullptr, 10)));
    return ranks;
}

bool Journal::write_notice(const std::string& name, std::string_view bytes) const {
    return kind_of_name(name) == JournalFile::Notice && state_->open_job().replace(name, bytes) == 0;
}

// Of several links to one name only one succeeds, on NFS too, and the file is whole from the first moment.
bool Journal::create_notice(const std::string& name, std::string_view bytes) const {
    if (kind_of_name(name) != JournalFile::Notice) return false;
    const Folder job = state_->open_job();
    if (bytes.empty()) return job.create(name, bytes) == 0;
    const std::string draft = draft_name(name);
    if (job.create(draft, bytes) != 0) return false;
    bool is_created = ::linkat(job.descriptor(), draft.c_str(), job.descriptor(), name.c_str(), 0) == 0;
    if (!is_created && errno != EEXIST && !job.status(name))
        is_created = job.rename(draft, name) == 0;  // The file system has no links.
    job.remove(draft);
    return is_created;
}

std::optional<std::string> Journal::read_notice(const std::string& name) const {
    const Folder job = state_->open_job();
    // Opening the folder for reading makes an NFS client forget that the name was absent.
    const mpl::Descriptor refreshed(::openat(job.descriptor(), ".", O_RDONLY | O_CLOEXEC));
    return job.read(name);
}

std::vector<std::string> Journal::notice_names() const {
    std::vector<std::string> names = state_->open_job().names();
    std::erase_if(names, [](const std::string& name) { return kind_of_name(name) != JournalFile::Notice; });
    return names;
}

void Journal::remove_notice(const std::string& name) const {
    remove_journal_file(state_->open_job(), name, state_->user);
}

void Journal::remove(Rank rank) const {
    const Folder job = state_->open_job();
    remove_journal_file(job, part_name(rank), state_->user);
    if (state_->locked_rank == rank) state_->unlock();
    remove_journal_file(job, lock_name(rank), state_->user);
    remove_if_empty();
}

void Journal::remove_all() const {
    state_->unlock();
    remove_journal_files(state_->open_job(), state_->user);
    remove_if_empty();
}

void Journal::remove_if_empty() const { state_->remove_folder_if_empty(state_->lock.job_id); }

void Journal::unlock() const {
    state_->unlock();
    remove_if_empty();
}

void Journal::remove_predecessors() const {
    const Folder journals = Folder::open(state_->journals_path);
    const RankLock first = read_rank_lock(state_->open_job(), lock_name(Rank{0})).value_or(state_->lock);
    for (const std::string& job_id : first.earlier_jobs) {
        if (job_id == state_->lock.job_id || job_id == ".." || job_id.find('/') != std::string::npos) continue;
        const Folder job = journals.subfolder(job_id);
        if (!has_job_ended(job, job_id)) continue;
        remove_journal_files(job, state_->user);
        state_->remove_folder_if_empty(job_id);
    }
}

}  // namespace mc::census
