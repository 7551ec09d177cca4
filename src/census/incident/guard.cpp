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
#include <sys/signalfd.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <cstring>
#include <random>

#include "census/incident/alarms.hpp"
#include "census/incident/clerk.hpp"
#include "census/incident/fold.hpp"
#include "census/incident/incident_text.hpp"
#include "census/incident/scribe.hpp"
#include "census/incident/summons.hpp"
#include "mpl/job.hpp"
#include "mpl/launcher.hpp"
#include "mpl/process.hpp"
#include "mpl/standard_error.hpp"

namespace mc::census {
namespace {

constexpr int kIdleTickMilliseconds = 250;
constexpr int kBusyTickMilliseconds = 20;

// The guard must not die of these, and the rank must still get them.
constexpr std::array kRelayedSignals{SIGTERM, SIGINT, SIGHUP, SIGQUIT, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU};

class Guard {
public:
    Guard(Station station, pid_t child, mpl::Listener listener, const sigset_t& signals)
        : station_(std::move(station)),
          ward_(child, std::move(listener)),
          signals_(signalfd(-1, &signals, SFD_NONBLOCK | SFD_CLOEXEC)) {}

    [[noreturn]] void run() {
        for (;; wait()) {
            take_signals();
            ward_.listen();
            if (!link_ && !testimony_) find_clerk();
            if (ward_.mishap() && !fatal_alarm_) raise_fatal_alarm(*ward_.mishap());
            tell_of_stall();
            if (clerk_) clerk_->work();
            hear_clerk();
            if (summons_ && summons_->advance()) testify();
            if (!testimony_) scribe_.keep_up();
            if (fatal_alarm_ && Clock::now() >= last_resort_) report_alone(*fatal_alarm_);
            if (ward_.exit_status() && !fatal_alarm_ && !(clerk_ && clerk_->is_busy())) leave(*ward_.exit_status());
        }
    }

private:
    void wait() const {
        std::vector<pollfd> interests{{signals_.number(), POLLIN, 0}};
        ward_.add_interests(interests);
        if (link_) interests.push_back(link_->interest());
        if (clerk_) clerk_->add_interests(interests);
        const bool is_busy = summons_ || !link_ || (clerk_ && clerk_->is_busy());
        poll(interests.data(), interests.size(), is_busy ? kBusyTickMilliseconds : kIdleTickMilliseconds);
    }

    // A terminal and a launcher signal the whole process group, so the rank has had its own.
    void take_signals() {
        for (signalfd_siginfo info{}; read(signals_.number(), &info, sizeof info) == sizeof info;) {
            const auto signal = static_cast<int>(info.ssi_signo);
            const bool is_from_launcher = is_launched_ && static_cast<pid_t>(info.ssi_pid) == getppid();
            if (signal == SIGUSR1) tell_clerk(Topic::Raised, encode_message(inquiry_alarm()));
            if (signal != SIGCHLD && !is_from_launcher && (info.ssi_code != SI_KERNEL || signal == SIGALRM))
                ward_.pass_on(signal);
        }
    }

    // A clerk leaves when its own rank has exited. The next is told again whatever may have been lost. One that goes
    // after it has a testimony has been killed with the job, and to raise the alarm again would leave a file behind.
    void find_clerk() {
        link_ = mpl::Channel::connect(station_.clerk_name);
        if (!link_ && !clerk_) {
            std::optional<mpl::Listener> listener = mpl::Listener::claim(station_.clerk_name);
            if (listener) clerk_.emplace(station_, std::move(*listener));
            link_ = mpl::Channel::connect(station_.clerk_name);
        }
        told_progress_ = Progress::Moving;
        if (fatal_alarm_) tell_clerk(Topic::Raised, encode_message(*fatal_alarm_));
    }

    void tell_clerk(Topic topic, std::string_view body) {
        if (link_) post(*link_, topic, body);
    }

    void tell_of_stall() {
        if (!station_.options.hang_timeout) return;
        const Progress progress = ward_.progress_over(*station_.options.hang_timeout);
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
        end_job(static_cast<int>(alarm.exit_status));
    }

    // Hydra kills a rank along with its guard. If it went first, its peers' MPI might abort with another status.
    [[noreturn]] void end_job(int status) {
        station_.journal.unlock();
        mpl::ask_launcher_to_end_job(status);
        ward_.destroy();
        _exit(status);
    }

    [[noreturn]] void leave(int status) {
        link_.reset();
        clerk_.reset();
        scribe_.close();
        _exit(status);
    }

    const Station station_;
    const bool is_launched_ = mpl::launch_position().launched;
    Ward ward_;
    Scribe scribe_{station_, ward_};
    mpl::Descriptor signals_;
    std::optional<Clerk> clerk_;        // If this guard is its host's.
    std::optional<mpl::Channel> link_;  // To the clerk.
    Progress told_progress_ = Progress::Moving;
    std::optional<Alarm> fatal_alarm_;
    Clock::time_point last_resort_;
    std::optional<Summons> summons_;
    std::optional<Testimony> testimony_;  // To a fatal alarm.
};

Station station_for(const GuardOptions& options) {
    const mpl::LaunchPosition position = mpl::launch_position();
    const mpl::JobName name = mpl::job_name();
    // Two users, and two commands that one job runs side by side, each have their own clerks.
    const std::size_t command = std::hash<std::string>()(std::to_string(geteuid()) + options.profile_path);
    return {options, static_cast<Rank>(position.rank), static_cast<std::uint32_t>(position.size),
            "mpicensus/" + std::to_string(command) + "/" + name.host + "/" + name.job,
            Journal(options.profile_path, name.job)};
}

// The rank starts as the process did, except that it does not outlive its guard or die of an inquiry.
void become_rank(const std::string& guard_name, pid_t guard) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != guard) _exit(1);
    setenv(kGuardVariable, guard_name.c_str(), /*overwrite=*/1);
    std::signal(SIGUSR1, SIG_IGN);
}

}  // namespace

void fork_guard(const GuardOptions& options) {
    unsetenv(kGuardVariable);
    Station station = station_for(options);
    const pid_t guard = getpid();
    const std::string name = "mpicensus/guard/" + std::to_string(guard) + "/" + std::to_string(std::random_device()());
    std::optional<mpl::Listener> listener = mpl::Listener::claim(name);

    sigset_t signals;
    sigset_t first_mask;
    sigemptyset(&signals);
    for (const int signal : kRelayedSignals) sigaddset(&signals, signal);
    sigaddset(&signals, SIGCHLD);
    sigprocmask(SIG_BLOCK, &signals, &first_mask);
    const auto first_child_action = std::signal(SIGCHLD, SIG_DFL);

    const pid_t child = listener ? fork() : -1;
    if (listener && child > 0) {
        for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, SIG_IGN);
        Guard(std::move(station), child, std::move(*listener), signals).run();
    }
    if (child == 0) become_rank(name, guard);
    if (child < 0) warn_of({std::string("this rank has no guard and no journal: ") + std::strerror(errno)});
    std::signal(SIGCHLD, first_child_action);
    sigprocmask(SIG_SETMASK, &first_mask, nullptr);
}

}  // namespace mc::census
