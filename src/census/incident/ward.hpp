// A guard's rank, as the guard knows it: what it has said, and how it ended.
#pragma once

#include <list>
#include <optional>
#include <string>
#include <vector>

#include "census/incident/messages.hpp"
#include "census/result.hpp"

namespace mc::census {

// What calls for an alarm.
struct Mishap {
    enum class Kind : std::uint8_t {
        Terminated,  // Asked to end, by `signal`.
        Crashed,     // But the process is still there.
        GaveUp,      // In good order.
        Vanished,    // The process is gone.
    };

    Kind kind;
    int signal = 0;
};

class Ward {
public:
    Ward(pid_t child, bool is_monitor, mpl::Listener listener)
        : child_(child), command_(is_monitor ? 0 : child), program_(child), listener_(std::move(listener)) {}

    void add_interests(std::vector<pollfd>& interests) const;

    // Takes in what the rank has said, and its exit.
    void listen();

    // The process that would have been the launcher's task. Nothing until a monitor has named its command.
    std::optional<pid_t> command() const;

    void stop() const;
    // Lets a crashed thread die of its signal, and dump core.
    void release_crashed_thread() { crashed_thread_.reset(); }
    bool holds_crashed_thread() const { return crashed_thread_.has_value(); }
    // Returns when the rank is gone.
    void destroy();

    // The answer renews the sighting and the profile.
    void ask();
    bool owes_answer() const {
        return !exit_status_ && (owes_stack_ || (watcher_ && !has_finished_ && open_questions_ > 0));
    }
    void forget_answers();

    const std::optional<WorldPosition>& position() const { return position_; }
    const std::optional<bool>& vote() const { return vote_; }
    void tell_outcome(bool is_agreed);
    bool is_waiting_in_mpi_init() const { return blockage_.find("MPI_Init") != std::string::npos; }

    const std::optional<Mishap>& mishap() const { return mishap_; }
    const std::optional<int>& exit_status() const { return exit_status_; }  // As a shell gives it.
    bool is_running() const { return !exit_status_ && !failure_ && !has_finished_ && !has_concluded_; }
    bool is_terminated() const { return is_terminated_; }
    bool has_concluded() const { return has_concluded_; }
    const std::optional<Problem>& unwritten() const { return unwritten_; }

    // For a rank that is not the one that the launcher said. Its profiles are that rank's from now on.
    void renumber(Rank rank);

    const std::string& profile() const { return profile_; }
    std::uint64_t profile_edition() const { return profile_edition_; }
    bool has_finished() const { return has_finished_; }

    // How it has been for at least that long.
    Progress progress_over(Clock::duration time) const;

    // All but the alarm and the rank's name.
    Testimony testimony() const;

private:
    void send_signal(int signal) const;
    void hear_callers();
    void hear(const mpl::Message& message);
    void hear_crash(std::string_view body);
    void hear_stack(std::string_view body);
    void keep_profile(const std::string& profile);
    void reap(int options);
    void note_mishap(Mishap mishap, std::optional<LastWords> words);
    std::string state() const;

    pid_t child_;
    pid_t command_;
    pid_t program_;  // The child, unless that only starts the program.
    mpl::Listener listener_;
    std::list<mpl::Channel> callers_;  // That have said nothing yet.
    std::optional<mpl::Channel> watcher_;
    std::optional<mpl::Channel> crashed_thread_;

    std::optional<WorldPosition> position_;
    std::optional<bool> vote_;
    bool has_joined_ = false;
    bool has_finished_ = false;
    bool has_concluded_ = false;
    bool is_terminated_ = false;
    bool owes_stack_ = false;
    std::optional<Problem> unwritten_;
    std::optional<Mishap> mishap_;
    std::optional<LastWords> failure_;
    std::optional<LastWords> parting_words_;  // Of a rank that gave up. They count once its profile has come too.
    std::optional<int> exit_status_;
    std::optional<int> fatal_signal_;

    std::string blockage_;
    Clock::time_point still_since_;  // If it is blocked or has finished.

    std::uint32_t open_questions_ = 0;
    std::optional<Sighting> sighting_;
    std::optional<Rank> new_number_;
    std::string profile_;
    std::uint64_t profile_edition_ = 0;
    bool is_profile_fresh_ = false;  // It came in answer to a question.
};

}  // namespace mc::census
