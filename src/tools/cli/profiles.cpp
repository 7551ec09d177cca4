#include "tools/cli/profiles.hpp"

#include "census/backtrace/incident_text.hpp"
#include "census/store/census_file.hpp"
#include "tools/cli/status.hpp"

namespace mc::tools {

census::Result<std::vector<census::JobProfile>> load_profiles(const std::vector<std::string>& paths) {
    std::vector<census::JobProfile> jobs;
    for (const std::string& path : paths) {
        census::Result<census::JobProfile> job = census::load_profile(path);
        if (!job) return job.problem();
        if (job->is_partial()) warn({path + ": " + census::lack_text(job->partial_ranks)});
        jobs.push_back(std::move(*job));
    }
    return jobs;
}

}  // namespace mc::tools
