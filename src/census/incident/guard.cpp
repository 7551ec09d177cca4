// Note [The failure path]
// No collective works once a rank is dead, and a launcher kills the job within milliseconds of noticing. So the process
// that it starts is only a guard, whose child is the rank. The guard has a sound heap whatever becomes of the rank's.
//
//   rank --Watch--> guard --socket--> its host's clerk --files--> the presiding clerk --fork--> reporter
//
// A guard whose rank fails raises an alarm with the clerk, which is whichever guard of the host claimed that post. The
// clerk puts the alarm on the board, where the first to arrive stands, and sounds it to its guards. Each questions its
// rank, stops it and testifies. When all have, or time is up, the report is made and the job is ended. Every wait has a
// deadline, and if all else fails a guard prints its own rank's last words.
#include "census/incident/guard.hpp"

#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <cstring>
#include <random>

#include "census/incident/alarms.hpp"
#include "census/incident/clerk.hpp"
#include "census/incident/fold.hpp"
#include "census/incident/incident_text.hpp"
#include "census/incident/profile_path.hpp"
#include "census/incident/scribe.hpp"
#include "census/incident/signal_forwarder.hpp"
#include "census/incident/summons.hpp"
#include "census/incident/voter.hpp"
#include "census/store/job_files.hpp"
#include "mpl/job.hpp"
#include "mpl/process.hpp"
#include "mpl/standard_error.hpp"

namespace mc::census {
namespace {

constexpr int kIdleTickMilliseconds = 250;
constexpr int kBusyTickMilliseconds = 20;

class Guard {
public:
    Guard(const GuardOptions& options, pid_t child, mpl::Listener listener)
        : options_(options),
          ward_(child, options.has_monitor, std::move(listener)),
          signals_(options.has_monitor ? "signal-probe" : nullptr) {}  // `pkill mpicensus` misses a monitor's command.

    [[noreturn]] void run() {
        for (;; wait()) {
            ward_.listen();
            take_position();
            if (!link_ && !testimony_) find_clerk();
            for (const int signal : signals_.work(ward_.command()))
                if (signal == SIGUSR1) tell_clerk(Topic::Raised, encode_message(inquiry_alarm()));
            // Until the path is settled, an alarm or a last profile might go where no other host looks.
            const bool may_end = !station_.awaits_path();
            if (ward_.mishap() && !fatal_alarm_ && may_end) raise_fatal_alarm(*ward_.mishap());
            tell_of_stall();
            if (clerk_) clerk_->work();
            hear_clerk();
            if (summons_ && summons_->advance()) testify();
            if (!testimony_) scribe_.keep_up();
            take_part_in_vote();
            if (fatal_alarm_ && Clock::now() >= last_resort_) report_alone(*fatal_alarm_);
            if (ward_.exit_status() && !fatal_alarm_ && !(clerk_ && clerk_->is_busy()) &&
                (may_end || (ward_.has_concluded() && !ward_.mishap())))
                leave(*ward_.exit_status());
        }
    }

private:
    void wait() const {
        std::vector<pollfd> interests;
        signals_.add_interests(interests);
        ward_.add_interests(interests);
        if (link_) interests.push_back(link_->interest());
        if (clerk_) clerk_->add_interests(interests);
        if (voter_) voter_->add_interests(interests);
        const bool is_busy = summons_ || !link_ || (clerk_ && clerk_->is_busy()) || (voter_ && voter_->is_busy()) ||
                             signals_.is_busy() || station_.awaits_path();
        poll(interests.data(), interests.size(), is_busy ? kBusyTickMilliseconds : kIdleTickMilliseconds);
    }

    // An alarm is answered from the station at which it was heard.
    bool may_move() const { return !fatal_alarm_ && !summons_ && !(clerk_ && clerk_->is_busy()); }

    void take_position() {
        const std::optional<WorldPosition>& position = ward_.position();
        if (!position || station_.is_rank_from_mpi || !may_move()) return;
        Station next = world_station(options_, *position);
        if (next.clerk_name == station_.clerk_name && station_.is_path_settled && !next.is_path_settled)
            next.settle_path(absolute_path(station_.options.profile_path));
        mpl::set_launch_position(static_cast<int>(number_of(position->rank)), static_cast<int>(position->size));
        move_to(std::move(next));
        enrol();
    }

    void move_to(Station next) {
        if (next.clerk_name != station_.clerk_name) {
            link_.reset();
            clerk_.reset();
        }
        if (next.journal.folder() == station_.journal.folder()) next.journal = station_.journal;  // With its lock.
        if (next.rank != station_.rank) ward_.renumber(next.rank);
        scribe_.move_from(std::exchange(station_, std::move(next)));
    }

    void take_part_in_vote() {
        const bool may_vote = options_.has_monitor || ward_.vote();
        const bool is_placed = ward_.position() ? station_.is_rank_from_mpi : ward_.vote().has_value();
        if (!voter_ && may_vote && is_placed) voter_.emplace(station_, ward_);
        if (voter_) voter_->work();
    }

    // A clerk leaves when its own rank has exited. The next is told again whatever may have been lost. One that goes
    // after it has a testimony has been killed with the job, and to raise the alarm again would leave a file behind.
    void find_clerk() {
        Rendezvous rendezvous = meet_at(station_.clerk_name);
        link_ = std::move(rendezvous.link);
        if (rendezvous.listener) clerk_.emplace(station_, std::move(*rendezvous.listener));
        enrol();
        told_progress_ = Progress::Moving;
        if (fatal_alarm_) tell_clerk(Topic::Raised, encode_message(*fatal_alarm_));
    }

    void enrol() {
        const bool knows_path = station_.shares_profile && station_.is_path_settled;
        tell_clerk(Topic::Enrolled,
                   encode_message(Enrolment{station_.rank, station_.is_rank_from_mpi,
                                            knows_path ? absolute_path(station_.options.profile_path) : ""}));
    }

    void tell_clerk(Topic topic, std::string_view body) {
        if (link_) post(*link_, topic, body);
    }

    void tell_of_stall() {
        // A spawned job may be waiting for its parent, whose ranks we do not see.
        if (!station_.options.hang_timeout || !mpl::this_launch().spawn_id.empty()) return;
        // A rank that waits in MPI_Init has peers, even if its launcher is one of which we know nothing.
        const bool has_unknown_peers = station_.job_size == 1 && ward_.is_waiting_in_mpi_init();
        const Progress progress =
            has_unknown_peers ? Progress::Moving : ward_.progress_over(*station_.options.hang_timeout);
        if (std::exchange(told_progress_, progress) != progress)
            tell_clerk(Topic::Stalled, encode_message(Stall{station_.rank, progress}));
    }

    void raise_fatal_alarm(const Mishap& mishap) {
        const std::optional<LastWords> failure = ward_.testimony().failure;
        const Alarm alarm = alarm_for(mishap, failure ? failure->exit_status : 1, station_.options);
        expect_end_by(alarm);
        tell_clerk(Topic::Raised, encode_message(alarm));
    }

    void expect_end_by(const Alarm& alarm) {
        fatal_alarm_ = alarm;
        last_resort_ = Clock::now() + alarm.time_to_testify() + time_to_report(station_.job_size) + milliseconds(5000);
    }

    void hear_clerk() {
        if (!link_) return;
        for (const mpl::Message& message : link_->exchange()) {
            if (topic_of(message) == Topic::Ended) end_job(std::stoi(message.body));
            if (topic_of(message) == Topic::Refused && may_move() && !station_.is_rank_from_mpi)
                return move_to(lone_station(options_));
            if (topic_of(message) == Topic::ProfilePath && station_.rank != Rank{0}) take_path(message.body);
            if (topic_of(message) != Topic::Sounded) continue;
            const std::optional<Alarm> alarm = decode_message<Alarm>(message.body);
            if (!alarm) continue;
            if (alarm->is_fatal()) expect_end_by(*alarm);
            if (testimony_) {  // The rank is stopped, and has no more to say.
                testimony_->alarm = alarm->id;
                tell_clerk(Topic::Testified, encode_message(*testimony_));
            } else {
                summons_.emplace(ward_, *alarm);
            }
        }
        if (link_->is_closed()) link_.reset();
    }

    void take_path(const std::string& path) {
        Station next = station_;
        next.settle_path(path);
        move_to(std::move(next));
    }

    Testimony testimony_for(const Alarm& alarm) const {
        Testimony testimony = ward_.testimony();
        testimony.alarm = alarm.id;
        testimony.rank = station_.rank;
        testimony.host = mpl::host_name();
        testimony.has_warned = scribe_.has_warned();
        return testimony;
    }

    // The journal is brought up to date first, in case the job is killed before the report is out, and never after.
    void testify() {
        if (!summons_) return;
        scribe_.keep_up();
        Testimony testimony = testimony_for(summons_->alarm());
        if (summons_->alarm().is_fatal()) mpl::drain_standard_output();
        tell_clerk(Topic::Testified, encode_message(testimony));
        if (summons_->alarm().is_fatal()) testimony_ = std::move(testimony);
        summons_.reset();
    }

    // The clerk is lost or stuck.
    [[noreturn]] void report_alone(const Alarm& alarm) {
        const Testimony testimony = testimony_for(alarm);
        if (testimony.failure || station_.rank == Rank{0})
            mpl::write_standard_error(incident_text(fold_testimonies(alarm, {&testimony, 1}, nullptr), true));
        mpl::drain_standard_error();
        sleep(1);  // Others may be doing the same.
        end_job(static_cast<int>(std::max(alarm.exit_status, station_.job_size > 1 ? 1U : 0U)));
    }

    // Hydra kills a rank along with its guard. If it went first, its peers' MPI might abort with another status.
    [[noreturn]] void end_job(int status) {
        station_.journal.unlock();
        mpl::ask_launcher_to_end_job(status);
        ward_.destroy();
        signals_.close();
        _exit(status);
    }

    [[noreturn]] void leave(int status) {
        link_.reset();
        clerk_.reset();
        voter_.reset();
        signals_.close();
        scribe_.close();
        _exit(status);
    }

    const GuardOptions& options_;
    Station station_ = launched_station(options_);
    Ward ward_;
    Scribe scribe_{station_, ward_};
    SignalForwarder signals_;
    std::optional<Voter> voter_;
    std::optional<Clerk> clerk_;        // If this guard is its host's.
    std::optional<mpl::Channel> link_;  // To the clerk.
    Progress told_progress_ = Progress::Moving;
    std::optional<Alarm> fatal_alarm_;
    Clock::time_point last_resort_;
    std::optional<Summons> summons_;
    std::optional<Testimony> testimony_;  // To a fatal alarm.
};

// The rank starts as the process did, except that it does not outlive its guard.
void become_rank(const GuardOptions& options, const std::string& guard_name, pid_t guard) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != guard) _exit(1);
    setenv(kGuardVariable, guard_name.c_str(), /*overwrite=*/1);
    if (!options.has_monitor) std::signal(SIGUSR1, SIG_IGN);
}

}  // namespace

void fork_guard(GuardOptions& options) {
    unsetenv(kGuardVariable);
    if (const std::string path = path_apart_from_parent(options.profile_path); path != options.profile_path) {
        options.profile_path = path;
        options.files = std::make_shared<JobFiles>(options.files->moved_to(path));
    }
    const pid_t guard = getpid();
    const std::string name = "mpicensus/guard/" + std::to_string(guard) + "/" + std::to_string(std::random_device()());
    std::optional<mpl::Listener> listener = mpl::Listener::claim(name);

    sigset_t all;
    sigset_t first_mask;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &first_mask);
    const auto first_child_action = std::signal(SIGCHLD, SIG_DFL);

    const pid_t child = listener ? fork() : -1;
    if (listener && child > 0) Guard(options, child, std::move(*listener)).run();
    if (child == 0) become_rank(options, name, guard);
    if (child < 0) warn_of({std::string("this rank has no guard and no journal: ") + std::strerror(errno)});
    std::signal(SIGCHLD, first_child_action);
    sigprocmask(SIG_SETMASK, &first_mask, nullptr);
}

}  // namespace mc::census
