// The calls have their PMPI_ names, so that another tool neither counts them nor is entered after it has finalised.
#include "census/reduce/mpi_collectives.hpp"

#include <mpi.h>

#include <algorithm>
#include <chrono>
#include <thread>

namespace mc::census {
namespace {

// Reducing everything at once would make MPI take buffers as large as the whole profile.
constexpr std::size_t kChunkItems = 8192;
constexpr std::size_t kChunkBytes = std::size_t{1} << 26;

enum class Tag : int { FoldSize, FoldBytes };

// Longer than rank 0 takes to name the frames of a large program and write its profile.
constexpr std::chrono::seconds kLongestBorrowedWait(120);

std::function<void()> give_up;  // Set while MPI is borrowed. Otherwise an error never comes back to us.

void check(int error) {
    if (error != MPI_SUCCESS && give_up) give_up();
}

// MPICH spins inside a blocking call, which takes a core from the ranks that are still working. The pause is short at
// first, because a collective advances only while it is polled, and grows once the wait proves to be a long one.
void sleep_until_done(MPI_Request& request) {
    using std::chrono::microseconds;
    const auto start = std::chrono::steady_clock::now();
    for (int done = 0;;) {
        check(PMPI_Test(&request, &done, MPI_STATUS_IGNORE));
        if (done != 0) return;
        const auto waited = std::chrono::duration_cast<microseconds>(std::chrono::steady_clock::now() - start);
        if (waited > kLongestBorrowedWait) check(MPI_ERR_PENDING);
        std::this_thread::sleep_for(std::clamp(waited / 32, microseconds(50), microseconds(10'000)));
    }
}

// Starts a nonblocking call, whose last argument is its request, and waits for it.
template <class Call, class... Arguments>
void complete(Call call, Arguments... arguments) {
    MPI_Request request = MPI_REQUEST_NULL;
    check(call(arguments..., &request));
    sleep_until_done(request);
}

template <class T>
void for_each_chunk(std::span<T> items, std::size_t chunk_size, auto&& visit) {
    for (std::size_t start = 0; start < items.size(); start += chunk_size)
        visit(items.data() + start, static_cast<int>(std::min(chunk_size, items.size() - start)));
}

// NOLINTNEXTLINE(readability-non-const-parameter): MPI_User_function fixes the signature.
void merge_figures_operation(void* input, void* accumulated, int* count, MPI_Datatype* /*type*/) {
    const auto* theirs = static_cast<const Figure*>(input);
    auto* ours = static_cast<Figure*>(accumulated);
    for (int index = 0; index < *count; ++index) ours[index] = merge(theirs[index], ours[index]);
}

// A communicator whose member 0 collects.
class Level {
public:
    explicit Level(MPI_Comm communicator) : communicator_(communicator) {
        PMPI_Comm_rank(communicator, &member_);
        PMPI_Comm_size(communicator, &size_);
    }

    int member() const { return member_; }
    int size() const { return size_; }
    void free() { PMPI_Comm_free(&communicator_); }

    void barrier() const { complete(PMPI_Ibarrier, communicator_); }

    void broadcast(std::string& bytes) const {
        std::uint64_t size = bytes.size();
        complete(PMPI_Ibcast, &size, 1, MPI_UINT64_T, 0, communicator_);
        bytes.resize(size);
        for_each_chunk(std::span(bytes), kChunkBytes, [&](char* chunk, int count) {
            complete(PMPI_Ibcast, chunk, count, MPI_BYTE, 0, communicator_);
        });
    }

    void fold(const Collectives::Absorb& absorb, const Collectives::Emit& emit) const {
        for (const std::size_t child : tree_children(member_, size_)) absorb(receive(static_cast<int>(child)));
        if (member_ != 0) send(emit(), static_cast<int>(tree_parent(member_)));
    }

    template <class T>
    void reduce(std::span<T> items, MPI_Datatype type, MPI_Op operation) const {
        std::vector<T> result(member_ == 0 ? std::min(items.size(), kChunkItems) : 0);
        for_each_chunk(items, kChunkItems, [&](T* chunk, int count) {
            complete(PMPI_Ireduce, chunk, result.data(), count, type, operation, 0, communicator_);
            if (member_ == 0) std::copy_n(result.begin(), count, chunk);
        });
    }

private:
    void send(const std::string& bytes, int to) const {
        const std::uint64_t size = bytes.size();
        complete(PMPI_Isend, &size, 1, MPI_UINT64_T, to, static_cast<int>(Tag::FoldSize), communicator_);
        for_each_chunk(std::span(bytes), kChunkBytes, [&](const char* chunk, int count) {
            complete(PMPI_Isend, chunk, count, MPI_BYTE, to, static_cast<int>(Tag::FoldBytes), communicator_);
        });
    }

    std::string receive(int from) const {
        std::uint64_t size = 0;
        complete(PMPI_Irecv, &size, 1, MPI_UINT64_T, from, static_cast<int>(Tag::FoldSize), communicator_);
        std::string bytes(size, '\0');
        for_each_chunk(std::span(bytes), kChunkBytes, [&](char* chunk, int count) {
            complete(PMPI_Irecv, chunk, count, MPI_BYTE, from, static_cast<int>(Tag::FoldBytes), communicator_);
        });
        return bytes;
    }

    MPI_Comm communicator_;
    int member_ = 0;
    int size_ = 0;
};

// The ranks of this node and then, on the node's first rank only, the first ranks of all nodes. Rank 0 is member 0 of
// both. MPI has no nonblocking split, so this is done at the start, when no rank has to wait long for another.
std::vector<Level> split_into_levels(const Level& world) {
    MPI_Comm node = MPI_COMM_NULL;
    check(PMPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, world.member(), MPI_INFO_NULL, &node));
    std::vector<Level> levels{Level(node)};
    if (levels[0].size() == world.size()) return levels;

    MPI_Comm leaders = MPI_COMM_NULL;
    check(PMPI_Comm_split(MPI_COMM_WORLD, levels[0].member() == 0 ? 0 : MPI_UNDEFINED, world.member(), &leaders));
    if (leaders != MPI_COMM_NULL) levels.emplace_back(leaders);
    return levels;
}

class MpiCollectives final : public Collectives {
public:
    explicit MpiCollectives(bool owns_mpi)
        : owns_mpi_(owns_mpi), world_(MPI_COMM_WORLD), levels_(split_into_levels(world_)) {
        check(PMPI_Type_contiguous(sizeof(Figure), MPI_BYTE, &figure_type_));
        check(PMPI_Type_commit(&figure_type_));
        check(PMPI_Op_create(merge_figures_operation, /*commute=*/1, &merge_operation_));
    }

    MpiCollectives(const MpiCollectives&) = delete;
    MpiCollectives& operator=(const MpiCollectives&) = delete;

    ~MpiCollectives() override {
        world_.barrier();  // Rank 0 may still be writing, and the others would wait for it inside MPI_Finalize.
        PMPI_Op_free(&merge_operation_);
        PMPI_Type_free(&figure_type_);
        for (Level& level : levels_) level.free();
        // Note [No progress once a peer finalises]
        // Under MPICH over UCX's TCP, a rank that makes progress while a peer is inside MPI_Finalize lets that peer
        // close, and then waits for it for ever in its own MPI_Finalize. So the others get time to leave the barrier.
        if (world_.size() > 1) std::this_thread::sleep_for(std::chrono::milliseconds(30));
        if (owns_mpi_) MPI_Finalize();
    }

    Rank rank() const override { return static_cast<Rank>(world_.member()); }
    std::size_t size() const override { return static_cast<std::size_t>(world_.size()); }

    void barrier() override { world_.barrier(); }

    void broadcast(std::string& bytes) override {
        std::for_each(levels_.rbegin(), levels_.rend(), [&](const Level& level) { level.broadcast(bytes); });
    }

    void fold(const Absorb& absorb, const Emit& emit) override {
        for (const Level& level : levels_) level.fold(absorb, emit);
    }

    void merge_figures(std::span<Figure> figures) override {
        for (const Level& level : levels_) level.reduce(figures, figure_type_, merge_operation_);
    }

    void add_up(std::span<std::uint64_t> numbers) override {
        for (const Level& level : levels_) level.reduce(numbers, MPI_UINT64_T, MPI_SUM);
    }

private:
    bool owns_mpi_;
    Level world_;
    std::vector<Level> levels_;
    MPI_Datatype figure_type_ = MPI_DATATYPE_NULL;
    MPI_Op merge_operation_ = MPI_OP_NULL;
};

MpiErrorHandler error_handler;

// NOLINTNEXTLINE(readability-non-const-parameter): MPI_Comm_errhandler_function fixes the signature.
void pass_on_error(MPI_Comm* /*communicator*/, int* code, ...) {
    std::string message(MPI_MAX_ERROR_STRING, '\0');
    int length = 0;
    int error_class = MPI_ERR_UNKNOWN;
    MPI_Error_string(*code, message.data(), &length);
    MPI_Error_class(*code, &error_class);
    message.resize(static_cast<std::size_t>(length));
    error_handler(message, error_class);
}

// New communicators inherit it. An error that belongs to none goes to the world's before MPI 4, and to self's since.
void handle_errors_with(MpiErrorHandler handler) {
    error_handler = std::move(handler);
    MPI_Errhandler handle = MPI_ERRHANDLER_NULL;
    MPI_Comm_create_errhandler(pass_on_error, &handle);
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, handle);
    MPI_Comm_set_errhandler(MPI_COMM_SELF, handle);
    MPI_Errhandler_free(&handle);
}

}  // namespace

std::unique_ptr<Collectives> mpi_collectives(MpiErrorHandler handler) {
    MPI_Init(nullptr, nullptr);
    if (handler) handle_errors_with(std::move(handler));
    return std::make_unique<MpiCollectives>(/*owns_mpi=*/true);
}

void use_borrowed_mpi(const std::function<void(Collectives&)>& work, const std::function<void()>& abandon) {
    // The program may have used up its communicators, which must not abort it here.
    MPI_Errhandler programs = MPI_ERRHANDLER_NULL;
    PMPI_Comm_get_errhandler(MPI_COMM_WORLD, &programs);
    PMPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
    const auto give_back = [&] {
        PMPI_Comm_set_errhandler(MPI_COMM_WORLD, programs);
        PMPI_Errhandler_free(&programs);
    };
    give_up = [&] {
        give_back();
        abandon();
    };
    Level(MPI_COMM_WORLD).barrier();
    {
        MpiCollectives job(/*owns_mpi=*/false);
        try {
            work(job);
        } catch (const std::exception&) {
            give_up();
        }
    }
    give_back();
}

void make_mpi_progress() {
    int has_message = 0;
    PMPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &has_message, MPI_STATUS_IGNORE);
}

}  // namespace mc::census
