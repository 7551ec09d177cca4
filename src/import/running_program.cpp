#include "import/running_program.hpp"

#include <cerrno>

#include "census/store/whole_file.hpp"
#include "import/ghc_file.hpp"
#include "import/input_file.hpp"

namespace mc::import {
namespace {

struct FollowedLog {
    Stream file;
    EventlogReader reader;
};

class RunningProgram {
public:
    census::ghc::Figures operator()(const census::ghc::OpenFiles& files) {
        ImportedRank rank;
        rank.eventlog_start_nanoseconds = files.eventlog_start_nanoseconds;
        rank.time_of_heap_offset = files.time_of_heap_offset;
        std::vector<census::Problem> problems;
        const auto note = [&](std::optional<census::Problem> problem) {
            if (problem) problems.push_back(std::move(*problem));
        };
        if (files.report) note(read_text(*files.report, rank));
        if (files.heap_profile) note(read_text(*files.heap_profile, rank));
        if (files.eventlog) note(follow(*files.eventlog, rank));
        return {rank.finish(), std::move(problems)};
    }

private:
    static std::optional<census::Problem> read_text(const census::ghc::OpenFile& file, ImportedRank& rank) {
        const Stream stream = open_stream(file.path);
        if (!stream) return census::file_problem(file.name, "read", errno);
        std::string text;
        if (std::optional<census::Problem> problem = census::append_rest_of_file(stream.get(), file.name, "", text))
            return problem;
        return read_ghc_file(file.name, text, rank);
    }

    std::optional<census::Problem> follow(const census::ghc::OpenFile& file, ImportedRank& rank) {
        if (!log_) {
            Stream stream = open_stream(file.path);
            if (!stream) return census::file_problem(file.name, "read", errno);
            log_ = std::make_shared<FollowedLog>(FollowedLog{std::move(stream), EventlogReader(file.name)});
        }
        std::optional<census::Problem> problem = log_->reader.add_rest_of(log_->file.get());
        add_eventlog(log_->reader, rank);
        return problem;
    }

    std::shared_ptr<FollowedLog> log_;  // Null until the first call, so copies that are made before it share nothing.
};

}  // namespace

census::ghc::ReadFiles reader_of_running_program() { return RunningProgram(); }

}  // namespace mc::import
