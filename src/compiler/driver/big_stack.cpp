#include "compiler/driver/big_stack.hpp"

#include <pthread.h>
#include <sys/resource.h>

#include <algorithm>
#include <exception>
#include <system_error>

#include "compiler/driver/block_pool.hpp"

namespace mc::compiler {
namespace {

// Address space only: a page is given memory when it is first touched.
constexpr rlim_t kCompilerStackBytes = rlim_t{1} << 30;

struct StackJob {
    const std::function<void()>* work;
    std::exception_ptr failure;
};

void* run_stack_job(void* argument) {
    auto& job = *static_cast<StackJob*>(argument);
    const BlockPoolUse pool;
    try {
        (*job.work)();
    } catch (...) {
        job.failure = std::current_exception();
    }
    return nullptr;
}

// Batch systems often limit address space, of which the stack then takes a quarter at most.
std::size_t compiler_stack_bytes() {
    rlimit limit = {RLIM_INFINITY, RLIM_INFINITY};
    getrlimit(RLIMIT_AS, &limit);
    return std::min(kCompilerStackBytes, limit.rlim_cur / 4);
}

}  // namespace

void run_on_big_stack(const std::function<void()>& work) {
    StackJob job{&work, nullptr};
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, compiler_stack_bytes());
    pthread_t thread{};
    const int error = pthread_create(&thread, &attributes, run_stack_job, &job);
    pthread_attr_destroy(&attributes);
    if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start the compiler's thread");
    pthread_join(thread, nullptr);
    if (job.failure) std::rethrow_exception(job.failure);
}

}  // namespace mc::compiler
