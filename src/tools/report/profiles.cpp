#include "tools/report/profiles.hpp"

#include "census/store/census_file.hpp"

namespace mc::tools {

census::Result<std::vector<census::JobProfile>> load_profiles(const std::vector<std::string>& paths) {
    std::vector<census::JobProfile> jobs;
    for (const std::string& path : paths) {
        census::Result<census::JobProfile> job = census::load_profile(path);
        if (!job) return job.problem();
        jobs.push_back(std::move(*job));
    }
    return jobs;
}

}  // namespace mc::tools
