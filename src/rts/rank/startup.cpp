#include "rts/rank/startup.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <new>
#include <stdexcept>

#include "rts/driver/load.hpp"
#include "rts/remote/remote.hpp"

namespace mc::rts {
namespace {

using census::Problem;

std::optional<Problem> read_input_from(const std::string& path) {
    std::error_code unreadable;
    if (std::filesystem::is_directory(path, unreadable)) return Problem{path + ": cannot read: it is a folder"};
    const int descriptor = ::open(path.c_str(), O_RDONLY);
    if (descriptor < 0 || ::dup2(descriptor, STDIN_FILENO) < 0)
        return Problem{path + ": cannot read: " + std::strerror(errno)};
    if (descriptor != STDIN_FILENO) ::close(descriptor);
    return std::nullopt;
}

}  // namespace

std::optional<bytecode::Image> share_image(census::Collectives& job, std::optional<bytecode::Image> image,
                                           const Options& options) {
    if (image) Remote::prepare(*image, options, job.size());
    if (job.size() == 1) return image;
    std::string bytes = image ? bytecode::encode(*image) : "";
    job.broadcast(bytes);
    if (!job.is_root() && !bytes.empty()) image = bytecode::decode(bytes);
    return image;
}

std::vector<census::SourceFile> sources_of(const bytecode::Image& image) {
    std::vector<std::string> spans;
    for (const bytecode::Procedure& procedure : image.procedures) spans.push_back(procedure.span);
    for (const bytecode::CostCentre& centre : image.cost_centres) spans.push_back(centre.span);
    return census::read_sources(spans);
}

census::Result<std::unique_ptr<Machine>> try_load_machine(const bytecode::Image& image, const Options& options) {
    try {
        return load_machine(image, options);
    } catch (const std::bad_alloc&) {
        return Problem{"there is not enough memory to start the program"};
    } catch (const std::runtime_error& error) {
        return Problem{error.what()};
    }
}

// The launcher gives its input to rank 0. The others get a pipe that never ends, on which they would wait for ever.
std::optional<Problem> connect_input(const census::Collectives& job, const std::string& input_path) {
    if (!input_path.empty()) return read_input_from(input_path);
    return job.is_root() ? std::nullopt : read_input_from("/dev/null");
}

}  // namespace mc::rts
