#include "tools/cli/profiles.hpp"

#include "census/backtrace/incident_text.hpp"
#include "census/store/census_file.hpp"
#include "census/text/secrets.hpp"
#include "census/text/spelling.hpp"
#include "report/query/skipping.hpp"
#include "tools/cli/status.hpp"

namespace mc::tools {

census::Result<std::vector<census::JobProfile>> load_profiles(const std::vector<std::string>& paths) {
    std::vector<census::JobProfile> jobs;
    for (const std::string& path : paths) {
        census::Result<census::JobProfile> job = census::load_profile(path);
        if (!job) return job.problem();
        if (job->is_partial()) warn({path + ": " + census::lack_text(job->partial_ranks)});
        // Earlier releases stored them as they were.
        job->invocation.arguments = census::with_secrets_masked(std::move(job->invocation.arguments));
        jobs.push_back(std::move(*job));
    }
    return jobs;
}

std::optional<census::Problem> skip_functions(std::vector<census::JobProfile>& jobs,
                                              const std::vector<std::string>& paths,
                                              const std::vector<std::string>& names) {
    for (const std::string& name : names) {
        bool is_known = false;
        std::vector<std::string> labels;
        for (std::size_t index = 0; index < jobs.size(); ++index) {
            census::Result<bool> has_it = report::skip_function(jobs[index], name);
            if (!has_it) return census::Problem{paths[index] + ": " + has_it.problem().message};
            is_known |= *has_it;
            for (const census::Frame& frame : jobs[index].catalogue.frames) labels.push_back(frame.label);
        }
        if (!is_known)
            warn({"--skip " + name + " names no function that was recorded" + census::suggest_name(name, labels)});
    }
    return std::nullopt;
}

}  // namespace mc::tools
